"""Tracks which part of a board is visible, and converts between cells and screen positions."""

from typing import NamedTuple

from ....engine.grid import Cell, Grid
from ....protocols.canvas import Area

LABEL_WIDTH = 3  # This holds a row's letter, with a space on each side.


class Viewport(NamedTuple):
    """The visible rows and columns of a board, and where they are on the screen."""

    grid: Grid
    y: int  # This is the screen position of the first visible cell.
    x: int
    cell_width: int
    rows: range
    columns: range

    @property
    def screen_right_x(self) -> int:
        return self.x + len(self.columns) * self.cell_width

    @property
    def screen_bottom_y(self) -> int:
        return self.y + len(self.rows)

    @property
    def area_with_labels(self) -> Area:
        """The screen area of the visible cells, with their column numbers, row letters and arrows."""
        return Area(
            self.y - 1, self.x - 2, len(self.rows) + 1, self.screen_right_x - self.x + 2 + LABEL_WIDTH
        )

    @property
    def is_scrollable(self) -> bool:
        """Whether part of the board is out of view."""
        return len(self.rows) < self.grid.height or len(self.columns) < self.grid.width

    def screen_position(self, cell: Cell) -> tuple[int, int] | None:
        """Return the screen row and column at which a cell starts, or None if it is out of view."""
        row, column = self.grid.row_and_column(cell)
        if row not in self.rows or column not in self.columns:
            return None
        return self.y + row - self.rows.start, self.x + (column - self.columns.start) * self.cell_width

    def cell_at(self, y: int, x: int, cursor: Cell) -> Cell | None:
        """Return the cell at a screen position, or None if there is none."""
        # The cursor's closing bracket may stand in the next cell.
        if self.screen_position(cursor) == (y, x - 2):
            return cursor
        row, column = self.rows.start + y - self.y, self.columns.start + (x - self.x) // self.cell_width
        return self.grid.cell_at(row, column) if row in self.rows and column in self.columns else None

    def scrolled_to(self, cursor: Cell, last: "Viewport | None", margin: int) -> "Viewport":
        """Return this viewport, scrolled from `last` just enough to keep the cursor in view."""
        grid = self.grid
        last = last or self
        row, column = self.grid.row_and_column(cursor)
        rows = range_showing_cursor(row, last.rows.start, len(self.rows), grid.height, margin)
        columns = range_showing_cursor(column, last.columns.start, len(self.columns), grid.width, margin)
        return Viewport(grid, self.y, self.x, self.cell_width, rows, columns)

    def scrolled_by(self, down: int, right: int) -> "Viewport":
        """Return this viewport, scrolled by some rows and columns.

        If every row is visible, `down` scrolls sideways too, since most wheels have only one axis.
        """
        grid = self.grid
        if len(self.rows) == grid.height:
            right += down
        return self._replace(
            rows=_shifted(self.rows, down, grid.height), columns=_shifted(self.columns, right, grid.width)
        )

    def nearest_visible(self, cell: Cell) -> Cell:
        """Return the visible cell that is closest to `cell`."""
        row, column = self.grid.row_and_column(cell)
        rows = self.rows
        columns = self.columns
        return self.grid.cell_at(min(max(row, rows[0]), rows[-1]), min(max(column, columns[0]), columns[-1]))


def _shifted(visible: range, by: int, length: int) -> range:
    return clamped_range(visible.start + by, len(visible), length)


def range_showing_cursor(cursor: int, start: int, max_size: int, length: int, margin: int = 1) -> range:
    """Return the visible range of one axis, moved just enough to show the cursor and a margin."""
    size = min(max_size, length)
    margin = min(margin, (size - 1) // 2)
    start = min(max(start, cursor + margin - size + 1), cursor - margin)
    return clamped_range(start, size, length)


def clamped_range(start: int, max_size: int, length: int) -> range:
    """Return a range of up to `max_size` within `range(length)`, starting as near `start` as it can."""
    start = max(min(start, length - max_size), 0)
    return range(start, min(start + max_size, length))
