"""Divides a window of any size between a board, its panel and the message."""

from typing import NamedTuple

from ....engine.grid import Grid
from ....protocols.canvas import Area
from .room_panel import MIN_PANEL_WIDTH
from .viewport import LABEL_WIDTH, Viewport

_ROOMY_ROWS = 10  # With this many rows free under the board, a caption or a panel loses nothing there.
_BOARD_TOP = 2  # The title bar and the column numbers are above the board.
_RESERVED_MESSAGE_ROWS = 2
_MAX_MESSAGE_ROWS = 5
_MAX_PANEL_WIDTH_BESIDE = 56
_MAX_PANEL_WIDTH_BELOW = 90
_PANEL_ROWS_BELOW = 3
_PANEL_ROWS_WANTED = 12
_MIN_HEIGHT_FOR_PANEL_BELOW = 16


class GameLayout(NamedTuple):
    """Where a game's board, panel and message go in the window."""

    viewport: Viewport  # The viewport is not yet scrolled.
    panel: Area  # It holds a room's standings and chat, or a caption.
    message_rows: int


def lay_out_game(
    width: int, height: int, grid: Grid, message_lines: int, *, in_room: bool, has_caption: bool
) -> GameLayout:
    """Return the positions of the board, the panel and the message in a window of this size.

    The board stays in place as messages come and go, unless it has to scroll anyway.
    """
    free_width = width - 2 * LABEL_WIDTH
    free_height = height - 1 - _BOARD_TOP
    has_panel = in_room or has_caption
    is_roomy_below = free_height - grid.height >= _ROOMY_ROWS
    caption_fits_below = not in_room and is_roomy_below
    # Cells are narrowed for a panel beside them only if it would be cramped below.
    narrowest_cell = 3 if is_roomy_below and grid.width * 3 <= free_width else 2
    panel_fits_beside = grid.width * narrowest_cell + MIN_PANEL_WIDTH <= free_width
    beside = has_panel and not caption_fits_below and panel_fits_beside
    below = has_panel and not beside and height >= _MIN_HEIGHT_FOR_PANEL_BELOW
    # Cells leave room for a panel even when there is none, so that the mouse's aim is the same in every game.
    if panel_fits_beside:
        free_width -= MIN_PANEL_WIDTH
    if below:
        free_height -= _PANEL_ROWS_BELOW

    spare_rows = free_height - grid.height
    max_message_rows = min(
        spare_rows if spare_rows >= _RESERVED_MESSAGE_ROWS else max(free_height // 4, 1), _MAX_MESSAGE_ROWS
    )
    message_rows = min(message_lines, max_message_rows)
    bottom = height - 1 - message_rows

    cell_width = 3 if grid.width * 3 <= free_width else 2
    rows = range(
        min(free_height - min(max_message_rows, _RESERVED_MESSAGE_ROWS), bottom - _BOARD_TOP, grid.height)
    )
    columns = range(min(free_width // cell_width, grid.width))
    board_width = len(columns) * cell_width
    side_width = min(width - board_width - 2 * LABEL_WIDTH - 1, _MAX_PANEL_WIDTH_BESIDE) if beside else 0
    slack = spare_rows - _MAX_MESSAGE_ROWS - (_PANEL_ROWS_WANTED if has_panel else 0)
    y = _BOARD_TOP + max(slack, 0) // 2
    x = (width - board_width - side_width) // 2
    view = Viewport(grid, y, x, cell_width, rows, columns)

    if beside:
        return GameLayout(
            view, Area(y, view.screen_right_x + LABEL_WIDTH + 1, bottom - y, side_width), message_rows
        )
    panel_width = min(width - 1, _MAX_PANEL_WIDTH_BELOW)
    top = view.screen_bottom_y + 1 if caption_fits_below else view.screen_bottom_y
    panel = Area(top, (width - panel_width + 1) // 2, bottom - top, panel_width)
    return GameLayout(view, panel, message_rows)
