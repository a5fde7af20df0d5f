"""`dig`: open cells one at a time, with no flood fill and no safe first move."""

from .grid import Cell, Cells, grid_of
from .minefield import Minefield
from .position import Position, position_of

GRID = grid_of(9, 9)
MINES = 10


class DigGame:
    __slots__ = ("_field", "_opened", "killed")

    def __init__(self, field: Minefield) -> None:
        self._field = field
        self._opened: Cells = 0
        self.killed = False

    @property
    def over(self) -> bool:
        return self.killed or self._opened == self._field.safe

    def dig(self, cell: Cell) -> None:
        if self._field.is_mine(cell):
            self.killed = True
        else:
            self._opened |= 1 << cell

    def position(self) -> Position:
        """One mine sets off all the others."""
        return position_of(self._field, self._opened, self._field.mines if self.killed else 0)
