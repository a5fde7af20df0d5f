"""Who is in a room, and who has been."""

from ..play.events.rooms import Renamed, SeatChange, SeatChanged
from ..play.language.text import quoted
from ..play.persistence.data import Player
from ..play.players.names import fold, guest_name
from ..play.refusals import ErrorCode, RefusedError
from ..play.session import Session
from .feed import Feed
from .member import Member

MOST_SEATS = 64
MOST_WATCHERS = 1000
MOST_REMEMBERED = 512  # of those who have left


class Roster:
    """The seats, the watchers and those who have left. It announces every change to the seats."""

    def __init__(self, feed: Feed) -> None:
        self._feed = feed
        self.seats: list[Member] = []  # longest seated first
        self.computers: list[Member] = []  # among the seats
        self.watchers: list[Member] = []
        self.former: list[Member] = []  # longest gone first
        self.guests = 0  # numbered so far
        self.revision = 0  # counts changes to the watchers, which are no news

    @property
    def people(self) -> list[Member]:
        """Those with a seat."""
        return [seat for seat in self.seats if not seat.computer]

    @property
    def deserted(self) -> bool:
        return not any(member.connected for group in (self.people, self.watchers) for member in group)

    # Finding

    def named(self, typed: str, *also: Member) -> Member:
        """A computer answers to its name without the tag, unless a person has that name."""
        wanted, members = fold(typed.strip(" .,!?<>@\"'")), [*self.seats, *self.watchers, *also]
        names = [fold(member.name) for member in members]
        for spellings in names, [name.partition("[")[0] for name in names]:
            if wanted in spellings:
                return members[spellings.index(wanted)]
        raise RefusedError(
            ErrorCode.NO_PLAYER, f"Nobody here is called {quoted(typed)}. Type look to see who is."
        )

    def former_of(self, player: Player | None) -> Member | None:
        return next((member for member in self.former if member.player == player), None) if player else None

    def recognise(self, session: Session) -> Member | None:
        """The member that this player was, before they left."""
        guests = (member for member in self._known_by(session) if not member.player)
        return self.former_of(session.player) or next(guests, None)

    def remembers(self, session: Session) -> bool:
        return bool(self._known_by(session))

    def _known_by(self, session: Session) -> list[Member]:
        identities = session.identities()
        return [member for member in reversed(self.former) if not identities.isdisjoint(member.left_as)]

    # Coming and going

    def check_space(self, seated: bool, code: str) -> None:
        if seated and len(self.seats) >= MOST_SEATS:
            text = f"That room is full, with {MOST_SEATS} players. Try watch {code}."
            raise RefusedError(ErrorCode.ROOM_FULL, text)
        if not seated and sum(watcher.connected for watcher in self.watchers) >= MOST_WATCHERS:
            raise RefusedError(ErrorCode.ROOM_FULL, f"That room is full, with {MOST_WATCHERS} watchers.")

    def member_for(self, session: Session) -> Member:
        if member := self.recognise(session):
            self.former.remove(member)
        else:
            self.guests += not session.player
            member = Member(guest_name(self.guests))
        member.session, member.player, member.idle_rounds = session, session.player, 0
        member.name = session.player.name if session.player else member.name
        return member

    def add(self, member: Member, seated: bool, by: Member | None = None) -> None:
        member.seated = seated
        (self.seats if seated else self.watchers).append(member)
        if member.computer:
            self.computers.append(member)
        self.arrived(member, SeatChange.JOINED, by)

    def move(self, member: Member) -> None:
        """From a seat to the watchers, or back."""
        if member.seated:
            self._feed.announce(SeatChanged(member.name, SeatChange.WATCHING), member)
        (self.seats if member.seated else self.watchers).remove(member)
        member.seated, member.cursor = not member.seated, None
        (self.seats if member.seated else self.watchers).append(member)
        self.revision += 1
        self._report(member, SeatChanged(member.name, SeatChange.JOINED))

    def remove(self, member: Member, how: SeatChange) -> None:
        (self.seats if member.seated else self.watchers).remove(member)
        self.departed(member, how)
        member.left_as = member.identities
        member.session, member.seated, member.dropped_at = None, False, None
        if member.computer:
            self.computers.remove(member)
        else:
            self.former.append(member)
        if len(self.former) > MOST_REMEMBERED:
            self.former.remove(min(self.former, key=lambda former: former.points))

    def arrived(self, member: Member, how: SeatChange, by: Member | None = None) -> None:
        member.dropped_at = None
        if member.session:
            self._feed.subscribe(member)
        self._report(member, SeatChanged(member.name, how), by)

    def departed(self, member: Member, how: SeatChange) -> None:
        member.cursor = None
        self._feed.unsubscribe(member)
        self._report(member, SeatChanged(member.name, how))

    def rename(self, member: Member, player: Player) -> None:
        self._report(member, Renamed(member.name, player.name))
        member.name, member.player = player.name, player
        self.revision += 1

    def _report(self, member: Member, change: SeatChanged | Renamed, by: Member | None = None) -> None:
        if member.seated:
            self._feed.announce(change, by or member)
        else:
            self.revision += 1
