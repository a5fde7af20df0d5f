"""Plays at a terminal over one connection, from its opening to its close."""

from __future__ import annotations

import time
from collections.abc import Callable
from contextlib import suppress

from .echo import PredictiveEcho
from .editor import END_OF_INPUT
from .inputs import UnacknowledgedInputs
from .keyboard import KeyboardAndSocketWaiter
from .line_display import LineDisplay
from .link import BackgroundDialler, ServerAddress, SocketToServer
from .telnet import PING, ChannelMessage, TelnetParser

SILENCE_SECONDS = 15  # A ping follows this much silence, and as much again counts as a drop.
IDLE_SECONDS, QUIET_SECONDS = 3, 1.2  # The same with a server that sends receipts, and so always answers.
NOTICE_SECONDS = 4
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
        link: SocketToServer,
        inputs: UnacknowledgedInputs,
        display: LineDisplay,
        keyboard: KeyboardAndSocketWaiter,
        on_update: Callable[[ChannelMessage], None],
    ) -> None:
        self.telnet = TelnetParser(display.terminal)
        self.leaving = False  # The player has asked to quit, whether or not the server heard.
        self.greeting = b""  # The greeting is held back when the answer to a login will replace it.
        self.echo = PredictiveEcho(display.terminal, inputs)
        self.resume = b""  # This is sent once full screen is back. Until then, keys count as lost.
        self._dialler: BackgroundDialler | None = None  # This exists while the link is quiet.
        self._notice_until = 0.0
        self._holds_greeting = False
        self._inputs = inputs
        self._link = link
        self._display = display
        self._keyboard = keyboard
        self._on_update = on_update
        self._reset_keepalive()
        self._input_ended = False

    def run(self, address: ServerAddress, client_options: ChannelMessage, lines: bytes) -> None:
        """Play until the server closes the connection. Raise OSError if the connection is lost instead."""
        self._link.socket.settimeout(SILENCE_SECONDS)
        self._holds_greeting = "login" in client_options
        self._send_input(self.telnet.private_channel_request(client_options) + lines)
        while True:
            arrived, keys = self._keyboard.wait(self._seconds_to_next_check(), self._link.socket)
            if self._keyboard.take_window_resized_flag():
                self._send(self.telnet.size_report())
            if keys:
                self._type(keys)
            if not arrived:
                self._check_keepalive(address)
                self.echo.draw()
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

    def stop_dialling(self) -> SocketToServer | None:
        """Stop looking for another connection, and return the one that was found, if any."""
        dialler, self._dialler = self._dialler, None
        if dialler:
            dialler.cancelled.set()
        return dialler.link if dialler else None

    def _reset_keepalive(self) -> None:
        soon = QUIET_SECONDS / 2 if self._inputs.waiting else IDLE_SECONDS
        self._check_at = time.monotonic() + (soon if self._inputs.receipt else SILENCE_SECONDS)
        self._awaits_answer = False

    def _seconds_to_next_check(self) -> float:
        return 0.02 if self._dialler else max(0, self._check_at - time.monotonic())

    def _check_keepalive(self, address: ServerAddress) -> None:
        """Ping a silent server, and dial again if it stays silent. Raise TimeoutError to give up."""
        if time.monotonic() < self._check_at and not (self._dialler and (self._dialler.link or self.leaving)):
            return
        if self._dialler or (self._awaits_answer and not self._inputs.receipt):
            raise TimeoutError("nothing is getting through")
        self._check_at = time.monotonic() + SILENCE_SECONDS
        if self._awaits_answer:
            self._dialler = BackgroundDialler(address)
            self._notify("The connection has gone quiet. Trying again", seconds=0)
        elif self.telnet.has_channel is not False:
            self._send_input(PING)
            self._awaits_answer = True

    def _notify(self, sentence: str, seconds: float) -> None:
        """Tell the player something. In full screen it goes with the first answer after `seconds`."""
        if self._display.terminal.is_raw:
            self.echo.notice = f"{sentence}."
            self._notice_until = time.monotonic() + seconds
        else:
            self._display.show_notice(f"{sentence}.")

    def _receive(self, data: bytes) -> None:
        self.stop_dialling()
        for item in self.telnet.feed(data):
            self.echo.is_mid_frame = isinstance(item, bytes)
            if not isinstance(item, bytes):
                self._inputs.acknowledge(item)
                self._on_update(item)
            elif self._holds_greeting and self.telnet.has_channel is None:
                self.greeting += item
            else:
                self._release_greeting()
                self._display.show(item)
        self._release_greeting()
        self._send(self.telnet.take_negotiation_replies())
        self._reset_keepalive()
        self.echo.draw()
        is_on_show = self.echo.notice and self._display.terminal.on_alternate_screen
        if is_on_show and time.monotonic() > self._notice_until:
            self.echo.notice = ""
            self._send(self.telnet.size_report())  # The server answers this by redrawing everything.
        if self.resume and self._display.terminal.is_raw:
            if lost := self._inputs.discard_unanswered_keys():
                self._notify(f"Lost with the connection: {lost}", NOTICE_SECONDS)
            self._send(self.resume)
            self.resume = b""
        elif self._display.terminal.in_full_screen:  # Text typed ahead of full screen was meant as keys.
            self._send_input(self._inputs.add_and_encode(self._display.take_unsent_line().encode()))

    def _release_greeting(self) -> None:
        """Show the greeting that was held back, if the server has no channel and so ignored the login."""
        if self.greeting and self.telnet.has_channel is False:
            self._display.show(self.greeting)
            self.greeting = b""

    def _type(self, keys: bytes) -> None:
        if self.resume or self._display.terminal.in_full_screen:
            self.leaving = keys in (b"\x03", QUIT)
            numbered = self._inputs.add_and_encode(keys)
            self._send_input(b"" if self.resume else numbered)
            return
        for line in self._display.feed_keys(keys):
            if line == END_OF_INPUT:
                self.quit()
                self._input_ended = True
                with suppress(OSError):
                    self._link.shut_down_sending()
                return
            self.leaving = is_quit_command(line)
            self._send_input(self._inputs.add_and_encode(f"{line}\n".encode()))

    def _send_input(self, data: bytes) -> None:
        """Send something that a server with receipts must answer soon."""
        if data and self._inputs.receipt and not self._awaits_answer:
            self._awaits_answer = True
            self._check_at = time.monotonic() + QUIET_SECONDS
        self._send(data)

    def _send(self, data: bytes) -> None:
        with suppress(BrokenPipeError):  # The goodbye may still be there to read.
            if data and not self._input_ended:
                self._link.send(data)
