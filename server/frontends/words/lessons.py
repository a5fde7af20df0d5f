"""What the lessons teach, and what a puzzle says."""

from typing import NamedTuple

from ...play.events.learning import (
    LessonShown,
    LessonTopic,
    PuzzleShown,
    PuzzleStatus,
    UnprovenDigRefused,
    UnprovenFlagRefused,
)
from ...play.language.notation import cell_name
from ...play.language.text import format_chance
from ...play.message import (
    DeviceSpecificText,
    Heading,
    Message,
    Offer,
    Paragraph,
)
from ...solver.verdict import MoveCritique
from .dispatch import event_wording
from .proofs import proof_steps

_TRY_AGAIN = "No harm done. Try again."


class _Lesson(NamedTuple):
    title: str
    teaching: tuple[Paragraph, ...]
    takeaway: str  # What to remember, which is said when the lesson is done.


_LESSONS = {
    LessonTopic.NUMBERS: _Lesson(
        "What a number means",
        (
            Paragraph("A number counts the mines around it, and you win by opening all the safe cells."),
            Paragraph("The 1 at a3 touches only one hidden cell, a2, so a2 is a mine.", cells=("a2", "a3")),
            Paragraph(
                "That fills the 1 at b1, so open a1 (",
                DeviceSpecificText("type a1, or click", mouse="click it", touch="tap it"),
                "), then do the far corner.",
                cells=("a1", "b1"),
            ),
        ),
        "That is the game: numbers show mines, and mines show safe cells.",
    ),
    LessonTopic.CHORDS: _Lesson(
        "Flags and chords",
        (
            Paragraph(
                "The 1s show that a3 and b1 are mines: flag them (",
                DeviceSpecificText("type f a3 b1, or right-click", mouse="right-click", touch="hold"),
                ").",
                cells=("a3", "b1"),
            ),
            Paragraph(
                "Then open the 2 at b2 again, which opens its other neighbours: a chord.", cells=("b2",)
            ),
            Paragraph("The far corner is yours."),
        ),
        "Flags are only notes, but a chord trusts them, so be sure.",
    ),
    LessonTopic.ONE_ONE: _Lesson(
        "The 1-1 pattern",
        (
            Paragraph(
                "The 1 at b1 has its mine in a1 or a2, and the 1 at b2 touches both.",
                cells=("a1", "a2", "b1", "b2"),
            ),
            Paragraph("So what about a3, which is the only other cell that b2 touches?", cells=("a3", "b2")),
            Paragraph("Do the same from the other end, and then single numbers will finish it."),
        ),
        "In a 1-1 that starts from an edge, the third cell is safe.",
    ),
    LessonTopic.ONE_TWO: _Lesson(
        "The 1-2 pattern",
        (
            Paragraph(
                "The 2 at b2 needs two of a1, a2 and a3, but the 1 at b1 allows one in a1 or a2.",
                cells=("a1", "a2", "a3", "b1", "b2"),
            ),
            Paragraph("So a3 is a mine, and you can find another from the other end.", cells=("a3",)),
            Paragraph("Then look for a 2 that has both its mines."),
        ),
        "In a 1-2 along a wall, the cell just past the 2 is a mine.",
    ),
    LessonTopic.ONE_TWO_ONE: _Lesson(
        "The 1-2-1 pattern",
        (
            Paragraph("b2, b3 and b4 read 1-2-1, which is a 1-2 from each side.", cells=("b2", "b3", "b4")),
            Paragraph("Each 1-2 puts a mine just past the 2: find both, and open the rest."),
        ),
        "A 1-2-1 has its mines at the 1s, and a 1-2-2-1 at the 2s.",
    ),
    LessonTopic.MINE_COUNT: _Lesson(
        "The mine count",
        (
            Paragraph(
                "This board has 4 mines, and the 1s show three of them: a3, c1 and c3.",
                cells=("a3", "c1", "c3"),
            ),
            Paragraph(
                "The 3 at b3 needs one more, in a2 or b2, and that is the last mine.",
                cells=("a2", "b2", "b3"),
            ),
            Paragraph("So what about a1 and b1?", cells=("a1", "b1")),
        ),
        "When you are stuck near the end, count the mines that are left.",
    ),
}


def lesson_titles() -> list[str]:
    """Return the title of each lesson, in order."""
    return [lesson.title for lesson in _LESSONS.values()]


@event_wording.register
def _(event: LessonShown) -> Message:
    lesson = _LESSONS[event.subject]
    if not event.done:
        return Message(Heading(f"Lesson {event.number}: {lesson.title}", "."), *lesson.teaching)
    if event.number < event.of:
        onward = Paragraph(Offer("Next lesson", "learn", f"for lesson {event.number + 1}"))
    else:
        onward = Paragraph(
            "That was the last lesson.",
            Offer("Play", "play", "for a real board"),
            Offer("Puzzles", "puzzle", "to practise"),
        )
    return Message(f"Well done! {lesson.takeaway}", onward)


def _fault(critique: MoveCritique) -> tuple[str, str]:
    """Return the sentence that says what was wrong with a dig, and the name of the cell that it is about."""
    attempt = critique.attempt
    grid = attempt.position.grid
    if critique.mine:
        name = cell_name(grid, critique.mine.cell)
        return f"{name} is a mine.", name
    name = cell_name(grid, attempt.cell)
    chance = critique.judgement.chance
    risk = f" ({format_chance(chance)} risk)" if chance else ""
    return f"{'that chord' if attempt.is_chord else name} is not proved safe{risk}.", name


@event_wording.register
def _(event: UnprovenDigRefused) -> Message:
    critique = event.critique
    fault, name = _fault(critique)
    text = f"Not that one: {fault}"
    cells = [name]
    if critique.safe and not critique.mine:
        safe = cell_name(critique.safe.grid, critique.safe.cell)
        text += f" But {safe} is safe."
        cells.append(safe)
    return Message(Paragraph(text, cells=cells), proof_steps(critique.mine or critique.safe), _TRY_AGAIN)


@event_wording.register
def _(event: UnprovenFlagRefused) -> Message:
    name = cell_name(event.grid, event.cell)
    reason = f"{name} is safe." if event.safe else f"nothing proves {name} a mine yet."
    return Message(Paragraph(f"No flag there: {reason}", cells=[name]), proof_steps(event.safe), _TRY_AGAIN)


@event_wording.register
def _(event: PuzzleShown) -> Message:
    if event.state is PuzzleStatus.OPEN:
        return Message(
            "Open one cell that is provably safe. Flags are free; the first dig decides.",
            f"Streak: {event.streak}." if event.streak else None,
        )
    solved = f"Solved! Streak: {event.streak}."
    another = Offer("Another puzzle", f"puzzle {event.kind}", lead="For another")
    if not (event.answer and event.proof):  # A restart has come between.
        return Message(solved if event.state is PuzzleStatus.SOLVED else "Failed.", another)
    safe = cell_name(event.proof.grid, event.proof.cell)
    if event.state is PuzzleStatus.SOLVED:
        outcome = Paragraph(f"{solved} {safe} is safe.", cells=[safe])
    else:
        fault, name = _fault(event.answer)
        outcome = Paragraph(f"Failed: {fault} But {safe} is safe.", cells=[name, safe])
    return Message(outcome, proof_steps(event.proof), another)
