"""Every SQL statement that reads or writes the data. These block, so they never run on the event loop."""

import json
from collections.abc import Collection
from dataclasses import asdict, dataclass, field
from sqlite3 import Connection

from ..play.records import Player, Progress, Result, Score, Tally
from . import saves


@dataclass(slots=True)
class Changes:
    """Written in one transaction, so a game is never both finished and waiting to be resumed."""

    progress: dict[Player, Progress] = field(default_factory=dict)
    results: list[tuple[Player, Result]] = field(default_factory=list)
    dailies: dict[str, str] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.progress or self.results or self.dailies)


def write(database: Connection, changes: Changes) -> None:
    with database:
        database.execute("BEGIN IMMEDIATE")
        gone = removed(database, {*changes.progress, *(player for player, _ in changes.results)})
        for player, progress in changes.progress.items():
            if player not in gone:
                database.execute(
                    "UPDATE players SET daily_seen = ?, saved_game = ? WHERE id = ?",
                    (*_columns(progress), player.id),
                )
        for player, result in changes.results:
            if player not in gone:
                _add_result(database, player, result)
        for day, code in changes.dailies.items():
            database.execute("INSERT OR IGNORE INTO dailies VALUES (?, ?)", (day, code))


def _add_result(database: Connection, player: Player, result: Result) -> None:
    row = {"player": player.id, **asdict(result)}
    database.execute(
        "INSERT INTO games VALUES (:player, :category, :won, :seconds, :bbbv, :ended, :ranking)", row
    )
    tally = tallies(database, player).get(result.category, Tally()).plus(result)
    database.execute(
        "INSERT OR REPLACE INTO tallies VALUES (?, ?, ?, ?, ?)",
        (player.id, result.category, tally.played, tally.won, tally.best),
    )
    if result.ranking:
        database.execute(
            """INSERT INTO bests VALUES (:player, :ranking, :seconds, :bbbv, :ended)
            ON CONFLICT (player, ranking) DO UPDATE SET seconds = :seconds, bbbv = :bbbv, ended = :ended
            WHERE :seconds < seconds""",
            row,
        )


def claim(
    database: Connection, player: Player, folded_name: str, key_hash: bytes, progress: Progress
) -> bool:
    added = database.execute(
        """INSERT INTO players (id, name, folded_name, key_hash, daily_seen, saved_game)
        VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (folded_name) DO NOTHING""",
        (player.id, player.name, folded_name, key_hash, *_columns(progress)),
    )
    return bool(added.rowcount)


def unclaim(database: Connection, player: Player) -> None:
    database.execute("DELETE FROM players WHERE id = ?", (player.id,))


def _columns(progress: Progress) -> tuple[str, str | None]:
    return progress.daily_seen, saves.encode(progress.saved) if progress.saved else None


def find(database: Connection, key_hash: bytes) -> tuple[Player, Progress] | None:
    query = "SELECT id, name, daily_seen, saved_game FROM players WHERE key_hash = ?"
    for player_id, name, daily_seen, saved in database.execute(query, (key_hash,)):
        return Player(player_id, name), Progress(daily_seen, saves.decode(saved) if saved else None)
    return None


def removed(database: Connection, players: Collection[Player]) -> set[Player]:
    by_id = {player.id: player for player in players}
    rows = database.execute(
        """SELECT value FROM json_each(?)
        WHERE NOT EXISTS (SELECT 1 FROM players WHERE players.id = value AND key_hash IS NOT NULL)""",
        (json.dumps(list(by_id)),),
    )
    return {by_id[player_id] for (player_id,) in rows}


def remove_name(database: Connection, folded_name: str) -> bool:
    """The row stays, without its key, so that nobody can claim the name again."""
    with database:
        database.execute("BEGIN IMMEDIATE")
        row = database.execute("SELECT id FROM players WHERE folded_name = ?", (folded_name,)).fetchone()
        if row:
            database.execute("UPDATE players SET key_hash = NULL, saved_game = NULL WHERE id = ?", row)
            for table in ("games", "tallies", "bests"):
                database.execute(f"DELETE FROM {table} WHERE player = ?", row)
    return row is not None


def scores(database: Connection, ranking: str, count: int, asker: Player | None) -> list[Score]:
    rows = database.execute(
        """SELECT name, seconds, bbbv FROM bests JOIN players ON players.id = player
        WHERE ranking = ? ORDER BY seconds, ended LIMIT ?""",
        (ranking, count),
    )
    best = [Score(place, *row) for place, row in enumerate(rows, 1)]
    if asker and all(score.name != asker.name for score in best):
        own = database.execute(
            """SELECT (SELECT count(*) FROM bests WHERE ranking = own.ranking AND seconds <= own.seconds),
            ?, seconds, bbbv FROM bests AS own WHERE player = ? AND ranking = ?""",
            (asker.name, asker.id, ranking),
        )
        best += (Score(*row) for row in own)
    return best


def tallies(database: Connection, player: Player) -> dict[str, Tally]:
    rows = database.execute("SELECT category, played, won, best FROM tallies WHERE player = ?", (player.id,))
    return {category: Tally(*figures) for category, *figures in rows}


def daily(database: Connection, day: str) -> str | None:
    row = database.execute("SELECT code FROM dailies WHERE day = ?", (day,)).fetchone()
    return row[0] if row else None
