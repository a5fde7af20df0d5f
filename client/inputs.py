"""Numbers the player's inputs, and keeps each until the server acknowledges it."""

from __future__ import annotations

import re
import secrets
from typing import Any

from .telnet import encode_private_message, escape_iac

_KEY = re.compile(r"\x1b\[[0-9;<]*.|\x1bO.|.", re.DOTALL)
# The names of keys that are no letter, by their last byte.
_NAMES = {"A": "<up>", "B": "<down>", "C": "<right>", "D": "<left>", "M": "<click>", "m": "", " ": "<space>"}
_NAMES |= {"\r": "<enter>", "\t": "<tab>", "\x1b": "<escape>"}


class UnacknowledgedInputs:
    """The inputs that await an answer, and the latest of each field in the server's receipts."""

    def __init__(self) -> None:
        self.stream = secrets.token_hex(8)  # The server keeps the last number under this name.
        self.receipt: dict[str, Any] = {}  # This stays empty with a server that sends none.
        self.waiting: dict[int, tuple[bytes, bytes]] = {}  # Each input as typed and as sent, by its number.
        self._last = 0

    def add_and_encode(self, typed: bytes) -> bytes:
        """Return the bytes that send a line or some keys, under a header with their number and game."""
        if not (typed and self.receipt):
            return escape_iac(typed)
        self._last += 1
        sent = encode_private_message({"input": self._last, "game": self.receipt["game"]}) + escape_iac(typed)
        self.waiting[self._last] = typed, sent
        return sent

    def acknowledge(self, message: dict[str, Any]) -> None:
        """Take in a message from the private channel. A receipt has only the fields that have changed."""
        self.receipt.update(message.get("receipt", {}))
        self.waiting = {number: each for number, each in self.waiting.items() if number > self.receipt["ack"]}

    def unanswered_keys(self) -> list[str]:
        """Return each key that awaits an answer, as the terminal spelled it."""
        return _KEY.findall(b"".join(typed for typed, _ in self.waiting.values()).decode(errors="replace"))

    def lines_to_resend(self) -> bytes:
        """Return the waiting lines for a new connection. The server skips any that it has played."""
        return b"".join(sent for typed, sent in self.waiting.values() if typed.endswith(b"\n"))

    def discard_unanswered_keys(self) -> str:
        """Give up the waiting keys, which a new screen could misread, and return their names."""
        names = [_NAMES.get(key[-1], "<key>") if key < "!" else key for key in self.unanswered_keys()]
        self.waiting = {}
        return "".join(filter(str.isprintable, names))
