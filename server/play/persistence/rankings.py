"""The names under which results are counted and ranked. They are stored, so they never change."""

from ...engine.level import Level
from ..language.notation import PRESET_NAMES

FROM_CODE = "code"
DAILY = "daily"


def category_of(level: Level, no_guess: bool) -> str:
    """The row of `stats` for a level. A preset's is also the name of its list of scores."""
    if level not in PRESET_NAMES:
        return "custom"
    return PRESET_NAMES[level] + ("" if no_guess else " random")


def daily_ranking(day: str) -> str:
    return f"{DAILY} {day}"


def is_secret_day(day: str | None, today: str) -> bool:
    """Whether a game of that day's board must keep its mines to itself."""
    return day is not None and day >= today
