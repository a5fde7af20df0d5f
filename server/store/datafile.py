"""The connection to the data file, and noticing what others do to the file behind its back.

SQLite would go on writing to a file that was deleted or overwritten, and report every write as saved.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from ..play.interfaces import StoreError
from . import schema
from .lock import ServerLock

LOCK_SECONDS = 0.5


class Stamp(NamedTuple):
    inode: int
    size: int
    modified: int


class DataFile:
    """Lends a connection that is known to lead to a sound file at the path. Every method blocks."""

    def __init__(self, path: str) -> None:
        self._path = path
        self._lock: ServerLock | None = None
        self._database: sqlite3.Connection | None = None
        self._inode: int | None = None  # of the file that was last opened
        self._seen: Stamp | None = None  # how it looked after our last write or check
        self._fault: Exception | None = None  # why it must not be written, until it changes again
        self._lock_seconds = LOCK_SECONDS

    def take(self) -> bool:
        """Keep other servers off the file from now on, and check it. Returns whether it exists yet."""
        self._lock = self._lock or ServerLock(self._path)
        with self._failures():
            self._inspect()
        if self._fault:
            raise StoreError(str(self._fault)) from self._fault
        return self._seen is not None

    @contextmanager
    def connection(self, writing: bool) -> Iterator[sqlite3.Connection]:
        """A file that has vanished or is damaged is still read, as far as it can be."""
        with self._failures():
            self._inspect()
            if self._fault and (writing or not self._database):
                raise StoreError(str(self._fault)) from self._fault
            database = self._database or self._connect()
            database.execute(f"PRAGMA busy_timeout = {self._lock_seconds * 1000:.0f}")
            try:
                yield database
            finally:
                if writing:
                    self._note_own_change()
        if writing:
            self._lock_seconds = LOCK_SECONDS

    def close(self) -> None:
        self._disconnect()
        if self._lock:
            self._lock.release()

    @contextmanager
    def _failures(self) -> Iterator[None]:
        """Turns whatever the disk can do into a StoreError."""
        try:
            yield
        except (sqlite3.Error, OSError, schema.UnusableFileError) as error:
            self._lock_seconds = 0  # until a write works, a queue of players must not each wait for the lock
            code = schema.code_of(error)
            if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                self._fault = self._fault or schema.DamagedFileError(self._path, error)
            elif code not in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_FULL) and self._path != schema.IN_MEMORY:
                self._disconnect()  # a connection that was opened read-only stays so
                self._note_own_change()
            raise StoreError(str(self._fault or error)) from self._fault or error

    def _inspect(self) -> None:
        """Costs a `stat` or two, unless somebody else has changed the file."""
        stamp = self._stamp()
        if self._lock and (stamp or self._inode is None):
            self._lock.hold()
        if stamp == self._seen:
            return
        if self._database and not (stamp and stamp.inode == self._inode):
            # Left behind, its log would be taken for that of the next file at this path, and spoil it.
            with suppress(sqlite3.Error):
                schema.empty_log(self._database)
            if stamp:
                self._disconnect()
        self._fault, self._seen = self._diagnose(stamp), stamp
        if not self._fault:
            self._disconnect()  # what it has cached is of the file as it was
            self._note_own_change()

    def _diagnose(self, stamp: Stamp | None) -> Exception | None:
        if self._inode is not None and not (stamp and stamp.size):
            return schema.UnusableFileError(f"{self._path} has vanished. Put it back, or restore a backup")
        try:
            schema.check(self._path, self._lock_seconds)
        except schema.UnusableFileError as error:
            return error
        if stamp and stamp.size:
            self._inode = stamp.inode
        return None

    def _stamp(self) -> Stamp | None:
        if self._path == schema.IN_MEMORY:
            return None
        try:
            status = os.stat(self._path)
        except (FileNotFoundError, NotADirectoryError):
            return None
        return Stamp(status.st_ino, status.st_size, status.st_mtime_ns)

    def _note_own_change(self) -> None:
        with suppress(OSError):
            stamp = self._stamp()
            if stamp and self._seen and stamp.inode == self._seen.inode and not self._fault:
                self._seen = stamp

    def _connect(self) -> sqlite3.Connection:
        self._database = schema.connect(self._path, self._lock_seconds)
        self._seen = self._stamp()
        self._inode = self._seen.inode if self._seen else None
        return self._database

    def _disconnect(self) -> None:
        if self._database:
            self._database.close()
            self._database = None
