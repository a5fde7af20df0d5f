"""Where a board, the panel that goes with it and the message go, in a window of any size."""

from typing import NamedTuple

from ....engine.grid import Grid
from ....protocols.canvas import Area
from .panel import NARROWEST
from .viewport import LABEL_WIDTH, Viewport

_CAPTION_ROWS = 10  # with this many under the board, a caption goes there, where its lines fit
_BOARD_TOP = 2  # below the title bar and the column numbers
_MESSAGE_ROWS = range(2, 6)  # those always kept clear, and the most
_WIDEST_PANEL_BESIDE, _WIDEST_PANEL_BELOW = 56, 90
_PANEL_ROWS_BELOW, _PANEL_ROWS_WANTED = 3, 12
_LOWEST_WINDOW_WITH_PANEL_BELOW = 16


class Arrangement(NamedTuple):
    viewport: Viewport  # not yet scrolled
    panel: Area  # for a room's standings and chat, or for a caption
    message_rows: int


def arrange(
    width: int, height: int, grid: Grid, in_room: bool, has_caption: bool, message_lines: int
) -> Arrangement:
    """The board stays put as messages come and go, unless it has to scroll anyway."""
    across, down = width - 2 * LABEL_WIDTH, height - 1 - _BOARD_TOP
    has_panel, reads_across = in_room or has_caption, not in_room and down - grid.height >= _CAPTION_ROWS
    beside = has_panel and not reads_across and grid.width * 2 + NARROWEST <= across
    below = has_panel and not beside and height >= _LOWEST_WINDOW_WITH_PANEL_BELOW
    across -= NARROWEST if beside else 0
    down -= _PANEL_ROWS_BELOW if below else 0

    spare = down - grid.height
    most = min(spare if spare >= _MESSAGE_ROWS[0] else max(down // 4, 1), _MESSAGE_ROWS[-1])
    message_rows = min(message_lines, most)
    bottom = height - 1 - message_rows

    cell_width = 3 if grid.width * 3 <= across else 2
    rows = range(min(down - min(most, _MESSAGE_ROWS[0]), bottom - _BOARD_TOP, grid.height))
    columns = range(min(across // cell_width, grid.width))
    board_width = len(columns) * cell_width
    side_width = min(width - board_width - 2 * LABEL_WIDTH - 1, _WIDEST_PANEL_BESIDE) if beside else 0
    slack = spare - _MESSAGE_ROWS[-1] - (_PANEL_ROWS_WANTED if has_panel else 0)
    y, x = _BOARD_TOP + max(slack, 0) // 2, (width - board_width - side_width) // 2
    view = Viewport(grid, y, x, cell_width, rows, columns)

    if beside:
        return Arrangement(view, Area(y, view.right + LABEL_WIDTH + 1, bottom - y, side_width), message_rows)
    panel_width = min(width - 1, _WIDEST_PANEL_BELOW)
    top = view.bottom + reads_across
    panel = Area(top, (width - panel_width + 1) // 2, bottom - top, panel_width)
    return Arrangement(view, panel, message_rows)
