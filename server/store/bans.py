"""Queries about the operator's bans."""

from collections.abc import Collection
from sqlite3 import Connection
from typing import NamedTuple

from . import schema


class StoredBan(NamedTuple):
    """A ban on a name, an address or a network, as a row of the `bans` table."""

    target: str
    address: str | None  # The address that a banned name was connected from, if that is banned too.
    until: float | None  # None for a ban that never ends.


def read_bans(database: Connection) -> list[StoredBan]:
    """Return every stored ban, expired or not."""
    return [StoredBan(*row) for row in database.execute("SELECT target, address, until FROM bans")]


def change_bans(database: Connection, add: Collection[StoredBan], lift: Collection[str]) -> None:
    """Delete the bans whose targets are in `lift`, and store those in `add`, in one transaction."""
    with schema.transaction(database):
        database.executemany("DELETE FROM bans WHERE target = ?", [(target,) for target in lift])
        database.executemany("INSERT OR REPLACE INTO bans VALUES (?, ?, ?)", add)
