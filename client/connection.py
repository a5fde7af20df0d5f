"""Plays at a terminal over one connection, from its opening to its close."""

from __future__ import annotations

import time
from collections.abc import Callable
from contextlib import suppress

from .editor import END_OF_INPUT
from .keyboard import InputWaiter
from .line_display import LineDisplay
from .link import ServerSocket
from .telnet import PING, ChannelMessage, TelnetParser, escape_iac

SILENCE_SECONDS = 15  # A ping follows this much silence, and as much again counts as a drop.
QUIT = b"\x04"


def is_quit_command(line: str) -> bool:
    """Return whether a typed line asks to leave the game."""
    return line.strip().lower() in ("quit", END_OF_INPUT)


class InteractiveConnection:
    """Carries a player's keys or lines to the server, and the server's text to the screen.

    Messages on the private channel go to `on_update`.
    """

    def __init__(
        self,
        link: ServerSocket,
        display: LineDisplay,
        keyboard: InputWaiter,
        on_update: Callable[[ChannelMessage], None],
    ) -> None:
        self.telnet = TelnetParser(display.terminal)
        self.leaving = False  # The player has asked to quit, whether or not the server heard.
        self.greeting = b""  # The greeting is held back when the answer to a login will replace it.
        self._holds_greeting = False
        self._link = link
        self._display = display
        self._keyboard = keyboard
        self._on_update = on_update
        self._reset_keepalive()
        self._input_ended = False

    def run(self, client_options: ChannelMessage, lines: str) -> None:
        """Play until the server closes the connection. Raise OSError if the connection is lost instead."""
        self._link.socket.settimeout(SILENCE_SECONDS)
        self._holds_greeting = "login" in client_options
        self._send(self.telnet.ask_for_channel(client_options) + lines.encode())
        while True:
            arrived, keys = self._keyboard.wait(self._seconds_to_next_check(), self._link.socket)
            if self._keyboard.take_resize():
                self._send(self.telnet.size_report())
            if keys:
                self._type(keys)
            if not arrived:
                self._check_keepalive()
            elif (data := self._link.receive()) is not None:
                self._receive(data)
            else:
                return

    def quit(self) -> None:
        """Tell the server that the player is quitting, or a race would wait for them as after a drop."""
        self.leaving = True
        if self.telnet.has_channel:
            with suppress(OSError):
                self._send(QUIT)

    def _reset_keepalive(self) -> None:
        self._check_at = time.monotonic() + SILENCE_SECONDS
        self._pinged = False

    def _seconds_to_next_check(self) -> float:
        return max(0, self._check_at - time.monotonic())

    def _check_keepalive(self) -> None:
        """Ping a silent server, and raise TimeoutError if the last ping went unanswered."""
        if self._seconds_to_next_check():
            return
        if self._pinged:
            raise TimeoutError("nothing is getting through")
        self._check_at = time.monotonic() + SILENCE_SECONDS
        if self.telnet.has_channel is not False:
            self._pinged = True
            self._send(PING)

    def _receive(self, data: bytes) -> None:
        self._reset_keepalive()
        for item in self.telnet.read(data):
            if not isinstance(item, bytes):
                self._on_update(item)
            elif self._holds_greeting and self.telnet.has_channel is None:
                self.greeting += item
            else:
                self._release_greeting()
                self._display.show(item)
        self._release_greeting()
        self._send(self.telnet.take_answers())
        if self._display.terminal.in_full_screen:  # Text typed ahead of full screen was meant as keys.
            self._send(self._display.take_unsent_line().encode())

    def _release_greeting(self) -> None:
        """Show the greeting that was held back, if the server has no channel and so ignored the login."""
        if self.greeting and self.telnet.has_channel is False:
            self._display.show(self.greeting)
            self.greeting = b""

    def _type(self, keys: bytes) -> None:
        if self._display.terminal.in_full_screen:
            self.leaving = keys in (b"\x03", QUIT)
            self._send(escape_iac(keys))
            return
        for line in self._display.type(keys):
            if line == END_OF_INPUT:
                self.quit()
                self._input_ended = True
                with suppress(OSError):
                    self._link.end_sending()
                return
            self.leaving = is_quit_command(line)
            self._send(f"{line}\n".encode())

    def _send(self, data: bytes) -> None:
        with suppress(BrokenPipeError):  # The goodbye may still be there to read.
            if data and not self._input_ended:
                self._link.send(data)
