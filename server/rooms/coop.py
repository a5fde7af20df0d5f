"""Co-op: one board and one stock of lives for the whole room."""

from collections import Counter
from collections.abc import Sequence

from ..engine.classic import Layout, Move, Verb
from ..engine.grid import Cell
from ..play.counters import Counters
from ..play.events.base import Event
from ..play.events.rooms import CoopOver, NewBoard, TeammateHitMine, TeammateMoved
from ..play.refusals import ErrorCode, RefusedError
from ..play.replies import Reply
from ..play.run import Run
from ..play.scene import Board, Phase, RoundTraits, Standing, StandingFigure
from .member import Member
from .round import RoomOptions, Round, RoundContext


class Coop(Round):
    kind = "coop"
    shares_a_board = True
    traits = RoundTraits(
        scored=False, separate_boards=False, shares_cursors=True, figure=StandingFigure.CELLS_OPENED
    )
    waits_for_start = False
    default_lives = 3

    def __init__(self, context: RoundContext, options: RoomOptions, layout: Layout) -> None:
        super().__init__(context, options, layout)
        self.run = self._new_run()
        self.credit: Counter[Member] = Counter()
        self._cursors: tuple[Cell | None, ...] | None = None

    def begin(self, host: Member | None, number: int) -> Event:
        self._enter(Phase.PLAYING)
        if host:
            self._feed.announce(NewBoard(host.name), host)
        self._finish_if_over()
        return NewBoard(None)

    def end(self, cut_short: bool = False) -> None:
        if not cut_short:
            self.run.resign()
            self._finish_if_over()

    def move(self, member: Member, moves: Sequence[Move]) -> Reply:
        if self.run.over:
            raise RefusedError(ErrorCode.GAME_OVER, "This board is over. The host begins another with start.")
        game, effect = self.run.game, self.run.play(moves)
        self.credit[member] += effect.opened.bit_count()
        if moves[-1].verb is not Verb.SWEEP:
            self.point(member, moves[-1].cell)
        if any(changes := (effect.opened, effect.flagged, effect.unflagged)):
            self._feed.announce(TeammateMoved(member.name, game.position(), *changes), member)
        if effect.blast:
            self._feed.announce(
                TeammateHitMine(member.name, self.level.grid, effect.blast.cell, game.lives), member
            )
        self._finish_if_over()
        return Reply(self.run.remark(moves, effect), look=True)

    def point(self, member: Member, cell: Cell) -> None:
        if member.seated and member.cursor != cell:
            member.cursor, self._cursors = cell, None
            self._feed.wake_readers()

    def cursors(self) -> tuple[Cell | None, ...]:
        if self._cursors is None:
            self._cursors = tuple([seat.cursor for seat in self._roster.seats])
        return self._cursors

    def run_of(self, member: Member) -> Run:
        return self.run

    def board(self, member: Member) -> Board:
        return self.run.board()

    def standings(self, with_boards: bool) -> list[Standing]:
        credit, lives = self.credit, self.run.game.lives
        standings = [
            Standing(seat.name, index, seat.connected, credit[seat], self._share(credit[seat]), lives)
            for index, seat in enumerate(self._roster.seats)
        ]
        return sorted(standings, key=lambda standing: -standing.opened)

    def seats_changed(self) -> None:
        self.credit, self._cursors = +self.credit, None  # only those who opened a cell are remembered

    def _finish_if_over(self) -> None:
        if self.run.over:
            self._hub.shared(Counters).games_finished += 1
            self._enter(Phase.OVER)
            self._feed.announce(CoopOver(self.run.figures(), self._code))
            self._on_over()
