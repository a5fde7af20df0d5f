"""The plain data that outlives a connection."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from ...engine.classic import ClassicGame
from ..move_log import MoveLog

RACE = "race"  # the category of a racer's game


class Unranked(StrEnum):
    """The reason that a solo game does not go on a list of best times."""

    HINT = "you used hint"
    ODDS = "you used odds"
    UNDO = "you used undo"
    PAUSED = "you paused it"
    JSON = "you used json"
    SEEDED = "this server's boards follow a seed"
    KNOWN_BOARD = "it was played from a code or a record"
    RECORD_OPENED = "you opened a record of this board"
    NOT_FIRST_TRY = "it was not your first try at this board"
    CLOCK_CHANGED = "the server's clock changed during it"
    CUSTOM_LEVEL = "only the preset levels rank"
    ONE_LINE = "it took only one line of moves"
    TOO_QUICK = "it took under a second"
    NO_NAME = "you have no name. Type name NAME now, and it ranks"


class SavedGame(NamedTuple):
    """An unfinished solo game. One is made at each move of a named player, so it is a cheap tuple."""

    game: ClassicGame
    no_guess: bool
    category: str
    day: str | None  # set for a daily board
    started: float | None
    turns: int
    unranked: str | None
    log: MoveLog | None = None
    pre_opened: bool = False
    epoch: float | None = None  # that of the clock which `started` was read from
    paused: float | None = None  # the game's clock, while it is stopped
    counted: bool = False  # it has ended once, and was taken back
    record_id: str | None = None


class LearningProgress(NamedTuple):
    """How far a player has come with the coach."""

    lesson: int = 1  # the one that `learn` opens
    streak: int = 0  # puzzles solved in a row


@dataclass(frozen=True, slots=True)
class Progress:
    """What a name takes from one connection to the next."""

    daily_seen: str = ""  # the last day whose board this name has seen
    saved: SavedGame | None = None
    set_aside: SavedGame | None = None  # a daily that was left unfinished
    choices: Mapping[str, bool] = field(default_factory=dict)  # the preferences that the player has set
    study: LearningProgress = field(default_factory=LearningProgress)


@dataclass(frozen=True, slots=True)
class Player:
    """A player with a name. Two are equal if their ids are, so that a name can change."""

    id: int
    name: str = field(compare=False)


@dataclass(frozen=True, slots=True)
class Result:
    category: str  # a row of `stats`, such as "expert random"
    won: bool
    seconds: float
    bbbv: int
    ended: float
    ranking: str | None  # the list of `scores` that it goes on
    level: str | None = None  # as 9x9/10
    id: str | None = None  # of its record
    mistakes: int | None = None  # None until it has been reviewed

    @property
    def is_solo(self) -> bool:
        return self.category != RACE


@dataclass(frozen=True, slots=True)
class Score:
    place: int
    name: str
    seconds: float
    bbbv: int
    ended: float
    id: str | None  # of its record


@dataclass(frozen=True, slots=True)
class Tally:
    played: int = 0
    won: int = 0
    best: float | None = None  # of the ranked wins

    @classmethod
    def total(cls, tallies: Collection["Tally"]) -> "Tally":
        return cls(sum(tally.played for tally in tallies), sum(tally.won for tally in tallies))

    @classmethod
    def of(cls, result: Result) -> "Tally":
        return cls(1, int(result.won), result.seconds if result.ranking else None)

    def __add__(self, other: "Tally") -> "Tally":
        best = min((best for best in (self.best, other.best) if best is not None), default=None)
        return Tally(self.played + other.played, self.won + other.won, best)


class LifetimeStats(NamedTuple):
    """The sums of all of a player's games."""

    tallies: Mapping[str, Tally]  # of solo games, by category
    races: Tally
    daily_wins: Collection[str] = ()  # the days whose list they are on
