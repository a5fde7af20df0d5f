"""What the coach shows: verdicts, reviews, replays, lessons and puzzles."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from ...engine.classic import State, TimedMove
from ...engine.grid import Cell, Grid, cells_in
from ...engine.level import Level
from ...solver.proofs.steps import Proof
from ...solver.puzzles import PuzzleDifficulty
from ...solver.review import GameReview
from ...solver.verdict import MoveCritique
from .base import Event, Mark, Overlay, Presentation
from .diagram import Diagram, EventWithDiagram


def proof_marks(proof: Proof | None) -> dict[Cell, Mark]:
    if not proof:
        return {}
    marks = dict.fromkeys(cells_in(proof.clues), Mark.CLUE) | dict.fromkeys(cells_in(proof.mines), Mark.MINE)
    return marks if proof.is_mine else marks | {proof.cell: Mark.SAFE}


def critique_overlay(critique: MoveCritique) -> Overlay:
    """The move, the proof that it missed, and the safe cell."""
    cell, safe = critique.attempt.cell, critique.safe
    marks = {} if critique.attempt.is_chord else {cell: Mark.GUESS}
    return Overlay(marks | ({safe.cell: Mark.SAFE} if safe else {}) | proof_marks(critique.proof), cell)


# A solo game


@dataclass(frozen=True, slots=True)
class LossExplained(Event):
    """The move that lost a game."""

    presentation = Presentation.PROSE
    critique: MoveCritique

    def overlay(self) -> Overlay:
        return critique_overlay(self.critique)


@dataclass(frozen=True, slots=True)
class AfterLoss(Event):
    solved: int  # of the board's 3BV
    bbbv: int
    onward: tuple[str, ...]  # those of retry, undo and review that would work
    is_recorded: bool  # or else `undo` came between, and the record is of an earlier loss

    def next_commands(self) -> tuple[str, ...]:
        return self.onward


@dataclass(frozen=True, slots=True)
class Recorded(Event):
    """A win that can be watched again."""

    id: str


class Paused(Event):
    pass


class Resumed(Event):
    pass


@dataclass(frozen=True, slots=True)
class Undone(Event):
    moves: int
    was_lost: bool


@dataclass(frozen=True, slots=True)
class Retrying(Event):
    step: int = 0


# A record


class RecordSummary(NamedTuple):
    """Which game a review or a replay is of."""

    id: str
    name: str
    level: Level
    state: State
    seconds: float


@dataclass(frozen=True, slots=True)
class Reviewed(EventWithDiagram):
    presentation = Presentation.PROSE
    game: RecordSummary
    steps: tuple[TimedMove, ...]
    review: GameReview
    rows: tuple[str, ...]  # the board before the worst move

    def diagram(self) -> Diagram | None:
        critique = self.review.critique
        return Diagram(self.game.level.grid, self.rows, critique_overlay(critique)) if critique else None


@dataclass(frozen=True, slots=True)
class ReplayStep(Event):
    """`step` moves have been played, of which `last` was the latest."""

    presentation = Presentation.PROSE
    game: RecordSummary
    step: int
    steps: int
    last: TimedMove | None
    coming: MoveCritique | None  # of the next move, if the replay has stopped before a mistake

    def overlay(self) -> Overlay | None:
        if self.coming:
            return critique_overlay(self.coming)
        return Overlay({self.last.cell: Mark.CLUE}, self.last.cell) if self.last else None


class ReplayBegun(Event):
    pass


class NoMoreMistakes(Event):
    pass


# Lessons and puzzles


class LessonTopic(StrEnum):
    NUMBERS = auto()
    CHORDS = auto()
    ONE_ONE = auto()
    ONE_TWO = auto()
    ONE_TWO_ONE = auto()
    MINE_COUNT = auto()


@dataclass(frozen=True, slots=True)
class LessonShown(Event):
    presentation = Presentation.PROSE
    subject: LessonTopic
    number: int
    of: int
    done: bool


@dataclass(frozen=True, slots=True)
class WrongDig(Event):
    """A lesson's dig that was not proved safe, and so was not played."""

    presentation = Presentation.PROSE
    critique: MoveCritique

    def overlay(self) -> Overlay:
        return critique_overlay(self.critique)


@dataclass(frozen=True, slots=True)
class WrongFlag(Event):
    presentation = Presentation.PROSE
    grid: Grid
    cell: Cell
    safe: Proof | None

    def overlay(self) -> Overlay:
        return Overlay(proof_marks(self.safe), self.cell)


class PuzzleState(StrEnum):
    OPEN = auto()
    SOLVED = auto()
    FAILED = auto()


@dataclass(frozen=True, slots=True)
class PuzzleShown(Event):
    presentation = Presentation.PROSE
    kind: PuzzleDifficulty
    state: PuzzleState
    streak: int
    answer: MoveCritique | None  # the dig that decided it
    proof: Proof | None  # of a safe cell: the player's, if it was one

    def overlay(self) -> Overlay | None:
        if not self.answer:
            return None
        return Overlay({self.answer.attempt.cell: Mark.GUESS} | proof_marks(self.proof))
