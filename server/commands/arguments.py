"""Parsers for the arguments that several commands share."""

from dataclasses import dataclass

from ..engine.level import BEGINNER, Level
from ..play.language import normalise
from ..play.language.grammar import normalise_input
from ..play.language.notation import read_level
from ..play.refusals import ErrorCode, RefusedError


@dataclass(frozen=True, slots=True)
class SoloSettings:
    """The level of a solo game, and whether its board must be solvable without a guess."""

    level: Level
    no_guess: bool


def split_arguments(typed: str) -> list[str]:
    """Split arguments into normalised words, keeping a level as one word however it was spelt."""
    return normalise.split_level_words(normalise_input(typed))


def read_solo_settings(typed: str) -> SoloSettings:
    """Parse a solo game's arguments, `[LEVEL] [random]`, in either order."""
    words = split_arguments(typed)
    no_guess = "random" not in words
    if not no_guess:
        words.remove("random")
    levels = [read_level(word) for word in words]
    if len(levels) > 1:
        raise RefusedError(ErrorCode.BAD_ARGUMENT, "Give only one level.")
    return SoloSettings(levels[0] if levels else BEGINNER, no_guess)


def read_on_off(command: str, typed: str) -> bool:
    """Parse `on` or `off` as a bool. `command` is the name to use in a refusal."""
    if (word := normalise.strip_punctuation(normalise_input(typed))) not in ("on", "off"):
        raise RefusedError(ErrorCode.BAD_ARGUMENT, f"Expected {command} on or {command} off.")
    return word == "on"
