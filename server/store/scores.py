"""Queries about the lists of best times. Of equal times, the one that was set first comes first."""

from sqlite3 import Connection

from ..play.persistence.data import Player, Score

# As `best_counts` is laid out: a span is a 64th of a second, or 64 spans of the next finer scale.
_TICKS_A_SECOND, _SHIFTS = 64, (0, 6, 12, 18)
_MODEST_PLACE = 100  # the very last time may be of a game that was left for a week


def leaders(database: Connection, ranking: str, count: int, asker: Player | None) -> list[Score]:
    rows = database.execute(
        """SELECT name, seconds, bbbv, ended, record FROM bests JOIN players ON players.id = player
        WHERE ranking = ? ORDER BY seconds, ended, player LIMIT ?""",
        (ranking, count),
    )
    best = [Score(place, *row) for place, row in enumerate(rows, 1)]
    if asker and all(score.name != asker.name for score in best) and (own := of(database, ranking, asker)):
        best.append(own)
    return best


def of(database: Connection, ranking: str, player: Player) -> Score | None:
    query = "SELECT seconds, bbbv, ended, record FROM bests WHERE player = ? AND ranking = ?"
    for seconds, bbbv, ended, record in database.execute(query, (player.id, ranking)).fetchall():
        return Score(
            place(database, ranking, seconds, ended, player), player.name, seconds, bbbv, ended, record
        )
    return None


def rival(database: Connection, ranking: str, player: Player | None) -> str | None:
    """The record of the next time above the player's. With no time of their own, a modest one."""
    query = "SELECT record FROM bests WHERE ranking = ? AND record IS NOT NULL AND "
    own = player and of(database, ranking, player)
    if own:
        faster = database.execute(query + "seconds < ? ORDER BY seconds DESC LIMIT 1", (ranking, own.seconds))
        rest = database.execute(query + "seconds >= ? ORDER BY seconds LIMIT 1", (ranking, own.seconds))
        rows = faster.fetchall() + rest.fetchall()
    else:
        best = database.execute(query + "true ORDER BY seconds LIMIT ?", (ranking, _MODEST_PLACE))
        rows = best.fetchall()[-1:]
    return rows[0][0] if rows else None


def place(database: Connection, ranking: str, seconds: float, ended: float, player: Player) -> int:
    """Counts one by one only those within a 64th of a second. The rest are a few hundred sums at most."""
    tick = int(seconds * _TICKS_A_SECOND)
    (ahead,) = database.execute(
        """SELECT count(*) FROM bests WHERE ranking = ? AND seconds BETWEEN ? AND ?
        AND (seconds, ended, player) < (?, ?, ?)""",
        (ranking, tick / _TICKS_A_SECOND, seconds, seconds, ended, player.id),
    ).fetchone()
    start = 0
    for shift in reversed(_SHIFTS):
        ahead += database.execute(
            "SELECT total(names) FROM best_counts WHERE ranking = ? AND shift = ? AND span >= ? AND span < ?",
            (ranking, shift, start >> shift, tick >> shift),
        ).fetchone()[0]
        start = tick >> shift << shift
    return int(ahead) + 1
