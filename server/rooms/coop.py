"""Co-op: one board and one stock of lives for the whole room."""

from collections import Counter
from collections.abc import Sequence

from ..engine.classic import MineLayout, Move, MoveKind
from ..engine.grid import Cell
from ..play import room_forms
from ..play.counters import GameAndRefusalCounters
from ..play.events.base import Event
from ..play.events.rooms import CoopBoardStarted, CoopOver, TeammateHitMine, TeammateMoved
from ..play.language.notation import format_board_code
from ..play.persistence.snapshots import Packed
from ..play.refusals import ErrorCode, RefusedError
from ..play.replies import Reply
from ..play.run import Run
from ..play.scene import BoardView, RoundDisplayTraits, RoundPhase, RoundStanding, StandingsMetric
from .member import Member, MemberIndices
from .round import RoomOptions, Round, RoundContext


class CoopRound(Round):
    """A round in which everyone plays the same board together."""

    kind = "coop"
    saved_as = "coop"
    traits = RoundDisplayTraits(
        scored=False, separate_boards=False, shares_cursors=True, metric=StandingsMetric.CELLS_OPENED
    )
    open_form = room_forms.OPEN_COOP
    start_form = room_forms.START_COOP
    default_lives = int(room_forms.COOP_LIVES.default)
    starts_at_once = True
    seats_computers = False
    records_games = False

    def __init__(self, context: RoundContext, options: RoomOptions, layout: MineLayout) -> None:
        super().__init__(context, options, layout)
        self._run = self._new_run()
        self._cells_opened: Counter[Member] = Counter()
        self._cursor_of: dict[Member, Cell] = {}
        self._cursors: tuple[Cell | None, ...] | None = None  # A cache, since every scene needs them all.

    # Playing

    def start_play(self, host: Member | None, number: int) -> Event:
        self._enter_phase(RoundPhase.PLAYING)
        if host:
            self._feed.announce(CoopBoardStarted(host.name), host)
        self._finish_if_over()  # The opening alone can clear a board.
        return CoopBoardStarted(None)

    def end(self, *, cut_short: bool = False) -> None:
        if not cut_short:
            self._run.resign()
            self._finish_if_over()

    def play_moves(self, member: Member, moves: Sequence[Move]) -> Reply:
        if self._run.is_over:
            raise RefusedError(ErrorCode.GAME_OVER, "This board is over. The host begins another with start.")
        game = self._run.game
        effect = self._run.play(moves)
        self._save_moves(member, self._run, effect.played)
        self._cells_opened[member] += effect.opened.bit_count()
        if moves[-1].verb is not MoveKind.SWEEP:
            self.move_cursor(member, moves[-1].cell)
        changes = effect.opened, effect.flagged, effect.unflagged
        if any(changes):
            self._feed.announce(
                TeammateMoved(member.name, game.visible_position(), *changes), member, save=False
            )
        if effect.blast:
            hit = TeammateHitMine(member.name, self.level.grid, effect.blast.cell, game.lives)
            self._feed.announce(hit, member)
        self._finish_if_over()
        return Reply(self._run.feedback_for(moves, effect), look=True)

    def move_cursor(self, member: Member, cell: Cell) -> None:
        # A key pressed before this round was drawn moves the cursor on the last board, which may be larger.
        is_on_board = self.level.grid.all_cells >> cell & 1
        if member.seated and is_on_board and self._cursor_of.get(member) != cell:
            self._cursor_of[member] = cell
            self._cursors = None
            self._feed.wake_readers()

    def on_seats_changed(self) -> None:
        # Unary plus drops the counts of zero, so that visitors who opened nothing are not kept.
        self._cells_opened = +self._cells_opened
        self._cursor_of = {
            member: cell for member, cell in self._cursor_of.items() if member.seated and member.connected
        }
        self._cursors = None

    def _finish_if_over(self) -> None:
        if self._run.is_over:
            self._hub.singleton(GameAndRefusalCounters).games_finished += 1
            self._enter_phase(RoundPhase.OVER)
            self._feed.announce(CoopOver(self._run.end_stats(), format_board_code(self.layout)))
            self._on_over(self._new_result())

    # Showing

    def cursors(self) -> tuple[Cell | None, ...]:
        if self._cursors is None:
            self._cursors = tuple([self._cursor_of.get(seat) for seat in self._roster.seats])
        return self._cursors

    def run_of(self, member: Member) -> Run:
        return self._run

    def board_of(self, member: Member) -> BoardView:
        return self._run.visible_board()

    def standings(self, *, with_boards: bool) -> list[RoundStanding]:
        opened = self._cells_opened
        lives = self._run.game.lives
        standings = [
            RoundStanding(
                seat.name,
                index,
                seat.connected,
                opened[seat],
                self._share_of_work(opened[seat]),
                lives,
                program=seat.program,
            )
            for index, seat in enumerate(self._roster.seats)
        ]
        return sorted(standings, key=lambda standing: -standing.opened)

    # Restarts

    def reapply_saved_line(self, member: Member, seconds: float, moves: list[Move]) -> None:
        before = self._run.game.opened
        super().reapply_saved_line(member, seconds, moves)
        self._cells_opened[member] += (self._run.game.opened ^ before).bit_count()

    def add_time_since_snapshot(self, seconds: float) -> None:
        self._run.advance_clock(seconds)

    def _snapshot_games(self, indices: MemberIndices) -> Packed:
        credit = [(indices[each], cells) for each, cells in self._cells_opened.items() if each in indices]
        return {"run": self._run.snapshot().pack, "credit": credit}

    def _restore_games(self, data: Packed, members: Sequence[Member]) -> None:
        self._run = self._restore_run(data["run"])
        self._cells_opened = Counter({members[index]: cells for index, cells in data["credit"]})
