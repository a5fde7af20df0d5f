"""How many may connect, and for how long."""

import ipaddress
import sys
from collections import Counter, OrderedDict
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from typing import Protocol

MOST_WAITING = 512  # from one address. A browser opens six at once, and a class shares an address.


class UnadmittedSocket(Protocol):
    def reject_as_full(self) -> None:
        """Close, and leave the list."""


class AdmissionWaitingList:
    """In order of arrival, and counted by address."""

    def __init__(self) -> None:
        self._addresses: OrderedDict[UnadmittedSocket, str | None] = OrderedDict()
        self._by_address: Counter[str] = Counter()

    def add(self, waiter: UnadmittedSocket, address: str | None) -> bool:
        """False if the address has too many. None, as for a proxy that speaks for many, has no limit."""
        self.discard(waiter)
        if address:
            if self._by_address[address] >= MOST_WAITING:
                return False
            self._by_address[address] += 1
        self._addresses[waiter] = address
        return True

    def discard(self, waiter: UnadmittedSocket) -> None:
        if address := self._addresses.pop(waiter, None):
            self._by_address[address] -= 1
            if not self._by_address[address]:
                del self._by_address[address]

    def oldest(self) -> UnadmittedSocket | None:
        return next(iter(self._addresses), None)


MAX_PER_ADDRESS = 256
IDLE_SECONDS = 900
STALL_SECONDS = 30  # for a client that does not read what it is sent
LINGER_SECONDS = 2  # for a client that does not close after the goodbye
HEADER_SECONDS = 5  # for a PROXY header
HANDSHAKE_SECONDS = 10  # for TLS
REQUEST_SECONDS = 10  # for the head of an HTTP request
WRITE_BUFFER_BYTES = 32 * 1024
SOCKET_BUFFER_BYTES = 16 * 1024  # Linux doubles this, and without it would grow each to megabytes
SPARE_DESCRIPTORS = 512  # for the data file, the workers, and turning away a burst
_MOST_DESCRIPTORS = 1 << 20

IPV6_PREFIX = 64  # one user has all the addresses under it


class RejectReason(Enum):
    """Why a connection is turned away, and what it is told."""

    FULL = "The server is full."
    CROWDED = "Too many connections from your address."
    BANNED = "Your address is banned from this server."


@dataclass(frozen=True, slots=True)
class Limits:
    max_connections: int
    max_per_address: int | None = None  # None is the default limit, from which loopback is exempt
    idle_seconds: float = IDLE_SECONDS
    unused_descriptors: int = 0  # that a low max_connections leaves over

    @property
    def max_unadmitted(self) -> int:
        """Sockets that are not players. They get half of the spare descriptors, and any that are unused."""
        return max(min(SPARE_DESCRIPTORS, self.max_connections) // 2, 16) + self.unused_descriptors


def raise_descriptor_limit() -> int:
    """Returns how many connections the raised limit allows."""
    if sys.platform == "win32":
        return SPARE_DESCRIPTORS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    ceiling = _MOST_DESCRIPTORS if hard == resource.RLIM_INFINITY else hard
    for wanted in (10_240, ceiling):  # macOS may report no hard limit, and still refuse more than the first
        if 0 <= soft < wanted <= ceiling:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                soft = wanted
    soft = soft if soft >= 0 else _MOST_DESCRIPTORS
    return soft - min(SPARE_DESCRIPTORS, soft // 2)


def normalise_client_address(host: str) -> tuple[str, bool]:
    """What the limits count a host as, and whether it is loopback."""
    address = ipaddress.ip_address(host.partition("%")[0])
    if isinstance(address, ipaddress.IPv6Address):
        address = address.ipv4_mapped or address
    if address.version == 4 or address.is_loopback:
        return str(address), address.is_loopback
    return str(ipaddress.ip_network((address, IPV6_PREFIX), strict=False)), False


class ConnectionCounter:
    """Counts the players who are connected, in all and by address."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self.connected = 0
        self._by_address: Counter[str] = Counter()

    @property
    def is_full(self) -> bool:
        return self.connected >= self._limits.max_connections

    def try_add(self, address: str, *, is_loopback: bool) -> RejectReason | None:
        """The reason for a refusal, or None once counted in."""
        most = self._limits.max_per_address
        if self.is_full:
            return RejectReason.FULL
        if not (most is None and is_loopback) and self._by_address[address] >= (most or MAX_PER_ADDRESS):
            return RejectReason.CROWDED
        self.connected += 1
        self._by_address[address] += 1
        return None

    def remove(self, address: str) -> None:
        self.connected -= 1
        self._by_address[address] -= 1
        if not self._by_address[address]:
            del self._by_address[address]
