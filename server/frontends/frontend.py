"""The seam between a socket and a player. Neither side knows more of the other than this."""

from collections.abc import Callable, Hashable
from typing import Protocol

from ..play.events.base import Goodbye
from ..play.events.rooms import PublicAddress
from ..play.replies import PendingReply, Reply


class Peer(Protocol):
    """A network connection, as its front end sees it."""

    def wake(self) -> None:
        """Ask for `Frontend.push` to be called soon, once the client can take more output."""

    def hang_up(self, goodbye: Goodbye) -> None:
        """Send the front end's farewell for this goodbye, and close the connection."""

    def public_address(self) -> PublicAddress:
        """Return the address at which this player's friends can reach the server."""


class Frontend(Protocol):
    """Turns one client's input bytes into output bytes, with no I/O. Its connection decides when it runs."""

    has_input: bool  # `process_next_input` has more to do.
    finished: bool  # The last reply has been given.
    heard: bool  # Each line or key sets this, and the connection clears it.

    @property
    def player_name(self) -> str | None:
        """The player's name, or None for a guest."""

    def greet(self) -> bytes:
        """Return the first output for a new connection."""

    def receive_data(self, data: bytes | memoryview) -> None:
        """Buffer input for `process_next_input`. The data must be copied, since its memory is reused."""

    def receive_eof(self) -> None:
        """Note that the client will send no more."""

    def process_next_input(self) -> bytes | PendingReply:
        """Answer the next line or key with output, or a coroutine to run for `finish_pending_reply`."""

    def finish_pending_reply(self, result: Callable[[], Reply]) -> bytes | PendingReply:
        """Return the output for a finished coroutine, or another coroutine if the reply must wait longer.

        `result` returns the first one's reply, or raises its error.
        """

    def push(self) -> bytes:
        """Return output for whatever has changed without the player's asking, which is often nothing."""

    @property
    def heartbeat(self) -> bytes:
        """What to send now and then while a command waits, which for most clients is nothing."""

    @property
    def min_seconds_between_pushes(self) -> float:
        """The shortest time between two pushes."""

    def push_audience(self) -> tuple[Hashable, bool]:
        """Return the group that is due the same pushes, and whether this player is only watching."""

    def suppresses_idle_timeout(self) -> bool:
        """Return whether the player has something to watch, and so does not count as idle."""

    def warn_of_idleness(self, seconds_left: float) -> None:
        """Tell the player that they will soon be disconnected for being idle."""

    def farewell(self, goodbye: Goodbye) -> bytes:
        """Return the last output, which says why the connection is ending."""

    def close(self) -> None:
        """Detach from the player's session. The connection calls this exactly once."""
