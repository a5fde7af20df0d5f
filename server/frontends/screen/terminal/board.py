"""Drawing a board: whole when it moves or scrolls, and otherwise only the cells that changed."""

from collections.abc import Iterable
from itertools import compress, count
from operator import ne

from ....engine.grid import Cell
from ....play.notation import ROW_LETTERS
from ....protocols.canvas import PLAIN, TO_COLUMN, TO_ROW
from ..parts import BoardPart
from .theme import Theme
from .tiles import Tile, tiles_for
from .viewport import Viewport


class BoardPainter:
    """Keeps one viewport up to date. It remembers only the part that it last drew."""

    __slots__ = ("_left", "_seats", "_stride", "_tile", "_top", "shown", "theme", "viewport")

    def __init__(self, viewport: Viewport, theme: Theme) -> None:
        self.viewport, self.theme = viewport, theme
        self.shown: BoardPart | None = None
        self._seats: dict[Cell, int] = {}  # whose cursor is on each cell
        self._tile = tiles_for(theme, viewport.cell_width).tile
        self._stride = viewport.grid.stride
        # Where the board's first cell would be, were it in view.
        self._top = viewport.y - viewport.rows.start
        self._left = viewport.x - viewport.columns.start * viewport.cell_width

    def paint(self, board: BoardPart) -> str:
        old, old_seats, self.shown = self.shown, self._seats, board
        if old is None or old.others != board.others:
            self._seats = {cell: seat for seat, cell in enumerate(board.others) if cell is not None}
        if old is None:
            return (
                self._ground(board) + self._cells(board, {*board.marks, *self._seats}) + self._cursor(board)
            )
        changed: set[Cell] = set()
        if old.rows != board.rows:
            for row in compress(count(), map(ne, old.rows, board.rows)):
                changed.update(compress(count(row * self._stride), map(ne, old.rows[row], board.rows[row])))
        if old.marks is not board.marks:
            changed.update(old.marks, board.marks)
        if old_seats is not self._seats:
            changed.update(cell for cell, _ in old_seats.items() ^ self._seats.items())
        output = self._cells(board, changed) if changed else ""
        if old.cursor != board.cursor:
            output += self._vacate(board, old.cursor)
        return output and output + self._cursor(board)

    def _ground(self, board: BoardPart) -> str:
        """Every cell, unmarked, with the labels and arrows towards whatever is out of view."""
        view, theme = self.viewport, self.theme
        rows, columns, tiles, start = view.rows, view.columns, tiles_for(theme, view.cell_width), view.x - 2

        def arrow(sign: str, needed: object) -> str:
            return theme.accent + sign if needed else " "

        left, right = arrow("<", columns.start), arrow(">", columns.stop < view.grid.width)
        numbers = _numbers(columns, view.cell_width)
        output = [
            f"{TO_ROW[view.y - 1]}{TO_COLUMN[start]}{PLAIN}{left}{theme.faint} {numbers} {right}{PLAIN} "
        ]
        arrows = {rows[0]: arrow("^", rows.start)}
        if rows.stop < view.grid.height:
            arrows[rows[-1]] = arrow("v", True)
        for y, row in enumerate(rows, view.y):
            cells = tiles.row(board.rows[row][columns.start : columns.stop], (row + columns.start) % 2)
            letter, faint = ROW_LETTERS[row], theme.faint
            output.append(
                f"{TO_ROW[y]}{TO_COLUMN[start]}{faint}{letter} {cells}{faint} {letter}{arrows.get(row, ' ')}"
            )
        return "".join(output)

    def _cells(self, board: BoardPart, cells: Iterable[Cell]) -> str:
        """This is the inner loop of a crowded room, so it is written out flat."""
        _, _, _, width, rows, columns = self.viewport
        signs, mark, seat, tile_for = board.rows, board.marks.get, self._seats.get, self._tile
        output, follows, pen = [], -1, ""
        for cell in sorted(cells):
            row, column = divmod(cell, self._stride)
            if row in rows and column in columns:
                style, text, whole, _, _ = tile_for(
                    signs[row][column], (row + column) & 1, mark(cell), seat(cell)
                )
                if cell != follows:
                    output.append(TO_ROW[self._top + row] + TO_COLUMN[self._left + column * width])
                output.append(text if style == pen else whole)
                follows, pen = cell + 1, style
        return "".join(output)

    def _cursor(self, board: BoardPart) -> str:
        """Between narrow cells, the closing bracket gives way to the next cell's marker."""
        row, column = divmod(board.cursor, self._stride)
        bracket = "" if self._edge_after(board, row, column) is None else "]"
        face = self._tile_at(board, row, column).face
        return f"{self._move_to(row, column)}{self.theme.cursor}[{face}{bracket}"

    def _vacate(self, board: BoardPart, cursor: Cell) -> str:
        row, column = divmod(cursor, self._stride)
        edge = self._edge_after(board, row, column) or ""
        return f"{self._move_to(row, column)}{self._tile_at(board, row, column).whole}{edge}"

    def _edge_after(self, board: BoardPart, row: int, column: int) -> str | None:
        """What a closing bracket covers beyond this cell, or None if that must not be covered."""
        view = self.viewport
        if view.cell_width > 2:
            return ""
        return self._tile_at(board, row, column + 1).edge if column + 1 in view.columns else f"{PLAIN} "

    def _tile_at(self, board: BoardPart, row: int, column: int) -> Tile:
        cell = row * self._stride + column
        return self._tile(
            board.rows[row][column], (row + column) & 1, board.marks.get(cell), self._seats.get(cell)
        )

    def _move_to(self, row: int, column: int) -> str:
        return TO_ROW[self._top + row] + TO_COLUMN[self._left + column * self.viewport.cell_width]


def _numbers(columns: range, cell_width: int) -> str:
    """Where cells are narrow, every other two-digit number is left out."""
    numbers = (column + 1 for column in columns)
    return "".join(f"{n if cell_width > 2 or n < 10 or n % 2 else '':>2}".ljust(cell_width) for n in numbers)
