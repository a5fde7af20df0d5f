"""What a computer racer is, and what makes its moves on time."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from ..engine.classic import Move
from ..engine.position import Position
from ..play.interfaces import Clock, Timer
from ..play.run import Run


class ComputerTurn(NamedTuple):
    pause: float  # seconds since the last turn
    moves: Sequence[Move]


class Strategy(Protocol):
    """Plays one board. It is handed only a position, so it sees what a person would."""

    beat: float  # its turns wait for the clock's next multiple of this, so that one wake serves many

    def plan(self, position: Position) -> ComputerTurn | None: ...


class ComputerPlayer(Protocol):
    """Has a seat, from round to round."""

    def mind(self, seconds: float, moves: int) -> Strategy:
        """For a board on which that much has been played: nothing, except after a restart."""


class ComputerDriver:
    """Stands between a mind and its run: asks for a turn, waits, and plays it."""

    __slots__ = ("_clock", "_due", "_mind", "_play", "_run", "_timer")

    def __init__(
        self, clock: Clock, mind: Strategy, run: Run, play: Callable[[Sequence[Move]], object]
    ) -> None:
        self._clock, self._mind, self._run, self._play = clock, mind, run, play
        self._due = clock.now()  # pauses are added to this, so late timers do not slow the pace
        self._timer: Timer | None = None
        self._plan()

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _plan(self) -> None:
        if turn := self._mind.plan(self._run.game.position()):
            self._due += turn.pause
            on_the_beat = self._due + (-self._due % self._mind.beat if self._mind.beat else 0)
            self._timer = self._clock.call_later(on_the_beat - self._clock.now(), lambda: self._take(turn))

    def _take(self, turn: ComputerTurn) -> None:
        self._play(turn.moves)
        if not self._run.over:
            self._plan()
