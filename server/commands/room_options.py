"""Reading the level and options that are typed after `race`, `coop`, `quick` and `start`."""

import re
from dataclasses import replace
from typing import Any, NamedTuple

from ..play.language.grammar import normalise_input, read_one_or_two_numbers
from ..play.language.normalise import strip_punctuation
from ..play.language.notation import read_level
from ..play.language.text import join_with_and
from ..play.message import Form, FormField, FormFieldKind
from ..play.refusals import ErrorCode, RefusedError
from ..play.room_forms import OPEN_RACE, keyword_fields
from ..rooms.round import RoomOptions
from .arguments import split_arguments

_ALL_KEYWORDS = {field.keyword for field in keyword_fields(OPEN_RACE)}  # A race takes every option.
_EXAMPLES = {"lives": 3, "rounds": 5, "limit": 120}
_COUNTED = {"round": "rounds", "rounds": "rounds", "life": "lives", "lives": "lives"}
# The id is taken out first, since one such as 33X46779 would otherwise be read as a size.
_AFTER = re.compile(r"(?<![^ ,])after:?(?: (?:match )?([^ ,]+)|$),?")
# These rewrite other ways to separate options, or to join a keyword to its number, as a comma or a space.
_NATURAL_SPELLINGS = (
    (re.compile(r";|\band\b|\bwith\b(?! [0-9]+\b(?! ?(?:rounds?|life|lives)))"), ","),
    (re.compile(r"\b(rounds|lives|limit) ?[:=] ?"), r"\1 "),
    (re.compile(r"(?<=[0-9])(?=rounds?|life|lives)"), " "),
    (re.compile(r"(?<!limit )\b(?=[0-9]+ seconds)"), ", limit "),
    (re.compile(r"\b((?:rounds|lives|limit) [0-9]+),"), r"\1 ,"),  # No size is read across this comma.
)
# A comma between two digits is part of a size, unless a counted word comes before it or after its number.
_COMMA = re.compile(r"(?<![0-9]),|,(?! ?[0-9])|,(?= ?[0-9]+ (?:rounds?|life|lives))")


class ParsedRoomOptions(NamedTuple):
    """What a host typed: the options that would then hold, and what they ask of the match."""

    options: RoomOptions
    after: str | None  # The id, as typed, of the match whose league is to continue.
    begins_match: bool  # The line has `rounds` or `after`.


def read_room_options(typed: str, form: Form, defaults: RoomOptions, subject: str = "") -> ParsedRoomOptions:
    """Parse a level and any of the form's options, in any order, as changes to `defaults`.

    The refusal of an option that the form lacks begins with `subject`, or else with the form's command.
    """
    subject = subject or form.command
    text = normalise_input(typed)
    ids = _AFTER.findall(text)
    text = _AFTER.sub("", text).strip(" ,")
    try:
        chosen = _read_options(split_arguments(text), form, subject)
    except RefusedError:
        # The plain reading goes first, so that "9x9 12 lives 2" has 12 mines and not 12 lives.
        chosen = _read_options(_split_natural_options(text), form, subject)
    options = replace(defaults, **chosen)
    if ids:
        _find_field("after", form, subject)
        if len(ids) > 1 or not (ids[0] and options.rounds):
            raise _bad_argument("after needs rounds and one match's id, like rounds 3 after ID.")
    return ParsedRoomOptions(options, ids[0] if ids else None, begins_match=bool(ids) or "rounds" in chosen)


def _split_natural_options(text: str) -> list[str]:
    """Split options as people write them, such as "3 rounds, 2 lives", into keywords and their values."""
    text = strip_punctuation(text)
    for spelling, plain in _NATURAL_SPELLINGS:
        text = spelling.sub(plain, text)
    return [word for phrase in _COMMA.split(text) for word in split_arguments(_put_keywords_first(phrase))]


def _put_keywords_first(phrase: str) -> str:
    """Rewrite "3 rounds" as "rounds 3". Reading from the right leaves "rounds 3 lives 2" as it is."""
    words = phrase.split()
    rewritten: list[str] = []
    while words:
        word = words.pop()
        has_number_after = bool(rewritten) and rewritten[0].isdigit()
        if word in _COUNTED and words and words[-1].isdigit() and not has_number_after:
            rewritten[:0] = _COUNTED[word], words.pop()
        else:
            rewritten.insert(0, word)
    return " ".join(rewritten)


def _read_options(words: list[str], form: Form, subject: str) -> dict[str, Any]:
    """Return the values that the words give to fields of `RoomOptions`."""
    chosen: dict[str, Any] = {}
    while words:
        word = words.pop(0)
        if word == "random":
            raise _bad_argument("A room's boards never need a guess, so random is not offered here.")
        if word in _ALL_KEYWORDS:
            option, value = word, _pop_value(_find_field(word, form, subject), words)
        else:
            option, value = "level", read_level(word)
        if option in chosen:
            raise _bad_argument("Give only one level." if option == "level" else f"Give {option} only once.")
        chosen[option] = value
    return chosen


def _find_field(keyword: str, form: Form, subject: str) -> FormField:
    """Return the form's field for an option, or refuse an option that it lacks."""
    fields = {field.keyword: field for field in keyword_fields(form)}
    if keyword not in fields:
        raise _bad_argument(f"{subject} takes {join_with_and(['a level', *fields])}, but not {keyword}.")
    return fields[keyword]


def _pop_value(field: FormField, words: list[str]) -> Any:
    """Remove an option's value from the front of `words`, and return it."""
    if field.kind is FormFieldKind.SWITCH:
        if words and words[0] in ("on", "off"):
            return words.pop(0) == "on"
        return True
    word = words.pop(0) if words else ""
    is_time = field.keyword == "limit"
    if is_time and word == "off":
        return None
    if is_time and words[:1] == ["seconds"]:
        del words[0]
    numbers = read_one_or_two_numbers(word.removesuffix("s") if is_time else word)
    if not (allowed := field.allowed):
        raise _bad_argument(f"Expected {field.keyword}, a space and a match's id.")
    if len(numbers) != 1 or numbers[0] not in allowed:
        what = "a number of seconds" if is_time else "a number"
        example = f"{field.keyword} {_EXAMPLES[field.keyword]}"
        raise _bad_argument(
            f"{field.keyword} needs {what} from {allowed[0]} to {allowed[-1]}, like {example}."
        )
    return numbers[0]


def _bad_argument(text: str) -> RefusedError:
    return RefusedError(ErrorCode.BAD_ARGUMENT, text)
