"""`minesweeper-admin`: looks after the data file, whether or not a server is using it."""

import sqlite3
import sys
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from .flags import Parser
from .play.names import fold
from .store import queries, schema

_LOCK_SECONDS = 10


class AdminError(Exception):
    """One line for the operator."""


def back_up(data: str, target: str) -> str:
    _require_sound(data)
    if Path(target).exists():
        raise AdminError(f"{target} already exists")
    Path(target).touch(mode=0o600)
    try:
        with closing(schema.read_only(data)) as source, closing(sqlite3.connect(target)) as copy:
            source.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")  # so that the backup is always a single file
    except sqlite3.Error:
        Path(target).unlink()
        raise
    return f"backed up to {target}"


def restore(data: str, backup: str) -> str:
    _require_sound(backup)
    schema.check(data)
    # Migrated first, so that a running server never sees an older format.
    with closing(schema.read_only(backup)) as source, closing(sqlite3.connect("")) as staged:
        source.backup(staged)
        schema.migrate(staged, backup)
        with closing(schema.connect(data, _LOCK_SECONDS)) as live:
            staged.backup(live)
    return f"restored from {backup}"


def remove_name(data: str, name: str) -> str:
    _require_sound(data)
    with closing(schema.connect(data, _LOCK_SECONDS)) as database:
        if not queries.remove_name(database, fold(name)):
            raise AdminError(f"nobody is called {name!r}")
    return f"removed {name!r}, with its games and scores"


def _require_sound(path: str) -> None:
    if not Path(path).exists() or not Path(path).stat().st_size:
        raise AdminError(f"there is no data in {path}")
    schema.check(path)


_ACTIONS = {"backup": back_up, "restore": restore, "remove-name": remove_name}


def main(arguments: Sequence[str] | None = None) -> None:
    parser = Parser("minesweeper-admin", "backup FILE, restore FILE or remove-name NAME, even while serving.")
    parser.add_argument("action", choices=_ACTIONS)
    parser.add_argument("subject", metavar="FILE|NAME")
    flags = parser.read(arguments)
    try:
        print(_ACTIONS[flags.action](flags.data, flags.subject))
    except (AdminError, schema.UnusableFileError, sqlite3.Error, OSError) as error:
        sys.exit(f"{parser.prog}: {error}")


if __name__ == "__main__":
    main()
