"""What every client socket needs from accept to close: the parts that asyncio makes easy to get wrong."""

import asyncio
import socket
import struct
import sys
from contextlib import suppress
from typing import cast

from ..play.events.base import Goodbye
from .context import ServerContext
from .limits import LINGER_SECONDS, STALL_SECONDS, WRITE_BUFFER_BYTES

# Every connection reads into this one buffer, and copies out what it got before the next read.
READ_BUFFER = memoryview(bytearray(4096))

# With this, the kernel resets the sockets of a server that dies, so clients can tell that from a goodbye.
_LINGER = struct.Struct("hh" if sys.platform == "win32" else "ii")
RESET_ON_CLOSE = socket.SOL_SOCKET, socket.SO_LINGER, _LINGER.pack(1, 0)
_FINISH_ON_CLOSE = socket.SOL_SOCKET, socket.SO_LINGER, _LINGER.pack(0, 0)


class BaseSocketProtocol(asyncio.BufferedProtocol):
    """The base protocol for a client's socket: it handles reading, back-pressure and a clean close.

    It is a BufferedProtocol, because a plain Protocol allocates 256 KiB for every read.
    """

    __slots__ = ("_closing_at", "_context", "_discarded_at", "_input_ended", "_stalled_at", "_transport")

    def __init__(self, context: ServerContext) -> None:
        self._context = context
        self._input_ended = False
        self._stalled_at: float | None = None  # The client has been behind with its output since then.
        self._closing_at: float | None = None
        self._discarded_at: float | None = None  # Input last came then, after the goodbye.

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(WRITE_BUFFER_BYTES)
        self._context.sockets.add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._context.sockets.discard(self)
        self._closing_at = self._context.clock.now()

    def get_buffer(self, sizehint: int) -> memoryview:
        return READ_BUFFER

    def eof_received(self) -> bool:
        """Note the end of input, and stay open for the replies still due unless the socket is closing."""
        self._input_ended = True
        return self._closing_at is None

    def pause_writing(self) -> None:
        self._stalled_at = self._context.clock.now()

    def resume_writing(self) -> None:
        self._stalled_at = None

    def check_timeouts(self, now: float) -> None:
        """Abort a client that has stopped reading, and close one that lingers after its goodbye."""
        stuck_since = self._stalled_at or self._closing_at
        if stuck_since and now - stuck_since >= STALL_SECONDS:
            self._context.log.log_event("dropped", f"{self.log_label()} stopped reading")
            self.abort()
        elif self._closing_at and now - (self._discarded_at or self._closing_at) >= LINGER_SECONDS:
            self._transport.close()

    def log_label(self) -> str:
        """Return the text that identifies this client in the log."""
        return "a client"

    def hang_up(self, goodbye: Goodbye) -> None:
        """Do nothing, since only an admitted player is sent a goodbye."""

    def abort(self) -> None:
        """Close at once and discard unsent output, unless the socket has closed already."""
        if self in self._context.sockets:
            self._transport.abort()

    def _discard_input(self) -> None:
        """Give more time to a client that is still sending, since it may not have read its last replies."""
        self._discarded_at = self._context.clock.now()

    def _close_after(self, data: bytes) -> None:
        """Write `data` and close gracefully.

        Closing with input unread would reset the connection, and destroy `data` on its way. So only the
        sending side closes, and input is discarded until the client closes too.
        """
        self._closing_at = self._context.clock.now()
        if self._transport.is_closing():
            return
        with suppress(OSError):
            self._transport.get_extra_info("socket").setsockopt(*_FINISH_ON_CLOSE)
        self._transport.write(data)
        if self._input_ended:
            self._transport.close()
            return
        with suppress(OSError):  # The client has gone, and the next read will say so.
            self._transport.write_eof()
        self._transport.resume_reading()
