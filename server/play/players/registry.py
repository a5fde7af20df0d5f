"""The index of sessions by name and by ticket, and the limits on how long they wait for `login`."""

import secrets
from collections import OrderedDict
from functools import partial
from typing import Generic, NamedTuple, Protocol, TypeVar

from ..alarm import Alarm
from ..events.base import DisconnectReason
from ..hub import Hub
from ..persistence.data import Player

TICKET_SECONDS = 600  # How long a session waits after its connection has gone.
# Past either of these limits, the session that has waited longest ends.
MOST_WAITING_SESSIONS = 10_000
MOST_WAITING_FROM_AN_ADDRESS = 256
# Sessions that began to wait together, as after a restart, end no faster than this. Ending thousands at once
# would hold up the event loop, and deleting their games would hold up everyone else's results.
MOST_ENDING_A_SECOND = 200
MOST_NAMES_WITH_ALIASES = 10_000


class AliasesAndIgnores(NamedTuple):
    """The aliases and the ignore list of a name whose session has ended, kept so that sanctions hold."""

    aliases: tuple[str, ...] = ()
    ignored: frozenset[str] = frozenset()


class _Endable(Protocol):
    def end(self, why: DisconnectReason = ...) -> None: ...


S = TypeVar("S", bound=_Endable)  # A Session, whose module imports this one.


class SessionRegistry(Generic[S]):
    """The sessions that `login` can reach, with a deadline for each that is waiting for it."""

    def __init__(self, hub: Hub) -> None:
        self._clock = hub.clock
        self.run_id = secrets.token_hex(4)  # Connection numbers repeat between runs, and this does not.
        self.by_player: dict[Player, S] = {}
        self.by_ticket: dict[bytes, S] = {}  # The key is the ticket's hash.
        # While a start restores the rooms, they find here the guests who have left them, by guest id.
        self.restored_guests: dict[int | None, S] = {}
        # These are oldest first, each with its deadline and the address that it left from.
        self._waiting: OrderedDict[S, tuple[float, str]] = OrderedDict()
        self._alarm = Alarm(hub.clock)  # One timer serves them all, since they end in the order they came.
        self._waiting_from: dict[str, list[S]] = {}
        self._latest_turn = 0.0  # When the last session to wait began to, once spaced out from the others.
        self._aliases_and_ignores: OrderedDict[Player, AliasesAndIgnores] = OrderedDict()

    def set_login_deadline(self, session: S, address: str) -> None:
        """Give a disconnected session its deadline, and end the oldest if too many are waiting."""
        self._waiting[session] = self._next_deadline(), address
        if not self._alarm.is_set:
            self._set_alarm()
        neighbours = self._waiting_from.setdefault(address, [])
        neighbours.append(session)
        if len(neighbours) > MOST_WAITING_FROM_AN_ADDRESS:
            neighbours[0].end()
        elif len(self._waiting) > MOST_WAITING_SESSIONS:
            next(iter(self._waiting)).end()

    def cancel_login_deadline(self, session: S) -> None:
        """Drop the deadline of a session that has been waiting for `login`."""
        _, address = self._waiting.pop(session)
        if not self._waiting:
            self._alarm.cancel()
        self._waiting_from[address].remove(session)
        if not self._waiting_from[address]:
            del self._waiting_from[address]

    def put_aliases_and_ignores(self, player: Player, past: AliasesAndIgnores) -> None:
        """Remember a name's aliases and ignore list until its next session."""
        self._aliases_and_ignores[player] = past
        if len(self._aliases_and_ignores) > MOST_NAMES_WITH_ALIASES:
            self._aliases_and_ignores.popitem(last=False)

    def pop_aliases_and_ignores(self, player: Player) -> AliasesAndIgnores:
        """Return and forget the aliases and ignore list that a name's last session left."""
        return self._aliases_and_ignores.pop(player, AliasesAndIgnores())

    def _next_deadline(self) -> float:
        """Return when one more waiting session is to end, which is later than usual only in a crowd."""
        now = self._clock.now()
        turn = max(self._latest_turn, now - 1) + 1 / MOST_ENDING_A_SECOND
        self._latest_turn = min(turn, now + len(self._waiting) / MOST_ENDING_A_SECOND)
        return max(self._latest_turn, now) + TICKET_SECONDS

    def _set_alarm(self) -> None:
        deadline, _ = next(iter(self._waiting.values()))
        self._alarm.set(deadline - self._clock.now(), partial(self._end_sessions_due, deadline))

    def _end_sessions_due(self, due: float) -> None:
        try:
            while self._waiting:
                session, (deadline, address) = next(iter(self._waiting.items()))
                if deadline > due:
                    break
                self._waiting.move_to_end(session)  # If ending it raises, it must not block the others.
                self._waiting[session] = due + TICKET_SECONDS, address
                session.end()
        finally:
            if self._waiting:
                self._set_alarm()
