"""What happens in a classic game."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from ...engine.classic import Explosion
from ...engine.grid import Cell, Cells, Grid
from ...engine.position import Position
from ...solver.hint import Hint, HintReason
from ...solver.odds import Odds
from ..persistence.data import Score, Unranked
from .base import Event, Mark, Overlay, Presentation
from .learning import proof_marks


class HowToMove(Event):
    """Said with the first game of a connection."""


@dataclass(frozen=True, slots=True)
class MineHit(Event):
    blast: Explosion
    lives: int


class SkipReason(Enum):
    NO_CHORDS = auto()
    EXPLODED = auto()
    NO_FLAG = auto()
    FLAGGED = auto()
    OPEN = auto()
    FLAG_COUNT = auto()  # a chord's number has too few or too many


class SkippedMove(NamedTuple):
    obstacle: SkipReason
    cell: Cell = 0
    clue: int = 0
    flags: int = 0


@dataclass(frozen=True, slots=True)
class NothingChanged(Event):
    grid: Grid
    skips: tuple[SkippedMove, ...]  # the line's first and last moves


@dataclass(frozen=True, slots=True)
class Won(Event):
    unranked: Unranked | None
    ranking: str
    best: Score | None = None  # the player's line on that list, if it could be read
    is_best: bool = False


@dataclass(frozen=True, slots=True)
class Lost(Event):
    blast: Explosion


@dataclass(frozen=True, slots=True)
class GameFigures(Event):
    won: bool
    seconds: float
    moves: int
    bbbv: int


@dataclass(frozen=True, slots=True)
class BoardCode(Event):
    code: str


class NotSaved(Event):
    pass


class LeftGame(Event):
    pass


@dataclass(frozen=True, slots=True)
class DailyBegun(Event):
    first_try: bool
    named: bool


class DailySetAside(Event):
    pass


class DailyResumed(Event):
    pass


@dataclass(frozen=True, slots=True)
class HintGiven(Event):
    presentation = Presentation.PROSE
    hint: Hint
    position: Position
    flags: Cells

    def overlay(self) -> Overlay:
        hint = self.hint
        mark = Mark.GUESS if hint.reason is HintReason.GUESS else Mark.SAFE
        return Overlay(proof_marks(hint.proof) | {hint.cell: mark}, hint.cell)


@dataclass(frozen=True, slots=True)
class OddsGiven(Event):
    presentation = Presentation.PROSE
    odds: Odds
    position: Position
    flags: Cells

    def overlay(self) -> Overlay:
        return Overlay(chances=self.odds.chances, exact=self.odds.exact)
