"""A race: everyone clears their own copy of one board."""

from collections.abc import Sequence
from functools import partial

from ..engine.classic import Layout, Move
from ..engine.level import Level
from ..play.events.base import Event
from ..play.events.rooms import Countdown, Finished, Go, Milestone, OutOfRound, RaceOver, RacerHitMine
from ..play.ports import Clock, Timer
from ..play.refusals import Cause, RefusedError
from ..play.replies import Reply
from ..play.run import Run
from ..play.scene import Board, Phase, Standing
from .feed import Feed
from .member import Member
from .roster import Roster
from .round import Round

COUNTDOWN_SECONDS = 3


class Race(Round):
    kind = "race"
    shares_a_board = False
    waits_for_start = True
    default_lives = 1

    def __init__(
        self, clock: Clock, roster: Roster, feed: Feed, level: Level, lives: int, layout: Layout
    ) -> None:
        super().__init__(clock, roster, feed, level, lives, layout)
        self._runs: dict[Member, Run] = {}
        self._places: dict[Member, int] = {}
        self._tick: Timer | None = None

    def begin(self, host: Member) -> Event:
        self._enter(Phase.COUNTDOWN)
        return self._count(COUNTDOWN_SECONDS, host)

    def cut_short(self) -> None:
        if self._tick:
            self._tick.cancel()
        if self.phase is Phase.PLAYING:
            self._finish(cut_short=True)

    def move(self, member: Member, moves: Sequence[Move]) -> Reply:
        run = self._runs.get(member)
        if not run or run.over:
            raise RefusedError(Cause.NOT_PLAYING, self._why_not_playing(member))
        quarters_before = self._quarters(run)
        effect = run.play(moves)
        told = [run.remark(moves, effect)]
        if run.won:
            place = self._places[member] = len(self._places) + 1
            told = [Finished(None, place, run.seconds), run.figures()]
            self._feed.announce(Finished(member.name, place, run.seconds), member)
        elif effect.blast:
            self._feed.announce(RacerHitMine(member.name, run.game.lives), member)
            told += [OutOfRound()] if run.over else []
        elif (quarters := self._quarters(run)) > quarters_before:
            self._feed.announce(Milestone(member.name, quarters), member)
        elif effect.opened:
            self._feed.changed()
        self._finish_if_nobody_plays()
        return Reply(*told, look=True)

    def board(self, member: Member) -> Board | None:
        run = self._runs.get(member)
        return run.board(secret=self.phase is not Phase.OVER) if run else None

    def is_playing(self, member: Member) -> bool:
        return member in self._runs and not self._runs[member].over

    def standings(self) -> list[Standing]:
        standings = [self._standing(index, seat) for index, seat in enumerate(self._roster.seats)]
        return sorted(standings, key=lambda s: (s.place is None, s.place or 0, -s.opened))

    def seat_emptied(self) -> None:
        self._finish_if_nobody_plays()

    def _count(self, seconds: int, author: Member | None = None) -> Event:
        self.countdown = seconds
        self._feed.announce(event := Countdown(seconds, first=seconds == COUNTDOWN_SECONDS), author)
        self._tick = self._clock.call_later(1, partial(self._count, seconds - 1) if seconds > 1 else self._go)
        return event

    def _go(self) -> None:
        self._enter(Phase.PLAYING)
        self._runs = {seat: self._new_run() for seat in self._roster.seats}
        self._feed.announce(Go())
        self._finish_if_nobody_plays()

    def _finish_if_nobody_plays(self) -> None:
        if self.phase is Phase.PLAYING and not self.anyone_playing():
            self._finish(cut_short=False)

    def _finish(self, cut_short: bool) -> None:
        self._enter(Phase.OVER)
        finishers = len(self._places)
        rest = [seat for seat in self._roster.seats if seat in self._runs and seat not in self._places]
        for seat in rest:
            self._runs[seat].resign()
            ahead = sum(self._opened(other) > self._opened(seat) for other in rest)
            self._places[seat] = finishers + ahead + 1
        places = sorted(((place, member.name) for member, place in self._places.items()), key=lambda p: p[0])
        self._feed.announce(RaceOver(tuple(places), self._code, cut_short))

    def _standing(self, index: int, seat: Member) -> Standing:
        run = self._runs.get(seat)
        if not run:
            return Standing(seat.name, index, seat.connected, 0, 0.0, self.lives, in_round=False)
        opened, seconds = self._opened(seat), run.seconds if run.over and run.won else None
        share, place = self._share(opened - self._head_start), self._places.get(seat)
        return Standing(seat.name, index, seat.connected, opened, share, run.game.lives, place, seconds)

    def _opened(self, member: Member) -> int:
        return self._runs[member].game.opened.bit_count()

    def _quarters(self, run: Run) -> int:
        return int(4 * self._share(run.game.opened.bit_count() - self._head_start))

    def _why_not_playing(self, member: Member) -> str:
        if self.phase is Phase.COUNTDOWN:
            return "Not yet: wait for the countdown."
        if self.phase is not Phase.PLAYING:
            return "No round is running. The host begins one with start."
        return "Your round is over." if member in self._runs else "You play from the next round."
