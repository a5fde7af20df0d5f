"""Queries about names. Like all queries they block, so they never run on the event loop."""

import json
import logging
from collections.abc import Collection
from sqlite3 import Connection

from ..play.persistence import packing
from ..play.persistence.data import LearningProgress, Player, Progress, SavedGame
from . import schema

log = logging.getLogger(__name__)


def claim(
    database: Connection, player: Player, folded_name: str, key_hash: bytes, progress: Progress
) -> bool:
    with schema.transaction(database):
        added = database.execute(
            """INSERT INTO players (id, name, folded_name, key_hash) VALUES (?, ?, ?, ?)
            ON CONFLICT (folded_name) DO NOTHING""",
            (player.id, player.name, folded_name, key_hash),
        )
        set_progress(database, player, progress)
    return bool(added.rowcount)


def unclaim(database: Connection, player: Player) -> None:
    database.execute("DELETE FROM players WHERE id = ?", (player.id,))


def set_progress(database: Connection, player: Player, progress: Progress) -> None:
    games = [
        json.dumps(packing.pack_game(game)) if game else None for game in (progress.saved, progress.set_aside)
    ]
    database.execute(
        """UPDATE players SET daily_seen = ?, saved_game = ?, saved_daily = ?, preferences = ?,
        next_lesson = ?, puzzle_streak = ? WHERE id = ?""",
        (progress.daily_seen, *games, json.dumps(dict(progress.choices)), *progress.study, player.id),
    )


def find(database: Connection, key_hash: bytes) -> tuple[Player, Progress] | None:
    query = """SELECT id, name, daily_seen, saved_game, saved_daily, preferences, next_lesson, puzzle_streak
        FROM players WHERE key_hash = ?"""
    if not (row := database.execute(query, (key_hash,)).fetchone()):
        return None
    player_id, name, daily_seen, saved, set_aside, choices, *study = row
    progress = Progress(
        daily_seen, _game(saved), _game(set_aside), json.loads(choices), LearningProgress(*study)
    )
    return Player(player_id, name), progress


def _game(text: str | None) -> SavedGame | None:
    """None if it is damaged, which should cost the player one game and not their name."""
    try:
        return packing.unpack_game(json.loads(text)) if text else None
    except packing.DAMAGE:
        log.error("a saved game is damaged, and was dropped")
        return None


def named(database: Connection, folded_name: str) -> Player | None:
    query = "SELECT id, name FROM players WHERE folded_name = ? AND key_hash IS NOT NULL"
    row = database.execute(query, (folded_name,)).fetchone()
    return Player(*row) if row else None


def set_key(database: Connection, player: Player, key_hash: bytes) -> bool:
    query = "UPDATE players SET key_hash = ? WHERE id = ? AND key_hash IS NOT NULL"
    return bool(database.execute(query, (key_hash, player.id)).rowcount)


def removed(database: Connection, players: Collection[Player]) -> set[Player]:
    by_id = {player.id: player for player in players}
    rows = database.execute(
        """SELECT value FROM json_each(?)
        WHERE NOT EXISTS (SELECT 1 FROM players WHERE players.id = value AND key_hash IS NOT NULL)""",
        (json.dumps(list(by_id)),),
    )
    return {by_id[player_id] for (player_id,) in rows}


def remove_name(database: Connection, folded_name: str) -> bool:
    """The row stays, with nothing but the name, so that nobody can claim it again."""
    with schema.transaction(database):
        row = database.execute(
            "SELECT id, name FROM players WHERE folded_name = ?", (folded_name,)
        ).fetchone()
        if row:
            _erase(database, Player(*row))
            database.execute(
                "INSERT INTO players (id, name, folded_name) VALUES (?, ?, ?)", (*row, folded_name)
            )
    return row is not None


def forget(database: Connection, player: Player) -> None:
    with schema.transaction(database):
        if not removed(database, [player]):  # or it would free a name that the operator has barred
            _erase(database, player)


def _erase(database: Connection, player: Player) -> None:
    unclaim(database, player)
    for table in {"games", "records", "tallies", "bests"} & schema.tables(database):  # it may be an old file
        database.execute(f"DELETE FROM {table} WHERE player = ?", (player.id,))
