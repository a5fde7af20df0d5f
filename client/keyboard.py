"""Waits for whichever comes first at a Unix terminal: keys, a signal, or the server."""

from __future__ import annotations

import os
import select
import signal
import socket
import sys
from contextlib import suppress

from .line_display import LineDisplay
from .link import CHUNK_BYTES


class KeyboardAndSocketWaiter:
    """Waits on the keyboard, the server's socket and signals together.

    Signals arrive as bytes on a pipe, so that none can interrupt a half-drawn line.
    """

    def __init__(self, display: LineDisplay) -> None:
        self._display = display
        self._resized = False
        self._signals, wakeup = os.pipe()
        os.set_blocking(wakeup, False)
        signal.set_wakeup_fd(wakeup)
        for number in (signal.SIGWINCH, signal.SIGTSTP):
            signal.signal(number, lambda *_: None)

    def wait(self, seconds: float, server: socket.socket | None = None) -> tuple[bool, bytes]:
        """Wait up to `seconds`, and return whether the server has sent something, and any keys typed."""
        terminal = self._display.terminal
        sources = [terminal.input.fileno(), self._signals, *([server.fileno()] if server else [])]
        ready = select.select(sources, [], [], seconds)[0]
        arrived = server is not None and server.fileno() in ready
        if self._signals in ready:
            numbers = os.read(self._signals, CHUNK_BYTES)
            self._resized = True  # The window can also change, unannounced, while we are suspended.
            if signal.SIGTSTP in numbers:
                terminal.suspend()
                self._display.redraw()
            return arrived, b""
        return arrived, self._read() if sources[0] in ready else b""

    def take_window_resized_flag(self) -> bool:
        """Return whether the window may have changed size since the last call."""
        resized, self._resized = self._resized, False
        return resized

    def _read(self) -> bytes:
        with suppress(OSError):
            if keys := self._display.terminal.input.read(CHUNK_BYTES):
                return keys
        signal.signal(signal.SIGHUP, signal.SIG_IGN)  # The window has closed, and we need telling only once.
        sys.exit(128 + signal.SIGHUP)
