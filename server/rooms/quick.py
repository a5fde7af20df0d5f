"""The public races that run by themselves."""

from functools import cached_property

from ..engine.classic import Layout
from ..engine.level import BEGINNER, EXPERT, INTERMEDIATE, Level
from ..play.alarm import Alarm
from ..play.events.rooms import SeatChange
from ..play.scene import Phase
from ..play.session import Session
from ..solver.generator import no_guess_field
from .bot import EASY, HARD, MEDIUM, Bot, Skill
from .directory import RoomDirectory, new_bot
from .member import Member
from .race import Race
from .room import Room
from .roster import MOST_SEATS
from .round import RoomOptions

FIELD = 4  # computers make the racers up to this many
LIMITS = {BEGINNER: 150, INTERMEDIATE: 420, EXPERT: 900}
REST_SECONDS = 6  # from the end of a round to the next countdown
IDLE_ROUNDS = 2
MOST_RUNS = 2 * MOST_SEATS  # in one round, with those who have left it
RETURN_SECONDS = 15  # after a restart, for everyone's client to redial

# The computers that give a close race to someone whose pace is at least this many 3BV a second.
_RIVALS = (1.4, (HARD, HARD, MEDIUM)), (0.55, (MEDIUM, MEDIUM, EASY)), (0.0, (EASY, EASY, MEDIUM))


class QuickRace(Race):
    """A latecomer plays at once. Nobody is kept waiting for a computer, or for someone who has dropped."""

    between_rounds = "The next round starts in a moment."
    _patient_until = 0.0

    def deal_late(self, member: Member) -> None:
        if self.phase is not Phase.PLAYING or not member.seated or len(self.runs) >= MOST_RUNS:
            return
        identities = member.identities
        if all(racer is not member and identities.isdisjoint(racer.identities) for racer in self.runs):
            self._deal([member])

    def resume(self, seconds_left: float | None) -> None:
        self._patient_until = self._clock.now() + RETURN_SECONDS
        super().resume(seconds_left)

    def best_pace(self) -> float:
        """Of the people, in 3BV a second, judged by the part of the board that they cleared."""
        paces = [
            self._progress(run) * (run.bbbv or 0) / run.seconds
            for member, run in self.runs.items()
            if not member.computer and run.seconds and run.turns > 1
        ]
        return max(paces, default=0.0)

    def _awaited_until(self, member: Member) -> float:
        if member.computer:
            return 0
        until = super()._awaited_until(member)
        if member.connected or not any(seat.connected for seat in self._roster.people):
            return until
        return min(until, self._patient_until)


class QuickRoom(Room):
    """It has no host. Round follows round for as long as a person with a seat is connected."""

    runs_itself = True
    round: QuickRace
    pace = 0.0  # the best person's, in the last round

    @cached_property
    def _rest(self) -> Alarm:
        return Alarm(self.hub.clock)

    @property
    def seconds_left(self) -> float | None:
        return self.round.seconds_left if self.round.running else self._rest.seconds_left

    @property
    def has_space(self) -> bool:
        return len(self.roster.people) < MOST_SEATS and len(self.round.runs) < MOST_RUNS

    def deal_in_latecomer(self, member: Member) -> None:
        self.round.deal_late(member)

    def settle(self, newcomer: Member | None = None) -> None:
        super().settle(newcomer)
        if self.closed or self.round.phase is Phase.PLAYING:
            return
        if self.round.phase is not Phase.OVER:  # while the results are on show, so are those who earned them
            self._fill(newcomer)
        if self.round.running:
            return
        if not any(seat.connected for seat in self.roster.people):
            self._rest.cancel()
        elif self.round.phase is Phase.WAITING:
            self.start(None, self.options, self.round.layout)
        elif self._rest.seconds_left is None:
            self._rest.set(REST_SECONDS, self._start_next)

    def halt(self) -> None:
        self._rest.cancel()
        super().halt()

    def _await_next_round(self) -> None:
        if self.round.phase is Phase.WAITING:
            return
        self.pace, runs = self.round.best_pace(), self.round.runs
        for seat in self.roster.people:
            seat.idle_rounds = 0 if seat in runs and runs[seat].turns else seat.idle_rounds + 1
            if seat.idle_rounds >= IDLE_ROUNDS and not self.closed:
                self.evict(seat, SeatChange.IDLE)
        if not self.closed:
            self.settle()

    def _start_next(self) -> None:
        self._fill(None)
        for seat, skill in zip(self.roster.computers, self._rivals(), strict=False):
            if isinstance(seat.computer, Bot):
                seat.computer.skill = skill
        self.start(None, self.options, _new_layout(self.options.level, self.hub.shared(RoomDirectory)))

    def _rivals(self) -> tuple[Skill, ...]:
        return next(skills for pace, skills in _RIVALS if self.pace >= pace)

    def _fill(self, newcomer: Member | None) -> None:
        roster, wanted = self.roster, max(FIELD - len(self.roster.people), 0)
        while len(roster.computers) > wanted:
            roster.remove(roster.computers[-1], SeatChange.LEFT)
        while roster.people and len(roster.computers) < wanted:
            roster.add(new_bot(self, self._rivals()[len(roster.computers)]), True, newcomer)

    def _make_space(self, seated: bool) -> None:
        if seated and len(self.roster.seats) >= MOST_SEATS and self.roster.computers:
            self.remove(self.roster.computers[-1])
        super()._make_space(seated)


def quick_room(session: Session, level: Level) -> QuickRoom:
    """The room that they were in, or else the busiest with a seat free, or else a new one."""
    directory = session.hub.shared(RoomDirectory)
    rooms = [room for room in directory.by_code.values() if isinstance(room, QuickRoom)]
    if rooms := [room for room in rooms if room.options.level == level and room.has_space]:
        return max(rooms, key=lambda room: (room.roster.remembers(session), len(room.roster.people)))
    options = RoomOptions(level, QuickRace.default_lives, public=True, limit=LIMITS[level])
    return directory.open(QuickRoom, QuickRace, options, _new_layout(level, directory))


def _new_layout(level: Level, directory: RoomDirectory) -> Layout:
    field = no_guess_field(level.grid, level.mines, level.centre, directory.random())
    assert field, "a preset is never too dense"
    return Layout(field, level.centre)
