"""Who a session is: a connection, perhaps a name or a ticket, and those that it had lately."""

from collections.abc import Iterable
from typing import Any, Self

from ..events.base import DisconnectReason
from ..hub import Hub
from ..link import Link
from ..persistence.data import Player
from .registry import PastIdentities, SessionRegistry
from .tokens import key_hash, new_ticket

_NOBODY: frozenset[str] = frozenset()
_MOST_ALIASES = 8


class Identity:
    """The half of a `Session` that `login` finds and a sanction follows. It keeps the registry true."""

    __slots__ = ("_aliases", "_link", "hub", "ignored", "player", "secret", "ticket_hash")

    def __init__(self, hub: Hub) -> None:
        self.hub = hub
        self.player: Player | None = None
        self.secret: str | None = None  # the key or ticket, if it has passed through here. Never stored.
        self.ticket_hash: bytes | None = None
        self.ignored = _NOBODY  # the identities whose chat they do not see
        self._link: Link[Any] | None = None
        self._aliases: tuple[str, ...] = ()

    def end(self, why: DisconnectReason = DisconnectReason.REPLACED) -> None:
        raise NotImplementedError

    def identities(self) -> frozenset[str]:
        """The connection, the name and the ticket, now and lately. A sanction on one holds for them all."""
        return frozenset((*self._aliases, *self._present_identities()))

    def restore_aliases(self, identities: Iterable[str]) -> None:
        """Those that they had before a restart."""
        self._aliases = tuple(identities)

    def ticket(self) -> str:
        """A guest's, made on first need."""
        if not self.secret:
            self.secret = new_ticket()
            self.hold_ticket(key_hash(self.secret))
        return self.secret

    def hold_ticket(self, ticket_hash: bytes) -> None:
        self.ticket_hash, self._sessions.by_ticket[ticket_hash] = ticket_hash, self

    def end_ticket(self) -> None:
        if self.ticket_hash:
            self._sessions.stop_waiting(self)
            del self._sessions.by_ticket[self.ticket_hash]
            self.ticket_hash = self.secret = None

    @property
    def _sessions(self) -> SessionRegistry[Self]:
        return self.hub.shared(SessionRegistry)

    def _present_identities(self) -> list[str]:
        known = [f"link {self._sessions.run_id} {self._link.number}"] if self._link else []
        known += [f"player {self.player.id}"] if self.player else []
        return known + ([f"ticket {self.ticket_hash.hex()}"] if self.ticket_hash else [])

    def _remember_identities(self) -> None:
        self._aliases = tuple(dict.fromkeys((*self._aliases, *self._present_identities())))[-_MOST_ALIASES:]

    def _take_name(self, player: Player) -> None:
        self._remember_identities()
        self.end_ticket()
        self._let_go_of_name()
        self.player, self._sessions.by_player[player] = player, self
        aliases, ignored = self._sessions.take_traces(player)
        self._aliases, self.ignored = (*aliases, *self._aliases), ignored or self.ignored

    def _let_go_of_name(self) -> None:
        if self.player:
            del self._sessions.by_player[self.player]
            self._sessions.stop_waiting(self)
            self._sessions.keep_traces(self.player, PastIdentities(self._aliases, self.ignored))
            self.player = self.secret = None
