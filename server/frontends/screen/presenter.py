"""The half of full screen that the terminal and the page share.

Replies and news are folded into a `ScreenState`. After each, `compose_screen` turns the scene and that state
into `ScreenParts`, and a subclass's `render` sends whatever differs from the last frame. Nothing is queued,
so a slow client skips frames and never falls behind.

Invariants:
- Every frame is what `compose_screen` gives for the last scene fetched and the state. The shortcut for
  cursor keys only reaches that frame more cheaply.
- `refresh_scene` is the only way to fetch a scene, so the state never holds advice or a question about an
  earlier game than the one on show.
- A secret stays in the state until the player closes its sheet, and `close` prints it if they never did.

Every method is synchronous, so nothing here can be cancelled halfway. The one race is with other players,
who can change a room between a frame and the key that answers it. Any such change asks for a push, so a
cursor key may safely use the last scene, while a move in a room fetches a new one. A command that waits
comes back later through `render_reply`, which fetches the scene again.

The clock on screen ticks by a callback, because a task for each player would cost memory and need
cancelling. The callback only asks for a push, so frames are still paced by the connection.
"""

from ...engine.grid import Cell
from ...play.alarm import Alarm
from ...play.events.base import Diagram, Event, EventWithDiagram, HelpShown, MessageKind, NewsPriority
from ...play.events.games import BoardCodeShown
from ...play.events.learning import GameReviewed, LossExplained
from ...play.events.players import Announcement
from ...play.events.ratings import RatingChanged
from ...play.events.rooms import Countdown, MatchOver, RaceOver
from ...play.message import Chart, ExplanationSteps, Form, Heading, Message, Paragraph, Part, Span, Table
from ...play.replies import LOOK, Outcome, Reply
from ...play.scene import BoardView, PlayerRoomView, RoundPhase, Scene
from ...protocols.events import Key
from .. import room_text
from ..plain_text import message_as_text
from ..view import SessionControls, View
from ..words import message_for_events
from .compose import compose_screen
from .handler import InputHandler
from .keys import CURSOR_STEPS
from .parts import ScreenParts, Sheet, StatusLine, StatusTone
from .shades import odds_legend_line
from .state import EMPTY_STATUS, RecentlySentBoards, ScreenState

_MOVE_KEYS = (" ", "f")
_MANY_PLAYERS = 16
_MANY_WATCHERS = 100
_ANNOUNCEMENT_SECONDS = 20
_HEADLINES_SHOWN = 3
_MOST_STATUS_PARTS = 2  # A longer reply gets a sheet.


