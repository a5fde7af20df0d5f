"""Replies and news as lines."""

import textwrap
from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

from ...engine.classic import GameStatus
from ...engine.grid import Cell
from ...play.events.base import CellHighlight, Event, EventWithDiagram, Goodbye, MessageKind, NewsPriority
from ...play.events.games import BoardCodeShown, BoardDescribed, CellChangesDescribed
from ...play.events.players import Announcement
from ...play.message import Chart, Message
from ...play.replies import LOOK, MOVED, Reply
from ...play.scene import FEW_RACERS, BoardView, PlayerRoomView, Scene, VerbatimScene
from ...protocols.columns import wrap_text
from .. import room_text
from ..ascii import as_ascii
from ..plain_text import message_as_text
from ..view import SessionControls, View
from ..words import event_as_text, event_as_text_parts, message_for_events
from .board import BoardRenderer, draw_marked_board, marks_legend
from .chat import wrap_chat
from .room import RoomReporter

PROMPT = "> "

_WIDTH = 79
_ASIDES_SHOWN = 2
_TALLEST_BESIDE_WORDS = 12  # A taller board leaves no room for a proof on a screen of 24 rows.


class _LastBoard(NamedTuple):
    """The last board that the player was given."""

    scene_id: Hashable
    rows: tuple[str, ...]
    caption: str


