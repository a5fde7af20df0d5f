"""A line edited with a shell's keys, for a terminal that leaves the editing to the server."""

import unicodedata

from .events import Key
from .lines import MAX_LINE_BYTES

HISTORY_LINES = 20

_SHELL_KEYS = {
    "ctrl-a": "home",
    "ctrl-e": "end",
    "ctrl-b": "left",
    "ctrl-f": "right",
    "ctrl-p": "up",
    "ctrl-n": "down",
}


class LineEditor:
    """An editor for one line of input, with a shell's keys and history.

    The caller handles Enter with `submit`, and Escape with `start_new_line`.
    """

    __slots__ = ("_draft", "_history", "_killed", "_owes_space", "_recalled", "after", "before")

    def __init__(self) -> None:
        self._history: list[str] = []
        self._killed = ""  # The text that was last cut, which Ctrl-Y pastes.
        self.start_new_line()

    @property
    def text(self) -> str:
        """Return the whole line that is being edited."""
        return self.before + self.after

    def start_new_line(self, text: str = "") -> None:
        """Start editing a new line that holds `text`, and discard the current one."""
        self.before, self.after = text, ""  # The text on each side of the cursor.
        self._draft = ""  # What was being typed before the history was opened.
        self._recalled = 0  # How many lines back in the history the text is from.
        self._owes_space = False

    def submit(self, remember: bool = True) -> str:
        """Return the finished line and start a new one. With `remember`, the line joins the history."""
        line = self.text
        if remember and line.strip() and self._history[-1:] != [line]:
            self._history = [*self._history, line][-HISTORY_LINES:]
        self.start_new_line()
        return line

    def press(self, key: Key) -> None:
        """Apply one key press to the line, and ignore a key that neither types nor edits."""
        if key.pasted and key.name in ("enter", "tab"):
            # The space is added only if more follows, so that the end of a copied line adds nothing.
            self._owes_space = True
            return
        owed = self._owes_space
        self._owes_space = False
        if len(key.name) == 1:
            joins_words = owed and self.before[-1:].strip() and key.name.strip()
            self._insert(" " + key.name if joins_words else key.name)
        elif not key.pasted:
            self._edit(_SHELL_KEYS.get(key.name, key.name))

    def _edit(self, name: str) -> None:
        before, after = self.before, self.after
        match name:
            case "home":
                self._move_to(0)
            case "end":
                self._move_to(len(self.text))
            case "left":
                self._move_to(_start_of_last_letter(before))
            case "right":
                self._move_to(len(before) + _end_of_first_letter(after))
            case "backspace":
                self.before = before[: _start_of_last_letter(before)]
            case "delete":
                self.after = after[_end_of_first_letter(after) :]
            case "ctrl-u":
                self.before = ""
                self._killed = before or self._killed
            case "ctrl-k":
                self.after = ""
                self._killed = after or self._killed
            case "ctrl-w":
                word = before.rstrip().rfind(" ") + 1
                self.before = before[:word]
                self._killed = before[word:] or self._killed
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
        self.before = self._history[-back] if back else self._draft
        self.after = ""


def _is_mark(character: str) -> bool:
    return unicodedata.category(character) in ("Mn", "Me")


def _start_of_last_letter(text: str) -> int:
    """Return the index at which the last letter begins, so that its accents go with it."""
    return next((at for at in reversed(range(len(text))) if not _is_mark(text[at])), 0)


def _end_of_first_letter(text: str) -> int:
    """Return the index just after the first letter and its accents."""
    return next((at for at in range(1, len(text)) if not _is_mark(text[at])), len(text))
