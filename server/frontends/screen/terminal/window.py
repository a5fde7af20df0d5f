"""Draws each frame in one player's terminal window, and remembers how far each part is scrolled."""

from ....engine.grid import Cell
from ....play.language.notation import cell_name
from ....play.scene import Action
from ....protocols.canvas import LARGEST, Area, Canvas
from ....protocols.columns import wrap_text
from ....protocols.events import Resize
from ..keys import text_with_key_prompts
from ..parts import BoardPart, ScreenParts, Sheet
from . import bars, text_blocks
from .board import BoardPainter
from .echo import echo_hints
from .layout import GameLayout, lay_out_game
from .pager import Pager
from .room_overview import draw_room_overview
from .room_panel import draw_room_panel
from .theme import Theme
from .viewport import Viewport

MIN_SIZE = (30, 8)
DEFAULT_SIZE = (80, 24)

_TOO_SMALL = "Window too small. Make it {}x{}.".format(*MIN_SIZE)
_MIN_HEIGHT_FOR_FIXED_MESSAGE = 30  # A window this high reserves rows for messages, so nothing moves.
_LAYOUT_FIELDS = slice(ScreenParts._fields.index("title"), None)  # All but the gauges and the board.


class TerminalWindow:
    """One player's terminal window, which turns frames into output and finds what is under a click."""

    __slots__ = (
        "_canvas",
        "_cell_label",
        "_drawn",
        "_game_layout",
        "_game_layout_key",
        "_keys",
        "_menu",
        "_painter",
        "_parts",
        "_viewport",
        "_wrapped",
        "_wrapped_key",
        "follows_pointer",
        "height",
        "is_stale",
        "pager",
        "too_small",
        "width",
    )

    def __init__(self, size: Resize) -> None:
        self.follows_pointer = False  # While this is set, the board must not scroll away under the pointer.
        self.pager: Pager | None = None
        self._canvas = Canvas()
        self._painter: BoardPainter | None = None
        self._viewport: Viewport | None = None
        self._menu: text_blocks.MenuLayout | None = None
        self._keys: tuple[Action, ...] = ()
        self._cell_label = ""  # This is the output that last named the cursor's cell, while that is on show.
        # The last layout and the last message's lines are cached, each with the inputs that gave it.
        self._game_layout: GameLayout
        self._wrapped: tuple[str, ...] = ()
        self._game_layout_key: object = None
        self._wrapped_key: object = None
        self._parts: ScreenParts | None = None  # This is the last frame, or None to force a new layout.
        self._drawn: ScreenParts | None = None  # This is the last frame, whatever becomes of `_parts`.
        self.resize(size)

    def resize(self, size: Resize) -> None:
        """Adopt the terminal's new size. A terminal that does not know its size reports 0."""
        self.width = min(size.columns or DEFAULT_SIZE[0], LARGEST[0])
        self.height = min(size.rows or DEFAULT_SIZE[1], LARGEST[1])
        self.too_small = self.width < MIN_SIZE[0] or self.height < MIN_SIZE[1]
        self.invalidate()

    def invalidate(self) -> None:
        """Make the next frame redraw the whole screen."""
        self.is_stale = True
        self._cell_label = ""
        self._painter = None

    def reset_scroll(self) -> None:
        """Reset the board's scroll position, as for a new game."""
        self._viewport = None
        self._parts = None
        self.follows_pointer = False

    def scroll_board(self, down: int, right: int, cursor: Cell) -> Cell:
        """Scroll the board, and return where the cursor must go to stay in view."""
        if not self._viewport:
            return cursor
        self._viewport = self._viewport.scrolled_by(down, right)
        self.follows_pointer = True
        return self._viewport.nearest_visible(cursor)

    def key_at(self, x: int) -> str:
        """Return the key listed at column `x` of the key bar, or "" if there is none."""
        return bars.key_at(self._keys, self.width, x)

    def entry_at(self, y: int, x: int) -> text_blocks.MenuClickTarget | None:
        """Return the menu entry at a screen position, or None if there is none."""
        return self._menu.entry_at(y, x) if self._menu else None

    def cell_at(self, y: int, x: int, cursor: Cell) -> Cell | None:
        """Return the board's cell at a screen position, or None if there is none."""
        return self._viewport.cell_at(y, x, cursor) if self._viewport else None

    def render(self, parts: ScreenParts, theme: Theme) -> str:
        """Return the terminal output that draws a frame.

        This is a measured hot path: most frames change only the board and the gauges, and skip the layout.
        """
        last = self._parts
        self._parts = self._drawn = parts
        canvas = self._canvas
        painter = self._painter
        gauges = parts.gauges
        board = parts.board
        if not (
            last
            and painter
            and gauges
            and board
            and painter.theme is theme
            and parts[_LAYOUT_FIELDS] == last[_LAYOUT_FIELDS]
        ):
            self._lay_out(parts, theme)
        elif gauges != last.gauges:
            bars.draw_gauges(canvas, parts.title, gauges, self.width, theme)
        elif board.cursor == painter.cursor:  # The top row is as it was.
            return painter.paint(board)
        output = canvas.finish_frame()
        label = ""
        if gauges and board and not self.too_small:
            label = bars.paint_cell_label(
                cell_name(board.grid, board.cursor), gauges.chance, self.width, theme
            )
        if label != self._cell_label:
            self._cell_label = label
            output += label
        return output + self._painter.paint(board) if self._painter and board else output

    def render_cursor_move(self, cell: Cell) -> str | None:
        """Return the output that moves the cursor and nothing else, or None if that needs a whole frame."""
        painter = self._painter
        gauges = self._parts.gauges if self._parts else None
        if not (painter and gauges and gauges.chance is None):
            return None  # The board may have to scroll, or the label has the odds in it.
        name = cell_name(painter.viewport.grid, cell)
        self._cell_label = bars.paint_cell_label(name, None, self.width, painter.theme)
        return self._cell_label + painter.paint_cursor_move(cell)

    def echo_hints(self, cursor: Cell | None) -> dict[str, object]:
        """Return what the bundled client needs to echo keys. `cursor` is None if keys cannot move it."""
        if not self._drawn or self.too_small:
            return {"cursor": None, "line": None, "prompts": {}}
        bottom = self.height - 1
        viewport = self._painter.viewport if self._painter else None
        return echo_hints(self._drawn, viewport, cursor, bottom) | {"row": self._canvas.repaint_row(bottom)}

    def _lay_out(self, parts: ScreenParts, theme: Theme) -> None:
        """Position every part of a frame, and draw all but the board on the canvas."""
        canvas = self._canvas
        width = self.width
        height = self.height
        canvas.begin_frame(afresh=self.is_stale)
        self.is_stale = False
        self._keys = parts.actions
        if self.too_small:
            canvas.draw_if_changed(text_blocks.draw_text, wrap_text(_TOO_SMALL, width)[:height], 0, 0)
            return
        if parts.gauges:
            bars.draw_gauges(canvas, parts.title, parts.gauges, width, theme)
        else:
            canvas.draw_if_changed(
                bars.draw_title_bar, parts.title, f" {parts.timer or parts.player} ", width, theme
            )
        if parts.sheet:
            self._draw_pager(parts.sheet, theme)
        elif parts.board:
            self._draw_game(parts, parts.board, theme)
        else:
            self._draw_without_board(parts, theme)
        if not parts.sheet:
            self.pager = None
        if parts.command_line:
            canvas.draw_if_changed(bars.draw_command_line, parts.command_line, height - 1, width, theme)
        else:
            canvas.draw_if_changed(bars.draw_key_bar, self._keys, height - 1, width, theme)

    def _draw_game(self, parts: ScreenParts, board: BoardPart, theme: Theme) -> None:
        lines = self._wrap(text_with_key_prompts(parts.status.message, parts.actions), theme)
        in_room = bool(parts.standings)
        has_caption = bool(parts.caption)
        key = self.width, self.height, board.grid, len(lines), in_room, has_caption
        if key != self._game_layout_key:
            self._game_layout_key = key
            self._game_layout = lay_out_game(
                self.width, self.height, board.grid, len(lines), in_room=in_room, has_caption=has_caption
            )
        viewport, panel, message_rows = self._game_layout
        if viewport.is_scrollable:
            self._parts = None
            viewport = viewport.scrolled_to(board.cursor, self._viewport, 0 if self.follows_pointer else 1)
        self._viewport = viewport
        painter = self._painter
        if not painter or painter.viewport != viewport or painter.theme is not theme:
            if painter and painter.viewport.area_with_labels != viewport.area_with_labels:
                self._erase_board()
            self._painter = BoardPainter(viewport, theme)
        if parts.standings:
            draw_room_panel(self._canvas, parts.standings, parts.chat, panel, theme)
        elif parts.caption:
            self._draw_caption(parts, panel, theme)
        self._draw_status_message(parts, lines, message_rows, theme)

    def _erase_board(self) -> None:
        if self._painter:
            self._canvas.erase_area(self._painter.viewport.area_with_labels)
            self._painter = None

    def _draw_without_board(self, parts: ScreenParts, theme: Theme) -> None:
        """Draw a menu, a room's overview or a caption in place of a board."""
        self._erase_board()
        draw = self._canvas.draw_if_changed
        width = self.width
        height = self.height
        lines = self._wrap(text_with_key_prompts(parts.status.message, parts.actions), theme)
        max_rows = 2 if height < 20 else 3
        self._draw_status_message(parts, lines, max_rows, theme)
        bottom = (
            height - 1 - (max_rows if height >= _MIN_HEIGHT_FOR_FIXED_MESSAGE else min(len(lines), max_rows))
        )
        if parts.menu:
            self._menu = text_blocks.lay_out_menu(parts.menu, self._menu, width, min(bottom, height - 3) - 1)
            draw(text_blocks.draw_menu, self._menu, width, theme)
        elif parts.notice and parts.standings:
            area = Area(2, 1, bottom - 2, width - 2)
            draw_room_overview(self._canvas, parts, parts.notice, parts.standings, area, theme)
        else:
            self._draw_caption(parts, Area(2, 1, bottom - 2, width - 1), theme)

    def _draw_caption(self, parts: ScreenParts, area: Area, theme: Theme) -> None:
        self._canvas.draw_if_changed(
            text_blocks.draw_caption, text_with_key_prompts(parts.caption, parts.actions), area, theme
        )

    def _draw_status_message(
        self, parts: ScreenParts, lines: tuple[str, ...], max_rows: int, theme: Theme
    ) -> None:
        more = "…" if parts.menu else text_blocks.MORE_MARKER
        area = Area(self.height - 1 - max_rows, 1, max_rows, self.width - 1)
        self._canvas.draw_if_changed(
            text_blocks.draw_status_message, lines, parts.status.tone, more, area, theme
        )

    def _draw_pager(self, sheet: Sheet, theme: Theme) -> None:
        self._erase_board()
        pager = self.pager
        setting = (self.width, self.height, theme)
        if not pager or pager.sheet is not sheet or pager.setting != setting:
            top = pager.top if pager and pager.sheet is sheet else 0
            pager = self.pager = Pager(sheet, *setting, top)
        self._canvas.draw_if_changed(Pager.draw, pager, pager.top)
        self._keys = self._keys[0], *pager.key_bar_actions, *self._keys[1:]

    def _wrap(self, text: str, theme: Theme) -> tuple[str, ...]:
        if (key := (text, self.width, theme)) != self._wrapped_key:
            self._wrapped_key = key
            self._wrapped = wrap_text(theme.to_charset(text), self.width - 1)
        return self._wrapped
