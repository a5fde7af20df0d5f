"""The bans on names and addresses, which the operator's commands add and remove."""

from ipaddress import IPv4Network, IPv6Network, ip_network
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
        now = self._clock.now()
        return [ban for ban in self.listed if ban.until is None or now < ban.until]

    def is_name_banned(self, name: str) -> bool:
        """Return whether a ban in force applies to a player's name, in any letter case."""
        return any(ban.name and casefold_name(ban.name) == casefold_name(name) for ban in self.in_force())

    def is_address_banned(self, address: str) -> bool:
        """Return whether a ban in force applies to an IP address."""
        if not self.listed:
            return False
        network = ip_network(address)
        return any(ban.covers(network) for ban in self.in_force())
