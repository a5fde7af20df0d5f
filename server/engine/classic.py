"""Classic Minesweeper: flood fill, flags, chords and lives."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from .grid import Cell, Cells, cells_in
from .level import Level
from .minefield import Minefield
from .position import Position, position_of


class Verb(Enum):
    DIG = auto()  # on an open cell, a chord
    FLAG = auto()
    UNFLAG = auto()
    SWEEP = auto()  # chord everywhere; the cell is ignored


class Move(NamedTuple):
    verb: Verb
    cell: Cell = 0


class Step(NamedTuple):
    """A move that changed the board, and the game's clock at the time."""

    seconds: float
    verb: Verb
    cell: Cell

    @property
    def move(self) -> Move:
        return Move(self.verb, self.cell)


class State(StrEnum):
    PLAYING = auto()
    WON = auto()
    LOST = auto()


@dataclass(frozen=True, slots=True)
class Layout:
    field: Minefield
    first: Cell

    @property
    def opening(self) -> Cells:
        return self.field.flood(1 << self.first)


@dataclass(frozen=True, slots=True)
class Blast:
    cell: Cell
    before: Position  # what the player saw when they made the move
    wrong_flags: Cells  # those that misled a chord


class Effect(NamedTuple):
    """What a line of moves did."""

    played: list[Move]  # those that changed the board, with a sweep as the chords that it made
    opened: Cells
    flagged: Cells
    unflagged: Cells
    blast: Blast | None


_DIG, _FLAG, _SWEEP = Verb.DIG, Verb.FLAG, Verb.SWEEP  # looking up an enum's member is slow
_PLAYING, _WON, _LOST = State


@dataclass(slots=True)
class ClassicGame:
    """The state of every cell, and the rules that change it."""

    level: Level
    layout: Layout | None = None  # laid at the first dig, so that it can be safe
    lives: int = 1
    opened: Cells = 0
    flags: Cells = 0
    exploded: Cells = 0
    moves: int = 0

    @classmethod
    def opened_at_first(cls, level: Level, layout: Layout, lives: int = 1) -> "ClassicGame":
        return cls(level, layout, lives, opened=layout.opening)

    @property
    def field(self) -> Minefield:
        assert self.layout, "the mines are laid before the first dig"
        return self.layout.field

    @property
    def state(self) -> State:
        if not self.lives:
            return _LOST
        return _WON if self.opened.bit_count() == self.level.safe_cells else _PLAYING

    def copy(self) -> "ClassicGame":
        return ClassicGame(
            self.level, self.layout, self.lives, self.opened, self.flags, self.exploded, self.moves
        )

    def position(self) -> Position:
        if not self.layout:
            return Position(self.level.grid, self.level.mines)
        return position_of(self.field, self.opened, self.exploded)

    def first_dig(self, moves: Iterable[Move]) -> Cell | None:
        """The cell that `moves` would open first on a board with nothing open. Changes nothing."""
        trial = self.copy()
        for move in moves:
            if move.verb is not _DIG:
                trial._play(move, [])
            elif not trial.flags >> move.cell & 1:
                return move.cell
        return None

    def play(self, moves: Iterable[Move]) -> Effect:
        """Play the moves in order, skipping those that can do nothing, and stop at a mine or a win."""
        opened, flags, blast = self.opened, self.flags, None
        played: list[Move] = []
        for move in moves:
            if blast or self.state is not _PLAYING:
                break
            blast = self._play(move, played)
        self.moves += len(played)
        toggled = flags ^ self.flags
        return Effect(played, opened ^ self.opened, toggled & self.flags, toggled & flags, blast)

    def _play(self, move: Move, played: list[Move]) -> Blast | None:
        verb, cell = move
        if verb is _SWEEP:
            return self._sweep(played)
        cells, trusted_flags = 1 << cell, 0
        if verb is not _DIG:
            if self._diggable(cells) if verb is _FLAG else cells & self.flags:
                self.flags ^= cells
                played.append(move)
            return None
        if cells & self.opened:  # a chord
            cells = self.level.grid.around(cell)
            if (cells & (self.flags | self.exploded)).bit_count() != (cells & self.field.mines).bit_count():
                return None
            trusted_flags = cells & self.flags
        if not (cells := self._diggable(cells)):
            return None
        played.append(move)
        return self._open(cells, trusted_flags)

    def _diggable(self, cells: Cells) -> Cells:
        return cells ^ cells & (self.opened | self.flags | self.exploded)

    def _open(self, cells: Cells, trusted_flags: Cells) -> Blast | None:
        """Open `cells` in reading order, as far as the first mine."""
        field, blast = self.field, None
        if mines := cells & field.mines:
            hit = next(cells_in(mines))
            blast = Blast(hit, self.position(), trusted_flags & field.safe)
            self.exploded |= 1 << hit
            self.lives -= 1
            cells &= (1 << hit) - 1
        self.opened |= field.flood(cells, self.flags)
        return blast

    def _sweep(self, played: list[Move]) -> Blast | None:
        # Finding the chords for the whole board at once keeps a sweep that has none cheap.
        grid, marked = self.level.grid, self.flags | self.exploded
        while chords := self.position().satisfied_by(marked) & grid.spread(self._diggable(grid.everything)):
            for cell in cells_in(chords):
                if blast := self._play(Move(_DIG, cell), played):
                    return blast
        return None
