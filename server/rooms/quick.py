"""Quick races: public rooms with no host, in which computers make up the numbers."""

from functools import cached_property

from ..engine.classic import MineLayout
from ..engine.level import BEGINNER, EXPERT, INTERMEDIATE, Level
from ..play.alarm import Alarm
from ..play.events.rooms import SeatChange
from ..play.persistence.round_result import RoundResult
from ..play.scene import Phase
from ..play.session import Session
from ..solver.generator import generate_no_guess_minefield
from .bot import EASY, HARD, MEDIUM, Bot, Skill
from .directory import RoomDirectory
from .member import Member
from .race import Race
from .room import Room
from .roster import MOST_SEATS
from .round import RoomOptions

FEWEST_RACERS = 4  # Computers make the racers up to this many.
MOST_RACERS = 2 * MOST_SEATS  # In one round, counting those who have left it.
LIMITS = {BEGINNER: 150, INTERMEDIATE: 420, EXPERT: 900}  # A round's seconds.
REST_SECONDS = 6  # From the end of a round to the next countdown.
IDLE_ROUNDS = 2  # Someone who makes no move in this many rounds in a row is evicted.
SHARED_DROP_WAIT_SECONDS = 10  # How long a round waits for a dropped racer while other people are there.
RETURN_SECONDS = 15  # How long a round waits after a restart, for everyone's client to redial.

# The computers that give a close race to someone whose pace is at least this many 3BV a second.
_RIVALS = (1.4, (HARD, HARD, MEDIUM)), (0.55, (MEDIUM, MEDIUM, EASY)), (0.0, (EASY, EASY, MEDIUM))


class QuickRace(Race):
    """A round of a quick race. Latecomers play at once, and a dropped racer is waited for only briefly."""

    saved_as = "quick"
    between_rounds_text = "The next round starts in a moment."
    _redial_deadline = 0.0

    def deal_in_latecomer(self, member: Member) -> None:
        """Give a seated member a board in this round, unless they have had one under any identity."""
        if self.phase is not Phase.PLAYING or not member.seated or len(self._runs) >= MOST_RACERS:
            return
        identities = member.identities
        if all(racer is not member and identities.isdisjoint(racer.identities) for racer in self._runs):
            self._deal_boards([member])

    def resume_timers(self, seconds_left: float | None) -> None:
        self._redial_deadline = self._clock.now() + RETURN_SECONDS
        super().resume_timers(seconds_left)

    def _awaited_until(self, member: Member) -> float:
        if member.computer:
            return 0
        until = super()._awaited_until(member)
        if member.dropped_at is None or not any(seat.connected for seat in self._roster.people):
            return until
        return max(member.dropped_at + SHARED_DROP_WAIT_SECONDS, self._redial_deadline)


class QuickRoom(Room):
    """A public room with no host, where round follows round for as long as a seated person is connected."""

    starts_automatically = True
    round: QuickRace

    @cached_property
    def _rest_alarm(self) -> Alarm:
        return Alarm(self.hub.clock)

    @property
    def seconds_left(self) -> float | None:
        return self.round.seconds_left if self.round.running else self._rest_alarm.seconds_left

    @property
    def has_space(self) -> bool:
        """Return whether one more person could take a seat and be dealt a board."""
        return len(self.roster.people) < MOST_SEATS and len(self.round.racers()) < MOST_RACERS

    def deal_in_latecomer(self, member: Member) -> None:
        self.round.deal_in_latecomer(member)

    def mark_reconnected(self, member: Member) -> None:
        self.deal_in_latecomer(member)  # They may have been away at Go.
        super().mark_reconnected(member)

    def freeze(self) -> None:
        self._rest_alarm.cancel()
        super().freeze()

    def _roster_changed(self, newcomer: Member | None = None) -> None:
        super()._roster_changed(newcomer)
        if self.closed or self.round.phase is Phase.PLAYING:
            return
        if self.round.phase is not Phase.OVER:  # While results are on show, the computers in them stay.
            self._adjust_computers(newcomer)
        if self.round.running:
            return
        if not any(seat.connected for seat in self.roster.people):
            self._rest_alarm.cancel()
        elif self.round.phase is Phase.WAITING:
            self.start_round(None, self.options, self.round.layout)
        elif self._rest_alarm.seconds_left is None:
            self._rest_alarm.set(REST_SECONDS, self._start_next_round)

    def _prepare_next_round(self, result: RoundResult) -> None:
        """Evict the people who have been idle for too long, and begin the rest before the next round."""
        moved = {racer.member_id for racer in result.racers if racer.turns}
        for seat in self.roster.people:
            seat.idle_rounds = 0 if seat.id in moved else seat.idle_rounds + 1
            if seat.idle_rounds >= IDLE_ROUNDS and not self.closed:  # An eviction can close the room.
                self.evict(seat, SeatChange.IDLE)
        if not self.closed:
            self._roster_changed()

    def _start_next_round(self) -> None:
        self._adjust_computers(None)
        for seat, skill in zip(self.roster.computers, self._rival_skills(), strict=False):
            if isinstance(seat.computer, Bot):
                seat.computer.skill = skill
        self.start_round(None, self.options, _new_layout(self.options.level, self.hub.shared(RoomDirectory)))

    def _rival_skills(self) -> tuple[Skill, ...]:
        """Return the skills that suit the fastest person of the last round. One turn shows no pace."""
        racers = self.match.results[-1].racers if self.match.results else ()
        best = max((racer.pace for racer in racers if not racer.computer and racer.turns > 1), default=0.0)
        return next(skills for pace, skills in _RIVALS if best >= pace)

    def _adjust_computers(self, newcomer: Member | None) -> None:
        """Add or remove computers, so that they make the racers up to FEWEST_RACERS."""
        roster = self.roster
        wanted = max(FEWEST_RACERS - len(roster.people), 0)
        while len(roster.computers) > wanted:
            roster.remove(roster.computers[-1], SeatChange.LEFT)
        while roster.people and len(roster.computers) < wanted:
            skill = self._rival_skills()[len(roster.computers)]
            bot = self.hub.shared(RoomDirectory).new_bot_member(self, skill)
            roster.add(bot, seated=True, added_by=newcomer)

    def _make_space(self, *, seated: bool) -> None:
        if seated and len(self.roster.seats) >= MOST_SEATS and self.roster.computers:
            self.remove_member(self.roster.computers[-1])
        super()._make_space(seated=seated)


def find_or_open_quick_room(session: Session, level: Level) -> QuickRoom:
    """Return a quick room for a player: one that they were in, the busiest with space, or a new one."""
    directory = session.hub.shared(RoomDirectory)
    rooms = [
        room
        for room in directory.by_code.values()
        if isinstance(room, QuickRoom) and room.options.level == level and room.has_space
    ]
    if rooms:
        return max(rooms, key=lambda room: (room.roster.remembers(session), len(room.roster.people)))
    options = RoomOptions(level, QuickRace.default_lives, public=True, limit=LIMITS[level])
    return directory.open_room(QuickRoom, QuickRace, options, _new_layout(level, directory))


def _new_layout(level: Level, directory: RoomDirectory) -> MineLayout:
    field = generate_no_guess_minefield(level.grid, level.mines, level.centre, directory.new_random())
    assert field, "a preset is never too dense"
    return MineLayout(field, level.centre)
