"""One round of a quick race, and what makes it fair to someone who races alone.

Nobody should wait for computers, but nor should a mine beat them by ending the round. So once no person is
still playing, the computers are played out: they make the turns that they would have made, without the
pauses, and their clocks are put forward instead. That is too much work for one pass of the event loop, so it
is done one turn in each pass. The round is still PLAYING meanwhile, and a restart simply begins it again
from wherever the computers had got to.
"""

from collections.abc import Sequence

from ..engine.classic import MineLayout
from ..play.alarm import Alarm
from ..play.events.ratings import OvertimeStarted
from ..play.persistence.round_result import RoundResult
from ..play.persistence.snapshots import Packed
from ..play.run import Run
from ..play.scene import RoundPhase
from .member import Member, MemberIndices
from .pacing import remember_pace
from .race import RaceRound
from .rated_racers import RatedRacers, rating_of
from .roster import MOST_SEATS
from .round import RoomOptions, RoundContext

MOST_RACERS = 2 * MOST_SEATS  # In one round, counting those who have left it.
SHARED_DROP_WAIT_SECONDS = 10  # How long a round waits for a dropped racer while other people are there.
RETURN_SECONDS = 15  # How long a round waits after a restart, for everyone's client to redial.
OVERTIME_SECONDS = 30  # Past its limit, a round goes on for this long after its only person's last move.


class QuickRaceRound(RaceRound):
    """A rated round of a quick race. Latecomers play at once, and nobody waits for a computer."""

    saved_as = "quick"
    between_rounds_text = "The next round starts in a moment."

    def __init__(self, context: RoundContext, options: RoomOptions, layout: MineLayout) -> None:
        super().__init__(context, options, layout)
        self._rated = RatedRacers(self._hub, self._feed.mark_changed)
        self._play_out_alarm = Alarm(self._clock)
        self._last_move_at: dict[Member, float] = {}
        self._in_overtime = False
        self._redial_deadline = 0.0

    # Dealing and moving

    def give_latecomer_a_board(self, member: Member) -> None:
        """Give a seated member a board, unless any of their identities had one or the round is ending."""
        if self.phase is not RoundPhase.PLAYING or self.is_finishing_computer_games or self._in_overtime:
            return
        if not member.seated or len(self._runs) >= MOST_RACERS:
            return
        identities = member.identities
        if all(racer is not member and identities.isdisjoint(racer.identities) for racer in self._runs):
            self._deal_boards([member])

    def _deal_at_go(self, members: list[Member]) -> None:
        self._rated.note_starters(members)
        super()._deal_at_go(members)

    def _person_moved(self, member: Member) -> None:
        self._rated.stake_rating_on_move(member)
        self._last_move_at[member] = self._clock.now()
        if self._in_overtime and not member.program:
            self._limit_reached()

    def _run_ended(self, member: Member, run: Run) -> None:
        super()._run_ended(member, run)
        if member.session and not member.program:
            remember_pace(member.session, run)

    def _shown_rating(self, member: Member) -> int | None:
        rating = rating_of(member)
        return round(rating.value) if rating else None

    # Waiting

    def on_seats_changed(self) -> None:
        super().on_seats_changed()
        if self._in_overtime and self._limit_alarm.is_set:
            self._limit_reached()

    def _awaited_until(self, member: Member) -> float:
        if member.computer:
            return 0
        until = super()._awaited_until(member)
        if member.dropped_at is None or not any(seat.connected for seat in self._roster.seated_people):
            return until
        return max(member.dropped_at + SHARED_DROP_WAIT_SECONDS, self._redial_deadline)

    def _limit_reached(self) -> None:
        """End the round, unless its only person is still moving. In overtime, every change comes here."""
        seconds = self._overtime_left()
        if seconds <= 0:
            super()._limit_reached()
            return
        self._set_limit(seconds)
        if not self._in_overtime:
            self._in_overtime = True
            self._feed.announce(OvertimeStarted(OVERTIME_SECONDS))

    def _overtime_left(self) -> float:
        people = [
            seat for seat in self._roster.seated_people if seat.is_present_or_dropped and not seat.program
        ]
        if len(people) != 1 or people[0] not in self._last_move_at:
            return 0
        return self._last_move_at[people[0]] + OVERTIME_SECONDS - self._clock.now()

    # Ending

    @property
    def is_finishing_computer_games(self) -> bool:
        """Return whether only computers are left, and are being played to the end of their games."""
        return self._play_out_alarm.is_set

    async def wait_for_imminent_result(self) -> None:
        # Each pass of the event loop plays a turn, so this never spins idly.
        while self.is_finishing_computer_games:
            await self._clock.sleep(0)

    def finish_without_waiting(self) -> None:
        """End the games of any people who are still in the round, and begin to play the computers out."""
        if self.is_finishing_computer_games:
            return
        self.cancel_timers()
        for member in self._runs:
            if not member.computer:
                self.forfeit(member)
        self._play_out()

    def _play_out(self) -> None:
        """Play the computers' turn that was due next, or end the round if they have all finished."""
        if not self._drivers:
            self._finish()
            return
        member, driver = min(self._drivers.items(), key=lambda each: each[1].next_turn_game_time)
        driver.fast_forward_turn()
        if (run := self._runs[member]).is_over:
            self._run_ended(member, run)
        self._play_out_alarm.set(0, self._play_out)

    def _announce_finish(self, member: Member, place: int, run: Run) -> None:
        # A computer that was played out is no news, since the round's result follows at once.
        if not member.computer or any(not (each.computer or own.is_over) for each, own in self._runs.items()):
            super()._announce_finish(member, place, run)

    def _place_everyone(self) -> RoundResult:
        result = super()._place_everyone()
        self._rated.update_ratings(result, self._runs)
        return result

    # Restarts

    def cancel_timers(self) -> None:
        self._play_out_alarm.cancel()
        super().cancel_timers()

    def resume_timers(self, seconds_left: float | None) -> None:
        now = self._clock.now()
        self._redial_deadline = now + RETURN_SECONDS
        # The times of moves are not saved, so whoever has moved at all is taken to have just done so.
        self._last_move_at = {member: now for member, run in self._runs.items() if run.turns}
        super().resume_timers(OVERTIME_SECONDS if self._in_overtime else seconds_left)

    def _snapshot_games(self, indices: MemberIndices) -> Packed:
        return super()._snapshot_games(indices) | {
            "field": self._rated.snapshot(),
            "overtime": self._in_overtime,
        }

    def _restore_games(self, data: Packed, members: Sequence[Member]) -> None:
        super()._restore_games(data, members)
        if "field" in data:  # Format 2 has no ratings.
            self._rated.restore(data["field"])
            self._in_overtime = bool(data["overtime"])
