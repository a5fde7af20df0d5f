"""A line edited with a shell's keys, for a terminal that leaves the editing to the server."""

import unicodedata

from .events import Key
from .lines import MAX_LINE_BYTES

HISTORY_LINES = 20

_AS_IN_A_SHELL = {
    "ctrl-a": "home",
    "ctrl-e": "end",
    "ctrl-b": "left",
    "ctrl-f": "right",
    "ctrl-p": "up",
    "ctrl-n": "down",
}


class LineEditor:
    """One line and those entered before it. Enter and Escape are the caller's: see `submit` and `begin`."""

    __slots__ = ("_draft", "_history", "_killed", "_owes_space", "_recalled", "after", "before")

    def __init__(self) -> None:
        self._history: list[str] = []
        self._killed = ""
        self.begin()

    @property
    def text(self) -> str:
        return self.before + self.after

    def begin(self, text: str = "") -> None:
        """Start a new line, and forget the one in hand."""
        self.before, self.after = text, ""  # the text on each side of the cursor
        self._draft = ""  # what was being typed before the history was opened
        self._recalled = 0  # how many lines back in the history
        self._owes_space = False

    def submit(self, remember: bool = True) -> str:
        line = self.text
        if remember and line.strip() and self._history[-1:] != [line]:
            self._history = [*self._history, line][-HISTORY_LINES:]
        self.begin()
        return line

    def press(self, key: Key) -> None:
        """Type or edit. Any key that means nothing here is ignored."""
        if key.pasted and key.name in ("enter", "tab"):
            self._owes_space = True  # only if more follows, so that a copied line's end adds nothing
            return
        owed, self._owes_space = self._owes_space, False
        if len(key.name) == 1:
            joins_words = owed and self.before[-1:].strip() and key.name.strip()
            self._insert(" " + key.name if joins_words else key.name)
        elif not key.pasted:
            self._edit(_AS_IN_A_SHELL.get(key.name, key.name))

    def _edit(self, name: str) -> None:
        before, after = self.before, self.after
        match name:
            case "home":
                self._move_to(0)
            case "end":
                self._move_to(len(self.text))
            case "left":
                self._move_to(_last_letter(before))
            case "right":
                self._move_to(len(before) + _first_letter(after))
            case "backspace":
                self.before = before[: _last_letter(before)]
            case "delete":
                self.after = after[_first_letter(after) :]
            case "ctrl-u":
                self.before, self._killed = "", before or self._killed
            case "ctrl-k":
                self.after, self._killed = "", after or self._killed
            case "ctrl-w":
                word = before.rstrip().rfind(" ") + 1
                self.before, self._killed = before[:word], before[word:] or self._killed
            case "ctrl-y":
                self._insert(self._killed)
            case "up":
                self._recall(self._recalled + 1)
            case "down":
                self._recall(self._recalled - 1)

    def _insert(self, text: str) -> None:
        text = "".join(" " if each.isspace() else each for each in text if unicodedata.category(each) != "Cc")
        if len((self.text + text).encode()) <= MAX_LINE_BYTES:
            self.before += text

    def _move_to(self, position: int) -> None:
        text = self.text
        self.before, self.after = text[:position], text[position:]

    def _recall(self, back: int) -> None:
        if not 0 <= back <= len(self._history):
            return
        if not self._recalled:
            self._draft = self.text
        self._recalled = back
        self.before, self.after = self._history[-back] if back else self._draft, ""


def _is_mark(character: str) -> bool:
    return unicodedata.category(character) in ("Mn", "Me")


def _last_letter(text: str) -> int:
    """Where the last letter begins. Its accents go with it."""
    return next((at for at in reversed(range(len(text))) if not _is_mark(text[at])), 0)


def _first_letter(text: str) -> int:
    """Where the first letter ends."""
    return next((at for at in range(1, len(text)) if not _is_mark(text[at])), len(text))
