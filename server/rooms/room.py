"""A room, from its opening to its close."""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import ClassVar

from ..engine.classic import MineLayout
from ..engine.level import Level
from ..play.alarm import Alarm
from ..play.events.base import Event
from ..play.events.rooms import MatchOver, PresenceChange, RemovedFromRoom
from ..play.hub import Hub
from ..play.persistence.journal import RoomAndTicketJournal, RoomChangeTracker
from ..play.persistence.match_record import MatchRecord
from ..play.persistence.round_result import RoundResult
from ..play.persistence.snapshots import Packed
from ..play.scene import RoomView, RoundPhase
from ..play.session import Session
from .feed import RoomNewsFeed
from .hosting import HostRole, RoomModeration
from .match import Match
from .member import Member
from .roster import MOST_WATCHERS, Roster
from .round import RoomOptions, Round, RoundContext

DESERTED_ROOM_SECONDS = 600


class Room:
    """A place where people play rounds together. It keeps its roster, host, match and round in step.

    A room closes when its last member leaves, or when nobody has been connected for ten minutes.
    """

    starts_automatically: ClassVar[bool] = False  # Rounds begin on a timer, and there is no host.

    def __init__(
        self,
        hub: Hub,
        code: str,
        round_class: type[Round],
        options: RoomOptions,
        layout: MineLayout,
        on_close: Callable[[], object],
    ) -> None:
        self.hub = hub
        self.code = code
        self._on_close = on_close
        self.tracker = RoomChangeTracker(hub.singleton(RoomAndTicketJournal), code, self.snapshot)
        self.feed = RoomNewsFeed(self.tracker.mark_changed)
        self.roster = Roster(self.feed)
        self.hosting = HostRole(hub.clock, self.roster, self.feed)
        self.moderation = RoomModeration(code)
        self.match = Match(code, options.rounds)
        self._stored_match: MatchRecord | None = None
        self._context = RoundContext(hub, code, self.roster, self.feed, self.tracker, self._round_ended)
        self.round = round_class(self._context, options, layout)
        self.activity_count = 0  # Counts people's moves and messages.
        self.closed = False
        self.unsaved_ends = 0  # While a round's end is on its way to the disk, the members are shown nothing.
        self._close_alarm = Alarm(hub.clock)
        self._views: dict[bool, RoomView] = {}  # By whether the view shows the boards.
        self._views_made_at = -1, -1  # The feed's version, and the roster's revision.
        self._watcher_names: tuple[str, ...] = ()
        self._time_host_if_public()

    @property
    def options(self) -> RoomOptions:
        """Return the room's settings, which are those of its current round."""
        return self.round.options

    @property
    def seconds_left(self) -> float | None:
        """Return the time left on the clock that the room shows, if it shows one."""
        return self.round.seconds_left

    @property
    def present_and_former_members(self) -> list[Member]:
        """Return everyone who is in the room, or whom its roster, round or match still remembers."""
        roster = self.roster
        groups = (
            roster.seats,
            roster.watchers,
            roster.former,
            self.round.racers(),
            self.match.racers_and_opener,
        )
        return list(dict.fromkeys(member for group in groups for member in group))

    # Rounds

    def reusable_layout(self, level: Level) -> MineLayout | None:
        """Return a layout that the room already has for its next round, or None if one must be made."""
        if self.round.phase is RoundPhase.WAITING and self.round.level == level:
            return self.round.layout
        return None

    def start_round(
        self, host: Member | None, options: RoomOptions, layout: MineLayout, new_match: Match | None = None
    ) -> Event:
        """Score any round that is running, begin another, and return what to tell the host.

        The round is the first of `new_match` if one is given, or of the next match if the last is over.
        """
        self.round.end(cut_short=True)
        self.hosting.cancel_idle_timer()
        if new_match or self.match.over:
            self.match = new_match or self.match.next_match(options.rounds)
            self.match.opener = self.hosting.owner
            for member in *self.roster.seats, *self.roster.watchers, *self.roster.former:
                member.points = 0
        self.match.rounds_begun += 1
        self.round = type(self.round)(self._context, options, layout)
        return self.round.start_play(host, self.match.rounds_begun)

    def _round_ended(self, result: RoundResult) -> None:
        """Act on a round's result. Every result passes through here exactly once, even as the room closes."""
        self.unsaved_ends += 1
        self.hub.singleton(RoomAndTicketJournal).call_when_saved(self._round_end_saved)
        self.match.add_result(result, self.round.racers(), self.moderation.barred)
        self.save_match()
        if self.match.over:
            self.feed.announce(MatchOver(self.match.final_standings))
        if not self.closed:
            self._prepare_next_round(result)

    def save_match(self, *, even_if_unchanged: bool = False) -> None:
        """Queue the match for the store, if it is one that is stored and its table has changed."""
        record = self.match.to_match_record()
        if record and (even_if_unchanged or record != self._stored_match):
            self._stored_match = record
            self.hub.store.save_match(record)

    def _round_end_saved(self) -> None:
        self.unsaved_ends -= 1
        for member in *self.roster.seats, *self.roster.watchers:
            if member.session:
                member.session.wake()

    def postpone_round_for_review(self, member: Member) -> Event | None:
        """Put off a round that would start by itself while a member reads a review, and say so if it is."""
        return None

    @property
    def postponed_round_command(self) -> str | None:
        """Return the command that starts a round which was postponed for a review, if there is one."""
        return None

    def _prepare_next_round(self, result: RoundResult) -> None:
        self._time_host_if_public()

    def _time_host_if_public(self) -> None:
        if self.options.public and not self.starts_automatically:
            self.hosting.start_idle_timer()

    # Showing

    def shared_view(self, *, with_boards: bool = False) -> RoomView:
        """Return what everyone sees of the room. It is made once for each change, however many ask."""
        roster = self.roster
        now = self.feed.version, roster.revision
        if now != self._views_made_at:
            if roster.revision != self._views_made_at[1]:
                self._watcher_names = tuple(watcher.name for watcher in roster.watchers if watcher.connected)
            self._views = {}
            self._views_made_at = now
        if with_boards not in self._views:
            self._views[with_boards] = self._make_view(with_boards=with_boards)
        return self._views[with_boards]

    def _make_view(self, *, with_boards: bool) -> RoomView:
        options = self.options
        host = self.hosting.acting
        return RoomView(
            code=self.code,
            kind=self.round.kind,
            level=options.level,
            lives=options.lives,
            traits=self.round.traits,
            version=self.feed.version,
            round=self.match.rounds_begun,
            phase=self.round.phase,
            countdown=self.round.countdown,
            host=host.name if host else None,
            standings=tuple(self.round.standings(with_boards=with_boards)),
            watchers=self._watcher_names,
            rounds=options.rounds,
            limit=options.limit,
            show=options.show,
            public=options.public,
            colors=tuple([seat.color for seat in self.roster.seats]),
            muted=self.moderation.muted_among(chain(self.roster.seats, self.roster.watchers)),
            locked=self.moderation.locked,
            starts_automatically=self.starts_automatically,
            podium=self.match.final_standings,
            board_code=self.round.revealed_board_code,
            match_id=self.match.id,
            in_league=self.match.league_before is not None,
            points_table=(
                self.match.points_table(self.roster.seats) if self.round.phase is RoundPhase.OVER else ()
            ),
            idle_racers=self.round.idle_racer_names(),
            chat_on=self.moderation.chat_on,
        )

    # Coming

    def admit(self, session: Session, *, seated: bool, invited: bool = False) -> Member:
        """Let a player in to play or to watch, or refuse them if they are barred or the room is full.

        A locked room lets in only those who have been in it, and those whom its host has `invited`.
        """
        self.moderation.check_may_enter(session, returning=invited or self.roster.has_been_member(session))
        self._make_space(seated=seated)
        return self.add_member(self.roster.reclaim_or_create_member(session), seated=seated)

    def add_member(self, member: Member, *, seated: bool, added_by: Member | None = None) -> Member:
        """Add a person or a computer to the room, with no checks, and return them."""
        self.roster.add(member, seated=seated, added_by=added_by)
        self.give_latecomer_a_board(member)
        if member in self.match.racers_and_opener:  # A guest who left may have come back with a name.
            self.save_match()
        self._roster_changed(member)
        return member

    def give_latecomer_a_board(self, member: Member) -> None:
        """Give a member a board in the round that is running, in a kind of room that allows it."""

    def toggle_seated(self, member: Member) -> None:
        """Make a player a watcher, or a watcher a player. A player forfeits their unfinished game."""
        self._make_space(seated=not member.seated)
        self.round.forfeit(member)
        self.roster.toggle_seated(member)
        self.give_latecomer_a_board(member)
        self._roster_changed()

    def mark_reconnected(self, member: Member) -> None:
        """Note that a member whose place was kept is back on a connection."""
        self.roster.subscribe_and_announce(member, PresenceChange.RETURNED)
        self._roster_changed(member)

    def mark_as_program(self, member: Member) -> None:
        """Note that a member's connection has switched to JSON mode."""
        member.program = True
        self.feed.mark_changed()
        self._roster_changed()

    def _make_space(self, *, seated: bool) -> None:
        """Refuse if the room is full. If absent watchers fill it, evict one, and the host only last."""
        self.roster.check_space(self.code, seated=seated)
        if not seated and len(self.roster.watchers) >= MOST_WATCHERS:
            absent = [each for each in self.roster.watchers if not each.connected]
            self.evict(min(absent, key=lambda each: each is self.hosting.owner), PresenceChange.LEFT)

    # Going

    def mark_disconnected(self, member: Member, *, dropped: bool) -> None:
        """Keep the place of a member whose connection has ended. A round waits only for one who `dropped`."""
        member.dropped_at = self.hub.clock.now() if dropped else None
        self.roster.unsubscribe_and_announce(
            member, PresenceChange.DROPPED if dropped else PresenceChange.QUIT
        )
        self._roster_changed()

    def remove_member(self, member: Member, how: PresenceChange = PresenceChange.LEFT) -> None:
        """Take a member out of the room, and forfeit their unfinished game. Their session is not told."""
        self.round.forfeit(member)
        self.roster.remove(member, how)
        self._roster_changed()

    def evict(self, member: Member, how: PresenceChange) -> None:
        """Remove a member who did not choose to go, and send them to the lobby with the reason."""
        session = member.session
        self.remove_member(member, how)
        if session:
            session.on_evicted(RemovedFromRoom(self.code, how))

    def kick(self, member: Member) -> None:
        """Evict a member, erase their chat, and bar them from returning."""
        self.moderation.barred |= member.identities
        self.erase_chat_of(member)
        self.evict(member, PresenceChange.KICKED)
        self.match.omit_kicked(self.moderation.barred)
        self.save_match()

    def erase_chat_of(self, member: Member) -> None:
        """Remove everything that a member has said from the room's chat."""
        self.feed.chat.erase_messages_from(member.identities)
        self.feed.mark_changed()

    def anonymise_member(self, member: Member) -> None:
        """Turn a former member into a guest, whose results stand because other places rest on them."""
        name = self.roster.new_guest_name()
        self.match.anonymise_member(member, name)
        member.name = name
        member.player = None
        member.guest_id = None
        self.erase_chat_of(member)
        self.save_match()

    def _roster_changed(self, newcomer: Member | None = None) -> None:
        """Bring the host, the closing timer and the round up to date after someone has come or gone."""
        self.tracker.mark_changed()
        if not self.starts_automatically:
            self.hosting.ensure_present_host(newcomer)
        if self.roster.has_nobody_connected and not (self.roster.seated_people or self.hosting.owner):
            self.close()
            return
        if not self.roster.has_nobody_connected:
            self._close_alarm.cancel()
        elif not self._close_alarm.is_set:
            self._close_alarm.set(DESERTED_ROOM_SECONDS, self.close)
        self.round.on_seats_changed()

    # Closing, and restarts

    def close(self) -> None:
        """End the room for good: score any round that is running, and send everyone to the lobby."""
        self.freeze()
        self.round.end(cut_short=True)
        self._on_close()
        self.tracker.delete_saved()
        for member in self.roster.seats + self.roster.watchers:
            if member.session:
                member.session.on_evicted(None)

    def freeze(self) -> None:
        """Cancel every timer, and ignore later departures, so that the room stays as it is."""
        self.closed = True
        self._close_alarm.cancel()
        self.hosting.cancel_idle_timer()
        self.round.cancel_timers()

    def snapshot(self) -> Packed:
        """Return a copy of the whole room but its chat, which `restoring.restore_room` opens again.

        It is data for JSON, in which a part that is slow to pack is a function that the store calls later.
        """
        roster = self.roster
        members = self.present_and_former_members
        indices = {member: index for index, member in enumerate(members)}
        return {
            "members": [member.snapshot() for member in members],
            **roster.snapshot(),
            **self.hosting.snapshot(indices),
            **self.moderation.snapshot(),
            **self.match.snapshot(indices),
            **self.round.snapshot(indices),
        }

    def restore(self, data: Packed, members: Sequence[Member]) -> None:
        """Put a new room into the state that `snapshot` saved. Its timers wait for `resume_timers`."""
        self.roster.restore(data, members)
        self.hosting.restore(data, members)
        self.moderation.restore(data)
        self.match = Match.restore(data, members, self.code, self.options.rounds)
        self.match.opener = self.match.opener or self.hosting.owner  # Format 2 has none.
        self.round.restore(data, members)

    def resume_timers(self, seconds_left: float | None) -> None:
        """Start the timers of a room that has been restored, with this long left of its round's limit."""
        self._close_alarm.set(DESERTED_ROOM_SECONDS, self.close)
        if self.round.is_under_way:
            self.hosting.cancel_idle_timer()
        self.round.resume_timers(seconds_left)
