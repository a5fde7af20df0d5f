"""Players, results and totals, as plain values that hold no mines and so are safe for any front end."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import NamedTuple

RACE = "race"  # The category of a racer's game.
LATEST_WINS = 20  # `stats` gives the means of this many wins in each category.


class UnrankedReason(StrEnum):
    """The reason that a solo game does not go on a list of best times. Its values are stored."""

    HINT = auto()
    ODDS = auto()
    UNDO = auto()
    PAUSED = auto()
    JSON = auto()
    SEEDED = auto()
    KNOWN_BOARD = auto()
    NUMBERED = auto()
    PAST_DAILY = auto()
    RECORD_OPENED = auto()
    NOT_FIRST_TRY = auto()
    CLOCK_CHANGED = auto()
    CUSTOM_LEVEL = auto()
    ONE_LINE = auto()
    TOO_QUICK = auto()
    NO_NAME = auto()


@dataclass(frozen=True, slots=True)
class Player:
    """A player with a name. Two are equal if their ids are, so that a name can change."""

    id: int
    name: str = field(compare=False)


@dataclass(frozen=True, slots=True)
class Result:
    """The outcome of one finished game, as a line of a player's history."""

    category: str  # The row of `stats` that counts it, such as "expert random".
    won: bool
    seconds: float
    bbbv: int
    ended: float
    ranking: str | None  # The list of `scores` that it goes on, if it ranks.
    level: str | None = None  # Written as 9x9/10.
    id: str | None = None  # The id of its record.
    mistakes: int | None = None  # None until the game has been reviewed.
    ranking_if_named: str | None = None  # The list that a guest's win goes on once they take a name.
    moves: int | None = None  # None in a game from before these were counted.
    place: int | None = None  # A race has a place and a number of racers once its round is over.
    racers: int | None = None

    @property
    def is_solo(self) -> bool:
        return self.category != RACE

    @property
    def race_game_key(self) -> str:
        """Return what identifies a race's game until it is placed: its record's id, or else its figures."""
        return self.id or f"{self.category} {self.seconds} {self.bbbv}"

    def as_named_result(self) -> "Result":
        """Return a guest's result as their new name has it, which ranks if a name was all that it lacked."""
        return replace(self, ranking=self.ranking or self.ranking_if_named, ranking_if_named=None)


@dataclass(frozen=True, slots=True)
class BestTimeRow:
    """One line of a list of best times."""

    place: int
    name: str
    seconds: float
    bbbv: int
    ended: float
    id: str | None  # The id of its record.


@dataclass(frozen=True, slots=True)
class WinTally:
    """A count of games played and won, with the best time."""

    played: int = 0
    won: int = 0
    best: float | None = None  # Only ranked wins count.

    @classmethod
    def combine(cls, tallies: Collection["WinTally"]) -> "WinTally":
        """Return the games played and won over several categories, whose times cannot be compared."""
        return cls(sum(tally.played for tally in tallies), sum(tally.won for tally in tallies))

    @classmethod
    def from_result(cls, result: Result) -> "WinTally":
        """Return the tally of a single game."""
        return cls(1, int(result.won), result.seconds if result.ranking else None)

    def __add__(self, other: "WinTally") -> "WinTally":
        best = min((best for best in (self.best, other.best) if best is not None), default=None)
        return WinTally(self.played + other.played, self.won + other.won, best)


class LifetimeStats(NamedTuple):
    """The totals of all of a player's games."""

    tallies: Mapping[str, WinTally]  # Solo games, by category.
    races: WinTally
    latest_wins: Sequence[Result]  # The last LATEST_WINS of each solo category.
    daily_wins: Collection[str] = ()  # The dates of their ranked daily wins.
