"""Queries about finished games, and the daily boards."""

from dataclasses import fields, replace
from sqlite3 import Connection

from ..play.persistence.data import LATEST_WINS, LifetimeStats, Player, Result, WinTally
from ..play.persistence.guest_history import GuestHistory
from ..play.persistence.rankings import day_of_ranking
from ..play.persistence.record import GameRecord
from . import records

_GAMES_DURING_A_ROUND = 100  # A racer who leaves a round is taken to play no more than this before it ends.


def add_result(
    database: Connection, player: Player, result: Result, record: GameRecord | None = None
) -> None:
    """Store a finished game in a player's history, totals and best times."""
    _add_to_history(database, player, result, record)
    add_solo_game_to_totals(database, player, result)
    records.prune_old_records(database, player)


def add_solo_game_to_totals(database: Connection, player: Player, result: Result) -> None:
    """Count a finished solo game in a player's totals. Races are counted by `increment_race_counts`."""
    if result.is_solo:
        _add_to_tally(database, player, result.category, WinTally.from_result(result))


def add_guest_history(database: Connection, player: Player, history: GuestHistory) -> None:
    """Store the games that a guest played under the name that they have just taken."""
    for category, tally in history.tallies.items():
        _add_to_tally(database, player, category, tally)
    for guest_result, record in history.entries:
        result = guest_result.as_named_result()
        _add_to_history(database, player, result, record)
        if result.ranking:  # The win came to rank after the guest's tally counted it.
            _add_to_tally(database, player, result.category, WinTally(best=result.seconds))
    increment_race_counts(database, player, history.races)


def increment_race_counts(database: Connection, player: Player, races: WinTally) -> None:
    """Add to a player's counts of races played and won."""
    database.execute(
        "UPDATE players SET races_played = races_played + ?, races_won = races_won + ? WHERE id = ?",
        (races.played, races.won, player.id),
    )


def _add_to_history(database: Connection, player: Player, result: Result, record: GameRecord | None) -> None:
    (last,) = database.execute("SELECT max(number) FROM games WHERE player = ?", (player.id,)).fetchone()
    # `asdict` would copy every value, which measured a third of the cost of storing a game.
    row = {field.name: getattr(result, field.name) for field in fields(result)}
    row |= {"player": player.id, "number": (last or 0) + 1}
    database.execute(
        """INSERT INTO games
        VALUES (:player, :number, :category, :won, :seconds, :bbbv, :ended, :ranking, :level, :mistakes,
            :moves, :place, :racers)""",
        row,
    )
    if record:
        records.add_record(database, player, row["number"], record)
    if result.ranking:
        database.execute(
            """INSERT INTO bests VALUES (:player, :ranking, :seconds, :bbbv, :ended, :id)
            ON CONFLICT (player, ranking)
            DO UPDATE SET seconds = :seconds, bbbv = :bbbv, ended = :ended, record = :id
            WHERE :seconds < seconds""",
            row,
        )


def _add_to_tally(database: Connection, player: Player, category: str, more: WinTally) -> None:
    tally = _tallies(database, player).get(category, WinTally()) + more
    database.execute(
        "INSERT OR REPLACE INTO tallies VALUES (?, ?, ?, ?, ?)",
        (player.id, category, tally.played, tally.won, tally.best),
    )


def _tallies(database: Connection, player: Player) -> dict[str, WinTally]:
    rows = database.execute("SELECT category, played, won, best FROM tallies WHERE player = ?", (player.id,))
    return {category: WinTally(*figures) for category, *figures in rows}


def read_lifetime_stats(database: Connection, player: Player) -> LifetimeStats:
    """Return a player's totals for each category and for races, and the days of their ranked dailies."""
    races = database.execute("SELECT races_played, races_won FROM players WHERE id = ?", (player.id,))
    rankings = database.execute("SELECT ranking FROM bests WHERE player = ?", (player.id,))
    days = {day for (ranking,) in rankings if (day := day_of_ranking(ranking))}
    tallies = _tallies(database, player)
    wins = [win for category in tallies for win in _latest_wins(database, player, category)]
    return LifetimeStats(tallies, WinTally(*races.fetchone() or ()), wins, days)


def _latest_wins(database: Connection, player: Player, category: str) -> list[Result]:
    rows = database.execute(
        """SELECT seconds, bbbv, ended, ranking, level, moves FROM games INDEXED BY wins_by_category
        WHERE player = ? AND category = ? AND won ORDER BY number DESC LIMIT ?""",
        (player.id, category, LATEST_WINS),
    )
    return [replace(Result(category, True, *figures), moves=moves) for *figures, moves in rows]


def read_history(database: Connection, player: Player, skip: int, count: int) -> list[Result]:
    """Return `count` of a player's results, newest first, after skipping `skip`."""
    rows = database.execute(
        """SELECT category, won, seconds, bbbv, ended, ranking, level,
            (SELECT id FROM records WHERE player = page.player AND game = number), mistakes, place, racers
        FROM (SELECT * FROM games WHERE player = ? ORDER BY number DESC LIMIT ? OFFSET ?) AS page
        ORDER BY number DESC""",
        (player.id, count, skip),
    )
    return [
        replace(Result(category, bool(won), *rest), place=place, racers=racers)
        for category, won, *rest, place, racers in rows
    ]


def set_race_place(database: Connection, player: Player | None, game: Result) -> None:
    """Store the place that a game earned in its race, and how many raced.

    A game with no record is looked for by its figures, among the latest of its `player`.
    """
    if game.id:
        row = database.execute("SELECT player, game FROM records WHERE id = ?", (game.id,)).fetchone()
    else:
        assert player
        row = database.execute(
            """SELECT player, number FROM (SELECT * FROM games WHERE player = ? ORDER BY number DESC LIMIT ?)
            WHERE (category, seconds, bbbv) = (?, ?, ?) AND place IS NULL ORDER BY number DESC""",
            (player.id, _GAMES_DURING_A_ROUND, game.category, game.seconds, game.bbbv),
        ).fetchone()
    if row:
        query = "UPDATE games SET place = ?, racers = ? WHERE player = ? AND number = ?"
        database.execute(query, (game.place, game.racers, *row))


def set_mistake_count(database: Connection, record_id: str, mistakes: int) -> None:
    """Store how many mistakes a review found in a game."""
    database.execute(
        """UPDATE games SET mistakes = ?
        WHERE (player, number) = (SELECT player, game FROM records WHERE id = ?)""",
        (mistakes, record_id),
    )


def add_daily_code(database: Connection, day: str, code: str) -> None:
    """Store the board code of a day's daily, unless that day already has one."""
    database.execute("INSERT OR IGNORE INTO dailies VALUES (?, ?)", (day, code))


def find_daily_code(database: Connection, day: str) -> str | None:
    """Return the board code of a day's daily, or None."""
    row = database.execute("SELECT code FROM dailies WHERE day = ?", (day,)).fetchone()
    return row[0] if row else None
