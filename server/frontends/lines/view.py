"""Replies and news as lines."""

import textwrap
from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

from ...engine.classic import State
from ...engine.grid import Cell
from ...play.events.base import Event, Goodbye, Importance, Mark, Presentation
from ...play.events.cells import CellsChanged
from ...play.events.diagram import EventWithDiagram
from ...play.events.games import BoardCode
from ...play.events.players import Announcement
from ...play.replies import LOOK, MOVED, Reply
from ...play.scene import FEW_RACERS, Board, PlayerRoomView, Scene, Transcript
from ...protocols.columns import wrap_text
from .. import room_text
from ..ascii import as_ascii
from ..view import Controls, View
from ..words import describe
from .board import BoardText, legend, marked_board
from .chat import fenced
from .room import RoomReport

PROMPT = "> "

_WIDTH = 79
_ASIDES_SHOWN = 2
_TALLEST_BESIDE_WORDS = 12  # rows of a board that leave room for a proof on a screen of 24


class _Said(NamedTuple):
    """The last board that the player was given."""

    stage: Hashable
    rows: tuple[str, ...]
    caption: str


class LineView(View):
    """A board is printed last, so that it is what stays on the screen."""

    __slots__ = ("_board_text", "_controls", "_report", "_said")
    push_seconds = 0.35

    def __init__(self, controls: Controls) -> None:
        self._controls = controls
        self._board_text = BoardText()
        self._report: RoomReport | None = None
        self._said: _Said | None = None

    def reply(self, reply: Reply, more_input: bool) -> str:
        scene = self._controls.scene()
        if reply is MOVED:  # most lines, so it is tested first
            if isinstance(scene, Transcript):
                return scene.text + scene.prompt
            if not scene.room_view:
                return self._board(scene) + PROMPT
        text = _lines(*map(self._worded, reply.events))
        if reply.closes:
            return text
        if isinstance(scene, Transcript):
            return text + scene.text * reply.look + scene.prompt
        news = self._news() if reply.look or text else ""
        if not reply.look:
            return text + news + PROMPT
        return self._scene(scene, text, news, reply is LOOK, reply.events) + PROMPT

    def push(self) -> str:
        news, scene = self._news(), self._controls.scene()
        if isinstance(scene, Scene) and scene.room_view:
            news = self._room_update(scene, scene.room_view, news)
        elif isinstance(scene, Scene) and scene.board and self._said and self._said.stage == scene.stage:
            # A replay at its real pace changes by itself.
            news += self._board(scene) if self._said.rows != scene.board.rows else ""
        return f"\n{news}{PROMPT}" if news else ""

    def farewell(self, goodbye: Goodbye) -> str:
        scene = self._controls.scene()
        at_line_start = isinstance(scene, Transcript) and scene.prompt.endswith("\n")
        return ("" if at_line_start else "\n") + describe(goodbye) + "\n"

    def close(self) -> str:
        if self._report:
            self._report.close()
        return ""

    @property
    def _room(self) -> RoomReport:
        self._report = self._report or RoomReport(self._controls)
        return self._report

    def _scene(self, scene: Scene, text: str, news: str, whole: bool, events: Sequence[Event] = ()) -> str:
        board, room_view = scene.board, scene.room_view
        if not (board or room_view) or (self._is_spoken(scene) and not whole):
            return self._board(scene) + text + news
        standings, next_step = self._room.parts(scene, room_view, whole) if room_view else ("", "")
        code = describe(BoardCode(board.code)) if whole and board and board.code else ""
        return _lines(text, standings, news, code, next_step) + self._board(scene, whole, events)

    def _is_spoken(self, scene: Scene) -> bool:
        """Under `quiet on`, a board is drawn once, and then its changes are put into words."""
        return bool(self._controls.preferences.quiet and self._said and self._said.stage == scene.stage)

    def _board(self, scene: Scene, whole: bool = False, events: Sequence[Event] = ()) -> str:
        """With its status line, and the scene's caption."""
        board, preferences, said = scene.board, self._controls.preferences, self._said
        caption = _lines(self._worded(scene.caption)) if scene.caption else ""
        if not board:
            return caption
        spoken = preferences.quiet and self._is_spoken(scene)
        if not (spoken and board.paused):  # a pause changes no cell
            self._said = _Said(scene.stage, board.rows, caption)
        if spoken and said and not whole:
            changes = "" if board.paused else self._worded(CellsChanged(said.rows, board.rows))
            return _lines(changes, "" if caption == said.caption else caption)
        status = (
            f"{room_text.board_status_line(board, with_lives=scene.room_view is not None)}   ({scene.title})"
        )
        if scene.room_view or not board.ticking:
            status += _outcome(scene, board)
        if (events or caption) and (marks := _marks_of(*events, scene.caption)):
            cells = marked_board(board.rows, marks, board.level.grid.stride, bool(preferences.color))
            return f"\n{cells}{status}\n{_under_marks(board, marks, events)}{caption}"
        return f"\n{self._board_text.draw(board.rows, bool(preferences.color))}{status}\n{caption}"

    def _room_update(self, scene: Scene, room_view: PlayerRoomView, news: str) -> str:
        """News is a short line. The board follows when a round begins or ends, or a redraw is due."""
        report = self._room
        if report.has_moved_on(scene, room_view):
            standings, next_step = report.parts(scene, room_view, whole=False)
            return _lines(standings, news, next_step) + self._board(scene, whole=True)
        if self._controls.preferences.quiet:
            return news
        if report.board_is_due(scene, room_view):
            return self._scene(scene, "", news, whole=False)
        return _lines(news, report.progress(scene, room_view))

    def _news(self) -> str:
        news = self._controls.take_news()
        if news and self._controls.preferences.quiet:
            news = [
                event
                for event in news
                if not (event.hidden_when_quiet or event.importance is Importance.ASIDE)
            ]
        elif news and _races_in_a_crowd(self._controls.scene()):  # where they would scroll the board away
            news = [event for event in news if not event.about_seats]
        if not news:
            return ""
        chat = [self._worded(event) for event in news if event.importance is Importance.CHAT]
        return _lines(*chat, _headlines(news))

    def _worded(self, event: Event) -> str:
        text = describe(event)
        if (
            event.importance is Importance.CHAT
        ):  # in ASCII one character can become several, so that comes first
            return fenced(as_ascii(text) if self._controls.preferences.ascii else text)
        if event.presentation is not Presentation.PROSE:
            return text
        text = "\n".join(textwrap.fill(line, _WIDTH, subsequent_indent="  ") for line in text.splitlines())
        preferences = self._controls.preferences
        if isinstance(event, EventWithDiagram) and not preferences.quiet and (diagram := event.diagram()):
            marks = diagram.overlay.marks
            picture = marked_board(diagram.rows, marks, diagram.grid.stride, bool(preferences.color))
            return _lines(f"\n{picture}", legend(marks), text)
        return text


