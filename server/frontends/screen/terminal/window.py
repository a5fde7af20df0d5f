"""One player's window: which parts go where, and how far each is scrolled."""

from ....engine.grid import Cell
from ....play.scene import Action
from ....protocols.canvas import LARGEST, Area, Canvas
from ....protocols.columns import wrapped
from ....protocols.events import Resize
from ..parts import BoardPart, Gauges, Parts, Sheet
from . import bars, sheets
from .arena import lay_out_arena
from .board import BoardPainter
from .layout import Arrangement, arrange
from .panel import draw_panel
from .reader import Reader
from .theme import Theme
from .viewport import Viewport

SMALLEST, USUAL = (30, 8), (80, 24)

_PLEA = "Window too small. Make it {}x{}.".format(*SMALLEST)
_LOWEST_STEADY_SHEET = 30  # from here up, nothing moves as messages come and go
_SETTING = slice(Parts._fields.index("title"), None)  # all but the gauges and the board
_COUNTS, _MODES = slice(_CELL := Gauges._fields.index("cell")), slice(_CELL + 1, None)  # all but the cell


class Window:
    """Lays out each frame's parts, and says what was under a click."""

    __slots__ = (
        "_arranged",
        "_arrangement",
        "_canvas",
        "_keys",
        "_menu",
        "_painter",
        "_parts",
        "_viewport",
        "_wrapped",
        "_wrapping",
        "follows_pointer",
        "height",
        "is_stale",
        "reader",
        "too_small",
        "width",
    )

    def __init__(self, size: Resize) -> None:
        self.follows_pointer = False  # so the board must not slide away under it
        self.reader: Reader | None = None
        self._canvas = Canvas()
        self._painter: BoardPainter | None = None
        self._viewport: Viewport | None = None
        self._menu: sheets.MenuPlace | None = None
        self._keys: tuple[Action, ...] = ()
        # The last arrangement and the last message's lines, each with what it was made from.
        self._arrangement: Arrangement
        self._wrapped: tuple[str, ...] = ()
        self._arranged: object = None
        self._wrapping: object = None
        self._parts: Parts | None = None  # the last frame, unless the next must be laid out anyway
        self.resize(size)

    def resize(self, size: Resize) -> None:
        """A terminal that does not know its size says 0."""
        self.width = min(size.columns or USUAL[0], LARGEST[0])
        self.height = min(size.rows or USUAL[1], LARGEST[1])
        self.too_small = self.width < SMALLEST[0] or self.height < SMALLEST[1]
        self.forget()

    def forget(self) -> None:
        """Make the next frame a whole one."""
        self.is_stale, self._painter = True, None

    def unscroll(self) -> None:
        self._viewport, self._parts, self.follows_pointer = None, None, False

    def pan(self, down: int, right: int, cursor: Cell) -> Cell:
        """Scroll the board, and return where the cursor must go to stay in view."""
        if not self._viewport:
            return cursor
        self._viewport, self.follows_pointer = self._viewport.panned(down, right), True
        return self._viewport.nearest(cursor)

    def key_at(self, x: int) -> str:
        return bars.key_at(self._keys, self.width, x)

    def entry_at(self, y: int, x: int) -> sheets.EntryHit | None:
        return self._menu and self._menu.entry_at(y, x)

    def cell_at(self, y: int, x: int, cursor: Cell) -> Cell | None:
        return self._viewport.cell_at(y, x, cursor) if self._viewport else None

    def show(self, parts: Parts, theme: Theme) -> str:
        """The output for a frame. Most change only the board and the gauges, and need no new layout."""
        last, self._parts = self._parts, parts
        canvas, painter, gauges = self._canvas, self._painter, parts.gauges
        if not (last and painter and gauges and painter.theme is theme and parts[_SETTING] == last[_SETTING]):
            self._lay_out(parts, theme)
        elif (
            last.gauges and gauges[_COUNTS] == last.gauges[_COUNTS] and gauges[_MODES] == last.gauges[_MODES]
        ):
            canvas.draw(bars.draw_cell_name, bars.cell_text(gauges), self.width, theme)
        else:
            bars.draw_gauges(canvas, parts.title, gauges, self.width, theme)
        output = canvas.finish()
        return output + self._painter.paint(parts.board) if self._painter and parts.board else output

    def _lay_out(self, parts: Parts, theme: Theme) -> None:
        canvas, width, height = self._canvas, self.width, self.height
        canvas.begin(afresh=self.is_stale)
        self.is_stale, self._keys = False, parts.actions
        if self.too_small:
            canvas.draw(sheets.draw_text, wrapped(_PLEA, width)[:height], 0, 0)
            return
        if parts.gauges:
            bars.draw_gauges(canvas, parts.title, parts.gauges, width, theme)
        else:
            canvas.draw(bars.draw_title, parts.title, f" {parts.timer or parts.player} ", width, theme)
        if parts.page:
            self._page(parts.page, theme)
        elif parts.board:
            self._game(parts, parts.board, theme)
        else:
            self._sheet(parts, theme)
        self.reader = self.reader if parts.page else None
        if parts.prompt:
            canvas.draw(bars.draw_prompt, parts.prompt, height - 1, width, theme)
        else:
            canvas.draw(bars.draw_keys, self._keys, height - 1, width, theme)

    def _game(self, parts: Parts, board: BoardPart, theme: Theme) -> None:
        lines = self._wrap(parts.message.text, theme)
        needs = self.width, self.height, board.grid, bool(parts.standings), bool(parts.caption), len(lines)
        if needs != self._arranged:
            self._arranged, self._arrangement = needs, arrange(*needs)
        viewport, panel, message_rows = self._arrangement
        if viewport.scrolls:
            self._parts = None
            viewport = viewport.showing(board.cursor, self._viewport, 0 if self.follows_pointer else 1)
        self._viewport, painter = viewport, self._painter
        if not painter or painter.viewport != viewport or painter.theme is not theme:
            if painter and painter.viewport.area != viewport.area:
                self._drop_board()
            self._painter = BoardPainter(viewport, theme)
        if parts.standings:
            draw_panel(self._canvas, parts.standings, parts.chat, panel, theme)
        elif parts.caption:
            self._canvas.draw(sheets.draw_caption, parts.caption, panel, theme)
        self._message(parts, lines, message_rows, theme)

    def _drop_board(self) -> None:
        if self._painter:
            self._canvas.erase(self._painter.viewport.area)
            self._painter = None

    def _sheet(self, parts: Parts, theme: Theme) -> None:
        """A menu, or a room with no board."""
        self._drop_board()
        draw, width, height = self._canvas.draw, self.width, self.height
        lines, most = self._wrap(parts.message.text, theme), 2 if height < 20 else 3
        self._message(parts, lines, most, theme)
        bottom = height - 1 - (most if height >= _LOWEST_STEADY_SHEET else min(len(lines), most))
        if parts.menu:
            self._menu = sheets.place_menu(parts.menu, self._menu, width, min(bottom, height - 3) - 1)
            draw(sheets.draw_menu, self._menu, width, theme)
        elif parts.notice and parts.standings:
            area = Area(2, 1, bottom - 2, width - 2)
            lay_out_arena(self._canvas, parts, parts.notice, parts.standings, area, theme)
        else:
            draw(sheets.draw_caption, parts.caption, Area(2, 1, bottom - 2, width - 1), theme)

    def _message(self, parts: Parts, lines: tuple[str, ...], most: int, theme: Theme) -> None:
        more, area = "…" if parts.menu else sheets.MORE, Area(self.height - 1 - most, 1, most, self.width - 1)
        self._canvas.draw(sheets.draw_message, lines, parts.message.tone, more, area, theme)

    def _page(self, page: Sheet, theme: Theme) -> None:
        self._drop_board()
        reader, setting = self.reader, (self.width, self.height, theme)
        if not reader or reader.page is not page or reader.setting != setting:
            reader = self.reader = Reader(page, *setting, reader.top if reader and reader.page is page else 0)
        self._canvas.draw(Reader.stamps, reader, reader.top)
        self._keys = self._keys[0], *reader.keys, *self._keys[1:]

    def _wrap(self, text: str, theme: Theme) -> tuple[str, ...]:
        if (needs := (text, self.width, theme)) != self._wrapping:
            self._wrapping, self._wrapped = needs, wrapped(theme.text(text), self.width - 1)
        return self._wrapped
