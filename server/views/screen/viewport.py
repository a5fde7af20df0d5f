"""Which part of a board is on the screen, and where."""

from dataclasses import dataclass

from ...engine.grid import Cell, Grid

LABEL_WIDTH = 3  # a row's letter, with a space on each side


@dataclass(frozen=True, slots=True)
class Viewport:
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


def follow(cursor: int, start: int, most: int, length: int, margin: int = 1) -> range:
    """The visible stretch of one axis, moved as little as keeps the cursor and a margin in view."""
    size = min(most, length)
    margin = min(margin, (size - 1) // 2)
    start = min(max(start, cursor + margin - size + 1), cursor - margin)
    start = min(max(start, 0), length - size)
    return range(start, start + size)
