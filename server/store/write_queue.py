"""Writes wait in a queue, are saved in batches, and are kept until the disk takes them."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import NamedTuple

from ..play.interfaces import StoreError
from ..play.language.text import pluralise
from ..play.persistence.data import Player, Progress
from ..play.persistence.record import Record
from . import players, schema
from .database_thread import DatabaseThread

log = logging.getLogger(__name__)

SAVE_SECONDS = 0.25  # also the first pause after a failed save, which then doubles
LONGEST_PAUSE = 2.0
CLOSING_SECONDS = 1.0  # of trying again, at shutdown
MOST_UNSAVED_RESULTS = 10_000
LARGEST_BATCH = 4096


class Write(NamedTuple):
    player: Player | None  # it is skipped if they have been removed meanwhile
    query: Callable[[sqlite3.Connection], object]
    records: tuple[Record | None, ...] = ()  # those that it adds, which can be opened while it waits


@dataclass(frozen=True, slots=True)
class Batch:
    """One transaction. A result goes with its player's progress, so no game is both over and resumable."""

    writes: list[Write]
    progress: dict[Player, Progress]

    def commit(self, database: sqlite3.Connection) -> bool:
        """Returns whether all of it could be written."""
        writes = [
            Write(player, partial(players.set_progress, player=player, progress=progress))
            for player, progress in self.progress.items()
        ] + self.writes
        with schema.transaction(database):
            gone = players.removed(database, {write.player for write in writes if write.player})
            outcomes = [_attempt(database, write) for write in writes if write.player not in gone]
        return all(outcomes)


def _attempt(database: sqlite3.Connection, write: Write) -> bool:
    """A write that is itself at fault is dropped, or it would hold up everyone else's for ever."""
    database.execute("SAVEPOINT write")
    try:
        write.query(database)
    except Exception as error:
        if type(error) in (sqlite3.OperationalError, sqlite3.DatabaseError):  # the disk's fault
            raise
        log.exception("a write was dropped")
        database.execute("ROLLBACK TO write")
        database.execute("RELEASE write")
        return False
    database.execute("RELEASE write")
    return True


class WriteQueue:
    """The queue, and the task that empties it. Nothing leaves the queue until it is on the disk."""

    def __init__(self, disk: DatabaseThread) -> None:
        self.progress: dict[Player, Progress] = {}  # only the newest matters
        self.writes: list[Write] = []
        self._disk = disk
        self._task: asyncio.Task[None] | None = None
        self._next_save: asyncio.Future[bool] | None = None
        self._hurry = asyncio.Event()
        self._batch_size = LARGEST_BATCH
        self._overflowing = False

    @property
    def idle(self) -> bool:
        return not (self.progress or self.writes)

    def save_progress(self, player: Player, progress: Progress) -> None:
        self.progress[player] = progress
        self._start()

    def keep(self, write: Write) -> None:
        if len(self.writes) < MOST_UNSAVED_RESULTS or not write.player:
            self.writes.append(write)
        elif not self._overflowing:
            self._overflowing = True
            log.error("%d results are waiting to be saved, and later ones are being lost", len(self.writes))
        self._start()
        if not self._disk.trouble:
            self._hurry.set()  # a racer may be shown an id without waiting for the disk

    async def flush(self) -> bool:
        if self.idle:
            return True
        self._start()
        self._next_save = self._next_save or asyncio.get_running_loop().create_future()
        self._hurry.set()
        return await asyncio.shield(self._next_save)  # shared, so one player hanging up must not cancel it

    async def close(self) -> None:
        loop = asyncio.get_running_loop()
        deadline = loop.time() + CLOSING_SECONDS
        while not await self.flush() and loop.time() < deadline:
            await asyncio.sleep(SAVE_SECONDS)
        if not self.idle:
            results = sum(write.player is not None for write in self.writes)
            lost = f"{pluralise(results, 'result')}, {pluralise(len(self.progress), 'game')}"
            log.error("stopping without saving %s, or any room or ticket", lost)
        if self._task:
            self._task.cancel()

    def _start(self) -> None:
        if not self._task or self._task.done():
            self._task = asyncio.create_task(self._save_until_done())

    async def _save_until_done(self) -> None:
        pause = SAVE_SECONDS
        while not self.idle or self._next_save:
            with suppress(TimeoutError):
                async with asyncio.timeout(pause):
                    await self._hurry.wait()
            self._hurry.clear()
            waiting, self._next_save = self._next_save, None
            saved = await self._save()
            pause = SAVE_SECONDS if saved else min(2 * pause, LONGEST_PAUSE)
            if waiting:
                waiting.set_result(saved)

    async def _save(self) -> bool:
        """Save all that is queued now. After a failure batches start small, so that trying costs little."""
        if self.idle:
            return True
        whole, writes_due, players_due = True, len(self.writes), dict.fromkeys(self.progress)
        while writes_due or players_due:
            writes = self.writes[: min(writes_due, self._batch_size)]
            named = [write.player for write in writes]
            if len(writes) == writes_due:
                named += islice(players_due, self._batch_size)
            batch = Batch(writes, {p: self.progress[p] for p in named if p and p in self.progress})
            try:
                whole &= await self._disk.write(batch.commit)
            except Exception as error:
                self._fail(error)
                return False
            self._batch_size = min(8 * self._batch_size, LARGEST_BATCH)
            writes_due -= len(writes)
            del self.writes[: len(writes)]
            for player, progress in batch.progress.items():
                players_due.pop(player, None)
                if self.progress[player] is progress:  # or they have moved meanwhile
                    del self.progress[player]
        self._disk.recover()
        self._overflowing = False
        return whole

    def _fail(self, error: Exception) -> None:
        self._batch_size = 1
        if not isinstance(error, StoreError):
            if str(error) != self._disk.trouble:
                log.exception("a save failed unexpectedly")
            self._disk.complain(error)
