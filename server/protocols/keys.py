"""Key presses and mouse clicks, for a terminal that sends each as it happens."""

import codecs
import re

from .events import Click, Key

_CONTROLS = {"\r": "enter", "\n": "enter", "\b": "backspace", "\x7f": "backspace", "\x0c": "redraw"}
_ARROWS = {b"A": "up", b"B": "down", b"C": "right", b"D": "left"}
_ARROW = re.compile(rb"[\[O][0-9;]*([A-D])")
_PRESS = re.compile(rb"\[<([0-9]+);([0-9]+);([0-9]+)M")
_PASTE_START, _PASTE_END = b"[200~", b"[201~"
_LEFT, _RIGHT, _MODIFIERS = 0, 2, 4 | 8 | 16


class KeyReader:
    __slots__ = ("_pasting", "_utf8")

    def __init__(self) -> None:
        self._utf8 = codecs.getincrementaldecoder("utf-8")(errors="ignore")
        self._pasting = False

    def byte(self, byte: int) -> Key | None:
        character = self._utf8.decode(bytes([byte]))
        return Key(_CONTROLS.get(character, character), self._pasting) if character else None

    def sequence(self, body: bytes) -> Key | Click | None:
        """The meaning of an escape sequence, given without its ESC."""
        if body in (_PASTE_START, _PASTE_END):
            self._pasting = body == _PASTE_START
        elif self._pasting:
            return None
        elif arrow := _ARROW.fullmatch(body):
            return Key(_ARROWS[arrow[1]])
        elif press := _PRESS.fullmatch(body):
            return _click(*map(int, press.groups()))
        elif body.startswith(b"[M"):
            return _click(*(byte - 32 for byte in body[2:]))
        return None


def _click(button: int, x: int, y: int) -> Click | None:
    if button & ~_MODIFIERS not in (_LEFT, _RIGHT):
        return None
    return Click(x - 1, y - 1, secondary=button != _LEFT)
