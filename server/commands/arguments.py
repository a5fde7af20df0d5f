"""Parsers for the arguments that several commands share."""

import re
from dataclasses import dataclass

from ..engine.level import BEGINNER, Level
from ..play.language import normalise
from ..play.language.grammar import normalise_input
from ..play.language.notation import BOARD_NUMBERS, read_level
from ..play.refusals import ErrorCode, RefusedError

_BOARD_NUMBER = re.compile(r"(?:\bnumber(?![a-z]):?|#(?= ?[0-9])) ?#?([0-9]{1,3}(?:[, ][0-9]{3})+\b|[0-9]*)")


@dataclass(frozen=True, slots=True)
class SoloSettings:
    """The level of a solo game, and whether its board must be solvable without a guess."""

    level: Level
    no_guess: bool


def split_arguments(typed: str) -> list[str]:
    """Split arguments into normalised words, keeping a level as one word however it was spelt."""
    return normalise.split_level_arguments(normalise_input(typed))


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


def split_board_number(words: str) -> tuple[str, int | None]:
    """Take `number N` out of normalised arguments, and return the rest of them and N, if it was there."""
    if not (match := _BOARD_NUMBER.search(words)):
        return words, None
    number = int(re.sub("[, ]", "", match[1]) or 0)
    if number not in BOARD_NUMBERS:
        text = f"Expected a board's number from 1 to {BOARD_NUMBERS[-1]:,}, like play expert number 7."
        raise RefusedError(ErrorCode.BAD_ARGUMENT, text)
    rest = (
        normalise.strip_punctuation(part.strip()) for part in (words[: match.start()], words[match.end() :])
    )
    return " ".join(rest).strip(), number


def read_on_off(command: str, typed: str) -> bool:
    """Parse `on` or `off` as a bool. `command` is the name to use in a refusal."""
    if (word := normalise.strip_punctuation(normalise_input(typed))) not in ("on", "off"):
        raise RefusedError(ErrorCode.BAD_ARGUMENT, f"Expected {command} on or {command} off.")
    return word == "on"
