"""Who is in a room, who hosts it, and who may not come back."""

from itertools import count

from ..play.events.rooms import HostChanged, Passage, Renamed, SeatChanged
from ..play.names import fold, guest_name
from ..play.records import Player
from ..play.refusals import Cause, RefusedError
from ..play.session import Link, Session
from .feed import Feed
from .member import Member

MOST_SEATS = 64
MOST_WATCHERS = 1000


class Roster:
    """The seats and the watchers. It announces every change to the seats."""

    def __init__(self, code: str, feed: Feed) -> None:
        self._code, self._feed = code, feed
        self.host: Member | None = None
        self.seats: list[Member] = []  # longest seated first
        self.watchers: list[Member] = []
        self.revision = 0  # counts changes to the watchers, which are no news
        self._barred: set[str | int] = set()  # folded names, and the numbers of connections
        self._guest_numbers = count(1)

    @property
    def deserted(self) -> bool:
        return not self.watchers and not any(seat.connected for seat in self.seats)

    def find(self, name: str) -> Member | None:
        folded = fold(name)
        return next((member for member in self.seats + self.watchers if fold(member.name) == folded), None)

    def bar(self, member: Member) -> None:
        self._barred.add(fold(member.name))
        if member.connected:
            self._barred.add(member.session.link.number)

    def bars(self, link: Link, player: Player | None) -> bool:
        return link.number in self._barred or (player is not None and fold(player.name) in self._barred)

    def check_welcome(self, link: Link, player: Player | None) -> None:
        if self.bars(link, player):
            raise RefusedError(Cause.KICKED, f"The host has removed you from room {self._code}.")

    def admit(self, session: Session, seated: bool) -> Member:
        self.check_welcome(session.link, session.player)
        if seated and len(self.seats) >= MOST_SEATS:
            text = f"That room is full, with {MOST_SEATS} players. Try watch {self._code}."
            raise RefusedError(Cause.ROOM_FULL, text)
        if not seated and len(self.watchers) >= MOST_WATCHERS:
            raise RefusedError(Cause.ROOM_FULL, f"That room is full, with {MOST_WATCHERS} watchers.")
        name = session.player.name if session.player else guest_name(next(self._guest_numbers))
        member = Member(session, name, seated)
        (self.seats if seated else self.watchers).append(member)
        self.arrived(member, Passage.JOINED)
        return member

    def remove(self, member: Member, how: Passage) -> None:
        (self.seats if member.seated else self.watchers).remove(member)
        self.departed(member, how)

    def arrived(self, member: Member, how: Passage) -> None:
        self._feed.subscribe(member)
        self._report(member, SeatChanged(member.name, how))
        self._choose_host(member)

    def departed(self, member: Member, how: Passage) -> None:
        member.cursor = None
        self._feed.unsubscribe(member)
        self._report(member, SeatChanged(member.name, how))
        if member is self.host:
            self.host = None
        self._choose_host()

    def rename(self, member: Member, name: str) -> None:
        self._report(member, Renamed(member.name, name))
        member.name = name

    def _report(self, member: Member, change: SeatChanged | Renamed) -> None:
        if member.seated:
            self._feed.announce(change, member)
        else:
            self.revision += 1

    def _choose_host(self, newcomer: Member | None = None) -> None:
        if not self.host:
            self.host = next((seat for seat in self.seats if seat.connected), None)
            if self.host:
                self._feed.announce(HostChanged(self.host.name), newcomer)
