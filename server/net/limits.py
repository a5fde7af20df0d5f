"""Limits on how many clients may connect and how long they may take, and the counts that enforce them."""

import ipaddress
import sys
from collections import Counter, OrderedDict
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from typing import Protocol

MAX_PER_ADDRESS = 256
MOST_WAITING = 512  # One address may have this many unadmitted sockets. A browser opens six at once.
IPV6_PREFIX = 64  # One user has all the addresses under a prefix of this length.

# How long the server waits for each of these:
IDLE_SECONDS = 900  # a player's next input
STALL_SECONDS = 30  # a client to read what it was sent
LINGER_SECONDS = 2  # a client to close after the goodbye
HEADER_SECONDS = 5  # a PROXY header
HANDSHAKE_SECONDS = 10  # a TLS handshake
REQUEST_SECONDS = 10  # the head of an HTTP request

WRITE_BUFFER_BYTES = 32 * 1024
SOCKET_BUFFER_BYTES = 16 * 1024  # Linux doubles this. Left unset, each buffer could grow to megabytes.
SPARE_DESCRIPTORS = 512  # These are for the data file, the workers, and rejecting a burst of clients.
_MOST_DESCRIPTORS = 1 << 20


class RejectReason(Enum):
    """Why a new connection is rejected. Each value is the sentence that the client is sent."""

    FULL = "The server is full."
    CROWDED = "Too many connections from your address."
    BANNED = "Your address is banned."


@dataclass(frozen=True, slots=True)
class ConnectionLimits:
    """The operator's limits on the number of connections, and on how long one may be idle."""

    max_connections: int
    max_per_address: int | None = None  # None means the default, from which loopback is exempt.
    idle_seconds: float = IDLE_SECONDS
    unused_descriptors: int = 0  # A low `max_connections` leaves these over.

    @property
    def max_unadmitted_sockets(self) -> int:
        """The most sockets that may be open without being players: half the spare ones, and any unused."""
        return max(min(SPARE_DESCRIPTORS, self.max_connections) // 2, 16) + self.unused_descriptors


def raise_descriptor_limit() -> int:
    """Raise the process's limit on open files, and return how many connections that allows."""
    if sys.platform == "win32":
        return SPARE_DESCRIPTORS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    ceiling = _MOST_DESCRIPTORS if hard == resource.RLIM_INFINITY else hard
    for wanted in (10_240, ceiling):  # macOS may report no hard limit, yet refuse more than the first.
        if 0 <= soft < wanted <= ceiling:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                soft = wanted
    soft = soft if soft >= 0 else _MOST_DESCRIPTORS
    return soft - min(SPARE_DESCRIPTORS, soft // 2)


def normalise_client_address(host: str) -> tuple[str, bool]:
    """Return the address under which a client is limited and banned, and whether it is loopback.

    An IPv6 client counts as its whole /64 network.
    """
    address = ipaddress.ip_address(host.partition("%")[0])
    if isinstance(address, ipaddress.IPv6Address):
        address = address.ipv4_mapped or address
    if address.version == 4 or address.is_loopback:
        return str(address), address.is_loopback
    return str(ipaddress.ip_network((address, IPV6_PREFIX), strict=False)), False


class ConnectionLimiter:
    """Counts the admitted connections, in all and by address, and enforces the limits on both."""

    def __init__(self, limits: ConnectionLimits) -> None:
        self._limits = limits
        self.connected = 0
        self._by_address: Counter[str] = Counter()

    @property
    def is_full(self) -> bool:
        return self.connected >= self._limits.max_connections

    def try_add(self, address: str, *, is_loopback: bool) -> RejectReason | None:
        """Count a new connection and return None, or return the reason why it must be rejected."""
        most = self._limits.max_per_address
        if self.is_full:
            return RejectReason.FULL
        is_exempt = is_loopback and most is None
        if not is_exempt and self._by_address[address] >= (most or MAX_PER_ADDRESS):
            return RejectReason.CROWDED
        self.connected += 1
        self._by_address[address] += 1
        return None

    def remove(self, address: str) -> None:
        """Stop counting a connection that has closed."""
        self.connected -= 1
        self._by_address[address] -= 1
        if not self._by_address[address]:
            del self._by_address[address]


class UnadmittedSocket(Protocol):
    """A socket that is still being admitted, and may be closed to make room for a newer one."""

    def reject_as_full(self) -> None:
        """Tell the client that the server is full, close, and leave the unadmitted sockets."""


class UnadmittedSockets:
    """The sockets that are still being admitted, in order of arrival and counted by address."""

    def __init__(self) -> None:
        self._addresses: OrderedDict[UnadmittedSocket, str | None] = OrderedDict()
        self._by_address: Counter[str] = Counter()

    def try_add(self, waiter: UnadmittedSocket, address: str | None) -> bool:
        """Put a socket at the back of the list, or return False if its address has too many there.

        An address of None, as for a proxy that speaks for many clients, has no limit.
        """
        self.discard(waiter)
        if address:
            if self._by_address[address] >= MOST_WAITING:
                return False
            self._by_address[address] += 1
        self._addresses[waiter] = address
        return True

    def discard(self, waiter: UnadmittedSocket) -> None:
        """Remove a socket from the list, if it is there."""
        if address := self._addresses.pop(waiter, None):
            self._by_address[address] -= 1
            if not self._by_address[address]:
                del self._by_address[address]

    def oldest(self) -> UnadmittedSocket | None:
        """Return the socket that has waited longest, or None."""
        return next(iter(self._addresses), None)
