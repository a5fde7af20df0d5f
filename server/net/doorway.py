"""A new socket, until it is known who is on it and whether there is room for them."""

import asyncio

from ..protocols.proxy import read_header
from ..views.commands import ENDED
from .connection import Connection
from .limits import FULL, HEADER_SECONDS, address_of
from .wire import INBOX, Venue, Wire


class Doorway(Wire):
    __slots__ = ("_header", "_opened_at", "_peer", "_start")

    def __init__(self, venue: Venue, start: str) -> None:
        super().__init__(venue)
        self._start = start
        self._header = b""
        self._opened_at = venue.hub.clock.now()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        peer, limits = transport.get_extra_info("peername"), self._venue.limits
        self._peer: str = peer[0] if peer else ""
        if not peer:  # it has gone already
            self.abort()
        elif not self._venue.proxied:
            self._admit(self._peer, None, b"")
        elif len(self._venue.wires) > limits.max_connections + limits.most_in_the_doorway:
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
        self._venue.log.event("bad PROXY header", f"from {self._peer}")
        self._close_after(b"")

    def _turn_away(self, address: str, reason: str) -> None:
        venue = self._venue
        venue.log.event("refused", f"{address}: {reason}")
        self._close_after(f"{reason} Try again later. {ENDED}\n".encode())
        if len(venue.wires) - venue.door.inside > venue.limits.most_in_the_doorway:
            self._transport.close()  # lingering would hold too many descriptors

    def _admit(self, host: str, dialled: tuple[str, int] | None, early_input: bytes) -> None:
        venue, (address, is_loopback) = self._venue, address_of(host)
        if refusal := venue.door.enter(address, is_loopback):
            self._turn_away(address, refusal)
            return
        venue.wires.discard(self)
        connection = Connection(venue, address, dialled)
        self._transport.set_protocol(connection)
        connection.connection_made(self._transport)
        connection.greet(self._start, early_input)
