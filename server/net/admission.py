"""A new socket, until it is known who is on it and whether there is room for them.

It goes through the stages that its port asks for, each with its own time limit:

    PROXY header -> TLS -> HTTP request -> the limits -> a Connection

TLS and a WebSocket each put a layer on the transport, so a Connection is the same on every kind of port.
"""

import asyncio
from enum import Enum

from ..frontends.console import Console
from ..frontends.words.base import ENDED
from ..play.players.bans import Bans
from ..protocols.proxy import read_header
from .addresses import Endpoint, LocalAddress
from .connection import Connection
from .context import ServerContext
from .limits import HANDSHAKE_SECONDS, HEADER_SECONDS, RejectReason, address_of
from .socket_protocol import INBOX, SocketProtocol
from .tls import HANDSHAKE_RECORD, TlsLayer


class Awaiting(Enum):
    PROXY_HEADER = "PROXY header"
    TLS_HELLO = "TLS hello"
    TLS_HANDSHAKE = "TLS handshake"
    REQUEST = "HTTP request"
    NOTHING = "nothing"


class Admission(SocketProtocol):
    """Takes a terminal's socket through those stages, then hands its transport to a Connection."""

    __slots__ = ("_awaiting", "_deadline", "_endpoint", "_header", "_local_address", "_peer")

    def __init__(self, context: ServerContext, endpoint: Endpoint) -> None:
        super().__init__(context)
        self._endpoint = endpoint
        self._header = b""
        self._awaiting, self._deadline = Awaiting.NOTHING, 0.0

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        peer, here = transport.get_extra_info("peername"), transport.get_extra_info("sockname")
        self._peer: str = peer[0] if peer else ""
        if not (peer and here):  # it has gone already
            self.abort()
            return
        self._local_address = LocalAddress(self._endpoint, *here[:2])
        self._make_room()
        if self._endpoint.proxy:
            self._context.waiting.add(self, None)
            self._await(Awaiting.PROXY_HEADER, HEADER_SECONDS)
        else:
            self._identified(b"")

    def buffer_updated(self, nbytes: int) -> None:
        if not self._closing_at:  # and if it is, it has had no reply that is worth lingering for
            self._receive(bytes(INBOX[:nbytes]))

    def eof_received(self) -> bool:
        return False

    def connection_lost(self, exc: Exception | None) -> None:
        if self._awaiting is Awaiting.TLS_HANDSHAKE:
            self._log_failure()
        self._stop_waiting()
        super().connection_lost(exc)

    def check(self, now: float) -> None:
        if self._awaiting is not Awaiting.NOTHING and now >= self._deadline:
            self._give_up()
        super().check(now)

    def describe(self) -> str:
        return self._peer

    def give_way(self) -> None:
        self._turn_away(RejectReason.FULL)
        self._transport.close()

    # The stages

    def _await(self, what: Awaiting, seconds: float) -> None:
        self._awaiting, self._deadline = what, self._context.hub.clock.now() + seconds

    def _receive(self, data: bytes) -> None:
        if self._awaiting is Awaiting.PROXY_HEADER:
            self._read_header(data)
        elif self._awaiting is Awaiting.TLS_HELLO:
            self._start_tls(data)

    def _read_header(self, data: bytes) -> None:
        self._header += data
        try:
            header = read_header(self._header)
        except ValueError:
            self._give_up()
            return
        if header:
            self._peer = header.source or self._peer
            if header.destination:
                self._local_address = LocalAddress(self._endpoint, *header.destination)
            self._identified(self._header[header.length :])

    def _identified(self, early_input: bytes) -> None:
        if not self._endpoint.tls:
            self._begin(early_input)
        elif self._wait_by_address():
            self._await(Awaiting.TLS_HELLO, HANDSHAKE_SECONDS)
            if early_input:
                self._start_tls(early_input)

    def _start_tls(self, data: bytes) -> None:
        if not data.startswith(HANDSHAKE_RECORD):
            self._give_up()
            return
        context, self._awaiting = self._context, Awaiting.TLS_HANDSHAKE
        assert context.certificate
        layer = TlsLayer(
            self._transport, context.backlogs, self._peer, context.certificate.context, self._begin
        )
        self._transport = layer
        layer.receive_data(data)

    def _begin(self, early_input: bytes = b"") -> None:
        """The client's own bytes start here."""
        self._admit(self._endpoint.start, early_input)

    def _admit(self, start: str, early_input: bytes) -> None:
        context, (address, is_loopback) = self._context, address_of(self._peer)
        banned = context.hub.shared(Bans).bar_address(address)
        if barrier := RejectReason.BANNED if banned else context.counter.enter(address, is_loopback):
            self._turn_away(barrier)
            return
        self._stop_waiting()
        context.sockets.discard(self)
        connection = Connection(context, address, self._local_address)
        self._transport.set_protocol(connection)
        connection.connection_made(self._transport)
        connection.begin(Console(context.hub, connection, address, start), early_input)

    # Limits on those who wait

    def _make_room(self) -> None:
        """When sockets run short the longest wait ends, so that stalled ones cannot keep others out."""
        if self._context.is_short_of_sockets() and (oldest := self._context.waiting.oldest()):
            oldest.give_way()

    def _wait_by_address(self) -> bool:
        address, is_loopback = address_of(self._peer)
        if self._context.waiting.add(self, None if is_loopback or self._endpoint.forwarded else address):
            return True
        self._turn_away(RejectReason.CROWDED)
        self._transport.close()
        return False

    def _stop_waiting(self) -> None:
        self._awaiting = Awaiting.NOTHING
        self._context.waiting.discard(self)

    # Refusals

    def _give_up(self) -> None:
        """What it was waiting for is late or wrong."""
        self._log_failure()
        self._send_off(self._advice_on_tls() if self._awaiting is Awaiting.TLS_HELLO else b"")

    def _log_failure(self) -> None:
        self._context.log.event(f"bad {self._awaiting.value}", f"from {self._peer}")

    def _advice_on_tls(self) -> bytes:
        return b"This port needs TLS. Connect with minesweeper-client --tls.\r\n"

    def _refusal(self, barrier: RejectReason) -> bytes:
        advice = "" if barrier is RejectReason.BANNED else " Try again later."
        return f"{barrier.value}{advice} {ENDED}\n".encode()

    def _turn_away(self, barrier: RejectReason) -> None:
        self._context.turned_away[barrier] += 1
        self._context.log.event("refused", f"{address_of(self._peer)[0]}: {barrier.value}")
        self._send_off(self._refusal(barrier))

    def _send_off(self, last_words: bytes) -> None:
        self._stop_waiting()
        self._close_after(last_words)
        if len(self._context.sockets) - self._context.counter.inside > self._context.limits.most_unadmitted:
            self._transport.close()  # lingering would hold too many descriptors
