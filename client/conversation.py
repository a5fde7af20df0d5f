"""Playing at a terminal, over as many connections as it takes."""

from __future__ import annotations

import os
import random
import signal
import time

from .call import Call, is_quit
from .errors import NetworkError, reason
from .keyboard import Keyboard
from .keyring import Keyring
from .link import Address, ServerLink
from .scrollback import Scrollback
from .telnet import Facts
from .terminal import Terminal

REDIAL_SECONDS = 600  # as long as a server keeps a seat
SHORTEST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 0.2, 3.0
_QUIT_KEYS = (b"q", b"\x04")


class Conversation:
    """Learns who the player is over the private channel, and after a drop or a restart takes them back."""

    def __init__(self, address: Address, terminal: Terminal, keyring: Keyring) -> None:
        self._address, self._terminal, self._keyring = address, terminal, keyring
        self._scrollback = Scrollback(terminal)
        self._keyboard = Keyboard(self._scrollback)
        self._ticket = ""  # A guest's key, which is never stored.
        self._goodbye: object = None  # Why the server is closing this connection.
        self._full_screen = False  # How the next connection is to start.
        self._unsent = ""  # Lines entered with no connection.
        self._lost_at: float | None = None
        self._pause = SHORTEST_PAUSE_SECONDS

    def run(self, full_screen: bool) -> None:
        self._full_screen = full_screen
        link: ServerLink | None = self._address.dial()
        self._terminal.set_editing(True)
        while link and self._talk(link):
            link = self._redial()

    def _talk(self, link: ServerLink) -> bool:
        """Play over one connection. Returns whether to dial again."""
        call, began = Call(link, self._scrollback, self._keyboard, self._learn), time.monotonic()
        redialled, self._goodbye, fault = self._lost_at is not None, None, None
        try:
            call.run(self._wishes(), "screen\n" if self._full_screen else self._unsent)
        except OSError as error:
            fault = error
        except SystemExit as leaving:
            if leaving.code == 128 + signal.SIGINT:
                call.quit()
            raise
        finally:
            link.socket.close()
        if call.leaving:
            return False
        if call.telnet.has_channel:
            if time.monotonic() - began > LONGEST_PAUSE_SECONDS:  # Or a server that keeps failing is rushed.
                self._pause = SHORTEST_PAUSE_SECONDS
            return self._interrupted()
        if redialled and call.telnet.has_channel is None and (fault or not call.greeting):
            return True  # as when a proxy answers, and has no server behind it
        self._scrollback.show(call.greeting)  # If we were turned away, that says why.
        if not fault and self._terminal.is_raw:  # A server that closes on purpose leaves full screen first.
            fault = ConnectionError("it closed without a goodbye")
        if fault:
            raise link.lost(fault)
        return False

    def _wishes(self) -> Facts:
        wishes: Facts = {}
        if key := self._ticket or self._keyring.key:
            wishes["login"] = key
        if os.environ.get("NO_COLOR"):
            wishes["color"] = False
        return wishes

    def _learn(self, updates: Facts) -> None:
        try:
            if updates.get("logout"):
                self._ticket = ""
                self._scrollback.draft.forget_history()  # It may hold the key.
                self._keyring.forget()
            if "key" in updates:
                self._ticket = ""
                self._keyring.keep(str(updates["key"]))
        except OSError as error:
            self._scrollback.note(f"Cannot update the key kept in {error.filename}: {reason(error)}.")
        if "ticket" in updates:
            self._ticket = str(updates["ticket"])
        if "bye" in updates:  # This comes before the server leaves full screen.
            self._goodbye, self._full_screen = updates["bye"], self._terminal.in_full_screen

    def _interrupted(self) -> bool:
        """Whether that was a drop or a restart. Any other goodbye is final."""
        if self._goodbye not in (None, "restart"):
            return False
        if not self._goodbye:
            self._full_screen = self._terminal.in_full_screen
        self._terminal.leave_full_screen()
        self._lost_at, self._unsent = time.monotonic(), ""
        cause = "Waiting for the server to come back" if self._goodbye else "Connection lost. Redialling"
        self._scrollback.note(f"{cause}. Ctrl-C gives up.")
        return True

    def _redial(self) -> ServerLink | None:
        """None if the player gives up."""
        assert self._lost_at is not None
        while self._wait(self._pause * random.uniform(0.5, 1)):  # A whole class must not return at once.
            self._pause = min(2 * self._pause, LONGEST_PAUSE_SECONDS)
            if time.monotonic() - self._lost_at > REDIAL_SECONDS:
                raise NetworkError(f"lost the connection, and could not reach {self._address} again")
            try:
                return self._address.dial()
            except NetworkError:
                continue
        return None

    def _wait(self, seconds: float) -> bool:
        """Lines can be typed meanwhile. Keys meant for a board that is not on show are dropped."""
        until = time.monotonic() + seconds
        while (left := until - time.monotonic()) > 0:
            keys = self._keyboard.wait(left)[1]
            if self._full_screen and keys in _QUIT_KEYS:
                return False
            for line in () if self._full_screen else self._scrollback.type(keys):
                if is_quit(line):
                    return False
                self._unsent += f"{line}\n"
        return True
