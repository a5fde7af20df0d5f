"""Co-op: one board and one stock of lives for the whole room."""

from collections import Counter
from collections.abc import Sequence

from ..engine.classic import ClassicGame, Layout, Move, Verb
from ..engine.grid import Cell
from . import narration
from .notation import cell_name
from .replies import RefusedError, Reply
from .room import Member, Phase, Room, Standing, Topic
from .text import counted
from .timed import Board, TimedGame


class Coop(Room):
    kind = "coop"
    shares_a_board = True
    default_lives = 3

    def open(self, layout: Layout) -> None:
        self._lay(layout)
        self._timed = TimedGame(self.clock, ClassicGame.opened_at_first(self.level, layout, self.lives))
        self._credit: Counter[Member] = Counter()
        self.phase, self.round = Phase.PLAYING, self.round + 1
        self._finish_if_over()

    def start(self, host: Member, layout: Layout | None) -> str:
        assert layout, "a co-op room never waits"
        self.announce(Topic.EVENT, f"{host.name} started a new board.", host)
        self.open(layout)
        return "A new board, for everyone."

    def move(self, member: Member, moves: Sequence[Move]) -> Reply:
        if self._timed.over:
            raise RefusedError("This board is over. The host begins another with start.")
        game, turn = self._timed.game, self._timed.play(moves)
        self._credit[member] += turn.opened.bit_count()
        if moves[-1].verb is not Verb.SWEEP:
            self.point(member, moves[-1].cell)
        if deeds := narration.deeds(turn, game.position()):
            self.announce(Topic.ASIDE, f"{member.name} {deeds}.", member)
        if turn.blast:
            cell, left = cell_name(self.level.grid, turn.blast.cell), counted(game.lives, "life", "lives")
            self.announce(Topic.EVENT, f"{member.name} hit a mine at {cell}: {left} left.", member)
        self._finish_if_over()
        return Reply(narration.turn_text(game, moves, turn), look=True)

    def point(self, member: Member, cell: Cell) -> None:
        if member.seated and member.cursor != cell:
            member.cursor = cell
            self._wake_readers()

    def board(self, member: Member) -> Board:
        return self._timed.board()

    def is_playing(self, member: Member) -> bool:
        return member.seated and not self._timed.over

    def _after_departure(self) -> None:
        self._credit = Counter({seat: self._credit[seat] for seat in self.seats})

    def _finish_if_over(self) -> None:
        if self._timed.over:
            self.phase = Phase.OVER
            headline = "Cleared, together!" if self._timed.won else "The team lost."
            figures, code = narration.figures(self._timed), self._code_text
            self.announce(Topic.EVENT, f"{headline}\n{figures}\n{code}")

    def _rank(self) -> list[Standing]:
        credit, lives = self._credit, self._timed.game.lives
        standings = [Standing(seat, credit[seat], self._share(credit[seat]), lives) for seat in self.seats]
        return sorted(standings, key=lambda standing: -standing.opened)
