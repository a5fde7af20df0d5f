"""Guarding the data file: against a second server, and against changes made behind this one's back.

SQLite would go on writing to a file that was deleted or overwritten, and report every write as saved. So the
file's inode, size and time are compared before each query with what this server last left.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from ..play.interfaces import StoreError
from . import schema

LOCK_SECONDS = 0.5  # A query waits this long for another program's lock.


class DataFileLock:
    """A lock that lets only one server at a time use a data file.

    The lock is an endless transaction on an empty file beside the data. SQLite's own locking works on every
    system, is not inherited by workers, and ends with the process.
    """

    def __init__(self, data: str) -> None:
        self._data = data
        self._path = Path(os.path.realpath(data) + "-lock")
        self._connection: sqlite3.Connection | None = None
        self._inode = 0

    def acquire(self) -> None:
        """Take the lock, or take it again if its file was deleted. Raises StoreError if it is held."""
        if self._connection and self._path.exists() and self._path.stat().st_ino == self._inode:
            return
        self.release()
        self._path.parent.mkdir(parents=True, exist_ok=True)
        self._path.touch(mode=0o600)  # Otherwise any user could lock it.
        holder = sqlite3.connect(self._path, timeout=0, isolation_level=None)
        try:
            holder.execute("PRAGMA journal_mode = OFF")
            holder.execute("BEGIN IMMEDIATE")
            self._inode = self._path.stat().st_ino
            self._connection = holder
        except sqlite3.Error as error:
            holder.close()
            if schema.sqlite_error_code(error) == sqlite3.SQLITE_BUSY:
                raise StoreError(f"{self._data} is in use by another server") from None
            raise StoreError(f"{self._path} cannot be locked: {error}") from None

    def release(self) -> None:
        """Release the lock, if this server holds it."""
        if self._connection:
            self._connection.close()
            self._connection = None


class FileStamp(NamedTuple):
    """A file's inode, size and modification time, which together show whether it has changed."""

    inode: int
    size: int
    modified: int


class DataFile:
    """The SQLite file, which lends out its connection after checking that the file is still intact.

    Every method blocks, so only the database thread calls them.
    """

    def __init__(self, path: str) -> None:
        self._path = path
        self._lock: DataFileLock | None = None
        self._database: sqlite3.Connection | None = None
        self._inode: int | None = None  # This is the file that was last opened.
        self._last_stamp: FileStamp | None = None  # It is taken after our own writes and checks.
        self._fault: Exception | None = None  # This forbids writing until the file changes again.
        self._lock_seconds = LOCK_SECONDS

    def acquire(self) -> bool:
        """Lock the file against other servers, check it, and return whether it exists yet."""
        self._lock = self._lock or DataFileLock(self._path)
        with self._raising_store_errors():
            self._inspect()
        if self._fault:
            raise StoreError(str(self._fault)) from self._fault
        return self._last_stamp is not None

    @contextmanager
    def checked_connection(self, *, writing: bool) -> Iterator[sqlite3.Connection]:
        """Yield the connection for one query, and turn any failure of the disk into StoreError.

        A file that has vanished or is damaged is still read, as far as it can be, but never written.
        """
        with self._raising_store_errors():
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
        """Close the connection and release the lock."""
        self._disconnect()
        if self._lock:
            self._lock.release()

    @contextmanager
    def _raising_store_errors(self) -> Iterator[None]:
        """Turn every failure of the disk into StoreError, and prepare for the next attempt."""
        try:
            yield
        except (sqlite3.Error, OSError, schema.UnusableFileError) as error:
            self._lock_seconds = 0  # Until a write works, queued queries must not each wait for a lock.
            code = schema.sqlite_error_code(error)
            if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                self._fault = self._fault or schema.DamagedFileError(self._path, error)
            elif code not in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_FULL) and self._path != schema.IN_MEMORY:
                self._disconnect()  # A connection that was opened read-only would stay so.
                self._note_own_change()
            raise StoreError(str(self._fault or error)) from self._fault or error

    def _inspect(self) -> None:
        """Check the whole file if another program has changed it. Otherwise this costs a `stat` or two."""
        stamp = self._stamp()
        if self._lock and (stamp or self._inode is None):
            self._lock.acquire()
        if stamp == self._last_stamp:
            return
        if self._database and not (stamp and stamp.inode == self._inode):
            # SQLite would apply the old file's write-ahead log to the next file at this path.
            with suppress(sqlite3.Error):
                schema.truncate_wal(self._database)
            if stamp:
                self._disconnect()
        self._fault = self._diagnose(stamp)
        self._last_stamp = stamp
        if not self._fault:
            self._disconnect()  # The connection's cache holds pages of the old file.
            self._note_own_change()

    def _diagnose(self, stamp: FileStamp | None) -> Exception | None:
        """Return what makes the file unusable, or None if it is intact."""
        if self._inode is not None and not (stamp and stamp.size):
            return schema.UnusableFileError(f"{self._path} has vanished. Put it back, or restore a backup")
        try:
            schema.check_integrity(self._path, self._lock_seconds)
        except schema.UnusableFileError as error:
            return error
        if stamp and stamp.size:
            self._inode = stamp.inode
        return None

    def _stamp(self) -> FileStamp | None:
        if self._path == schema.IN_MEMORY:
            return None
        try:
            status = os.stat(self._path)
        except (FileNotFoundError, NotADirectoryError):
            return None
        return FileStamp(status.st_ino, status.st_size, status.st_mtime_ns)

    def _note_own_change(self) -> None:
        with suppress(OSError):
            stamp = self._stamp()
            if stamp and self._last_stamp and stamp.inode == self._last_stamp.inode and not self._fault:
                self._last_stamp = stamp

    def _connect(self) -> sqlite3.Connection:
        self._database = schema.connect_and_migrate(self._path, self._lock_seconds)
        self._last_stamp = self._stamp()
        self._inode = self._last_stamp.inode if self._last_stamp else None
        return self._database

    def _disconnect(self) -> None:
        if self._database:
            self._database.close()
            self._database = None
