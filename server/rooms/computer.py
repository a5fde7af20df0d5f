"""What bots and ghosts have in common, and the driver that plays their moves on time."""

from collections.abc import Callable, Sequence
from math import inf
from typing import NamedTuple, Protocol

from ..engine.classic import Move
from ..engine.position import Position
from ..play.alarm import Alarm
from ..play.interfaces import Clock
from ..play.persistence.snapshots import Packed
from ..play.run import Run


class ComputerTurn(NamedTuple):
    """The moves that a computer will make next, and how long it waits before making them."""

    pause: float  # Seconds since its last turn.
    moves: Sequence[Move]


class ComputerStrategy(Protocol):
    """Chooses a computer's moves on one board. It is given a position, so it sees what a person would."""

    # Each turn waits for the clock's next multiple of this, so that one wake of the loop serves many
    # computers. With 0, turns are played exactly on time.
    tick_seconds: float

    def next_turn(self, position: Position) -> ComputerTurn | None:
        """Return the next turn to play, or None if there is no move left to make."""


class ComputerPlayer(Protocol):
    """A bot or a ghost, which keeps its seat from round to round."""

    @property
    def owner(self) -> int | None:
        """Return the id of the player whose game this computer replays, if there is one."""

    def new_strategy(self, seconds_played: float, moves_played: int) -> ComputerStrategy:
        """Return a strategy for one board. Both arguments are zero, except for a round that was restored."""

    def snapshot(self) -> Packed:
        """Return the computer as data for JSON, with a `kind` that says which class restores it."""


class ComputerDriver:
    """Plays a computer's game in real time: asks its strategy for a turn, waits, and makes the moves."""

    __slots__ = ("_alarm", "_clock", "_due", "_moves", "_play", "_run", "_start", "_strategy", "_turn_at")

    def __init__(
        self, clock: Clock, strategy: ComputerStrategy, run: Run, play: Callable[[Sequence[Move]], object]
    ) -> None:
        assert run.started is not None
        self._clock = clock
        self._strategy = strategy
        self._run = run
        self._play = play
        self._start = run.started
        self._due = clock.now()  # Pauses are added to this, so a late timer does not slow the pace.
        self._moves: Sequence[Move] = ()  # These are the next turn's, and are made at `_turn_at`.
        self._turn_at = inf
        self._alarm = Alarm(clock)
        self._schedule_turn()

    @property
    def next_turn_game_time(self) -> float:
        """Return what the game's clock will read at the computer's next turn."""
        return self._turn_at - self._start

    def stop(self) -> None:
        """Stop playing in real time."""
        self._alarm.cancel()

    def fast_forward_turn(self) -> None:
        """Play a stopped computer's next turn now, with its game's clock put forward to when that was due.

        The moves go straight to the game, and not through `play`, since nobody is there to see them.
        """
        self._run.started = self._clock.now() - self.next_turn_game_time
        self._run.play(self._moves)
        if not self._run.is_over and not self._choose_turn():
            self._run.resign()

    def _choose_turn(self) -> bool:
        """Ask the strategy for the next turn, and return whether there is one."""
        turn = self._strategy.next_turn(self._run.game.visible_position())
        if turn:
            self._due += turn.pause
            tick = self._strategy.tick_seconds
            self._turn_at = self._due + (-self._due % tick if tick else 0)
            self._moves = turn.moves
        return turn is not None

    def _schedule_turn(self) -> None:
        if self._choose_turn():
            self._alarm.set(self._turn_at - self._clock.now(), self._play_turn)

    def _play_turn(self) -> None:
        self._play(self._moves)
        if not self._run.is_over:
            self._schedule_turn()
