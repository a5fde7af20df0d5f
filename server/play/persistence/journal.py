"""The journal, which saves rooms and tickets as they change, so that a crash is only a restart.

The idea. Each room and each ticket has a `ChangeTracker`. An ordinary move only appends a line to it, which
costs the same however large the room is. Any other change marks it as needing a new snapshot. Whenever the
store begins a transaction, and at least once a second, it takes a `Checkpoint` of those lines and snapshots.
The next server restores each snapshot, and plays the lines that came after it. A clean stop is one last
checkpoint.

Why nothing is counted twice. A move that ends a game queues its results and marks its room in one step, with
no `await` between. The store takes its queue and the checkpoint in one step too, and commits them together.
So the file always shows the whole server as it was at one moment: a game is either unfinished and uncounted,
or finished and counted. The one exception is a backlog, such as a failing disk leaves, which follows its
checkpoint in later transactions. A crash then can lose a result that nobody was promised, but not repeat it.

Invariants:

- A tracker that needs a snapshot holds no lines, since the snapshot will include their moves.
- One checkpoint is with the store at a time. If it fails, all that it covered needs a new snapshot, so a
  failing disk costs no memory for moves.
- The log is short. A tracker is given a new snapshot when its lines are too many or too old.
- With no rooms or tickets there is no timer, and nothing is written.
- Until `start`, as with no data file, nothing is saved and nobody waits.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from itertools import islice
from math import ceil
from typing import NoReturn

from ...engine.classic import Move
from ..alarm import Alarm
from ..hub import Hub
from .checkpoint import Checkpoint, CheckpointHeartbeat, JournalKey
from .snapshots import LoggedLine, Packed

CHECKPOINT_SECONDS = 1.0
MOST_LOGGED_LINES = 512  # For one room or ticket, between two of its snapshots.
OLDEST_LINE_SECONDS = 20.0
RENEWAL_CHECKPOINTS = 20  # Snapshots that are due only for their age are spread over this many checkpoints.


class ChangeTracker(ABC):
    """Collects the changes to one room or ticket for the journal, from its creation until `delete_saved`."""

    __slots__ = ("_journal", "key", "lines_logged")

    def __init__(self, journal: "RoomAndTicketJournal", key: JournalKey) -> None:
        self.key = key
        self._journal = journal
        self.lines_logged = 0  # Since the last snapshot.
        journal.trackers[key] = self
        self.mark_changed()
        journal.ensure_checkpoint_scheduled()

    def mark_changed(self) -> None:
        """Have a new snapshot saved with the next checkpoint."""
        journal = self._journal
        if journal.trackers.get(self.key) is self:
            journal.changed.add(self)
            journal.lines.pop(self.key, None)

    def log_moves(self, member_id: str, seconds: float, moves: list[Move], last_input: int) -> None:
        """Have a line of moves saved, with its input's number. Nothing else may have changed."""
        journal = self._journal
        if self in journal.changed:
            return
        self.lines_logged += 1
        if self.lines_logged > MOST_LOGGED_LINES:
            self.mark_changed()
        else:
            journal.lines.setdefault(self.key, []).append((member_id, seconds, moves, last_input))

    def delete_saved(self) -> None:
        """Have the room or ticket deleted from the file."""
        self._journal.remove(self)

    @abstractmethod
    def add_snapshot_to(self, checkpoint: Checkpoint) -> None:
        """Copy the present state into a checkpoint."""

    def require_full_save(self) -> None:
        """Assume that the file holds nothing of this room or ticket, so that all of it is saved again."""
        self.mark_changed()


class RoomChangeTracker(ChangeTracker):
    """Tracks a room, which is saved as one snapshot."""

    __slots__ = ("_snapshot",)

    def __init__(self, journal: "RoomAndTicketJournal", code: str, snapshot: Callable[[], Packed]) -> None:
        self._snapshot = snapshot
        super().__init__(journal, code)

    def add_snapshot_to(self, checkpoint: Checkpoint) -> None:
        data = self._snapshot()
        checkpoint.snapshots[self.key] = lambda: data


