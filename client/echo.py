"""Shows a key's likely effect in full screen at once. The server says where things are and what keys do."""

from __future__ import annotations

from .inputs import UnacknowledgedInputs
from .telnet import encode_private_message
from .terminal import Terminal


class PredictiveEcho:
    """Draws the waiting keys, and any notice, over the server's last frame."""

    def __init__(self, terminal: Terminal, inputs: UnacknowledgedInputs) -> None:
        self.notice = ""  # This covers the top row, which the server must redraw afterwards.
        self.is_mid_frame = True  # Drawing now would land inside the server's output.
        self._terminal = terminal
        self._inputs = inputs
        self._covers_row = False

    def _predict(self) -> tuple[list[int] | None, list[str] | None, bool]:
        """Return the cursor's place, the command line's prompt and text, and whether every key was known."""
        hints = self._inputs.receipt
        cursor, line = hints.get("cursor"), hints.get("line")
        for key in self._inputs.unanswered_keys():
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

    def cursor_and_draft(self) -> bytes:
        """Return the bytes that put the cursor back on a new screen, and retype a half-typed command."""
        _, line, is_certain = self._predict()
        place = encode_private_message({name: self._inputs.receipt.get(name) for name in ("game", "cell")})
        return place + "".join(line if line and is_certain else ()).encode() if self._inputs.receipt else b""

    def draw(self) -> None:
        """Put the terminal's own cursor where the server's will be, or echo the command line."""
        hints = self._inputs.receipt
        is_on_show = self._terminal.is_raw and self._terminal.on_alternate_screen
        can_echo = "row" in hints and not self.is_mid_frame
        if not (is_on_show and (can_echo or self.notice)):
            return
        cursor, line, _ = self._predict()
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
