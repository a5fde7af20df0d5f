"""Queries about the saved rooms and tickets. `play/persistence/journal.py` explains the scheme."""

import json
import logging
from collections import defaultdict
from collections.abc import Callable
from dataclasses import asdict, replace
from sqlite3 import Connection

from ..play.persistence.checkpoint import (
    Checkpoint,
    CheckpointHeartbeat,
    JournalKey,
    SavedRoomsAndTickets,
    SavedSnapshot,
)
from ..play.persistence.data import Result
from ..play.persistence.guest_history import MOST_GUEST_GAMES, GuestGame
from ..play.persistence.record import GameRecord
from ..play.persistence.snapshots import UNPACKING_ERRORS, LoggedLine, Packed, pack_lines, unpack_lines
from . import schema

log = logging.getLogger(__name__)

MOST_RECORD_BYTES_A_TICKET = 64 * 1024
_ROWS_A_STATEMENT = 128  # An old SQLite takes at most 999 values in one.
_TABLES = "saved_rooms", "saved_guests", "saved_guest_games", "saved_moves", "heartbeat"

# A function in a snapshot stands for what it returns, which is how packing is kept off the event loop.
encode_snapshot = json.JSONEncoder(separators=(",", ":"), default=lambda pack: pack()).encode


def write_checkpoint(database: Connection, checkpoint: Checkpoint) -> None:
    """Store a checkpoint, within the caller's transaction."""
    heartbeat = checkpoint.heartbeat
    (number,) = database.execute("SELECT coalesce(max(checkpoint), 0) FROM heartbeat").fetchone()
    checkpoint.file_was_replaced = number < checkpoint.follows
    if checkpoint.file_was_replaced:  # Its rooms are from another time, and these changes are not to them.
        delete_saved_rooms_and_tickets(database, keep_guest_games=True)
    else:
        for key in checkpoint.ended:
            _delete(database, key)
        _write_snapshots(database, checkpoint)
        _write_lines(database, checkpoint)
        if checkpoint.is_first:
            _delete_stray_games(database)
    database.execute("INSERT OR REPLACE INTO heartbeat VALUES (1, ?, ?, ?)", heartbeat)


def delete_saved_rooms_and_tickets(database: Connection, *, keep_guest_games: bool = False) -> None:
    """Delete every saved room and ticket, from a file of any format.

    A running server can save all of it again but the games of guests who have not logged in since it started.
    """
    for table in schema.table_names(database).intersection(_TABLES):
        if not (keep_guest_games and table == "saved_guest_games"):
            database.execute(f"DELETE FROM {table}")


def copy_guest_games_between_files(source: Connection, target: Connection) -> None:
    """Copy the tickets' finished games to a file that has none, if both files' formats have them."""
    if "saved_guest_games" in schema.table_names(source) & schema.table_names(target):
        with schema.transaction(target):
            rows = source.execute("SELECT * FROM saved_guest_games")
            target.executemany("INSERT INTO saved_guest_games VALUES (?, ?, ?, ?, ?, ?)", rows)


def read_rooms_and_tickets(database: Connection) -> SavedRoomsAndTickets:
    """Return every saved room and ticket, with the moves logged since its snapshot."""
    rooms = database.execute("SELECT code, checkpoint, stopped, body FROM saved_rooms").fetchall()
    tickets = database.execute("SELECT ticket_hash, checkpoint, stopped, body FROM saved_guests").fetchall()
    stopped = max((row[2] for row in rooms + tickets), default=0.0)  # Format 2 has no heartbeat.
    row = database.execute("SELECT checkpoint, now, alive_until FROM heartbeat").fetchone()
    heartbeat = CheckpointHeartbeat(*row) if row else CheckpointHeartbeat(0, stopped, stopped)
    lines = _read_lines(database, {_label(key): number for key, number, *_ in rooms + tickets})
    room_snapshots, ticket_snapshots = (
        {key: SavedSnapshot(text, heartbeat.now - taken, lines[_label(key)]) for key, _, taken, text in rows}
        for rows in (rooms, tickets)
    )
    return SavedRoomsAndTickets(heartbeat, room_snapshots, ticket_snapshots)


def read_guest_games(database: Connection, ticket_hash: bytes) -> dict[int, GuestGame]:
    """Return a ticket's finished games by their numbers, oldest first, without any that is damaged."""
    games = {}
    query = "SELECT number, result, name, record FROM saved_guest_games WHERE ticket_hash = ? ORDER BY number"
    for number, text, name, packed in database.execute(query, (ticket_hash,)).fetchall():
        try:
            result = Result(**json.loads(text))
            if packed and result.id:
                games[number] = GuestGame(result, GameRecord.unpack(result.id, name, None, packed))
            else:
                games[number] = GuestGame(replace(result, id=None), None)
        except UNPACKING_ERRORS:
            log.error("a guest's saved game is damaged, and was dropped")
    return games


def find_guest_record(database: Connection, record_id: str) -> tuple[bytes, GameRecord] | None:
    """Return the hash of the ticket that has a record with this id, and the record."""
    query = "SELECT ticket_hash FROM saved_guest_games WHERE record_id = ?"
    for (ticket_hash,) in database.execute(query, (record_id,)).fetchall():
        for _, record in read_guest_games(database, ticket_hash).values():
            if record and record.id == record_id:
                return ticket_hash, record
    return None


