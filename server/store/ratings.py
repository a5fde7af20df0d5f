"""Queries about names' ratings. A name that has never been rated has no row."""

from collections.abc import Iterable
from sqlite3 import Connection

from ..play.persistence.data import Player
from ..play.persistence.rating import LISTED_AFTER_ROUNDS, Rating, RatingChange, RatingRow


def read_rating(database: Connection, player: Player) -> Rating:
    """Return a name's rating."""
    query = "SELECT value, deviation, rounds FROM ratings WHERE player = ?"
    return Rating(*database.execute(query, (player.id,)).fetchone() or ())


def read_ratings(database: Connection, players: Iterable[Player]) -> dict[Player, Rating]:
    """Return the rating of each of these names."""
    return {player: read_rating(database, player) for player in players}


def set_rating(database: Connection, player: Player, rating: Rating) -> None:
    """Store a name's rating, in place of any that it has."""
    database.execute("INSERT OR REPLACE INTO ratings VALUES (?, ?, ?, ?)", (player.id, *rating))


def add_rating_change(database: Connection, player: Player, change: RatingChange) -> None:
    """Add one round's change to a name's rating."""
    set_rating(database, player, read_rating(database, player).with_change(change))


def read_best_ratings(database: Connection, count: int) -> list[RatingRow]:
    """Return the `count` best of the names that have raced enough rounds to be listed."""
    # The number of rounds is written into the query, so that SQLite can see that its partial index applies.
    rows = database.execute(
        f"""SELECT name, value, deviation, rounds FROM ratings JOIN players ON players.id = player
        WHERE rounds >= {LISTED_AFTER_ROUNDS} ORDER BY value DESC, player LIMIT ?""",
        (count,),
    )
    return [RatingRow(name, Rating(*rating)) for name, *rating in rows]
