"""Drawing a board: whole when it moves or scrolls, and otherwise only the cells that changed."""

from itertools import compress, count
from operator import ne

from ....engine.grid import Cell
from ....play.language.notation import ROW_LETTERS
from ....protocols.canvas import PLAIN, TO_COLUMN, TO_ROW
from ..parts import BoardPart
from .theme import Theme
from .tiles import tiles_for
from .viewport import Viewport


class BoardPainter:
    """Keeps one viewport up to date. It remembers only the part that it last drew."""

    __slots__ = ("_left", "_seats", "_shown", "_stride", "_tile", "_top", "_uncover", "theme", "viewport")

    def __init__(self, viewport: Viewport, theme: Theme) -> None:
        self.viewport, self.theme = viewport, theme
        self._shown: BoardPart | None = None
        self._seats: dict[Cell | None, int] = {}  # whose cursor is on each cell
        self._tile = tiles_for(theme, viewport.cell_width).tile
        self._uncover = ""  # the output that takes the cursor off
        self._stride = viewport.grid.stride
        # Where the board's first cell would be, were it in view.
        self._top = viewport.y - viewport.rows.start
        self._left = viewport.x - viewport.columns.start * viewport.cell_width

    def paint(self, board: BoardPart) -> str:
        old, self._shown, others = self._shown, board, board.others
        changed: set[Cell | None] = set()
        if old is None or old.others != others:
            self._seats = dict(zip(others, count()))
            before = old.others if old else ()
            moved = [*map(ne, before, others), *[True] * abs(len(before) - len(others))]
            changed.update(compress(before, moved), compress(others, moved))
        if old is None:
            return self._ground(board) + self._cells(board, {*changed, *board.marks}) + self._cursor(board)
        if old.rows != board.rows:
            for row in compress(count(), map(ne, old.rows, board.rows)):
                changed.update(compress(count(row * self._stride), map(ne, old.rows[row], board.rows[row])))
        if old.marks is not board.marks and old.marks != board.marks:
            changed.update(old.marks, board.marks)
        output = self._uncover if old.cursor != board.cursor else ""
        if changed:
            output += self._cells(board, changed)
        return output and output + self._cursor(board)

    def _ground(self, board: BoardPart) -> str:
        """Every cell, unmarked, with the labels and arrows towards whatever is out of view."""
        view, theme = self.viewport, self.theme
        rows, columns, tiles, start = view.rows, view.columns, tiles_for(theme, view.cell_width), view.x - 2

        def arrow(sign: str, needed: object) -> str:
            return theme.accent + sign if needed else " "

        left, right = arrow("<", columns.start), arrow(">", columns.stop < view.grid.width)
        numbers = numbers_over(columns, view.cell_width)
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

    def _cells(self, board: BoardPart, changed: set[Cell | None]) -> str:
        """This is the inner loop of a crowded room, so it is written out flat."""
        _, _, _, width, rows, columns = self.viewport
        signs, marks, seat, tile_for = board.rows, board.marks, self._seats.get, self._tile
        top, left, stride, output, follows, pen = self._top, self._left, self._stride, "", -1, ""
        cells = [cell for cell in changed if cell is not None]
        if self.viewport.scrolls:
            cells = [cell for cell in cells if cell // stride in rows and cell % stride in columns]
        for cell in sorted(cells):
            row, column = cell // stride, cell % stride
            tile = tile_for(
                signs[row][column], (row + column) & 1, marks.get(cell) if marks else None, seat(cell)
            )
            place = "" if cell == follows else TO_ROW[top + row] + TO_COLUMN[left + column * width]
            output += place + (tile.text if tile.style == pen else tile.whole)
            follows, pen = cell + 1, tile.style
        return output

    def _cursor(self, board: BoardPart) -> str:
        """Between narrow cells, the closing bracket stands in the next cell, unless that has a marker."""
        (_, rows, marks, cell, _), view, seats = board, self.viewport, self._seats
        row, column = divmod(cell, self._stride)
        signs, odd = rows[row], (row + column) & 1
        tile = self._tile(signs[column], odd, marks.get(cell), seats.get(cell))
        covered: str | None = ""
        if view.cell_width == 2:
            covered = f"{PLAIN} "
            if column + 1 in view.columns:
                covered = self._tile(
                    signs[column + 1], 1 - odd, marks.get(cell + 1), seats.get(cell + 1)
                ).edge
        place = TO_ROW[self._top + row] + TO_COLUMN[self._left + column * view.cell_width]
        self._uncover = f"{place}{tile.whole}{covered or ''}"
        return f"{place}{self.theme.cursor}[{tile.face}{'' if covered is None else ']'}"


def numbers_over(columns: range, cell_width: int) -> str:
    """Where cells are narrow, every other two-digit number is left out."""
    numbers = (column + 1 for column in columns)
    return "".join(f"{n if cell_width > 2 or n < 10 or n % 2 else '':>2}".ljust(cell_width) for n in numbers)
