"""The bans on names and addresses, which the operator's commands add and remove."""

from collections.abc import Iterable
from ipaddress import IPv4Network, IPv6Network, ip_network
from math import inf
from typing import NamedTuple, TypeAlias

from ..hub import Hub
from .names import casefold_name

Network: TypeAlias = IPv4Network | IPv6Network


class Ban(NamedTuple):
    """One ban: on a name, on a network, or on a name and the address that it was connected from."""

    name: str | None
    network: Network | None
    until: float | None  # None for a ban that never ends.

    def covers(self, address: Network) -> bool:
        """Return whether this ban applies to an address, or to any part of a network."""
        return self.network is not None and self.network.overlaps(address)


class Bans:
    """The server's list of bans, which new connections and logins are checked against."""

    def __init__(self, hub: Hub) -> None:
        self._clock = hub.clock
        self.listed: list[Ban] = []

    def in_force(self) -> list[Ban]:
        """Return the bans that have not expired."""
        now = self._clock.wall_time()
        return [ban for ban in self.listed if ban.until is None or now < ban.until]

    def find_for_name(self, name: str) -> Ban | None:
        """Return the longest ban in force on a player's name, in any letter case, if there is one."""
        folded = casefold_name(name)
        return _longest(ban for ban in self.in_force() if ban.name and casefold_name(ban.name) == folded)

    def find_for_address(self, address: str) -> Ban | None:
        """Return the longest ban in force on an IP address, if there is one."""
        if not self.listed:
            return None
        network = ip_network(address)
        return _longest(ban for ban in self.in_force() if ban.covers(network))


def _longest(bans: Iterable[Ban]) -> Ban | None:
    return max(bans, key=lambda ban: inf if ban.until is None else ban.until, default=None)
