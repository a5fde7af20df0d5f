"""A new socket, until it is known who is on it and whether there is room for them."""

import asyncio

from ..frontends.console import Console
from ..frontends.words.base import ENDED
from ..protocols.proxy import read_header
from .connection import Connection
from .context import ServerContext
from .limits import FULL, HEADER_SECONDS, address_of
from .socket_protocol import INBOX, SocketProtocol


class Admission(SocketProtocol):
    """Reads any PROXY header and applies the limits, then hands the transport to a Connection."""

    __slots__ = ("_header", "_opened_at", "_peer", "_start")

    def __init__(self, context: ServerContext, start: str) -> None:
        super().__init__(context)
        self._start = start
        self._header = b""
        self._opened_at = context.hub.clock.now()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        peer, limits = transport.get_extra_info("peername"), self._context.limits
        self._peer: str = peer[0] if peer else ""
        if not peer:  # it has gone already
            self.abort()
        elif not self._context.proxied:
            self._admit(self._peer, None, b"")
        elif len(self._context.sockets) > limits.max_connections + limits.most_unadmitted:
            self._turn_away(self._peer, FULL)

    def buffer_updated(self, nbytes: int) -> None:
        if self._closing_at:
            return  # it has had no reply that is worth lingering for
        self._header += INBOX[:nbytes]
        try:
            header = read_header(self._header)
        except ValueError:
            self._reject_header()
            return
        if header:
            self._admit(header.source or self._peer, header.destination, self._header[header.length :])

    def eof_received(self) -> bool:
        return False

    def check(self, now: float) -> None:
        if not self._closing_at and now - self._opened_at >= HEADER_SECONDS:
            self._reject_header()
        super().check(now)

    def _reject_header(self) -> None:
        self._context.log.event("bad PROXY header", f"from {self._peer}")
        self._close_after(b"")

    def _turn_away(self, address: str, reason: str) -> None:
        context = self._context
        context.log.event("refused", f"{address}: {reason}")
        self._close_after(f"{reason} Try again later. {ENDED}\n".encode())
        if len(context.sockets) - context.counter.inside > context.limits.most_unadmitted:
            self._transport.close()  # lingering would hold too many descriptors

    def _admit(self, host: str, dialled: tuple[str, int] | None, early_input: bytes) -> None:
        context, (address, is_loopback) = self._context, address_of(host)
        if refusal := context.counter.enter(address, is_loopback):
            self._turn_away(address, refusal)
            return
        context.sockets.discard(self)
        connection = Connection(context, address, dialled)
        self._transport.set_protocol(connection)
        connection.connection_made(self._transport)
        connection.begin(Console(context.hub, connection, address, self._start), early_input)
