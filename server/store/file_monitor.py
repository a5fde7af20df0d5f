"""Taking the data file for this server, and keeping an eye on it while nothing is being saved."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from sqlite3 import Connection

from ..play.interfaces import StoreError
from . import schema
from .database_thread import DatabaseThread
from .write_queue import WriteQueue

log = logging.getLogger(__name__)

CHECK_SECONDS = 0.5
LARGEST_REBUILT_BYTES = 32 * 1024 * 1024  # rebuilding holds up every save, for about 10 ms a MiB


class FileMonitor:
    """Waits for the data file to be free, runs the hooks that need it, and keeps checking the disk."""

    def __init__(self, disk: DatabaseThread, write_queue: WriteQueue) -> None:
        self.hooks: list[Callable[[], Awaitable[object]]] = []  # those that have yet to run
        self._disk, self._write_queue = disk, write_queue
        self._watcher: asyncio.Task[None] | None = None
        self.scrub_due = False

    async def begin(self) -> None:
        try:
            await self._check()
        except StoreError as error:
            if isinstance(error.__cause__, schema.UnusableFileError):
                raise error.__cause__ from None
            self._disk.complain(error)
        self._watcher = asyncio.create_task(self._watch())

    def end(self) -> None:
        if self._watcher:
            self._watcher.cancel()

    async def scrub(self) -> None:
        """Clear the file of what was just deleted. If another program is in the way, that is done later."""
        with suppress(StoreError):
            self.scrub_due = not await self._disk.write(_scrub)

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(CHECK_SECONDS)
            try:
                await self._check()
            except StoreError as error:
                self._disk.complain(error)

    async def _check(self) -> None:
        exists = await self._disk.take()
        for hook in list(self.hooks):
            with suppress(StoreError):  # it gets another turn at the next check
                await _run_once(hook)
                self.hooks.remove(hook)
        if self.scrub_due and not self._disk.trouble:
            await self.scrub()
        if self._write_queue.idle:  # or its own attempts tell
            in_earnest = self._disk.trouble is not None
            if exists or in_earnest:
                await self._disk.write(_try_writing, in_earnest)
            if in_earnest:
                self._disk.recover()


async def _run_once(hook: Callable[[], Awaitable[object]]) -> None:
    try:
        await hook()
    except StoreError:
        raise
    except Exception:
        log.exception("part of taking over the data file failed")


def _scrub(database: Connection) -> bool:
    """Deleted rows are overwritten, but old copies lie in the log, and at times in the gaps of pages."""
    database.execute("PRAGMA busy_timeout = 0")
    if not schema.empty_log(database):
        return False
    (size,) = database.execute(
        "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    ).fetchone()
    if size <= LARGEST_REBUILT_BYTES:
        database.execute("VACUUM")
    return schema.empty_log(database)


def _try_writing(database: Connection, in_earnest: bool) -> None:
    """Taking the lock wears no disk out, but only a real write shows that a full one has room again."""
    with schema.transaction(database):
        if in_earnest:
            database.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
