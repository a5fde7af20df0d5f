"""Backing up, restoring and removing a name, from outside the server and whether or not it is running.

A file keeps its format, since the server that has it, or will have it, may be an older one.
"""

import os
import signal
import sqlite3
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import TypeVar

from . import checkpoints, erasing, partial_files, schema

T = TypeVar("T")

LOCK_SECONDS = 10.0  # A whole command may spend this long waiting for locks.
_TRY_SECONDS = 0.05  # SQLite sees no signal while it waits, so it is never left to wait for long.
_PAGES_A_STEP = 1024
_COMPANIONS = "-wal", "-shm", "-journal"


class MaintenanceError(Exception):
    """A backup, restore or removal failed. The message is one line for the operator."""


class LockedDatabaseRetrier:
    """Retries an action while the database is locked, until time runs out or a signal arrives.

    A signal only sets a flag, which is checked at points where stopping changes nothing.
    """

    def __init__(self) -> None:
        self._seconds_left = LOCK_SECONDS
        self._interrupted = False

    def interrupt(self, *_: object) -> None:
        """Handle a signal by asking the command to stop at its next safe point."""
        self._interrupted = True

    def raise_if_interrupted(self) -> None:
        """Raise MaintenanceError if a signal has asked the command to stop."""
        if self._interrupted:
            raise MaintenanceError("interrupted; nothing was changed")

    def retry(self, action: Callable[[], T]) -> T:
        """Return the result of `action`, calling it again for as long as the database is locked."""
        while True:
            self.raise_if_interrupted()
            began = time.monotonic()
            try:
                return action()
            except sqlite3.OperationalError as error:
                if schema.sqlite_error_code(error) != sqlite3.SQLITE_BUSY:
                    raise
            time.sleep(_TRY_SECONDS)
            self._seconds_left -= time.monotonic() - began
            if self._seconds_left <= 0:
                raise MaintenanceError("the data file is locked by another program; nothing was changed")

    def copy_database(self, source: sqlite3.Connection, target: sqlite3.Connection, pages: int = -1) -> None:
        """Copy one database over another, wholly or not at all.

        Left alone, SQLite's own backup would wait for a lock for ever, so its progress callback raises.
        """

        def after_step(status: int, *_: int) -> None:
            if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
                locked = sqlite3.OperationalError("database is locked")
                locked.sqlite_errorcode = sqlite3.SQLITE_BUSY
                raise locked
            if status != sqlite3.SQLITE_DONE:
                self.raise_if_interrupted()

        self.retry(lambda: source.backup(target, pages=pages, progress=after_step))


