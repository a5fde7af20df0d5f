"""Co-op: one board and one stock of lives for the whole room."""

from collections import Counter
from collections.abc import Sequence

from ..engine.classic import Move, Verb
from ..engine.grid import Cell
from ..play.events.base import Event
from ..play.events.rooms import CoopOver, NewBoard, TeammateHitMine, TeammateMoved
from ..play.refusals import Cause, RefusedError
from ..play.replies import Reply
from ..play.scene import Board, Phase, Standing
from .member import Member
from .round import Round


class Coop(Round):
    kind = "coop"
    shares_a_board = True
    waits_for_start = False
    default_lives = 3

    def begin(self, host: Member) -> Event:
        self._run = self._new_run()
        self._credit: Counter[Member] = Counter()
        self._cursors: tuple[Cell | None, ...] | None = None
        self._enter(Phase.PLAYING)
        self._feed.announce(NewBoard(host.name), host)
        self._finish_if_over()
        return NewBoard(None)

    def move(self, member: Member, moves: Sequence[Move]) -> Reply:
        if self._run.over:
            raise RefusedError(Cause.GAME_OVER, "This board is over. The host begins another with start.")
        game, effect = self._run.game, self._run.play(moves)
        self._credit[member] += effect.opened.bit_count()
        if moves[-1].verb is not Verb.SWEEP:
            self.point(member, moves[-1].cell)
        if any(changes := (effect.opened, effect.flagged, effect.unflagged)):
            self._feed.announce(TeammateMoved(member.name, game.position(), *changes), member)
        if effect.blast:
            self._feed.announce(
                TeammateHitMine(member.name, self.level.grid, effect.blast.cell, game.lives), member
            )
        self._finish_if_over()
        return Reply(self._run.remark(moves, effect), look=True)

    def point(self, member: Member, cell: Cell) -> None:
        if member.seated and member.cursor != cell:
            member.cursor, self._cursors = cell, None
            self._feed.wake_readers()

    def cursors(self) -> tuple[Cell | None, ...]:
        if self._cursors is None:
            self._cursors = tuple([seat.cursor for seat in self._roster.seats])
        return self._cursors

    def board(self, member: Member) -> Board:
        return self._run.board()

    def is_playing(self, member: Member) -> bool:
        return member.seated and not self._run.over

    def standings(self) -> list[Standing]:
        credit, lives = self._credit, self._run.game.lives
        standings = [
            Standing(seat.name, index, seat.connected, credit[seat], self._share(credit[seat]), lives)
            for index, seat in enumerate(self._roster.seats)
        ]
        return sorted(standings, key=lambda standing: -standing.opened)

    def seat_emptied(self) -> None:
        self._credit, self._cursors = Counter({seat: self._credit[seat] for seat in self._roster.seats}), None

    def _finish_if_over(self) -> None:
        if self._run.over:
            self._enter(Phase.OVER)
            self._feed.announce(CoopOver(self._run.figures(), self._code))
