"""What all the connections of one server share."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Protocol

from ..play.events.base import Goodbye
from ..play.hub import Hub
from .address_book import AddressBook
from .certificate import Certificate
from .limits import Barrier, ConnectionCounter, Limits
from .log import ThrottledLog
from .postbag import Postbag
from .scheduler import Scheduler
from .waiting import WaitingList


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
    turned_away: Counter[Barrier] = field(default_factory=Counter)
    # Two queues, so that a player's waiting lines never stand behind the news for a whole room.
    backlogs: Scheduler = field(default_factory=Scheduler)
    pushes: Scheduler = field(default_factory=Scheduler)
    postbag: Postbag = field(default_factory=Postbag)

    def is_short_of_sockets(self) -> bool:
        return len(self.sockets) > self.limits.max_connections + self.limits.most_unadmitted
