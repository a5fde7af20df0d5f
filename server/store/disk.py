"""The one thread that touches the data file."""

import asyncio
import sqlite3
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from ..play.ports import StoreError
from . import schema

T = TypeVar("T")

LOCK_SECONDS = 0.5


class Disk:
    """Queries run one at a time, in the order asked. The file is opened by the first."""

    def __init__(self, path: str) -> None:
        self._path = path
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="disk")
        self._database: sqlite3.Connection | None = None
        self._lock_seconds = LOCK_SECONDS

    def submit(self, query: Callable[..., T], *arguments: object) -> Future[T]:
        return self._thread.submit(self._run, query, arguments)

    async def run(self, query: Callable[..., T], *arguments: object) -> T:
        return await asyncio.wrap_future(self.submit(query, *arguments))

    async def close(self) -> None:
        await asyncio.get_running_loop().run_in_executor(self._thread, self._disconnect)
        self._thread.shutdown()

    def _run(self, query: Callable[..., T], arguments: tuple[object, ...]) -> T:
        try:
            self._database = self._database or schema.connect(self._path, self._lock_seconds)
            self._database.execute(f"PRAGMA busy_timeout = {self._lock_seconds * 1000:.0f}")
            changes = self._database.total_changes
            answer = query(self._database, *arguments)
        except (sqlite3.Error, OSError, schema.UnusableFileError) as error:
            self._lock_seconds = 0  # until a write works, a queue of players must not each wait for the lock
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code not in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_FULL) and self._path != schema.IN_MEMORY:
                self._disconnect()  # a connection that was opened read-only stays so
            raise StoreError(str(error)) from error
        if self._database.total_changes != changes:
            self._lock_seconds = LOCK_SECONDS
        return answer

    def _disconnect(self) -> None:
        if self._database:
            self._database.close()
            self._database = None
