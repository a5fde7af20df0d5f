"""How soon `results` and `scores rating` answer, with 100,000 stored matches and 500,000 names.

Each match has 3 rounds and 10 racers, picked at random, except that every hundredth is a class: 30 racers
and 5 rounds, in a league of 40. The store's own query writes them, one in ten as opened by a guest. One named
JSON client asks over a socket. It opened 200 of the matches and raced in 5,000. Each table is checked against
what was stored. The file has just been written, so it is in the system's cache.

Every name has a rating. The higher half have too few rounds to be listed, which is the query's worst case.
"""

import tempfile
from contextlib import closing
from pathlib import Path
from random import Random

from server.play.persistence.match_record import MatchRacer, MatchRecord, places_by_score
from server.play.players.tokens import key_hash
from server.store import matches, schema
from tests.support.process import ServerProcess

from .clients import Bot
from .figures import milliseconds
from .scores import MOST_SECONDS, NAMES, REQUESTS, id_of, measure

MATCHES = 100_000
ASKER = 0  # The id of the name that asks.


def made_up_match(number):
    random, is_class = Random(number), number % 100 == 0
    racers, rounds = (30, 5) if is_class else (10, 3)
    people = random.sample(range(1, NAMES), racers + 10)
    if number % 20 == 0:
        people[0] = ASKER
    by_round = {person: tuple(random.choices(range(racers + 1), k=rounds)) for person in people[:racers]}
    points = {person: sum(each) for person, each in by_round.items()}
    table = tuple(
        MatchRacer(place, person, None, points[person], by_round[person])
        for person, place in places_by_score(points).items()
    )
    opener = ASKER if number % 500 == 1 else -number if number % 10 == 2 else people[-1]
    league = {person: random.randrange(500) for person in people} if is_class else None
    return MatchRecord(id_of(number), "NOROOM", opener, rounds, number, table, league)


def make_file(path):
    with closing(schema.connect(str(path), lock_seconds=0)) as database:
        database.executescript("PRAGMA cache_size = -300000; PRAGMA journal_mode = OFF; BEGIN")
        names = ((number, f"player{number}", key_hash(f"player{number}")) for number in range(NAMES))
        database.executemany(
            "INSERT INTO players (id, name, folded_name, key_hash) VALUES (?1, ?2, ?2, ?3)", names
        )
        rated = ((number, number / 200, 9 if number >= NAMES // 2 else 10) for number in range(NAMES))
        database.executemany("INSERT INTO ratings VALUES (?, ?, 60, ?)", rated)
        for number in range(MATCHES):
            matches.put_match(database, made_up_match(number))
        database.execute("COMMIT")
        assert database.execute("SELECT count(*) FROM matches").fetchone() == (MATCHES,)


def measure_results(bot, title, numbers, suffix=""):
    stored = {id_of(number): made_up_match(number) for number in numbers}

    def is_right(typed, reply):
        record = stored[typed.split()[0]]
        table = [(f"player{racer.person_id}", racer.points) for racer in record.racers]
        shown = [(row["name"], row["points"]) for row in reply["match"]["table"]]
        return shown == table and len(reply["match"]["league"] or ()) == len(record.league_before or ())

    measure(bot, title, [f"results {match_id}{suffix}" for match_id in stored], is_right)


def main():
    print(f"{MATCHES:,} matches and {NAMES:,} names (target: p99 {milliseconds(MOST_SECONDS)})")
    own = [number for number in reversed(range(MATCHES)) if number % 20 == 0 or number % 500 == 1]
    latest = [id_of(number) for number in own[:20]]
    with tempfile.TemporaryDirectory() as directory:
        make_file(path := Path(directory, "matches.db"))
        print(f"  the file: {path.stat().st_size / 1e6:.0f} MB")
        with ServerProcess(data=path) as server, Bot(server.ports["lobby"]) as bot:
            bot.must(f"login player{ASKER}")  # its key
            measure(bot, "look, which reads nothing, as a yardstick", ["look"], lambda _, r: not r["game"])
            measure_results(bot, "results ID", Random("requests").sample(range(MATCHES), REQUESTS))
            measure_results(bot, "results ID, of a class in a league", range(0, MATCHES, 100))
            measure_results(bot, "results ID csv, of the same", range(0, MATCHES, 100), " csv")
            measure(bot, "results", ["results"], lambda _, r: r["match"]["id"] == latest[0])
            measure(
                bot, "results all", ["results all"], lambda _, r: [m["id"] for m in r["matches"]] == latest
            )
            best = [f"player{NAMES // 2 - place}" for place in range(1, 21)]
            measure(
                bot,
                "scores rating",
                ["scores rating"],
                lambda _, r: [n["name"] for n in r["ratings"]] == best,
            )
