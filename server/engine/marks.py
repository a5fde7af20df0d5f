"""`marks`: every number is shown from the start, and the player marks the mines."""

from .grid import Cell, Cells, grid_of
from .minefield import Minefield
from .position import Position, position_of

GRID = grid_of(9, 9)
MOST_MINES = GRID.width * GRID.height


class MarksGame:
    __slots__ = ("_field", "_numbers", "marks", "over")

    def __init__(self, field: Minefield) -> None:
        self._field = field
        self._numbers = field.safe & ~field.zeros
        self.marks: Cells = 0
        self.over = False

    def toggle(self, cell: Cell) -> bool:
        """Set or delete a mark. False if the cell shows a number, and so cannot take one."""
        if self._numbers >> cell & 1:
            return False
        self.marks ^= 1 << cell
        self.over = self.marks == self._field.mines
        return True

    def position(self) -> Position:
        return position_of(self._field, self._numbers)
