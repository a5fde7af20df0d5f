"""A classic game with its clock, and the part of it that a player may see."""

from collections.abc import Iterable
from dataclasses import dataclass

from ..engine.classic import ClassicGame, Move, State, Turn
from ..engine.grid import Cells
from ..engine.level import Level
from ..engine.position import Position
from .notation import board_code
from .ports import Clock


@dataclass(frozen=True, slots=True)
class Board:
    """All that a view is given of a classic game. It holds no mine that the player may not see."""

    level: Level
    position: Position
    flags: Cells
    revealed: Cells  # the mines that a loss shows
    state: State
    lives: int
    seconds: float
    ticking: bool
    bbbv: int | None
    code: str | None
    ranked: bool

    @property
    def mines_left(self) -> int:
        if self.state is State.WON:
            return 0
        return self.level.mines - ((self.flags & ~self.wrong_flags) | self.position.exploded).bit_count()

    @property
    def wrong_flags(self) -> Cells:
        return self.flags & ~self.revealed if self.revealed else 0


class TimedGame:
    __slots__ = ("_clock", "bbbv", "ended", "game", "started")

    def __init__(self, clock: Clock, game: ClassicGame, started: float | None = None) -> None:
        self._clock, self.game, self.started = clock, game, started
        self.ended: float | None = None
        self.bbbv: int | None = None
        self._mind_clock()

    @property
    def over(self) -> bool:
        return self.ended is not None

    @property
    def won(self) -> bool:
        return self.game.state is State.WON

    @property
    def seconds(self) -> float:
        if self.started is None:
            return 0.0
        until = self._clock.now() if self.ended is None else self.ended
        return round(max(until - self.started, 0.0), 3)

    def play(self, moves: Iterable[Move]) -> Turn:
        turn = self.game.play(moves)
        self._mind_clock()
        return turn

    def resign(self) -> None:
        if not self.over:
            self.game.lives = 0
            self._mind_clock()

    def board(self, secret: bool = False, ranked: bool = False) -> Board:
        """While the layout is `secret`, the end of the game gives away neither its mines nor its code."""
        game, disclosed = self.game, self.over and not secret
        return Board(
            level=game.level,
            position=game.position(),
            flags=game.flags,
            revealed=game.field.mines if disclosed and not self.won else 0,
            state=game.state,
            lives=game.lives,
            seconds=self.seconds,
            ticking=self.started is not None and not self.over,
            bbbv=self.bbbv,
            code=board_code(game.layout) if disclosed and game.layout else None,
            ranked=ranked,
        )

    def _mind_clock(self) -> None:
        if not self.game.opened or self.over:
            return
        now = self._clock.now()
        if self.started is None:
            self.started = now
        if self.game.state is not State.PLAYING:
            self.ended, self.bbbv = now, self.game.field.bbbv()
