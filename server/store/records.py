"""Queries about records, and which of them are kept."""

import logging
from sqlite3 import Connection

from ..play.persistence.data import Player
from ..play.persistence.record import Record

log = logging.getLogger(__name__)

MOST_RECORDS = 1_000  # of a name's latest games, besides those of its bests
MOST_RECORD_BYTES = 2 * 1024 * 1024


def add(database: Connection, player: Player, game: int, record: Record) -> None:
    body = record.pack()
    database.execute(
        "INSERT INTO records VALUES (?, ?, ?, ?, ?)", (record.id, player.id, game, len(body), body)
    )


def find(database: Connection, record_id: str) -> Record | None:
    query = "SELECT name, player, body FROM records JOIN players ON players.id = player WHERE records.id = ?"
    row = database.execute(query, (record_id,)).fetchone()
    try:
        return Record.unpack(record_id, *row) if row else None
    except ValueError:
        log.error("a record is damaged")
        return None


def prune(database: Connection, player: Player) -> None:
    """The oldest go first. Those of daily bests, which have no end, go last, and a level's best never."""
    count, size, oldest, newest = database.execute(
        """SELECT count(*), total(size), min(game), (SELECT max(number) FROM games WHERE player = :player)
        FROM records WHERE player = :player""",
        {"player": player.id},
    ).fetchone()
    if not count or (size <= MOST_RECORD_BYTES and oldest > newest - MOST_RECORDS):
        return
    bests = dict(
        database.execute("SELECT record, ranking LIKE 'daily %' FROM bests WHERE player = ?", (player.id,))
    )
    rows = database.execute("SELECT id, game, size FROM records WHERE player = ? ORDER BY game", (player.id,))
    doomed, spared = [], []
    for record_id, game, record_size in rows:
        if record_id in bests:
            spared += [(record_id, record_size)] * bests[record_id]
        elif size > MOST_RECORD_BYTES or game <= newest - MOST_RECORDS:
            doomed.append((record_id,))
            size -= record_size
        else:
            break
    rows.close()
    for record_id, record_size in spared:
        if size > MOST_RECORD_BYTES:
            doomed.append((record_id,))
            size -= record_size
            database.execute(
                "UPDATE bests SET record = NULL WHERE player = ? AND record = ?", (player.id, record_id)
            )
    database.executemany("DELETE FROM records WHERE id = ?", doomed)
