"""Places, points and the podium."""

from collections.abc import Mapping, Set
from typing import TypeVar

from ..play.scene import MatchStanding
from .member import Member

K = TypeVar("K")


def places_by(scores: Mapping[K, int], first: int = 1) -> dict[K, int]:
    """Highest first, and ties share a place."""
    best_first = sorted(scores.values(), reverse=True)
    places = {key: first + best_first.index(score) for key, score in scores.items()}
    return dict(sorted(places.items(), key=lambda item: item[1]))


def points_for(place: int, cleared: bool, places: Mapping[Member, int]) -> int:
    return sum(other > place for other in places.values()) + cleared


class Match:
    """A room's rounds, counted. With no number of `rounds`, it lasts as long as the room."""

    def __init__(self, rounds: int | None) -> None:
        self.rounds = rounds
        self.begun = 0
        self.racers: list[Member] = []  # all who have a chance of the podium
        self.podium: tuple[MatchStanding, ...] = ()
        self.over = False

    def score(self, gains: Mapping[Member, int], barred: Set[str]) -> None:
        """Add a round's points. Those who have left keep their place on the podium, unless `barred`."""
        for member, points in gains.items():
            member.points += points
        if self.rounds:
            self.racers += (member for member in gains if member not in self.racers)
            self.over = self.begun == self.rounds
        if self.over:
            welcome = [each for each in self.racers if each.seated or not _was_kicked(each, barred)]
            places = places_by({member: member.points for member in welcome})
            self.podium = tuple(
                MatchStanding(place, member.name, member.points) for member, place in places.items()
            )


def _was_kicked(member: Member, barred: Set[str]) -> bool:
    return member.computer is not None or not barred.isdisjoint(member.identities)
