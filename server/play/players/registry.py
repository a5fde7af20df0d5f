"""Finding a session again: by its name, or by its ticket."""

import secrets
from collections import OrderedDict
from typing import Generic, NamedTuple, Protocol, TypeVar

from ..events.base import DisconnectReason
from ..hub import Hub
from ..interfaces import StoreError, Timer
from ..persistence.data import Player

TICKET_SECONDS = 600  # from the end of the connection
MOST_WAITING_SESSIONS = 10_000  # past either, the session that has waited longest ends
MOST_WAITING_FROM_AN_ADDRESS = 256
MOST_NAMES_WITH_TRACES = 10_000


class PastIdentities(NamedTuple):
    """What must outlast a name's session, for sanctions to hold across a reconnect."""

    aliases: tuple[str, ...] = ()  # what it was known as
    ignored: frozenset[str] = frozenset()


class Endable(Protocol):
    def end(self, why: DisconnectReason = ...) -> None: ...


S = TypeVar("S", bound=Endable)


class SessionRegistry(Generic[S]):
    """The sessions that `login` can reach, and how long one waits for it."""

    def __init__(self, hub: Hub) -> None:
        self._clock, self._store = hub.clock, hub.store
        self.run_id = secrets.token_hex(4)  # connections are numbered afresh after a restart
        self.by_player: dict[Player, S] = {}
        self.by_ticket: dict[bytes, S] = {}  # by its hash
        self._waiting: dict[S, tuple[Timer, str]] = {}  # oldest first, with the address that it left from
        self._waiting_from: dict[str, list[S]] = {}
        self._traces: OrderedDict[Player, PastIdentities] = OrderedDict()

    def wait(self, session: S, address: str) -> None:
        self._waiting[session] = self._clock.call_later(TICKET_SECONDS, session.end), address
        neighbours = self._waiting_from.setdefault(address, [])
        neighbours.append(session)
        if len(neighbours) > MOST_WAITING_FROM_AN_ADDRESS:
            neighbours[0].end()
        elif len(self._waiting) > MOST_WAITING_SESSIONS:
            next(iter(self._waiting)).end()

    def stop_waiting(self, session: S) -> None:
        if session in self._waiting:
            timer, address = self._waiting.pop(session)
            timer.cancel()
            self._waiting_from[address].remove(session)
            if not self._waiting_from[address]:
                del self._waiting_from[address]

    def keep_traces(self, player: Player, traces: PastIdentities) -> None:
        self._traces[player] = traces
        if len(self._traces) > MOST_NAMES_WITH_TRACES:
            self._traces.popitem(last=False)

    def take_traces(self, player: Player) -> PastIdentities:
        return self._traces.pop(player, PastIdentities())

    async def end_removed(self) -> None:
        """Those whose names the operator has taken out of the data file."""
        try:
            removed = await self._store.removed(list(self.by_player)) if self.by_player else set()
        except StoreError:
            return
        for player in removed:
            if session := self.by_player.get(player):
                session.end(DisconnectReason.REMOVED)