class FullScreenPresenter(View):
    """The base of the terminal's full screen and the page: it turns replies and news into frames.

    A subclass draws each frame in `render`, and passes its input to `handler`.
    """

    __slots__ = (
        "_announcement",
        "_frame_is_current",
        "_has_pointed",
        "_only_cursor_moved",
        "_push_seconds",
        "_ran_nothing",
        "_reason",
        "_scene",
        "_tick",
        "controls",
        "handler",
        "state",
    )

    def __init__(self, controls: SessionControls, *, can_leave: bool) -> None:
        self.controls = controls
        self.state = ScreenState(can_leave)
        self.handler = InputHandler(controls, self.state)
        self._tick = Alarm(controls.clock)
        self._announcement: tuple[StatusLine, float] | None = None  # The float is when it expires.
        self._reason = Message()  # This is why the player lost, while the board is marked with its proof.
        self._has_pointed = False
        self._push_seconds = _push_interval(None)
        self._scene: Scene | None = None  # This is the scene as last fetched.
        self._frame_is_current = False  # No input has come since the last frame.
        self._only_cursor_moved = False  # The one key since the last frame only moved the cursor.
        self._ran_nothing = False  # The last key ran no command, so it cannot have changed the scene.

    def render(self, parts: ScreenParts) -> str:
        """Return the output that turns the last frame into this one."""
        raise NotImplementedError

    def render_cursor_move(self, cell: Cell) -> str | None:
        """Return the output that only moves the cursor, or None to have a whole frame composed instead."""
        return None

    def reset_for_new_game_or_round(self) -> None:
        """Prepare to show a new game or round. A subclass resets what it kept of the last one."""

    def odds_legend(self, *, exact: bool) -> str:
        """Return the sentence that explains a board that shows the odds."""
        return odds_legend_line(exact=exact, only_ascii=self.controls.preferences.ascii)

    @property
    def min_seconds_between_pushes(self) -> float:
        return self._push_seconds

    def refresh_scene(self) -> Scene:
        """Fetch the scene, bring the screen's state up to date with it, and return it."""
        scene = self.controls.scene()
        assert isinstance(scene, Scene)
        self._scene = scene
        self._ran_nothing = False
        self._frame_is_current = False
        if self.state.sync_with_scene(scene):
            self._tick.cancel()
            self._has_pointed = False
            self.reset_for_new_game_or_round()
        return scene

    def move_cursor(self, cell: Cell) -> None:
        board = self.refresh_scene().board
        if board and cell >= 0 and board.level.grid.all_cells >> cell & 1:
            self.handler.move_cursor(cell)

    def press_key(self, key: Key) -> Outcome | None:
        """Handle a key, and return the outcome of the command that it ran, if any.

        This is a measured hot path, so cursor keys and solo moves reuse the last scene.
        """
        scene = self._scene
        if not (scene and (key.name in CURSOR_STEPS or (key.name in _MOVE_KEYS and not scene.room_view))):
            scene = self.refresh_scene()
        was_current = self._frame_is_current
        cursor = self.state.cursor
        self._frame_is_current = False
        outcome = self.handler.press_key(key, scene)
        self._ran_nothing = outcome is None
        self._only_cursor_moved = was_current and key.name in CURSOR_STEPS and self.state.cursor != cursor
        return outcome

    def render_reply(self, reply: Reply, more_input: bool) -> str:
        scene = self.refresh_scene()
        if reply is LOOK:
            self._take_details(scene)
        else:
            self.show_reply(reply, scene)
        self._take_news(scene, beside_reply=reply is not LOOK)
        return self._answer_input(scene, more_input=more_input)

    def render_without_reply(self, more_input: bool) -> str:
        scene = self._scene
        ran_nothing = self._ran_nothing
        self._ran_nothing = False
        if ran_nothing and self._only_cursor_moved and not more_input:
            # This is a measured hot path: most keys only move the cursor.
            output = self.render_cursor_move(self.state.cursor)
            if output is not None:
                self._frame_is_current = True
                return output
        if not (scene and ran_nothing):
            scene = self.refresh_scene()
            self._take_news(scene, beside_reply=False)
        return self._answer_input(scene, more_input=more_input)

    def render_push(self) -> str:
        scene = self.refresh_scene()
        self._push_seconds = _push_interval(scene.room_view)
        self._take_news(scene, beside_reply=False)
        return self._frame(scene)

    def close(self) -> str:
        """Stop the clock, and return any unread secret so that it does not vanish with the screen."""
        self._tick.cancel()
        return self.state.unread_secret

    def _answer_input(self, scene: Scene, *, more_input: bool) -> str:
        if not self._has_pointed and scene.board:
            self._has_pointed = True
            self.controls.report_cursor(self.state.cursor)
        if more_input:  # One frame will do for all the keys that are waiting.
            self._frame_is_current = False
            self.controls.wake()
            return ""
        return self._frame(scene)

    def _frame(self, scene: Scene) -> str:
        if (
            scene.room_view
            and scene.board
            and scene.takes_moves
            and scene.room_view.room.traits.shares_cursors
        ):
            now = self.controls.clock.now()
            self.state.recent_boards = self.state.recent_boards or RecentlySentBoards(scene.board, now)
            self.state.recent_boards.record(scene.board, now)
        if self._announcement and self.state.status is EMPTY_STATUS:
            self._repeat_announcement(*self._announcement)
        if not self._tick.is_set and (wait := _until_next_second(scene)):
            self._tick.set(wait, self.controls.wake)
        self._frame_is_current = True
        return self.render(compose_screen(scene, self.state, self.controls.player_name))

    def _repeat_announcement(self, status: StatusLine, until: float) -> None:
        """Show the operator's announcement again, since any move clears it before it can be read."""
        if self.controls.clock.now() < until:
            self.state.status = status
        else:
            self._announcement = None

    def show_reply(self, reply: Reply, scene: Scene) -> None:
        """Put a reply where it belongs: on the board, on a sheet or in the status line."""
        state = self.state
        state.status = EMPTY_STATUS
        state.sheet = None
        if not (events := reply.events):
            return
        message = message_for_events(
            *events, reader=scene.room_view.name if scene.room_view else self.controls.player_name
        )
        if scene.board and (advice := self._take_advice(reply, scene.board, message)):
            state.status = StatusLine(advice)
        elif any(event.message_kind is MessageKind.SECRET for event in events):
            state.sheet = Sheet(message, secret=True)
            state.unread_secret = f"{message_as_text(message)}\n"
        elif isinstance(events[0], GameReviewed):
            state.sheet = Sheet(message, diagram=_diagram(reply), outlasts_round=True)
        elif diagram := _diagram(reply):
            state.sheet = Sheet(message, diagram=diagram)
        elif not reply.look and _needs_sheet(reply, message):
            state.sheet = Sheet(message)
        elif not _room_shows(reply, scene):
            state.status = StatusLine(message, StatusTone.PLAIN if reply.ok else StatusTone.WARNING)

    def _take_advice(self, reply: Reply, board: BoardView, message: Message) -> Message | None:
        """Put the reply's overlay on the board, if it has one, and return the words to go with that."""
        for event in reply.events:
            if overlay := event.overlay():
                self.state.show_advice(overlay, board)
                self._reason = message_for_events(event) if isinstance(event, LossExplained) else Message()
                return Message(self.odds_legend(exact=overlay.exact)) if overlay.chances else message
        return None

    def _take_details(self, scene: Scene) -> None:
        """Answer `look` with a sheet of whatever the screen has no room for."""
        caption = message_for_events(scene.caption) if scene.caption and not scene.menu else None
        details = Message(caption, self.state.status.message)
        if scene.board and scene.board.share_code:
            code = message_for_events(BoardCodeShown(scene.board.share_code))
            details = Message(*(part for part in details.parts if part not in code.parts), code)
        if room_view := scene.room_view:
            details = Message(
                details, room_text.standings_message(room_view), room_text.invitation_message(room_view)
            )
        if details:
            self.state.sheet = Sheet(details)

    def _take_news(self, scene: Scene, *, beside_reply: bool) -> None:
        """Put news in the status line. An aside covers neither a headline, a reply nor a round's result."""
        if not (news := self.controls.take_news()):
            return
        state = self.state
        for event in news:
            if isinstance(event, Announcement):
                until = self.controls.clock.now() + _ANNOUNCEMENT_SECONDS
                self._announcement = StatusLine(message_for_events(event), StatusTone.WARNING), until
        headlines = [event for event in news if event.priority is NewsPriority.HEADLINE]
        reason = self._reason if state.advice and scene.room_view else Message()
        if reason:  # The standings show the places, and the reason needs the space.
            headlines = [event for event in headlines if not isinstance(event, RaceOver)]
        if headlines:
            reply = Message(*state.status.message.parts[:1]) if beside_reply else Message()
            state.status = StatusLine(Message(_merged([reply, *_status_news(headlines)]), reason))
        elif (
            not (beside_reply or reason)
            and scene.room_view
            and scene.room_view.room.phase is not RoundPhase.OVER
        ):
            asides = [event for event in news if event.priority is NewsPriority.ASIDE]
            if asides:
                state.status = StatusLine(message_for_events(asides[-1]))