class LineView(View):
    """Shows a session as lines of text and a prompt. A board comes last, so that it stays on screen."""

    __slots__ = ("_controls", "_last_board", "_renderer", "_reporter")
    min_seconds_between_pushes = 0.35

    def __init__(self, controls: SessionControls) -> None:
        self._controls = controls
        self._renderer = BoardRenderer()
        self._reporter: RoomReporter | None = None
        self._last_board: _LastBoard | None = None

    def render_reply(self, reply: Reply, more_input: bool) -> str:
        scene = self._controls.scene()
        if reply is MOVED:  # This is a measured hot path: most lines are moves, which need no wording.
            if isinstance(scene, VerbatimScene):
                return scene.text + scene.prompt
            if not scene.room_view:
                return self._board(scene) + PROMPT
        text = _lines(*map(self._worded, reply.events))
        if reply.closes:
            return text
        if isinstance(scene, VerbatimScene):
            return text + (scene.text if reply.look else "") + scene.prompt
        news = self._news() if reply.look or text else ""
        if not reply.look:
            return text + news + PROMPT
        return self._scene(scene, text, news, reply.events, whole=reply is LOOK) + PROMPT

    def render_push(self) -> str:
        news = self._news()
        scene = self._controls.scene()
        if isinstance(scene, Scene) and scene.room_view:
            news = self._room_update(scene, scene.room_view, news)
        elif isinstance(scene, Scene) and self._changed_by_itself(scene):
            news += self._board(scene)
        return f"\n{news}{PROMPT}" if news else ""

    def render_farewell(self, goodbye: Goodbye) -> str:
        scene = self._controls.scene()
        at_line_start = isinstance(scene, VerbatimScene) and scene.prompt.endswith("\n")
        return ("" if at_line_start else "\n") + event_as_text(goodbye) + "\n"

    def close(self) -> str:
        if self._reporter:
            self._reporter.close()
        return ""

    @property
    def _room(self) -> RoomReporter:
        """The reporter of the player's room. It is made on first use, since most players never need one."""
        self._reporter = self._reporter or RoomReporter(self._controls)
        return self._reporter

    def _scene(self, scene: Scene, text: str, news: str, events: Sequence[Event] = (), *, whole: bool) -> str:
        """Return a reply's text and the news, with the room and board around them. `look` sets `whole`."""
        board = scene.board
        room_view = scene.room_view
        if not (board or room_view) or (self._is_spoken(scene) and not whole):
            return self._board(scene) + text + news
        standings, next_step = (
            self._room.standings_and_next_step(scene, room_view, whole=whole) if room_view else ("", "")
        )
        code = board.share_code if whole and board else None
        sharing = event_as_text(BoardCodeShown(code)) if code else ""
        return _lines(text, standings, news, sharing, next_step) + self._board(scene, events, whole=whole)

    def _changed_by_itself(self, scene: Scene) -> bool:
        """Return whether the board has moved on with no input, as a replay at its real pace does."""
        last = self._last_board
        return bool(scene.board and last and last.scene_id == scene.id and last.rows != scene.board.rows)

    def _is_spoken(self, scene: Scene) -> bool:
        """Return whether to say only what changed, as `quiet on` does once a board has been introduced."""
        return bool(
            self._controls.preferences.quiet and self._last_board and self._last_board.scene_id == scene.id
        )

    def _board(self, scene: Scene, events: Sequence[Event] = (), *, whole: bool = False) -> str:
        """Return the board with its status line, and the scene's caption."""
        board = scene.board
        preferences = self._controls.preferences
        last = self._last_board
        caption = _lines(self._worded(scene.caption)) if scene.caption else ""
        if not board:
            return caption
        spoken = preferences.quiet and self._is_spoken(scene)
        if not (spoken and board.paused):  # A pause hides the cells, but changes none.
            self._last_board = _LastBoard(scene.id, board.rows, caption)
        if spoken and last and not whole:
            changes = "" if board.paused else self._worded(CellChangesDescribed(last.rows, board.rows))
            return _lines(changes, "" if caption == last.caption else caption)
        status = (
            f"{room_text.board_status_line(board, with_lives=scene.room_view is not None)}   ({scene.title})"
        )
        if scene.room_view or not board.ticking:
            status += _outcome(scene, board)
        if preferences.quiet and not whole:
            return _lines(status, "" if board.paused else self._worded(BoardDescribed(board.rows)), caption)
        if (events or caption) and (marks := _marks_of(*events, scene.caption)):
            cells = draw_marked_board(
                board.rows, marks, board.level.grid.stride, color=bool(preferences.color)
            )
            return f"\n{cells}{status}\n{_under_marks(board, marks, events)}{caption}"
        return f"\n{self._renderer.draw(board.rows, color=bool(preferences.color))}{status}\n{caption}"

    def _room_update(self, scene: Scene, room_view: PlayerRoomView, news: str) -> str:
        """Return a push in a room: the news, and the board if a round began or ended or a redraw is due."""
        reporter = self._room
        if reporter.is_round_start_or_end_unreported(scene, room_view):
            standings, next_step = reporter.standings_and_next_step(scene, room_view, whole=False)
            return _lines(standings, news, next_step) + self._board(scene)
        if self._controls.preferences.quiet:
            return news
        if reporter.should_reprint_shared_board(scene, room_view):
            return self._scene(scene, "", news, whole=False)
        return _lines(news, reporter.progress_line(scene, room_view))

    def _news(self) -> str:
        """Take the waiting news, and return whatever this reader should see of it."""
        news = self._controls.take_news()
        if news and self._controls.preferences.quiet:
            news = [
                event
                for event in news
                if not (event.hidden_when_quiet or event.priority is NewsPriority.ASIDE)
            ]
        elif news and _races_in_a_crowd(self._controls.scene()):
            # Others' comings and goings would scroll the board away.
            news = [event for event in news if not event.about_seats]
        if not news:
            return ""
        chat = [self._worded(event) for event in news if event.priority is NewsPriority.CHAT]
        return _lines(*chat, _headlines(news))

    def _worded(self, event: Event) -> str:
        """Return an event's text, wrapped if it needs to be, and under its diagram if it has one."""
        text = _without_charts(event) if self._controls.preferences.quiet else event_as_text(event)
        if event.priority is NewsPriority.CHAT:
            # In ASCII one character can become several, so the text is converted before it is wrapped.
            return wrap_chat(as_ascii(text) if self._controls.preferences.ascii else text)
        if event.message_kind is not MessageKind.PROSE:
            return text
        text = "\n".join(textwrap.fill(line, _WIDTH, subsequent_indent="  ") for line in text.splitlines())
        preferences = self._controls.preferences
        if isinstance(event, EventWithDiagram) and not preferences.quiet and (diagram := event.diagram()):
            marks = diagram.overlay.marks
            picture = draw_marked_board(
                diagram.rows, marks, diagram.grid.stride, color=bool(preferences.color)
            )
            return _lines(f"\n{picture}", marks_legend(marks), text)
        return text


