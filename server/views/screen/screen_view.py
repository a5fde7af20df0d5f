"""The full-screen view: replies and news in, changed cells out."""

from collections.abc import Callable

from ...play.narration import code_text
from ...play.ports import Timer
from ...play.replies import LOOK, Outcome, Reply
from ...play.room import Member, Phase, Topic
from ...play.timed import Board
from ...protocols.canvas import HAND_BACK, TAKE_OVER, Display
from ...protocols.events import Click, Key, Resize
from .. import room_text
from .frame import Frame
from .handler import Handler, ScreenControls
from .scene import LARGEST, USUAL, Scene
from .theme import Theme

ESCAPE_SECONDS = 0.15  # how long the rest of an escape sequence may take to arrive

_EVENTS_SHOWN = 3
_LONGEST_MESSAGE = 2  # lines; a longer reply gets a page


class ScreenView:
    def __init__(self, controls: ScreenControls, size: Resize, raw: bool) -> None:
        self._controls, self._session = controls, controls.session
        self._scene = Scene(raw)
        self._handler = Handler(controls, self._scene)
        self._display = Display()
        self._taken_over = False
        self._game: object = None  # tells one board from the next
        self._timers: dict[str, Timer] = {}
        self._session.knows_moves = True  # the line of keys says how
        self.resize(size)

    @property
    def push_seconds(self) -> float:
        """Watchers can be many, so they get fewer frames."""
        activity = self._session.activity
        return 0.2 if isinstance(activity, Member) and not activity.seated else 0.1

    def resize(self, size: Resize) -> None:
        """A terminal that does not know its size says 0."""
        self._scene.width = min(size.columns or USUAL[0], LARGEST[0])
        self._scene.height = min(size.rows or USUAL[1], LARGEST[1])
        self._display.forget()

    def press(self, event: Key | Click) -> Outcome | None:
        if event == Key("redraw"):
            self._display.forget()
            return None
        board = self._current_board()
        return (
            self._handler.key(event, board) if isinstance(event, Key) else self._handler.click(event, board)
        )

    def reply(self, reply: Reply) -> str:
        scene, board = self._scene, self._current_board()
        if reply is LOOK:
            self._show_details(board)
            return self.refresh()
        scene.message, scene.is_warning, scene.page = reply.text, not reply.ok, None
        if reply.key:
            scene.unread_key = f"{reply.text}\n"
        if board and (reply.hint or reply.odds):
            scene.advice, scene.advised = reply, board.position
        if reply.hint:
            scene.cursor, scene.clicked = reply.hint.cell, False
        elif reply.odds:
            legend = Theme.of(self._controls.preferences).heat_legend
            scene.message = f"{'Odds' if reply.odds.exact else 'Estimated odds'}: {legend}"
        elif not reply.look and (len(reply.text.splitlines()) > _LONGEST_MESSAGE or reply.scores):
            scene.page, scene.page_top, scene.message = reply, 0, ""
        elif (room := self._session.room) and (reply.text in room.chat or (reply.look and not board)):
            scene.message = ""  # the room's own panel says the same
        self._show_news(beside_reply=True)
        return self.refresh()

    def refresh(self) -> str:
        if self._controls.decoder.at_lone_escape:
            self._set_timer("escape", ESCAPE_SECONDS, self._escape_if_alone)
        if self._controls.decoder.unread:  # more keys are waiting, and one frame will do for them all
            self._session.wake()
            return ""
        return self.push()

    def push(self) -> str:
        board = self._current_board()
        self._show_news(beside_reply=False)
        if board and board.ticking:
            self._set_timer("clock", 1 - board.seconds % 1, self._session.wake)
        frame = Frame(self._session, board, self._scene, Theme.of(self._controls.preferences)).draw()
        opening, self._taken_over = "" if self._taken_over else TAKE_OVER, True
        return opening + self._display.update(frame)

    def close(self) -> str:
        for timer in self._timers.values():
            timer.cancel()
        taken_over, self._taken_over = self._taken_over, False
        # A key is shown only once, so it must not vanish with the screen.
        return (f"{HAND_BACK}\n" if taken_over else "") + self._scene.unread_key

    def _show_details(self, board: Board | None) -> None:
        """`look` gets a page of whatever the frame has no room for."""
        scene, member = self._scene, self._session.activity
        parts = [scene.message]
        if board and board.code and board.code not in scene.message:
            parts.append(code_text(board.code))
        if isinstance(member, Member):
            parts += [room_text.roster(member), room_text.invitation_line(self._session, member.room)]
        if text := "\n\n".join(filter(None, parts)):
            scene.page, scene.page_top = Reply(text), 0

    def _show_news(self, beside_reply: bool) -> None:
        """Events outrank asides, which cover neither a reply nor how a round ended."""
        scene, news, room = self._scene, self._session.take_news(), self._session.room
        events = [item.text for item in news if item.topic is Topic.EVENT][-_EVENTS_SHOWN:]
        asides = [item.text for item in news if item.topic is Topic.ASIDE]
        if events:
            reply = scene.message.splitlines()[:1] if beside_reply else []
            scene.message, scene.is_warning = " ".join(reply + events), False
        elif asides and not beside_reply and room and room.phase is not Phase.OVER:
            scene.message, scene.is_warning = asides[-1], False

    def _current_board(self) -> Board | None:
        """Also starts afresh on a new one, and drops advice that a move has outdated."""
        scene, activity, board = self._scene, self._session.activity, self._session.board()
        room = self._session.room
        game = (activity, room and room.round, board is None)
        if game != self._game:
            self._game = game
            scene.start_afresh(board)
            if board and isinstance(activity, Member):
                activity.room.point(activity, scene.cursor)
        if not board or board.position != scene.advised:
            scene.advice = None
        return board

    def _set_timer(self, name: str, seconds: float, callback: Callable[[], None]) -> None:
        if name in self._timers:
            self._timers[name].cancel()
        self._timers[name] = self._session.hub.clock.call_later(seconds, callback)

    def _escape_if_alone(self) -> None:
        if self._controls.decoder.take_lone_escape():
            self.press(Key("escape"))
            self._session.wake()
