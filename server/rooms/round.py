"""The base class of rounds. A round is one board's worth of play, under the rules of one kind of room."""

import secrets
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial
from typing import ClassVar, NamedTuple

from ..engine.classic import ClassicGame, MineLayout, Move
from ..engine.grid import Cell
from ..engine.level import Level
from ..play.events.base import Event
from ..play.hub import Hub
from ..play.language.notation import format_board_code, read_board_code
from ..play.message import Form
from ..play.persistence.journal import ChangeTracker
from ..play.persistence.round_result import RacerResult, RoundResult
from ..play.persistence.snapshots import Packed, RunSnapshot
from ..play.replies import Reply
from ..play.run import Run
from ..play.scene import BoardView, RoundDisplayTraits, RoundPhase, RoundStanding
from .feed import RoomNewsFeed
from .member import Member, MemberIndices
from .roster import Roster

# A round only moves forwards. A rematch is a new round.
NEXT_PHASES = {
    RoundPhase.WAITING: {RoundPhase.COUNTDOWN, RoundPhase.PLAYING},
    RoundPhase.COUNTDOWN: {RoundPhase.PLAYING},
    RoundPhase.PLAYING: {RoundPhase.OVER},
    RoundPhase.OVER: set(),
}


@dataclass(frozen=True, slots=True)
class RoomOptions:
    """The settings that a host chooses for a room and its rounds."""

    level: Level
    lives: int
    public: bool = False
    rounds: int | None = None  # The length of a match.
    limit: int | None = None  # A round's time limit, in seconds.
    show: bool = False  # Whoever is not playing sees every board.


class RoundContext(NamedTuple):
    """The parts of its room that a round may use."""

    hub: Hub
    room_code: str
    roster: Roster
    feed: RoomNewsFeed
    tracker: ChangeTracker
    on_over: Callable[[RoundResult], None]


