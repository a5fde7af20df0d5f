"""How soon `scores` answers with a million stored games.

The data file is made by the server's own schema and filled with seeded games. `tallies` and `bests` are then
summed up from them, as the server would have done game by game. One named JSON client asks for each list in
turn, over a socket, so each answer includes finding its own place. The leaders are checked against the games
themselves. The file has just been written, so it is in the system's cache. The first request is given apart.
"""

import tempfile
import time
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path
from random import Random

from server.commands.scores import SCORES_SHOWN
from server.play.notation import PRESETS
from server.play.rankings import category_of
from server.play.records import Player
from server.play.tokens import key_hash
from server.store import schema
from tests.support.process import ServerProcess

from .clients import Bot
from .figures import milliseconds, percentile, spread, verdict

GAMES, NAMES = 1_000_000, 50_000
REQUESTS = 2_000
RANKINGS = [category_of(level, no_guess) for level in PRESETS.values() for no_guess in (True, False)]

MOST_SECONDS = 0.01


def games(players):
    """Half are won, and every win ranks."""
    random = Random("games")
    for ended in range(GAMES):
        category, won = random.choice(RANKINGS), random.random() < 0.5
        seconds, bbbv = random.uniform(5, 600), random.randrange(10, 250)
        yield random.choice(players).id, ended, category, won, seconds, bbbv, ended, category if won else None


def fill(database):
    database.execute("PRAGMA cache_size = -200000")  # KiB; only for this connection
    with database:
        database.execute("BEGIN")
        players = [Player(number, f"player{number}") for number in range(NAMES)]
        for player in players:
            database.execute(
                "INSERT INTO players (id, name, folded_name, key_hash) VALUES (?1, ?2, ?2, ?3)",
                (player.id, player.name, key_hash(player.name)),
            )
        database.executemany("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, NULL, NULL)", games(players))
        database.execute(
            """INSERT INTO tallies
            SELECT player, category, count(*), sum(won), min(CASE WHEN ranking IS NOT NULL THEN seconds END)
            FROM games NOT INDEXED GROUP BY player, category"""
        )
        database.execute(  # beside min(), SQLite takes the other columns from the row that has the minimum
            """INSERT INTO bests SELECT player, ranking, min(seconds), bbbv, ended, NULL
            FROM games NOT INDEXED WHERE ranking IS NOT NULL GROUP BY player, ranking"""
        )


def true_scores(database, ranking):
    query = """SELECT name, seconds, bbbv FROM games JOIN players ON players.id = player
        WHERE ranking = ? ORDER BY seconds"""
    best = {}
    for name, seconds, bbbv in database.execute(query, (ranking,)):
        best.setdefault(name, {"name": name, "seconds": seconds, "bbbv": bbbv})
        if len(best) == SCORES_SHOWN:
            break
    return list(best.values())


def reply_times(path, expected):
    with ServerProcess(data=path) as server, Bot(server.ports["lobby"]) as bot:
        bot.must("login player0")  # its key
        for ranking in islice(cycle(RANKINGS), 1 + REQUESTS):
            began = time.perf_counter()
            reply = bot.must(f"scores {ranking}")
            yield time.perf_counter() - began
            assert reply["scores"][:SCORES_SHOWN] == expected[ranking], f"wrong scores for {ranking}"


def main():
    print(f"Scores with {GAMES:,} games by {NAMES:,} names (target: p99 {milliseconds(MOST_SECONDS)})")
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory, "scores.db")
        with closing(schema.connect(str(path), lock_seconds=0)) as database:
            fill(database)
            expected = {ranking: true_scores(database, ranking) for ranking in RANKINGS}
        first, *times = reply_times(path, expected)
        print(f"  the first request, on a file of {path.stat().st_size / 1e6:.0f} MB: {milliseconds(first)}")
    print(f"  {REQUESTS:,} more: {spread(times)}{verdict(percentile(times, 99), MOST_SECONDS)}")
