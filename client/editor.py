"""Edits the line being typed with a shell's keys, and remembers earlier lines. It does no I/O."""

from __future__ import annotations

import codecs
import re
import unicodedata
from collections.abc import Iterator

HISTORY_LINES = 200
END_OF_INPUT = "\x04"

# Matches only what is complete, so a sequence split across reads waits for its other half.
_KEY = re.compile(
    r"\x1b (?: \[ \[? [ -?]* [^ -?\[] | O. | [bf\x7f] | (?=[^\[O]) ) | \r\n | [^\x1b]", re.X | re.S
)
_SPELLINGS = {
    "enter": "\r \n \r\n \x1bOM",
    "left": "\x02 \x1b[D \x1bOD",
    "right": "\x06 \x1b[C \x1bOC",
    "word left": "\x1bb \x1b[1;5D \x1b[1;3D",
    "word right": "\x1bf \x1b[1;5C \x1b[1;3C",
    "home": "\x01 \x1b[H \x1bOH \x1b[1~ \x1b[7~",
    "end": "\x05 \x1b[F \x1bOF \x1b[4~ \x1b[8~",
    "older": "\x10 \x1b[A \x1bOA",
    "newer": "\x0e \x1b[B \x1bOB",
    "erase left": "\x08 \x7f",
    "erase right": "\x04 \x1b[3~",
    "cut word left": "\x17 \x1b\x7f",
    "cut home": "\x15",
    "cut end": "\x0b",
    "paste": "\x19",
}
_ACTIONS = {key: action for action, keys in _SPELLINGS.items() for key in keys.split(" ")}


def character_width(character: str) -> int:
    """Return how many columns a character takes on a terminal."""
    if unicodedata.category(character) in ("Mn", "Me", "Cf") or "\u1160" <= character <= "\u11ff":
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


class LineEditor:
    """Holds the line being typed, its cursor and the history, and applies keys to them."""

    def __init__(self) -> None:
        self.text, self.cursor = "", 0
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._unfinished = self._cut = ""
        self.forget_history()

    def forget_history(self) -> None:
        self._history = [""]  # The last entry stands for the new line.
        self._shown = 0

    def feed_keys(self, data: bytes) -> Iterator[str]:
        """Apply keys, and yield each line as it is entered, or END_OF_INPUT for Ctrl-D on an empty one."""
        keys = self._unfinished + self._decoder.decode(data)
        position = 0
        while match := _KEY.match(keys, position):
            key = match[0]
            position = match.end()
            action = _ACTIONS.get(key)
            if key == END_OF_INPUT and not self.text:
                yield key
            elif action == "enter":
                yield self._enter()
            elif action:
                self._edit(action)
            elif key == "\t" or unicodedata.category(key[0]) != "Cc":
                self._replace(self.cursor, key.replace("\t", " "))
        self._unfinished = keys[position:] if re.fullmatch(r"\x1b(O|\[\[?[ -?]*)?", keys[position:]) else ""

    def take_text(self) -> str:
        """Return the line being typed, and clear it."""
        text = self.text
        self.text, self.cursor = "", 0
        return text

    def _enter(self) -> str:
        line = self.take_text()
        earlier = self._history[:-1]
        if line.strip() and earlier[-1:] != [line]:
            earlier.append(line)
        self._history = [*earlier[-HISTORY_LINES:], ""]
        self._shown = len(self._history) - 1
        return line

    def _edit(self, action: str) -> None:
        verb, _, motion = action.partition(" ")
        if verb in ("erase", "cut"):
            removed = self._replace(self._motion_target(motion), "")
            if verb == "cut" and removed:
                self._cut = removed
        elif verb == "paste":
            self._replace(self.cursor, self._cut)
        elif verb in ("older", "newer"):
            self._recall(self._shown + (1 if verb == "newer" else -1))
        else:
            self.cursor = self._motion_target(action)

    def _motion_target(self, motion: str) -> int:
        """Return the index at which a cursor motion ends. A letter's accents go with it."""
        text, cursor = self.text, self.cursor
        if motion == "left":
            return next((at for at in reversed(range(cursor)) if character_width(text[at])), 0)
        if motion == "right":
            return next((at for at in range(cursor + 1, len(text)) if character_width(text[at])), len(text))
        if motion == "word left":
            return text[:cursor].rstrip().rfind(" ") + 1
        if motion == "word right":
            return f"{text} ".index(" ", len(text) - len(text[cursor:].lstrip()))
        return 0 if motion == "home" else len(text)

    def _replace(self, target: int, new: str) -> str:
        """Put `new` in place of the text between the cursor and `target`, and return the text removed."""
        text = self.text
        start, end = sorted((self.cursor, target))
        self.text, self.cursor = text[:start] + new + text[end:], start + len(new)
        return text[start:end]

    def _recall(self, index: int) -> None:
        if 0 <= index < len(self._history):
            if self._shown == len(self._history) - 1:
                self._history[-1] = self.text
            self.text = self._history[index]
            self._shown = index
            self.cursor = len(self.text)
