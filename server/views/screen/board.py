"""Drawing a board, with the cursors and any advice on top."""

from dataclasses import replace
from functools import lru_cache

from ...engine.classic import State
from ...engine.grid import Cell, cells_in
from ...play.notation import ROW_LETTERS
from ...play.replies import Reply
from ...play.room import Member
from ...play.timed import Board
from ...protocols.canvas import Canvas, Glyph, Line, Style, glyphs
from ...solver.hint import Reason
from ..board_text import shown_rows
from ..cells import FLAG, HIDDEN
from .theme import Theme
from .viewport import Viewport

_BADGES = "@#$&%~^"
_PROOF = ":"  # before each number of a hint's proof


class BoardPainter:
    def __init__(self, canvas: Canvas, theme: Theme, viewport: Viewport, board: Board) -> None:
        self._canvas, self._theme, self._viewport, self._board = canvas, theme, viewport, board

    def board(self, viewer: Member | None, cursor: Cell) -> None:
        """The cells and their labels, with the cursors of the others in the viewer's room."""
        view, seats = self._viewport, viewer.room.seats if viewer else []
        # The viewer's own badge can stay where their cursor will cover it, so players share the picture too.
        hidden = viewer if viewer and viewer.cursor != cursor else None
        cursors = tuple([None if seat is hidden else seat.cursor for seat in seats])
        timeless = replace(self._board, seconds=0)
        drawn = self._shared(self._canvas.width, self._theme, view, timeless, cursors)
        self._canvas.copy_rows(drawn, view.y - 1, view.bottom)

    @staticmethod
    @lru_cache(maxsize=32)  # everyone in a co-op room sees one picture
    def _shared(
        width: int, theme: Theme, view: Viewport, board: Board, cursors: tuple[Cell | None, ...]
    ) -> Canvas:
        painter = BoardPainter(Canvas(width, view.bottom), theme, view, board)
        painter._cells()
        painter._ruler()
        for seat, cell in enumerate(cursors):
            if cell is not None:
                painter._mark(cell, theme.player(seat, as_paper=True), before=badge(seat))
        return painter._canvas

    def _cells(self) -> None:
        canvas, theme, view, board = self._canvas, self._theme, self._viewport, self._board
        rows = shown_rows(board)
        for y, row in enumerate(view.rows, view.y):
            cells = rows[row][view.columns.start : view.columns.stop]
            if board.state is State.WON:
                cells = cells.replace(HIDDEN, FLAG)
            canvas.put(y, view.x, _tiles(cells, (row + view.columns.start) % 2, view.cell_width, theme))
            canvas.write(y, view.x - 2, ROW_LETTERS[row], theme.faint)
            canvas.write(y, view.right + 1, ROW_LETTERS[row], theme.faint)
        for cell in cells_in(board.position.exploded):
            self._mark(cell, theme.blast, before="!")

    def advice(self, advice: Reply) -> None:
        if advice.odds:
            for cell, chance in advice.odds.chances.items():
                self._shade(cell, chance)
        if hint := advice.hint:
            for cell in (*hint.clues, *hint.support):
                self._mark(cell, self._theme.proof, before=_PROOF)
            for cell in hint.mines:
                self._shade(cell, 1)
            self._mark(hint.cell, self._theme.proof, sign="?" if hint.reason is Reason.GUESS else "+")

    def cursor(self, cell: Cell) -> None:
        if place := self._viewport.place(cell):
            y, x = place
            (sign, _), (beyond, _) = self._canvas.rows[y][x + 1 : x + 3]
            # Between narrow cells, the closing bracket gives way to the next cell's marker.
            self._canvas.put(y, x, glyphs(f"[{sign}{']' if beyond == ' ' else ''}", self._theme.cursor))

    def _shade(self, cell: Cell, chance: float) -> None:
        sign, style = self._theme.heat(chance)
        self._mark(cell, style, sign=None if self._board.flags >> cell & 1 else sign)

    def _mark(self, cell: Cell, style: Style, before: str = " ", sign: str | None = None) -> None:
        if place := self._viewport.place(cell):
            y, x = place
            tile = glyphs(f"{before}{sign or self._canvas.rows[y][x + 1][0]} ", style)
            self._canvas.put(y, x, tile[: self._viewport.cell_width])

    def _ruler(self) -> None:
        """Column numbers, and arrows towards any part of the board that is out of view."""
        canvas, view = self._canvas, self._viewport
        canvas.write(view.y - 1, view.x, _numbers(view.columns, view.cell_width), self._theme.faint)
        for hidden, y, x, arrow in (
            (view.columns.start, view.y - 1, view.x - 2, "<"),
            (view.columns.stop < view.grid.width, view.y - 1, view.right + 1, ">"),
            (view.rows.start, view.y, view.right + 2, "^"),
            (view.rows.stop < view.grid.height, view.bottom - 1, view.right + 2, "v"),
        ):
            if hidden:
                canvas.write(y, x, arrow, self._theme.accent)


def badge(seat: int) -> str:
    """The sign beside a co-op player's cursor, and beside their name."""
    return _BADGES[seat % len(_BADGES)]


@lru_cache(maxsize=1024)
def _tiles(cells: str, odd: int, cell_width: int, theme: Theme) -> Line:
    line: list[Glyph] = []
    for index, cell in enumerate(cells, odd):
        line += _tile(cell, bool(index % 2), theme)[:cell_width]
    return tuple(line)


@lru_cache(maxsize=256)
def _tile(cell: str, odd: bool, theme: Theme) -> Line:
    sign, style = theme.tile(cell, odd)
    return (" ", style), (sign, style), (" ", style)


@lru_cache(maxsize=64)
def _numbers(columns: range, cell_width: int) -> str:
    """Where cells are narrow, every other two-digit number is left out."""
    numbers = (column + 1 for column in columns)
    return "".join(f"{n if cell_width > 2 or n < 10 or n % 2 else '':>2}".ljust(cell_width) for n in numbers)
