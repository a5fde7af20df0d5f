"""Queries about the lists of best times. Of equal times, the one that was set first comes first."""

from sqlite3 import Connection

from ..play.persistence.data import BestTimeRow, Player

# As `best_counts` is laid out: a span is a 64th of a second, or 64 spans of the next finer scale.
_TICKS_A_SECOND = 64
_SHIFTS = 0, 6, 12, 18
_MODEST_PLACE = 100  # The very last time may be that of a game which was left for a week.


def read_leaderboard(
    database: Connection, ranking: str, count: int, asker: Player | None
) -> list[BestTimeRow]:
    """Return the best `count` scores of a ranking, and then the asker's if that is further down."""
    rows = database.execute(
        """SELECT name, seconds, bbbv, ended, record FROM bests JOIN players ON players.id = player
        WHERE ranking = ? ORDER BY seconds, ended, player LIMIT ?""",
        (ranking, count),
    )
    best = [BestTimeRow(place, *row) for place, row in enumerate(rows, 1)]
    if (
        asker
        and all(score.name != asker.name for score in best)
        and (own := find_best_score(database, ranking, asker))
    ):
        best.append(own)
    return best


def find_best_score(database: Connection, ranking: str, player: Player) -> BestTimeRow | None:
    """Return a player's best time and place in a ranking, or None if they have none."""
    query = "SELECT seconds, bbbv, ended, record FROM bests WHERE player = ? AND ranking = ?"
    if not (row := database.execute(query, (player.id, ranking)).fetchone()):
        return None
    seconds, bbbv, ended, record = row
    place = leaderboard_place(database, ranking, seconds, ended, player)
    return BestTimeRow(place, player.name, seconds, bbbv, ended, record)


def find_rival_record_id(database: Connection, ranking: str, player: Player | None) -> str | None:
    """Return the id of a recorded game for a player to race against: the next faster one on the list.

    A player with no time of their own gets a modest one.
    """
    query = "SELECT record FROM bests WHERE ranking = ? AND record IS NOT NULL AND "
    own = find_best_score(database, ranking, player) if player else None
    if own:
        faster = database.execute(query + "seconds < ? ORDER BY seconds DESC LIMIT 1", (ranking, own.seconds))
        rest = database.execute(query + "seconds >= ? ORDER BY seconds LIMIT 1", (ranking, own.seconds))
        rows = faster.fetchall() + rest.fetchall()
    else:
        best = database.execute(query + "true ORDER BY seconds LIMIT ?", (ranking, _MODEST_PLACE))
        rows = best.fetchall()[-1:]
    return rows[0][0] if rows else None


def leaderboard_place(
    database: Connection, ranking: str, seconds: float, ended: float, player: Player
) -> int:
    """Return the place, counting from 1, that a time has in a ranking.

    Only the times within a 64th of a second are counted one by one. The rest come from `best_counts`, as a
    few hundred sums at most.
    """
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
