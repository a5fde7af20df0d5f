"""Erasing a name from every table of the data file.

Whatever stores something about a name is listed here, in `PLAYER_TABLES` or `ERASERS`. Both `forget` and the
operator's `remove-name` go through them. The second may meet a file of an older format, so a table that the
file lacks is passed over.
"""

from collections.abc import Callable
from sqlite3 import Connection

from ..play.persistence.data import Player
from . import matches, players, saved_room_names, schema

# A name's rows in these tables are deleted. Each has a column `player`.
PLAYER_TABLES = [
    "games",
    "records",
    "tallies",
    "bests",
    "league_points",
    "ratings",
]

# These tables hold data that a name shares with others, and each function makes the name a guest's there.
# A function may be run again for the same player, and after the player's own row has gone.
ERASERS: dict[str, Callable[[Connection, Player], object]] = {
    "matches": matches.anonymise_in_matches,
    "saved_rooms": saved_room_names.anonymise_in_saved_rooms,
}


def erase_and_free_name(database: Connection, player: Player) -> None:
    """Erase a player and all their games at their own request, and free the name."""
    with schema.transaction(database):
        if not players.find_removed_players(database, [player]):  # A name that is barred must stay barred.
            erase_player_related_rows(database, player)
            players.delete_player_row(database, player)


def erase_and_bar_name(database: Connection, folded_name: str) -> bool:
    """Erase a player for the operator, and return whether the name existed.

    A row stays with nothing but the name, so that nobody can claim it again.
    """
    with schema.transaction(database):
        query = "SELECT id, name FROM players WHERE folded_name = ?"
        if row := database.execute(query, (folded_name,)).fetchone():
            player = Player(*row)
            erase_player_related_rows(database, player)
            players.delete_player_row(database, player)
            database.execute(
                "INSERT INTO players (id, name, folded_name) VALUES (?, ?, ?)", (*row, folded_name)
            )
    return row is not None


def erase_player_related_rows(database: Connection, player: Player) -> None:
    """Erase a player from every table but `players`."""
    present = schema.table_names(database)
    for table, erase in ERASERS.items():
        if table in present:
            erase(database, player)
    for table in PLAYER_TABLES:
        if table in present:
            database.execute(f"DELETE FROM {table} WHERE player = ?", (player.id,))
