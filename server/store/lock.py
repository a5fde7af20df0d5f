"""One server to a data file."""

import os
import sqlite3
from pathlib import Path

from ..play.interfaces import StoreError
from . import schema


class ServerLock:
    """An endless transaction on an empty file beside the data.

    SQLite's own locking works on every system, is not inherited by workers, and ends with the process.
    """

    def __init__(self, data: str) -> None:
        self._data = data
        self._path = Path(os.path.realpath(data) + "-lock")
        self._holder: sqlite3.Connection | None = None
        self._inode = 0

    def hold(self) -> None:
        """Take it, or take it again if its file was deleted. Raises StoreError if another server has it."""
        if self._holder and self._path.exists() and self._path.stat().st_ino == self._inode:
            return
        self.release()
        self._path.parent.mkdir(parents=True, exist_ok=True)
        self._path.touch(mode=0o600)  # or any user could lock it
        holder = sqlite3.connect(self._path, timeout=0, isolation_level=None)
        try:
            holder.execute("PRAGMA journal_mode = OFF")
            holder.execute("BEGIN IMMEDIATE")
            self._holder, self._inode = holder, self._path.stat().st_ino
        except sqlite3.Error as error:
            holder.close()
            if schema.code_of(error) == sqlite3.SQLITE_BUSY:
                raise StoreError(f"{self._data} is in use by another server") from None
            raise StoreError(f"{self._path} cannot be locked: {error}") from None

    def release(self) -> None:
        if self._holder:
            self._holder.close()
            self._holder = None
