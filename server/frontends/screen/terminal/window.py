"""One player's window: which parts go where, and how far each is scrolled."""

from ....engine.grid import Cell
from ....play.scene import Action
from ....protocols.canvas import LARGEST, Area, Canvas
from ....protocols.columns import wrapped
from ....protocols.events import Resize
from ..cursor import STEPS
from ..parts import BoardPart, Gauges, Page, Parts
from . import bars, sheets
from .board import BoardPainter
from .layout import Arrangement, arrange
from .panel import draw_chat, draw_standings, plan_panel
from .theme import Theme
from .viewport import Viewport

SMALLEST, USUAL = (30, 8), (80, 24)

_PLEA = "Window too small. Make it {}x{}.".format(*SMALLEST)
_WIDEST_WAITING_ROOM = 78
_SCROLL, _COPY = Action("arrows", "more", ""), Action("shift-drag", "copy", "")


class Window:
    """Lays out each frame's parts, and says what was under a click."""

    __slots__ = (
        "_arranged",
        "_arrangement",
        "_canvas",
        "_keys",
        "_menu",
        "_page",
        "_page_top",
        "_painter",
        "_viewport",
        "_wrapped",
        "_wrapping",
        "follows_pointer",
        "height",
        "is_stale",
        "too_small",
        "width",
    )

    def __init__(self, size: Resize) -> None:
        self.follows_pointer = False  # so the board must not slide away under it
        self._canvas = Canvas()
        self._painter: BoardPainter | None = None
        self._viewport: Viewport | None = None
        self._arranged: object = None
        self._arrangement: Arrangement
        self._wrapping: object = None
        self._wrapped: tuple[str, ...] = ()
        self._menu: sheets.MenuPlace | None = None
        self._page: Page | None = None
        self._page_top = 0
        self._keys: tuple[Action, ...] = ()
        self.resize(size)

    def resize(self, size: Resize) -> None:
        """A terminal that does not know its size says 0."""
        self.width = min(size.columns or USUAL[0], LARGEST[0])
        self.height = min(size.rows or USUAL[1], LARGEST[1])
        self.too_small = self.width < SMALLEST[0] or self.height < SMALLEST[1]
        self.forget()

    def forget(self) -> None:
        """Make the next frame a whole one."""
        self.is_stale = True

    def unscroll(self) -> None:
        self._viewport, self.follows_pointer = None, False

    def scroll_page(self, down: int) -> None:
        self._page_top = max(min(self._page_top + down, len(self._wrapped) - self.height + 2), 0)

    def turn_page(self, key: str) -> bool:
        """Returns whether it is a key that scrolls."""
        screenful, far = self.height - 3, len(self._wrapped)
        down = {"pageup": -screenful, "pagedown": screenful, "home": -far, "end": far}.get(key)
        if key in STEPS:
            self.scroll_page(down or STEPS[key][0])
        return key in STEPS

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
        """The output for a frame."""
        canvas, cells = self._canvas, ""
        if self.is_stale:
            self.is_stale, self._painter = False, None
            canvas.clear()
        if self.too_small:
            canvas.draw(sheets.draw_text, wrapped(_PLEA, self.width)[: self.height], 0, 0)
            return canvas.finish()
        self._keys = parts.actions
        self._title(parts, parts.gauges, theme)
        if parts.board and not parts.page:
            cells = self._game(parts, parts.board, theme)
        else:
            self._drop_board()
            if parts.page:
                self._text_page(parts.page, theme)
            else:
                self._sheet(parts, theme)
        self._page = parts.page
        if parts.prompt is None:
            canvas.draw(bars.draw_keys, self._keys, self.height - 1, self.width, theme)
        else:
            canvas.draw(bars.draw_prompt, parts.prompt, self.height - 1, self.width, theme)
        return canvas.finish() + cells

    def _title(self, parts: Parts, gauges: Gauges | None, theme: Theme) -> None:
        draw, width = self._canvas.draw, self.width
        if not gauges:
            draw(bars.draw_title, parts.title, parts.player, width, theme)
            return
        mines, lives, clock, cell, chance = gauges
        cell = cell.ljust(3) if chance is None else f"{cell:3} {chance:>4}"
        draw(bars.draw_counts, parts.title, mines, lives, len(clock), len(cell), width, theme)
        draw(bars.draw_clock, clock, len(cell), width, theme)
        draw(bars.draw_cell_name, cell, width, theme)

    def _game(self, parts: Parts, board: BoardPart, theme: Theme) -> str:
        lines = self._wrap(parts.message.text, theme)
        needs = self.width, self.height, board.grid, parts.standings is not None, len(lines)
        if needs != self._arranged:
            self._arranged, self._arrangement = needs, arrange(*needs)
        viewport, panel, message_rows = self._arrangement
        if viewport.scrolls:
            viewport = viewport.showing(board.cursor, self._viewport, 0 if self.follows_pointer else 1)
        self._viewport, painter = viewport, self._painter
        if not painter or painter.viewport != viewport or painter.theme is not theme:
            if painter and painter.viewport.area != viewport.area:
                self._drop_board()
            painter = self._painter = BoardPainter(viewport, theme)
        if parts.standings:
            self._panel(parts, panel, theme)
        if lines:
            self._message(parts, lines, message_rows, theme)
        return painter.paint(board)

    def _drop_board(self) -> None:
        if self._painter:
            self._canvas.erase(self._painter.viewport.area)
            self._painter = None

    def _sheet(self, parts: Parts, theme: Theme) -> None:
        """A menu, or a room with no board."""
        draw, width, height = self._canvas.draw, self.width, self.height
        lines, most = self._wrap(parts.message.text, theme), 2 if height < 20 else 3
        self._message(parts, lines, most, theme)
        bottom = height - 1 - min(len(lines), most)
        if parts.menu:
            self._menu = sheets.place_menu(parts.menu, self._menu, width, min(bottom, height - 3) - 1)
            draw(sheets.draw_menu, self._menu, width, theme)
        elif parts.notice:
            rows = sheets.notice_rows(parts.notice, bottom, theme)
            draw(sheets.draw_notice, rows, 2, width, theme)
            y, inner = 2 + len(rows), min(width, _WIDEST_WAITING_ROOM)
            self._panel(parts, Area(y, (width - inner) // 2, bottom - y, inner), theme)

    def _panel(self, parts: Parts, area: Area, theme: Theme) -> None:
        assert parts.standings
        plan = plan_panel(area, len(parts.standings.contest.contestants), len(parts.chat))
        self._canvas.draw(draw_standings, parts.standings, plan.standings, plan.columns, theme)
        self._canvas.draw(draw_chat, parts.chat, plan.chat, theme)

    def _message(self, parts: Parts, lines: tuple[str, ...], most: int, theme: Theme) -> None:
        more = "…" if parts.menu else "… v for all"
        self._canvas.draw(
            sheets.draw_message, lines, parts.message.tone, most, more, self.height - 1, self.width, theme
        )

    def _text_page(self, page: Page, theme: Theme) -> None:
        lines, height = self._wrap(page.text, theme), self.height - 2
        top = self._page_top = max(min(self._page_top, len(lines) - height), 0) if page is self._page else 0
        self._canvas.draw(sheets.draw_text, lines[top : top + height], 2 if len(lines) < height else 1, 1)
        if self._keys[0].label == "close":
            extra = *[_SCROLL] * (len(lines) > height), *[_COPY] * page.secret
            self._keys = self._keys[0], *extra, *self._keys[1:]

    def _wrap(self, text: str, theme: Theme) -> tuple[str, ...]:
        if (needs := (text, self.width, theme)) != self._wrapping:
            self._wrapping, self._wrapped = needs, wrapped(theme.text(text), self.width - 1)
        return self._wrapped
