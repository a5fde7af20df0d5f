"""Which part of a board is on the screen, and where."""

from typing import NamedTuple

from ....engine.grid import Cell, Grid
from ....protocols.canvas import Area

LABEL_WIDTH = 3  # a row's letter, with a space on each side


class Viewport(NamedTuple):
    grid: Grid
    y: int  # the screen position of the first visible cell
    x: int
    cell_width: int
    rows: range
    columns: range

    @property
    def right(self) -> int:
        return self.x + len(self.columns) * self.cell_width

    @property
    def bottom(self) -> int:
        return self.y + len(self.rows)

    @property
    def area(self) -> Area:
        """With the column numbers above, and the letters and arrows at the sides."""
        return Area(self.y - 1, self.x - 2, len(self.rows) + 1, self.right - self.x + 2 + LABEL_WIDTH)

    @property
    def scrolls(self) -> bool:
        return len(self.rows) < self.grid.height or len(self.columns) < self.grid.width

    def place(self, cell: Cell) -> tuple[int, int] | None:
        """The screen row and column at which a cell starts, if it is visible."""
        row, column = self.grid.locate(cell)
        if row not in self.rows or column not in self.columns:
            return None
        return self.y + row - self.rows.start, self.x + (column - self.columns.start) * self.cell_width

    def cell_at(self, y: int, x: int, cursor: Cell) -> Cell | None:
        if self.place(cursor) == (y, x - 2):  # its closing bracket, which may stand in the next cell
            return cursor
        row, column = self.rows.start + y - self.y, self.columns.start + (x - self.x) // self.cell_width
        return self.grid.cell(row, column) if row in self.rows and column in self.columns else None

    def showing(self, cursor: Cell, last: "Viewport | None", margin: int) -> "Viewport":
        """Scrolled from where the last one was, as little as keeps the cursor in view."""
        grid, last, (row, column) = self.grid, last or self, self.grid.locate(cursor)
        rows = follow(row, last.rows.start, len(self.rows), grid.height, margin)
        columns = follow(column, last.columns.start, len(self.columns), grid.width, margin)
        return Viewport(grid, self.y, self.x, self.cell_width, rows, columns)

    def panned(self, down: int, right: int) -> "Viewport":
        """A wheel with one axis moves whichever way there is more to see."""
        grid = self.grid
        if len(self.rows) == grid.height:
            right += down
        return self._replace(
            rows=_slid(self.rows, down, grid.height), columns=_slid(self.columns, right, grid.width)
        )

    def nearest(self, cell: Cell) -> Cell:
        """The visible cell that is closest to this one."""
        (row, column), rows, columns = self.grid.locate(cell), self.rows, self.columns
        return self.grid.cell(min(max(row, rows[0]), rows[-1]), min(max(column, columns[0]), columns[-1]))


def _slid(visible: range, by: int, length: int) -> range:
    return stretch(visible.start + by, len(visible), length)


def follow(cursor: int, start: int, most: int, length: int, margin: int = 1) -> range:
    """The visible stretch of one axis, moved as little as keeps the cursor and a margin in view."""
    size = min(most, length)
    margin = min(margin, (size - 1) // 2)
    start = min(max(start, cursor + margin - size + 1), cursor - margin)
    return stretch(start, size, length)


def stretch(start: int, most: int, length: int) -> range:
    """Up to `most` places of one axis, as near to `start` as its ends allow."""
    start = max(min(start, length - most), 0)
    return range(start, min(start + most, length))
