"""Queries about records, which hold a game's board and moves for replay."""

import logging
from sqlite3 import Connection

from ..play.persistence.data import Player
from ..play.persistence.rankings import day_of_ranking
from ..play.persistence.record import GameRecord

log = logging.getLogger(__name__)

MOST_RECORDS = 1_000  # A name keeps those of its latest games, and also those of its bests.
MOST_RECORD_BYTES = 2 * 1024 * 1024


def add_record(database: Connection, player: Player, game: int, record: GameRecord) -> None:
    """Store the replay record of a player's game number `game`."""
    body = record.pack()
    database.execute(
        "INSERT INTO records VALUES (?, ?, ?, ?, ?)", (record.id, player.id, game, len(body), body)
    )


def find_record(database: Connection, record_id: str) -> GameRecord | None:
    """Return the replay record with this id, or None if it is missing or damaged."""
    query = "SELECT name, player, body FROM records JOIN players ON players.id = player WHERE records.id = ?"
    row = database.execute(query, (record_id,)).fetchone()
    try:
        return GameRecord.unpack(record_id, *row) if row else None
    except ValueError:
        log.error("a record is damaged")
        return None


def prune_old_records(database: Connection, player: Player) -> None:
    """Delete a player's oldest replay records until the rest are within the limits.

    Records of daily bests, which pile up without end, go last. That of a level's best is never deleted.
    """
    count, size, oldest, newest = database.execute(
        """SELECT count(*), total(size), min(game), (SELECT max(number) FROM games WHERE player = :player)
        FROM records WHERE player = :player""",
        {"player": player.id},
    ).fetchone()
    if not count or (size <= MOST_RECORD_BYTES and oldest > newest - MOST_RECORDS):
        return
    best_in = dict(database.execute("SELECT record, ranking FROM bests WHERE player = ?", (player.id,)))
    rows = database.execute("SELECT id, game, size FROM records WHERE player = ? ORDER BY game", (player.id,))
    to_delete = []
    daily_bests = []
    for record_id, game, record_size in rows:
        if record_id in best_in:
            if day_of_ranking(best_in[record_id]):
                daily_bests.append((record_id, record_size))
        elif size > MOST_RECORD_BYTES or game <= newest - MOST_RECORDS:
            to_delete.append((record_id,))
            size -= record_size
        else:
            break
    rows.close()
    for record_id, record_size in daily_bests:
        if size > MOST_RECORD_BYTES:
            to_delete.append((record_id,))
            size -= record_size
            database.execute(
                "UPDATE bests SET record = NULL WHERE player = ? AND record = ?", (player.id, record_id)
            )
    database.executemany("DELETE FROM records WHERE id = ?", to_delete)
