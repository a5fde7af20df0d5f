"""Queries about names. Like all queries they block, so they never run on the event loop."""

import json
import logging
from collections.abc import Callable, Collection, Iterable
from sqlite3 import Connection
from typing import TypeVar

from ..play.persistence.data import Player
from ..play.persistence.player_state import PlayerState
from ..play.persistence.snapshots import UNPACKING_ERRORS, Packed, SoloSnapshot, unpack_activity
from . import ratings, schema

log = logging.getLogger(__name__)

T = TypeVar("T")


def claim_name(
    database: Connection, player: Player, folded_name: str, key_hash: bytes, state: PlayerState
) -> bool:
    """Add a named player, and return False if the name is taken."""
    with schema.transaction(database):
        added = database.execute(
            """INSERT INTO players (id, name, folded_name, key_hash) VALUES (?, ?, ?, ?)
            ON CONFLICT (folded_name) DO NOTHING""",
            (player.id, player.name, folded_name, key_hash),
        )
        set_player_state(database, player, state)
    return bool(added.rowcount)


def rename_player(database: Connection, renamed: Player, folded_name: str) -> bool:
    """Give a player the name in `renamed`, and return False if somebody else has it."""
    query = "UPDATE OR IGNORE players SET name = ?, folded_name = ? WHERE id = ? AND key_hash IS NOT NULL"
    return bool(database.execute(query, (renamed.name, folded_name, renamed.id)).rowcount)


def delete_player_row(database: Connection, player: Player) -> None:
    """Delete a player's row, which frees their name."""
    database.execute("DELETE FROM players WHERE id = ?", (player.id,))


def set_player_state(database: Connection, player: Player, state: PlayerState) -> None:
    """Write a player's state into their row."""
    data = state.pack()
    database.execute(
        """UPDATE players SET daily_seen = :daily_seen, saved_game = :game, saved_daily = :set_aside,
        preferences = :choices, next_lesson = :lesson, puzzle_streak = :streak, paces = :paces,
        allowance_day = :allowance_day, allowance_used = :allowance_used, inputs = :inputs WHERE id = :id""",
        {
            "id": player.id,
            "daily_seen": data["daily_seen"],
            "game": json.dumps(data["game"]) if data["game"] else None,
            "set_aside": json.dumps(data["set_aside"]) if data["set_aside"] else None,
            "choices": json.dumps(data["choices"]),
            "paces": json.dumps(data["paces"]),
            "inputs": json.dumps(data["inputs"]),
            "allowance_day": state.unranked_games.day,
            "allowance_used": state.unranked_games.games,
            **data["study"],
        },
    )


def find_by_key(database: Connection, key_hash: bytes) -> tuple[Player, PlayerState] | None:
    """Return the player whose key has this hash, with their state."""
    query = """SELECT id, name, daily_seen, saved_game, saved_daily, preferences, next_lesson, puzzle_streak,
        paces, inputs, allowance_day, allowance_used FROM players WHERE key_hash = ?"""
    if not (row := database.execute(query, (key_hash,)).fetchone()):
        return None
    player_id, name, daily_seen, game, set_aside, choices, lesson, streak, paces, inputs, *allowance = row
    player = Player(player_id, name)
    state = PlayerState.unpack(
        {
            "daily_seen": daily_seen,
            "choices": json.loads(choices),
            "study": {"lesson": lesson, "streak": streak},
            "unranked_games": allowance,
            "paces": json.loads(paces),
            "inputs": json.loads(inputs),
        }
    )
    return player, state._replace(
        rating=ratings.read_rating(database, player),
        activity=_unpack_or_drop(unpack_activity, game),
        daily_set_aside=_unpack_or_drop(SoloSnapshot.unpack, set_aside),
    )


def _unpack_or_drop(unpack: Callable[[Packed], T], text: str | None) -> T | None:
    """Return a saved game, or None if it is damaged, so that its player can still log in."""
    try:
        return unpack(json.loads(text)) if text else None
    except UNPACKING_ERRORS:
        log.error("a saved game is damaged, and was dropped")
        return None


def find_by_name(database: Connection, folded_name: str) -> Player | None:
    """Return the player with a name, given in its folded form."""
    query = "SELECT id, name FROM players WHERE folded_name = ? AND key_hash IS NOT NULL"
    row = database.execute(query, (folded_name,)).fetchone()
    return Player(*row) if row else None


def set_key(database: Connection, player: Player, key_hash: bytes) -> bool:
    """Replace a player's key, and return False if the player has been removed."""
    query = "UPDATE players SET key_hash = ? WHERE id = ? AND key_hash IS NOT NULL"
    return bool(database.execute(query, (key_hash, player.id)).rowcount)


def read_names(database: Connection, player_ids: Iterable[int | None]) -> dict[int, str]:
    """Return the present names of those of these ids that belong to a player."""
    query = """SELECT players.id, name FROM json_each(?) JOIN players ON players.id = value
        WHERE key_hash IS NOT NULL"""
    return dict(database.execute(query, (json.dumps(list(player_ids)),)))


def find_removed_players(database: Connection, players: Collection[Player]) -> set[Player]:
    """Return those of `players` who have been removed or forgotten."""
    names = read_names(database, (player.id for player in players))
    return {player for player in players if player.id not in names}
