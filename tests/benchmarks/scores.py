"""How large a record is, and how soon `scores`, `history` and `replay` answer with a million stored games.

Records are of seeded no-guess boards, cleared in a random order with flags and no chord, which takes more
moves than skilled play does. Their size is the growth of a file to which the store adds them.

The large file is made in format 1 and upgraded, which is timed. Then each game is given a record: an Expert
one for every hundredth, and a Beginner one for the rest. One named JSON client asks over a socket. It has
1,000 games, and is last of 500,000 names on one list. It replays Expert records picked at random. The leaders
are checked against the games themselves. The file has just been written, so it is in the system's cache.
"""

import sqlite3
import tempfile
import time
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path
from random import Random

from server.commands.scores import SCORES_SHOWN
from server.engine.classic import ClassicGame, MineLayout, Move, MoveKind
from server.engine.grid import cells_in
from server.engine.level import BEGINNER, EXPERT
from server.play.language.notation import PRESETS
from server.play.move_log import MoveLog
from server.play.persistence.data import Player, Result
from server.play.persistence.rankings import stats_category
from server.play.persistence.record import GameRecord
from server.play.players.tokens import ALPHABET, RECORD_ID_LENGTH, hash_key_or_ticket
from server.solver.generator import generate_no_guess_minefield
from server.store import games, schema
from server.store.migrations import MIGRATIONS
from tests.support.process import ServerProcess

from .clients import Bot
from .figures import KIB, milliseconds, percentile, spread, verdict

GAMES, NAMES, OWN_GAMES = 1_000_000, 500_000, 1_000
RECORDS, REQUESTS = 500, 2_000
RANKINGS = [stats_category(level, no_guess) for level in PRESETS.values() for no_guess in (True, False)]
CROWDED = RANKINGS[0]

MOST_SECONDS, MOST_BYTES = 0.01, 2 * KIB


