"""Decides who is rated in a quick round, and rates them when it ends."""

from collections.abc import Callable, Collection, Iterable

from ..play.hub import Hub
from ..play.persistence.rating import Rating, change_for_round, computer_rating
from ..play.persistence.rating_ledger import RatingLedger, RatingStake
from ..play.persistence.round_result import RoundResult
from ..play.persistence.snapshots import Packed
from .bot import Bot
from .member import Member


def rating_of(member: Member) -> Rating | None:
    """Return the rating of a computer, or of a person who is in the room. A program has none."""
    if isinstance(member.computer, Bot):
        return computer_rating(member.computer.skill.pace)
    return member.session.state.rating if member.session and not member.program else None


class RatedRacers:
    """The people whose ratings one round will change: those who were dealt in at "Go!", and then moved.

    A seat's first move decides whether it is rated, and for whom. Nothing that happens later undoes that, so
    nobody can withdraw from a round that is going badly.
    """

    def __init__(self, hub: Hub, on_change: Callable[[], object]) -> None:
        self._ledger = hub.singleton(RatingLedger)
        self._on_change = on_change
        self._yet_to_move: set[str] = set()  # Both collections go by members' ids.
        self._stakes: dict[str, RatingStake] = {}

    def note_starters(self, starters: Iterable[Member]) -> None:
        """Note who is dealt in at "Go!"."""
        if not self._ledger.is_frozen:
            self._yet_to_move = {member.id for member in starters if not member.computer}

    def stake_rating_on_move(self, member: Member) -> None:
        """Put a person's rating at stake, if this is their first move of the round."""
        if member.id not in self._yet_to_move:
            return
        self._yet_to_move.remove(member.id)
        if member.session and not member.program:
            self._stakes[member.id] = self._ledger.open_stake(member.session, self._on_change)
        self._on_change()

    def update_ratings(self, result: RoundResult, racers: Collection[Member]) -> None:
        """Change each rated racer's rating, by their place among the other rated racers and the bots."""
        stakes = self._stakes
        self._stakes = {}
        ratings = {member.id: rating_of(member) for member in racers if member.computer}
        ratings |= {member_id: stake.before for member_id, stake in stakes.items()}
        field = {
            racer.member_id: (rating, racer.place)
            for racer in result.racers
            if (rating := ratings.get(racer.member_id)) and racer.place
        }
        for member_id, stake in stakes.items():
            others = [field[other] for other in field if other != member_id]
            if others:
                self._ledger.settle(stake, change_for_round(*field[member_id], others))

    def snapshot(self) -> Packed:
        """Return who is yet to move, and the ratings at stake, as data for JSON."""
        stakes = {member_id: stake.snapshot() for member_id, stake in self._stakes.items()}
        return {"yet_to_move": sorted(self._yet_to_move), "stakes": stakes}

    def restore(self, data: Packed) -> None:
        """Take back the state that `snapshot` returned."""
        self._yet_to_move = set(data["yet_to_move"])
        self._stakes = {
            member_id: self._ledger.restore_stake(stake, self._on_change)
            for member_id, stake in data["stakes"].items()
        }
