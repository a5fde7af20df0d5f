"""Decodes key presses and mouse reports from a terminal that sends each as it happens."""

import codecs
import re

from .events import Key, MouseButton, MouseClick

_CONTROLS = {chr(code): f"ctrl-{chr(code + 96)}" for code in range(1, 27)}
_CONTROLS |= {"\r": "enter", "\n": "enter", "\t": "tab", "\f": "redraw"}
_CONTROLS |= {"\b": "backspace", "\x7f": "backspace"}

# What xterm, rxvt, screen, PuTTY and the Linux console send after ESC.
_SPELLINGS = {
    "up": b"[A OA",
    "down": b"[B OB",
    "right": b"[C OC",
    "left": b"[D OD",
    "home": b"[H OH [1~ [7~",
    "end": b"[F OF [4~ [8~",
    "pageup": b"[5~",
    "pagedown": b"[6~",
    "delete": b"[3~",
    "backtab": b"[Z",
    "enter": b"OM",
    "f1": b"OP [11~ [[A",
}
_SEQUENCES = {body: Key(name) for name, bodies in _SPELLINGS.items() for body in bodies.split()}
_SEQUENCES |= {bytes([ord("O"), ord(key) + 64]): Key(key) for key in "*+,-./0123456789"}  # The keypad.
_MODIFIER = re.compile(rb"[0-9;]+(?=[A-Z]$)|;[0-9]+(?=~$)")  # Shift, Alt and Ctrl change no meaning.
_PASTE_START, _PASTE_END = b"[200~", b"[201~"

# The keys that need no decoding, by their bytes. The decoder looks here first, on a measured hot path.
_PLAIN = {bytes([code]): Key(chr(code)) for code in range(0x20, 0x7F)}
_PLAIN |= {b"\x1b" + body: key for body, key in _SEQUENCES.items() if len(body) == 2}

_MOUSE = re.compile(rb"\[<([0-9]+);([0-9]+);([0-9]+)([Mm])")
_BUTTONS = {0: MouseButton.LEFT, 1: MouseButton.MIDDLE, 2: MouseButton.RIGHT}
_BUTTONS |= {
    64: MouseButton.WHEEL_UP,
    65: MouseButton.WHEEL_DOWN,
    66: MouseButton.WHEEL_LEFT,
    67: MouseButton.WHEEL_RIGHT,
}
_ANY_RELEASE = 3
_HELD_KEYS = 4 | 8 | 16  # The bits for Shift, Alt and Ctrl.


def key_escape_sequences(key: str) -> list[str]:
    """Return each thing that a terminal may send for a key, which is named as in `Key`."""
    return [f"\x1b{body.decode()}" for body in _SPELLINGS[key].split()] if key in _SPELLINGS else [key]


class KeyReader:
    """A parser that turns a terminal's bytes and escape sequences into key presses and mouse clicks.

    It remembers what spans several of them: a UTF-8 character, a paste, and the buttons that are held down.
    """

    __slots__ = ("_held", "_mid_character", "_pasting", "plain_keys")

    def __init__(self) -> None:
        self.plain_keys = _PLAIN  # Empty during a paste or a character of several bytes.
        self._mid_character = b""
        self._pasting = False
        self._held: tuple[tuple[MouseButton, MouseButton], ...] = ()  # Each button, and what it counts as.

    def read_byte(self, byte: int) -> Key | None:
        """Take one byte of input, and return the key that it completes, if any."""
        data = self._mid_character + bytes([byte])
        character, used = codecs.utf_8_decode(data, "ignore")
        self._mid_character = data[used:]
        self._update_plain_keys()
        return Key(_CONTROLS.get(character, character), self._pasting) if character else None

    def read_sequence(self, body: bytes) -> Key | MouseClick | None:
        """Return the key or click that an escape sequence stands for, given without its ESC."""
        if body in (_PASTE_START, _PASTE_END):
            self._pasting = body == _PASTE_START
            self._update_plain_keys()
            return None
        if self._pasting:
            return None
        if report := _MOUSE.fullmatch(body):
            return self._click(int(report[1]), int(report[2]), int(report[3]), released=report[4] == b"m")
        if body.startswith(b"[M"):
            code, x, y = (byte - 32 for byte in body[2:])
            return self._click(code, x, y, released=code & ~_HELD_KEYS == _ANY_RELEASE)
        return _SEQUENCES.get(body) or _SEQUENCES.get(_MODIFIER.sub(b"", body))

    def _update_plain_keys(self) -> None:
        self.plain_keys = {} if self._pasting or self._mid_character else _PLAIN

    def _click(self, code: int, x: int, y: int, released: bool) -> MouseClick | None:
        button = _BUTTONS.get(code & ~_HELD_KEYS)
        if released:
            button = self._release(button)
        elif button in (MouseButton.LEFT, MouseButton.MIDDLE, MouseButton.RIGHT):
            button = self._hold(button, with_modifier=bool(code & _HELD_KEYS))
        return MouseClick(x - 1, y - 1, button, released) if button else None

    def _hold(self, button: MouseButton, *, with_modifier: bool) -> MouseButton:
        """Note that a button is down, and return the button that it counts as."""
        counts_as = MouseButton.RIGHT if button is MouseButton.LEFT and with_modifier else button
        self._held = (*(each for each in self._held if each[0] is not button), (button, counts_as))
        return counts_as

    def _release(self, button: MouseButton | None) -> MouseButton | None:
        """Return what a button counted as when it was pressed, even if the modifier was let go first.

        An older terminal does not say which button came up, and it is then taken to be the last one down.
        """
        held = dict(self._held)
        counts_as = held.pop(button or next(reversed(held)), None) if held else None
        self._held = tuple(held.items())
        return counts_as
