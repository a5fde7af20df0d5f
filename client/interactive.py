"""Plays at a terminal, and reconnects after a drop or a restart."""

from __future__ import annotations

import os
import random
import signal
import time

from .connection import InteractiveConnection, is_quit_command
from .errors import NetworkError, describe_error
from .inputs import UnacknowledgedInputs
from .key_store import KeyStore
from .keyboard import KeyboardAndSocketWaiter
from .line_display import LineDisplay
from .link import RETRY_SECONDS, ServerAddress, SocketToServer
from .telnet import ChannelMessage
from .terminal import Terminal

REDIAL_SECONDS = 600  # A server keeps a seat for this long.
SHORTEST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 0.2, 1.0
_QUIT_KEYS = (b"q", b"\x04")


class InteractiveClient:
    """Runs a player's whole sitting at a terminal, over as many connections as it takes.

    The private channel says which key or ticket is the player's, so each new connection logs them back in.
    """

    def __init__(self, address: ServerAddress, terminal: Terminal, key_store: KeyStore) -> None:
        self._address = address
        self._terminal = terminal
        self._key_store = key_store
        self._display = LineDisplay(terminal)
        self._keyboard = KeyboardAndSocketWaiter(self._display)
        self._ticket = ""  # A guest's key, which is never stored.
        self._goodbye: object = None  # Why the server is closing this connection.
        self._full_screen = False  # How the next connection is to start.
        self._inputs = UnacknowledgedInputs()
        self._unsent = b""  # The lines that the next connection must carry.
        self._resume = b""  # This puts back full screen's cursor and any half-typed command.
        self._found: SocketToServer | None = None  # A connection that answered while the last was quiet.
        self._lost_at: float | None = None
        self._pause = SHORTEST_PAUSE_SECONDS

    def run(self, full_screen: bool) -> None:
        """Connect and play until the player quits, or the server says a final goodbye."""
        self._full_screen = full_screen
        link: SocketToServer | None = self._address.connect()
        self._terminal.set_cbreak_mode(True)
        while link and self._play_connection(link):
            link = self._found or self._redial()

    def _play_connection(self, link: SocketToServer) -> bool:
        """Play over one connection, and return whether to dial again."""
        connection = InteractiveConnection(link, self._inputs, self._display, self._keyboard, self._on_update)
        began = time.monotonic()
        redialled = self._lost_at is not None
        self._goodbye = None
        failure: OSError | None = None
        connection.resume = self._resume
        lines = b"screen\n" if self._full_screen else self._unsent
        try:
            connection.run(self._address, self._client_options(), lines)
        except OSError as error:
            failure = error
        except SystemExit as leaving:
            if leaving.code == 128 + signal.SIGINT:
                connection.quit()
            raise
        finally:
            link.socket.close()
            self._found = connection.stop_dialling()
        if connection.leaving:
            return False
        if connection.telnet.has_channel:
            # Only a connection that lasted resets the pause, so a server that keeps failing is not rushed.
            if time.monotonic() - began > LONGEST_PAUSE_SECONDS:
                self._pause = SHORTEST_PAUSE_SECONDS
            return self._prepare_to_redial(connection)
        if redialled and connection.telnet.has_channel is None and (failure or not connection.greeting):
            return True  # A proxy has answered, with no server behind it.
        self._display.show(connection.greeting)  # If the server turned us away, its greeting says why.
        if not failure and self._terminal.is_raw:  # A server that closes on purpose leaves full screen first.
            failure = ConnectionError("it closed without a goodbye")
        if failure:
            raise link.connection_lost_error(failure)
        return False

    def _client_options(self) -> ChannelMessage:
        client_options: ChannelMessage = {"stream": self._inputs.stream, "dial": time.monotonic()}
        if key := self._ticket or self._key_store.key:
            client_options["login"] = key
        if os.environ.get("NO_COLOR"):
            client_options["color"] = False
        return client_options

    def _on_update(self, updates: ChannelMessage) -> None:
        """Act on a message from the private channel."""
        try:
            if updates.get("logout"):
                self._ticket = ""
                self._display.editor.forget_history()  # The history may hold the key.
                self._key_store.forget()
            if "key" in updates:
                self._ticket = ""
                self._key_store.save(str(updates["key"]))
        except OSError as error:
            self._display.show_notice(
                f"Cannot update the key kept in {error.filename}: {describe_error(error)}."
            )
        if "ticket" in updates:
            self._ticket = str(updates["ticket"])
        if "bye" in updates:  # This comes before the server leaves full screen.
            self._goodbye = updates["bye"]
            self._full_screen = self._terminal.in_full_screen

    def _prepare_to_redial(self, connection: InteractiveConnection) -> bool:
        """Tell the player of a drop or a restart, and return True. Return False after any other goodbye."""
        if self._goodbye not in (None, "restart"):
            return False
        if not self._goodbye:
            self._full_screen = self._terminal.in_full_screen or bool(connection.resume)
        self._terminal.leave_full_screen()
        self._lost_at = time.monotonic()
        self._unsent = self._inputs.lines_to_resend()
        self._resume = (connection.resume or connection.echo.cursor_and_draft()) if self._full_screen else b""
        cause = "Waiting for the server to come back" if self._goodbye else "Connection lost. Redialling"
        self._display.show_notice(f"{cause}. Ctrl-C gives up.")
        return True

    def _redial(self) -> SocketToServer | None:
        """Dial with growing pauses until the server answers. Return None if the player gives up."""
        assert self._lost_at is not None
        while self._wait(self._pause * random.uniform(0.5, 1)):  # A whole class must not return at once.
            self._pause = min(2 * self._pause, LONGEST_PAUSE_SECONDS)
            if time.monotonic() - self._lost_at > REDIAL_SECONDS:
                raise NetworkError(f"lost the connection, and could not reach {self._address} again")
            try:
                return self._address.connect(random.choice(RETRY_SECONDS))
            except NetworkError:
                continue
        return None

    def _wait(self, seconds: float) -> bool:
        """Collect typed lines for a while, and return False if the player quits.

        Keys meant for a full-screen board are only reported as lost, since the board is not on show.
        """
        until = time.monotonic() + seconds
        while (left := until - time.monotonic()) > 0:
            keys = self._keyboard.wait(left)[1]
            if self._full_screen:
                if keys in _QUIT_KEYS:
                    return False
                self._inputs.add_and_encode(keys)
                continue
            for line in self._display.feed_keys(keys):
                if is_quit_command(line):
                    return False
                self._unsent += self._inputs.add_and_encode(f"{line}\n".encode())
        return True
