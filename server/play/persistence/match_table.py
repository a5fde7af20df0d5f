"""The tables of a match and its league as people read them, and the same as CSV."""

import csv
import io
from collections.abc import Iterator
from itertools import count

from ..events.matches import LeagueRow, MatchRacerRow, MatchTable
from ..players.names import GUEST_IN_A_RECORD, casefold_name, ghost_name, guest_name
from .match_record import GHOST_LABEL, MatchWithNames, places_by_score

_FORMULA_STARTS = ("=", "+", "-", "@")


def table_from_match(match: MatchWithNames) -> MatchTable:
    """Return a stored match's tables. An erased name becomes a guest's, and leaves the league."""
    record, names = match
    in_league = record.league_before is not None
    totals = record.league_points_after() if in_league else {}
    by_name = sorted(totals.keys() & names.keys(), key=lambda player_id: casefold_name(names[player_id]))
    league_points = {player_id: totals[player_id] for player_id in by_name}
    spare_names = _unused_guest_names(match)
    racers = []
    for racer in record.racers:
        if racer.player_id is not None and racer.player_id in names:
            name = names[racer.player_id]
            total = league_points.get(racer.player_id)
        elif racer.label == GHOST_LABEL:
            owner = None if racer.person_id is None else names.get(racer.person_id)
            name = ghost_name(owner or GUEST_IN_A_RECORD)
            total = None
        else:
            name = racer.label or next(spare_names)
            total = None
        racers.append(MatchRacerRow(racer.place, name, racer.points, racer.rounds, total))
    present = {racer.player_id for racer in record.racers}
    league = tuple(
        LeagueRow(place, names[player_id], league_points[player_id], absent=player_id not in present)
        for player_id, place in places_by_score(league_points).items()
    )
    return MatchTable(record.id, record.rounds, tuple(racers), league if in_league else None)


def match_csv(table: MatchTable) -> str:
    """Return a match's table as CSV: its racers in order, and then its league's absent members."""
    header = ["place", "name", "points", *(f"round {number}" for number in range(1, table.rounds + 1))]
    if table.league is not None:
        header.append("league")
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(header)
    for racer in table.racers:
        row = racer.place, _as_text_cell(racer.name), racer.points, *racer.rounds, racer.league_points
        writer.writerow(row[: len(header)])
    for member in table.league or ():
        if member.absent:
            writer.writerow((None, _as_text_cell(member.name), None, *[None] * table.rounds, member.points))
    return text.getvalue()


def _as_text_cell(name: str) -> str:
    """Return a name in a form that no spreadsheet takes for a formula."""
    return f"'{name}" if name.startswith(_FORMULA_STARTS) else name


def _unused_guest_names(match: MatchWithNames) -> Iterator[str]:
    used = {racer.label for racer in match.record.racers}
    return (name for name in map(guest_name, count(1)) if name not in used)
