"""Points, and the match that adds them up over a room's rounds."""

from collections.abc import Collection, Iterable, Sequence, Set
from typing import Self

from ..play.persistence.match_record import (
    GHOST_LABEL,
    LeaguePoints,
    MatchRacer,
    MatchRecord,
    places_by_score,
)
from ..play.persistence.round_result import RacerResult, RoundResult
from ..play.persistence.snapshots import Packed
from ..play.players.tokens import new_record_id
from ..play.scene import MatchStanding, PointsRow
from .member import Member, MemberIndices


def points_for_place(place: int, all_places: Collection[int], *, cleared: bool) -> int:
    """Return a racer's points for a round: one for each racer beaten, and one for clearing the board."""
    beaten = sum(other > place for other in all_places)
    return beaten + 1 if cleared else beaten


class Match:
    """A series of rounds whose points add up. With no number of `rounds`, it lasts as long as the room.

    Only a match with a number of rounds has a podium, an id and a stored record.
    """

    def __init__(self, room_code: str, rounds: int | None) -> None:
        self._room_code = room_code
        self.rounds = rounds
        self.id: str | None = None  # It is made when the first round is scored.
        self.opener: Member | None = None
        self.league_before: LeaguePoints | None = None  # None unless the match continues a league.
        self.rounds_begun = 0
        self.rounds_scored = 0
        self.results: list[RoundResult] = []  # Oldest first. A match with no end keeps only the latest.
        self.racers: list[Member] = []  # Everyone in the table. A match with no end keeps the latest round's.
        self.over = False

    @property
    def is_under_way(self) -> bool:
        """Return whether the match has a number of rounds, of which some have begun and some are unscored."""
        return bool(self.rounds and self.rounds_begun and not self.over)

    def add_result(self, result: RoundResult, racers: Iterable[Member], barred: Set[str]) -> None:
        """Give a round's points to its `racers`, and end the match if that was its last round."""
        if self.rounds:
            self.id = self.id or new_record_id()
        else:
            self.results.clear()
            self.racers.clear()
        by_id = {member.id: member for member in racers}
        for racer in result.racers:
            member = by_id[racer.member_id]
            member.points += racer.points
            if member not in self.racers:
                self.racers.append(member)
        self.results.append(result)
        self.rounds_scored = self.rounds_begun
        self.omit_kicked(barred)
        self.over = self.rounds_scored == self.rounds

    def omit_kicked(self, barred: Set[str]) -> None:
        """Take kicked racers out of the table, unless it is final. Those who only left stay in it."""
        if not self.over:
            self.racers = [member for member in self.racers if not _was_kicked(member, barred)]

    def next_match(self, rounds: int | None) -> "Match":
        """Return the room's next match, which continues this one's league if it has one."""
        match = Match(self._room_code, rounds)
        if self.league_before is not None:
            record = self.to_match_record()
            match.league_before = record.league_points_after() if record else self.league_before
        return match

    def anonymise_member(self, member: Member, guest_name: str) -> None:
        """Replace a member's name with a guest's in every round's result."""
        self.results = [result.with_racer_anonymised(member.id, guest_name) for result in self.results]

    # Tables

    @property
    def final_standings(self) -> tuple[MatchStanding, ...]:
        """Return everyone's final place, best first, or nothing until the match is over."""
        places = self._places() if self.over else {}
        return tuple(MatchStanding(place, member.name, member.points) for member, place in places.items())

    def points_table(self, seats: Iterable[Member]) -> tuple[PointsRow, ...]:
        """Return the racers in order of points, with how the latest round moved each of them.

        A match with no end remembers only its latest racers, so it adds the `seats` that have points.
        """
        others = () if self.rounds else (seat for seat in seats if seat.points)
        places = places_by_score({member: member.points for member in (*self.racers, *others)})
        gains = {racer.member_id: racer.points for result in self.results[-1:] for racer in result.racers}
        before = places
        if self.rounds_scored > 1:
            before = places_by_score({member: member.points - gains.get(member.id, 0) for member in places})
        return tuple(
            PointsRow(place, member.name, member.points, gains.get(member.id), before[member] - place)
            for member, place in places.items()
        )

    def to_match_record(self) -> MatchRecord | None:
        """Return what the store keeps of the match, or None if it has no id."""
        if not self.id:
            return None
        # A match that was restored from format 2 has its earlier rounds' points, but not their results.
        rounds: list[dict[str, RacerResult]] = [{}] * (self.rounds_scored - len(self.results))
        rounds += ({racer.member_id: racer for racer in result.racers} for result in self.results)
        racers = tuple(
            self._stored_racer(member, place, [each.get(member.id) for each in rounds])
            for member, place in self._places().items()
        )
        opener_id = self.opener.person_id if self.opener else None
        ended = self.results[-1].ended
        return MatchRecord(
            self.id, self._room_code, opener_id, len(rounds), ended, racers, self.league_before
        )

    def _stored_racer(self, member: Member, place: int, rounds: list[RacerResult | None]) -> MatchRacer:
        by_round = tuple(each.points if each else None for each in rounds)
        if member.computer and member.computer.owner is not None:
            return MatchRacer(place, member.computer.owner, GHOST_LABEL, member.points, by_round)
        latest = next(filter(None, reversed(rounds)), None)
        if self.over and latest and latest.player_id is not None:
            # A final result stays with the name that won it, even if its seat has since taken another.
            return MatchRacer(place, latest.player_id, None, member.points, by_round)
        return MatchRacer(
            place, member.person_id, None if member.player else member.name, member.points, by_round
        )

    def _places(self) -> dict[Member, int]:
        return places_by_score({member: member.points for member in self.racers})

    # Restarts

    @property
    def racers_and_opener(self) -> list[Member]:
        """Return every member that the match refers to, which its room's snapshot must list."""
        return [*self.racers, self.opener] if self.opener else self.racers

    def snapshot(self, indices: MemberIndices) -> Packed:
        """Return the match's part of its room's snapshot."""
        racers = [indices[racer] for racer in self.racers]
        return {
            "match": [self.rounds_begun, self.over, self.final_standings, racers],
            "results": [result.snapshot for result in self.results],
            "match_id": self.id,
            "rounds_scored": self.rounds_scored,
            "opener": indices[self.opener] if self.opener else None,
            "league": None if self.league_before is None else list(self.league_before.items()),
        }

    @classmethod
    def restore(cls, data: Packed, members: Sequence[Member], room_code: str, rounds: int | None) -> Self:
        """Return the match in a room's snapshot. Format 2 has only the "match" key."""
        rounds_begun, over, podium, racers = data["match"]
        match = cls(room_code, rounds)
        match.id = data.get("match_id")
        match.rounds_begun = int(rounds_begun)
        match.rounds_scored = int(data.get("rounds_scored", 0))
        match.over = over
        match.results = [RoundResult.restore(result) for result in data.get("results", ())]
        match.racers = [members[index] for index in racers]
        if over and not match.id:  # Format 2 lists kicked racers too, and only its podium leaves them out.
            names = {name for _, name, _ in podium}
            match.racers = [member for member in match.racers if member.seated or member.name in names]
        if data.get("opener") is not None:
            match.opener = members[data["opener"]]
        if data.get("league") is not None:
            match.league_before = dict(data["league"])
        return match


def _was_kicked(member: Member, barred: Set[str]) -> bool:
    if member.seated:
        return False
    # A computer has no identity to bar, but a kick is its only way out of a match.
    return member.computer is not None or not barred.isdisjoint(member.identities)
