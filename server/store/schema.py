"""The data file's format, and opening a file without ever harming one that is not understood."""

import sqlite3
from contextlib import closing
from pathlib import Path

APPLICATION_ID = 0x4D494E45  # "MINE"
IN_MEMORY = ":memory:"

# A file's version is the number of these that it has had. Add to the end; never edit a released one.
MIGRATIONS: list[list[str]] = [
    [
        """CREATE TABLE players (
            id INTEGER PRIMARY KEY,  -- random, so a restored backup never reuses one
            name TEXT NOT NULL,
            folded_name TEXT NOT NULL UNIQUE,
            key_hash BLOB UNIQUE,  -- NULL once the operator has removed the name
            daily_seen TEXT NOT NULL DEFAULT '',
            saved_game TEXT
        )""",
        """CREATE TABLE games (
            player INTEGER NOT NULL,
            category TEXT NOT NULL,
            won INTEGER NOT NULL,
            seconds REAL NOT NULL,
            bbbv INTEGER NOT NULL,
            ended REAL NOT NULL,
            ranking TEXT
        )""",
        "CREATE INDEX games_by_player ON games (player)",
        # The next two sum up `games`, so that `stats` and `scores` never have to read it.
        """CREATE TABLE tallies (
            player INTEGER NOT NULL,
            category TEXT NOT NULL,
            played INTEGER NOT NULL,
            won INTEGER NOT NULL,
            best REAL,
            PRIMARY KEY (player, category)
        ) WITHOUT ROWID""",
        """CREATE TABLE bests (
            player INTEGER NOT NULL,
            ranking TEXT NOT NULL,
            seconds REAL NOT NULL,
            bbbv INTEGER NOT NULL,
            ended REAL NOT NULL,
            PRIMARY KEY (player, ranking)
        ) WITHOUT ROWID""",
        "CREATE INDEX bests_in_order ON bests (ranking, seconds, ended)",
        "CREATE TABLE dailies (day TEXT PRIMARY KEY, code TEXT NOT NULL) WITHOUT ROWID",
    ],
]


class UnusableFileError(Exception):
    """The file is damaged, foreign or too new. Trying again will not help."""


def check(path: str) -> None:
    """Read a whole file, if there is one, without changing it.

    Raises sqlite3.OperationalError for trouble that may pass, such as a lock.
    """
    if path == IN_MEMORY or not Path(path).exists():
        return
    if not Path(path).is_file():
        raise UnusableFileError(f"{path} is not a file")
    try:
        with closing(read_only(path)) as database, closing(sqlite3.connect(IN_MEMORY)) as model:
            _apply(model, MIGRATIONS[: _version(database, path)])
            intact = database.execute("PRAGMA quick_check(1)").fetchone() == ("ok",)
            if not intact or not _tables(model) <= _tables(database):
                raise UnusableFileError(f"{path} is damaged. Move it aside, and restore a backup")
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError as error:
        raise UnusableFileError(f"{path} is damaged ({error}). Move it aside, and restore a backup") from None


def read_only(path: str) -> sqlite3.Connection:
    return sqlite3.connect(f"{Path(path).absolute().as_uri()}?mode=ro", uri=True, timeout=1)


def connect(path: str, lock_seconds: float) -> sqlite3.Connection:
    """Open the file, creating or migrating it as needed. The caller begins its own transactions."""
    if path != IN_MEMORY and not Path(path).exists():
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        Path(path).touch(mode=0o600)  # it holds the layouts of unfinished games
    database = sqlite3.connect(path, timeout=lock_seconds, isolation_level=None)
    try:
        migrate(database, path)
        database.execute("PRAGMA journal_mode = WAL")  # so that a backup never blocks a save
        database.execute("PRAGMA synchronous = FULL")
    except BaseException:
        database.close()
        raise
    return database


def migrate(database: sqlite3.Connection, path: str) -> None:
    """All the way or not at all."""
    if _version(database, path) < len(MIGRATIONS):
        with database:
            database.execute("BEGIN IMMEDIATE")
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


def _tables(database: sqlite3.Connection) -> set[tuple[str]]:
    return set(database.execute("SELECT name FROM sqlite_master WHERE type = 'table'"))
