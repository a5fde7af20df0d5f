"""Parsers for the arguments that several commands share."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any

from ..engine.level import BEGINNER, Level
from ..play.language import normalise
from ..play.language.grammar import normalise_input, read_numbers
from ..play.language.notation import read_level
from ..play.language.text import join_with_and
from ..play.refusals import ErrorCode, RefusedError
from ..rooms.round import RoomOptions

RANGES = {"lives": range(1, 100), "rounds": range(1, 51), "limit": range(5, 3601)}
_EXAMPLES = {"lives": 3, "rounds": 5, "limit": 120}
_SWITCHES = "public", "show"


def read_options(typed: str, before: RoomOptions, offered: Collection[str], command: str) -> RoomOptions:
    """A level and any of the `offered` options, in any order. What is not given stays as it was `before`."""
    words = level_words(typed)
    chosen: dict[str, Any] = {}
    while words:
        option = words.pop(0)
        if option == "random":
            raise _refusal("A room's boards never need a guess, so random is not offered here.")
        if option not in (*RANGES, *_SWITCHES):
            option, value = "level", read_level(option)
        elif option not in offered:
            raise _refusal(f"{command} takes {join_with_and(['a level', *offered])}, but not {option}.")
        else:
            value = _read_value(option, words)
        if option in chosen:
            raise _refusal("Give only one level." if option == "level" else f"Give {option} only once.")
        chosen[option] = value
    return replace(before, **chosen)


def _read_value(option: str, words: list[str]) -> Any:
    """Takes it from the front of `words`."""
    if option in _SWITCHES:
        return words.pop(0) == "on" if words[:1] in (["on"], ["off"]) else True
    word, allowed = words.pop(0) if words else "", RANGES[option]
    if option == "limit" and word == "off":
        return None
    number = read_numbers(word.removesuffix("s") if option == "limit" else word)
    if len(number) != 1 or number[0] not in allowed:
        what = "a number of seconds" if option == "limit" else "a number"
        example = f"{option} {_EXAMPLES[option]}"
        raise _refusal(f"{option} needs {what} from {allowed[0]} to {allowed[-1]}, like {example}.")
    return number[0]


def _refusal(text: str) -> RefusedError:
    return RefusedError(ErrorCode.BAD_ARGUMENT, text)


@dataclass(frozen=True, slots=True)
class SoloSettings:
    """The level of a solo game, and whether its board must be solvable without a guess."""

    level: Level
    no_guess: bool


def level_words(typed: str) -> list[str]:
    """Split arguments into normalised words, keeping a level as one word however it was spelt."""
    return normalise.split_level_words(normalise_input(typed))


def read_settings(typed: str) -> SoloSettings:
    """Parse a solo game's arguments, `[LEVEL] [random]`, in either order."""
    words = level_words(typed)
    no_guess = "random" not in words
    if not no_guess:
        words.remove("random")
    levels = [read_level(word) for word in words]
    if len(levels) > 1:
        raise RefusedError(ErrorCode.BAD_ARGUMENT, "Give only one level.")
    return SoloSettings(levels[0] if levels else BEGINNER, no_guess)


def read_switch(command: str, typed: str) -> bool:
    """Parse `on` or `off` as a bool. `command` is the name to use in a refusal."""
    if (word := normalise.strip_punctuation(normalise_input(typed))) not in ("on", "off"):
        raise RefusedError(ErrorCode.BAD_ARGUMENT, f"Expected {command} on or {command} off.")
    return word == "on"
