"""Opening a data file, without ever harming one that is not understood."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from .migrations import MIGRATIONS

APPLICATION_ID = 0x4D494E45  # "MINE"
IN_MEMORY = ":memory:"
OLDEST_SQLITE = 3, 24  # the first with ON CONFLICT ... DO UPDATE


class UnusableFileError(Exception):
    """The file is damaged, foreign or too new, or SQLite is too old. Trying again will not help."""


class DamagedFileError(UnusableFileError):
    def __init__(self, path: str, detail: object) -> None:
        super().__init__(f"{path} is damaged ({detail}). Replace it: minesweeper-admin restore BACKUP")


def check_library() -> None:
    """Refuse at once a SQLite that would fail at the first save."""
    found = f"this Python has SQLite {sqlite3.sqlite_version}"
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise UnusableFileError(f"{found}, and the data needs {OLDEST_SQLITE[0]}.{OLDEST_SQLITE[1]} or later")
    try:
        with closing(sqlite3.connect(IN_MEMORY)) as database:
            database.execute("SELECT * FROM json_each('[]')")
    except sqlite3.OperationalError:
        raise UnusableFileError(f"{found} without its JSON functions, which the data needs") from None


def check(path: str, lock_seconds: float = 1) -> None:
    """Read a whole file, if there is one, without changing it.

    Raises sqlite3.OperationalError for trouble that may pass, such as a lock.
    """
    if path == IN_MEMORY or not Path(path).exists():
        return
    if not Path(path).is_file():
        raise UnusableFileError(f"{path} is not a file")
    try:
        with closing(read_only(path, lock_seconds)) as database, closing(sqlite3.connect(IN_MEMORY)) as model:
            _apply(model, MIGRATIONS[: _version(database, path)])
            if database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise DamagedFileError(path, "a page makes no sense")
            if not tables(model) <= tables(database):
                raise DamagedFileError(path, "a table is missing")
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError as error:
        raise DamagedFileError(path, error) from None


def code_of(error: BaseException) -> int:
    """SQLite's primary result code, such as SQLITE_BUSY, or 0 for any other error."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def read_only(path: str, lock_seconds: float) -> sqlite3.Connection:
    return sqlite3.connect(f"{Path(path).absolute().as_uri()}?mode=ro", uri=True, timeout=lock_seconds)


def tables(database: sqlite3.Connection) -> set[str]:
    return {name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}


def empty_log(database: sqlite3.Connection) -> bool:
    """Move everything from the -wal file into the file itself. False if another program is in the way."""
    return not database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]


def connect(path: str, lock_seconds: float) -> sqlite3.Connection:
    """Open the file, creating or migrating it as needed. The caller begins its own transactions."""
    if path != IN_MEMORY and not Path(path).exists():
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        Path(path).touch(mode=0o600)  # it holds the layouts of unfinished games
    database = sqlite3.connect(path, timeout=lock_seconds, isolation_level=None)
    try:
        database.execute("PRAGMA secure_delete = ON")  # what is deleted is overwritten
        migrate(database, path)
        database.execute("PRAGMA journal_mode = WAL")  # so that a backup never blocks a save
        database.execute("PRAGMA synchronous = FULL")
    except BaseException:
        database.close()
        raise
    return database


@contextmanager
def transaction(database: sqlite3.Connection) -> Iterator[None]:
    """It takes the write lock first, so nothing that is read inside it can go stale."""
    with database:
        database.execute("BEGIN IMMEDIATE")
        yield


def migrate(database: sqlite3.Connection, path: str) -> None:
    """All the way or not at all."""
    if _version(database, path) < len(MIGRATIONS):
        with transaction(database):
            _apply(database, MIGRATIONS[_version(database, path) :])  # read again, now that it is locked
            database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            database.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def _version(database: sqlite3.Connection, path: str) -> int:
    application, version, used = database.execute(
        "SELECT *, EXISTS (SELECT 1 FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if version > len(MIGRATIONS) and application == APPLICATION_ID:
        raise UnusableFileError(
            f"{path} is from a newer version (format {version}; this one reads up to {len(MIGRATIONS)})"
        )
    if (used or version) and application != APPLICATION_ID:
        raise UnusableFileError(f"{path} belongs to another program")
    return int(version)


def _apply(database: sqlite3.Connection, migrations: list[list[str]]) -> None:
    for migration in migrations:
        for statement in migration:
            database.execute(statement)
