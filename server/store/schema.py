"""Opening, checking and migrating a data file, without ever harming one that is not understood."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from .migrations import MIGRATIONS

APPLICATION_ID = 0x4D494E45  # "MINE"
CURRENT_FORMAT = len(MIGRATIONS)
IN_MEMORY = ":memory:"
OLDEST_SQLITE = 3, 24  # This is the first with ON CONFLICT ... DO UPDATE.


class UnusableFileError(Exception):
    """The data file cannot be used, and trying again will not help.

    The file is damaged, belongs to another program or is too new, or SQLite is too old.
    """


class DamagedFileError(UnusableFileError):
    """The data file is corrupt, and must be restored from a backup."""

    def __init__(self, path: str, detail: object) -> None:
        super().__init__(f"{path} is damaged ({detail}). Replace it: minesweeper-admin restore BACKUP")


def check_sqlite_version() -> None:
    """Raise UnusableFileError if Python's SQLite is too old, or lacks the JSON functions."""
    found = f"this Python has SQLite {sqlite3.sqlite_version}"
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise UnusableFileError(f"{found}, and the data needs {OLDEST_SQLITE[0]}.{OLDEST_SQLITE[1]} or later")
    try:
        with closing(sqlite3.connect(IN_MEMORY)) as database:
            database.execute("SELECT * FROM json_each('[]')")
    except sqlite3.OperationalError:
        raise UnusableFileError(f"{found} without its JSON functions, which the data needs") from None


def check_integrity(path: str, lock_seconds: float = 1) -> None:
    """Raise UnusableFileError if the file at `path` is damaged, foreign or too new.

    The whole file is read, and never changed. A missing file passes. A failure that may pass, such as a lock,
    raises sqlite3.OperationalError.
    """
    if path == IN_MEMORY or not Path(path).exists():
        return
    if not Path(path).is_file():
        raise UnusableFileError(f"{path} is not a file")
    try:
        with (
            closing(connect_read_only(path, lock_seconds)) as database,
            closing(sqlite3.connect(IN_MEMORY)) as model,
        ):
            _apply(model, MIGRATIONS[: _version(database, path, CURRENT_FORMAT)])
            if database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise DamagedFileError(path, "a page makes no sense")
            if not table_names(model) <= table_names(database):
                raise DamagedFileError(path, "a table is missing")
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError as error:
        raise DamagedFileError(path, error) from None


def sqlite_error_code(error: BaseException) -> int:
    """Return an error's primary SQLite result code, such as SQLITE_BUSY, or 0 if it has none."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def connect_read_only(path: str, lock_seconds: float) -> sqlite3.Connection:
    """Open a connection that can neither change the file nor create it."""
    return sqlite3.connect(f"{Path(path).absolute().as_uri()}?mode=ro", uri=True, timeout=lock_seconds)


def table_names(database: sqlite3.Connection) -> set[str]:
    """Return the names of the database's tables."""
    return {name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}


def truncate_wal(database: sqlite3.Connection) -> bool:
    """Move the write-ahead log into the main file. Return False if another program prevents it."""
    return not database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]


def connect_and_migrate(path: str, lock_seconds: float) -> sqlite3.Connection:
    """Open the file, creating or migrating it as needed. The caller begins its own transactions."""
    if path != IN_MEMORY and not Path(path).exists():
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        Path(path).touch(mode=0o600)  # The file holds the mines of unfinished games.
    database = sqlite3.connect(path, timeout=lock_seconds, isolation_level=None)
    try:
        database.execute("PRAGMA secure_delete = ON")  # Deleted rows are overwritten.
        migrate(database, path, CURRENT_FORMAT)
        database.execute("PRAGMA journal_mode = WAL")  # A backup then never blocks a save.
        database.execute("PRAGMA synchronous = FULL")
    except BaseException:
        database.close()
        raise
    return database


@contextmanager
def transaction(database: sqlite3.Connection) -> Iterator[None]:
    """Run a block as one write transaction, which is rolled back if the block raises.

    The write lock is taken first, so nothing that the block reads can go stale.
    """
    with database:
        database.execute("BEGIN IMMEDIATE")
        yield


def check_file_is_writable(database: sqlite3.Connection, *, really_write: bool) -> None:
    """Raise if the file cannot be written.

    Taking the write lock wears no disk out, but only a real write shows that a full disk has room again.
    """
    with transaction(database):
        if really_write:
            database.execute(f"PRAGMA application_id = {APPLICATION_ID}")


def migrate(database: sqlite3.Connection, path: str, to_format: int) -> None:
    """Bring the database up to a format, in one transaction. Raises UnusableFileError if it is past that."""
    if _version(database, path, to_format) < to_format:
        with transaction(database):
            # Another program may have migrated the file before the lock was ours.
            _apply(database, MIGRATIONS[_version(database, path, to_format) : to_format])
            database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            database.execute(f"PRAGMA user_version = {to_format}")


def _version(database: sqlite3.Connection, path: str, newest: int) -> int:
    """Return the file's format version. Raises UnusableFileError if the file is foreign or too new."""
    application, version, used = database.execute(
        "SELECT *, EXISTS (SELECT 1 FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if version > newest and application == APPLICATION_ID:
        raise UnusableFileError(
            f"{path} is from a newer version (format {version}; this one reads up to {newest})"
        )
    if (used or version) and application != APPLICATION_ID:
        raise UnusableFileError(f"{path} belongs to another program")
    return int(version)


def _apply(database: sqlite3.Connection, migrations: list[list[str]]) -> None:
    for migration in migrations:
        for statement in migration:
            database.execute(statement)
