"""The admin commands that make, lift and list bans."""

import re
from ipaddress import IPv6Network, ip_network

from ..net.context import ServerContext
from ..net.limits import IPV6_PREFIX
from ..play.events.base import DisconnectReason
from ..play.hub import Hub
from ..play.interfaces import StoreError
from ..play.language.text import format_ban_end, pluralise
from ..play.players.bans import Ban, Bans, Network
from ..play.players.names import casefold_name
from ..play.session import Sessions
from ..store.bans import StoredBan
from ..store.store import SqliteStore
from .admin_socket import AdminError
from .connections import connected_player_links

_SECONDS_IN = {"s": 1, "m": 60, "h": 3600, "d": 86400}
_DURATION = re.compile(rf"([1-9][0-9]{{0,4}})([{''.join(_SECONDS_IN)}])")
_ADDRESS_SIGNS = frozenset(".:/")  # No name contains any of these.


def parse_duration(text: str) -> int:
    """Return the seconds in a duration such as 30m, 12h or 7d. Raises AdminError."""
    if not (match := _DURATION.fullmatch(text.strip().lower())):
        raise AdminError(f"expected a duration such as 30m, 12h or 7d, not {text[:40]!r}")
    return int(match[1]) * _SECONDS_IN[match[2]]


class BanCommands:
    """Runs the operator's `ban`, `unban` and `bans` commands, and saves the bans in the data file.

    A ban takes effect at once, whether or not the disk can save it.
    """

    def __init__(self, hub: Hub, context: ServerContext, store: SqliteStore) -> None:
        self._hub = hub
        self._context = context
        self._store = store
        self._bans = hub.singleton(Bans)

    async def load(self) -> None:
        """Read the bans from the store, and disconnect everyone whom they cover."""
        self._bans.listed = [_unpack(stored) for stored in await self._store.read_bans()]
        for session in list(self._hub.singleton(Sessions).by_player.values()):
            if session.player and (ban := self._bans.find_for_name(session.player.name)):
                session.end(DisconnectReason.BANNED, ban.until)
        for ban in self._bans.in_force():
            self._disconnect_covered(ban)

    async def ban(self, target: str, duration: str | None = None) -> str:
        """Ban a name, an address or a network, disconnect it, and return a report for the operator."""
        until = None if duration is None else self._hub.clock.wall_time() + parse_duration(duration)
        if network := _parse_network(target):
            ban = Ban(None, network, until)
            outcome = f"{pluralise(self._disconnect_covered(ban), 'connection')} closed"
        else:
            ban, outcome = await self._ban_name(target, until)
        await self._change(lifted=self._bans_on(target), added=[ban])
        return f"banned {_target_of(ban)} {_format_expiry(ban)}; {outcome}"

    async def unban(self, target: str) -> str:
        """Lift the ban on a name, an address or a network, and return a report for the operator."""
        found = self._bans_on(target)
        network = _parse_network(target)
        # An address that went with a name can be let back in without the name.
        attached = [ban for ban in self._bans.in_force() if ban.name and network and ban.network == network]
        covering = [ban for ban in self._bans.in_force() if network and ban.covers(network)]
        still = "".join(f"; {_target_of(ban)} covers it" for ban in covering if ban not in found + attached)
        if not (found or attached):
            raise AdminError(f"there is no ban on {target!r}{still}")
        await self._change(lifted=found + attached, added=[ban._replace(network=None) for ban in attached])
        lifted = _format_ban(found[0]) if found else target
        return f"lifted the ban on {lifted}{still}"

    async def list_bans(self) -> str:
        """Return the bans in force, one to a line."""
        return (
            "\n".join(f"{_format_ban(ban)} {_format_expiry(ban)}" for ban in self._bans.in_force())
            or "no bans"
        )

    async def _ban_name(self, name: str, until: float | None) -> tuple[Ban, str]:
        """Disconnect a name, and return its ban and a report. An address that nobody shares is banned too."""
        sessions = self._hub.singleton(Sessions).by_player
        here = next(
            (player for player in sessions if casefold_name(player.name) == casefold_name(name)), None
        )
        if not (player := here or await self._store.find_by_name(casefold_name(name))):
            raise AdminError(f"nobody is called {name!r}; to ban a guest, give the address that `who` shows")
        session = sessions.get(player)
        address = session.link.address if session and session.connected else None
        if session:
            session.end(DisconnectReason.BANNED, until)
        others = sum(link.address == address for link in connected_player_links(self._context))
        if address and not others:
            return Ban(player.name, ip_network(address), until), f"the address {address} is banned too"
        earlier = next((ban.network for ban in self._bans_on(name)), None)
        if earlier:
            outcome = f"the address {_format_network(earlier)} stays banned too"
        elif address:
            outcome = f"the address {address} is not banned: it has {pluralise(others, 'other connection')}"
        else:
            outcome = "they are not connected, so no address is banned"
        return Ban(player.name, earlier, until), outcome

    def _disconnect_covered(self, ban: Ban) -> int:
        covered = [
            link for link in connected_player_links(self._context) if ban.covers(ip_network(link.address))
        ]
        for link in covered:
            link.session.end(DisconnectReason.BANNED, ban.until)
        return len(covered)

    def _bans_on(self, target: str) -> list[Ban]:
        network = _parse_network(target)
        wanted = casefold_name(_format_network(network) if network else target)
        return [ban for ban in self._bans.in_force() if casefold_name(_target_of(ban)) == wanted]

    async def _change(self, lifted: list[Ban], added: list[Ban]) -> None:
        """Apply and save a change to the bans, and delete those that have expired."""
        kept = [ban for ban in self._bans.in_force() if ban not in lifted]
        gone = [_target_of(ban) for ban in self._bans.listed if ban not in kept]
        self._bans.listed = kept + added
        try:
            await self._store.change_bans([_pack(ban) for ban in added], gone)
        except StoreError as error:
            raise AdminError(f"done, but not saved, so a restart or a restore undoes it: {error}") from None


