"""Acquiring the data file for this server, and checking it while nothing is being saved."""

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
LARGEST_REBUILT_BYTES = 32 * 1024 * 1024  # A VACUUM holds up every save, for about 10 ms a MiB.


class DataFileMonitor:
    """A background task that acquires the data file and keeps checking that it can be written.

    Another server may hold the file at first. The `hooks` run as soon as this one has it.
    """

    def __init__(self, database_thread: DatabaseThread, write_queue: WriteQueue) -> None:
        self.hooks: list[Callable[[], Awaitable[object]]] = []  # Each is removed once it has run.
        self._database_thread = database_thread
        self._write_queue = write_queue
        self._task: asyncio.Task[None] | None = None
        self.scrub_due = False

    async def start(self) -> None:
        """Check the file once, then keep checking. Raises UnusableFileError if waiting cannot help."""
        try:
            await self._check()
        except StoreError as error:
            if isinstance(error.__cause__, schema.UnusableFileError):
                raise error.__cause__ from None
            self._database_thread.report_failure(error)
        self._task = asyncio.create_task(self._check_forever())

    def stop(self) -> None:
        """Stop checking the file."""
        if self._task:
            self._task.cancel()

    async def scrub_deleted_data(self) -> None:
        """Erase the traces of deleted rows from the file, or try again later if it is locked."""
        with suppress(StoreError):
            self.scrub_due = not await self._database_thread.write(_scrub)

    async def _check_forever(self) -> None:
        while True:
            await asyncio.sleep(CHECK_SECONDS)
            try:
                await self._check()
            except StoreError as error:
                self._database_thread.report_failure(error)

    async def _check(self) -> None:
        exists = await self._database_thread.lock_data_file()
        for hook in list(self.hooks):
            with suppress(StoreError):  # The hook is tried again at the next check.
                await _run_hook(hook)
                self.hooks.remove(hook)
        if self.scrub_due and not self._database_thread.save_error:
            await self.scrub_deleted_data()
        # While writes are queued, their success or failure already shows whether the disk works.
        if self._write_queue.is_empty:
            really_write = self._database_thread.save_error is not None
            if exists or really_write:
                await self._database_thread.write(schema.check_file_is_writable, really_write=really_write)
            if really_write:
                self._database_thread.report_recovery()


async def _run_hook(hook: Callable[[], Awaitable[object]]) -> None:
    """Run a hook. Only a StoreError is passed on, since only that is worth another try."""
    try:
        await hook()
    except StoreError:
        raise
    except Exception:
        log.exception("part of taking over the data file failed")


def _scrub(database: Connection) -> bool:
    """Erase old copies of deleted rows from the log and the gaps of pages. Return whether that worked."""
    database.execute("PRAGMA busy_timeout = 0")
    if not schema.truncate_wal(database):
        return False
    (size,) = database.execute(
        "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    ).fetchone()
    if size <= LARGEST_REBUILT_BYTES:
        database.execute("VACUUM")
    return schema.truncate_wal(database)
