"""What is shown of the games that have been kept."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..persistence.data import BestTimeRow, LifetimeStats, Result
from ..persistence.rating import Rating
from .base import Event, MessageKind


@dataclass(frozen=True, slots=True)
class ScoresListed(Event):
    """The player asked for a list of best times."""

    message_kind = MessageKind.TABLE
    ranking: str
    scores: Sequence[BestTimeRow]
    closed: bool = False  # The list is of a day that is past.
    secret: bool = False  # Its games cannot be replayed yet.
    next_board_seconds: float | None = None  # Set only for a daily list.


@dataclass(frozen=True, slots=True)
class HistoryListed(Event):
    """The player asked for a page of their finished games."""

    message_kind = MessageKind.TABLE
    games: Sequence[Result]
    page: int
    has_more: bool


class DailyWinStreak(NamedTuple):
    """A player's current and longest runs of days with a ranked win of the daily board."""

    days: int
    longest: int


class RecentWinAverages(NamedTuple):
    """The means of a player's latest wins on one level."""

    wins: int
    seconds: float
    pace: float | None  # 3BV a second. It is None if no win took any time.
    efficiency: float | None  # 3BV a move. It is None if no win has had its moves counted.


@dataclass(frozen=True, slots=True)
class StatsListed(Event):
    """The player asked for their totals, streak and recent trends."""

    message_kind = MessageKind.TABLE
    name: str | None
    lifetime: LifetimeStats
    streak: DailyWinStreak
    times: Mapping[str, Sequence[float]]  # The latest wins in each category, oldest first.
    mistakes: Sequence[int]  # The count in each of the latest games, oldest first.
    means: Mapping[str, RecentWinAverages]  # By category.
    rating: Rating


@dataclass(frozen=True, slots=True)
class OwnNameErased(Event):
    """The player erased their name, with all its games."""

    name: str
