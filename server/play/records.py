"""The plain data that outlives a connection."""

from collections.abc import Collection
from dataclasses import dataclass

from ..engine.classic import ClassicGame


@dataclass(frozen=True, slots=True)
class SavedGame:
    game: ClassicGame
    no_guess: bool
    category: str
    day: str | None  # set for a daily board
    started: float | None
    turns: int
    unranked: str | None


@dataclass(frozen=True, slots=True)
class Progress:
    """What a name takes from one connection to the next."""

    daily_seen: str = ""  # the last day whose board this name has seen
    saved: SavedGame | None = None


@dataclass(frozen=True, slots=True)
class Player:
    id: int
    name: str


@dataclass(frozen=True, slots=True)
class Result:
    category: str  # a row of `stats`, such as "expert random"
    won: bool
    seconds: float
    bbbv: int
    ended: float
    ranking: str | None  # the list of `scores` that it goes on


@dataclass(frozen=True, slots=True)
class Score:
    place: int
    name: str
    seconds: float
    bbbv: int


@dataclass(frozen=True, slots=True)
class Tally:
    played: int = 0
    won: int = 0
    best: float | None = None  # of the ranked wins

    @classmethod
    def total(cls, tallies: Collection["Tally"]) -> "Tally":
        return cls(sum(tally.played for tally in tallies), sum(tally.won for tally in tallies))

    def plus(self, result: Result) -> "Tally":
        is_best = result.ranking and (self.best is None or result.seconds < self.best)
        return Tally(self.played + 1, self.won + result.won, result.seconds if is_best else self.best)
