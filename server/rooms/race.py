"""A race: everyone clears their own copy of one board."""

from collections.abc import Collection, Sequence
from functools import partial
from math import inf
from typing import ClassVar

from ..engine.classic import Effect, Layout, Move
from ..play.alarm import Alarm
from ..play.events.base import Event
from ..play.events.rooms import (
    Countdown,
    Finished,
    Go,
    Milestone,
    OutOfRound,
    RaceOver,
    RacerHitMine,
    RoundWaits,
)
from ..play.persistence.archive import Archive
from ..play.refusals import ErrorCode, RefusedError
from ..play.replies import Reply
from ..play.run import Run
from ..play.scene import FEW_RACERS, Board, Phase, RoundTraits, Standing, StandingFigure
from .computer import ComputerDriver
from .match import places_by, points_for
from .member import Member
from .round import RoomOptions, Round, RoundContext

COUNTDOWN_SECONDS = 3
DROP_WAIT_SECONDS = 60
_PLACES_ANNOUNCED = 3  # in a crowd


class Race(Round):
    """Each racer has a run, which stays in the round whatever becomes of them. So nobody gets a second."""

    kind = "race"
    shares_a_board = False
    traits = RoundTraits(
        scored=True, separate_boards=True, shares_cursors=False, figure=StandingFigure.PROGRESS
    )
    waits_for_start = True
    default_lives = 1
    counts_in_stats: ClassVar[bool] = True
    between_rounds: ClassVar[str] = "No round is running. The host begins one with start."

    def __init__(self, context: RoundContext, options: RoomOptions, layout: Layout) -> None:
        super().__init__(context, options, layout)
        self.runs: dict[Member, Run] = {}
        self.places: dict[Member, int] = {}  # best first
        self._archive = self._hub.shared(Archive)
        self._drivers: dict[Member, ComputerDriver] = {}
        self._furthest = 0  # in quarters of the board
        self._excused: list[Member] = []  # their absence at Go is the server's fault
        self._tick, self._limit, self._wait = (Alarm(self._clock) for _ in range(3))

    # Beginning

    def begin(self, host: Member | None, number: int) -> Event:
        self._enter(Phase.COUNTDOWN)
        options = self.options
        event = Countdown(COUNTDOWN_SECONDS, True, number, options.rounds, options.show)
        self._count(event, host)
        return event

    def resume(self, seconds_left: float | None) -> None:
        if self.phase is Phase.COUNTDOWN:
            self._excused = [seat for seat in self._roster.seats if seat.dropped_at is not None]
            self._count(Countdown(self.countdown))
        elif self.phase is Phase.PLAYING:
            for member, run in self.runs.items():
                if run.over:
                    self._archive.conceal(run)
                elif member.seated:
                    self._drive(member, run)
                else:  # a guest with no way back
                    self.retire(member)
            self._set_limit(seconds_left)
            self._finish_if_nobody_plays()

    def halt(self) -> None:
        for alarm in self._tick, self._limit, self._wait:
            alarm.cancel()
        for driver in self._drivers.values():
            driver.stop()

    def _count(self, event: Countdown, author: Member | None = None) -> None:
        self.countdown = seconds = event.seconds
        self._feed.announce(event, author)
        self._tick.set(1, partial(self._count, Countdown(seconds - 1)) if seconds > 1 else self._go)

    def _go(self) -> None:
        self._enter(Phase.PLAYING)
        self._feed.announce(Go(self.options.limit))
        self._set_limit(self.options.limit)
        self._deal([seat for seat in self._roster.seats if seat.connected or seat in self._excused])

    def _set_limit(self, seconds: float | None) -> None:
        if seconds is not None:
            self._limit.set(seconds, partial(self._finish, out_of_time=True))

    def _deal(self, members: list[Member]) -> None:
        self.runs |= {member: self._new_run() for member in members}
        for member in members:
            if (run := self.runs[member]).over:  # its opening has won it
                self._run_ended(member, run)
            else:
                self._drive(member, run)
        self._feed.changed()
        self._finish_if_nobody_plays()

    def _drive(self, member: Member, run: Run) -> None:
        if member.computer:
            run.log = None  # its games are not recorded
            mind = member.computer.mind(run.seconds, run.game.moves)
            self._drivers[member] = ComputerDriver(self._clock, mind, run, partial(self._play, member, run))

    # Playing

    def move(self, member: Member, moves: Sequence[Move]) -> Reply:
        run = self.runs.get(member)
        if not run or run.over:
            raise RefusedError(ErrorCode.NOT_PLAYING, self._why_not_playing(member))
        effect = self._play(member, run, moves)
        if run.won:
            return Reply(Finished(None, self.places[member], run.seconds), run.figures(), look=True)
        return Reply(run.remark(moves, effect), OutOfRound() if run.over else None, look=True)

    def _play(self, member: Member, run: Run, moves: Sequence[Move]) -> Effect:
        """Little but the leaders makes news, since each line of it scrolls someone's board away."""
        effect = run.play(moves)
        quarters = int(4 * self._progress(run))
        if effect.blast and len(self.runs) <= FEW_RACERS:
            self._feed.announce(RacerHitMine(member.name, run.game.lives), member)
        elif quarters > self._furthest and not run.over:
            self._furthest = quarters
            self._feed.announce(Milestone(member.name, quarters), member)
        elif effect.opened or effect.blast or (effect.played and self.options.show):
            self._feed.changed()
        if run.over:
            self._run_ended(member, run)
            self._finish_if_nobody_plays()
        return effect

    def retire(self, member: Member) -> None:
        if (run := self.runs.get(member)) and not run.over:
            run.resign()
            self._run_ended(member, run)

    def seats_changed(self) -> None:
        self._finish_if_nobody_plays()

    def _run_ended(self, member: Member, run: Run) -> None:
        if driver := self._drivers.pop(member, None):
            driver.stop()
        if run.won:
            place = self.places[member] = len(self.places) + 1
            if len(self.runs) <= FEW_RACERS or place <= _PLACES_ANNOUNCED:
                self._feed.announce(Finished(member.name, place, run.seconds), member)
        if member.session:
            self._archive.keep_race(member.session, run, member.name)
            self._archive.conceal(run)
            if self.counts_in_stats and len(self.runs) > 1:
                self._archive.count_race(member.session, won=self.places.get(member) == 1)

    # Ending

    def end(self, cut_short: bool = False) -> None:
        if self.phase is Phase.PLAYING:
            self._finish(cut_short=cut_short)

    def _awaited_until(self, member: Member) -> float:
        """How long the round waits for someone who has not finished."""
        if member.connected:
            return inf
        return 0 if member.dropped_at is None else member.dropped_at + DROP_WAIT_SECONDS

    def _finish_if_nobody_plays(self) -> None:
        if self.phase is not Phase.PLAYING:
            return
        unfinished = (member for member, run in self.runs.items() if not run.over)
        wait = max(map(self._awaited_until, unfinished), default=0) - self._clock.now()
        if wait <= 0:
            self._finish()
        elif wait == inf:
            self._wait.cancel()
        else:
            if self._wait.seconds_left is None:
                self._feed.announce(RoundWaits(round(wait) or 1))
            self._wait.set(wait, self._finish_if_nobody_plays)

    def _finish(self, cut_short: bool = False, out_of_time: bool = False) -> None:
        self.halt()
        self._enter(Phase.OVER)
        for member, run in self.runs.items():
            self.retire(member)
            self._archive.disclose(run)
        rest = {member: run.game.opened.bit_count() for member, run in self.runs.items() if not run.won}
        places = self.places = self.places | places_by(rest, first=len(self.places) + 1)
        self.gains = {member: points_for(at, self.runs[member].won, places) for member, at in places.items()}
        placed = tuple((place, member.name) for member, place in places.items())
        self._feed.announce(RaceOver(placed, self._code, cut_short, out_of_time))
        self._on_over()

    # Showing

    @property
    def seconds_left(self) -> float | None:
        return self._limit.seconds_left

    def racers(self) -> Collection[Member]:
        return self.runs

    def run_of(self, member: Member) -> Run | None:
        return self.runs.get(member)

    def board(self, member: Member) -> Board | None:
        run = self.runs.get(member)
        return run.board(secret=self.phase is not Phase.OVER) if run else None

    def shows_boards_to(self, member: Member) -> bool:
        if self.phase is Phase.PLAYING:
            return self.options.show and not self.is_playing(member)
        return self.phase is Phase.OVER

    def standings(self, with_boards: bool) -> list[Standing]:
        members = self._roster.seats + [member for member in self.runs if not member.seated]
        standings = [self._standing(index, member, with_boards) for index, member in enumerate(members)]
        return sorted(standings, key=lambda s: (s.place is None, s.place or 0, -s.opened, -s.points))

    def _standing(self, index: int, member: Member, with_board: bool) -> Standing:
        run, board = self.runs.get(member), self.board(member) if with_board else None
        opened = run.game.opened.bit_count() if run else 0
        return Standing(
            member.name,
            index,
            member.connected,
            opened,
            self._progress(run) if run else 0.0,
            run.game.lives if run else self.options.lives,
            self.places.get(member),
            run.seconds if run and run.ended is not None and run.won else None,
            run is not None,
            member.points,
            self.gains.get(member, 0),
            member.computer is not None,
            member.seated,
            board.rows if board else None,
        )

    def _progress(self, run: Run) -> float:
        return self._share(run.game.opened.bit_count() - self._head_start)

    def _why_not_playing(self, member: Member) -> str:
        if self.phase is Phase.COUNTDOWN:
            return "Not yet: wait for the countdown."
        if self.phase is not Phase.PLAYING:
            return self.between_rounds
        return "Your round is over." if member in self.runs else "You play from the next round."
