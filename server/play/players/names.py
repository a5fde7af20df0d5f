"""The rules for a player's name, and for when two names are the same."""

import re
import unicodedata

from ..language.text import MOST_MARKS_ON_A_LETTER, join_with_and
from ..refusals import ErrorCode, RefusedError
from .lookalikes import looks_like_guest, looks_like_staff, mixed_alphabets

LENGTHS = range(2, 17)
GUEST_IN_A_RECORD = "a guest"  # Outside a room, a guest has no number.

# Unicode files these under letters and marks, but they show nothing, so one name could pass for another.
_INVISIBLE = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_WELL_FORMED = re.compile(rf"(LM{{0,{MOST_MARKS_ON_A_LETTER}}}|[N-])*")


def guest_name(number: int) -> str:
    """Return the display name of the guest with this number, such as `guest7`."""
    return f"guest{number}"


def ghost_name(name: str) -> str:
    """Return the display name of the ghost that replays a game of the player with this name."""
    return f"{name}[ghost]"


def casefold_name(name: str) -> str:
    """Return the form in which names are compared, which ignores case and Unicode variants."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())


def read_name(typed: str) -> str:
    """Validate a name that a player wants, and return it in normalised Unicode."""
    name = unicodedata.normalize("NFKC", typed)
    kinds = "".join(map(_kind, name))
    if not _WELL_FORMED.fullmatch(kinds) or len(kinds.replace("M", "")) not in LENGTHS:
        raise RefusedError(
            ErrorCode.BAD_NAME,
            f"A name is {LENGTHS[0]} to {LENGTHS[-1]} letters, digits, - or _, with no spaces.",
        )
    if looks_like_guest(name) or looks_like_guest(casefold_name(name)):
        raise RefusedError(ErrorCode.BAD_NAME, "That name is kept for guests. Pick another.")
    if looks_like_staff(name) or looks_like_staff(casefold_name(name)):
        raise RefusedError(ErrorCode.BAD_NAME, "That name reads as the server or its staff. Pick another.")
    if scripts := mixed_alphabets(name):
        text = f"That name mixes {join_with_and(scripts)} letters, which look alike. Keep to one."
        raise RefusedError(ErrorCode.BAD_NAME, text)
    return name


def _kind(character: str) -> str:
    """Classify a character: L for a letter, M for a mark, N for a digit, - for a joiner, or else ?."""
    category = unicodedata.category(character)
    if _INVISIBLE.match(character):
        return "?"
    if category[0] in "LM" or category == "Nd":
        return category[0]
    return "-" if character in "-_" else "?"
