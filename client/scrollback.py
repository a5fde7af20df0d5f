"""Line mode on a terminal: the server's text, and after it the line being typed, which is kept whole."""

from __future__ import annotations

import re
from collections.abc import Iterator

from .editor import END_OF_INPUT, Draft, width
from .terminal import Terminal

_UNSEEN = re.compile(r"\x1b\[[ -?]*[@-~]|[\x00-\x1f]")
_LONGEST_PROMPT_BYTES = 1024


class Scrollback:
    """Lifts the draft off the screen whenever text arrives, and puts it back after that text."""

    def __init__(self, terminal: Terminal) -> None:
        self.draft = Draft()
        self.terminal = terminal
        self._prompt = b""  # the server's text since its last line end
        self._drawn, self._cursor = "", 0  # the draft as it is on the screen

    def show(self, text: bytes) -> None:
        self._draw("", 0)
        self.terminal.show(text)
        self._prompt = (self._prompt + text).rpartition(b"\n")[2][-_LONGEST_PROMPT_BYTES:]
        if self.terminal.in_full_screen:
            self._prompt = b""
        else:
            self._draw(self.draft.text, self.draft.cursor)

    def note(self, sentence: str) -> None:
        """The client's own words, on a line of their own."""
        self.show(b"\n" * bool(self._prompt) + f"[{sentence}]\n".encode())

    def type(self, keys: bytes) -> Iterator[str]:
        for line in self.draft.type(keys):
            if line != END_OF_INPUT:
                self._draw(line, len(line))
                self.terminal.show(b"\n")
                self._prompt, self._drawn, self._cursor = b"", "", 0
            yield line
        self._draw(self.draft.text, self.draft.cursor)

    def take_draft(self) -> str:
        self._draw("", 0)
        return self.draft.take()

    def show_again(self) -> None:
        """After a shell has had the terminal."""
        prompt, self._prompt, self._drawn, self._cursor = self._prompt, b"", "", 0
        self.show(prompt)

    def _draw(self, text: str, cursor: int) -> None:
        drawn = self._drawn
        if text == drawn:
            output = self._move(drawn[: self._cursor], text[:cursor])
        else:
            if text.startswith(drawn) and self._cursor == len(drawn):
                output = text[len(drawn) :]
            else:
                output = self._move(drawn[: self._cursor], "") + "\x1b[J" + text
            if text and self._place(text)[1] == 0:
                output += " \r"  # A terminal wraps only when the next character comes.
            output += self._move(text, text[:cursor])
        self._drawn, self._cursor = text, cursor
        self.terminal.show(output.encode())

    def _move(self, start: str, end: str) -> str:
        """Take the cursor from the end of one text to the end of another."""
        if start == end:
            return ""
        (from_row, _), (row, column) = self._place(start), self._place(end)
        vertical = f"\x1b[{abs(row - from_row)}{'A' if row < from_row else 'B'}" if row != from_row else ""
        return f"{vertical}\r" + (f"\x1b[{column}C" if column else "")

    def _place(self, typed: str) -> tuple[int, int]:
        """The row and column after the prompt and `typed`."""
        columns, row, column = self.terminal.size[0] or 80, 0, 0
        for cells in map(width, _UNSEEN.sub("", self._prompt.decode(errors="ignore")) + typed):
            row, column = (row + 1, cells) if column + cells > columns else (row, column + cells)
        return (row + 1, 0) if column == columns else (row, column)
