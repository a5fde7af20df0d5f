"""A match as the store keeps it.

A record holds no player's name, only their id. Names are looked up when it is read, so a new name shows in
every match at once, and an erased one leaves nothing to find.

A league is not stored as a chain. Each of its matches carries the points that every name had before it, so
its table needs no earlier match, and outlives them.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias, TypeVar

K = TypeVar("K")

LeaguePoints: TypeAlias = Mapping[int, int]  # The keys are players' ids.

GHOST_LABEL = "[ghost]"  # This is stored for the ghost of a name, whose id is then the racer's `person_id`.


def places_by_score(scores: Mapping[K, int], first: int = 1) -> dict[K, int]:
    """Return each key's place, highest score first, counting from `first`. Ties share a place."""
    best_first = sorted(scores, key=lambda key: -scores[key])
    place_of_score: dict[int, int] = {}
    return {key: place_of_score.setdefault(scores[key], place) for place, key in enumerate(best_first, first)}


class MatchRacer(NamedTuple):
    """One racer's place and points in a stored match."""

    place: int
    person_id: int | None  # A player's id or a guest's. It is None for a bot or an erased name.
    label: str | None  # What a guest or a computer was called. It is None for a racer who had a name.
    points: int
    rounds: tuple[int | None, ...]  # Their points in each round, or None if they did not race in it.

    @property
    def player_id(self) -> int | None:
        """Return the id of the name under which this racer raced, if they had one."""
        return self.person_id if self.label is None else None


@dataclass(frozen=True)
class MatchRecord:
    """Everything that is stored of a match, as it stood after its latest round."""

    id: str
    room_code: str
    opener_id: int | None  # A player's id or a guest's.
    rounds: int  # The number scored so far.
    ended: float  # When the latest round ended, as Unix time.
    racers: tuple[MatchRacer, ...]  # Best first, without those who were kicked.
    league_before: LeaguePoints | None  # None unless the match continues a league.

    def player_ids(self) -> set[int]:
        """Return the ids of all the players whose names the match's tables show."""
        ghosts = (racer.person_id for racer in self.racers if racer.label == GHOST_LABEL)
        return {*self.league_points_after(), *filter(None, ghosts)}

    def league_points_after(self) -> dict[int, int]:
        """Return each name's points in this match, added to any that it had in the league before."""
        points = Counter(self.league_before)
        for racer in self.racers:
            if racer.player_id is not None:
                points[racer.player_id] += racer.points
        return dict(points)


class MatchWithNames(NamedTuple):
    """A stored match, with the present names of its racers and its league."""

    record: MatchRecord
    names: Mapping[int, str]  # The keys are players' ids. An erased name is missing.


class MatchSummary(NamedTuple):
    """One line in the list of a person's matches."""

    id: str
    room_code: str
    rounds: int
    ended: float
    place: int | None  # None if they opened the match and did not race.
