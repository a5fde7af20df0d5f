"""Measures, cuts and wraps text by its width in a terminal's columns."""

import re
import unicodedata
from collections.abc import Sequence

# Latin, Greek, Cyrillic, punctuation and drawing: a column a character, on every terminal.
NARROW = r"\x00-\xac\xae-\u02ff\u0370-\u0482\u2010-\u2027\u2500-\u25a0\u2665"
_NOT_NARROW = re.compile(f"[^{NARROW}]")
_NO_WIDTH = ("Mn", "Me", "Cf")
_HANGUL_TAILS = re.compile("[\u1160-\u11ff\ud7b0-\ud7ff]")  # These join the syllable before them.


def characters_by_column(text: str) -> Sequence[str]:
    """Return what a terminal shows in each column of a text.

    An accent shares its letter's column, and the second column of a wide character is an empty string.
    """
    if text.isascii() or not _NOT_NARROW.search(text):
        return text
    columns: list[str] = []
    for character in unicodedata.normalize("NFC", text):
        if unicodedata.category(character) not in _NO_WIDTH and not _HANGUL_TAILS.match(character):
            columns.append(character)
            if unicodedata.east_asian_width(character) in ("W", "F"):
                columns.append("")
        elif columns:
            columns[-1 if columns[-1] else -2] += character
    return columns


def display_width(text: str) -> int:
    """Return how many terminal columns a text takes."""
    return len(characters_by_column(text))


def fit_to_width(text: str, width: int) -> str:
    """Cut or pad text to exactly `width` columns, without splitting a wide character."""
    columns = characters_by_column(text)
    kept = min(len(columns), width)
    if 0 < kept < len(columns) and not columns[kept]:
        kept -= 1
    return "".join(columns[: max(kept, 0)]) + " " * (width - kept)


def elide_middle(text: str, width: int, sign: str) -> str:
    """Shorten text to exactly `width` columns by replacing its middle with `sign`.

    The end is kept because names that are alike differ there.
    """
    tail = "".join(characters_by_column(text)[-(width // 2) :])
    return fit_to_width(text, width - display_width(sign + tail)) + sign + tail


def wrap_text(text: str, width: int, indent: str = "") -> tuple[str, ...]:
    """Break text into lines of at most `width` columns, at a space where possible.

    A continuation line begins with `indent`, or else with the indent of the line that was broken.
    """
    lines = []
    for line in text.splitlines():
        columns = characters_by_column(line)
        lead = ""
        hanging = indent or " " * min(len(line) - len(line.lstrip(" ")), width // 4)
        while len(columns) > (room := max(width - len(lead), 1)):
            cut = _last_break(columns, room)
            lines.append(lead + "".join(columns[:cut]).rstrip())
            while cut < len(columns) and columns[cut] == " ":
                cut += 1
            columns = columns[cut:]
            lead = hanging
        if columns or not line:
            lines.append(lead + "".join(columns))
    return tuple(lines)


def _last_break(columns: Sequence[str], room: int) -> int:
    """Return the column at which to break a line. A word too long for any line is cut where it stands."""
    space = next((at for at in range(room, 0, -1) if columns[at] == " "), 0)
    if space and (len(columns) - space - 1 <= room or " " in columns[space + 1 : space + room + 2]):
        return space
    if columns[room]:
        return room
    # The cut would split a wide character. Cut before it, or after it if it begins the line.
    return room - 1 if room > 1 else 2
