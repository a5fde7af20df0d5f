"""Functions that make a player's text safe to show, and that write counts and lists in English."""

import re
import unicodedata
from datetime import UTC, datetime
from math import ceil

from ..players.tokens import contains_key_or_ticket

MOST_MARKS_ON_A_LETTER = 4  # More accents than this pile up over the lines above and below.

_DIRECTION_CONTROLS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u206f]")
_CONTROLS_AND_BREAKS = ("Cc", "Cs", "Zl", "Zp")
_LONGEST_QUOTE = 20


def strip_controls(text: str) -> str:
    """Return text without the characters that a terminal would obey, and without piles of accents."""
    text = _DIRECTION_CONTROLS.sub("", text.replace("\t", " "))
    kept = []
    marks = 0
    for character in text:
        category = unicodedata.category(character)
        if category in _CONTROLS_AND_BREAKS:
            continue
        if category[0] == "M":
            marks += 1
        elif category != "Cf":  # A format character shows nothing, so later marks join the same pile.
            marks = 0
        if marks <= MOST_MARKS_ON_A_LETTER:
            kept.append(character)
    return "".join(kept)


def quote_input(text: str) -> str:
    """Return a player's input in double quotes, shortened and safe to repeat in an error message.

    What looks like a key or a ticket is starred out, since others may be able to see the screen.
    """
    if contains_key_or_ticket(text):
        return '"*****"'
    return f'"{strip_controls(text[:_LONGEST_QUOTE])}{"..." if len(text) > _LONGEST_QUOTE else ""}"'


def pluralise(count: int, noun: str, plural: str = "") -> str:
    """Return a count with its noun in the right form, such as "1 mine" or "3 mines"."""
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def join_with_and(words: list[str], most: int = 8) -> str:
    """Join words as an English list: "a, b and c", or "a, b and 7 more" if there are over `most`."""
    if len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1} more"]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def ordinal(number: int) -> str:
    """Return a number as an English ordinal, such as "1st" or "12th"."""
    suffix = {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{'th' if 11 <= number % 100 <= 13 else suffix}"


def format_chance(chance: float) -> str:
    """Format a probability as a whole percentage. Only a certainty is shown as 0% or 100%."""
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def format_ban_end(until: float) -> str:
    """Return the date and time at which a ban ends, rounded up so that it has ended by then."""
    return f"{datetime.fromtimestamp(ceil(until / 60) * 60, UTC):%Y-%m-%d %H:%M} UTC"


def ban_sentence(clause: str, until: float | None) -> str:
    """Make a sentence of a clause such as "You are banned", with when the ban ends if it ever does."""
    return f"{clause}." if until is None else f"{clause} until {format_ban_end(until)}."
