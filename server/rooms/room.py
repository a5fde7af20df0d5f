"""A room, from its opening to its close."""

from collections.abc import Callable
from typing import ClassVar

from ..engine.classic import Layout
from ..engine.level import Level
from ..play.alarm import Alarm
from ..play.events.base import Event
from ..play.events.rooms import MatchOver, RemovedFromRoom, SeatChange
from ..play.hub import Hub
from ..play.scene import Phase, RoomView
from ..play.session import Session
from .feed import Feed
from .hosting import Hosting, Sanctions
from .match import Match
from .member import Member
from .roster import MOST_WATCHERS, Roster
from .round import RoomOptions, Round, RoundContext

DESERTED_ROOM_SECONDS = 600


class Room:
    """Keeps its roster, host, match and current round in step, and closes once nobody is coming back."""

    runs_itself: ClassVar[bool] = False

    def __init__(
        self,
        hub: Hub,
        code: str,
        kind: type[Round],
        options: RoomOptions,
        layout: Layout,
        on_close: Callable[[], object],
    ) -> None:
        self.hub, self.code, self._on_close = hub, code, on_close
        self.feed = Feed()
        self.roster = Roster(self.feed)
        self.hosting = Hosting(hub.clock, self.roster, self.feed)
        self.sanctions = Sanctions(code)
        self.match = Match(options.rounds)
        self._context = RoundContext(hub, self.roster, self.feed, self._round_over)
        self.round = kind(self._context, options, layout)
        self.rounds_begun = 0  # over all its matches
        self.activity_count = 0  # counts people's moves and messages
        self.closed = False
        self._closing = Alarm(hub.clock)
        self._views: dict[bool, RoomView] = {}  # by whether it shows the boards
        self._viewed_at = -1, -1
        self._watching: tuple[str, ...] = ()
        self._await_next_round()

    @property
    def options(self) -> RoomOptions:
        return self.round.options

    @property
    def seconds_left(self) -> float | None:
        return self.round.seconds_left

    # Rounds

    def layout_at_hand(self, level: Level) -> Layout | None:
        """The next round's, unless it needs a new one."""
        return self.round.layout if self.round.phase is Phase.WAITING and self.round.level == level else None

    def start(self, host: Member | None, options: RoomOptions, layout: Layout) -> Event:
        self.round.end(cut_short=True)
        self.hosting.stop_expecting()
        if self.match.over:
            self.match = Match(options.rounds)
            for member in *self.roster.seats, *self.roster.watchers, *self.roster.former:
                member.points = 0
        self.match.begun += 1
        self.rounds_begun += 1
        self.round = type(self.round)(self._context, options, layout)
        return self.round.begin(host, self.match.begun)

    def _round_over(self) -> None:
        self.match.score(self.round.gains, self.sanctions.barred)
        if self.match.over:
            self.feed.announce(MatchOver(self.match.podium))
        if not self.closed:
            self._await_next_round()

    def _await_next_round(self) -> None:
        if self.options.public:
            self.hosting.expect_a_start()

    # Showing

    def view(self, with_boards: bool = False) -> RoomView:
        roster, now = self.roster, (self.feed.version, self.roster.revision)
        if now != self._viewed_at:
            if roster.revision != self._viewed_at[1]:
                self._watching = tuple(watcher.name for watcher in roster.watchers if watcher.connected)
            self._views, self._viewed_at = {}, now
        if with_boards not in self._views:
            current, options, host = self.round, self.options, self.hosting.acting
            self._views[with_boards] = RoomView(
                code=self.code,
                kind=current.kind,
                level=options.level,
                lives=options.lives,
                traits=current.traits,
                version=self.feed.version,
                round=self.match.begun,
                phase=current.phase,
                countdown=current.countdown,
                host=host.name if host else None,
                standings=tuple(current.standings(with_boards)),
                watchers=self._watching,
                rounds=options.rounds,
                limit=options.limit,
                show=options.show,
                public=options.public,
                locked=self.sanctions.locked,
                starts_automatically=self.runs_itself,
                podium=self.match.podium,
                board_code=current.code,
            )
        return self._views[with_boards]

    # Coming and going

    def admit(self, session: Session, seated: bool) -> Member:
        self.sanctions.check_welcome(session, was_in=self.roster.remembers(session))
        self._make_space(seated)
        return self.add(self.roster.member_for(session), seated)

    def add(self, member: Member, seated: bool, by: Member | None = None) -> Member:
        self.roster.add(member, seated, by)
        self.deal_in_latecomer(member)
        self.settle(member)
        return member

    def deal_in_latecomer(self, member: Member) -> None:
        """They have just arrived, or asked to play. It matters where a latecomer gets a board."""

    def change_sides(self, member: Member) -> None:
        """A player begins to watch, or a watcher to play."""
        self._make_space(not member.seated)
        self.round.retire(member)
        self.roster.move(member)
        self.deal_in_latecomer(member)
        self.settle()

    def remove(self, member: Member, how: SeatChange = SeatChange.LEFT) -> None:
        self.round.retire(member)
        self.roster.remove(member, how)
        self.settle()

    def evict(self, member: Member, how: SeatChange) -> None:
        session = member.session
        self.remove(member, how)
        if session:
            session.evict(RemovedFromRoom(self.code, how))

    def kick(self, member: Member) -> None:
        self.sanctions.barred |= member.identities
        self.erase_words_of(member)
        self.evict(member, SeatChange.KICKED)

    def erase_words_of(self, member: Member) -> None:
        self.feed.chat.erase(member.identities)
        self.feed.changed()

    def hold(self, member: Member, dropped: bool) -> None:
        member.dropped_at = self.hub.clock.now() if dropped else None
        self.roster.departed(member, SeatChange.DROPPED if dropped else SeatChange.QUIT)
        self.settle()

    def welcome_back(self, member: Member) -> None:
        self.roster.arrived(member, SeatChange.RETURNED)
        self.settle(member)

    def _make_space(self, seated: bool) -> None:
        self.roster.check_space(seated, self.code)
        if not seated and len(self.roster.watchers) >= MOST_WATCHERS:
            absent = [each for each in self.roster.watchers if not each.connected]
            self.evict(min(absent, key=lambda each: each is self.hosting.owner), SeatChange.LEFT)

    def settle(self, newcomer: Member | None = None) -> None:
        """Follow a change to the roster."""
        if not self.runs_itself:
            self.hosting.settle(newcomer)
        if self.roster.deserted and not (self.roster.people or self.hosting.owner):
            self.close()
            return
        if not self.roster.deserted:
            self._closing.cancel()
        elif self._closing.seconds_left is None:
            self._closing.set(DESERTED_ROOM_SECONDS, self.close)
        self.round.seats_changed()

    # Closing, and restarts

    def halt(self) -> None:
        """Stop every clock. From now on, whoever goes changes nothing."""
        self.closed = True
        self._closing.cancel()
        self.hosting.stop_expecting()
        self.round.halt()

    def resume(self, seconds_left: float | None) -> None:
        """Set the clocks going, in a room that a restart has rebuilt."""
        self._closing.set(DESERTED_ROOM_SECONDS, self.close)
        if self.round.running:
            self.hosting.stop_expecting()
        self.round.resume(seconds_left)

    def close(self) -> None:
        self.halt()
        self.round.end(cut_short=True)
        self._on_close()
        for member in self.roster.seats + self.roster.watchers:
            if member.session:
                member.session.evict(None)
