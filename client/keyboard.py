"""Waiting for whichever comes first at a Unix terminal: keys, a signal, or the server."""

from __future__ import annotations

import os
import select
import signal
import socket
import sys
from contextlib import suppress

from .link import CHUNK_BYTES
from .scrollback import Scrollback


class Keyboard:
    """Signals arrive here as bytes on a pipe, so that none can interrupt a half-drawn line."""

    def __init__(self, scrollback: Scrollback) -> None:
        self._scrollback = scrollback
        self._resized = False
        self._signals, wakeup = os.pipe()
        os.set_blocking(wakeup, False)
        signal.set_wakeup_fd(wakeup)
        for number in (signal.SIGWINCH, signal.SIGTSTP):
            signal.signal(number, lambda *_: None)

    def wait(self, seconds: float, server: socket.socket | None = None) -> tuple[bool, bytes]:
        """Whether the server has sent something, and any keys."""
        terminal = self._scrollback.terminal
        sources = [terminal.input.fileno(), self._signals, *([server.fileno()] if server else [])]
        ready = select.select(sources, [], [], seconds)[0]
        arrived = server is not None and server.fileno() in ready
        if self._signals in ready:
            numbers = os.read(self._signals, CHUNK_BYTES)
            self._resized = True  # as it may also be, unannounced, while we are stopped
            if signal.SIGTSTP in numbers:
                terminal.suspend()
                self._scrollback.show_again()
            return arrived, b""
        return arrived, self._read() if sources[0] in ready else b""

    def take_resize(self) -> bool:
        resized, self._resized = self._resized, False
        return resized

    def _read(self) -> bytes:
        with suppress(OSError):
            if keys := self._scrollback.terminal.input.read(CHUNK_BYTES):
                return keys
        signal.signal(signal.SIGHUP, signal.SIG_IGN)  # The window has closed, and we need telling only once.
        sys.exit(128 + signal.SIGHUP)
