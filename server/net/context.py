"""What all the connections of one server share."""

from dataclasses import dataclass, field
from typing import Protocol

from ..play.events.base import Goodbye
from ..play.hub import Hub
from .limits import ConnectionCounter, Limits
from .log import ThrottledLog
from .scheduler import Scheduler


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
    proxied: bool = False
    public_host: str | None = None
    sockets: set[OpenSocket] = field(default_factory=set)
    # Two queues, so that a player's waiting lines never stand behind the news for a whole room.
    backlogs: Scheduler = field(default_factory=Scheduler)
    pushes: Scheduler = field(default_factory=Scheduler)
    log: ThrottledLog = field(default_factory=ThrottledLog)
