"""Draws line mode on a terminal: the server's text, and after it the line being typed."""

from __future__ import annotations

import re
from collections.abc import Iterator

from .editor import END_OF_INPUT, LineEditor, character_width
from .terminal import Terminal

_UNSEEN = re.compile(r"\x1b\[[ -?]*[@-~]|[\x00-\x1f]")
_LONGEST_PROMPT_BYTES = 1024


class LineDisplay:
    """Shows the server's text without breaking up the line that the player is typing.

    It erases that line whenever text arrives, and draws it again after the text.
    """

    def __init__(self, terminal: Terminal) -> None:
        self.editor = LineEditor()
        self.terminal = terminal
        self._prompt = b""  # The prompt is the server's text since its last line end.
        self._drawn, self._cursor = "", 0  # These are the line and its cursor as the screen shows them.

    def show(self, text: bytes) -> None:
        """Show text from the server, and then the line being typed."""
        self._draw("", 0)
        self.terminal.show(text)
        self._prompt = (self._prompt + text).rpartition(b"\n")[2][-_LONGEST_PROMPT_BYTES:].replace(b"\a", b"")
        if self.terminal.in_full_screen:
            self._prompt = b""
        else:
            self._draw(self.editor.text, self.editor.cursor)

    def show_notice(self, sentence: str) -> None:
        """Show one of the client's own sentences, in brackets on a line of its own."""
        line_end = b"\n" if self._prompt else b""
        self.show(line_end + f"[{sentence}]\n".encode())

    def feed_keys(self, keys: bytes) -> Iterator[str]:
        """Apply keys to the line being typed, draw it, and yield each line that is entered."""
        for line in self.editor.feed_keys(keys):
            if line != END_OF_INPUT:
                self._draw(line, len(line))
                self.terminal.show(b"\n")
                self._start_new_line()
            yield line
        self._draw(self.editor.text, self.editor.cursor)

    def take_unsent_line(self) -> str:
        """Return the half-typed line, and take it off the screen."""
        self._draw("", 0)
        return self.editor.take_text()

    def redraw(self) -> None:
        """Draw the prompt and the line again, after a shell has had the terminal."""
        prompt = self._prompt
        self._start_new_line()
        self.show(prompt)

    def _start_new_line(self) -> None:
        self._prompt = b""
        self._drawn, self._cursor = "", 0

    def _draw(self, text: str, cursor: int) -> None:
        drawn = self._drawn
        if text == drawn:
            output = self._move(drawn[: self._cursor], text[:cursor])
        else:
            if text.startswith(drawn) and self._cursor == len(drawn):
                output = text[len(drawn) :]
            else:
                output = self._move(drawn[: self._cursor], "") + "\x1b[J" + text
            if text and self._position_after(text)[1] == 0:
                output += " \r"  # A terminal wraps only when the next character comes.
            output += self._move(text, text[:cursor])
        self._drawn, self._cursor = text, cursor
        self.terminal.show(output.encode())

    def _move(self, start: str, end: str) -> str:
        """Return the escapes that take the cursor from the end of one text to the end of another."""
        if start == end:
            return ""
        (from_row, _), (row, column) = self._position_after(start), self._position_after(end)
        vertical = f"\x1b[{abs(row - from_row)}{'A' if row < from_row else 'B'}" if row != from_row else ""
        return f"{vertical}\r" + (f"\x1b[{column}C" if column else "")

    def _position_after(self, typed: str) -> tuple[int, int]:
        """Return the row and column that follow the prompt and `typed`."""
        columns = self.terminal.size[0] or 80
        row, column = 0, 0
        for cells in map(character_width, _UNSEEN.sub("", self._prompt.decode(errors="ignore")) + typed):
            row, column = (row + 1, cells) if column + cells > columns else (row, column + cells)
        return (row + 1, 0) if column == columns else (row, column)
