"""The write queue, which lets play go on whatever the disk is doing.

Saving a game only adds to this queue, so a move never waits for the disk and never fails because of it.
One task empties the queue in batches. Each batch is one transaction, so a crowd shares the cost of one sync.
The queue holds two kinds of thing: writes, such as results, of which every one matters, and each player's
state, of which only the newest does.

Invariants:

- Nothing leaves the queue until its transaction has committed. A failed batch is tried again after a growing
  pause, and readers can look in the queue for what the file does not have yet.
- An owner's writes commit in the order queued, each with its player's state, so that no game is stored as
  both finished and resumable. `PendingWritesByOwner` shares each save fairly among the owners.
- A save's first transaction also holds the journal's checkpoint, taken at the same moment as the writes, so
  that rooms and tickets agree with the results that came from them.
- Only the event loop touches the queue. The database thread is handed a `WriteBatch`, which is a copy.
- There are two ways to lose a write while running, and both are logged: the queue is full while the disk is
  failing, or the write itself raises. While the disk works, the queue is kept short by holding back the
  input of a player whose results pile up.

Races and cancellation:

- The queue changes while a batch is on the thread, so afterwards its writes are removed by serial number. A
  state is removed only if it is the very object that was saved.
- A save that is under way may have missed the caller's write, so `flush` waits for the next one to start and
  finish. All callers share that future, behind a shield, so cancelling one disturbs neither the others nor
  the save.
- Only `close` cancels the task. A batch that has reached the thread still commits or rolls back whole, and
  the file is closed after it.

A write is a callback because it must run later, on another thread, and perhaps more than once. Queueing is a
plain method, not a coroutine, so that a game can change and save its state with no `await` in between.
"""

import asyncio
import logging
import sqlite3
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice

from ..play.interfaces import StoreError
from ..play.language.text import pluralise
from ..play.persistence.checkpoint import Checkpoint, CheckpointSource
from ..play.persistence.data import Player
from ..play.persistence.player_state import PlayerState
from . import checkpoints, players, schema
from .database_thread import DatabaseThread
from .pending_writes import PendingWritesByOwner, QueuedWrite

log = logging.getLogger(__name__)

SAVE_SECONDS = 0.25  # This is the pause between saves. It doubles after each failure.
LONGEST_RETRY_SECONDS = 2.0
TURN_SECONDS = 0.001  # Those who waited for a save get this long to read, before the next takes the thread.
CLOSING_SECONDS = 1.0  # At shutdown, a failing save is tried again for this long.
MOST_UNSAVED_RESULTS = 10_000
LARGEST_BATCH = 4096


@dataclass(frozen=True, slots=True)
class WriteBatch:
    """The queued writes and player states that are committed in one transaction."""

    writes: list[QueuedWrite]
    player_states: dict[Player, PlayerState]
    checkpoint: Checkpoint | None = None

    def commit(self, database: sqlite3.Connection) -> list[QueuedWrite]:
        """Write the batch in one transaction, and return the faulty writes that had to be dropped."""
        writes = [
            QueuedWrite(player, partial(players.set_player_state, player=player, state=state))
            for player, state in self.player_states.items()
        ] + self.writes
        with schema.transaction(database):
            if self.checkpoint:
                checkpoints.write_checkpoint(database, self.checkpoint)
            gone = players.find_removed_players(database, {write.owner for write in writes if write.owner})
            return [write for write in writes if write.owner not in gone and not _attempt(database, write)]


def _attempt(database: sqlite3.Connection, write: QueuedWrite) -> bool:
    """Run one write, and return whether it worked. A failure of the disk is raised instead.

    A write that is itself at fault is dropped, or it would hold up everyone else's for ever.
    """
    database.execute("SAVEPOINT write")
    try:
        write.query(database)
    except Exception as error:
        if type(error) in (sqlite3.OperationalError, sqlite3.DatabaseError):  # The disk is at fault.
            raise
        log.exception("a write was dropped")
        database.execute("ROLLBACK TO write")
        database.execute("RELEASE write")
        return False
    database.execute("RELEASE write")
    return True


