"""Queries about what an operator keeps across restarts: bans, and the rooms and guests of a clean stop."""

from collections.abc import Collection
from dataclasses import dataclass, field
from sqlite3 import Connection
from typing import NamedTuple

from . import schema


class StoredBan(NamedTuple):
    """A ban on a name, an address or a network, as a row of the `bans` table."""

    target: str  # The target is a name, an address or a network.
    address: str | None  # the one that went with a name
    until: float | None  # None for ever


@dataclass(frozen=True, slots=True)
class ServerSnapshot:
    """The rooms and guests that a stopping server saves for the next, as texts opaque to the store."""

    stopped: float = 0.0
    rooms: dict[str, str] = field(default_factory=dict)  # The keys are room codes.
    guests: dict[bytes, str] = field(default_factory=dict)  # by the hash of their ticket


def read_bans(database: Connection) -> list[StoredBan]:
    """Return every stored ban, expired or not."""
    return [StoredBan(*row) for row in database.execute("SELECT target, address, until FROM bans")]


def change_bans(database: Connection, add: Collection[StoredBan], lift: Collection[str]) -> None:
    """Delete the bans whose targets are in `lift`, and store those in `add`, in one transaction."""
    with schema.transaction(database):
        database.executemany("DELETE FROM bans WHERE target = ?", [(target,) for target in lift])
        database.executemany("INSERT OR REPLACE INTO bans VALUES (?, ?, ?)", add)


def put_snapshot(database: Connection, snapshot: ServerSnapshot) -> None:
    """Store the rooms and guests of a stopping server."""
    for table, texts in (("saved_rooms", snapshot.rooms), ("saved_guests", snapshot.guests)):
        rows = [(key, snapshot.stopped, text) for key, text in texts.items()]
        database.executemany(f"INSERT OR REPLACE INTO {table} VALUES (?, ?, ?)", rows)


def pop_snapshot(database: Connection) -> ServerSnapshot:
    """Return the stored rooms and guests, and delete them so that they are restored only once."""
    with schema.transaction(database):
        rooms = database.execute("SELECT code, body, stopped FROM saved_rooms").fetchall()
        guests = database.execute("SELECT ticket_hash, body, stopped FROM saved_guests").fetchall()
        database.execute("DELETE FROM saved_rooms")
        database.execute("DELETE FROM saved_guests")
    stopped = max((row[2] for row in rooms + guests), default=0.0)
    return ServerSnapshot(stopped, dict(row[:2] for row in rooms), dict(row[:2] for row in guests))
