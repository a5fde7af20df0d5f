"""Drawing one whole frame: a title bar, the body, a message, and a line of keys."""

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
from ...protocols.canvas import PLAIN, Canvas, Line, glyphs
from .. import room_text
from ..board_text import status
from . import legend
from .board import BoardPainter
from .layout import lay_out
from .panel import Area, draw_countdown, draw_panel
from .scene import SMALLEST, Scene
from .theme import Theme

_MORE = "… v for all"


class Frame:
    def __init__(self, session: Session, board: Board | None, scene: Scene, theme: Theme) -> None:
        self._session, self._scene, self._theme, self._text = session, scene, theme, theme.text
        self._canvas = Canvas(scene.width, scene.height)
        self._member = session.activity if isinstance(session.activity, Member) else None
        self._board = board
        self._message_lines = _wrapped(theme.text(scene.question or scene.message), scene.width - 1)

    def draw(self) -> Canvas:
        scene, canvas = self._scene, self._canvas
        if scene.too_small:
            plea = "Window too small. Make it {}x{}.".format(*SMALLEST)
            for y, line in enumerate(_wrapped(plea, scene.width)):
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
        session, board, style, width = self._session, self._board, self._theme.bar, self._scene.width
        title = f" {self._title()}"
        if board:
            right = self._figures(board, width - len(title))
        else:
            right = glyphs(f" {self._text(session.player.name) if session.player else ''} ", style)
        self._canvas.write(0, 0, title.ljust(width), style)
        self._canvas.put(0, max(width - len(right), 0), right)

    def _title(self) -> str:
        session, board, solo = self._session, self._board, self._session.activity
        if room := session.room:
            return f"{room.kind} {room.code}" if board else room.title
        if not (board and isinstance(solo, SoloGame)):
            return "Minesweeper"
        if board.state is not State.PLAYING:
            return f"{solo.title} - {board.state}"
        return solo.title + (" - unranked" if solo.unranked and session.player else "")

    def _figures(self, board: Board, width: int) -> Line:
        """Mines, lives and time, then the cursor's cell and, after `odds`, its chance of a mine."""
        scene, text = self._scene, f" {status(board, with_lives=self._member is not None)}  "
        cell = f" {cell_name(board.level.grid, scene.cursor):3} "
        if scene.advice and scene.advice.odds:
            chance = scene.advice.odds.chances.get(scene.cursor)
            cell += f"{'' if chance is None else percent(chance):>4} "
        if len(text + cell) > width:
            for word, brief in (("Mines left ", "*"), ("Lives ", "L"), ("Time ", ""), ("  ", "")):
                text = text.replace(word, brief)
            text += " "
        return glyphs(text, self._theme.bar) + glyphs(cell, self._theme.cursor)

    def _game(self, board: Board) -> None:
        scene, member = self._scene, self._member
        layout = lay_out(scene, board.level.grid, member is not None, len(self._message_lines))
        scene.viewport = layout.viewport
        painter = BoardPainter(self._canvas, self._theme, layout.viewport, board)
        painter.board(member, scene.cursor)
        if scene.advice:
            painter.advice(scene.advice)
        painter.cursor(scene.cursor)
        if member:
            draw_panel(self._canvas, self._theme, member, layout.panel)
        self._message(layout.message_rows)

    def _waiting_room(self, member: Member, bottom: int) -> None:
        """A race before its start, or as its watchers see it."""
        room, canvas, y = member.room, self._canvas, 2
        if isinstance(room, Race) and room.phase is Phase.COUNTDOWN and bottom > 10:
            y += draw_countdown(canvas, self._theme, y, room.countdown)
        elif room.phase is Phase.WAITING and bottom > 10:
            canvas.centre(y, "Send a friend this:", self._theme.faint)
            canvas.centre(y + 1, self._text(invitation(self._session, room)), self._theme.strong)
            y += 3
        if (step := room_text.next_step(member, "Press n")) and bottom > 6:
            canvas.centre(y, self._text(step), self._theme.accent)
            y += 2
        width = min(canvas.width, 78)
        draw_panel(canvas, self._theme, member, Area(y, (canvas.width - width) // 2, bottom - y, width))

    def _page(self, text: str) -> None:
        scene = self._scene
        lines, height = _wrapped(self._text(text), scene.width - 1), scene.height - 2
        scene.page_top = max(min(scene.page_top, len(lines) - height), 0)
        scene.page_overflows = len(lines) > height
        top = 2 if len(lines) < height else 1
        for y, line in enumerate(lines[scene.page_top : scene.page_top + height], top):
            self._canvas.write(y, 1, line)

    def _message(self, most: int) -> int:
        """Draw the message just above the keys, and return its first row."""
        scene, lines = self._scene, list(self._message_lines[:most])
        if len(self._message_lines) > most:
            more = self._text(_MORE if self._session.activity else "…")
            lines[-1] = lines[-1][: scene.width - 1 - len(more)] + more
        style = self._theme.accent if scene.question else self._theme.warning if scene.is_warning else PLAIN
        top = scene.height - 1 - len(lines)
        for y, line in enumerate(lines, top):
            self._canvas.write(y, 1, line, style)
        return top

    def _key_line(self) -> None:
        scene, theme = self._scene, self._theme
        if scene.typed is not None:
            line = (*glyphs(self._text(f":{scene.typed}"[-scene.width :])), ("_", theme.cursor))[
                -scene.width :
            ]
            self._canvas.put(scene.height - 1, 0, line if line[0][0] else line[1:])
        else:
            keys = legend.drawn(legend.entries(self._session, scene), scene.width, theme)
            self._canvas.put(scene.height - 1, 0, keys)


@lru_cache(maxsize=64)
def _wrapped(text: str, width: int) -> tuple[str, ...]:
    lines = []
    for line in text.splitlines():
        lines += [line] if len(line) <= width else textwrap.wrap(line, max(width, 1), break_on_hyphens=False)
    return tuple(lines)