class WriteQueue:
    """Holds writes in memory until the disk takes them, and runs the task that saves them in batches."""

    def __init__(self, database_thread: DatabaseThread) -> None:
        self.player_states: dict[Player, PlayerState] = {}  # Only each player's newest is kept.
        self.writes = PendingWritesByOwner()
        self.journal: CheckpointSource | None = None
        self._database_thread = database_thread
        self._task: asyncio.Task[None] | None = None
        self._next_save: asyncio.Future[bool] | None = None
        self._save_now = asyncio.Event()
        self._batch_size = LARGEST_BATCH
        self._overflowing = False
        self._faulty_writes = 0
        self._lost_latest_result: set[Player | None] = set()

    @property
    def is_empty(self) -> bool:
        """Whether everything has been saved."""
        return not (self.player_states or self.writes or (self.journal and self.journal.is_due))

    @property
    def is_full(self) -> bool:
        """Whether players' writes have reached the most that are kept while the disk is failing."""
        return self.writes.players_writes >= MOST_UNSAVED_RESULTS

    def is_latest_result_saved(self, owner: Player) -> bool:
        """Return whether the last game that an owner finished is on the disk."""
        return not self.writes.count_queued_results(owner) and owner not in self._lost_latest_result

    def save_player_state(self, player: Player, state: PlayerState) -> None:
        """Queue a player's state, in place of any that is still waiting."""
        self.player_states[player] = state
        self._start()

    def enqueue(self, write: QueuedWrite) -> None:
        """Queue a write to be saved at once. If the disk is failing and the queue is full, one is lost."""
        must_make_room = write.owner and self.is_full and self._database_thread.save_error
        self.writes.add(write)
        if write.records:
            self._lost_latest_result.discard(write.owner)
        if must_make_room:
            self._give_up_a_write()
        self.start_save_now()  # A racer may already have been shown the result's id.

    def start_save_now(self) -> None:
        """Begin a save at once, or at the next retry if the disk is failing."""
        self._start()
        if not self._database_thread.save_error:
            self._save_now.set()

    def discard_writes_of(self, owner: Player) -> None:
        """Forget the waiting writes of a name that has been erased."""
        for serial, write in list(self.writes.owned_by(owner).items()):
            self.writes.remove(serial, write)
        self._lost_latest_result.discard(owner)

    async def flush(self, owner: Player | None = None) -> bool:
        """Wait until what is queued has been saved or the disk has failed, and return whether it was saved.

        With an `owner`, other players' backlogs are not waited for, and their losses do not count.
        """
        last_serial = self.writes.last_serial
        faulty_before = self._faulty_writes
        while not self.is_empty:
            if not await self._wait_for_next_save():
                return False
            if self.writes.oldest_serial(owner) > last_serial:
                break
        return owner not in self._lost_latest_result if owner else self._faulty_writes == faulty_before

    async def close(self) -> None:
        """Try for a moment to save what is left, log what is lost, and stop the task."""
        loop = asyncio.get_running_loop()
        deadline = loop.time() + CLOSING_SECONDS
        while not await self.flush() and loop.time() < deadline:
            await asyncio.sleep(SAVE_SECONDS)
        if not self.is_empty:
            results = self.writes.players_writes
            lost = f"{pluralise(results, 'result')}, {pluralise(len(self.player_states), 'game')}"
            log.error("stopping without saving %s, or any room or ticket", lost)
        if self._task:
            self._task.cancel()

    def _give_up_a_write(self) -> None:
        serial, write = self.writes.write_to_drop_when_full()
        self.writes.remove(serial, write)
        if write.records and serial > self.writes.newest_result_serial(write.owner):
            self._lost_latest_result.add(write.owner)
        if not self._overflowing:
            self._overflowing = True
            log.error(
                "%d results are waiting to be saved, and more are being lost", self.writes.players_writes
            )

    async def _wait_for_next_save(self) -> bool:
        self._start()
        self._next_save = self._next_save or asyncio.get_running_loop().create_future()
        self._save_now.set()
        # A player who hangs up cancels their command. Without the shield, that would cancel the future
        # that every other caller is waiting on.
        return await asyncio.shield(self._next_save)

    def _start(self) -> None:
        if not self._task or self._task.done():
            self._task = asyncio.create_task(self._save_until_done())

    async def _save_until_done(self) -> None:
        pause = SAVE_SECONDS
        while not self.is_empty or self._next_save:
            with suppress(TimeoutError):
                async with asyncio.timeout(pause):
                    await self._save_now.wait()
            self._save_now.clear()
            # A flush that comes after this point gets a new future, and so waits for the next save.
            waiting, self._next_save = self._next_save, None
            saved = await self._save()
            pause = SAVE_SECONDS if saved else min(2 * pause, LONGEST_RETRY_SECONDS)
            if waiting:
                waiting.set_result(saved)
                if not self.is_empty:
                    await asyncio.sleep(TURN_SECONDS)

    async def _save(self) -> bool:
        """Save every state and each owner's share of the writes, and return False if the disk failed.

        After a failure the batches start small, so that trying again costs little.
        """
        if self.is_empty:
            return True
        journal = self.journal
        if journal and self._database_thread.save_error and not await self._probe():
            journal.finish_checkpoint(None, saved=False)
            return False
        writes_due = self.writes.writes_for_next_batch()
        players_due = dict.fromkeys(self.player_states)
        while journal or writes_due or players_due:
            # While the disk works, the checkpoint takes with it every result that it shows as finished.
            size = len(writes_due) if journal and not self._database_thread.save_error else self._batch_size
            numbered = writes_due[:size]
            del writes_due[:size]
            writes = [write for serial, write in numbered if serial in self.writes.owned_by(write.owner)]
            named = [write.owner for write in writes]
            if not writes_due:
                named += islice(players_due, self._batch_size)
            states = {p: self.player_states[p] for p in named if p and p in self.player_states}
            checkpoint = journal.take_checkpoint() if journal else None
            saved = await self._commit(WriteBatch(writes, states, checkpoint))
            if journal:
                journal.finish_checkpoint(checkpoint, saved=saved)
                journal = None
            if not saved:
                return False
            for serial, write in numbered:
                self.writes.remove(serial, write)
            for player, state in states.items():
                players_due.pop(player, None)
                if self.player_states[player] is state:  # Otherwise the player moved during the commit.
                    del self.player_states[player]
        self._database_thread.report_recovery()
        self._overflowing = False
        if self.writes or (self.journal and self.journal.is_due):
            self._save_now.set()  # The rest of a backlog follows without a pause.
        return True

    async def _probe(self) -> bool:
        """Return whether a failing disk takes a tiny write, which is cheaper to try than a checkpoint."""
        try:
            await self._database_thread.write(schema.check_file_is_writable, really_write=True)
        except StoreError:
            return False
        return True

    async def _commit(self, batch: WriteBatch) -> bool:
        try:
            faulty = await self._database_thread.write(batch.commit)
        except Exception as error:
            self._fail(error)
            return False
        self._batch_size = min(8 * self._batch_size, LARGEST_BATCH)
        self._faulty_writes += len(faulty)
        self._lost_latest_result.update(write.owner for write in faulty if write.records)
        return True

    def _fail(self, error: Exception) -> None:
        self._batch_size = 1
        if not isinstance(error, StoreError):
            if str(error) != self._database_thread.save_error:
                log.exception("a save failed unexpectedly")
            self._database_thread.report_failure(error)
