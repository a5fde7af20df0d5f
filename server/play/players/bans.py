"""Who is kept out. The operator's commands fill this in."""

from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import NamedTuple, TypeAlias

from ..hub import Hub
from .names import casefold_name

Network: TypeAlias = IPv4Network | IPv6Network


class Ban(NamedTuple):
    """On a name, on a network, or on a name with the address that it was connected from."""

    name: str | None
    network: Network | None
    until: float | None  # None for ever

    def covers(self, address: Network) -> bool:
        return self.network is not None and self.network.overlaps(address)


class Bans:
    """The list that new connections and logins are checked against."""

    def __init__(self, hub: Hub) -> None:
        self._clock = hub.clock
        self.listed: list[Ban] = []

    def in_force(self) -> list[Ban]:
        now = self._clock.now()
        return [ban for ban in self.listed if ban.until is None or now < ban.until]

    def is_name_banned(self, name: str) -> bool:
        return any(ban.name and casefold_name(ban.name) == casefold_name(name) for ban in self.in_force())

    bar_name = is_name_banned  # old name

    def is_address_banned(self, address: str) -> bool:
        if not self.listed:
            return False
        network = ip_network(address)
        return any(ban.covers(network) for ban in self.in_force())

    bar_address = is_address_banned  # old name
