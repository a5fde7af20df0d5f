"""Reading the arguments that several commands share."""

from dataclasses import dataclass

from ..engine.level import BEGINNER, Level
from ..play.language import slips
from ..play.language.grammar import tidy
from ..play.language.notation import read_level
from ..play.refusals import Cause, RefusedError


@dataclass(frozen=True, slots=True)
class Settings:
    level: Level
    no_guess: bool


def level_words(typed: str) -> list[str]:
    """Tidy words, of which any level is just one, however it was spelt."""
    return slips.level_words(tidy(typed))


def read_settings(typed: str) -> Settings:
    """`[LEVEL] [random]`, in any order."""
    words = level_words(typed)
    if not (no_guess := "random" not in words):
        words.remove("random")
    levels = [read_level(word) for word in words]
    if len(levels) > 1:
        raise RefusedError(Cause.BAD_ARGUMENT, "Give only one level.")
    return Settings(levels[0] if levels else BEGINNER, no_guess)


def read_switch(command: str, typed: str) -> bool:
    if (word := slips.bare(tidy(typed))) not in ("on", "off"):
        raise RefusedError(Cause.BAD_ARGUMENT, f"Expected {command} on or {command} off.")
    return word == "on"
