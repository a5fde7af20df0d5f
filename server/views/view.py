"""What every view offers, and the player's choices that they all follow."""

import unicodedata
from dataclasses import dataclass
from typing import Protocol

from ..play.replies import Reply

_DRAWING = str.maketrans("│—─━█♥…", "|--##*~")


@dataclass(slots=True)
class Preferences:
    color: bool | None = None  # until the player says: off in lines, on in full screen
    ascii: bool = False


def as_ascii(text: str) -> str:
    if text.isascii():
        return text
    letters = unicodedata.normalize("NFKD", text.translate(_DRAWING))
    return "".join(c if c.isascii() else "?" for c in letters if not unicodedata.combining(c))


class View(Protocol):
    @property
    def push_seconds(self) -> float:
        """The shortest time between two pushes."""

    def reply(self, reply: Reply) -> str: ...

    def refresh(self) -> str:
        """The output for input that gets no reply."""

    def push(self) -> str:
        """Whatever is new, unasked. Often nothing."""

    def close(self) -> str:
        """Stop any timers, and undo whatever the view did to the terminal."""
