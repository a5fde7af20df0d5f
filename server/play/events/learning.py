"""What the coach shows: verdicts, reviews, replays, lessons and puzzles."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from ...engine.classic import GameStatus, TimedMove
from ...engine.grid import Cell, Grid, cells_in
from ...engine.level import Level
from ...solver.proofs.steps import Proof
from ...solver.puzzles import PuzzleDifficulty
from ...solver.review import GameReview
from ...solver.verdict import MoveCritique
from .base import CellHighlight, Diagram, Event, EventWithDiagram, MessageKind, Overlay


def proof_highlights(proof: Proof | None) -> dict[Cell, CellHighlight]:
    """Return the mark for each cell that a proof uses or settles."""
    if not proof:
        return {}
    marks = dict.fromkeys(cells_in(proof.clues), CellHighlight.CLUE)
    marks |= dict.fromkeys(cells_in(proof.mines), CellHighlight.MINE)
    return marks if proof.is_mine else marks | {proof.cell: CellHighlight.SAFE}


def critique_overlay(critique: MoveCritique) -> Overlay:
    """Return the overlay that marks a criticised move, the proof that it missed, and the safe cell."""
    cell = critique.attempt.cell
    safe = critique.safe
    marks = {} if critique.attempt.is_chord else {cell: CellHighlight.GUESS}
    return Overlay(
        marks | ({safe.cell: CellHighlight.SAFE} if safe else {}) | proof_highlights(critique.proof), cell
    )


# A solo game


@dataclass(frozen=True, slots=True)
class LossExplained(Event):
    """The player lost a game, and is given the coach's verdict on the losing move."""

    message_kind = MessageKind.PROSE
    critique: MoveCritique

    def overlay(self) -> Overlay:
        return critique_overlay(self.critique)


@dataclass(frozen=True, slots=True)
class LossSummary(Event):
    """The player lost a game, and is told how far they got and what they can do next."""

    solved: int  # The part of the board's 3BV that was cleared.
    bbbv: int
    onward: tuple[str, ...]  # Which of retry, undo and review would work. Each becomes an offer.
    is_recorded: bool  # If not, `undo` came between, and the record is of an earlier loss.


@dataclass(frozen=True, slots=True)
class WinReplaySaved(Event):
    """A win was stored under an id, so that it can be reviewed or replayed."""

    id: str


class Paused(Event):
    """The player paused their game, which stops its clock."""


class Resumed(Event):
    """The player resumed their paused game."""


@dataclass(frozen=True, slots=True)
class MovesUndone(Event):
    """The player took back their last line of moves."""

    moves: int
    was_lost: bool


@dataclass(frozen=True, slots=True)
class RetryStarted(Event):
    """The player began a known board again, from its start or from move `step`."""

    step: int = 0


# A record


class RecordSummary(NamedTuple):
    """The id, player, level and outcome of the stored game that a review or a replay shows."""

    id: str | None
    name: str
    level: Level
    state: GameStatus
    seconds: float


@dataclass(frozen=True, slots=True)
class GameReviewed(EventWithDiagram):
    """The coach reviewed a finished game, with a verdict on each dig."""

    message_kind = MessageKind.PROSE
    game: RecordSummary
    steps: tuple[TimedMove, ...]
    review: GameReview
    rows: tuple[str, ...]  # The board before the worst move.

    def diagram(self) -> Diagram | None:
        critique = self.review.critique
        return Diagram(self.game.level.grid, self.rows, critique_overlay(critique)) if critique else None


@dataclass(frozen=True, slots=True)
class ReplayStep(Event):
    """A replay has reached move `step` of `steps`, and `last` is the move just played."""

    message_kind = MessageKind.PROSE
    game: RecordSummary
    step: int
    steps: int
    last: TimedMove | None
    coming: MoveCritique | None  # Set if the replay has stopped just before a mistake.
    playing: bool = False  # Set while the replay plays by itself.

    def overlay(self) -> Overlay | None:
        if self.coming:
            return critique_overlay(self.coming)
        return Overlay({self.last.cell: CellHighlight.CLUE}, self.last.cell) if self.last else None


class ReplayBegun(Event):
    """The player opened a replay, and is told how to step through it."""


class NoMoreMistakes(Event):
    """The player asked a replay for the next mistake, and there is none."""


# Lessons and puzzles


class LessonTopic(StrEnum):
    """The subject that a lesson teaches."""

    NUMBERS = auto()
    CHORDS = auto()
    ONE_ONE = auto()
    ONE_TWO = auto()
    ONE_TWO_ONE = auto()
    MINE_COUNT = auto()


@dataclass(frozen=True, slots=True)
class LessonShown(Event):
    """A lesson is on show, with its teaching, or with its takeaway once it is done."""

    message_kind = MessageKind.PROSE
    subject: LessonTopic
    number: int
    of: int
    done: bool


@dataclass(frozen=True, slots=True)
class UnprovenDigRefused(Event):
    """The player dug a cell in a lesson that was not proved safe, so the move was not played."""

    message_kind = MessageKind.PROSE
    critique: MoveCritique

    def overlay(self) -> Overlay:
        return critique_overlay(self.critique)


@dataclass(frozen=True, slots=True)
class UnprovenFlagRefused(Event):
    """The player flagged a cell in a lesson that was not proved a mine, so the flag was not placed."""

    message_kind = MessageKind.PROSE
    grid: Grid
    cell: Cell
    safe: Proof | None

    def overlay(self) -> Overlay:
        return Overlay(proof_highlights(self.safe), self.cell)


class PuzzleStatus(StrEnum):
    """Whether a puzzle is still open, or was solved or failed."""

    OPEN = auto()
    SOLVED = auto()
    FAILED = auto()


@dataclass(frozen=True, slots=True)
class PuzzleShown(Event):
    """A puzzle is on show, with its task, or with its answer once the player has dug."""

    message_kind = MessageKind.PROSE
    kind: PuzzleDifficulty
    state: PuzzleStatus
    streak: int
    answer: MoveCritique | None  # The dig that decided the puzzle.
    proof: Proof | None  # It proves the player's cell safe, or else another one.

    def overlay(self) -> Overlay | None:
        if not self.answer:
            return None
        return Overlay({self.answer.attempt.cell: CellHighlight.GUESS} | proof_highlights(self.proof))