@contextmanager
def _retrier_with_signals() -> Iterator[LockedDatabaseRetrier]:
    schema.check_sqlite_version()
    retrier = LockedDatabaseRetrier()
    before = {number: signal.signal(number, retrier.interrupt) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield retrier
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def back_up(data: str, target: str) -> None:
    """Copy the data file to `target`, which must not exist yet."""
    with _retrier_with_signals() as retrier:
        _require_intact(data, retrier)
        _copy_to_new_file(data, target, retrier)


def restore(data: str, backup: str, *, server_format: int | None) -> str | None:
    """Replace the data file with a backup, and return the path at which the old data is kept, if any.

    `server_format` is that of the running server, if there is one. The backup is migrated to it first, since
    a server must not meet another format between two queries. The finished games of that server's tickets
    are carried over, since it may not have read them.
    """
    data = os.path.realpath(data)
    with _retrier_with_signals() as retrier:
        _require_intact(backup, retrier)
        Path(data).parent.mkdir(parents=True, exist_ok=True)
        with partial_files.partial_file_beside(data) as staged:
            _copy(backup, staged, retrier)
            with closing(sqlite3.connect(staged, isolation_level=None)) as database:
                if server_format:
                    schema.migrate(database, backup, server_format)
                checkpoints.delete_saved_rooms_and_tickets(database)
                if server_format:
                    _carry_over_guest_games(data, database)
            return _replace(data, staged, retrier)


def remove_name(data: str, folded_name: str) -> bool:
    """Erase a player's games and bar their name for good. Return whether the name existed."""
    with _retrier_with_signals() as retrier:
        _require_intact(data, retrier)
        # A partial file could hold a copy of the name's games.
        partial_files.delete_abandoned_partial_files(os.path.realpath(data))
        with closing(sqlite3.connect(data, timeout=_TRY_SECONDS, isolation_level=None)) as database:
            retrier.retry(lambda: database.execute("PRAGMA secure_delete = ON"))
            if not retrier.retry(lambda: erasing.erase_and_bar_name(database, folded_name)):
                return False
            database.execute(f"PRAGMA busy_timeout = {LOCK_SECONDS * 1000:.0f}")
            try:
                database.execute("VACUUM")  # Old copies of the rows may lie in the unused parts of pages.
                if schema.truncate_wal(database):
                    return True
                cause = "another program is reading it"
            except sqlite3.OperationalError as error:
                cause = str(error)
    raise MaintenanceError(f"the name is removed, but traces stay in the file: {cause}. Run this again")


def _carry_over_guest_games(data: str, staged: sqlite3.Connection) -> None:
    """Copy the tickets' games from the live file, unless it is gone or damaged, as it may be in a restore."""
    with suppress(sqlite3.Error), closing(schema.connect_read_only(data, _TRY_SECONDS)) as live:
        checkpoints.copy_guest_games_between_files(live, staged)


def _replace(data: str, staged: str, retrier: LockedDatabaseRetrier) -> str | None:
    """Put the staged file's data in place, and return the path at which the old data is kept, if any."""
    kept = _free_name(f"{data}.before-restore-{time.strftime('%Y%m%d-%H%M%S', time.gmtime())}")
    try:
        if _has_content(data):
            retrier.retry(lambda: schema.check_integrity(data, _TRY_SECONDS))
            _overwrite(data, staged, kept, retrier)
            return kept
    except schema.DamagedFileError:
        pass
    # SQLite cannot write into what is there. A running server notices the new file, and opens it.
    retrier.raise_if_interrupted()
    _keep_owner(data, staged)
    moved = [suffix for suffix in ("", "-wal") if _has_content(data + suffix)]
    for suffix in moved:
        os.rename(data + suffix, kept + suffix)
    for suffix in _COMPANIONS:
        Path(data + suffix).unlink(missing_ok=True)
    partial_files.move_into_place(staged, data)
    return kept if "" in moved else None


def _keep_owner(data: str, staged: str) -> None:
    """Give the staged file the data's owner, or under sudo the server could not open it."""
    if sys.platform != "win32" and os.geteuid() == 0:
        owner = os.stat(data if Path(data).exists() else Path(data).parent)
        os.chown(staged, owner.st_uid, owner.st_gid)


def _overwrite(data: str, staged: str, kept: str, retrier: LockedDatabaseRetrier) -> None:
    """Copy the staged data in as one transaction, which a running server sees like any other."""
    _copy_to_new_file(data, kept, retrier)
    with (
        closing(sqlite3.connect(staged)) as source,
        closing(sqlite3.connect(data, timeout=_TRY_SECONDS)) as live,
    ):
        try:
            retrier.copy_database(source, live, _PAGES_A_STEP)
        except (MaintenanceError, sqlite3.Error):
            Path(kept).unlink()
            raise
        schema.truncate_wal(live)


def _copy_to_new_file(path: str, target: str, retrier: LockedDatabaseRetrier) -> None:
    """Copy a database to `target`, whose name appears only once the copy is whole."""
    _require_free(target)
    with partial_files.partial_file_beside(target) as partial:
        _copy(path, partial, retrier)
        _require_free(target)  # A large copy takes long enough for another program to take the name.
        partial_files.move_into_place(partial, target)


def _copy(path: str, target: str, retrier: LockedDatabaseRetrier) -> None:
    with (
        closing(schema.connect_read_only(path, _TRY_SECONDS)) as source,
        closing(sqlite3.connect(target)) as copy,
    ):
        retrier.copy_database(source, copy)  # Done in steps, the copy would start again at every save.
        copy.execute("PRAGMA journal_mode = DELETE")  # The copy is then always a single file.


def _require_free(target: str) -> None:
    if os.path.lexists(target):
        raise MaintenanceError(f"{target} already exists")


def _require_intact(path: str, retrier: LockedDatabaseRetrier) -> None:
    if not _has_content(path):
        raise MaintenanceError(f"there is no data in {path}")
    if not os.access(path, os.R_OK):  # SQLite would say only that it is unable to open the file.
        raise MaintenanceError(f"{path}: Permission denied")
    try:
        retrier.retry(lambda: schema.check_integrity(path, _TRY_SECONDS))
    except schema.DamagedFileError:
        raise MaintenanceError(f"{path} is damaged; nothing was changed") from None


def _has_content(path: str) -> bool:
    return Path(path).exists() and Path(path).stat().st_size > 0


def _free_name(stem: str) -> str:
    names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(name for name in names if not Path(name).exists())
