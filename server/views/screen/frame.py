"""Laying out one whole frame: a title bar, the body, a message, and a line of keys."""

import textwrap
from functools import lru_cache

from ...engine.classic import State
from ...play.actions.rooms import invitation
from ...play.notation import cell_name
from ...play.race import Race
from ...play.room import Member, Phase
from ...play.session import Session
from ...play.solo import SoloGame
from ...play.text import percent
from ...play.timed import Board
from ...terminal.canvas import PLAIN, Canvas, Glyph, glyphs
from .. import room_text
from ..board_text import status
from . import panel
from .board import BoardPainter
from .panel import Area, PanelPainter
from .scene import SMALLEST, Scene
from .theme import Theme
from .viewport import LABEL_WIDTH, Viewport, follow

_MOST_MESSAGE_ROWS = 5
_PANEL_ROWS = 3  # kept for the standings when they go under the board
_BOARD_TOP = 2  # below the title bar and the column numbers


class Frame:
    def __init__(self, session: Session, scene: Scene, theme: Theme) -> None:
        self._session, self._scene, self._theme, self._text = session, scene, theme, theme.text
        self._canvas = Canvas(scene.width, scene.height)
        self._member = session.activity if isinstance(session.activity, Member) else None
        self._board = session.board()

    def draw(self) -> Canvas:
        scene, canvas = self._scene, self._canvas
        if scene.too_small:
            for y, line in enumerate(
                _wrapped("Window too small. Make it {}x{}.".format(*SMALLEST), scene.width)
            ):
                canvas.write(y, 0, line)
            return canvas
        self._title_bar()
        if scene.page:
            self._page(scene.page.text)
        elif self._board:
            self._game(self._board)
        else:
            bottom = self._message(most=2 if scene.height < 20 else 3)
            if self._member:
                self._waiting_room(self._member, bottom)
            else:
                scene.menu.draw(canvas, self._theme, 1, min(bottom, scene.height - 3) - 1)
        self._key_line()
        return canvas

    def _title_bar(self) -> None:
        session, board, style = self._session, self._board, self._theme.bar
        title = "Minesweeper"
        if isinstance(session.activity, SoloGame):
            title = session.activity.title
        elif room := session.room:
            title = f"{room.kind} {room.code}" if board else room.title
        if board:
            title += "" if board.state is State.PLAYING else f" - {board.state}"
            right = self._figures(board)
        else:
            right = glyphs(f" {self._text(session.player.name) if session.player else ''} ", style)
        self._canvas.write(0, 0, f" {title}".ljust(self._scene.width), style)
        self._canvas.put(0, max(self._scene.width - len(right), 0), right)

    def _figures(self, board: Board) -> tuple[Glyph, ...]:
        """Mines, lives and time, then the cursor's cell and, after `odds`, its chance of a mine."""
        scene, text = self._scene, status(board, with_lives=self._member is not None)
        cell = f" {cell_name(board.level.grid, scene.cursor):3} "
        if scene.advice and scene.advice.odds:
            chance = scene.advice.odds.chances.get(scene.cursor)
            cell += f"{'' if chance is None else percent(chance):>4} "
        if len(text) + len(cell) + 3 > scene.width:
            text = " ".join(text.replace(" left", "").split())
        return glyphs(f" {text}  ", self._theme.bar) + glyphs(cell, self._theme.cursor)

    def _game(self, board: Board) -> None:
        scene, member, grid = self._scene, self._member, board.level.grid
        across = scene.width - 2 * LABEL_WIDTH
        beside = member is not None and grid.width * 2 <= across - panel.NARROWEST
        across -= panel.NARROWEST if beside else 0
        panel_rows = _PANEL_ROWS if member and not beside and scene.height >= 16 else 0
        down = scene.height - 1 - _BOARD_TOP - panel_rows
        # A message takes the rows that the board leaves. A board that scrolls anyway gives up more.
        spare = down - grid.height
        message_rows = min(spare if spare >= 2 else max(down // 4, 1), _MOST_MESSAGE_ROWS)
        bottom = self._message(message_rows)
        view = scene.viewport = self._viewport(
            board, across, min(down - min(message_rows, 2), bottom - _BOARD_TOP), beside
        )
        painter = BoardPainter(self._canvas, self._theme, view, board)
        painter.board(member)
        if scene.advice:
            painter.advice(scene.advice)
        if member:
            x = view.right + LABEL_WIDTH + 1 if beside else 1
            y = _BOARD_TOP if beside else view.bottom
            PanelPainter(self._canvas, self._theme, member).draw(
                Area(y, x, bottom - y, min(scene.width - x, 90))
            )
        painter.cursor(scene.cursor)

    def _viewport(self, board: Board, across: int, down: int, beside_panel: bool) -> Viewport:
        grid, last = board.level.grid, self._scene.viewport
        cell_width = 3 if grid.width * 3 <= across else 2
        row, column = grid.locate(self._scene.cursor)
        rows = follow(row, last.rows.start if last else 0, down, grid.height)
        columns = follow(column, last.columns.start if last else 0, across // cell_width, grid.width)
        spare = self._scene.height - 1 - _BOARD_TOP - _MOST_MESSAGE_ROWS - grid.height
        x = LABEL_WIDTH if beside_panel else (self._scene.width - len(columns) * cell_width) // 2
        y = _BOARD_TOP + (0 if self._member else max(spare, 0) // 2)
        return Viewport(grid, y, x, cell_width, rows, columns)

    def _waiting_room(self, member: Member, bottom: int) -> None:
        """A race before its start, or as its watchers see it."""
        room, canvas, y = member.room, self._canvas, 2
        painter = PanelPainter(canvas, self._theme, member)
        if isinstance(room, Race) and room.phase is Phase.COUNTDOWN and bottom > 10:
            y += painter.countdown(y, room.countdown)
        elif room.phase is Phase.WAITING and bottom > 10:
            canvas.centre(y, "Send a friend this:", self._theme.faint)
            canvas.centre(y + 1, self._text(invitation(self._session, room)), self._theme.strong)
            y += 3
        if (step := room_text.next_step(member, "Press n")) and bottom > 6:
            canvas.centre(y, self._text(step), self._theme.accent)
            y += 2
        width = min(canvas.width, 78)
        painter.draw(Area(y, (canvas.width - width) // 2, bottom - y, width))

    def _page(self, text: str) -> None:
        scene = self._scene
        lines, height = _wrapped(self._text(text), scene.width - 1), scene.height - 2
        scene.page_top = max(min(scene.page_top, len(lines) - height), 0)
        top = 2 if len(lines) < height else 1
        for y, line in enumerate(lines[scene.page_top : scene.page_top + height], top):
            self._canvas.write(y, 1, line)

    def _message(self, most: int) -> int:
        """Draw the message just above the keys, and return its first row."""
        scene = self._scene
        lines = list(_wrapped(self._text(scene.message), scene.width - 1))
        if len(lines) > most:
            lines[most - 1 :] = [self._text(lines[most - 1][: scene.width - 2] + "…")]
        top = scene.height - 1 - len(lines)
        for y, line in enumerate(lines, top):
            self._canvas.write(y, 1, line, self._theme.warning if scene.is_warning else PLAIN)
        return top

    def _key_line(self) -> None:
        scene, theme = self._scene, self._theme
        if scene.typed is not None:
            line = [*glyphs(":" + self._text(scene.typed)), ("_", theme.cursor)][-scene.width :]
            self._canvas.put(scene.height - 1, 0, line if line[0][0] else line[1:])
            return
        if scene.page:
            keys = "space=close arrows=scroll"
        elif not self._session.activity:
            keys = "arrows=choose enter=go"
        elif not self._member:
            keys = "space=open f=flag ?=hint o=odds n=new m=menu"
        else:
            playing = "space=open f=flag " if self._member.room.is_playing(self._member) else ""
            keys = f"{playing}{'n=start ' if self._member is self._member.room.host else ''}t=talk m=leave"
        legend = _keys(f"{keys} :=command q={'quit' if scene.raw else 'lines'}", theme)
        self._canvas.put(scene.height - 1, max((scene.width - len(legend)) // 2, 0), legend)


@lru_cache(maxsize=64)
def _keys(keys: str, theme: Theme) -> tuple[Glyph, ...]:
    line: list[Glyph] = []
    for entry in keys.split():
        key, _, meaning = entry.partition("=")
        line += glyphs(key, theme.accent) + glyphs(f" {meaning}  ", theme.faint)
    return tuple(line[:-2])


def _wrapped(text: str, width: int) -> list[str]:
    lines = []
    for line in text.splitlines():
        lines += [line] if len(line) <= width else textwrap.wrap(line, width, break_on_hyphens=False)
    return lines