def _without_charts(event: Event) -> str:
    """Return an event's text with each chart reduced to its summary, since bars cannot be read aloud."""
    parts = message_for_events(event).parts
    return message_as_text(
        Message(*(f"  {part.label}: {part.summary}" if isinstance(part, Chart) else part for part in parts))
    )


def _races_in_a_crowd(scene: Scene | VerbatimScene) -> bool:
    if not (isinstance(scene, Scene) and scene.room_view and scene.takes_moves):
        return False
    return scene.room_view.room.traits.scored and len(scene.room_view.room.standings) > FEW_RACERS


def _outcome(scene: Scene, board: BoardView) -> str:
    """Return a note for the status line, in case a tall board has pushed the result off the screen."""
    if board.paused:
        return "   paused: type resume"
    gist = room_text.own_result_or_time_left(scene.room_view) if scene.room_view else ""
    gist = gist or ("" if board.state is GameStatus.PLAYING else board.state)
    return f"   {gist}" if gist else ""


def _under_marks(board: BoardView, marks: Mapping[Cell, CellHighlight], events: Sequence[Event]) -> str:
    """Return the legend. A tall board pushes the words off the screen, so their gist is repeated under it."""
    marking = [event for event in events if event.overlay()]
    if not marking or board.level.height <= _TALLEST_BESIDE_WORDS:
        return _lines(marks_legend(marks))
    gist, *steps = event_as_text_parts(marking[0])
    notes = [marks_legend(marks), "Steps above." if steps else ""]
    if offers := message_for_events(*(event for event in events if event not in marking)).offers:
        notes.append(f"Now: {', '.join(offer.usage for offer in offers)}.")
    return _lines("  ".join(filter(None, notes)), textwrap.fill(gist, _WIDTH))


def _marks_of(*events: Event | None) -> Mapping[Cell, CellHighlight]:
    overlays = (event.overlay() for event in events if event)
    return next((overlay.marks for overlay in overlays if overlay), {})


def _headlines(news: list[Event]) -> str:
    """Return all the news but chat, on as few lines as hold it. Asides give way when there are many."""
    skipped = [at for at, event in enumerate(news) if event.priority is NewsPriority.ASIDE][:-_ASIDES_SHOWN]
    headlines = [
        _headline(event)
        for at, event in enumerate(news)
        if event.priority is not NewsPriority.CHAT and at not in skipped
    ]
    if not headlines:
        return ""
    headlines.sort(key=lambda headline: len(headline) > 1)  # One with lines of its own goes last.
    lines = ["* ..." if skipped else "*"]
    line_is_closed = False
    for at, (first, *rest) in enumerate(headlines):
        if at and (line_is_closed or len(lines[-1]) + len(first) >= _WIDTH):
            lines.append("*")
        lines[-1] += f" {first}"
        lines += rest
        line_is_closed = bool(rest)
    return "\n".join(lines)


def _headline(event: Event) -> Sequence[str]:
    """Return the lines of a piece of news. Only a notice is wrapped, so a board's code stays whole."""
    if isinstance(event, Announcement):
        return wrap_text(event_as_text(event), _WIDTH - len("* "), "  ")
    return event_as_text_parts(event)


def _lines(*parts: str) -> str:
    """Join the texts that are not empty, ending each with a newline."""
    return "".join(part if part.endswith("\n") else part + "\n" for part in parts if part)
