"""Who is in a room, and who has been."""

import secrets
from collections.abc import Sequence

from ..play.events.rooms import MemberRenamed, PresenceChange, PresenceChanged
from ..play.language.text import quote_input
from ..play.message import Offer
from ..play.persistence.data import Player
from ..play.persistence.snapshots import Packed
from ..play.players.names import casefold_name, guest_name
from ..play.refusals import ErrorCode, RefusedError
from ..play.session import Session
from .feed import RoomNewsFeed
from .member import Member

MOST_SEATS = 64
MOST_WATCHERS = 1000
COLORS = 8  # This many seats can each have a colour of their own.
MOST_REMEMBERED = 512  # Of the members who have left.


class Roster:
    """A room's lists of seated, watching and former members. It announces every change to the seats."""

    def __init__(self, feed: RoomNewsFeed) -> None:
        self._feed = feed
        self.seats: list[Member] = []  # Longest seated first.
        self.computers: list[Member] = []  # These are also in `seats`.
        self.watchers: list[Member] = []
        self.former: list[Member] = []  # Longest gone first.
        self.revision = 0  # Counts changes to the watchers, which are not news and so do not change the feed.
        self._guests_named = 0

    @property
    def seated_people(self) -> list[Member]:
        """Return the seated members who are not computers."""
        return [seat for seat in self.seats if not seat.computer]

    @property
    def has_nobody_connected(self) -> bool:
        """Return whether no person is connected, either playing or watching."""
        return not any(member.connected for group in (self.seated_people, self.watchers) for member in group)

    # Finding a member

    def find_by_name(self, typed: str, *also: Member) -> Member:
        """Return the member with the typed name, from those in the room and `also`, or else refuse.

        A computer answers to its name without the tag, unless a person has that name.
        """
        wanted = casefold_name(typed.strip(" .,!?<>@\"'"))
        members = [*self.seats, *self.watchers, *also]
        names = [casefold_name(member.name) for member in members]
        for spellings in names, [name.partition("[")[0] for name in names]:
            if wanted in spellings:
                return members[spellings.index(wanted)]
        look = Offer("See who is here", "look", "to see who is")
        raise RefusedError(ErrorCode.NO_PLAYER, f"Nobody here is called {quote_input(typed)}.", look)

    def find_former(self, player: Player | None) -> Member | None:
        """Return the member that a named player was before they left the room, if there is one."""
        if not player:
            return None
        return next((member for member in self.former if member.player == player), None)

    def has_been_member(self, session: Session) -> bool:
        """Return whether this player has been in the room before, under any of their identities."""
        return bool(self._former_members_of(session))

    def _former_members_of(self, session: Session) -> list[Member]:
        identities = session.identities()
        return [each for each in reversed(self.former) if not identities.isdisjoint(each.last_identities)]

    # Coming and going

    def check_space(self, room_code: str, *, seated: bool) -> None:
        """Refuse one more player, or one more watcher, if the room is full."""
        if seated and len(self.seats) >= MOST_SEATS:
            watch = Offer("Watch", f"watch {room_code}", sentence=f"Try watch {room_code}.")
            raise RefusedError(ErrorCode.ROOM_FULL, f"That room is full, with {MOST_SEATS} players.", watch)
        if not seated and sum(watcher.connected for watcher in self.watchers) >= MOST_WATCHERS:
            raise RefusedError(ErrorCode.ROOM_FULL, f"That room is full, with {MOST_WATCHERS} watchers.")

    def new_guest_name(self) -> str:
        """Return a name such as guest3 that this room has not given before."""
        self._guests_named += 1
        return guest_name(self._guests_named)

    def reclaim_or_create_member(self, session: Session) -> Member:
        """Return the member for a player who is entering: the one that they were before, or a new one."""
        guests = [member for member in self._former_members_of(session) if not member.player]
        # Several guests may have used one connection, and each prefers the member that was their own.
        guest = min(guests, key=lambda member: member.person_id != session.person_id, default=None)
        if member := self.find_former(session.player) or guest:
            self.former.remove(member)
        else:
            member = Member(session.player.name if session.player else self.new_guest_name())
        member.session = session
        member.player = session.player
        member.idle_rounds = 0
        if session.player:
            member.name = session.player.name
        else:
            member.guest_id = _guest_id(session)
        return member

    def add(self, member: Member, *, seated: bool, added_by: Member | None = None) -> None:
        """Add a member to the seats or to the watchers."""
        member.seated = seated
        self._append(member)
        if member.computer:
            self.computers.append(member)
        self.subscribe_and_announce(member, PresenceChange.JOINED, added_by)

    def toggle_seated(self, member: Member) -> None:
        """Move a member from the seats to the watchers, or back."""
        if member.seated:
            self._feed.announce(PresenceChanged(member.name, PresenceChange.WATCHING), member)
        self._list_of(member).remove(member)
        member.seated = not member.seated
        self._append(member)
        self.revision += 1
        self._announce_if_seated(member, PresenceChanged(member.name, PresenceChange.JOINED))

    def remove(self, member: Member, how: PresenceChange) -> None:
        """Take a member out of the room. A person is remembered, in case they return."""
        self._list_of(member).remove(member)
        self.unsubscribe_and_announce(member, how)
        member.last_identities = member.identities
        member.session = None
        member.seated = False
        member.dropped_at = None
        if member.computer:
            self.computers.remove(member)
        else:
            self.former.append(member)
        if len(self.former) > MOST_REMEMBERED:
            self.former.remove(min(self.former, key=lambda former: former.points))

    def subscribe_and_announce(
        self, member: Member, how: PresenceChange, author: Member | None = None
    ) -> None:
        """Begin to send a member the news, and announce that they have joined or returned."""
        member.program = bool(member.session and member.connected and member.session.link.is_program)
        member.dropped_at = None
        if how is PresenceChange.RETURNED:
            self._feed.resubscribe(member)
        elif member.session:
            self._feed.subscribe(member)
        self._announce_if_seated(member, PresenceChanged(member.name, how), author)

    def unsubscribe_and_announce(self, member: Member, how: PresenceChange) -> None:
        """Stop sending a member the news, and announce how they went. This does not free their seat."""
        self._feed.unsubscribe(member)
        self._announce_if_seated(member, PresenceChanged(member.name, how))

    def rename(self, member: Member, player: Player) -> None:
        """Give a member the name that they have just taken, and announce it."""
        self._announce_if_seated(member, MemberRenamed(member.name, player.name))
        member.name = player.name
        member.player = player
        self.revision += 1

    def _append(self, member: Member) -> None:
        """Put a member last in their list. A player gets a least used colour, their old one if possible."""
        if member.seated:
            taken = [seat.color for seat in self.seats]
            member.color = min((member.color, *range(COLORS)), key=taken.count)
        self._list_of(member).append(member)

    def _list_of(self, member: Member) -> list[Member]:
        return self.seats if member.seated else self.watchers

    def _announce_if_seated(
        self, member: Member, change: PresenceChanged | MemberRenamed, author: Member | None = None
    ) -> None:
        if member.seated:
            self._feed.announce(change, author or member)
        else:
            self.revision += 1

    # Restarts

    def snapshot(self) -> Packed:
        """Return the roster's part of its room's snapshot. Each member's own snapshot says where they are."""
        return {"guests": self._guests_named}

    def restore(self, data: Packed, members: Sequence[Member]) -> None:
        """Sort a restored room's members into the seats, the watchers and those who have left."""
        self._guests_named = int(data["guests"])
        self.seats = [member for member in members if member.seated]
        for index, member in enumerate(self.seats):
            member.color = index % COLORS
        self.computers = [member for member in self.seats if member.computer]
        self.watchers = [member for member in members if member.session and not member.seated]
        self.former = [member for member in members if not (member.session or member.computer)]
        for member in members:
            if member.session and not member.player:  # Format 2 has no guests' ids.
                member.guest_id = _guest_id(member.session)


def _guest_id(session: Session) -> int | None:
    """Return a guest's id, which is made on first need and is as unlikely to recur as a player's."""
    if session.state.guest_id is None:
        session.state = session.state._replace(guest_id=secrets.randbits(63))
        session.save()
    return session.state.guest_id
