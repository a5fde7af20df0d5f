"""A race: everyone clears their own copy of one board."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial
from math import inf
from typing import ClassVar

from ..engine.classic import MineLayout, Move, MoveResult
from ..play import room_forms
from ..play.alarm import Alarm
from ..play.events.base import Event
from ..play.events.rooms import (
    Countdown,
    FirstToClearQuarter,
    RaceOver,
    RacerFinished,
    RacerHitMine,
    RaceStarted,
    WaitingForDroppedRacers,
)
from ..play.language.notation import format_board_code
from ..play.persistence.archive import GameArchive
from ..play.persistence.journal import RoomAndTicketJournal
from ..play.persistence.match_record import places_by_score
from ..play.persistence.round_result import RacerResult, RoundResult
from ..play.persistence.snapshots import Packed
from ..play.refusals import ErrorCode, RefusedError
from ..play.replies import Reply
from ..play.run import Run
from ..play.scene import FEW_RACERS, BoardView, RoundDisplayTraits, RoundPhase, RoundStanding, StandingsMetric
from ..play.session import Session, Sessions
from .computer import ComputerDriver
from .match import points_for_place
from .member import Member, MemberIndices
from .round import RoomOptions, Round, RoundContext

COUNTDOWN_SECONDS = 3
DROP_WAIT_SECONDS = 60
_PLACES_ANNOUNCED = 3  # When there are more than FEW_RACERS.


class RaceRound(Round):
    """A round in which each racer plays their own copy of the board, and the first to clear it wins.

    A racer's game stays in the round even if they leave, so nobody can return for a second try.
    """

    kind = "race"
    saved_as = "race"
    traits = RoundDisplayTraits(
        scored=True, separate_boards=True, shares_cursors=False, metric=StandingsMetric.PROGRESS
    )
    open_form = room_forms.OPEN_RACE
    start_form = room_forms.START_MATCH
    default_lives = int(room_forms.RACE_LIVES.default)
    starts_at_once = False
    seats_computers = True
    records_games = True
    counts_in_stats: ClassVar[bool] = True
    between_rounds_text: ClassVar[str] = "No round is running. The host begins one with start."

    def __init__(self, context: RoundContext, options: RoomOptions, layout: MineLayout) -> None:
        super().__init__(context, options, layout)
        self._archive = self._hub.singleton(GameArchive)
        self._runs: dict[Member, Run] = {}
        self._places: dict[Member, int] = {}  # Best first. Until the end, it has only those who have cleared.
        self._points_gained: dict[Member, int] = {}  # For the standings, once the round is over.
        self._drivers: dict[Member, ComputerDriver] = {}
        self._recorded_for: dict[Member, Session] = {}  # A racer who leaves still gets their place.
        self._quarters_announced = 0
        # Racers whom a restart dropped are dealt a board even if they are not back by Go.
        self._dropped_by_restart: list[Member] = []
        self._countdown_alarm = Alarm(self._clock)
        self._limit_alarm = Alarm(self._clock)
        self._drop_wait_alarm = Alarm(self._clock)

    # Beginning

    def start_play(self, host: Member | None, number: int) -> Event:
        self._enter_phase(RoundPhase.COUNTDOWN)
        event = Countdown(
            COUNTDOWN_SECONDS, first=True, round=number, rounds=self.options.rounds, on_show=self.options.show
        )
        self._count_down(event, host)
        return event

    def _count_down(self, event: Countdown, author: Member | None = None) -> None:
        self.countdown = event.seconds
        self._feed.announce(event, author)
        if event.seconds > 1:
            self._countdown_alarm.set(1, partial(self._count_down, Countdown(event.seconds - 1)))
        else:
            self._countdown_alarm.set(1, self._end_countdown)

    def _end_countdown(self) -> None:
        self._enter_phase(RoundPhase.PLAYING)
        self._feed.announce(RaceStarted(self.options.limit))
        self._set_limit(self.options.limit)
        self._deal_at_go(
            [seat for seat in self._roster.seats if seat.connected or seat in self._dropped_by_restart]
        )

    def _set_limit(self, seconds: float | None) -> None:
        if seconds is not None:
            self._limit_alarm.set(seconds, self._limit_reached)

    def _deal_at_go(self, members: list[Member]) -> None:
        self._deal_boards(members)

    def _deal_boards(self, members: list[Member]) -> None:
        self._runs |= {member: self._new_run() for member in members}
        for member in members:
            run = self._runs[member]
            if run.is_over:  # The opening alone has cleared the board.
                self._run_ended(member, run)
            else:
                self._drive_if_computer(member, run)
        self._feed.mark_changed()
        self._finish_if_nobody_plays()

    def _drive_if_computer(self, member: Member, run: Run) -> None:
        if member.computer:
            run.log = None  # A computer's games are not recorded.
            strategy = member.computer.new_strategy(run.seconds, run.game.moves)
            play = partial(self._play, member, run)
            self._drivers[member] = ComputerDriver(self._clock, strategy, run, play)

    # Playing

    def play_moves(self, member: Member, moves: Sequence[Move]) -> Reply:
        run = self._runs.get(member)
        if not run or run.is_over:
            raise RefusedError(ErrorCode.NOT_PLAYING, self._why_not_playing(member))
        effect = self._play(member, run, moves)
        if run.won:
            return Reply(RacerFinished(None, self._places[member], run.seconds), run.end_stats(), look=True)
        return Reply(run.feedback_for(moves, effect), look=True)

    def forfeit(self, member: Member) -> None:
        if (run := self._runs.get(member)) and not run.is_over:
            run.resign()
            self._run_ended(member, run)

    def on_seats_changed(self) -> None:
        self._finish_if_nobody_plays()

    def _play(self, member: Member, run: Run, moves: Sequence[Move]) -> MoveResult:
        """Play a person's or a computer's moves. Few make news, since news scrolls someone's board away."""
        effect = run.play(moves)
        self._save_moves(member, run, effect.played)
        if effect.played and not member.computer:
            self._person_moved(member)
        quarters = int(4 * self._progress(run))
        if effect.blast and len(self._runs) <= FEW_RACERS:
            self._feed.announce(RacerHitMine(member.name, run.game.lives), member, save=False)
        elif quarters > self._quarters_announced and not run.is_over:
            self._quarters_announced = quarters
            self._feed.announce(FirstToClearQuarter(member.name, quarters), member, save=False)
        elif effect.opened or effect.blast or (effect.played and self.options.show):
            self._feed.mark_changed(save=False)
        if run.is_over:
            self._run_ended(member, run)
            self._finish_if_nobody_plays()
        return effect

    def _person_moved(self, member: Member) -> None:
        """React to a line of moves that changed a person's board, before it can end the round."""

    def _announce_finish(self, member: Member, place: int, run: Run) -> None:
        if len(self._runs) <= FEW_RACERS or place <= _PLACES_ANNOUNCED:
            self._feed.announce(RacerFinished(member.name_with_program_tag, place, run.seconds), member)

    def _run_ended(self, member: Member, run: Run) -> None:
        """Place a racer who has cleared the board, and save a person's game to their history."""
        if driver := self._drivers.pop(member, None):
            driver.stop()
        if run.won:
            place = len(self._places) + 1
            self._places[member] = place
            self._announce_finish(member, place, run)
        if member.session:
            self._recorded_for[member] = member.session
            self._archive.save_race_run(member.session, run, self._racer_result(member))
            self._archive.conceal_record(run)  # It would give the board away to those who are still racing.
            if self.counts_in_stats and len(self._runs) > 1:
                self._archive.add_race_to_tally(member.session, won=self._places.get(member) == 1)

    def _why_not_playing(self, member: Member) -> str:
        if self.phase is RoundPhase.COUNTDOWN:
            return "Not yet: wait for the countdown."
        if self.phase is not RoundPhase.PLAYING:
            return self.between_rounds_text
        return "Your round is over." if member in self._runs else "You play from the next round."

    # Ending

    def end(self, *, cut_short: bool = False) -> None:
        if self.phase is RoundPhase.PLAYING:
            self._finish(cut_short=cut_short)

    def _awaited_until(self, member: Member) -> float:
        """Return the time until which the round waits for a racer who has not finished."""
        if member.connected:
            return inf
        return 0 if member.dropped_at is None else member.dropped_at + DROP_WAIT_SECONDS

    def _finish_if_nobody_plays(self) -> None:
        if self.phase is not RoundPhase.PLAYING:
            return
        unfinished = (member for member, run in self._runs.items() if not run.is_over)
        wait = max(map(self._awaited_until, unfinished), default=0) - self._clock.now()
        if wait <= 0:
            self.finish_without_waiting()
        elif wait == inf:
            self._drop_wait_alarm.cancel()
        else:
            if not self._drop_wait_alarm.is_set:
                self._feed.announce(WaitingForDroppedRacers(round(wait) or 1))
            self._drop_wait_alarm.set(wait, self._finish_if_nobody_plays)

    def finish_without_waiting(self) -> None:
        """End the round, because it has nobody left to wait for."""
        self._finish()

    def _limit_reached(self) -> None:
        self._finish(out_of_time=True)

    def _finish(self, *, cut_short: bool = False, out_of_time: bool = False) -> None:
        self.cancel_timers()
        self._enter_phase(RoundPhase.OVER)
        for member, run in self._runs.items():
            self.forfeit(member)
            self._hub.singleton(RoomAndTicketJournal).call_when_saved(
                partial(self._archive.disclose_record, run)
            )
        result = self._place_everyone()
        places = tuple((place, member.name_with_program_tag) for member, place in self._places.items())
        self._feed.announce(RaceOver(places, format_board_code(self.layout), cut_short, out_of_time))
        self._on_over(result)

    def _place_everyone(self) -> RoundResult:
        """Place the racers who did not clear the board by cells opened, and return the round's result."""
        opened = {member: run.game.opened.bit_count() for member, run in self._runs.items() if not run.won}
        self._places |= places_by_score(opened, first=len(self._places) + 1)
        racers = []
        for member, place in self._places.items():
            racer = self._racer_result(member)
            points = points_for_place(place, self._places.values(), cleared=racer.cleared)
            self._points_gained[member] = points
            racers.append(replace(racer, place=place, points=points))
            self._save_place(member, racers[-1])
        return self._new_result(racers)

    def _save_place(self, member: Member, racer: RacerResult) -> None:
        """Add a racer's place to their game in their history, even if they have left."""
        session = self._recorded_for.pop(member, member.session)
        player = member.player or (session.player if session else None)  # A guest may have taken a name.
        game = replace(racer.history_entry(self.level), place=racer.place, racers=len(self._places))
        self._archive.save_race_place(session, player, game)

    def _racer_result(self, member: Member) -> RacerResult:
        """Return how a racer did in a game that has ended, without their place and points."""
        run = self._runs[member]
        return RacerResult(
            member_id=member.id,
            name=member.name,
            player_id=member.player.id if member.player else None,
            computer=member.computer is not None,
            cleared=run.won,
            seconds=run.seconds,
            ended=run.end_timestamp,
            opened=run.game.opened.bit_count(),
            bbbv=run.bbbv or 0,
            progress=self._progress(run),
            moves=run.game.moves,
            turns=run.turns,
            record_id=run.record_id,
        )

    # Showing

    @property
    def seconds_left(self) -> float | None:
        return self._limit_alarm.seconds_left

    def racers(self) -> Collection[Member]:
        return self._runs

    def run_of(self, member: Member) -> Run | None:
        return self._runs.get(member)

    def board_of(self, member: Member) -> BoardView | None:
        run = self._runs.get(member)
        return run.visible_board(secret=self.phase is not RoundPhase.OVER) if run else None

    def shows_others_boards_to(self, member: Member) -> bool:
        if self.phase is RoundPhase.PLAYING:
            return self.options.show and not self.is_playing(member)
        return self.phase is RoundPhase.OVER

    def standings(self, *, with_boards: bool) -> list[RoundStanding]:
        members = self._roster.seats + [member for member in self._runs if not member.seated]
        standings = [
            self._standing(index, member, self.board_of(member) if with_boards else None)
            for index, member in enumerate(members)
        ]
        return sorted(standings, key=lambda each: (each.place or inf, -each.opened, -each.points))

    def _standing(self, index: int, member: Member, board: BoardView | None) -> RoundStanding:
        run = self._runs.get(member)
        # The fields are passed by position, since keywords double the cost of a full room's view.
        return RoundStanding(
            member.name,
            index,
            member.connected,
            run.game.opened.bit_count() if run else 0,
            self._progress(run) if run else 0.0,
            run.game.lives if run else self.options.lives,
            self._places.get(member),
            run.seconds if run and run.ended is not None and run.won else None,
            run is not None,
            member.points,
            self._points_gained.get(member, 0),
            member.computer is not None,
            member.seated,
            board.rows if board else None,
            member.program,
            self._shown_rating(member),
        )

    def _shown_rating(self, member: Member) -> int | None:
        """Return the rating to show beside a member, in a kind of race that is rated."""
        return None

    def _progress(self, run: Run) -> float:
        return self._share_of_work(run.game.opened.bit_count() - self._opening_size)

    # Restarts

    def cancel_timers(self) -> None:
        for alarm in self._countdown_alarm, self._limit_alarm, self._drop_wait_alarm:
            alarm.cancel()
        for driver in self._drivers.values():
            driver.stop()

    def resume_timers(self, seconds_left: float | None) -> None:
        if self.phase is RoundPhase.COUNTDOWN:
            self._dropped_by_restart = [seat for seat in self._roster.seats if seat.dropped_at is not None]
            self._count_down(Countdown(self.countdown))
        elif self.phase is RoundPhase.PLAYING:
            for member, run in self._runs.items():
                if run.is_over:
                    self._archive.conceal_record(run)
                elif member.seated:
                    self._drive_if_computer(member, run)
                else:  # This is a guest with no ticket, who has no way back.
                    self.forfeit(member)
            self._set_limit(seconds_left)
            self._finish_if_nobody_plays()

    def add_time_since_snapshot(self, seconds: float) -> None:
        for run in self._runs.values():
            run.advance_clock(seconds)

    def _snapshot_games(self, indices: MemberIndices) -> Packed:
        return {
            "runs": [(indices[member], run.snapshot().pack) for member, run in self._runs.items()],
            "places": [(indices[member], place) for member, place in self._places.items()],
            "gains": [(indices[member], points) for member, points in self._points_gained.items()],
        }

    def _restore_games(self, data: Packed, members: Sequence[Member]) -> None:
        self._runs = {members[index]: self._restore_run(run) for index, run in data["runs"]}
        self._places = {members[index]: int(place) for index, place in data["places"]}
        self._points_gained = {members[index]: int(points) for index, points in data["gains"]}
        guests = self._hub.singleton(Sessions).restored_guests
        for member, run in self._runs.items():
            if self.phase is RoundPhase.PLAYING and run.is_over and member.guest_id in guests:
                self._recorded_for[member] = guests[member.guest_id]
