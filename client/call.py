"""One connection from a terminal, from the dial to the close."""

from __future__ import annotations

import time
from collections.abc import Callable
from contextlib import suppress

from .editor import END_OF_INPUT
from .keyboard import Keyboard
from .link import ServerLink
from .scrollback import Scrollback
from .telnet import PING, Facts, Telnet, escape

SILENCE_SECONDS = 15  # before a ping, and as long again before the connection counts as dead
QUIT = b"\x04"


def is_quit(line: str) -> bool:
    return line.strip().lower() in ("quit", END_OF_INPUT)


class Call:
    """Carries keys or lines to the server, and its text to the screen. Facts go to `learn`."""

    def __init__(
        self, link: ServerLink, scrollback: Scrollback, keyboard: Keyboard, learn: Callable[[Facts], None]
    ) -> None:
        self.telnet = Telnet(scrollback.terminal)
        self.leaving = False  # The player has asked to, whether or not the server heard.
        self.greeting = b""  # held back, since the answer to a login takes its place
        self._holds_greeting = False
        self._link, self._scrollback, self._keyboard, self._learn = link, scrollback, keyboard, learn
        self._check_at, self._pinged = time.monotonic() + SILENCE_SECONDS, False
        self._input_ended = False

    def run(self, wishes: Facts, lines: str) -> None:
        """Return when the connection closes. Raise OSError if it is lost instead."""
        self._link.socket.settimeout(SILENCE_SECONDS)
        self._holds_greeting = "login" in wishes
        self._send(self.telnet.ask_for_channel(wishes) + lines.encode())
        while True:
            arrived, keys = self._keyboard.wait(self._seconds_to_next_check(), self._link.socket)
            if self._keyboard.take_resize():
                self._send(self.telnet.size_report())
            if keys:
                self._type(keys)
            if not arrived:
                self._check_for_life()
            elif (data := self._link.receive()) is not None:
                self._receive(data)
            else:
                return

    def quit(self) -> None:
        """Say so, or a race would wait for a player who had only dropped."""
        self.leaving = True
        if self.telnet.has_channel:
            with suppress(OSError):
                self._send(QUIT)

    def _seconds_to_next_check(self) -> float:
        return max(0, self._check_at - time.monotonic())

    def _check_for_life(self) -> None:
        """A network can fail in silence, so ask."""
        if self._seconds_to_next_check():
            return
        if self._pinged:
            raise TimeoutError("nothing is getting through")
        self._check_at = time.monotonic() + SILENCE_SECONDS
        if self.telnet.has_channel is not False:
            self._pinged = True
            self._send(PING)

    def _receive(self, data: bytes) -> None:
        self._check_at, self._pinged = time.monotonic() + SILENCE_SECONDS, False
        for item in self.telnet.read(data):
            if not isinstance(item, bytes):
                self._learn(item)
            elif self._holds_greeting and self.telnet.has_channel is None:
                self.greeting += item
            else:
                self._release_greeting()
                self._scrollback.show(item)
        self._release_greeting()
        self._send(self.telnet.take_answers())
        if self._scrollback.terminal.in_full_screen:  # What was typed ahead of it was meant as keys.
            self._send(self._scrollback.take_draft().encode())

    def _release_greeting(self) -> None:
        """A server with no channel has not seen the login."""
        if self.greeting and self.telnet.has_channel is False:
            self._scrollback.show(self.greeting)
            self.greeting = b""

    def _type(self, keys: bytes) -> None:
        if self._scrollback.terminal.in_full_screen:
            self.leaving = keys in (b"\x03", QUIT)
            self._send(escape(keys))
            return
        for line in self._scrollback.type(keys):
            if line == END_OF_INPUT:
                self.quit()
                self._input_ended = True
                with suppress(OSError):
                    self._link.end_sending()
                return
            self.leaving = is_quit(line)
            self._send(f"{line}\n".encode())

    def _send(self, data: bytes) -> None:
        with suppress(BrokenPipeError):  # The goodbye may still be there to read.
            if data and not self._input_ended:
                self._link.send(data)
