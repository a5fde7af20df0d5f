"""Who is a room's host, and the sanctions that a host can impose."""

from collections.abc import Iterable, Sequence

from ..play.alarm import Alarm
from ..play.events.rooms import HostChanged
from ..play.interfaces import Clock
from ..play.message import Offer
from ..play.persistence.snapshots import Packed
from ..play.refusals import ErrorCode, RefusedError
from ..play.session import Session
from .feed import RoomNewsFeed
from .member import Member, MemberIndices
from .roster import Roster

IDLE_HOST_SECONDS = 120  # How long the host of a public room may send nothing between rounds.
_RETRY_SECONDS = 10  # How often to look again for someone to replace an idle host.


class HostRole:
    """Tracks who hosts a room. The role has an `owner`, and while they are away someone else is `acting`."""

    def __init__(self, clock: Clock, roster: Roster, feed: RoomNewsFeed) -> None:
        self._clock = clock
        self._roster = roster
        self._feed = feed
        self.owner: Member | None = None
        self.acting: Member | None = None
        self._idle_alarm = Alarm(clock)

    def ensure_present_host(self, newcomer: Member | None = None) -> None:
        """Make sure that someone who is present is host, after anyone has come or gone.

        An owner who has dropped keeps the role, and one who left loses it. The `newcomer` gets no news of a
        change, since the reply to their command shows the host.
        """
        owner = self.owner if self.owner and self.owner.is_present_or_dropped else None
        candidates = owner, self.acting, *self._roster.seated_people
        acting = next((member for member in candidates if member and member.connected), None)
        self.owner = owner or acting
        self._appoint(acting, newcomer)

    def hand_over(self, successor: Member, author: Member | None = None) -> None:
        """Make another member the host. A stand-in passes on only the standing in."""
        if self.acting is self.owner:
            self.owner = successor
        self._appoint(successor, author)

    def start_idle_timer(self) -> None:
        """Begin to time the host, who is replaced if they keep a public room waiting and send nothing."""
        self._idle_alarm.set(IDLE_HOST_SECONDS, self._replace_if_idle)

    def cancel_idle_timer(self) -> None:
        """Stop timing the host, because a round has begun or the room is closing."""
        self._idle_alarm.cancel()

    def snapshot(self, indices: MemberIndices) -> Packed:
        """Return the role's part of its room's snapshot."""
        return {"host": indices[self.owner] if self.owner else None}

    def restore(self, data: Packed, members: Sequence[Member]) -> None:
        """Give the role back to its saved owner, if they have a way to return."""
        if data["host"] is not None and members[data["host"]].session:
            self.owner = members[data["host"]]

    def _appoint(self, member: Member | None, author: Member | None) -> None:
        if member is self.acting:
            return
        self.acting = member
        if not member:
            self._feed.mark_changed()
            return
        member.last_input_at = self._clock.now()
        absent_owner = self.owner.name if self.owner and self.owner is not member else None
        self._feed.announce(HostChanged(member.name, absent_owner), author)

    def _replace_if_idle(self) -> None:
        host = self.acting
        people = self._roster.seated_people
        wait = host.last_input_at + IDLE_HOST_SECONDS - self._clock.now() if host else 0
        # The search starts after the host, so that two idle hosts do not pass the role back and forth.
        start = people.index(host) + 1 if host in people else 0
        successors = [seat for seat in people[start:] + people[:start] if seat.connected and seat is not host]
        if wait <= 0 and successors:
            self.hand_over(successors[0])
        self._idle_alarm.set(wait if wait > 0 else _RETRY_SECONDS, self._replace_if_idle)


class RoomModeration:
    """Who is barred from a room or muted in it, and whether it is locked or its chat is off.

    A sanction is held against a player's identities, so it follows their connection, name and ticket.
    """

    def __init__(self, room_code: str) -> None:
        self._room_code = room_code
        self.barred: set[str] = set()
        self.muted: set[str] = set()
        self.locked = False
        self.chat_on = True

    def is_barred(self, session: Session) -> bool:
        """Return whether this player has been kicked from the room."""
        return not self.barred.isdisjoint(session.identities())

    def muted_among(self, members: Iterable[Member]) -> tuple[str, ...]:
        """Return the names of those of these members who are muted."""
        if not self.muted:
            return ()
        return tuple(member.name for member in members if not self.muted.isdisjoint(member.identities))

    def check_may_enter(self, session: Session, *, returning: bool) -> None:
        """Refuse a player who was kicked, or who is new to a room that is locked."""
        code = self._room_code
        if self.is_barred(session):
            raise RefusedError(ErrorCode.KICKED, f"The host has removed you from room {code}.")
        if self.locked and not returning:
            raise RefusedError(
                ErrorCode.LOCKED,
                f"Room {code} is locked: ask its host to unlock it.",
                Offer("Been in it? Log in", "login", argument="KEY", sentence="Been in it? Type login KEY."),
                Offer("Try again", f"join {code}"),
            )

    def check_may_chat(self, session: Session, *, is_host: bool) -> None:
        """Refuse a player whom the host has muted, and everyone but the host while chat is off."""
        if not (self.chat_on or is_host):
            raise RefusedError(ErrorCode.MUTED, "The host has turned chat off in this room.")
        if not self.muted.isdisjoint(session.identities()):
            raise RefusedError(ErrorCode.MUTED, "The host has muted you in this room.")

    def snapshot(self) -> Packed:
        """Return the sanctions' part of their room's snapshot."""
        return {
            "barred": sorted(self.barred),
            "muted": sorted(self.muted),
            "locked": self.locked,
            "chat": self.chat_on,
        }

    def restore(self, data: Packed) -> None:
        """Take the sanctions from a room's snapshot."""
        self.barred = set(data["barred"])
        self.muted = set(data["muted"])
        self.locked = data["locked"]
        self.chat_on = data.get("chat", True)  # Format 2 has none.
