"""One board's worth of play in a room."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from ..engine.classic import ClassicGame, Layout, Move
from ..engine.grid import Cell
from ..engine.level import Level
from ..play.events.base import Event
from ..play.hub import Hub
from ..play.language.notation import board_code
from ..play.replies import Reply
from ..play.run import Run
from ..play.scene import Board, Phase, RoundTraits, Standing
from .feed import Feed
from .member import Member
from .roster import Roster


@dataclass(frozen=True, slots=True)
class RoomOptions:
    level: Level
    lives: int
    public: bool = False
    rounds: int | None = None  # in a match
    limit: int | None = None  # a round's seconds
    show: bool = False  # those who are not playing see every board


# A round only moves forwards. A rematch is a new round.
NEXT_PHASES = {
    Phase.WAITING: {Phase.COUNTDOWN, Phase.PLAYING},
    Phase.COUNTDOWN: {Phase.PLAYING},
    Phase.PLAYING: {Phase.OVER},
    Phase.OVER: set(),
}


class RoundContext(NamedTuple):
    """What a round is given of its room."""

    hub: Hub
    roster: Roster
    feed: Feed
    on_over: Callable[[], None]


class Round(ABC):
    """The rules of one kind of room: who gets which board, and how they stand."""

    kind: ClassVar[str]
    shares_a_board: ClassVar[bool]
    traits: ClassVar[RoundTraits]
    waits_for_start: ClassVar[bool]
    default_lives: ClassVar[int]

    def __init__(self, context: RoundContext, options: RoomOptions, layout: Layout) -> None:
        self._hub, self._roster, self._feed, self._on_over = context
        self._clock = context.hub.clock
        self.options, self.level, self.layout = options, options.level, layout
        self.phase = Phase.WAITING
        self.countdown = 0
        self.gains: dict[Member, int] = {}  # the points that it gives, once it is over
        self._head_start = layout.opening.bit_count()

    @abstractmethod
    def begin(self, host: Member | None, number: int) -> Event:
        """Returns what to tell the host."""

    @abstractmethod
    def end(self, cut_short: bool = False) -> None:
        """Stop now. It is `cut_short` if the next round is about to begin, or the room to close."""

    @abstractmethod
    def move(self, member: Member, moves: Sequence[Move]) -> Reply: ...

    @abstractmethod
    def run_of(self, member: Member) -> Run | None: ...

    @abstractmethod
    def board(self, member: Member) -> Board | None: ...

    @abstractmethod
    def standings(self, with_boards: bool) -> list[Standing]:
        """Best first."""

    @abstractmethod
    def seats_changed(self) -> None:
        """Someone has come or gone, or their connection has."""

    def retire(self, member: Member) -> None:  # noqa: B027 (optional)
        """The member is giving up their seat."""

    def halt(self) -> None:  # noqa: B027 (optional)
        """Cancel every timer."""

    def resume(self, seconds_left: float | None) -> None:  # noqa: B027 (optional)
        """Set the timers again, after a restart."""

    def point(self, member: Member, cell: Cell) -> None:  # noqa: B027 (optional)
        """The member's cursor has moved."""

    def racers(self) -> Collection[Member]:
        """Those with a board of their own, even if they have left."""
        return ()

    def cursors(self) -> tuple[Cell | None, ...]:
        return ()

    def shows_boards_to(self, member: Member) -> bool:
        """Whether they may see the others' boards."""
        return False

    @property
    def seconds_left(self) -> float | None:
        return None

    @property
    def running(self) -> bool:
        return self.phase in (Phase.COUNTDOWN, Phase.PLAYING)

    def is_playing(self, member: Member) -> bool:
        run = self.run_of(member)
        return bool(member.seated and run and not run.over)

    def anyone_playing(self) -> bool:
        return any(seat.connected and self.is_playing(seat) for seat in self._roster.seats)

    def _enter(self, phase: Phase) -> None:
        assert phase in NEXT_PHASES[self.phase], f"from {self.phase} to {phase}"
        self.phase = phase
        self._feed.changed()

    def _new_run(self) -> Run:
        return Run(self._clock, ClassicGame.opened_at_first(self.level, self.layout, self.options.lives))

    def _share(self, opened_since: int) -> float:
        to_do = self.level.safe_cells - self._head_start
        return opened_since / to_do if to_do else 1.0

    @property
    def code(self) -> str | None:
        """The board's, once it is no secret."""
        return self._code if self.phase is Phase.OVER else None

    @property
    def _code(self) -> str:
        return board_code(self.layout)
