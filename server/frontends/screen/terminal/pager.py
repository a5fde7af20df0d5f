"""Shows a long reply over the whole window, and scrolls it."""

from collections.abc import Sequence

from ....play.events.base import Diagram
from ....play.language.notation import ROW_LETTERS
from ....play.scene import Action
from ....protocols.canvas import PLAIN, Line, Stamps, styled_line
from ....protocols.columns import wrap_text
from ..keys import CURSOR_STEPS, text_with_key_prompts
from ..parts import Sheet
from ..shades import overlay_marks
from .board import column_numbers
from .theme import Theme
from .tiles import tile_set_for
from .viewport import LABEL_WIDTH, clamped_range

_SCROLL = Action("arrows", "more", "")
_COPY = Action("shift-drag", "copy", "")
_MIN_DIAGRAM_ROWS = 7


class Pager:
    """A scrollable view of one long reply, wrapped for one window size and theme."""

    __slots__ = ("_height", "_lines", "setting", "sheet", "top")

    def __init__(self, sheet: Sheet, width: int, height: int, theme: Theme, top: int) -> None:
        self.sheet = sheet
        self.setting = (width, height, theme)
        self._height = height - 2
        # No key of the scene works over a sheet.
        text = theme.to_charset(text_with_key_prompts(sheet.message, ()))
        self._lines = [styled_line((PLAIN, line)) for line in wrap_text(text, width - 1)]
        if sheet.diagram:
            rows = max(self._height - len(self._lines) - 2, _MIN_DIAGRAM_ROWS)
            self._lines += [styled_line(), *_diagram_lines(sheet.diagram, rows, width - 1, theme)]
        self.top = top
        self.scroll(0)

    @property
    def key_bar_actions(self) -> tuple[Action, ...]:
        """The extra actions that the key bar lists while this reply is on show."""
        keys = []
        if len(self._lines) > self._height:
            keys.append(_SCROLL)
        if self.sheet.secret:
            keys.append(_COPY)
        return tuple(keys)

    def scroll(self, down: int) -> None:
        """Scroll down by a number of lines, or up if it is negative, stopping at either end."""
        self.top = max(min(self.top + down, len(self._lines) - self._height), 0)

    def scroll_by_key(self, key: str) -> None:
        """Scroll as a movement key asks. The key must be in `CURSOR_STEPS`."""
        screenful = self._height - 1
        jumps = {
            "pageup": -screenful,
            "pagedown": screenful,
            "home": -len(self._lines),
            "end": len(self._lines),
        }
        self.scroll(jumps.get(key, CURSOR_STEPS[key][0]))

    def draw(self, top: int) -> Stamps:
        """Draw the lines that fit, starting with line number `top`."""
        lines = enumerate(self._lines[top : top + self._height], 2 if len(self._lines) < self._height else 1)
        return {(y, 1): line for y, line in lines if line[0]}


def _diagram_lines(board: Diagram, height: int, width: int, theme: Theme) -> list[Line]:
    """Return a diagram's rows around its focus and marks, or all its rows if it has no focus."""
    grid = board.grid
    focus = board.overlay.focus
    marks = overlay_marks(board.overlay)
    across = width - LABEL_WIDTH
    cell_width = 2 if grid.width * 3 > across else 3
    ys, xs = zip(*map(grid.row_and_column, [*marks, focus or 0]), strict=True)
    rows = _range_around(
        ys, grid.height if focus is None else max(height, max(ys) - min(ys) + 3), grid.height
    )
    columns = _range_around(xs, across // cell_width, grid.width)
    tile_for = tile_set_for(theme, cell_width).tile
    lines = [styled_line((theme.faint, "  " + column_numbers(columns, cell_width)))]
    for row in rows:
        spans = [(theme.faint, f"{ROW_LETTERS[row]} ")]
        for column in columns:
            cell = grid.cell_at(row, column)
            tile = tile_for(board.rows[row][column], (row + column) & 1, marks.get(cell), None)
            if cell == focus:
                spans.append((theme.cursor, f"[{tile.face}]"[:cell_width]))
            elif cell - 1 == focus and cell_width == 2 and tile.edge:
                spans += [(theme.cursor, "]"), (tile.style, tile.face)]
            else:
                spans.append((tile.style, tile.text))
        lines.append(styled_line(*spans))
    return lines


def _range_around(positions: Sequence[int], size: int, length: int) -> range:
    """Return a range of one axis centred on all the positions, or on the last if they do not fit."""
    low = min(positions)
    high = max(positions)
    middle = (low + high + 1) // 2 if high - low < size else positions[-1]
    return clamped_range(middle - size // 2, size, length)
