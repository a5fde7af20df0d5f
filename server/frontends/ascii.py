"""Text for a terminal that shows nothing but ASCII."""

import unicodedata

_DRAWING = str.maketrans("│—─━█♥▲▼…▁▂▃▄▅▆▇", "|--##*^v~_.-:=+*")


def as_ascii(text: str) -> str:
    """Return text in ASCII alone: bars become look-alikes, accents are dropped, and the rest become "?"."""
    if text.isascii():
        return text
    letters = unicodedata.normalize("NFKD", text.translate(_DRAWING))
    return "".join(c if c.isascii() else "?" for c in letters if not unicodedata.combining(c))
