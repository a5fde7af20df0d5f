"""What happens in a classic game."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from ...engine.classic import Explosion
from ...engine.grid import Cell, Cells, Grid
from ...engine.position import Position
from ...solver.hint import Hint, HintReason
from ...solver.odds import Odds
from ..persistence.data import BestTimeRow, UnrankedReason
from .base import CellHighlight, Event, MessageKind, Overlay
from .learning import proof_highlights


class MovesExplained(Event):
    """The player began their first game on this connection, and is told how to make a move."""


@dataclass(frozen=True, slots=True)
class MineHit(Event):
    """The player hit a mine in a game with lives, and has `lives` left."""

    blast: Explosion
    lives: int
    played: Cell  # The cell that they dug or chorded.


class SkipReason(Enum):
    """Why a move changed nothing."""

    NO_CHORDS = auto()
    EXPLODED = auto()
    NO_FLAG = auto()
    FLAGGED = auto()
    OPEN = auto()
    FLAG_COUNT = auto()  # A chord's number has too few flags or too many.


class SkippedMove(NamedTuple):
    """A move that changed nothing, with the reason."""

    reason: SkipReason
    cell: Cell = 0
    clue: int = 0
    flags: int = 0


@dataclass(frozen=True, slots=True)
class NothingChanged(Event):
    """No move on the player's line changed the board."""

    grid: Grid
    skips: tuple[SkippedMove, ...]  # Only the line's first and last moves are kept.


@dataclass(frozen=True, slots=True)
class Won(Event):
    """The player won a solo game, which either ranks or has a reason not to."""

    unranked: UnrankedReason | None
    ranking: str
    best: BestTimeRow | None = None  # The player's entry in that ranking, if it could be read.
    is_best: bool = False
    saved: bool = True


@dataclass(frozen=True, slots=True)
class Lost(Event):
    """The player hit a mine, and lost a solo game."""

    blast: Explosion


@dataclass(frozen=True, slots=True)
class GameEndStats(Event):
    """A game ended, with this time, count of moves and 3BV."""

    won: bool
    seconds: float
    moves: int
    bbbv: int


@dataclass(frozen=True, slots=True)
class BoardCodeShown(Event):
    """A game ended, and its board can be shared and played again by this code or record's id."""

    code: str


class ResultNotSaved(Event):
    """A game's result could not be written to the disk yet."""


class HistoryAllowanceExhausted(Event):
    """A game ended that gets no row in the history, because the day's allowance of those is used up."""


class LeftGame(Event):
    """The player left their game for the lobby."""


@dataclass(frozen=True, slots=True)
class DailyBegun(Event):
    """The player started today's daily board."""

    first_try: bool
    named: bool


@dataclass(frozen=True, slots=True)
class PastDailyBegun(Event):
    """The player opened an earlier day's board, or returned to their unfinished try at it."""

    day: str
    resumed: bool


class DailySetAside(Event):
    """The player left the daily board unfinished, and may return to it."""


class DailyResumed(Event):
    """The player returned to the daily board that they had set aside."""


@dataclass(frozen=True, slots=True)
class HintGiven(Event):
    """The player asked for a hint, and is given a safe cell or the best guess."""

    message_kind = MessageKind.PROSE
    hint: Hint
    position: Position
    flags: Cells

    def overlay(self) -> Overlay:
        hint = self.hint
        mark = CellHighlight.GUESS if hint.reason is HintReason.GUESS else CellHighlight.SAFE
        return Overlay(proof_highlights(hint.proof) | {hint.cell: mark}, hint.cell)


@dataclass(frozen=True, slots=True)
class OddsGiven(Event):
    """The player asked for the odds, and is given each hidden cell's chance of a mine."""

    message_kind = MessageKind.PROSE
    odds: Odds
    position: Position
    flags: Cells

    def overlay(self) -> Overlay:
        return Overlay(chances=self.odds.chances, exact=self.odds.exact)


# Parts of a board in words, for a player who hears it. Rows are as in a `BoardView`.


@dataclass(frozen=True, slots=True)
class CellDescribed(Event):
    """The player asked to have one cell and its neighbours described in words."""

    message_kind = MessageKind.PROSE
    rows: tuple[str, ...]
    row: int
    column: int


@dataclass(frozen=True, slots=True)
class RowDescribed(Event):
    """The player asked to have one row of the board described in words."""

    message_kind = MessageKind.PROSE
    rows: tuple[str, ...]
    row: int


@dataclass(frozen=True, slots=True)
class BoardDescribed(Event):
    """A player in quiet mode has come to a board, and is told its size and what is open."""

    message_kind = MessageKind.PROSE
    rows: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class CellChangesDescribed(Event):
    """The board changed, and a player in quiet mode is told the difference in words."""

    message_kind = MessageKind.PROSE
    before: tuple[str, ...]
    rows: tuple[str, ...]
