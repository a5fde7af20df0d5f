"""Queries about stored matches and their leagues. `play/persistence/match_record.py` explains the design."""

import json
from sqlite3 import Connection

from ..play.persistence.data import Player
from ..play.persistence.match_record import GHOST_LABEL, MatchRacer, MatchRecord, MatchSummary, MatchWithNames
from . import players

MOST_MATCHES_OF_A_NAME = 200
MOST_MATCHES_OF_GUESTS = 10_000  # This is for all guests together.


def put_match(database: Connection, record: MatchRecord) -> None:
    """Store a match in place of any earlier state of it, so that storing it twice counts nothing twice.

    A name that has been erased since the record was made is left out.
    """
    names = players.read_names(database, [record.opener_id, *record.league_points_after()])
    by_guest = record.opener_id not in names
    in_league = record.league_before is not None
    # A trigger deletes a match's racers and league with it.
    is_new = not database.execute("DELETE FROM matches WHERE id = ?", (record.id,)).rowcount
    number = database.execute(
        "INSERT INTO matches VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
        (record.id, record.room_code, record.opener_id, by_guest, record.rounds, record.ended, in_league),
    ).lastrowid
    racers = []
    for position, (place, person_id, label, points, rounds) in enumerate(record.racers):
        person = person_id if label or person_id in names else None
        racers.append((number, position, place, person, label, points, json.dumps(rounds), record.ended))
    database.executemany("INSERT INTO match_racers VALUES (?, ?, ?, ?, ?, ?, ?, ?)", racers)
    league = record.league_before or {}
    database.executemany(
        "INSERT INTO league_points VALUES (?, ?, ?)",
        [(number, player_id, points) for player_id, points in league.items() if player_id in names],
    )
    if is_new:
        _prune(database, None if by_guest else record.opener_id)


def _prune(database: Connection, player_id: int | None) -> None:
    """Delete the oldest matches that a name opened, or with None that guests did, beyond their limit."""
    if player_id is None:
        whose, most = "by_guest", MOST_MATCHES_OF_GUESTS
    else:
        whose, most = "opener = :player", MOST_MATCHES_OF_A_NAME
    database.execute(
        f"""DELETE FROM matches WHERE number IN
        (SELECT number FROM matches WHERE {whose} ORDER BY ended DESC, number DESC LIMIT -1 OFFSET :most)""",
        {"player": player_id, "most": most},
    )


def find_match(database: Connection, match_id: str, latest: MatchRecord | None) -> MatchWithNames | None:
    """Return the match with this id, and its names. The `latest` record, if any, replaces the file's."""
    if not (record := latest or _read_record(database, match_id)):
        return None
    return MatchWithNames(record, players.read_names(database, record.player_ids()))


def _read_record(database: Connection, match_id: str) -> MatchRecord | None:
    query = "SELECT number, room, opener, rounds, ended, in_league FROM matches WHERE id = ?"
    if not (row := database.execute(query, (match_id,)).fetchone()):
        return None
    number, room_code, opener_id, rounds, ended, in_league = row
    query = "SELECT place, person, label, points, rounds FROM match_racers WHERE match = ? ORDER BY position"
    racers = tuple(
        MatchRacer(place, person_id, label, points, tuple(json.loads(by_round)))
        for place, person_id, label, points, by_round in database.execute(query, (number,))
    )
    league = dict(database.execute("SELECT player, points FROM league_points WHERE match = ?", (number,)))
    return MatchRecord(match_id, room_code, opener_id, rounds, ended, racers, league if in_league else None)


def list_matches(database: Connection, person_id: int, count: int) -> list[MatchSummary]:
    """Return the last `count` matches that a player or a guest opened or raced in, newest first."""
    rows = database.execute(
        """WITH
            raced AS (SELECT match, place FROM match_racers WHERE person = :person AND label IS NOT :ghost
                ORDER BY ended DESC, match DESC LIMIT :count),
            opened AS (SELECT number, NULL FROM matches WHERE opener = :person
                ORDER BY ended DESC, number DESC LIMIT :count)
        SELECT id, room, rounds, ended, min(place)
        FROM (SELECT * FROM raced UNION ALL SELECT * FROM opened) CROSS JOIN matches ON number = match
        GROUP BY number ORDER BY ended DESC, number DESC LIMIT :count""",
        {"person": person_id, "count": count, "ghost": GHOST_LABEL},
    )
    return [MatchSummary(*row) for row in rows]


def move_guest_matches_to_player(database: Connection, guest_id: int, player: Player) -> None:
    """List a guest's matches under the name that they have taken. The tables still show a guest."""
    database.execute("UPDATE match_racers SET person = ? WHERE person = ?", (player.id, guest_id))
    database.execute("UPDATE matches SET opener = ?, by_guest = 0 WHERE opener = ?", (player.id, guest_id))
    _prune(database, player.id)


def anonymise_in_matches(database: Connection, player: Player) -> None:
    """Make a player a guest in every match that they opened or raced in. Other places rest on theirs."""
    database.execute("UPDATE match_racers SET person = NULL WHERE person = ?", (player.id,))
    database.execute("UPDATE matches SET opener = NULL, by_guest = 1 WHERE opener = ?", (player.id,))
