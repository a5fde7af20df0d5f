"""What the lessons teach, and what a puzzle says."""

from ...play.events.learning import LessonShown, PuzzleShown, PuzzleState, Subject, WrongDig, WrongFlag
from ...play.notation import cell_name
from ...play.text import percent
from ...solver.verdict import Critique
from .dispatch import describe
from .proofs import with_proof

# For each: its name, what it teaches, and what to remember.
_LESSONS = {
    Subject.NUMBERS: (
        "What a number means",
        "Open every hidden cell that is not a mine. A number counts the mines in the eight cells around it:"
        " the 1 at a3 touches only one hidden cell, a2, so a2 is a mine. Then the 1 at b1 has its mine, so"
        " open a1 (type a1, or click it), and do the same in the far corner.",
        "A number with no cell to spare shows mines, and one that has its mines shows safe cells.",
    ),
    Subject.CHORDS: (
        "Flags and chords",
        "The 1s show that a3 and b1 are mines, so flag them (type f a3 b1, or right-click). The 2 at b2 then"
        " has its two flags, and opening b2 again opens all its other neighbours: that is a chord."
        " Then clear the far corner.",
        "Flags are only notes, and you win by opening cells. A chord trusts them, so be sure.",
    ),
    Subject.ONE_ONE: (
        "The 1-1 pattern",
        "No number is enough by itself here, so take two. The 1 at b1 has its mine in a1 or a2, and the 1 at"
        " b2 touches both of those: what does that say about a3? Try the same from the other end.",
        "In a 1-1 that starts from an edge, the third cell is safe.",
    ),
    Subject.ONE_TWO: (
        "The 1-2 pattern",
        "The 2 at b2 needs two mines among a1, a2 and a3, but the 1 at b1 allows only one in a1 or a2."
        " So a3 is a mine. Find another from the other end, and then a number that has both its mines.",
        "In a 1-2 along a wall, the cell just past the 2 is a mine.",
    ),
    Subject.ONE_TWO_ONE: (
        "The 1-2-1 pattern",
        "b2, b3 and b4 read 1-2-1, which is a 1-2 from each side. Each puts a mine just past the 2."
        " Find those two, and open the rest.",
        "In a 1-2-1 the mines are beside the 1s, and in a 1-2-2-1 they are beside the 2s.",
    ),
    Subject.MINE_COUNT: (
        "The mine count",
        "This board has 4 mines, and the 1s around the corner show three: a3, c1 and c3. The 3 at b3 needs"
        " one more, in a2 or b2, and that is the last mine. So what about a1 and b1?",
        "When you are stuck near the end, count the mines that are left.",
    ),
}


@describe.register
def _(event: LessonShown) -> str:
    name, teaching, moral = _LESSONS[event.subject]
    if not event.done:
        return f"Lesson {event.number}: {name}.\n{teaching}"
    if event.number < event.of:
        return f"Well done! {moral}\nType learn for lesson {event.number + 1}."
    return f"Well done! {moral}\nThat was the last lesson. Type play for a real board, or puzzle to practise."


def _why_not(critique: Critique) -> str:
    attempt, judgement, mine, _, _ = critique
    grid = attempt.position.grid
    if mine:
        return with_proof(f"{cell_name(grid, mine.cell)} is a mine.", mine)
    subject = "that chord" if attempt.is_chord else cell_name(grid, attempt.cell)
    risk = f": it has a {percent(judgement.chance)} chance of a mine" if judgement.chance else ""
    return f"{subject} is not proved safe{risk}."


@describe.register
def _(event: WrongDig) -> str:
    critique = event.critique
    text = f"Not that one: {_why_not(critique)}"
    if not critique.mine and (safe := critique.safe):
        text = with_proof(f"{text} But {cell_name(safe.grid, safe.cell)} is safe.", safe)
    return f"{text}\nNo harm done. Try again."


@describe.register
def _(event: WrongFlag) -> str:
    name = cell_name(event.grid, event.cell)
    text = with_proof(f"{name} is safe.", event.safe) if event.safe else f"nothing proves {name} a mine yet."
    return f"No flag there: {text}\nNo harm done. Try again."


@describe.register
def _(event: PuzzleShown) -> str:
    if not (event.answer and event.proof):
        streak = f" Streak: {event.streak}." if event.streak else ""
        return f"Open one cell that is provably safe. You may flag first, but the first dig decides.{streak}"
    name, another = cell_name(event.proof.grid, event.proof.cell), f"For another, type puzzle {event.kind}."
    if event.state is PuzzleState.SOLVED:
        return f"{with_proof(f'Solved! Streak: {event.streak}. {name} is safe.', event.proof)}\n{another}"
    failure = _why_not(event.answer).partition("\n")[0]
    return f"{with_proof(f'Failed: {failure} {name} is safe.', event.proof)}\n{another}"
