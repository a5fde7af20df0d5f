"""What all the connections of one server share, and what they need from the application."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Protocol

from ..frontends.frontend import Frontend, Peer
from ..play.events.base import Goodbye
from ..play.interfaces import Clock
from .addresses import PublicAddressResolver
from .limits import ConnectionLimiter, ConnectionLimits, RejectReason, UnadmittedSockets
from .log import ThrottledLog
from .scheduling import TimeSliceScheduler, WriteBatcher
from .tls import Certificate


class Application(Protocol):
    """What the network layer needs from the program that it serves."""

    def create_frontend(self, peer: Peer, address: str, start: str) -> Frontend:
        """Return the front end for a new connection. `start` is that of its port's `ListeningEndpoint`."""

    def is_banned(self, address: str) -> bool:
        """Return whether clients from this address must be rejected."""

    def format_rejection(self, reason: RejectReason, address: str) -> bytes:
        """Return the line that tells a client at this address why it is not admitted."""

    def format_goodbye(self, goodbye: Goodbye) -> bytes:
        """Return a plain goodbye, for a connection whose own front end failed to make one."""

    async def run_housekeeping(self) -> None:
        """Do the application's housekeeping. The server calls this every few seconds."""


class OpenSocket(Protocol):
    """Any open client socket, admitted or not, as the server's timeout sweep and shutdown see it."""

    def check_timeouts(self, now: float) -> None:
        """Act on any of the socket's time limits that has passed."""

    def log_label(self) -> str:
        """Return the text that identifies this client in the log."""

    def hang_up(self, goodbye: Goodbye) -> None:
        """Send a goodbye and close, if the client is a player."""

    def abort(self) -> None:
        """Close at once, and discard any unsent output."""


@dataclass(slots=True)
class ServerContext:
    """The state that all of a server's connections share: limits, schedulers, log and application."""

    application: Application
    clock: Clock
    limits: ConnectionLimits
    limiter: ConnectionLimiter
    addresses: PublicAddressResolver
    certificate: Certificate | None = None
    log: ThrottledLog = field(default_factory=ThrottledLog)
    stopping: bool = False
    sockets: set[OpenSocket] = field(default_factory=set)
    unadmitted: UnadmittedSockets = field(default_factory=UnadmittedSockets)
    rejections: Counter[RejectReason] = field(default_factory=Counter)
    # Two queues, so that a player's waiting lines never stand behind the news for a whole room.
    input_scheduler: TimeSliceScheduler = field(default_factory=TimeSliceScheduler)
    push_scheduler: TimeSliceScheduler = field(default_factory=TimeSliceScheduler)
    write_batcher: WriteBatcher = field(default_factory=WriteBatcher)

    def has_too_many_open_sockets(self) -> bool:
        """Return whether more sockets are open than the limits allow for, admitted or not."""
        return len(self.sockets) > self.limits.max_connections + self.limits.max_unadmitted_sockets
