"""A room, from its opening to its close."""

from collections.abc import Callable

from ..engine.classic import Layout
from ..engine.level import Level
from ..play.events.base import Event
from ..play.events.rooms import Passage, TurnedOut
from ..play.ports import Clock, Timer
from ..play.scene import RoomView
from ..play.session import Session
from .feed import Feed
from .member import Member
from .roster import Roster
from .round import Round

DESERTED_ROOM_SECONDS = 600


class Room:
    """Keeps a roster, a feed and the current round in step, and closes once nobody is coming back."""

    def __init__(
        self,
        clock: Clock,
        code: str,
        kind: type[Round],
        level: Level,
        lives: int,
        layout: Layout,
        on_close: Callable[[], object],
    ) -> None:
        self._clock, self.code, self._on_close = clock, code, on_close
        self.feed = Feed()
        self.roster = Roster(code, self.feed)
        self.round = kind(clock, self.roster, self.feed, level, lives, layout)
        self.rounds_begun = 0
        self._closing: Timer | None = None
        self._view: RoomView | None = None
        self._viewed_at = -1, -1

    def start(self, host: Member, layout: Layout | None = None) -> Event:
        """Begin a round: a new one on `layout`, or else the one that is waiting."""
        if layout:
            last = self.round
            last.cut_short()
            self.round = type(last)(self._clock, self.roster, self.feed, last.level, last.lives, layout)
        self.rounds_begun += 1
        return self.round.begin(host)

    def view(self) -> RoomView:
        roster, current, now = self.roster, self.round, (self.feed.version, self.roster.revision)
        if not self._view or now != self._viewed_at:
            last, revision = self._view, self._viewed_at[1]
            self._viewed_at = now
            self._view = RoomView(
                code=self.code,
                kind=current.kind,
                level=current.level,
                lives=current.lives,
                shares_a_board=current.shares_a_board,
                version=self.feed.version,
                round=self.rounds_begun,
                phase=current.phase,
                countdown=current.countdown,
                host=roster.host.name if roster.host else None,
                standings=tuple(current.standings()),
                watchers=last.watchers
                if last and revision == roster.revision
                else tuple(w.name for w in roster.watchers),
                chat=tuple(self.feed.chat),
            )
        return self._view

    # Coming and going

    def admit(self, session: Session, seated: bool) -> Member:
        member = self.roster.admit(session, seated)
        self._mind_closing()
        return member

    def remove(self, member: Member, how: Passage = Passage.LEFT) -> None:
        self.roster.remove(member, how)
        self._after_departure(member)

    def kick(self, member: Member) -> None:
        self.roster.bar(member)
        self.remove(member, Passage.KICKED)
        member.session.turn_out(TurnedOut(self.code))

    def keep_seat(self, member: Member) -> None:
        self.roster.departed(member, Passage.DROPPED)
        self._after_departure(member)

    def reseat(self, member: Member) -> None:
        self.roster.arrived(member, Passage.RETURNED)
        self._mind_closing()

    def _after_departure(self, member: Member) -> None:
        if member.seated:
            self.round.seat_emptied()
        self._mind_closing()

    def _mind_closing(self) -> None:
        if self._closing:
            self._closing.cancel()
            self._closing = None
        if self.roster.deserted and self.roster.seats:
            self._closing = self._clock.call_later(DESERTED_ROOM_SECONDS, self._close)
        elif self.roster.deserted:
            self._close()

    def _close(self) -> None:
        self.round.cut_short()
        self._on_close()
        for seat in self.roster.seats:
            seat.session.turn_out(None)
