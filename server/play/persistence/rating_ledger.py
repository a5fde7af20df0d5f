"""Keeps track of whose rating is at stake in each round, so that a change reaches them wherever they are.

A name's rating is a row in the store, which only ever has changes added to it. A name's session holds a copy
to show. A guest's rating is in their session alone.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from weakref import WeakSet

from ..events.ratings import RatingChanged
from ..hub import Hub
from ..session import Session, Sessions
from .data import Player
from .journal import RoomAndTicketJournal
from .rating import Rating, RatingChange
from .snapshots import Packed


@dataclass(eq=False)
class RatingStake:
    """A rating that a running round will change. It is a name's, a guest's, or nobody's after a restart."""

    before: Rating
    player: Player | None
    guest: Session | None
    on_change: Callable[[], object]  # Called when the stake passes from a guest to their new name.

    def snapshot(self) -> Packed:
        """Return the stake as data for JSON. It holds no name, so erasing one need not reach it."""
        return {
            "before": list(self.before),
            "player": self.player.id if self.player else None,
            "guest_id": self.guest.state.guest_id if self.guest else None,
        }


class RatingLedger:
    """The ratings of all players, and the stakes that running rounds hold in them."""

    def __init__(self, hub: Hub) -> None:
        self._store = hub.store
        self._sessions = hub.singleton(Sessions)
        self.is_frozen = hub.seed is not None  # A seed's boards can be learnt by heart.
        self._stakes: WeakSet[RatingStake] = WeakSet()  # A stake lasts for as long as its round holds it.

    def open_stake(self, session: Session, on_change: Callable[[], object]) -> RatingStake:
        """Put at stake the rating that a player has now, whoever they log in as later."""
        guest = None if session.player else session
        stake = RatingStake(session.state.rating, session.player, guest, on_change)
        self._stakes.add(stake)
        return stake

    def restore_stake(self, data: Packed, on_change: Callable[[], object]) -> RatingStake:
        """Return the stake that `RatingStake.snapshot` saved. Guests' sessions must be restored first."""
        player = None if data["player"] is None else Player(data["player"], "")
        guest = self._sessions.restored_guests.get(data["guest_id"])
        stake = RatingStake(Rating(*data["before"]), player, guest, on_change)
        self._stakes.add(stake)
        return stake

    def settle(self, stake: RatingStake, change: RatingChange) -> None:
        """Add a round's change to the rating that was at stake, and tell its owner."""
        if stake.player:
            self._store.save_rating_change(stake.player, change)
            session = self._sessions.by_player.get(stake.player)
        else:
            session = stake.guest
        # A guest who has since logged in to a name has left their own rating behind.
        if session and session.player == stake.player:
            before = session.state.rating
            session.state = session.state._replace(rating=before.with_change(change))
            session.save()
            event = RatingChanged(before, session.state.rating, named=session.player is not None)
            # A racer who has left is not held back by the room, and this shows them that the round is over.
            session.hub.singleton(RoomAndTicketJournal).call_when_saved(partial(session.tell, event))

    async def reload_ratings(self) -> None:
        """Give each name's session its rating from the data file, which may have been restored."""
        sessions = self._sessions.by_player
        held = {player: session.state.rating for player, session in sessions.items()}
        if not (held and await self._store.flush()):
            return
        for player, stored in (await self._store.read_ratings(held)).items():
            session = sessions.get(player)
            # If a round has changed a rating meanwhile, what was read may lack that change.
            if session and stored != held[player] and session.state.rating == held[player]:
                session.state = session.state._replace(rating=stored)
                session.save()

    def transfer_guest_rating(self, session: Session, player: Player) -> None:
        """Give a guest's rating, and its stakes, to the name that they are about to take.

        Someone who has a name already is making a separate player, whose rating begins afresh.
        """
        if session.player:
            session.state = session.state._replace(rating=Rating())
            return
        if session.state.rating.rounds:
            self._store.save_rating(player, session.state.rating)
        for stake in self._stakes:
            if stake.guest is session:
                stake.player = player
                stake.guest = None
                stake.on_change()
