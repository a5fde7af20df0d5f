"""Sockets that owe a PROXY header, a handshake or a request. They are not players, but have limits."""

from collections import Counter, OrderedDict
from typing import Protocol

MOST_WAITING = 512  # from one address. A browser opens six at once, and a class shares an address.


class Waiter(Protocol):
    def give_way(self) -> None:
        """Close, and leave the list."""


class WaitingList:
    """In order of arrival, and counted by address."""

    def __init__(self) -> None:
        self._addresses: OrderedDict[Waiter, str | None] = OrderedDict()
        self._by_address: Counter[str] = Counter()

    def add(self, waiter: Waiter, address: str | None) -> bool:
        """False if the address has too many. None, as for a proxy that speaks for many, has no limit."""
        self.discard(waiter)
        if address:
            if self._by_address[address] >= MOST_WAITING:
                return False
            self._by_address[address] += 1
        self._addresses[waiter] = address
        return True

    def discard(self, waiter: Waiter) -> None:
        if address := self._addresses.pop(waiter, None):
            self._by_address[address] -= 1
            if not self._by_address[address]:
                del self._by_address[address]

    def oldest(self) -> Waiter | None:
        return next(iter(self._addresses), None)
