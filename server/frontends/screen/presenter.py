"""What every layout of full screen shares: replies and news go into the state, and parts come out."""

from ...play.events.base import Importance, Presentation
from ...play.events.diagram import Diagram, EventWithDiagram
from ...play.events.games import BoardCode
from ...play.events.players import Announcement
from ...play.interfaces import Timer
from ...play.replies import LOOK, Outcome, Reply
from ...play.scene import Board, Phase, PlayerRoomView, Scene
from ...protocols.events import Key
from .. import room_text
from ..view import Controls, View
from ..words import describe, narrate
from .compose import compose, with_cursor_moved
from .cursor import STEPS
from .handler import Handler
from .parts import Parts, Sheet, StatusLine, Tone
from .recent_frames import RecentFrames
from .shades import shade_legend
from .state import NO_MESSAGE, ScreenState

_MOVES = (" ", "f")
_MANY_PLAYERS, _MANY_WATCHERS = 16, 100
_ANNOUNCEMENT_SECONDS = 20
_HEADLINES_SHOWN = 3
_LONGEST_MESSAGE = 2  # lines; a longer reply gets a page


class Presenter(View):
    """A view made of parts. A subclass lays them out in `render`, and passes input to `handler`."""

    __slots__ = (
        "_announcement",
        "_has_pointed",
        "_parts",
        "_push_seconds",
        "_ran_nothing",
        "_scene",
        "_stepped_from",
        "_tick",
        "controls",
        "handler",
        "state",
    )

    def __init__(self, controls: Controls, can_leave: bool) -> None:
        self.controls = controls
        self.state = ScreenState(can_leave)
        self.handler = Handler(controls, self.state)
        self._tick: Timer | None = None
        self._announcement: tuple[StatusLine, float] | None = None  # and until when it stays
        self._has_pointed = False
        self._push_seconds = _pace(None)
        self._scene: Scene | None = None  # as last fetched
        self._parts: Parts | None = None  # the last frame, if no input has come since
        self._stepped_from: Parts | None = None  # that frame, if the only input since has moved the cursor
        self._ran_nothing = False  # the last key was no command, so it cannot have changed the scene

    def render(self, parts: Parts) -> str:
        """The output that turns the last parts into these."""
        raise NotImplementedError

    def begin_stage(self) -> None:
        """A new game or round is about to be shown."""

    def odds_legend(self, exact: bool) -> str:
        """The message that goes with a shaded board."""
        return shade_legend(exact, self.controls.preferences.ascii)

    @property
    def push_seconds(self) -> float:
        return self._push_seconds

    def scene(self) -> Scene:
        """The scene as it is now, with the state brought up to it."""
        scene = self.controls.scene()
        assert isinstance(scene, Scene)
        self._scene, self._ran_nothing, self._parts = scene, False, None
        if self.state.follow(scene):
            self._stop_clock()
            self._has_pointed = False
            self.begin_stage()
        return scene

    def press_key(self, key: Key) -> Outcome | None:
        """The commonest keys make do with the last scene: whatever has changed since has asked for a push."""
        scene = self._scene
        if not (scene and (key.name in STEPS or (key.name in _MOVES and not scene.room_view))):
            scene = self.scene()
        parts, cursor, self._parts = self._parts, self.state.cursor, None
        outcome = self.handler.press(key, scene)
        self._ran_nothing = outcome is None
        self._stepped_from = parts if key.name in STEPS and self.state.cursor != cursor else None
        return outcome

    def reply(self, reply: Reply, more_input: bool) -> str:
        scene = self.scene()
        if reply is LOOK:
            self._take_details(scene)
        else:
            self._take_reply(reply, scene)
        self._take_news(scene, beside_reply=reply is not LOOK)
        return self._answer_input(scene, more_input)

    def refresh(self, more_input: bool) -> str:
        scene, ran_nothing, self._ran_nothing = self._scene, self._ran_nothing, False
        parts, self._stepped_from = self._stepped_from, None
        if parts and ran_nothing and not more_input:  # most keys
            self._parts = with_cursor_moved(parts, self.state)
            return self.render(self._parts)
        if not (scene and ran_nothing):
            self._take_news(scene := self.scene(), beside_reply=False)
        return self._answer_input(scene, more_input)

    def push(self) -> str:
        scene = self.scene()
        self._push_seconds = _pace(scene.room_view)
        self._take_news(scene, beside_reply=False)
        return self._frame(scene)

    def close(self) -> str:
        """A secret is shown only once, so it must not vanish with the screen."""
        self._stop_clock()
        return self.state.unread_secret

    def _answer_input(self, scene: Scene, more_input: bool) -> str:
        if not self._has_pointed and scene.board:
            self._has_pointed = True
            self.controls.point(self.state.cursor)
        if more_input:  # one frame will do for all the keys
            self._parts = None
            self.controls.wake()
            return ""
        return self._frame(scene)

    def _frame(self, scene: Scene) -> str:
        if scene.room_view and scene.board and scene.takes_moves and scene.room_view.room.shares_a_board:
            now = self.controls.clock.now()
            self.state.sight = self.state.sight or RecentFrames(scene.board, now)
            self.state.sight.show(scene.board, now)
        if self._announcement and self.state.message is NO_MESSAGE:
            self._repeat_announcement(*self._announcement)
        if not self._tick and (wait := _until_next_second(scene)):
            self._tick = self.controls.clock.call_later(wait, self._next_second)
        self._parts = compose(scene, self.state, self.controls.player_name)
        return self.render(self._parts)

    def _repeat_announcement(self, message: StatusLine, until: float) -> None:
        """Any key clears a message, so a player in mid-game would never get to read it."""
        if self.controls.clock.now() < until:
            self.state.message = message
        else:
            self._announcement = None

    def _next_second(self) -> None:
        self._tick = None
        self.controls.wake()

    def _stop_clock(self) -> None:
        if self._tick:
            self._tick.cancel()
            self._tick = None

    def _take_reply(self, reply: Reply, scene: Scene) -> None:
        state, events = self.state, reply.events
        state.message, state.page = NO_MESSAGE, None
        if not events:
            return
        text, forms = narrate(events), {event.presentation for event in events}
        lines = len(text.splitlines())
        if scene.board and (advice := self._take_advice(reply, scene.board, text)):
            state.message = StatusLine(advice)
        elif Presentation.SECRET in forms:
            state.page, state.unread_secret = Sheet(text, secret=True), f"{text}\n"
        elif diagram := _diagram(reply):
            state.page = Sheet(text, diagram=diagram)
        elif not reply.look and lines > (1 if Presentation.TABLE in forms else _LONGEST_MESSAGE):
            state.page = Sheet(text)
        elif not (
            scene.room_view and (events[0].importance is Importance.CHAT or (reply.look and not scene.board))
        ):
            state.message = StatusLine(
                text, Tone.PLAIN if reply.ok else Tone.WARNING
            )  # or the room's parts say it

    def _take_advice(self, reply: Reply, board: Board, text: str) -> str:
        """Put the reply's overlay on the board, if it has one, and return the words to go with that."""
        for event in reply.events:
            if overlay := event.overlay():
                self.state.advise(overlay, board)
                return self.odds_legend(overlay.exact) if overlay.chances else text
        return ""

    def _take_details(self, scene: Scene) -> None:
        """`look` gets a page of whatever the screen has no room for."""
        caption = describe(scene.caption) if scene.caption and not scene.menu else ""
        details = [caption, message := self.state.message.text]
        if scene.board and scene.board.code and scene.board.code not in message:
            details.append(describe(BoardCode(scene.board.code)))
        if scene.room_view:
            details += [room_text.roster(scene.room_view), room_text.invitation_line(scene.room_view)]
        if text := "\n\n".join(filter(None, details)):
            self.state.page = Sheet(text)

    def _take_news(self, scene: Scene, beside_reply: bool) -> None:
        """Headlines outrank asides, which cover neither a reply nor how a round ended."""
        if not (news := self.controls.take_news()):
            return
        state = self.state
        for event in news:
            if isinstance(event, Announcement):
                until = self.controls.clock.now() + _ANNOUNCEMENT_SECONDS
                self._announcement = StatusLine(describe(event), Tone.WARNING), until
        if headlines := [event for event in news if event.importance is Importance.HEADLINE][
            -_HEADLINES_SHOWN:
        ]:
            reply = state.message.text.splitlines()[:1] if beside_reply else []
            firsts, _, rests = zip(*(describe(event).partition("\n") for event in headlines), strict=True)
            state.message = StatusLine("\n".join(filter(None, (" ".join([*reply, *firsts]), *rests))))
        elif not beside_reply and scene.room_view and scene.room_view.room.phase is not Phase.OVER:
            asides = [event for event in news if event.importance is Importance.ASIDE]
            if asides:
                state.message = StatusLine(describe(asides[-1]))


def _until_next_second(scene: Scene) -> float | None:
    """On whichever clock is on show, if it is running."""
    if scene.room_view and scene.room_view.seconds_left:
        return scene.room_view.seconds_left % 1 or 1
    return 1 - scene.board.seconds % 1 if scene.board and scene.board.ticking else None


def _pace(room_view: PlayerRoomView | None) -> float:
    """Watchers get fewer frames than players, and a crowd of either gets half as many."""
    if not room_view:
        return 0.1
    if room_view.seated:
        return 0.2 if len(room_view.room.standings) > _MANY_PLAYERS else 0.1
    return 0.4 if len(room_view.room.watchers) > _MANY_WATCHERS else 0.2


def _diagram(reply: Reply) -> Diagram | None:
    return next(
        filter(None, (each.diagram() for each in reply.events if isinstance(each, EventWithDiagram))), None
    )
