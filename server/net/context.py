"""What all the connections of one server share."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Protocol

from ..play.events.base import Goodbye
from ..play.hub import Hub
from .addresses import AddressBook
from .limits import ConnectionCounter, Limits, RejectReason, WaitingList
from .log import ThrottledLog
from .scheduling import Scheduler, WriteBatcher
from .tls import Certificate


class OpenSocket(Protocol):
    """A socket, as the server's sweep and shutdown see it."""

    def check(self, now: float) -> None: ...

    def describe(self) -> str: ...

    def hang_up(self, goodbye: Goodbye) -> None: ...

    def abort(self) -> None: ...


@dataclass(slots=True)
class ServerContext:
    hub: Hub
    limits: Limits
    counter: ConnectionCounter
    addresses: AddressBook = field(default_factory=AddressBook)
    certificate: Certificate | None = None
    log: ThrottledLog = field(default_factory=ThrottledLog)
    stopping: bool = False
    sockets: set[OpenSocket] = field(default_factory=set)
    waiting: WaitingList = field(default_factory=WaitingList)
    turned_away: Counter[RejectReason] = field(default_factory=Counter)
    # Two queues, so that a player's waiting lines never stand behind the news for a whole room.
    backlogs: Scheduler = field(default_factory=Scheduler)
    pushes: Scheduler = field(default_factory=Scheduler)
    write_batcher: WriteBatcher = field(default_factory=WriteBatcher)

    def is_short_of_sockets(self) -> bool:
        return len(self.sockets) > self.limits.max_connections + self.limits.most_unadmitted
