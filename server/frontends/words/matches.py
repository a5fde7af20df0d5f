"""Stored matches and leagues, put into words."""

from collections.abc import Iterator

from ...play.events.matches import LeagueRow, MatchesListed, MatchExported, MatchShown, MatchTable
from ...play.language.text import ordinal, pluralise
from ...play.message import (
    CopyableText,
    Heading,
    MatchId,
    Message,
    Offer,
    Paragraph,
    PlayerName,
    Table,
    Timestamp,
)
from .dispatch import event_wording

_ROUNDS_IN_A_TABLE = 9  # More would not fit in 80 columns.


@event_wording.register
def _(event: MatchShown) -> Message:
    table = event.table
    rounds = pluralise(table.rounds, "round")
    csv = Offer("Show as CSV", f"results {table.id} csv", "for a spreadsheet")
    return Message(
        Heading(f"Match {table.id}, {rounds}" if event.over else f"Match {table.id}, {rounds} so far", ":"),
        *(_racer_tables(table) if table.racers else ["Nobody raced."]),
        None if table.league is None else _league(table.league),
        Paragraph("For a spreadsheet: ", CopyableText(f"{event.page}/m/{table.id}.csv"))
        if event.page
        else csv,
        _offer_to_continue(table) if event.over else None,
    )


def _racer_tables(table: MatchTable) -> Iterator[Table]:
    """Yield the racers' table. The rounds of a long match are spread over several."""
    for first in range(0, table.rounds, _ROUNDS_IN_A_TABLE):
        yield match_points_table(table, first, min(first + _ROUNDS_IN_A_TABLE, table.rounds))


def match_points_table(table: MatchTable, first: int, last: int) -> Table:
    """Return the racers' places and points, with a column for each round in `range(first, last)`."""
    rows = tuple(
        (ordinal(racer.place), PlayerName(racer.name), racer.points, *racer.rounds[first:last])
        for racer in table.racers
    )
    return Table(("Place", "Name", "Points", *(f"R{index + 1}" for index in range(first, last))), rows)


def _league(league: tuple[LeagueRow, ...]) -> Message:
    if not league:
        return Message("The league is empty, since only names are in one.")
    rows = tuple(
        (ordinal(each.place), PlayerName(each.name), each.points, "absent" if each.absent else "")
        for each in league
    )
    return Message(
        Heading("The league, as far as this match", ":"), Table(("Place", "Name", "Points", ""), rows)
    )


def _offer_to_continue(table: MatchTable) -> Offer:
    verb = "begin a" if table.league is None else "continue the"
    command = f"race rounds {table.rounds} after {table.id}"
    return Offer(f"{verb.capitalize()} league", command, f"to {verb} league from this match")


@event_wording.register
def _(event: MatchExported) -> Message:
    return Message(Paragraph(CopyableText("\n".join(event.csv.splitlines()))))


@event_wording.register
def _(event: MatchesListed) -> Message:
    if not event.matches:
        offer = Offer("Open a match", "race rounds 3", "to open one")
        return Message(Paragraph("You have not opened or raced in a match yet.", offer))
    rows = tuple(
        (
            MatchId(match.id),
            Timestamp(match.ended),
            match.rounds,
            ordinal(match.place) if match.place else None,
            "" if match.over else "still being played",
        )
        for match in event.matches
    )
    return Message(
        Heading("Your matches, newest first", ":"),
        Table(("Id", "Last round", "Rounds", "Place", ""), rows),
        Offer("Show a match", "results", "for a match's table", argument="ID"),
    )
