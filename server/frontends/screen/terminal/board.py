"""Draws the player's board: all of it when it moves or scrolls, and otherwise only the changed cells."""

from itertools import compress, count
from operator import is_not, ne

from ....engine.grid import Cell
from ....play.language.notation import ROW_LETTERS
from ....protocols.canvas import PLAIN, TO_COLUMN, TO_ROW
from ..parts import BoardPart
from .theme import Theme
from .tiles import tile_set_for
from .viewport import Viewport


class BoardPainter:
    """Draws a board in one viewport, sending only what differs from the board that it last drew."""

    __slots__ = (
        "_erase_cursor",
        "_left",
        "_seat_at",
        "_shown",
        "_stride",
        "_tile",
        "_top",
        "cursor",
        "theme",
        "viewport",
    )

    def __init__(self, viewport: Viewport, theme: Theme) -> None:
        self.viewport = viewport
        self.theme = theme
        self._shown: BoardPart | None = None
        self.cursor: Cell = 0  # This is where the cursor was last drawn, which can be later than `_shown`.
        self._seat_at: dict[Cell | None, int] = {}  # This says whose cursor is on a cell.
        self._tile = tile_set_for(theme, viewport.cell_width).tile
        self._erase_cursor = ""  # This output redraws what the cursor covers.
        self._stride = viewport.grid.stride
        # This is where the board's first cell would be on the screen, if it were in view.
        self._top = viewport.y - viewport.rows.start
        self._left = viewport.x - viewport.columns.start * viewport.cell_width

    def paint(self, board: BoardPart) -> str:
        """Return the terminal output that brings the screen up to date with `board`."""
        old = self._shown
        self._shown = board
        other_cursors = board.other_cursors
        changed: set[Cell | None] = set()
        if old is None or old.other_cursors != other_cursors:
            self._seat_at = dict(zip(other_cursors, count()))
            before = old.other_cursors if old else ()
            moved = [*map(ne, before, other_cursors), *[True] * abs(len(before) - len(other_cursors))]
            changed.update(compress(before, moved), compress(other_cursors, moved))
        if old is None:
            return (
                self._paint_all(board)
                + self._paint_cells(board, {*changed, *board.marks})
                + self._paint_cursor(board, board.cursor)
            )
        if old.rows != board.rows:
            # This is a measured hot path, so `compress` and `map` find the differences with no Python loop.
            # Most unchanged rows are the same str, and so are passed over without being compared.
            for row in compress(count(), map(is_not, old.rows, board.rows)):
                changed.update(compress(count(row * self._stride), map(ne, old.rows[row], board.rows[row])))
        if old.marks is not board.marks and old.marks != board.marks:
            changed.update(old.marks, board.marks)
        output = self._erase_cursor if self.cursor != board.cursor else ""
        if not (output or changed):
            return ""
        changed.discard(board.cursor)  # The cursor is drawn with its cell.
        if changed:
            output += self._paint_cells(board, changed)
        return output + self._paint_cursor(board, board.cursor)

    def paint_cursor_move(self, cell: Cell) -> str:
        """Return the output that moves the cursor on the board that was last painted."""
        assert self._shown
        return self._erase_cursor + self._paint_cursor(self._shown, cell)

    def _paint_all(self, board: BoardPart) -> str:
        """Return the output for every visible cell without its marks, the labels and the scroll arrows."""
        view = self.viewport
        theme = self.theme
        rows = view.rows
        columns = view.columns
        tiles = tile_set_for(theme, view.cell_width)
        start = view.x - 2

        def arrow(sign: str, *, needed: bool) -> str:
            return theme.accent + sign if needed else " "

        left = arrow("<", needed=columns.start > 0)
        right = arrow(">", needed=columns.stop < view.grid.width)
        numbers = column_numbers(columns, view.cell_width)
        output = [
            f"{TO_ROW[view.y - 1]}{TO_COLUMN[start]}{PLAIN}{left}{theme.faint} {numbers} {right}{PLAIN} "
        ]
        arrows = {rows[0]: arrow("^", needed=rows.start > 0)}
        if rows.stop < view.grid.height:
            arrows[rows[-1]] = arrow("v", needed=True)
        for y, row in enumerate(rows, view.y):
            cells = tiles.row(board.rows[row][columns.start : columns.stop], (row + columns.start) % 2)
            letter = ROW_LETTERS[row]
            faint = theme.faint
            output.append(
                f"{TO_ROW[y]}{TO_COLUMN[start]}{faint}{letter} {cells}{faint} {letter}{arrows.get(row, ' ')}"
            )
        return "".join(output)

    def _paint_cells(self, board: BoardPart, changed: set[Cell | None]) -> str:
        """Return the output that redraws the changed cells.

        This is the inner loop of a crowded room, so it uses local names and calls no helpers.
        """
        _, _, _, width, rows, columns = self.viewport
        signs = board.rows
        marks = board.marks
        seat = self._seat_at.get
        tile_for = self._tile
        top = self._top
        left = self._left
        stride = self._stride
        output = ""
        next_cell = -1
        style = ""
        cells = [cell for cell in changed if cell is not None]
        if self.viewport.is_scrollable:
            cells = [cell for cell in cells if cell // stride in rows and cell % stride in columns]
        for cell in sorted(cells):
            row, column = cell // stride, cell % stride
            tile = tile_for(
                signs[row][column], (row + column) & 1, marks.get(cell) if marks else None, seat(cell)
            )
            move_to = "" if cell == next_cell else TO_ROW[top + row] + TO_COLUMN[left + column * width]
            output += move_to + (tile.text if tile.style == style else tile.styled_text)
            next_cell = cell + 1
            style = tile.style
        return output

    def _paint_cursor(self, board: BoardPart, cell: Cell) -> str:
        """Return the output that draws the cursor's brackets, and remember how to erase them.

        Between narrow cells the closing bracket stands in the next cell, unless that cell has a marker.
        """
        self.cursor = cell
        marks = board.marks
        view = self.viewport
        cell_width = view.cell_width
        seats = self._seat_at
        row, column = divmod(cell, self._stride)
        signs = board.rows[row]
        odd = (row + column) & 1
        tile = self._tile(signs[column], odd, marks.get(cell), seats.get(cell))
        covered: str | None = ""
        if cell_width == 2:
            covered = f"{PLAIN} "
            if column + 1 in view.columns:
                covered = self._tile(
                    signs[column + 1], 1 - odd, marks.get(cell + 1), seats.get(cell + 1)
                ).edge
        move_to = TO_ROW[self._top + row] + TO_COLUMN[self._left + column * cell_width]
        self._erase_cursor = f"{move_to}{tile.styled_text}{covered or ''}"
        return f"{move_to}{self.theme.cursor}[{tile.face}{'' if covered is None else ']'}"


def column_numbers(columns: range, cell_width: int) -> str:
    """Return the numbers above a board. Narrow cells leave out every other two-digit number."""
    numbers = (column + 1 for column in columns)
    return "".join(f"{n if cell_width > 2 or n < 10 or n % 2 else '':>2}".ljust(cell_width) for n in numbers)