def _status_news(headlines: list[Event]) -> list[Message]:
    """Return the latest headlines for the status line.

    A match's end shows the podium, so its table, the last round's places and the board's code are left out.
    The player's new rating is never crowded out.
    """
    if any(isinstance(event, MatchOver) for event in headlines):
        kept = [event for event in headlines if not isinstance(event, RaceOver)]
        return [Message(message_for_events(event).parts[0]) for event in kept[-_HEADLINES_SHOWN:]]
    own = [event for event in headlines[:-_HEADLINES_SHOWN] if isinstance(event, RatingChanged)]
    return [message_for_events(event) for event in own + headlines[-_HEADLINES_SHOWN:]]


def _needs_sheet(reply: Reply, message: Message) -> bool:
    """Return whether a reply is too much for the status line. No sheet may hide the start of a race."""
    if any(isinstance(event, Countdown) for event in reply.events):
        return False
    if any(
        isinstance(event, HelpShown) or event.message_kind is MessageKind.DOCUMENT for event in reply.events
    ):
        return True
    if any(isinstance(part, Table | Chart | Form) for part in message.parts):
        return True
    if any(isinstance(part, Heading) for part in message.parts[:-1]):  # A heading alone is only a line.
        return True
    return (
        sum(len(part.steps) if isinstance(part, ExplanationSteps) else 1 for part in message.parts)
        > _MOST_STATUS_PARTS
    )


def _room_shows(reply: Reply, scene: Scene) -> bool:
    """Return whether a room's chat or notice already says what the reply does."""
    if not scene.room_view:
        return False
    return reply.events[0].priority is NewsPriority.CHAT or (reply.look and not scene.board)


def _merged(messages: list[Message]) -> Message:
    """Join the messages' opening paragraphs into one, so that a short status line shows them all."""
    spans: list[Span] = []
    cells: list[str] = []
    rest: list[Part] = []
    for message in messages:
        for index, part in enumerate(message.parts):
            if index == 0 and isinstance(part, Paragraph):
                spans += (" ", *part.spans) if spans else part.spans
                cells += part.cells
            else:
                rest.append(part)
    return Message(Paragraph(*spans, cells=cells) if spans else None, *rest)


def _until_next_second(scene: Scene) -> float | None:
    """Return the time until the clock on show next changes, or None if it is stopped."""
    if scene.room_view and scene.room_view.seconds_left:
        return scene.room_view.seconds_left % 1 or 1
    return 1 - scene.board.seconds % 1 if scene.board and scene.board.ticking else None


def _push_interval(room_view: PlayerRoomView | None) -> float:
    """Return the seconds between frames, which is longer for watchers and doubles in a crowd."""
    if not room_view:
        return 0.1
    if room_view.seated:
        return 0.2 if len(room_view.room.standings) > _MANY_PLAYERS else 0.1
    return 0.4 if len(room_view.room.watchers) > _MANY_WATCHERS else 0.2


def _diagram(reply: Reply) -> Diagram | None:
    return next(
        filter(None, (each.diagram() for each in reply.events if isinstance(each, EventWithDiagram))), None
    )
