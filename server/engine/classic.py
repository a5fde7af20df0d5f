"""Classic Minesweeper: flood fill, flags, chords and lives."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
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


@dataclass(frozen=True, slots=True)
class Turn:
    """What a line of moves did."""

    moves: int
    opened: Cells
    flagged: Cells
    unflagged: Cells
    blast: Blast | None


@dataclass(slots=True)
class ClassicGame:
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
            return State.LOST
        return State.WON if self.opened.bit_count() == self.level.safe_cells else State.PLAYING

    def position(self) -> Position:
        if not self.layout:
            return Position(self.level.grid, self.level.mines)
        return position_of(self.field, self.opened, self.exploded)

    def first_dig(self, moves: Iterable[Move]) -> Cell | None:
        """The cell that `moves` would open first on a board with nothing open. Changes nothing."""
        trial = replace(self)
        for verb, cell in moves:
            if verb is not Verb.DIG:
                trial._play(verb, cell)
            elif trial._diggable() >> cell & 1:
                return cell
        return None

    def play(self, moves: Iterable[Move]) -> Turn:
        """Play the moves in order, skipping those that can do nothing, and stop at a mine or a win."""
        before, blast = replace(self), None
        for verb, cell in moves:
            if blast or self.state is not State.PLAYING:
                break
            blast = self._play(verb, cell)
        return Turn(
            moves=self.moves - before.moves,
            opened=self.opened & ~before.opened,
            flagged=self.flags & ~before.flags,
            unflagged=before.flags & ~self.flags,
            blast=blast,
        )

    def _play(self, verb: Verb, cell: Cell) -> Blast | None:
        bit = 1 << cell
        if verb is Verb.SWEEP:
            return self._sweep()
        if verb is Verb.DIG:
            return self._chord(cell) if bit & self.opened else self._open(bit)
        if bit & (self._diggable() if verb is Verb.FLAG else self.flags):
            self.flags ^= bit
            self.moves += 1
        return None

    def _diggable(self) -> Cells:
        return self.level.grid.everything & ~(self.opened | self.flags | self.exploded)

    def _open(self, cells: Cells, trusted_flags: Cells = 0) -> Blast | None:
        """One move: open `cells` in reading order, as far as the first mine."""
        cells &= self._diggable()
        if not cells:
            return None
        self.moves += 1
        field, blast = self.field, None
        if mines := cells & field.mines:
            hit = next(cells_in(mines))
            blast = Blast(hit, self.position(), trusted_flags & field.safe)
            self.exploded |= 1 << hit
            self.lives -= 1
            cells &= (1 << hit) - 1
        self.opened |= field.flood(cells, blocked=self.flags)
        return blast

    def _chord(self, cell: Cell) -> Blast | None:
        around = self.level.grid.around(cell)
        if (around & (self.flags | self.exploded)).bit_count() != (around & self.field.mines).bit_count():
            return None
        return self._open(around, trusted_flags=around & self.flags)

    def _sweep(self) -> Blast | None:
        # Finding the chords for the whole board at once keeps a sweep that has none cheap.
        spread, marked = self.level.grid.spread, self.flags | self.exploded
        while chords := self.position().satisfied_by(marked) & spread(self._diggable()):
            for cell in cells_in(chords):
                if blast := self._chord(cell):
                    return blast
        return None
