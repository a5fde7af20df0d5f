"""The events that answer `results`."""

from dataclasses import dataclass
from typing import NamedTuple

from .base import Event, MessageKind


class MatchRacerRow(NamedTuple):
    """One racer's row in a match's table."""

    place: int
    name: str
    points: int
    rounds: tuple[int | None, ...]  # None stands for a round that they did not race in.
    league_points: int | None  # None unless the racer is in the match's league.


class LeagueRow(NamedTuple):
    """One name's row in a league's table."""

    place: int
    name: str
    points: int
    absent: bool  # The name is not in this match's table.


class MatchTable(NamedTuple):
    """A match's results, and its league's as far as that match. Both are in order, best first."""

    id: str
    rounds: int
    racers: tuple[MatchRacerRow, ...]
    league: tuple[LeagueRow, ...] | None


@dataclass(frozen=True, slots=True)
class MatchShown(Event):
    """The player asked for a match's table."""

    message_kind = MessageKind.TABLE
    table: MatchTable
    over: bool
    page: str | None  # The URL of the server's page, if it has one.


@dataclass(frozen=True, slots=True)
class MatchExported(Event):
    """The player asked for a match's table as CSV."""

    message_kind = MessageKind.DOCUMENT
    table: MatchTable
    over: bool
    csv: str


class MatchListing(NamedTuple):
    """One match's row in the answer to `results all`."""

    id: str
    rounds: int
    over: bool
    ended: float  # When its latest round ended, as Unix time.
    place: int | None  # None if the reader did not race.


@dataclass(frozen=True, slots=True)
class MatchesListed(Event):
    """The player asked for the matches that they opened or raced in."""

    message_kind = MessageKind.TABLE
    matches: tuple[MatchListing, ...]
