"""Making bans and lifting them, and keeping them in the data file."""

import re
import time
from ipaddress import IPv6Network, ip_network

from ..net.context import ServerContext
from ..net.limits import IPV6_PREFIX
from ..play.events.base import DisconnectReason
from ..play.interfaces import StoreError
from ..play.language.text import counted
from ..play.players.bans import Ban, Bans, Network
from ..play.players.names import fold
from ..play.session import Sessions
from ..store.operations import StoredBan
from ..store.store import SqliteStore
from .admin_socket import AdminError
from .connections import links

_SECONDS_IN = {"s": 1, "m": 60, "h": 3600, "d": 86400}
_DURATION = re.compile(rf"([1-9][0-9]{{0,4}})([{''.join(_SECONDS_IN)}])")
_ADDRESS_SIGNS = frozenset(".:/")  # no name has one


def read_duration(text: str) -> int:
    if not (match := _DURATION.fullmatch(text.strip().lower())):
        raise AdminError(f"expected a duration such as 30m, 12h or 7d, not {text[:40]!r}")
    return int(match[1]) * _SECONDS_IN[match[2]]


class Banning:
    """A ban takes effect at once, whether or not the disk can keep it."""

    def __init__(self, context: ServerContext, store: SqliteStore) -> None:
        self._context, self._store = context, store
        self._bans = context.hub.shared(Bans)

    async def load(self) -> None:
        self._bans.listed = [_unpacked(stored) for stored in await self._store.bans()]
        for session in list(self._context.hub.shared(Sessions).by_player.values()):
            if session.player and self._bans.bar_name(session.player.name):
                session.end(DisconnectReason.BANNED)
        for ban in self._bans.in_force():
            self._turn_out(ban)

    async def ban(self, target: str, duration: str | None = None) -> str:
        until = None if duration is None else self._context.hub.clock.now() + read_duration(duration)
        if network := _network_in(target):
            ban = Ban(None, network, until)
            outcome = f"{counted(self._turn_out(ban), 'connection')} closed"
        else:
            ban, outcome = await self._ban_name(target, until)
        await self._change(lifted=self._on(target), added=[ban])
        return f"banned {_target_of(ban)} {_term(ban)}; {outcome}"

    async def unban(self, target: str) -> str:
        found, network = self._on(target), _network_in(target)
        # An address that went with a name can be let back in without the name.
        attached = [ban for ban in self._bans.in_force() if ban.name and network and ban.network == network]
        covering = [ban for ban in self._bans.in_force() if network and ban.covers(network)]
        still = "".join(f"; {_target_of(ban)} covers it" for ban in covering if ban not in found + attached)
        if not (found or attached):
            raise AdminError(f"there is no ban on {target!r}{still}")
        await self._change(lifted=found + attached, added=[ban._replace(network=None) for ban in attached])
        lifted = _described(found[0]) if found else target
        return f"lifted the ban on {lifted}{still}"

    async def listing(self) -> str:
        return "\n".join(f"{_described(ban)} {_term(ban)}" for ban in self._bans.in_force()) or "no bans"

    async def _ban_name(self, name: str, until: float | None) -> tuple[Ban, str]:
        sessions = self._context.hub.shared(Sessions).by_player
        here = next((player for player in sessions if fold(player.name) == fold(name)), None)
        if not (player := here or await self._store.named(fold(name))):
            raise AdminError(f"nobody is called {name!r}; to ban a guest, give the address that `who` shows")
        session = sessions.get(player)
        address = session.link.address if session and session.connected else None
        if session:
            session.end(DisconnectReason.BANNED)
        others = sum(link.address == address for link in links(self._context))
        if address and not others:
            return Ban(player.name, ip_network(address), until), f"the address {address} is banned too"
        earlier = next((ban.network for ban in self._on(name)), None)
        if earlier:
            outcome = f"the address {_shown(earlier)} stays banned too"
        elif address:
            outcome = f"the address {address} is not banned: it has {counted(others, 'other connection')}"
        else:
            outcome = "they are not connected, so no address is banned"
        return Ban(player.name, earlier, until), outcome

    def _turn_out(self, ban: Ban) -> int:
        covered = [link for link in links(self._context) if ban.covers(ip_network(link.address))]
        for link in covered:
            link.session.end(DisconnectReason.BANNED)
        return len(covered)

    def _on(self, target: str) -> list[Ban]:
        network = _network_in(target)
        wanted = fold(_shown(network) if network else target)
        return [ban for ban in self._bans.in_force() if fold(_target_of(ban)) == wanted]

    async def _change(self, lifted: list[Ban], added: list[Ban]) -> None:
        """Those that have run out are cleared away at the same time."""
        kept = [ban for ban in self._bans.in_force() if ban not in lifted]
        gone = [_target_of(ban) for ban in self._bans.listed if ban not in kept]
        self._bans.listed = kept + added
        try:
            await self._store.change_bans([_packed(ban) for ban in added], gone)
        except StoreError as error:
            raise AdminError(f"done, but not saved, so a restart or a restore undoes it: {error}") from None


def _network_in(target: str) -> Network | None:
    """None for a name. An address is widened to what the limits count as one."""
    if _ADDRESS_SIGNS.isdisjoint(target):
        return None
    try:
        network = ip_network(target.replace("[", "").replace("]", ""), strict=False)
    except ValueError:
        raise AdminError(f"{target[:60]!r} is not a name, an address or a network") from None
    if not isinstance(network, IPv6Network) or network.prefixlen <= IPV6_PREFIX:
        return network
    if mapped := network.network_address.ipv4_mapped:  # first, since from Python 3.13 one can be loopback
        return ip_network((mapped, mapped.max_prefixlen - (network.max_prefixlen - network.prefixlen)))
    return network if network.is_loopback else network.supernet(new_prefix=IPV6_PREFIX)


def _shown(network: Network) -> str:
    return str(network.network_address if network.num_addresses == 1 else network)


def _target_of(ban: Ban) -> str:
    return ban.name or (_shown(ban.network) if ban.network else "")


def _described(ban: Ban) -> str:
    return f"{ban.name} (with {_shown(ban.network)})" if ban.name and ban.network else _target_of(ban)


def _term(ban: Ban) -> str:
    return time.strftime("until %Y-%m-%d %H:%M UTC", time.gmtime(ban.until)) if ban.until else "for ever"


def _packed(ban: Ban) -> StoredBan:
    return StoredBan(_target_of(ban), _shown(ban.network) if ban.name and ban.network else None, ban.until)


def _unpacked(stored: StoredBan) -> Ban:
    if network := _network_in(stored.target):
        return Ban(None, network, stored.until)
    return Ban(stored.target, ip_network(stored.address) if stored.address else None, stored.until)
