"""The names under which results are counted and ranked. They are stored, so they never change."""

from ...engine.level import Level
from ..language.notation import PRESET_NAMES

FROM_CODE = "code"
NUMBERED = "numbered"
DAILY = "daily"


def stats_category(level: Level, no_guess: bool) -> str:
    """Return the row of `stats` for a level, which for a preset also names its list of scores."""
    if level not in PRESET_NAMES:
        return "custom"
    return PRESET_NAMES[level] + ("" if no_guess else " random")


def daily_ranking_name(day: str) -> str:
    """Return the name of the list of scores for one day's daily board."""
    return f"{DAILY} {day}"


def day_of_ranking(ranking: str) -> str | None:
    """Return the day that a list of scores belongs to, or None if it is not a daily board's."""
    kind, _, day = ranking.partition(" ")
    return day if kind == DAILY else None


def is_daily_still_secret(day: str | None, today: str) -> bool:
    """Return whether the daily board of `day` is still secret, as it is until that day ends."""
    return day is not None and day >= today
