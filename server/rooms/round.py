"""One board's worth of play in a room."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from ..engine.classic import ClassicGame, Layout, Move
from ..engine.grid import Cell
from ..engine.level import Level
from ..play.events.base import Event
from ..play.notation import board_code
from ..play.ports import Clock
from ..play.replies import Reply
from ..play.run import Run
from ..play.scene import Board, Phase, Standing
from .feed import Feed
from .member import Member
from .roster import Roster

# A round only moves forwards. A rematch is a new round.
NEXT_PHASES = {
    Phase.WAITING: {Phase.COUNTDOWN, Phase.PLAYING},
    Phase.COUNTDOWN: {Phase.PLAYING},
    Phase.PLAYING: {Phase.OVER},
    Phase.OVER: set(),
}


class Round(ABC):
    """The rules of one kind of room: who gets which board, and how they stand."""

    kind: ClassVar[str]
    shares_a_board: ClassVar[bool]
    waits_for_start: ClassVar[bool]
    default_lives: ClassVar[int]

    def __init__(
        self, clock: Clock, roster: Roster, feed: Feed, level: Level, lives: int, layout: Layout
    ) -> None:
        self._clock, self._roster, self._feed, self._layout = clock, roster, feed, layout
        self.level, self.lives = level, lives
        self.phase = Phase.WAITING
        self.countdown = 0
        self._head_start = layout.opening.bit_count()

    @abstractmethod
    def begin(self, host: Member) -> Event:
        """Returns what to tell the host."""

    @abstractmethod
    def move(self, member: Member, moves: Sequence[Move]) -> Reply: ...

    @abstractmethod
    def board(self, member: Member) -> Board | None: ...

    @abstractmethod
    def is_playing(self, member: Member) -> bool: ...

    @abstractmethod
    def standings(self) -> list[Standing]:
        """Best first."""

    @abstractmethod
    def seat_emptied(self) -> None:
        """A seat has been given up, or has lost its connection."""

    def cut_short(self) -> None:  # noqa: B027 (optional)
        """The next round is about to begin, or the room to close."""

    def point(self, member: Member, cell: Cell) -> None:  # noqa: B027 (optional)
        """The member's cursor has moved."""

    def cursors(self) -> tuple[Cell | None, ...]:
        return ()

    def anyone_playing(self) -> bool:
        return any(seat.connected and self.is_playing(seat) for seat in self._roster.seats)

    def _enter(self, phase: Phase) -> None:
        assert phase in NEXT_PHASES[self.phase], f"from {self.phase} to {phase}"
        self.phase = phase
        self._feed.changed()

    def _new_run(self) -> Run:
        return Run(self._clock, ClassicGame.opened_at_first(self.level, self._layout, self.lives))

    def _share(self, opened_since: int) -> float:
        to_do = self.level.safe_cells - self._head_start
        return opened_since / to_do if to_do else 1.0

    @property
    def _code(self) -> str:
        return board_code(self._layout)
