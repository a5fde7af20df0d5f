"""Reading the level and options that are typed after `race`, `coop`, `quick` and `start`."""

from dataclasses import replace
from typing import Any

from ..play.language.grammar import read_numbers
from ..play.language.notation import read_level
from ..play.language.text import join_with_and
from ..play.message import Field, FieldKind, Form
from ..play.refusals import ErrorCode, RefusedError
from ..play.room_forms import OPEN_RACE
from ..rooms.round import RoomOptions
from .arguments import split_arguments

_ALL_KEYWORDS = {field.keyword for field in OPEN_RACE.fields if field.keyword}  # A race takes every option.
_EXAMPLES = {"lives": 3, "rounds": 5, "limit": 120}


def read_room_options(typed: str, form: Form, defaults: RoomOptions, subject: str = "") -> RoomOptions:
    """Return `defaults` with the typed changes: a level and any of the form's options, in any order.

    The refusal of an option that the form lacks begins with `subject`, or else with the form's command.
    """
    fields = {field.keyword: field for field in form.fields if field.keyword}
    words = split_arguments(typed)
    chosen: dict[str, Any] = {}
    while words:
        word = words.pop(0)
        if word == "random":
            raise _bad_argument("A room's boards never need a guess, so random is not offered here.")
        if word in fields:
            option, value = word, _pop_value(fields[word], words)
        elif word in _ALL_KEYWORDS:
            raise _bad_argument(
                f"{subject or form.command} takes {join_with_and(['a level', *fields])}, but not {word}."
            )
        else:
            option, value = "level", read_level(word)
        if option in chosen:
            raise _bad_argument("Give only one level." if option == "level" else f"Give {option} only once.")
        chosen[option] = value
    return replace(defaults, **chosen)


def _pop_value(field: Field, words: list[str]) -> Any:
    """Remove an option's value from the front of `words`, and return it."""
    if field.kind is FieldKind.SWITCH:
        if words and words[0] in ("on", "off"):
            return words.pop(0) == "on"
        return True
    word = words.pop(0) if words else ""
    is_time = field.keyword == "limit"
    if is_time and word == "off":
        return None
    numbers = read_numbers(word.removesuffix("s") if is_time else word)
    allowed = field.allowed
    assert allowed, "every number of a room's form has a range"
    if len(numbers) != 1 or numbers[0] not in allowed:
        what = "a number of seconds" if is_time else "a number"
        example = f"{field.keyword} {_EXAMPLES[field.keyword]}"
        raise _bad_argument(
            f"{field.keyword} needs {what} from {allowed[0]} to {allowed[-1]}, like {example}."
        )
    return numbers[0]


def _bad_argument(text: str) -> RefusedError:
    return RefusedError(ErrorCode.BAD_ARGUMENT, text)
