"""What TLS and WebSockets have in common: each stands between a transport and its protocol."""

import asyncio
from collections.abc import Callable
from typing import Any, cast

from .scheduling import TimeSliceScheduler

_READ_BUFFER = memoryview(bytearray(4096))  # All layers share this, and copy out each read at once.
_TYPED_BYTES = 96  # This fits a key or a short line, framed. More than this waits for a turn.


class Layer(asyncio.Transport, asyncio.BufferedProtocol):
    """The base for an encoding, such as TLS or WebSocket, that sits between a transport and a protocol.

    A layer is a protocol to the transport below it, and a transport to the protocol above it. It keeps no
    output of its own, so the socket's back-pressure is the protocol's. A subclass says how bytes are decoded
    and encoded, and how a stream ends.
    """

    __slots__ = ("_above", "_below", "_input_ended", "_paused", "_queued", "_scheduler", "_unread")

    def __init__(self, below: asyncio.Transport, input_scheduler: TimeSliceScheduler) -> None:
        """Take the place of the transport's protocol, which must write to this layer from here on."""
        self._below = below
        self._scheduler = input_scheduler
        self._above = cast(asyncio.BufferedProtocol, below.get_protocol())
        self._unread = b""
        self._queued = False  # The unread bytes are waiting for a turn.
        self._paused = False  # The protocol above has paused reading.
        self._input_ended = False
        below.set_protocol(self)

    def receive_data(self, data: bytes) -> None:
        """Decode bytes from below: at once if they are few, and otherwise in a turn from the scheduler.

        Handshakes and floods of empty frames cost time that no connection's turn would count.
        """
        self._unread += data
        if self._queued:
            return
        if self._must_queue():
            self._queued = True
            self._below.pause_reading()
            self._queue(self._decode_in_turn)
        else:
            self._decode_unread()

    # As a protocol

    def get_buffer(self, sizehint: int) -> memoryview:
        return _READ_BUFFER

    def buffer_updated(self, nbytes: int) -> None:
        self.receive_data(bytes(_READ_BUFFER[:nbytes]))

    def eof_received(self) -> bool:
        self._decode_unread()
        self._end_input()
        return True

    def pause_writing(self) -> None:
        self._above.pause_writing()

    def resume_writing(self) -> None:
        self._above.resume_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        self._above.connection_lost(exc)
        del self._above  # The two refer to each other, and would wait for the garbage collector.

    # As a transport

    def get_extra_info(self, name: str, default: Any = None) -> Any:
        return self._below.get_extra_info(name, default)

    def get_protocol(self) -> asyncio.BaseProtocol:
        return self._above

    def set_protocol(self, protocol: asyncio.BaseProtocol) -> None:
        self._above = cast(asyncio.BufferedProtocol, protocol)

    def pause_reading(self) -> None:
        """Stop reading from the socket. What has already been read is still delivered."""
        self._paused = True
        self._below.pause_reading()

    def resume_reading(self) -> None:
        self._paused = False
        if not self._queued:
            self._below.resume_reading()

    def set_write_buffer_limits(self, high: int | None = None, low: int | None = None) -> None:
        self._below.set_write_buffer_limits(high, low)

    def get_write_buffer_size(self) -> int:
        return self._below.get_write_buffer_size()

    def is_closing(self) -> bool:
        return self._below.is_closing()

    def abort(self) -> None:
        self._below.abort()

    # For subclasses

    def _decode(self, data: bytes) -> None:
        raise NotImplementedError

    def _must_queue(self) -> bool:
        return len(self._unread) > _TYPED_BYTES

    def _queue(self, turn: Callable[[], None]) -> None:
        self._scheduler.add(turn)

    def _deliver(self, data: bytes) -> None:
        """Pass decoded bytes up as a socket would. The protocol may hand over to another at any read."""
        while data and not self.is_closing():
            buffer = cast(memoryview, self._above.get_buffer(len(data)))
            part, data = data[: len(buffer)], data[len(buffer) :]
            buffer[: len(part)] = part
            self._above.buffer_updated(len(part))

    def _end_input(self) -> None:
        if not (self._input_ended or self.is_closing()):
            self._input_ended = True
            if not self._above.eof_received():
                self.close()

    def _decode_unread(self) -> None:
        data, self._unread = self._unread, b""
        if data and not (self._input_ended or self.is_closing()):
            self._decode(data)

    def _decode_in_turn(self) -> None:
        self._queued = False
        self._decode_unread()
        if not self._paused:
            self._below.resume_reading()
