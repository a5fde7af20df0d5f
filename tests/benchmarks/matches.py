"""How soon `results` and `scores rating` answer, with 100,000 stored matches and 500,000 names.

Each match has 3 rounds and 10 racers, spread over all the names, except that every hundredth is a class: 30
racers and 5 rounds, in a league of 40. One in ten was opened by a guest. The store's own query writes the
matches that are asked for, and bulk SQL the rest between them, since that is many times quicker.

One named JSON client asks over a socket. It opened 200 of the matches and raced in 5,000. Each table is
checked against what was stored. The file has just been written, so it is in the system's cache.

Every name has a rating. The higher half have too few rounds to be listed, which is the query's worst case.
"""

import tempfile
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random

from server.play.persistence.match_record import MatchRacer, MatchRecord, places_by_score
from server.play.players.tokens import hash_key_or_ticket
from server.store import matches, schema
from tests.support.process import ServerProcess

from . import scores
from .clients import Bot
from .figures import milliseconds
from .scores import MOST_SECONDS, NAMES, id_of

MATCHES = 100_000
REQUESTS = 1_000  # Of each kind.
ASKER = 0  # The id of the name that asks.
CLASSES = range(0, MATCHES, 100)
SAMPLE = Random("requests").sample(range(MATCHES), REQUESTS)

measure = partial(scores.measure, requests=REQUESTS)


def asker_raced(number):
    return number % 20 == 0


def opener_of(number):
    if number % 500 == 1:
        return ASKER
    return -number if number % 10 == 2 else number + 1  # No name has a negative id, so that is a guest's.


def made_up_match(number):
    random, is_class = Random(number), number % 100 == 0
    racers, rounds = (30, 5) if is_class else (10, 3)
    people = random.sample(range(1, NAMES), racers + 10)
    if asker_raced(number):
        people[0] = ASKER
    by_round = {person: tuple(random.choices(range(racers + 1), k=rounds)) for person in people[:racers]}
    points = {person: sum(each) for person, each in by_round.items()}
    table = tuple(
        MatchRacer(place, person, None, points[person], by_round[person])
        for person, place in places_by_score(points).items()
    )
    league = {person: random.randrange(500) for person in people} if is_class else None
    return MatchRecord(id_of(number), "NOROOM", opener_of(number), rounds, number, table, league)


def add_names(database):
    database.execute(
        """WITH RECURSIVE ids (id) AS (VALUES (0) UNION ALL SELECT id + 1 FROM ids WHERE id + 1 < ?)
        INSERT INTO players (id, name, folded_name, key_hash)
        SELECT id, 'player' || id, 'player' || id, CAST(printf('%032d', id) AS BLOB) FROM ids""",
        (NAMES,),
    )
    database.execute(
        "UPDATE players SET key_hash = ? WHERE id = ?", (hash_key_or_ticket(f"player{ASKER}"), ASKER)
    )
    query = "INSERT INTO ratings SELECT id, id / 200.0, 60, 10 - (id >= ?) FROM players"
    database.execute(query, (NAMES // 2,))


def add_unasked_matches(database, numbers):
    """Add matches of 10 racers, which only fill the tables. A match's row is numbered from 1."""
    database.executemany(
        "INSERT INTO matches VALUES (?1 + 1, ?2, 'NOROOM', ?3, ?3 < 0, 3, ?1, 0)",
        ((number, id_of(number), opener_of(number)) for number in numbers),
    )
    database.executemany(
        f"""INSERT INTO match_racers
        SELECT ?1 + 1, key, key + 1,
            CASE WHEN ?2 AND key = 0 THEN {ASKER} ELSE 1 + (?1 * 10 + key) * 104729 % {NAMES - 1} END,
            NULL, 15, '[5, 5, 5]', ?1
        FROM json_each('{list(range(10))}')""",
        ((number, asker_raced(number)) for number in numbers),
    )


def make_file(path):
    with closing(schema.connect_and_migrate(str(path), lock_seconds=0)) as database:
        database.executescript("PRAGMA cache_size = -300000; PRAGMA journal_mode = OFF; BEGIN")
        add_names(database)
        # Making the largest index afterwards is quicker than adding to it at random.
        query = "SELECT sql FROM sqlite_master WHERE name = 'match_racers_by_person'"
        (make_index,) = database.execute(query).fetchone()
        database.execute("DROP INDEX match_racers_by_person")
        next_number = 0
        for number in sorted({*CLASSES, *SAMPLE}):
            add_unasked_matches(database, range(next_number, number))
            matches.put_match(database, made_up_match(number))
            next_number = number + 1
        add_unasked_matches(database, range(next_number, MATCHES))
        database.execute(make_index)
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
    own = [number for number in reversed(range(MATCHES)) if asker_raced(number) or opener_of(number) == ASKER]
    latest = [id_of(number) for number in own[:20]]
    with tempfile.TemporaryDirectory() as directory:
        make_file(path := Path(directory, "matches.db"))
        print(f"  the file: {path.stat().st_size / 1e6:.0f} MB")
        with ServerProcess(data=path) as server, Bot(server.ports["lobby"]) as bot:
            bot.must(f"login player{ASKER}")  # its key
            measure(bot, "look, which reads nothing, as a yardstick", ["look"], lambda _, r: not r["game"])
            measure_results(bot, "results ID", SAMPLE)
            measure_results(bot, "results ID, of a class in a league", CLASSES)
            measure_results(bot, "results ID csv, of the same", CLASSES, " csv")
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
