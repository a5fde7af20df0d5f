"""The store that the rest of the server uses."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Collection
from functools import partial
from sqlite3 import Connection

from ..play.persistence.data import LifetimeStats, Player, Progress, Result, Score, Tally
from ..play.persistence.guest_history import GuestHistory
from ..play.persistence.record import Record
from . import games, operations, players, records, schema, scores
from .database_thread import DatabaseThread
from .file_monitor import FileMonitor
from .operations import ServerSnapshot, StoredBan
from .write_queue import Write, WriteQueue


class SqliteStore:
    """Implements `play.ports.Store`, and adds what only an operator needs. It never blocks the event loop."""

    def __init__(self, path: str) -> None:
        self.path = path
        self._disk = DatabaseThread(path)
        self._write_queue = WriteQueue(self._disk)
        self._file_monitor = FileMonitor(self._disk, self._write_queue)
        self._closed = False
        self._new_dailies: dict[str, tuple[str, Write]] = {}  # by day; these may not be on the disk yet

    # Starting and stopping

    def on_acquired(self, hook: Callable[[], Awaitable[object]]) -> None:
        """Run `hook` once this server has the file: within `open`, or when another server lets go of it.

        One that raises StoreError is run again shortly. With no file, as for `:memory:`, none is run.
        """
        self._file_monitor.hooks.append(hook)

    async def open(self) -> None:
        """Raises UnusableFileError if the server should not start. Other trouble is logged, and may pass."""
        schema.check_library()
        if self.path != schema.IN_MEMORY:
            await self._file_monitor.begin()

    async def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        self._file_monitor.end()
        await self._write_queue.close()
        await self._disk.close()

    # Play

    def save_progress(self, player: Player, progress: Progress) -> None:
        self._write_queue.save_progress(player, progress)

    def save_result(self, player: Player, result: Result, record: Record | None = None) -> None:
        self._keep(player, partial(games.add, player=player, result=result, record=record), record)

    def save_guest_history(self, player: Player, book: GuestHistory) -> None:
        query = partial(games.add_guest_history, player=player, book=book)
        self._keep(player, query, *(entry.record for entry in book.entries))

    def keep_race(self, player: Player, races: Tally) -> None:
        self._keep(player, partial(games.add_races, player=player, races=races))

    def save_mistakes(self, player: Player, record_id: str, mistakes: int) -> None:
        if not self.trouble:  # they can be counted again, and the queue is for what cannot
            self._keep(player, partial(games.set_mistakes, record_id=record_id, mistakes=mistakes))

    async def flush(self) -> bool:
        return await self._write_queue.flush()

    async def claim(self, name: str, folded_name: str, key_hash: bytes, progress: Progress) -> Player | None:
        player = Player(secrets.randbits(63), name)
        try:
            claimed = await self._disk.write(players.claim, player, folded_name, key_hash, progress)
        except asyncio.CancelledError:
            self._disk.write_unawaited(partial(players.unclaim, player=player))  # its key is never shown
            raise
        return player if claimed else None

    async def find(self, key_hash: bytes) -> tuple[Player, Progress] | None:
        found = await self._disk.read(players.find, key_hash)
        if not found:
            return None
        player, on_disk = found
        return player, self._write_queue.progress.get(player, on_disk)

    async def forget(self, player: Player) -> None:
        try:
            await self._disk.write(players.forget, player)
        finally:
            self._file_monitor.scrub_due = True  # also if the player hangs up, when the write goes ahead

    async def scrub(self) -> None:
        await self.flush()  # which drops whatever was still queued for them
        await self._file_monitor.scrub()

    async def removed(self, among: Collection[Player]) -> set[Player]:
        return await self._disk.read(players.removed, among)

    async def scores(self, ranking: str, count: int, asker: Player | None) -> list[Score]:
        return await self._disk.read(scores.leaders, ranking, count, asker)

    async def rival(self, ranking: str, player: Player | None) -> str | None:
        return await self._disk.read(scores.rival, ranking, player)

    async def career(self, player: Player) -> LifetimeStats:
        await self.flush()  # a game that was just abandoned may still be in the queue
        return await self._disk.read(games.career, player)

    async def history(self, player: Player, skip: int, count: int) -> list[Result]:
        await self.flush()
        return await self._disk.read(games.history, player, skip, count)

    async def record(self, record_id: str) -> Record | None:
        for write in self._write_queue.writes:
            for record in write.records:
                if record and record.id == record_id:
                    return record
        return await self._disk.read(records.find, record_id)

    async def daily(self, day: str, candidate: str) -> str:
        code = await self._disk.read(games.daily, day)
        if not code:
            fresh = candidate, Write(None, partial(games.add_daily, day=day, code=candidate))
            code, write = self._new_dailies.setdefault(day, fresh)
            if write not in self._write_queue.writes:
                self._write_queue.keep(write)
            await self.flush()
        return code

    # Operating

    @property
    def trouble(self) -> str | None:
        """Why nothing can be saved, if that is so."""
        return self._disk.trouble

    @property
    def unsaved_results(self) -> int:
        return len(self._write_queue.writes)

    async def named(self, folded_name: str) -> Player | None:
        return await self._disk.read(players.named, folded_name)

    async def set_key(self, player: Player, key_hash: bytes) -> bool:
        return await self._disk.write(players.set_key, player, key_hash)

    async def bans(self) -> list[StoredBan]:
        return await self._disk.read(operations.bans) if await self._exists() else []

    async def change_bans(self, add: Collection[StoredBan] = (), lift: Collection[str] = ()) -> None:
        await self._disk.write(operations.change_bans, add, lift)

    def save_snapshot(self, snapshot: ServerSnapshot) -> None:
        """Call before `close`, which writes it."""
        if snapshot.rooms or snapshot.guests:
            self._write_queue.keep(Write(None, partial(operations.put_snapshot, snapshot=snapshot)))

    async def pop_snapshot(self) -> ServerSnapshot:
        return await self._disk.write(operations.pop_snapshot) if await self._exists() else ServerSnapshot()

    def _keep(self, player: Player, query: Callable[[Connection], object], *kept: Record | None) -> None:
        self._write_queue.keep(Write(player, query, kept))

    async def _exists(self) -> bool:
        """Asking what was kept is no reason to make a file."""
        return self.path == schema.IN_MEMORY or await self._disk.take()
