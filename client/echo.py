"""Shows a key's likely effect in full screen at once. The server says where things are and what keys do."""

from __future__ import annotations

from .inputs import InputLog
from .terminal import Terminal


class LocalEcho:
    """Draws the waiting keys, and any notice, over the server's last frame."""

    def __init__(self, terminal: Terminal, inputs: InputLog) -> None:
        self.notice = ""  # This covers the top row, which the server must redraw afterwards.
        self.is_mid_frame = True  # Drawing now would land inside the server's output.
        self._terminal = terminal
        self._inputs = inputs
        self._covers_row = False

    def predict(self) -> tuple[list[int] | None, list[str] | None, bool]:
        """Return the cursor's place, the command line's prompt and text, and whether every key was known."""
        hints = self._inputs.receipt
        cursor, line = hints.get("cursor"), hints.get("line")
        for key in self._inputs.waiting_keys():
            if line and key.isprintable():
                line = [line[0], line[1] + key]
            elif line and line[1] and key in "\b\x7f":
                line = [line[0], line[1][:-1]]
            elif not line and key in hints.get("prompts", ()):
                line = [hints["prompts"][key], ""]
            elif not line and cursor and key in hints["steps"]:
                (down, right), (top, left, bottom, last) = hints["steps"][key], hints["bounds"]
                cursor = [min(max(cursor[0] + down, top), bottom), min(max(cursor[1] + right, left), last)]
            else:
                return cursor, line, False
        return cursor, line, True

    def half_typed(self) -> str:
        """Return the keys that would open the command line again as it stands, if it is open."""
        _, line, is_certain = self.predict()
        return "".join(line) if line and is_certain else ""

    def draw(self) -> None:
        """Put the terminal's own cursor where the server's will be, or echo the command line."""
        hints = self._inputs.receipt
        if not self._terminal.is_raw or "row" not in hints or (self.is_mid_frame and not self.notice):
            return
        cursor, line, _ = self.predict()
        output = f"\x1b[1;1H\x1b[0m\x1b[2K\x1b[7m {self.notice} " if self.notice else ""
        output += hints["clear"] + hints["row"] if self._covers_row else ""
        self._covers_row = line is not None and line != hints["line"]
        if line and self._covers_row:
            output += f"{hints['clear']}{''.join(line)[2 - self._terminal.size[0] :]}\x1b[?25h"
        elif cursor and cursor != hints["cursor"]:
            output += f"\x1b[{cursor[0] + 1};{cursor[1] + 1}H\x1b[?25h"
        else:
            output += "\x1b[?25l"
        self._terminal.show(output.encode())
