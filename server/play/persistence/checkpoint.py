"""The values that pass between the journal and the store: what changed, and what a start finds saved."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol, TypeAlias

from .guest_history import GuestGame
from .snapshots import LoggedLine, Packed

JournalKey: TypeAlias = str | bytes  # A room's code, or the hash of a ticket.


class CheckpointHeartbeat(NamedTuple):
    """The number and time of the latest checkpoint."""

    number: int
    now: float  # By `Clock.now`, which says how far the rooms' clocks have run since their snapshots.
    alive_until: float  # The server stopped or crashed no later than this, by the wall clock.


@dataclass(slots=True)
class Checkpoint:
    """Everything that has happened to the rooms and tickets since the last checkpoint was saved.

    A checkpoint holds only copies, so the database's thread can pack it while play goes on. A snapshot is a
    function that returns its data, and any value in that data may be another such function.
    """

    heartbeat: CheckpointHeartbeat
    follows: int  # The number of the checkpoint that the file should hold already.
    ended: set[JournalKey]
    snapshots: dict[JournalKey, Callable[[], Packed]] = field(default_factory=dict)
    lines: dict[JournalKey, list[LoggedLine]] = field(default_factory=dict)
    games: dict[bytes, dict[int, GuestGame]] = field(default_factory=dict)  # By ticket, then by number.
    oldest_needed: int = 0  # The lines of checkpoints before this number are all in newer snapshots.
    is_first: bool = False  # No checkpoint is in the file yet from this server, so it may hold stray games.
    file_was_replaced: bool = False  # The store sets this, in place of saving, if `follows` was not there.


class CheckpointSource(Protocol):
    """The journal, as the store's write queue sees it."""

    @property
    def is_due(self) -> bool:
        """Return whether a checkpoint is wanted even though nothing else is queued."""

    def request_checkpoint(self) -> None:
        """Have any change saved at once."""

    def take_checkpoint(self) -> Checkpoint | None:
        """Return what has changed, if anything. The store must then call `finish_checkpoint`."""

    def finish_checkpoint(self, checkpoint: Checkpoint | None, *, saved: bool) -> None:
        """Note whether a save worked. The checkpoint is None if the save took none."""


class SavedSnapshot(NamedTuple):
    """One room or ticket as the file holds it."""

    text: str  # The snapshot, as JSON.
    seconds_behind: float  # How long the server ran on after taking the snapshot.
    lines: list[LoggedLine]  # The moves that were made in that time.


class SavedRoomsAndTickets(NamedTuple):
    """The rooms and tickets that the last server left in the file."""

    heartbeat: CheckpointHeartbeat
    rooms: dict[str, SavedSnapshot]
    tickets: dict[bytes, SavedSnapshot]
