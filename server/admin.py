"""`minesweeper-admin`: looks after the data file, whether or not a server is using it."""

import sqlite3
import sys
from collections.abc import Sequence

from .flags import Parser
from .play.names import fold
from .store import maintenance, schema
from .store.maintenance import MaintenanceError


def back_up(data: str, target: str) -> str:
    maintenance.back_up(data, target)
    return f"backed up to {target}"


def restore(data: str, backup: str) -> str:
    if data == schema.IN_MEMORY:
        raise MaintenanceError(f"{data} is no file to restore to")
    kept = maintenance.restore(data, backup)
    return f"restored from {backup}" + (f"; what it replaced is kept as {kept}" if kept else "")


def remove_name(data: str, name: str) -> str:
    if not maintenance.remove_name(data, fold(name)):
        raise MaintenanceError(f"nobody is called {name!r}")
    return f"removed {name!r}, with its games and scores"


_ACTIONS = {"backup": back_up, "restore": restore, "remove-name": remove_name}


def main(arguments: Sequence[str] | None = None) -> None:
    parser = Parser("minesweeper-admin", "backup FILE, restore FILE or remove-name NAME, even while serving.")
    parser.add_argument("action", choices=_ACTIONS)
    parser.add_argument("subject", metavar="FILE|NAME")
    flags = parser.read(arguments)
    try:
        print(_ACTIONS[flags.action](flags.data, flags.subject))
    except (MaintenanceError, schema.UnusableFileError, sqlite3.Error, OSError) as error:
        sys.exit(f"{parser.prog}: {error}")


if __name__ == "__main__":
    main()
