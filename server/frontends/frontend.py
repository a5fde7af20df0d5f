"""The seam between a socket and a player. Neither side knows more of the other than this."""

from collections.abc import Callable, Hashable
from typing import Protocol

from ..play.events.base import Goodbye
from ..play.events.rooms import PublicAddress
from ..play.replies import PendingReply, Reply


class Peer(Protocol):
    """A connection, as its front end sees it."""

    def wake(self) -> None:
        """Call `push` soon, once the client can take it."""

    def hang_up(self, goodbye: Goodbye) -> None: ...

    def public_address(self) -> PublicAddress:
        """How this player's friends can reach the server."""


class Frontend(Protocol):
    """Bytes in and bytes out, with no I/O. The connection decides when each step may run."""

    has_input: bool  # `step` has more to do
    finished: bool  # the last reply has been given
    heard: bool  # set by each line or key, for the connection to clear

    @property
    def player_name(self) -> str | None:
        """None for a guest."""

    def greet(self) -> bytes: ...

    def receive_data(self, data: bytes | memoryview) -> None: ...

    def receive_eof(self) -> None: ...

    def step(self) -> bytes | PendingReply:
        """Answer a little of the input: with output, or with a coroutine to run and pass to `conclude`."""

    def conclude(self, result: Callable[[], Reply]) -> bytes: ...

    def push(self) -> bytes:
        """Whatever is new, unasked. Often nothing."""

    @property
    def push_seconds(self) -> float:
        """The shortest time between two pushes."""

    def audience(self) -> tuple[Hashable, bool]:
        """Who else is due the same pushes, and whether this player only looks on."""

    def suppresses_idle_timeout(self) -> bool:
        """Whether the player has something to watch, and so is not idle."""

    def warn_of_idleness(self, seconds_left: float) -> None: ...

    def farewell(self, goodbye: Goodbye) -> bytes: ...

    def close(self) -> None: ...
