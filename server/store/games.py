"""Queries about finished games, and the daily boards."""

from dataclasses import asdict
from sqlite3 import Connection

from ..play.records import Player, Result, Tally


def add(database: Connection, player: Player, result: Result) -> None:
    row = {"player": player.id, **asdict(result)}
    database.execute(
        """INSERT INTO games SELECT :player, ifnull(max(number), 0) + 1,
        :category, :won, :seconds, :bbbv, :ended, :ranking, NULL, NULL FROM games WHERE player = :player""",
        row,
    )
    tally = tallies(database, player).get(result.category, Tally()).plus(result)
    database.execute(
        "INSERT OR REPLACE INTO tallies VALUES (?, ?, ?, ?, ?)",
        (player.id, result.category, tally.played, tally.won, tally.best),
    )
    if result.ranking:
        database.execute(
            """INSERT INTO bests VALUES (:player, :ranking, :seconds, :bbbv, :ended, NULL)
            ON CONFLICT (player, ranking) DO UPDATE SET seconds = :seconds, bbbv = :bbbv, ended = :ended
            WHERE :seconds < seconds""",
            row,
        )


def tallies(database: Connection, player: Player) -> dict[str, Tally]:
    rows = database.execute("SELECT category, played, won, best FROM tallies WHERE player = ?", (player.id,))
    return {category: Tally(*figures) for category, *figures in rows}


def add_daily(database: Connection, day: str, code: str) -> None:
    database.execute("INSERT OR IGNORE INTO dailies VALUES (?, ?)", (day, code))


def daily(database: Connection, day: str) -> str | None:
    row = database.execute("SELECT code FROM dailies WHERE day = ?", (day,)).fetchone()
    return row[0] if row else None
