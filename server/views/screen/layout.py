"""Where a board, its room's panel and the message go, in a window of any size."""

from typing import NamedTuple

from ...engine.grid import Grid
from .panel import NARROWEST, Area
from .scene import Scene
from .viewport import LABEL_WIDTH, Viewport, follow

_BOARD_TOP = 2  # below the title bar and the column numbers
_MESSAGE_ROWS = range(2, 6)  # those always kept clear, and the most
_WIDEST_PANEL_BESIDE, _WIDEST_PANEL_BELOW = 56, 90
_PANEL_ROWS_BELOW, _PANEL_ROWS_WANTED = 3, 12
_LOWEST_WINDOW_WITH_PANEL_BELOW = 16


class Layout(NamedTuple):
    viewport: Viewport
    panel: Area  # used only in a room
    message_rows: int


def lay_out(scene: Scene, grid: Grid, in_room: bool, message_lines: int) -> Layout:
    """The board stays put as messages come and go, unless it has to scroll anyway."""
    across, down = scene.width - 2 * LABEL_WIDTH, scene.height - 1 - _BOARD_TOP
    beside = in_room and grid.width * 2 + NARROWEST <= across
    below = in_room and not beside and scene.height >= _LOWEST_WINDOW_WITH_PANEL_BELOW
    across -= NARROWEST if beside else 0
    down -= _PANEL_ROWS_BELOW if below else 0

    spare = down - grid.height
    most = min(spare if spare >= _MESSAGE_ROWS[0] else max(down // 4, 1), _MESSAGE_ROWS[-1])
    message_rows = min(message_lines, most)
    bottom = scene.height - 1 - message_rows

    cell_width = 3 if grid.width * 3 <= across else 2
    visible_rows = min(down - min(most, _MESSAGE_ROWS[0]), bottom - _BOARD_TOP)
    rows, columns = _scrolled(scene, grid, visible_rows, across // cell_width)
    width = len(columns) * cell_width
    side_width = min(scene.width - width - 2 * LABEL_WIDTH - 1, _WIDEST_PANEL_BESIDE) if beside else 0
    slack = spare - _MESSAGE_ROWS[-1] - (_PANEL_ROWS_WANTED if in_room else 0)
    y, x = _BOARD_TOP + max(slack, 0) // 2, (scene.width - width - side_width) // 2
    view = Viewport(grid, y, x, cell_width, rows, columns)

    if beside:
        return Layout(view, Area(y, view.right + LABEL_WIDTH + 1, bottom - y, side_width), message_rows)
    width = min(scene.width - 1, _WIDEST_PANEL_BELOW)
    panel = Area(view.bottom, (scene.width - width + 1) // 2, bottom - view.bottom, width)
    return Layout(view, panel, message_rows)


def _scrolled(scene: Scene, grid: Grid, most_rows: int, most_columns: int) -> tuple[range, range]:
    last, (row, column) = scene.viewport, grid.locate(scene.cursor)
    margin = 0 if scene.clicked else 1  # the board must not slide away under the pointer
    return (
        follow(row, last.rows.start if last else 0, most_rows, grid.height, margin),
        follow(column, last.columns.start if last else 0, most_columns, grid.width, margin),
    )
