"""What the lessons teach, and what a puzzle says."""

from ...play.events.learning import LessonShown, LessonTopic, PuzzleShown, PuzzleState, WrongDig, WrongFlag
from ...play.language.notation import cell_name
from ...play.language.text import percent
from ...solver.verdict import Critique
from .dispatch import wording
from .proofs import with_proof

# For each: its name, what it teaches, and what to remember.
_LESSONS = {
    LessonTopic.NUMBERS: (
        "What a number means",
        "A number counts the mines around it, and you win by opening all the safe cells.\n"
        "The 1 at a3 touches only one hidden cell, a2, so a2 is a mine.\n"
        "That fills the 1 at b1, so open a1 (type a1, or click), then do the far corner.",
        "That is the game: numbers show mines, and mines show safe cells.",
    ),
    LessonTopic.CHORDS: (
        "Flags and chords",
        "The 1s show that a3 and b1 are mines: flag them (type f a3 b1, or right-click).\n"
        "Then open the 2 at b2 again, which opens its other neighbours: a chord.\n"
        "The far corner is yours.",
        "Flags are only notes, but a chord trusts them, so be sure.",
    ),
    LessonTopic.ONE_ONE: (
        "The 1-1 pattern",
        "The 1 at b1 has its mine in a1 or a2, and the 1 at b2 touches both.\n"
        "So what about a3, which is the only other cell that b2 touches?\n"
        "Do the same from the other end, and then single numbers will finish it.",
        "In a 1-1 that starts from an edge, the third cell is safe.",
    ),
    LessonTopic.ONE_TWO: (
        "The 1-2 pattern",
        "The 2 at b2 needs two of a1, a2 and a3, but the 1 at b1 allows one in a1 or a2.\n"
        "So a3 is a mine, and you can find another from the other end.\n"
        "Then look for a 2 that has both its mines.",
        "In a 1-2 along a wall, the cell just past the 2 is a mine.",
    ),
    LessonTopic.ONE_TWO_ONE: (
        "The 1-2-1 pattern",
        "b2, b3 and b4 read 1-2-1, which is a 1-2 from each side.\n"
        "Each 1-2 puts a mine just past the 2: find both, and open the rest.",
        "A 1-2-1 has its mines at the 1s, and a 1-2-2-1 at the 2s.",
    ),
    LessonTopic.MINE_COUNT: (
        "The mine count",
        "This board has 4 mines, and the 1s show three of them: a3, c1 and c3.\n"
        "The 3 at b3 needs one more, in a2 or b2, and that is the last mine.\n"
        "So what about a1 and b1?",
        "When you are stuck near the end, count the mines that are left.",
    ),
}


@wording.register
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
    risk = f" ({percent(judgement.chance)} risk)" if judgement.chance else ""
    return f"{subject} is not proved safe{risk}."


@wording.register
def _(event: WrongDig) -> str:
    critique = event.critique
    text = f"Not that one: {_why_not(critique)}"
    if not critique.mine and (safe := critique.safe):
        text = with_proof(f"{text} But {cell_name(safe.grid, safe.cell)} is safe.", safe)
    return f"{text}\nNo harm done. Try again."


@wording.register
def _(event: WrongFlag) -> str:
    name = cell_name(event.grid, event.cell)
    text = with_proof(f"{name} is safe.", event.safe) if event.safe else f"nothing proves {name} a mine yet."
    return f"No flag there: {text}\nNo harm done. Try again."


@wording.register
def _(event: PuzzleShown) -> str:
    if not (event.answer and event.proof):
        streak = f"\nStreak: {event.streak}." if event.streak else ""
        return f"Open one cell that is provably safe. Flags are free; the first dig decides.{streak}"
    name, another = cell_name(event.proof.grid, event.proof.cell), f"For another, type puzzle {event.kind}."
    if event.state is PuzzleState.SOLVED:
        return f"{with_proof(f'Solved! Streak: {event.streak}. {name} is safe.', event.proof)}\n{another}"
    failure = _why_not(event.answer).partition("\n")[0]
    return f"{with_proof(f'Failed: {failure} But {name} is safe.', event.proof)}\n{another}"
