"""A WebSocket as a layer over a socket, or over TLS. To the protocol above, it is a stream of bytes."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from ..play.alarm import Alarm
from ..play.interfaces import Clock
from ..protocols.websocket import CloseCode, Opcode, WebSocketError, WebSocketReader, encode_websocket_frame
from .layer import Layer
from .limits import LINGER_SECONDS
from .scheduling import TimeSliceScheduler

PING_SECONDS = 30
SILENT_SECONDS = 75  # This is two unanswered pings. TCP's keepalive would reach only a proxy.


class WebSocketLayer(Layer):
    """The layer that turns WebSocket frames into a byte stream and back, and pings the client.

    A Close from the client is the end of its input, and is answered after the replies that are due.
    """

    __slots__ = (
        "_alarm",
        "_client_close_payload",
        "_clock",
        "_congested",
        "_failed",
        "_heard_at",
        "_is_stopping",
        "_ping_at",
        "_pongs",
        "_reader",
        "_writable",
    )

    def __init__(
        self,
        below: asyncio.Transport,
        input_scheduler: TimeSliceScheduler,
        clock: Clock,
        is_stopping: Callable[[], bool],
    ) -> None:
        super().__init__(below, input_scheduler)
        self._clock = clock
        self._is_stopping = is_stopping
        self._reader = WebSocketReader()
        self._writable = True
        self._congested = False
        self._failed = False  # The client broke the protocol, and may still be sending.
        self._pongs: list[bytes] = []  # These frames are still to be sent.
        self._client_close_payload: bytes | None = None
        self._heard_at = clock.now()
        self._ping_at = self._heard_at + PING_SECONDS
        self._alarm = Alarm(clock)
        self._alarm.set(PING_SECONDS, self._keep_alive)

    def write(self, data: bytes | bytearray | memoryview) -> None:
        if data and self._writable:
            self._below.write(encode_websocket_frame(Opcode.BINARY, bytes(data)))

    def write_eof(self) -> None:
        if self._client_close_payload is not None:
            self._send_close(self._client_close_payload)
        else:
            self._send_close((CloseCode.RESTARTING if self._is_stopping() else CloseCode.NORMAL).to_bytes(2))

    def close(self) -> None:
        self.write_eof()
        if self._failed:  # Closing with input unread would destroy the Close frame on its way.
            self.resume_reading()
            self._clock.call_later(LINGER_SECONDS, self._below.close)
        else:
            self._below.close()

    def pause_writing(self) -> None:
        self._congested = True
        super().pause_writing()

    def resume_writing(self) -> None:
        self._congested = False
        super().resume_writing()
        self._send_pongs()

    def connection_lost(self, exc: Exception | None) -> None:
        self._alarm.cancel()
        super().connection_lost(exc)

    def _decode(self, data: bytes) -> None:
        self._heard_at = self._clock.now()
        stream = b""
        fault = None
        try:
            for opcode, payload in self._reader.receive_data(data):
                if opcode < Opcode.CLOSE:
                    stream += payload
                elif opcode is Opcode.PING:
                    self._pongs.append(encode_websocket_frame(Opcode.PONG, payload))
                elif opcode is Opcode.CLOSE:
                    self._client_close_payload = payload
                    break
        except WebSocketError as error:
            fault = error.code.to_bytes(2) + str(error).encode()
        self._send_pongs()
        self._deliver(stream)
        if fault:
            self._fail(fault)
        elif self._client_close_payload is not None:
            self._end_input()

    def _fail(self, code_and_reason: bytes) -> None:
        self._failed = True
        self._send_close(code_and_reason)
        with suppress(OSError):  # The client has gone.
            self._below.write_eof()
        self._end_input()

    def _send(self, control_frame: bytes) -> None:
        if self._writable and not self.is_closing():
            self._below.write(control_frame)

    def _send_close(self, payload: bytes) -> None:
        self._send(encode_websocket_frame(Opcode.CLOSE, payload))
        self._writable = False

    def _send_pongs(self) -> None:
        """Answer pings. A client that does not read is owed only the last, and so cannot fill memory."""
        if self._congested:
            del self._pongs[:-1]
        elif self._pongs:
            self._send(b"".join(self._pongs))
            self._pongs.clear()

    def _keep_alive(self) -> None:
        """Abort a client that has been silent too long, or else send any ping that is due."""
        now = self._clock.now()
        give_up_at = self._heard_at + SILENT_SECONDS
        if now >= give_up_at:
            self.abort()
            return
        if now >= self._ping_at:
            self._send(encode_websocket_frame(Opcode.PING))
            self._ping_at = now + PING_SECONDS
        self._alarm.set(min(self._ping_at, give_up_at) - now, self._keep_alive)
