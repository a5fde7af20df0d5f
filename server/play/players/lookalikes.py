"""Whether a name would pass for someone else's, to a reader."""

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

# A name may not hold one of the first as a word of its own. The second are innocent in `square_root`.
_TITLES = "admin admins administrator moderator operator server staff sysadmin sysop system"
_WHOLE_TITLES = "announcement console minesweeper mod mods notice official root support"


def mixed_alphabets(name: str) -> list[str]:
    """The alphabets that it mixes, if they are ones that a reader could not tell apart."""
    scripts = {unicodedata.name(each, "").partition(" ")[0] for each in name if each.isalpha()} & _ALIKE
    return sorted(map(str.capitalize, scripts)) if len(scripts) > 1 else []


def looks_like_guest(name: str) -> bool:
    return _reads_as(name, {_skeleton("guest")})


def looks_like_staff(name: str) -> bool:
    words = _PART.findall(re.sub("(?<=[a-z])(?=[A-Z])", "_", name))
    return _reads_as(name, _STAFF | _ONLY_WHOLE) or any(_reads_as(word, _STAFF) for word in words)


def _reads_as(name: str, skeletons: set[str]) -> bool:
    """With or without a number after it."""
    name = "".join(_PART.findall(name))
    ends = range(len(re.sub(r"\d+$", "", name)), len(name) + 1)  # a last digit may also stand for a letter
    return any(_skeleton(name[:end]) in skeletons for end in ends)


def _skeleton(word: str) -> str:
    letters = (
        each for each in unicodedata.normalize("NFKD", word.lower()) if not unicodedata.combining(each)
    )
    return "".join(letters).translate(_AS_LATIN).replace("rn", "m")


_STAFF, _ONLY_WHOLE = (set(map(_skeleton, titles.split())) for titles in (_TITLES, _WHOLE_TITLES))


scripts_mixed = mixed_alphabets  # old name
reads_as_guest = looks_like_guest  # old name
reads_as_staff = looks_like_staff  # old name
