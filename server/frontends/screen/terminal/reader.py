"""A page, laid out and scrolled."""

from collections.abc import Sequence

from ....play.events.diagram import Diagram
from ....play.language.notation import ROW_LETTERS
from ....play.scene import Action
from ....protocols.canvas import PLAIN, Line, Stamps, line_of
from ....protocols.columns import wrapped
from ..cursor import STEPS
from ..parts import Sheet
from ..shades import marks_of
from .board import numbers_over
from .theme import Theme
from .tiles import tiles_for
from .viewport import LABEL_WIDTH, stretch

_SCROLL, _COPY = Action("arrows", "more", ""), Action("shift-drag", "copy", "")
_FEWEST_DIAGRAM_ROWS = 7


class Reader:
    """One page in a window of one size."""

    __slots__ = ("_height", "_lines", "page", "setting", "top")

    def __init__(self, page: Sheet, width: int, height: int, theme: Theme, top: int) -> None:
        self.page, self.setting, self._height = page, (width, height, theme), height - 2
        self._lines = [line_of((PLAIN, line)) for line in wrapped(theme.text(page.text), width - 1)]
        if page.diagram:
            rows = max(self._height - len(self._lines) - 2, _FEWEST_DIAGRAM_ROWS)
            self._lines += [line_of(), *_diagram(page.diagram, rows, width - 1, theme)]
        self.top = top
        self.scroll(0)

    @property
    def keys(self) -> tuple[Action, ...]:
        return (_SCROLL,) * (len(self._lines) > self._height) + (_COPY,) * self.page.secret

    def scroll(self, down: int) -> None:
        self.top = max(min(self.top + down, len(self._lines) - self._height), 0)

    def turn(self, key: str) -> None:
        """For any key in STEPS."""
        screenful, far = self._height - 1, len(self._lines)
        self.scroll(
            {"pageup": -screenful, "pagedown": screenful, "home": -far, "end": far}.get(key, STEPS[key][0])
        )

    def stamps(self, top: int) -> Stamps:
        lines = enumerate(self._lines[top : top + self._height], 2 if len(self._lines) < self._height else 1)
        return {(y, 1): line for y, line in lines if line[0]}


def _diagram(board: Diagram, height: int, width: int, theme: Theme) -> list[Line]:
    """The rows that hold its focus and its marks, and more if they fit. With no focus, all of its rows."""
    grid, focus, marks, across = board.grid, board.overlay.focus, marks_of(board.overlay), width - LABEL_WIDTH
    cell_width = 2 if grid.width * 3 > across else 3
    ys, xs = zip(*map(grid.locate, [*marks, focus or 0]), strict=True)
    rows = _around(ys, grid.height if focus is None else max(height, max(ys) - min(ys) + 3), grid.height)
    columns, tile_for = _around(xs, across // cell_width, grid.width), tiles_for(theme, cell_width).tile
    lines = [line_of((theme.faint, "  " + numbers_over(columns, cell_width)))]
    for row in rows:
        spans = [(theme.faint, f"{ROW_LETTERS[row]} ")]
        for column in columns:
            cell = grid.cell(row, column)
            tile = tile_for(board.rows[row][column], (row + column) & 1, marks.get(cell), None)
            if cell == focus:
                spans.append((theme.cursor, f"[{tile.face}]"[:cell_width]))
            elif cell - 1 == focus and cell_width == 2 and tile.edge:
                spans += [(theme.cursor, "]"), (tile.style, tile.face)]
            else:
                spans.append((tile.style, tile.text))
        lines.append(line_of(*spans))
    return lines


def _around(places: Sequence[int], most: int, length: int) -> range:
    """A stretch of one axis with all the places in it, or else with the last."""
    low, high = min(places), max(places)
    middle = (low + high + 1) // 2 if high - low < most else places[-1]
    return stretch(middle - most // 2, most, length)
