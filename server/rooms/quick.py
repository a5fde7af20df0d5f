"""Quick races: public rooms with no host, in which computers make up the numbers."""

from functools import cached_property

from ..engine.classic import MineLayout
from ..engine.level import BEGINNER, EXPERT, INTERMEDIATE, Level
from ..play.alarm import Alarm
from ..play.events.base import Event
from ..play.events.ratings import NextRoundPostponed
from ..play.events.rooms import PresenceChange
from ..play.language.notation import level_name
from ..play.persistence.round_result import RoundResult
from ..play.scene import RoundPhase
from ..play.session import Session
from ..solver.generator import generate_no_guess_minefield
from .bot import EASY
from .directory import RoomDirectory
from .member import Member
from .pacing import adapt_computer_paces
from .quick_round import MOST_RACERS, QuickRaceRound
from .room import Room
from .roster import MOST_SEATS
from .round import RoomOptions

FEWEST_RACERS = 4  # Computers make the racers up to this many.
LIMITS = {BEGINNER: 150, INTERMEDIATE: 420, EXPERT: 900}  # A round's seconds.
REST_SECONDS = 6  # From the end of a round to the next countdown.
REVIEW_SECONDS = 120  # The rest is this long for someone alone who opens a review.
IDLE_ROUNDS = 2  # Someone who makes no move in this many rounds in a row is evicted.


class QuickRoom(Room):
    """A public room with no host, where round follows round for as long as a seated person is connected."""

    starts_automatically = True
    round: QuickRaceRound
    _waits_for_reader = False

    @cached_property
    def _rest_alarm(self) -> Alarm:
        return Alarm(self.hub.clock)

    @property
    def seconds_left(self) -> float | None:
        return self.round.seconds_left if self.round.is_under_way else self._rest_alarm.seconds_left

    @property
    def has_space(self) -> bool:
        """Return whether one more person could take a seat and be dealt a board."""
        if self.round.is_finishing_computer_games and not self.roster.seated_people:
            # The room is about to close.
            return False
        return len(self.roster.seated_people) < MOST_SEATS and len(self.round.racers()) < MOST_RACERS

    @property
    def postponed_round_command(self) -> str | None:
        return f"quick {level_name(self.options.level)}" if self._waits_for_reader else None

    def postpone_round_for_review(self, member: Member) -> Event | None:
        present = [seat for seat in self.roster.seated_people if seat.connected]
        if not self._rest_alarm.is_set or member.program or present != [member]:
            return None
        self._waits_for_reader = True
        self._rest_alarm.set(REVIEW_SECONDS, self._start_next_round)
        self.feed.mark_changed()
        assert self.postponed_round_command
        return NextRoundPostponed(REVIEW_SECONDS, self.postponed_round_command)

    def give_latecomer_a_board(self, member: Member) -> None:
        if self._waits_for_reader and member.seated:  # The reader is ready, or someone else wants to race.
            self._start_next_round()
        else:
            self.round.give_latecomer_a_board(member)

    def mark_reconnected(self, member: Member) -> None:
        self.give_latecomer_a_board(member)  # They may have been away at Go.
        super().mark_reconnected(member)

    def close(self) -> None:
        """Close the room, but only once any round has been played out, so that leaving dodges no loss."""
        if self.round.phase is RoundPhase.PLAYING:
            self.round.finish_without_waiting()  # The round's end finds the room empty, and comes here again.
        else:
            super().close()

    def freeze(self) -> None:
        self._rest_alarm.cancel()
        super().freeze()

    def _roster_changed(self, newcomer: Member | None = None) -> None:
        super()._roster_changed(newcomer)
        if self.closed or self.round.phase is RoundPhase.PLAYING:
            return
        if self.round.phase is not RoundPhase.OVER:  # While results are on show, the computers in them stay.
            self._adjust_computers(newcomer)
        if self.round.is_under_way:
            return
        if not any(seat.connected for seat in self.roster.seated_people):
            self._stop_resting()
        elif self.round.phase is RoundPhase.WAITING:
            self.start_round(None, self.options, self.round.layout)
        elif not self._rest_alarm.is_set:
            self._rest_alarm.set(REST_SECONDS, self._start_next_round)

    def _prepare_next_round(self, result: RoundResult) -> None:
        """Evict the people who have been idle for too long, and begin the rest before the next round."""
        moved = {racer.member_id for racer in result.racers if racer.turns}
        for seat in self.roster.seated_people:
            seat.idle_rounds = 0 if seat.id in moved else seat.idle_rounds + 1
            if seat.idle_rounds >= IDLE_ROUNDS and not self.closed:  # An eviction can close the room.
                self.evict(seat, PresenceChange.IDLE)
        if not self.closed:
            self._roster_changed()

    def _stop_resting(self) -> None:
        self._rest_alarm.cancel()
        self._waits_for_reader = False

    def _start_next_round(self) -> None:
        self._stop_resting()
        self._adjust_computers(None)
        self.start_round(
            None, self.options, _new_layout(self.options.level, self.hub.singleton(RoomDirectory))
        )

    def _adjust_computers(self, newcomer: Member | None) -> None:
        """Add or remove computers, so that they make the racers up to FEWEST_RACERS, and pace them."""
        roster = self.roster
        wanted = max(FEWEST_RACERS - len(roster.seated_people), 0)
        while len(roster.computers) > wanted:
            roster.remove(roster.computers[-1], PresenceChange.LEFT)
        while roster.seated_people and len(roster.computers) < wanted:
            bot = self.hub.singleton(RoomDirectory).new_bot_member(self, EASY)
            roster.add(bot, seated=True, added_by=newcomer)
        adapt_computer_paces(roster.computers, roster.seated_people)
        self.feed.mark_changed()

    def _make_space(self, *, seated: bool) -> None:
        if seated and len(self.roster.seats) >= MOST_SEATS and self.roster.computers:
            self.remove_member(self.roster.computers[-1])
        super()._make_space(seated=seated)


def find_or_open_quick_room(session: Session, level: Level) -> QuickRoom:
    """Return a quick room for a player: one that they were in, the busiest with space, or a new one."""
    directory = session.hub.singleton(RoomDirectory)
    rooms = [
        room
        for room in directory.by_code.values()
        if isinstance(room, QuickRoom) and room.options.level == level and room.has_space
    ]
    if rooms:
        return max(
            rooms, key=lambda room: (room.roster.has_been_member(session), len(room.roster.seated_people))
        )
    options = RoomOptions(level, QuickRaceRound.default_lives, public=True, limit=LIMITS[level])
    return directory.open_room(QuickRoom, QuickRaceRound, options, _new_layout(level, directory))


def _new_layout(level: Level, directory: RoomDirectory) -> MineLayout:
    field = generate_no_guess_minefield(level.grid, level.mines, level.centre, directory.new_random())
    assert field, "a preset is never too dense"
    return MineLayout(field, level.centre)
