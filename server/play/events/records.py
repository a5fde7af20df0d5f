"""What is shown of the games that have been kept."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..persistence.data import LifetimeStats, Result, Score
from .base import Event, Presentation


@dataclass(frozen=True, slots=True)
class ScoresListed(Event):
    presentation = Presentation.TABLE
    ranking: str
    scores: Sequence[Score]
    closed: bool = False  # the list of a day that is past
    next_board_seconds: float | None = None  # for a daily list


@dataclass(frozen=True, slots=True)
class HistoryListed(Event):
    presentation = Presentation.TABLE
    games: Sequence[Result]
    page: int
    has_more: bool


class Streak(NamedTuple):
    """Days in a row with a ranked win of the daily."""

    days: int
    longest: int


@dataclass(frozen=True, slots=True)
class StatsListed(Event):
    presentation = Presentation.TABLE
    name: str | None
    career: LifetimeStats
    streak: Streak
    times: Mapping[str, Sequence[float]]  # of the latest wins in each category, oldest first
    mistakes: Sequence[int]  # in each of the latest games, oldest first


@dataclass(frozen=True, slots=True)
class Forgotten(Event):
    name: str
