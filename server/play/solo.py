"""A classic game played alone, and whether it ranks."""

from dataclasses import dataclass, replace

from ..engine.level import Level
from .notation import PRESET_NAMES, level_name
from .ports import Clock
from .records import Result, SavedGame
from .timed import Board, TimedGame

QUICKEST_RANKED_SECONDS = 1.0
FROM_CODE = "code"


def category_of(level: Level, no_guess: bool) -> str:
    """The row of `stats` for a level. A preset's is also the name of its list of scores."""
    if level not in PRESET_NAMES:
        return "custom"
    return PRESET_NAMES[level] + ("" if no_guess else " random")


def daily_ranking(day: str) -> str:
    return f"daily {day}"


@dataclass(slots=True, eq=False)
class SoloGame:
    timed: TimedGame
    no_guess: bool
    category: str
    day: str | None = None
    turns: int = 0  # lines of moves
    unranked: str | None = None  # the first reason that it cannot rank

    @classmethod
    def restore(cls, clock: Clock, saved: SavedGame) -> "SoloGame":
        timed = TimedGame(clock, replace(saved.game), saved.started)
        return cls(timed, saved.no_guess, saved.category, saved.day, saved.turns, saved.unranked)

    def save(self) -> SavedGame:
        game, started = replace(self.timed.game), self.timed.started
        return SavedGame(game, self.no_guess, self.category, self.day, started, self.turns, self.unranked)

    @property
    def title(self) -> str:
        if self.day:
            return daily_ranking(self.day)
        return level_name(self.timed.game.level) + (" random" if self.is_random else "")

    @property
    def is_random(self) -> bool:
        return not self.no_guess and self.category != FROM_CODE

    @property
    def ranked(self) -> bool:
        return self.timed.won and not self.unranked

    def unrank(self, reason: str) -> None:
        if not self.timed.over:
            self.unranked = self.unranked or reason

    def is_secret(self, today: str) -> bool:
        return self.day is not None and self.day >= today

    def board(self, today: str) -> Board:
        return self.timed.board(self.is_secret(today), self.ranked)

    def settle(self, named: bool) -> Result:
        """Decide, once the game is over, whether it ranks."""
        timed = self.timed
        assert timed.ended is not None and timed.bbbv is not None
        if self.unranked:
            pass
        elif timed.game.level not in PRESET_NAMES:
            self.unranked = "only the preset levels rank"
        elif self.turns <= 1:
            self.unranked = "it took only one line of moves"
        elif timed.seconds < QUICKEST_RANKED_SECONDS:
            self.unranked = "it took under a second"
        elif not named:
            self.unranked = "you have no name yet. Type name NAME before your next win"
        ranking = daily_ranking(self.day) if self.day else self.category
        return Result(
            self.category, timed.won, timed.seconds, timed.bbbv, timed.ended, ranking if self.ranked else None
        )
