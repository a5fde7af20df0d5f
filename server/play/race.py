"""A race: everyone clears their own copy of one board."""

from collections.abc import Sequence
from functools import partial

from ..engine.classic import ClassicGame, Layout, Move
from . import narration
from .ports import Timer
from .replies import RefusedError, Reply
from .room import MOST_SEATS, Member, Phase, Room, Standing, Topic
from .text import counted, listed, ordinal
from .timed import Board, TimedGame

COUNTDOWN_SECONDS = 3
_MILESTONES = {1: "a quarter of the way", 2: "half way", 3: "three quarters of the way"}
_PODIUM = 4


class Race(Room):
    kind = "race"
    shares_a_board = False
    default_lives = 1

    def open(self, layout: Layout) -> None:
        self._lay(layout)
        self._games: dict[Member, TimedGame] = {}
        self._places: dict[Member, int] = {}
        self._tick: Timer | None = None
        self.countdown = 0

    def close(self) -> None:
        super().close()
        if self._tick:
            self._tick.cancel()

    def start(self, host: Member, layout: Layout | None) -> str:
        if self.phase is Phase.PLAYING:
            self._finish(podium_size=MOST_SEATS)  # the standings are about to be wiped, so name everyone
        self.open(layout or self._layout)
        self.phase, self.round = Phase.COUNTDOWN, self.round + 1
        return self._count(COUNTDOWN_SECONDS, host)

    def move(self, member: Member, moves: Sequence[Move]) -> Reply:
        timed = self._games.get(member)
        if not timed or timed.over:
            raise RefusedError(self._why_not_playing(member))
        quarters_before = self._quarters(timed)
        turn = timed.play(moves)
        lines = [narration.turn_text(timed.game, moves, turn)]
        if timed.won:
            self._places[member] = len(self._places) + 1
            result = f"{ordinal(self._places[member])} in {timed.seconds:.2f} s"
            lines = [f"You finished {result}!", narration.figures(timed)]
            self.announce(Topic.EVENT, f"{member.name} finished {result}!", member)
        elif turn.blast:
            lives = timed.game.lives
            fate = f"has {counted(lives, 'life', 'lives')} left" if lives else "is out"
            self.announce(Topic.EVENT, f"{member.name} hit a mine and {fate}.", member)
            lines += [] if lives else ["You are out of this round."]
        elif (quarters := self._quarters(timed)) > quarters_before:
            self.announce(Topic.ASIDE, f"{member.name} is {_MILESTONES[quarters]}.", member)
        elif turn.opened:
            self.changed()
        self._finish_if_nobody_plays()
        return Reply("\n".join(lines), look=True)

    def board(self, member: Member) -> Board | None:
        timed = self._games.get(member)
        return timed.board(secret=self.phase is not Phase.OVER) if timed else None

    def is_playing(self, member: Member) -> bool:
        return member in self._games and not self._games[member].over

    def _count(self, seconds: int, author: Member | None = None) -> str:
        self.countdown = seconds
        text = f"The race starts in {seconds}..." if seconds == COUNTDOWN_SECONDS else f"{seconds}..."
        self.announce(Topic.EVENT, text, author)
        self._tick = self.clock.call_later(1, partial(self._count, seconds - 1) if seconds > 1 else self._go)
        return text

    def _go(self) -> None:
        self.phase = Phase.PLAYING
        for seat in self.seats:
            game = ClassicGame.opened_at_first(self.level, self._layout, self.lives)
            self._games[seat] = TimedGame(self.clock, game)
        self.announce(Topic.EVENT, "Go!")
        self._finish_if_nobody_plays()

    def _after_departure(self) -> None:
        self._finish_if_nobody_plays()

    def _finish_if_nobody_plays(self) -> None:
        if self.phase is Phase.PLAYING and not any(s.attendee and self.is_playing(s) for s in self.seats):
            self._finish()

    def _finish(self, podium_size: int = _PODIUM) -> None:
        self.phase, finishers = Phase.OVER, len(self._places)
        rest = [seat for seat in self.seats if seat in self._games and seat not in self._places]
        for seat in rest:
            self._games[seat].resign()
            ahead = sum(self._opened(other) > self._opened(seat) for other in rest)
            self._places[seat] = finishers + ahead + 1
        placed = sorted(self._places.items(), key=lambda entry: entry[1])
        podium = listed([f"{ordinal(place)} {member.name}" for member, place in placed], podium_size)
        self.announce(Topic.EVENT, f"Round over: {podium or 'nobody raced'}.\n{self._code_text}")

    def _rank(self) -> list[Standing]:
        standings = map(self._standing, self.seats)
        return sorted(standings, key=lambda s: (s.place is None, s.place or 0, -s.opened))

    def _standing(self, seat: Member) -> Standing:
        timed = self._games.get(seat)
        if not timed:
            return Standing(seat, 0, 0.0, self.lives, in_round=False)
        seconds, place = timed.seconds if timed.won else None, self._places.get(seat)
        return Standing(seat, self._opened(seat), self._progress(timed), timed.game.lives, place, seconds)

    def _opened(self, member: Member) -> int:
        return self._games[member].game.opened.bit_count()

    def _progress(self, timed: TimedGame) -> float:
        return self._share(timed.game.opened.bit_count() - self._head_start)

    def _quarters(self, timed: TimedGame) -> int:
        return int(4 * self._progress(timed))

    def _why_not_playing(self, member: Member) -> str:
        if self.phase is Phase.COUNTDOWN:
            return "Not yet: wait for the countdown."
        if self.phase is not Phase.PLAYING:
            return "No round is running. The host begins one with start."
        return "Your round is over." if member in self._games else "You play from the next round."
