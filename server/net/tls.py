"""TLS as a layer over a socket.

asyncio's own cannot half-close, which loses the replies to piped input. It also cannot start from bytes that
were read with a PROXY header, and keeps a 256 KiB buffer for each connection.
"""

import asyncio
import ssl
from collections.abc import Callable
from contextlib import suppress

from .layer import Layer
from .scheduler import Scheduler

HANDSHAKE_RECORD = b"\x16"  # the first byte that a TLS client sends
_RECORD_BYTES = 4096  # a MemoryBIO never shrinks, so it is given little at a time


class TlsLayer(Layer):
    """Calls `on_secured` after the handshake. Until then the protocol reads nothing, and cannot write."""

    __slots__ = ("_address", "_incoming", "_on_secured", "_outgoing", "_tls", "_writable")

    def __init__(
        self,
        below: asyncio.Transport,
        backlogs: Scheduler,
        address: str,
        context: ssl.SSLContext,
        on_secured: Callable[[], None],
    ) -> None:
        super().__init__(below, backlogs)
        self._address = address
        self._incoming, self._outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
        self._tls = context.wrap_bio(self._incoming, self._outgoing, server_side=True)
        self._on_secured: Callable[[], None] | None = on_secured
        self._writable = False

    def write(self, data: bytes | bytearray | memoryview) -> None:
        if not (data and self._writable):
            return
        records = []
        for start in range(0, len(data), _RECORD_BYTES):
            self._tls.write(data[start : start + _RECORD_BYTES])
            records.append(self._outgoing.read())
        self._below.write(b"".join(records))

    def write_eof(self) -> None:
        self._notify_close()
        self._below.write_eof()

    def close(self) -> None:
        self._notify_close()
        self._below.close()

    def _must_queue(self) -> bool:
        return bool(self._on_secured) or super()._must_queue()

    def _queue(self, turn: Callable[[], None]) -> None:
        """A handshake costs as much as a hundred moves. Players go first, and addresses take turns."""
        if self._on_secured:
            self._backlogs.add(turn, self._address, background=True)
        else:
            super()._queue(turn)

    def _decode(self, data: bytes) -> None:
        self._incoming.write(data)
        try:
            if self._on_secured:
                self._tls.do_handshake()
            plain, ended = self._decrypt()
        except ssl.SSLWantReadError:
            self._flush()
            return
        except ssl.SSLError:
            self._writable = False
            self._flush()  # an alert, from which the client can name the cause
            self._below.close()
            return
        self._flush()
        if on_secured := self._on_secured:
            self._on_secured, self._writable = None, True
            on_secured()
        self._deliver(plain)
        if ended:
            self._end_input()

    def _decrypt(self) -> tuple[bytes, bool]:
        """The text of every whole record, and whether the client has said that no more will come."""
        plain = b""
        try:
            while self._incoming.pending or self._tls.pending():
                if not (part := self._tls.read(_RECORD_BYTES)):
                    return plain, True
                plain += part
        except ssl.SSLWantReadError:
            pass
        except ssl.SSLZeroReturnError:  # the same notice, once ours has been sent
            return plain, True
        return plain, False

    def _flush(self) -> None:
        if self._outgoing.pending and not self.is_closing():
            with suppress(RuntimeError):  # after write_eof
                self._below.write(self._outgoing.read())

    def _notify_close(self) -> None:
        """Without this, a client cannot tell a goodbye from a connection that was cut."""
        if self._writable:
            self._writable = False
            with suppress(ssl.SSLError):  # it wants the client's own notice, which is not waited for
                self._tls.unwrap()
            self._flush()
