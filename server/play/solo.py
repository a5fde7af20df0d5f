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
        return daily_ranking(self.day) if self.day else self._settings

    @property
    def another(self) -> str:
        """The command for a new game of the same kind."""
        return f"play {self._settings}"

    @property
    def _settings(self) -> str:
        is_random = not self.no_guess and self.category != FROM_CODE
        return level_name(self.timed.game.level) + (" random" if is_random else "")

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
        self.unranked = self.unranked or self._why_unranked(named)
        ranking = daily_ranking(self.day) if self.day else self.category
        return Result(
            self.category, timed.won, timed.seconds, timed.bbbv, timed.ended, ranking if self.ranked else None
        )

    def _why_unranked(self, named: bool) -> str | None:
        if self.timed.game.level not in PRESET_NAMES:
            return "only the preset levels rank"
        if self.turns <= 1:
            return "it took only one line of moves"
        if self.timed.seconds < QUICKEST_RANKED_SECONDS:
            return "it took under a second"
        return None if named else "you have no name. Type name NAME before your next win"
