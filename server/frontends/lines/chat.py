"""Wraps chat on the server, so that a terminal never wraps a player's words into a forged notice."""

import re
import unicodedata

WIDTH = 79
CONTINUED = "  | "

# A bare word says nothing that the server would, so one that is longer than a line is left in one piece.
_PIECE = re.compile(rf" *(?:[A-Za-z0-9]{{{WIDTH // 2},}}|[^ ]{{1,{WIDTH // 4}}}(?![^ ])|[^ ])")


def wrap_chat(message: str) -> str:
    """Break a chat message into lines, and begin each but the first with CONTINUED."""
    if _columns(message) <= WIDTH:
        return message
    lines = [""]
    used = 0
    for piece in _PIECE.findall(re.sub(" +", " ", message)):
        columns = _columns(piece)
        if used > WIDTH or (used + columns > WIDTH and len(CONTINUED) + columns <= WIDTH):
            lines.append(CONTINUED)
            piece = piece.lstrip()
            used = len(CONTINUED)
            columns = _columns(piece)
        lines[-1] += piece
        used += columns
    return "\n".join(lines)


def _columns(text: str) -> int:
    """Return the most columns that text can take on any terminal. Terminals disagree about symbols."""
    return len(text) if text.isascii() else sum(map(_widest, text))


def _widest(character: str) -> int:
    category = unicodedata.category(character)
    if category == "Mn" and character != "\ufe0f":  # U+FE0F widens the symbol before it into an emoji.
        return 0
    is_narrow = category[0] in "LM" and unicodedata.east_asian_width(character) not in "WF"
    return 1 if character.isascii() or is_narrow else 2