def _races_in_a_crowd(scene: Scene | Transcript) -> bool:
    if not (isinstance(scene, Scene) and scene.room_view and scene.takes_moves):
        return False
    return scene.room_view.room.traits.scored and len(scene.room_view.room.standings) > FEW_RACERS


def _outcome(scene: Scene, board: Board) -> str:
    """The gist of what a tall board may have pushed off the screen."""
    if board.paused:
        return "   paused: type resume"
    gist = room_text.own_result_or_time_left(scene.room_view) if scene.room_view else ""
    gist = gist or ("" if board.state is State.PLAYING else board.state)
    return f"   {gist}" if gist else ""


def _under_marks(board: Board, marks: Mapping[Cell, Mark], events: Sequence[Event]) -> str:
    """The legend. A tall board has pushed the words off the screen, so their first line comes again."""
    marking = [event for event in events if event.overlay()]
    if not marking or board.level.height <= _TALLEST_BESIDE_WORDS:
        return _lines(legend(marks))
    gist, _, steps = describe(marking[0]).partition("\n")
    notes = [legend(marks), "Steps above." if steps else ""]
    notes += [f"Now: {', '.join(onward)}." for event in events if (onward := event.next_commands())]
    return _lines("  ".join(filter(None, notes)), textwrap.fill(gist, _WIDTH))


def _marks_of(*events: Event | None) -> Mapping[Cell, Mark]:
    overlays = (event.overlay() for event in events if event)
    return next((overlay.marks for overlay in overlays if overlay), {})


def _headlines(news: list[Event]) -> str:
    """Everything but chat, on as few lines as hold it. Asides give way when there are many."""
    skipped = [at for at, event in enumerate(news) if event.importance is Importance.ASIDE][:-_ASIDES_SHOWN]
    rest = [
        _headline(e) for at, e in enumerate(news) if e.importance is not Importance.CHAT and at not in skipped
    ]
    rest.sort(key=lambda text: "\n" in text)  # the end of a round has lines of its own, so it goes last
    lines = ["* ..." if skipped else "*"]
    for at, text in enumerate(rest):
        if at and ("\n" in lines[-1] or len(lines[-1]) + len(text.partition("\n")[0]) >= _WIDTH):
            lines.append("*")
        lines[-1] += f" {text}"
    return "\n".join(lines) if rest else ""


def _headline(event: Event) -> str:
    """Other news is short, or holds a board's code, which must stay whole."""
    text = describe(event)
    return "\n".join(wrap_text(text, _WIDTH - len("* "), "  ")) if isinstance(event, Announcement) else text


def _lines(*parts: str) -> str:
    return "".join(part if part.endswith("\n") else part + "\n" for part in parts if part)