def _parse_network(target: str) -> Network | None:
    """Return the network that a target names, widened as the limits count it, or None for a name."""
    if _ADDRESS_SIGNS.isdisjoint(target):
        return None
    try:
        network = ip_network(target.replace("[", "").replace("]", ""), strict=False)
    except ValueError:
        raise AdminError(f"{target[:60]!r} is not a name, an address or a network") from None
    if not isinstance(network, IPv6Network) or network.prefixlen <= IPV6_PREFIX:
        return network
    if mapped := network.network_address.ipv4_mapped:  # From Python 3.13 a mapped address can be loopback.
        return ip_network((mapped, mapped.max_prefixlen - (network.max_prefixlen - network.prefixlen)))
    return network if network.is_loopback else network.supernet(new_prefix=IPV6_PREFIX)


def _format_network(network: Network) -> str:
    return str(network.network_address if network.num_addresses == 1 else network)


def _target_of(ban: Ban) -> str:
    return ban.name or (_format_network(ban.network) if ban.network else "")


def _format_ban(ban: Ban) -> str:
    return (
        f"{ban.name} (with {_format_network(ban.network)})" if ban.name and ban.network else _target_of(ban)
    )


def _format_expiry(ban: Ban) -> str:
    return f"until {format_ban_end(ban.until)}" if ban.until else "for ever"


def _pack(ban: Ban) -> StoredBan:
    return StoredBan(
        _target_of(ban), _format_network(ban.network) if ban.name and ban.network else None, ban.until
    )


def _unpack(stored: StoredBan) -> Ban:
    if network := _parse_network(stored.target):
        return Ban(None, network, stored.until)
    return Ban(stored.target, ip_network(stored.address) if stored.address else None, stored.until)
