"""Checks for a name that a reader could mistake for someone else's."""

import re
import unicodedata

# Alphabets that share the shapes of many letters.
_ALIKE = frozenset(("LATIN", "GREEK", "CYRILLIC", "ARMENIAN", "CHEROKEE", "COPTIC", "LISU"))

# What else can be read as each Latin letter, in either case. I, l and 1 are all one shape.
_SHAPES = {
    "a": "4аαɑᴀ", "b": "вβьʙ", "c": "сϲᴄ", "d": "ԁđᴅ", "e": "3еεєᴇ", "f": "ꜰ", "g": "9ɡɢԍ", "h": "нһηʜ",
    "i": "l1ıɪіιӏłʟǀ", "m": "мμᴍ", "n": "пνɴ", "o": "0оοσøᴏօ", "p": "рρᴘ", "r": "гʀ", "s": "5ѕꜱ",
    "t": "7тτᴛ", "u": "ᴜս", "v": "ѵᴠ", "w": "ԝᴡ", "y": "уүυʏ",
}  # fmt: skip
_AS_LATIN = {ord(other): letter for letter, others in _SHAPES.items() for other in others}
_PART = re.compile(r"[^-_]+")

# A name may not contain one of these as a word.
_TITLES = "admin admins administrator moderator operator server staff sysadmin sysop system"
# These are refused only as a whole name, since they are innocent in one such as `square_root`.
_WHOLE_TITLES = "announcement console minesweeper mod mods notice official root support"


def mixed_alphabets(name: str) -> list[str]:
    """Return the look-alike alphabets that a name mixes, such as Latin and Cyrillic, or an empty list."""
    scripts = {unicodedata.name(each, "").partition(" ")[0] for each in name if each.isalpha()} & _ALIKE
    return sorted(map(str.capitalize, scripts)) if len(scripts) > 1 else []


def looks_like_guest(name: str) -> bool:
    """Return whether a name could be mistaken for a guest's, such as `Gu3st12`."""
    return _reads_as(name, {_skeleton("guest")})


def looks_like_staff(name: str) -> bool:
    """Return whether a name could be mistaken for the server or its staff, such as `Adm1n`."""
    words = _PART.findall(re.sub("(?<=[a-z])(?=[A-Z])", "_", name))
    return _reads_as(name, _STAFF | _ONLY_WHOLE) or any(_reads_as(word, _STAFF) for word in words)


def _reads_as(name: str, skeletons: set[str]) -> bool:
    """Return whether a name has one of these skeletons, with or without a number after it."""
    name = "".join(_PART.findall(name))
    # A last digit may be a number, or may stand for a letter.
    ends = range(len(re.sub(r"\d+$", "", name)), len(name) + 1)
    return any(_skeleton(name[:end]) in skeletons for end in ends)


def _skeleton(word: str) -> str:
    """Reduce a word to plain Latin letters, so that words which look alike are equal."""
    letters = (
        each for each in unicodedata.normalize("NFKD", word.lower()) if not unicodedata.combining(each)
    )
    return "".join(letters).translate(_AS_LATIN).replace("rn", "m")


_STAFF = set(map(_skeleton, _TITLES.split()))
_ONLY_WHOLE = set(map(_skeleton, _WHOLE_TITLES.split()))