class Round(ABC):
    """One board's worth of play in a room. A subclass decides who gets which board, and how players stand."""

    kind: ClassVar[str]  # The word that players and programs see.
    saved_as: ClassVar[str]  # The word in a snapshot, which must never change.
    traits: ClassVar[RoundDisplayTraits]
    open_form: ClassVar[Form]  # The options for opening a room of this kind.
    start_form: ClassVar[Form]  # The options that `start` can change.
    default_lives: ClassVar[int]
    starts_at_once: ClassVar[bool]  # Play begins as the room opens, and there is never a countdown.
    seats_computers: ClassVar[bool]
    records_games: ClassVar[bool]  # A player's game goes into their history.

    def __init__(self, context: RoundContext, options: RoomOptions, layout: MineLayout) -> None:
        self._hub = context.hub
        self._room_code = context.room_code
        self._roster = context.roster
        self._feed = context.feed
        self._tracker = context.tracker
        self._on_over = context.on_over
        self._clock = context.hub.clock
        self.id = secrets.token_hex(16)
        self.options = options
        self.level = options.level
        self.layout = layout
        self.phase = RoundPhase.WAITING
        self.countdown = 0
        self._opening = layout.opening_cells
        self._opening_size = self._opening.bit_count()

    # Playing

    @abstractmethod
    def start_play(self, host: Member | None, number: int) -> Event:
        """Start this round as round `number` of its match, and return what to tell the host."""

    @abstractmethod
    def end(self, *, cut_short: bool = False) -> None:
        """End the round now. It is `cut_short` if the next is about to begin, or the room to close."""

    @abstractmethod
    def play_moves(self, member: Member, moves: Sequence[Move]) -> Reply:
        """Play a seated member's line of moves, or refuse it."""

    @abstractmethod
    def on_seats_changed(self) -> None:
        """Adjust the round after someone has come, gone, dropped or returned."""

    def forfeit(self, member: Member) -> None:  # noqa: B027 (optional)
        """End a member's unfinished game as a loss, if they have one of their own."""

    async def wait_for_imminent_result(self) -> None:  # noqa: B027 (optional)
        """Wait for the round's result, if that is only a moment away."""

    def move_cursor(self, member: Member, cell: Cell) -> None:  # noqa: B027 (optional)
        """Note the cell that a member's cursor is on, if the round shows it to the others."""

    # Showing

    @abstractmethod
    def run_of(self, member: Member) -> Run | None:
        """Return the game that a member plays in this round, if they have one."""

    @abstractmethod
    def board_of(self, member: Member) -> BoardView | None:
        """Return the board of a member's game, without anything that is still secret."""

    @abstractmethod
    def standings(self, *, with_boards: bool) -> list[RoundStanding]:
        """Return each player's row in the standings, best first."""

    def racers(self) -> Collection[Member]:
        """Return the members who were dealt a board of their own, even if they have left."""
        return ()

    def cursors(self) -> tuple[Cell | None, ...]:
        """Return the cell that each seat's cursor is on, if the round shares cursors."""
        return ()

    def shows_others_boards_to(self, member: Member) -> bool:
        """Return whether a member may see the other players' boards."""
        return False

    @property
    def seconds_left(self) -> float | None:
        """Return the time until the round's limit, if one is running."""
        return None

    @property
    def is_under_way(self) -> bool:
        """Return whether the round is counting down or being played."""
        return self.phase in (RoundPhase.COUNTDOWN, RoundPhase.PLAYING)

    @property
    def revealed_board_code(self) -> str | None:
        """Return the board's code once the round is over, and None while it is secret."""
        return format_board_code(self.layout) if self.phase is RoundPhase.OVER else None

    def is_playing(self, member: Member) -> bool:
        """Return whether a member has a seat and an unfinished game."""
        run = self.run_of(member)
        return bool(member.seated and run and not run.is_over)

    def anyone_playing(self) -> bool:
        """Return whether any connected member has an unfinished game."""
        return any(seat.connected and self.is_playing(seat) for seat in self._roster.seats)

    def idle_racer_names(self) -> tuple[str, ...]:
        """Return who is still racing if none of them has made a move and others have, or else nobody."""
        idle = []
        anyone_played = False
        for member in self.racers():
            run = self.run_of(member)
            assert run
            if run.is_over:
                anyone_played = anyone_played or run.turns > 0
            elif run.turns or member.computer:
                return ()
            else:
                idle.append(member.name)
        return tuple(idle) if anyone_played else ()

    # Restarts

    def cancel_timers(self) -> None:  # noqa: B027 (optional)
        """Cancel every timer of the round, including its computers' turns."""

    def resume_timers(self, seconds_left: float | None) -> None:  # noqa: B027 (optional)
        """Start the timers of a round that has been restored, with this long left of its limit."""

    def snapshot(self, indices: MemberIndices) -> Packed:
        """Return the round's part of its room's snapshot."""
        return {
            "style": self.saved_as,
            "round_id": self.id,
            "board": partial(format_board_code, self.layout),
            "options": {
                name: getattr(self.options, name) for name in ("lives", "public", "rounds", "limit", "show")
            },
            "phase": self.phase,
            "countdown": self.countdown,
            "seconds_left": self.seconds_left,
            "round": self._snapshot_games(indices),
        }

    @staticmethod
    def read_options_and_layout(data: Packed) -> tuple[RoomOptions, MineLayout]:
        """Return the options and layout in a snapshot, which are needed to make the round to restore."""
        level, layout = read_board_code(data["board"])
        return RoomOptions(level, **data["options"]), layout

    def restore(self, data: Packed, members: Sequence[Member]) -> None:
        """Put a new round into the state in a room's snapshot. Its timers wait for `resume_timers`."""
        self.id = data.get("round_id", self.id)  # Format 2 has none.
        self.phase = RoundPhase(data["phase"])
        self.countdown = int(data["countdown"])
        self._restore_games(data["round"], members)

    def reapply_saved_line(self, member: Member, seconds: float, moves: list[Move]) -> None:
        """Play again a line of moves that a member made after the snapshot that this was restored from."""
        run = self.run_of(member)
        assert run
        run.reapply_saved_line(seconds, moves)

    @abstractmethod
    def add_time_since_snapshot(self, seconds: float) -> None:
        """Add the time that passed between the round's snapshot and the server's stop to each game."""

    @abstractmethod
    def _snapshot_games(self, indices: MemberIndices) -> Packed:
        """Return the state that is particular to this kind of round."""

    @abstractmethod
    def _restore_games(self, data: Packed, members: Sequence[Member]) -> None:
        """Take back the state that `_snapshot_games` returned."""

    # For subclasses

    def _enter_phase(self, phase: RoundPhase) -> None:
        assert phase in NEXT_PHASES[self.phase], f"from {self.phase} to {phase}"
        self.phase = phase
        self._feed.mark_changed()

    def _save_moves(self, member: Member, run: Run, played: list[Move]) -> None:
        """Log a line of moves. One that ends a game changes more than its board, and needs a snapshot."""
        if run.is_over:
            self._tracker.mark_changed()
        elif played:
            last_input = member.session.state.last_input if member.session else 0
            self._tracker.log_moves(member.id, run.seconds, played, last_input)

    def _new_run(self) -> Run:
        # This is a measured hot path at "Go!", where `with_first_cell_open` would flood once for each racer.
        return Run(self._clock, ClassicGame(self.level, self.layout, self.options.lives, self._opening))

    def _restore_run(self, data: Packed) -> Run:
        return Run.restore(self._clock, RunSnapshot.unpack(data), clock_stood_still=True)

    def _share_of_work(self, cells: int) -> float:
        """Return a number of cells as a fraction of the safe cells that the board's opening left."""
        to_open = self.level.safe_cells - self._opening_size
        return cells / to_open if to_open else 1.0

    def _new_result(self, racers: Sequence[RacerResult] = ()) -> RoundResult:
        return RoundResult(self._room_code, self.id, self.level, self._clock.wall_time(), tuple(racers))
