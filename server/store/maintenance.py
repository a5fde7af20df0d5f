"""Backing up, restoring and removing a name, from outside the server and whether or not it is running.

A file keeps its format, since the server that has it, or will have it, may be an older one.
"""

import os
import signal
import sqlite3
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from typing import TypeVar

from . import operations, players, schema

T = TypeVar("T")

LOCK_SECONDS = 10.0  # that a whole command may spend waiting for locks
_TRY_SECONDS = 0.05  # SQLite sees no signal while it waits, so it is never left to wait for long
_PAGES_A_STEP = 1024
_COMPANIONS = "-wal", "-shm", "-journal"


class MaintenanceError(Exception):
    """One line for the operator."""


class LockRetry:
    """How long a command may still wait for a lock, and whether it has been told to stop.

    A signal only sets a flag, which is looked at where stopping changes nothing.
    """

    def __init__(self) -> None:
        self._seconds_left = LOCK_SECONDS
        self._interrupted = False

    def interrupt(self, *_: object) -> None:
        self._interrupted = True

    def go_on(self) -> None:
        if self._interrupted:
            raise MaintenanceError("interrupted; nothing was changed")

    def retry(self, action: Callable[[], T]) -> T:
        while True:
            self.go_on()
            began = time.monotonic()
            try:
                return action()
            except sqlite3.OperationalError as error:
                if schema.code_of(error) != sqlite3.SQLITE_BUSY:
                    raise
            time.sleep(_TRY_SECONDS)
            self._seconds_left -= time.monotonic() - began
            if self._seconds_left <= 0:
                raise MaintenanceError("the data file is locked by another program; nothing was changed")

    def copy(self, source: sqlite3.Connection, target: sqlite3.Connection, pages: int = -1) -> None:
        """All or nothing. Left alone, `backup` would try a lock for ever."""

        def after_step(status: int, *_: int) -> None:
            if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
                locked = sqlite3.OperationalError("database is locked")
                locked.sqlite_errorcode = sqlite3.SQLITE_BUSY
                raise locked
            if status != sqlite3.SQLITE_DONE:
                self.go_on()

        self.retry(lambda: source.backup(target, pages=pages, progress=after_step))


@contextmanager
def _patiently() -> Iterator[LockRetry]:
    schema.check_library()
    patience = LockRetry()
    before = {number: signal.signal(number, patience.interrupt) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield patience
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def back_up(data: str, target: str) -> None:
    with _patiently() as patience:
        _require_sound(data, patience)
        _copy_to_new_file(data, target, patience)


def restore(data: str, backup: str, upgrade: bool) -> str | None:
    """Returns the name under which what it replaced is kept, if there was anything.

    `upgrade` is for a running server, which must not meet an older format between two queries.
    """
    data = os.path.realpath(data)
    with _patiently() as patience:
        _require_sound(backup, patience)
        staged = _free_name(f"{data}.restoring")
        Path(data).parent.mkdir(parents=True, exist_ok=True)
        _copy_to_new_file(backup, staged, patience)
        try:
            with closing(sqlite3.connect(staged, isolation_level=None)) as database:
                if upgrade:
                    schema.migrate(database, backup)
                if "saved_rooms" in schema.tables(database):
                    operations.pop_snapshot(database)
            return _replace(data, staged, patience)
        finally:
            Path(staged).unlink(missing_ok=True)


def remove_name(data: str, folded_name: str) -> bool:
    with _patiently() as patience:
        _require_sound(data, patience)
        with closing(sqlite3.connect(data, timeout=_TRY_SECONDS, isolation_level=None)) as database:
            patience.retry(lambda: database.execute("PRAGMA secure_delete = ON"))
            if not patience.retry(lambda: players.remove_name(database, folded_name)):
                return False
            database.execute(f"PRAGMA busy_timeout = {LOCK_SECONDS * 1000:.0f}")
            try:
                database.execute("VACUUM")  # old copies of its rows may lie in the unused parts of pages
                if schema.empty_log(database):
                    return True
                cause = "another program is reading it"
            except sqlite3.OperationalError as error:
                cause = str(error)
    raise MaintenanceError(f"the name is removed, but traces stay in the file: {cause}. Run this again")


def _replace(data: str, staged: str, patience: LockRetry) -> str | None:
    kept = _free_name(f"{data}.before-restore-{time.strftime('%Y%m%d-%H%M%S', time.gmtime())}")
    try:
        if _has_content(data):
            patience.retry(lambda: schema.check(data, _TRY_SECONDS))
            _overwrite(data, staged, kept, patience)
            return kept
    except schema.DamagedFileError:
        pass
    # SQLite cannot write into what is there. A running server notices the new file, and opens it.
    patience.go_on()
    _keep_owner(data, staged)
    moved = [suffix for suffix in ("", "-wal") if _has_content(data + suffix)]
    for suffix in moved:
        os.rename(data + suffix, kept + suffix)
    for suffix in _COMPANIONS:
        Path(data + suffix).unlink(missing_ok=True)
    os.replace(staged, data)
    return kept if "" in moved else None


def _keep_owner(data: str, staged: str) -> None:
    """Under sudo, the new file would be one that the server cannot open."""
    if sys.platform != "win32" and os.geteuid() == 0:
        owner = os.stat(data if Path(data).exists() else Path(data).parent)
        os.chown(staged, owner.st_uid, owner.st_gid)


def _overwrite(data: str, staged: str, kept: str, patience: LockRetry) -> None:
    """In one transaction, which a running server sees like any other."""
    _copy_to_new_file(data, kept, patience)
    with (
        closing(sqlite3.connect(staged)) as source,
        closing(sqlite3.connect(data, timeout=_TRY_SECONDS)) as live,
    ):
        try:
            patience.copy(source, live, _PAGES_A_STEP)
        except (MaintenanceError, sqlite3.Error):
            Path(kept).unlink()
            raise
        schema.empty_log(live)


def _copy_to_new_file(path: str, target: str, patience: LockRetry) -> None:
    try:
        Path(target).touch(mode=0o600, exist_ok=False)
    except FileExistsError:
        raise MaintenanceError(f"{target} already exists") from None
    try:
        with (
            closing(schema.read_only(path, _TRY_SECONDS)) as source,
            closing(sqlite3.connect(target)) as copy,
        ):
            patience.copy(source, copy)  # in one step, or every save would start it again
            copy.execute("PRAGMA journal_mode = DELETE")  # so that it is always a single file
    except BaseException:
        Path(target).unlink()
        raise


def _require_sound(path: str, patience: LockRetry) -> None:
    if not _has_content(path):
        raise MaintenanceError(f"there is no data in {path}")
    if not os.access(path, os.R_OK):  # SQLite would say only that it is unable to open it
        raise MaintenanceError(f"{path}: Permission denied")
    try:
        patience.retry(lambda: schema.check(path, _TRY_SECONDS))
    except schema.DamagedFileError:
        raise MaintenanceError(f"{path} is damaged; nothing was changed") from None


def _has_content(path: str) -> bool:
    return Path(path).exists() and Path(path).stat().st_size > 0


def _free_name(stem: str) -> str:
    names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(name for name in names if not Path(name).exists())