def _delete(database: Connection, key: JournalKey) -> None:
    if isinstance(key, str):
        database.execute("DELETE FROM saved_rooms WHERE code = ?", (key,))
    else:
        database.execute("DELETE FROM saved_guests WHERE ticket_hash = ?", (key,))
        database.execute("DELETE FROM saved_guest_games WHERE ticket_hash = ?", (key,))


def _delete_stray_games(database: Connection) -> None:
    """Delete the games that outlasted a replacement of the file, and whose tickets did not."""
    database.execute(
        """DELETE FROM saved_guest_games WHERE ticket_hash IN
        (SELECT DISTINCT ticket_hash FROM saved_guest_games EXCEPT SELECT ticket_hash FROM saved_guests)"""
    )


def _write_snapshots(database: Connection, checkpoint: Checkpoint) -> None:
    number, now, _ = checkpoint.heartbeat
    rows: dict[str, list[tuple[object, ...]]] = defaultdict(list)
    for key, pack in checkpoint.snapshots.items():
        games = checkpoint.games.get(key, {}) if isinstance(key, bytes) else {}
        if not (packed := _pack_or_log(key, pack, games)):
            _delete(database, key)  # An older snapshot would let its games be finished and counted again.
            continue
        text, game_rows = packed
        table = "saved_rooms" if isinstance(key, str) else "saved_guests"
        rows[table].append((key, now, text, number))
        if game_rows:
            _put_rows(database, "saved_guest_games", game_rows)
            _prune_guest_games(database, key)
    for table, snapshots in rows.items():
        _put_rows(database, table, snapshots)


def _put_rows(database: Connection, table: str, rows: list[tuple[object, ...]]) -> None:
    """Insert many rows with each statement, since every step must win back the interpreter's lock."""
    placeholders = f"({', '.join('?' for _ in rows[0])})"
    for first in range(0, len(rows), _ROWS_A_STATEMENT):
        some = rows[first : first + _ROWS_A_STATEMENT]
        query = f"INSERT OR REPLACE INTO {table} VALUES {', '.join(placeholders for _ in some)}"
        database.execute(query, [value for row in some for value in row])


def _pack_or_log(
    key: JournalKey, pack: Callable[[], Packed], games: dict[int, GuestGame]
) -> tuple[str, list[tuple[object, ...]]] | None:
    """Return a snapshot's text and the rows of its games, or log why they cannot be packed."""
    try:
        return encode_snapshot(pack()), [
            (key, number, *_game_columns(game)) for number, game in games.items()
        ]
    except Exception as error:  # Whatever is wrong with one must not cost the others.
        log.error("%s cannot be saved: %r", f"room {key}" if isinstance(key, str) else "a ticket", error)
        return None


def _game_columns(game: GuestGame) -> tuple[object, ...]:
    result, record = game
    text = encode_snapshot(asdict(result))
    return (text, record.id, record.name, record.pack()) if record else (text, None, None, None)


def _prune_guest_games(database: Connection, ticket_hash: JournalKey) -> None:
    """Delete a ticket's oldest games beyond the limit on their number, and records beyond that on size."""
    query = "SELECT rowid, length(record) FROM saved_guest_games WHERE ticket_hash = ? ORDER BY number DESC"
    total = 0
    for count, (row, size) in enumerate(database.execute(query, (ticket_hash,)).fetchall(), 1):
        total += size or 0
        if count > MOST_GUEST_GAMES:
            database.execute("DELETE FROM saved_guest_games WHERE rowid = ?", (row,))
        elif size and total > MOST_RECORD_BYTES_A_TICKET:
            database.execute(
                "UPDATE saved_guest_games SET record_id = NULL, record = NULL WHERE rowid = ?", (row,)
            )


def _write_lines(database: Connection, checkpoint: Checkpoint) -> None:
    """Append one row with everyone's moves, so that a checkpoint touches few pages however many play."""
    database.execute("DELETE FROM saved_moves WHERE checkpoint < ?", (checkpoint.oldest_needed,))
    if checkpoint.lines:
        text = encode_snapshot({_label(key): pack_lines(lines) for key, lines in checkpoint.lines.items()})
        database.execute(
            "INSERT OR REPLACE INTO saved_moves VALUES (?, ?)", (checkpoint.heartbeat.number, text)
        )


def _read_lines(database: Connection, snapshot_numbers: dict[str, int]) -> dict[str, list[LoggedLine]]:
    """Return the lines that each room or ticket logged after the checkpoint that has its snapshot."""
    found: dict[str, list[LoggedLine]] = defaultdict(list)
    try:
        for number, text in database.execute("SELECT * FROM saved_moves ORDER BY checkpoint").fetchall():
            for label, lines in json.loads(text).items():
                if number > snapshot_numbers.get(label, number):
                    found[label] += unpack_lines(lines)
    except (*UNPACKING_ERRORS, AttributeError):
        log.error("the log of moves is damaged, and the rest of it was dropped")
    return found


def _label(key: JournalKey) -> str:
    """Return the text that stands for a room or a ticket in the log of moves."""
    return key if isinstance(key, str) else key[:8].hex()
