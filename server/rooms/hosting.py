"""Who runs a room."""

from ..play.alarm import Alarm
from ..play.events.rooms import HostChanged
from ..play.interfaces import Clock
from ..play.refusals import ErrorCode, RefusedError
from ..play.session import Session
from .feed import Feed
from .member import Member
from .roster import Roster


class Sanctions:
    """They are held against a player's identities, and so follow the connection, the name and the ticket."""

    def __init__(self, code: str) -> None:
        self._code = code
        self.barred: set[str] = set()
        self.muted: set[str] = set()
        self.locked = False

    def bars(self, session: Session) -> bool:
        return not self.barred.isdisjoint(session.identities())

    def check_welcome(self, session: Session, was_in: bool = True) -> None:
        if self.bars(session):
            raise RefusedError(ErrorCode.KICKED, f"The host has removed you from room {self._code}.")
        if self.locked and not was_in:
            raise RefusedError(ErrorCode.LOCKED, f"Room {self._code} is locked. Ask its host to type unlock.")

    def check_voice(self, session: Session) -> None:
        if not self.muted.isdisjoint(session.identities()):
            raise RefusedError(ErrorCode.MUTED, "The host has muted you in this room.")


IDLE_HOST_SECONDS = 120  # between the rounds of a public room
_LOOK_AGAIN_SECONDS = 10  # when there is nobody to hand over to


class Hosting:
    """The role belongs to its `owner`. While the owner has dropped, someone else is `acting` for them."""

    def __init__(self, clock: Clock, roster: Roster, feed: Feed) -> None:
        self._clock, self._roster, self._feed = clock, roster, feed
        self.owner: Member | None = None
        self.acting: Member | None = None
        self._patience = Alarm(clock)

    def settle(self, newcomer: Member | None = None) -> None:
        """Call after anyone comes or goes."""
        owner = self.owner
        if owner and not (owner.connected or owner.dropped_at is not None):
            owner = None
        candidates = owner, self.acting, *self._roster.people
        acting = next((member for member in candidates if member and member.connected), None)
        self.owner = owner or acting
        self._appoint(acting, newcomer)

    def hand_over(self, heir: Member, author: Member | None = None) -> None:
        if self.acting is self.owner:
            self.owner = heir
        self._appoint(heir, author)

    def expect_a_start(self) -> None:
        """Strangers are waiting, so a host who sends nothing hands over."""
        self._patience.set(IDLE_HOST_SECONDS, self._replace_if_idle)

    def stop_expecting(self) -> None:
        self._patience.cancel()

    def _appoint(self, member: Member | None, author: Member | None) -> None:
        if member is self.acting:
            return
        self.acting = member
        if not member:
            self._feed.changed()
            return
        member.heard_at = self._clock.now()
        lender = self.owner.name if self.owner and self.owner is not member else None
        self._feed.announce(HostChanged(member.name, lender), author)

    def _replace_if_idle(self) -> None:
        host, people = self.acting, self._roster.people
        wait = host.heard_at + IDLE_HOST_SECONDS - self._clock.now() if host else 0
        after = people.index(host) + 1 if host in people else 0  # so that two idle hosts do not take turns
        heirs = [seat for seat in people[after:] + people[:after] if seat.connected and seat is not host]
        if wait <= 0 and heirs:
            self.hand_over(heirs[0])
        self._patience.set(wait if wait > 0 else _LOOK_AGAIN_SECONDS, self._replace_if_idle)
