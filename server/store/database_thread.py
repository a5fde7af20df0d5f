"""The one thread that touches the data file."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from sqlite3 import Connection
from typing import Concatenate, ParamSpec, TypeVar

from ..play.interfaces import StoreError
from .datafile import DataFile
from .schema import UnusableFileError

P = ParamSpec("P")
T = TypeVar("T")

log = logging.getLogger(__name__)


class DatabaseThread:
    """Runs blocking SQLite queries off the event loop, one at a time and in the order asked.

    Cancelling a caller withdraws a query that has not started. One that has started runs to its end, and only
    its result is lost, so a cancelled `write` may or may not have happened.
    """

    def __init__(self, path: str) -> None:
        self.save_error: str | None = None  # While nothing can be saved, this says why.
        self._file = DataFile(path)
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="disk")

    async def lock_data_file(self) -> bool:
        """Lock the data file against other servers, and return whether it exists yet.

        Unlike a failed query, a failure here is left to the caller to report.
        """
        return await asyncio.get_running_loop().run_in_executor(self._thread, self._file.acquire)

    async def read(self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kw: P.kwargs) -> T:
        """Return the result of `query(connection, ...)`, which only reads. Raises StoreError."""
        return await self._call(
            lambda: self._run(lambda database: query(database, *args, **kw), writing=False)
        )

    async def write(self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kw: P.kwargs) -> T:
        """Return the result of `query(connection, ...)`, which may write. Raises StoreError."""
        return await self._call(
            lambda: self._run(lambda database: query(database, *args, **kw), writing=True)
        )

    def write_in_background(self, query: Callable[[Connection], object]) -> None:
        """Run a write after those already asked for, without waiting for it or seeing its outcome."""
        self._thread.submit(self._run, query, writing=True)

    def report_failure(self, error: Exception) -> None:
        """Record why saving fails, and log it if it is the first failure or one that needs the operator."""
        lasting = isinstance(error.__cause__, UnusableFileError)
        if not self.save_error or (lasting and str(error) != self.save_error):
            outlook = "and results wait until then" if lasting else "and saving will resume by itself"
            log.error("cannot save: %s; games go on, %s", error, outlook)
        self.save_error = str(error)

    def report_recovery(self) -> None:
        """Record that saving works, and log it if it had been failing."""
        if self.save_error:
            log.info("saving has resumed")
        self.save_error = None

    async def close(self) -> None:
        """Close the file once the earlier queries have run, and end the thread."""
        await self._call(self._file.close)
        self._thread.shutdown()

    async def _call(self, job: Callable[[], T]) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, job)
        except StoreError as error:
            self.report_failure(error)
            raise

    def _run(self, query: Callable[[Connection], T], *, writing: bool) -> T:
        with self._file.checked_connection(writing=writing) as database:
            return query(database)
