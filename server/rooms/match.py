"""Places and points, and the match that adds them up over a room's rounds."""

from collections.abc import Collection, Iterable, Mapping, Sequence, Set
from typing import Self, TypeVar

from ..play.persistence.round_result import RoundResult
from ..play.persistence.snapshots import Packed
from ..play.scene import MatchStanding
from .member import Member, MemberIndices

K = TypeVar("K")


def places_by_score(scores: Mapping[K, int], first: int = 1) -> dict[K, int]:
    """Return each key's place, highest score first, counting from `first`. Ties share a place."""
    best_first = sorted(scores.values(), reverse=True)
    places = {key: first + best_first.index(score) for key, score in scores.items()}
    return dict(sorted(places.items(), key=lambda item: item[1]))


def points_for_place(place: int, all_places: Collection[int], *, cleared: bool) -> int:
    """Return a racer's points for a round: one for each racer beaten, and one for clearing the board."""
    beaten = sum(other > place for other in all_places)
    return beaten + 1 if cleared else beaten


class Match:
    """A series of rounds whose points add up. With no number of `rounds`, it lasts as long as the room."""

    def __init__(self, rounds: int | None) -> None:
        self.rounds = rounds
        self.rounds_begun = 0
        self.results: list[RoundResult] = []  # Oldest first. A match with no end keeps only the latest.
        self.racers: list[Member] = []  # Everyone who has a chance of the podium.
        self.podium: tuple[MatchStanding, ...] = ()
        self.over = False

    def add_result(self, result: RoundResult, racers: Iterable[Member], barred: Set[str]) -> None:
        """Give a round's points to its `racers`, and decide the podium if it was the last round.

        Racers who have left keep their place on the podium, unless one of their identities is `barred`.
        """
        by_id = {member.id: member for member in racers}
        for racer in result.racers:
            member = by_id[racer.member_id]
            member.points += racer.points
            if self.rounds and member not in self.racers:
                self.racers.append(member)
        if not self.rounds:
            self.results.clear()
        self.results.append(result)
        if self.rounds_begun == self.rounds:
            self.over = True
            self.podium = self._final_standings(barred)

    def anonymise(self, member: Member, guest_name: str) -> None:
        """Replace a member's name with a guest's, on the podium and in every round's result."""
        self.results = [result.anonymised(member.id, guest_name) for result in self.results]
        self.podium = tuple(
            standing._replace(name=guest_name) if standing.name == member.name else standing
            for standing in self.podium
        )

    def snapshot(self, indices: MemberIndices) -> Packed:
        """Return the match's part of its room's snapshot."""
        racers = [indices[racer] for racer in self.racers]
        return {
            "match": [self.rounds_begun, self.over, self.podium, racers],
            "results": [result.snapshot() for result in self.results],
        }

    @classmethod
    def restore(cls, data: Packed, members: Sequence[Member], rounds: int | None) -> Self:
        """Return the match in a room's snapshot. Format 2 has the points so far, but no round's result."""
        rounds_begun, over, podium, racers = data["match"]
        match = cls(rounds)
        match.rounds_begun = int(rounds_begun)
        match.over = over
        match.podium = tuple(MatchStanding(*standing) for standing in podium)
        match.racers = [members[index] for index in racers]
        match.results = [RoundResult.restore(result) for result in data.get("results", ())]
        return match

    def _final_standings(self, barred: Set[str]) -> tuple[MatchStanding, ...]:
        points = {member: member.points for member in self.racers if not _was_kicked(member, barred)}
        places = places_by_score(points)
        return tuple(MatchStanding(place, member.name, member.points) for member, place in places.items())


def _was_kicked(member: Member, barred: Set[str]) -> bool:
    if member.seated:
        return False
    # A computer has no identity to bar, but a kick is its only way out of a match.
    return member.computer is not None or not barred.isdisjoint(member.identities)
