"""Replies and news as lines."""

import textwrap
from collections.abc import Hashable, Mapping, Sequence

from ...engine.grid import Cell
from ...play.events.base import Event, Form, Goodbye, Mark, Topic
from ...play.events.cells import CellsChanged
from ...play.events.diagram import Illustrated
from ...play.events.games import BoardCode
from ...play.replies import LOOK, MOVED, Reply
from ...play.scene import Board, Phase, Presence, Scene, Transcript
from .. import room_text
from ..ascii import as_ascii
from ..view import Controls, View
from ..words import describe
from .board import BoardText, legend, marked_board
from .chat import fenced
from .redraw import Redraw

PROMPT = "> "

_WIDTH = 79
_ASIDES_SHOWN = 2


class LineView(View):
    __slots__ = ("_board_text", "_controls", "_redraw", "_said", "_shown", "_version")
    push_seconds = 0.35

    def __init__(self, controls: Controls) -> None:
        self._controls = controls
        self._board_text = BoardText()
        self._shown: Hashable = None  # the stage and phase at which a room was last shown whole
        self._version = 0  # of the room, when it was last shown or reported
        self._redraw = Redraw(controls)
        self._said: tuple[Hashable, tuple[str, ...]] | None = None  # the last board's stage and rows

    def reply(self, reply: Reply, more_input: bool) -> str:
        scene = self._controls.scene()
        if reply is MOVED:  # most lines, so it is tested first
            if isinstance(scene, Transcript):
                return scene.text + scene.prompt
            if not scene.presence:
                return self._scene(scene, whole=False) + PROMPT
        text = _lines(*map(self._worded, reply.events))
        if reply.closes:
            return text
        if isinstance(scene, Transcript):
            return scene.text * reply.look + text + scene.prompt
        shown = self._scene(scene, reply is LOOK, reply.events) if reply.look else ""
        news = self._news() if reply.look or text else ""
        return shown + text + news + PROMPT

    def push(self) -> str:
        news, scene = self._news(), self._controls.scene()
        if isinstance(scene, Scene) and scene.presence:
            news += self._room_update(scene, scene.presence)
        elif isinstance(scene, Scene) and scene.board and self._said and self._said[0] == scene.stage:
            # A replay at its real pace changes by itself.
            news += self._scene(scene, whole=False) if self._said[1] != scene.board.rows else ""
        return f"\n{news}{PROMPT}" if news else ""

    def farewell(self, goodbye: Goodbye) -> str:
        scene = self._controls.scene()
        at_line_start = isinstance(scene, Transcript) and scene.prompt.endswith("\n")
        return ("" if at_line_start else "\n") + describe(goodbye) + "\n"

    def close(self) -> str:
        self._redraw.cancel()
        return ""

    def _scene(self, scene: Scene, whole: bool, events: Sequence[Event] = ()) -> str:
        board, presence = scene.board, scene.presence
        if board:
            said, self._said = self._said, (scene.stage, board.rows)
            if self._controls.preferences.quiet and not whole and said and said[0] == scene.stage:
                caption = self._worded(scene.caption) if scene.caption else ""
                return _lines(self._worded(CellsChanged(said[1], board.rows)), caption)
        if presence:
            text = self._room(scene, presence, whole)
        else:
            marks = _marks_of(*events, scene.caption) if events or scene.caption else None
            text = self._board(board, scene.title, False, marks)
        if scene.caption:
            text += _lines(self._worded(scene.caption))
        if whole:
            code = describe(BoardCode(board.code)) if board and board.code else ""
            text += _lines(code, room_text.invitation_line(presence) if presence else "")
        return text

    def _board(
        self, board: Board | None, title: str, with_lives: bool, marks: Mapping[Cell, Mark] | None = None
    ) -> str:
        if not board:
            return ""
        color = bool(self._controls.preferences.color)
        if marks:
            cells = marked_board(board.rows, marks, board.level.grid.stride, color)
            return f"{cells}{room_text.status(board, with_lives)}   ({title})   {legend(marks)}\n"
        cells = self._board_text.draw(board.rows, color)
        return f"\n{cells}{room_text.status(board, with_lives)}   ({title})\n"

    def _room(self, scene: Scene, presence: Presence, whole: bool) -> str:
        room = presence.room
        shown, self._shown, self._version = self._shown, (scene.stage, room.phase), room.version
        self._redraw.drawn(scene.board)
        board = self._board(scene.board, scene.title, with_lives=True)
        if not whole and shown == self._shown:
            return _lines(board, room_text.standings_line(presence))
        heading = board or f"Room: {room_text.title(room)}"
        return _lines(heading, room_text.roster(presence), room_text.next_step(presence))

    def _room_update(self, scene: Scene, presence: Presence) -> str:
        """News is a short line. The board follows when a round begins or ends, or a redraw is due."""
        room = presence.room
        if self._shown != (scene.stage, room.phase) and room.phase in (Phase.PLAYING, Phase.OVER):
            self._said = (scene.stage, scene.board.rows) if scene.board else None
            return self._room(scene, presence, whole=True)
        changed, self._version = self._version != room.version, room.version
        if room.phase is not Phase.PLAYING or self._controls.preferences.quiet:
            return ""
        if not room.shares_a_board:
            return _lines(room_text.standings_line(presence)) if changed and not scene.takes_moves else ""
        if scene.board and self._redraw.is_due(scene.board, may_be_typing=presence.seated):
            return self._room(scene, presence, whole=False)
        return ""

    def _news(self) -> str:
        news = self._controls.take_news()
        if news and self._controls.preferences.quiet:
            news = [event for event in news if not (event.hushed or event.topic is Topic.ASIDE)]
        if not news:
            return ""
        chat = [self._worded(event) for event in news if event.topic is Topic.CHAT]
        return _lines(*chat, _headlines(news))

    def _worded(self, event: Event) -> str:
        text = describe(event)
        if event.topic is Topic.CHAT:  # in ASCII one character can become several, so that comes first
            return fenced(as_ascii(text) if self._controls.preferences.ascii else text)
        if event.form is not Form.PROSE:
            return text
        text = "\n".join(textwrap.fill(line, _WIDTH, subsequent_indent="  ") for line in text.splitlines())
        preferences = self._controls.preferences
        if isinstance(event, Illustrated) and not preferences.quiet and (diagram := event.diagram()):
            marks = diagram.overlay.marks
            picture = marked_board(diagram.rows, marks, diagram.grid.stride, bool(preferences.color))
            return _lines(picture, legend(marks), text)
        return text


def _marks_of(*events: Event | None) -> Mapping[Cell, Mark]:
    overlays = (event.overlay() for event in events if event)
    return next((overlay.marks for overlay in overlays if overlay), {})


def _headlines(news: list[Event]) -> str:
    """One line for everything but chat. Asides give way when there are many."""
    skipped = [at for at, event in enumerate(news) if event.topic is Topic.ASIDE][:-_ASIDES_SHOWN]
    rest = [describe(e) for at, e in enumerate(news) if e.topic is not Topic.CHAT and at not in skipped]
    rest.sort(key=lambda text: "\n" in text)  # the end of a round has lines of its own, so it goes last
    return " ".join(["* ..." if skipped else "*", *rest]) if rest else ""


def _lines(*parts: str) -> str:
    return "".join(part if part.endswith("\n") else part + "\n" for part in parts if part)
