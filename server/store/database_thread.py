"""The one thread that touches the data file, and whether it is in trouble."""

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
    """Runs queries one at a time, in the order asked. The file is opened by the first."""

    def __init__(self, path: str) -> None:
        self.trouble: str | None = None  # why nothing can be saved
        self._file = DataFile(path)
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="disk")

    async def take(self) -> bool:
        """Keep other servers off the file. Returns whether it exists yet. A failure is not logged."""
        return await asyncio.get_running_loop().run_in_executor(self._thread, self._file.take)

    async def read(self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kw: P.kwargs) -> T:
        return await self._call(lambda: self._run(False, query, *args, **kw))

    async def write(self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kw: P.kwargs) -> T:
        return await self._call(lambda: self._run(True, query, *args, **kw))

    def write_unawaited(self, query: Callable[[Connection], object]) -> None:
        self._thread.submit(self._run, True, query)

    def complain(self, error: Exception) -> None:
        """Logs the start of trouble, and anything that will not pass without the operator."""
        lasting = isinstance(error.__cause__, UnusableFileError)
        if not self.trouble or (lasting and str(error) != self.trouble):
            outlook = "and results wait until then" if lasting else "and saving will resume by itself"
            log.error("cannot save: %s; games go on, %s", error, outlook)
        self.trouble = str(error)

    def recover(self) -> None:
        if self.trouble:
            log.info("saving has resumed")
        self.trouble = None

    async def close(self) -> None:
        await self._call(self._file.close)
        self._thread.shutdown()

    async def _call(self, job: Callable[[], T]) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, job)
        except StoreError as error:
            self.complain(error)
            raise

    def _run(
        self, writing: bool, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kw: P.kwargs
    ) -> T:
        with self._file.connection(writing) as database:
            return query(database, *args, **kw)