def id_of(number):
    """Distinct, and in no order."""
    scattered = number * 48_271_000_003 % len(ALPHABET) ** RECORD_ID_LENGTH
    return "".join(
        ALPHABET[scattered // len(ALPHABET) ** at % len(ALPHABET)] for at in range(RECORD_ID_LENGTH)
    )


def played(level, number):
    random, log, seconds = Random(number), MoveLog(), 0.0
    layout = MineLayout(
        generate_no_guess_minefield(level.grid, level.mines, level.centre, random), level.centre
    )
    game, cells = ClassicGame.with_first_cell_open(level, layout), list(cells_in(level.grid.all_cells))
    for cell in random.sample(cells, len(cells)):
        if moves := game.play(
            [Move(MoveKind.FLAG if layout.field.is_mine(cell) else MoveKind.DIG, cell)]
        ).played:
            seconds += random.expovariate(2)
            log.add_line(seconds, moves)
    return GameRecord(id_of(number), "", 0, level, layout, 1, True, True, True, seconds, 0.0, None, log)


def measure_records(path):
    records = [played(EXPERT, number) for number in range(RECORDS)]
    with closing(schema.connect_and_migrate(str(path), lock_seconds=0)) as database:
        empty = database.execute("PRAGMA page_count").fetchone()[0]
        database.execute("BEGIN")
        for record in records:
            result = Result("expert", True, record.seconds, 170, time.time(), None, "30x16/99", record.id)
            games.add_result(database, Player(1 << 62, ""), result, record)
        pages, page_size = database.execute("SELECT * FROM pragma_page_count, pragma_page_size").fetchone()
    each, moves = (
        (pages - empty) * page_size / RECORDS,
        percentile([len(record.log) for record in records], 50),
    )
    largest = max(len(record.pack()) for record in records)
    print(f"An Expert record of {moves} moves (target: {MOST_BYTES:,} bytes)")
    print(f"  {each:,.0f} bytes of the file; the largest is {largest:,} by itself{verdict(each, MOST_BYTES)}")


def results():
    """Each name wins once on the crowded list. Of the other games half are won, and every win ranks."""
    random = Random("games")
    for ended in range(GAMES):
        player, category, won = ended, CROWDED, True
        if ended >= NAMES:
            player = random.randrange(1, NAMES) if ended < GAMES - OWN_GAMES + 1 else 0
            category, won = random.choice(RANKINGS[1:]), random.random() < 0.5
        seconds = round(random.uniform(5, 600), 3) if ended else 601
        yield player, category, won, seconds, random.randrange(10, 250), ended, category if won else None


def fill_version_1(database):
    for statement in MIGRATIONS[0]:
        database.execute(statement)
    names = ((number, f"player{number}", hash_key_or_ticket(f"player{number}")) for number in range(NAMES))
    database.executemany(
        "INSERT INTO players (id, name, folded_name, key_hash) VALUES (?1, ?2, ?2, ?3)", names
    )
    database.executemany("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?)", results())
    database.execute(  # beside min(), SQLite takes the other columns from the row that has the minimum
        """INSERT INTO bests SELECT player, ranking, min(seconds), bbbv, ended
        FROM games NOT INDEXED WHERE ranking IS NOT NULL GROUP BY player, ranking"""
    )
    database.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
    database.execute("PRAGMA user_version = 1")


def add_records(database):
    database.create_function("id_of", 1, id_of)
    database.execute(
        """INSERT INTO records SELECT id_of(number), player, number, length(body), body
        FROM (SELECT *, CASE number % 100 WHEN 0 THEN ? ELSE ? END AS body FROM games)""",
        (played(EXPERT, 0).pack(), played(BEGINNER, 0).pack()),
    )


def true_leaders(database, ranking):
    query = """SELECT name, seconds FROM games JOIN players ON players.id = player
        WHERE ranking = ? ORDER BY seconds, ended LIMIT 1000"""
    best = {}
    for name, seconds in database.execute(query, (ranking,)):
        best.setdefault(name, seconds)
    return list(best.items())[:SCORES_SHOWN]


def make_large_file(path):
    def in_one_go(fill):
        with closing(sqlite3.connect(path)) as database, database:
            database.executescript("PRAGMA cache_size = -300000; PRAGMA journal_mode = OFF; BEGIN")
            return fill(database)

    in_one_go(fill_version_1)
    began = time.perf_counter()
    schema.connect_and_migrate(str(path), lock_seconds=0).close()
    print(f"  upgrading it from format 1: {time.perf_counter() - began:.1f} s")
    in_one_go(add_records)
    return in_one_go(lambda database: {ranking: true_leaders(database, ranking) for ranking in RANKINGS})


def measure(bot, title, lines, is_right, requests=REQUESTS):
    times = []
    for line in islice(cycle(lines), requests):
        began = time.perf_counter()
        reply = bot.must(line)
        times.append(time.perf_counter() - began)
        assert is_right(line.partition(" ")[2], reply), f"a wrong reply to {line}"
    print(f"  {title}: {spread(times)}{verdict(percentile(times, 99), MOST_SECONDS)}")


def measure_replies(path):
    def has_leaders(ranking, reply):
        return [(score["name"], score["seconds"]) for score in reply["scores"][:SCORES_SHOWN]] == leaders[
            ranking
        ]

    print(f"{GAMES:,} games by {NAMES:,} names (target: p99 {milliseconds(MOST_SECONDS)})")
    leaders, random = make_large_file(path), Random("requests")
    pages = [f"history {page + 1}" for page in range(OWN_GAMES // 20)]
    replays = [f"replay {id_of(100 * random.randint(1, GAMES // 100))}" for _ in range(REQUESTS)]
    began = time.perf_counter()
    with ServerProcess(data=path) as server, Bot(server.ports["lobby"]) as bot:
        print(f"  starting on its {path.stat().st_size / 1e6:.0f} MB: {time.perf_counter() - began:.1f} s")
        bot.must("login player0")  # its key
        measure(
            bot, "look, which reads nothing, as a yardstick", ["look"], lambda _, reply: not reply["game"]
        )
        measure(bot, "scores", [f"scores {ranking}" for ranking in RANKINGS], has_leaders)
        measure(
            bot, "scores, as the last name", [f"scores {CROWDED}"], lambda _, r: f"\n{NAMES}. " in r["text"]
        )
        measure(bot, "history", pages, lambda _, reply: len(reply["history"]) == 20)
        measure(bot, "replay", replays, lambda wanted, reply: reply["replay"]["id"] == wanted)


def main():
    with tempfile.TemporaryDirectory() as directory:
        measure_records(Path(directory, "records.db"))
        measure_replies(Path(directory, "large.db"))