class RoomAndTicketJournal:
    """Gathers the changes to all rooms and tickets into checkpoints. It is the store's `CheckpointSource`."""

    def __init__(self, hub: Hub) -> None:
        self._clock = hub.clock
        self._store = hub.store
        # The trackers write to these three.
        self.trackers: dict[JournalKey, ChangeTracker] = {}
        self.changed: set[ChangeTracker] = set()
        self.lines: dict[JournalKey, list[LoggedLine]] = {}
        self._ended: set[JournalKey] = set()
        # When each one's log began, oldest first.
        self._first_lines: dict[JournalKey, CheckpointHeartbeat] = {}
        self._alarm = Alarm(hub.clock)
        self._running = False
        self._failing = False
        self._requested = False
        self._file_is_new = True  # This holds until a checkpoint is saved, and again if the file is replaced.
        self._last_number = 0
        self._saved_number = 0
        self._saving: Checkpoint | None = None
        self._final: Checkpoint | None = None
        self._after_this: list[Callable[[], None]] = []  # These wait for the checkpoint that is being saved.
        self._after_next: list[Callable[[], None]] = []

    # Starting and stopping

    def start(self, last_number: int, gone: set[JournalKey]) -> None:
        """Begin to save, after the file's checkpoint `last_number`, and delete what is `gone` from it."""
        self._running = True
        self._last_number = last_number
        self._saved_number = last_number
        self._ended = gone
        self._store.set_checkpoint_source(self)
        self.ensure_checkpoint_scheduled()

    def stop(self) -> None:
        """Take the last checkpoint, for the store to save as it closes. Later changes are not saved."""
        if not self._running:
            return
        if self._saving:  # It may yet fail, and there will be no other chance.
            self._take_back(self._saving)
        if self.trackers or self._has_changes:
            self._final = self._new_checkpoint(alive_for=0)
            self._store.start_save_now()
        self._running = False
        self._alarm.cancel()

    # For rooms and sessions

    def ensure_checkpoint_scheduled(self) -> None:
        """Make sure that a checkpoint will be taken within a second, if there are rooms or tickets."""
        if self._running and self.trackers and not self._alarm.is_set:
            self._alarm.set(CHECKPOINT_SECONDS, self._on_alarm)

    def remove(self, tracker: ChangeTracker) -> None:
        """Stop tracking a room or ticket, and have it deleted from the file."""
        del self.trackers[tracker.key]
        self.changed.discard(tracker)
        self.lines.pop(tracker.key, None)
        self._first_lines.pop(tracker.key, None)
        if self._running:
            self._ended.add(tracker.key)

    def call_when_saved(self, callback: Callable[[], None]) -> None:
        """Call back once every change so far is on the disk, or as soon as it is known that it cannot be."""
        if self._running and not self._failing:
            self._after_next.append(callback)
            self._request()
        else:
            callback()

    def request_checkpoint(self) -> None:
        if self._running and self._has_changes:
            self._request()

    async def flush(self) -> bool:
        """Save every change so far, wait for the disk, and return whether it took them."""
        self.request_checkpoint()
        return await self._store.flush()

    async def resave_if_file_replaced(self) -> None:
        """Save every room and ticket again if the file has been replaced, and wait for that."""
        if self._running and self.trackers:
            self._request()
            await self._store.flush()
            await self.flush()

    # For the store

    @property
    def is_due(self) -> bool:
        return bool(self._saving or self._final or (self._running and self._requested))

    def take_checkpoint(self) -> Checkpoint | None:
        if not self._running:
            self._saving = self._final
        elif self._requested or self._has_changes:
            self._saving = self._new_checkpoint(alive_for=CHECKPOINT_SECONDS)
        self._requested = False
        self._after_this += self._after_next
        self._after_next = []
        return self._saving

    def finish_checkpoint(self, checkpoint: Checkpoint | None, *, saved: bool) -> None:
        self._saving = None
        self._failing = not saved
        if checkpoint and saved:
            self._saved_number = checkpoint.heartbeat.number
            self._file_is_new = checkpoint.file_was_replaced
            if checkpoint is self._final:
                self._final = None
            elif checkpoint.file_was_replaced:
                self._save_everything_again()
                return
        elif checkpoint:
            self._take_back(checkpoint)
            self._requested = True
        callbacks = self._after_this
        self._after_this = []
        if not saved:
            callbacks += self._after_next
            self._after_next = []
        for callback in callbacks:
            callback()

    # Making checkpoints

    @property
    def _has_changes(self) -> bool:
        return bool(self.changed or self.lines or self._ended)

    def _request(self) -> None:
        self._requested = True
        self._store.start_save_now()

    def _on_alarm(self) -> None:
        """Ask for a checkpoint even if nothing has changed, since the rooms' clocks have run on."""
        if self.trackers or self._has_changes:
            self._request()
        self.ensure_checkpoint_scheduled()

    def _new_checkpoint(self, alive_for: float) -> Checkpoint:
        self._last_number += 1
        heartbeat = CheckpointHeartbeat(
            self._last_number, self._clock.now(), self._clock.wall_time() + alive_for
        )
        self._renew_old_snapshots(heartbeat.now)
        checkpoint = Checkpoint(heartbeat, self._saved_number, self._ended, lines=self.lines)
        checkpoint.is_first = self._file_is_new
        for tracker in self.changed:
            self._first_lines.pop(tracker.key, None)
            tracker.lines_logged = 0
            try:
                tracker.add_snapshot_to(checkpoint)
            except Exception as error:  # The store logs it, as it does a snapshot that cannot be packed.
                checkpoint.snapshots[tracker.key] = partial(_raise, error)
        for key in self.lines:
            self._first_lines.setdefault(key, heartbeat)
        checkpoint.oldest_needed = next(iter(self._first_lines.values()), heartbeat).number
        self.changed = set()
        self.lines = {}
        self._ended = set()
        return checkpoint

    def _renew_old_snapshots(self, now: float) -> None:
        share = ceil(len(self._first_lines) / RENEWAL_CHECKPOINTS)
        for key, first_line in islice(self._first_lines.items(), share):
            if now - first_line.now < OLDEST_LINE_SECONDS:
                break
            self.trackers[key].mark_changed()

    def _take_back(self, checkpoint: Checkpoint) -> None:
        """Treat all that a checkpoint covered as unsaved."""
        self._ended |= checkpoint.ended
        for key in *checkpoint.snapshots, *checkpoint.lines:
            if tracker := self.trackers.get(key):
                tracker.require_full_save()

    def _save_everything_again(self) -> None:
        for tracker in self.trackers.values():
            tracker.require_full_save()
        self._request()


def _raise(error: Exception) -> NoReturn:
    raise error
