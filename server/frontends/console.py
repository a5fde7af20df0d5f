"""One player's terminal: bytes in, bytes out, through whichever view is current. No I/O."""

from collections.abc import Callable, Hashable

from ..commands.interpreter import interpret
from ..commands.table import GOODBYE
from ..engine.grid import Cell
from ..games.table import GAMES
from ..play.events.base import Event, Goodbye, Parting, Refused, ScreenDeclined, Text
from ..play.events.players import IdleWarning
from ..play.events.rooms import Directions
from ..play.hub import Hub
from ..play.meters import Meters
from ..play.ports import Clock, Timer
from ..play.refusals import Cause, RefusedError
from ..play.replies import BLANK, LOOK, Outcome, Pending, Reply
from ..play.scene import Scene, Transcript
from ..play.session import Link
from ..protocols import events, telnet
from ..protocols.decoder import Decoder
from ..protocols.events import (
    AreYouThere,
    BadLine,
    Click,
    Interrupt,
    Key,
    Negotiation,
    PageRequest,
    PrivateMessage,
    Resize,
)
from ..protocols.lines import MAX_LINE_BYTES
from .ascii import as_ascii
from .frontend import Peer
from .json.view import JsonView
from .lines.view import LineView
from .negotiation import Negotiator
from .page.requests import PageDecoder
from .page.view import PageView
from .private import PrivateChannel
from .screen.presenter import Presenter
from .screen.view import ScreenView
from .view import View

LOBBY = "lobby"
STARTS = (*GAMES, LOBBY)
ESCAPE_SECONDS = 0.15  # how long the rest of an escape sequence may take to arrive

_STILL_HERE = Text("Yes, the server is here.")
_NO_SIZE = Resize(0, 0)
_BAD_LINES = {
    BadLine.TOO_LONG: f"That line is too long: the most is {MAX_LINE_BYTES} bytes.",
    BadLine.NOT_UTF8: "That line is not UTF-8 text.",
    BadLine.LONG_SEQUENCE: "That line held an escape or telnet sequence that was too long.",
}


class Console(Link):
    """The front end for terminals. It is the connection's `Frontend`, the session's `Link`, and the views'
    `Controls`, and so the only part of a front end that touches a session.
    """

    __slots__ = (
        "_channel",
        "_decoder",
        "_dropped",
        "_ended",
        "_escape",
        "_outbox",
        "_peer",
        "_size",
        "_start",
        "_telnet",
        "_view",
        "finished",
        "has_input",
        "heard",
    )

    def __init__(self, hub: Hub, peer: Peer, address: str, start: str) -> None:
        super().__init__(hub, address)
        self._peer, self._start = peer, start
        self._decoder = Decoder()
        self._telnet = Negotiator()
        self._channel: PrivateChannel | None = None
        self._view: View = LineView(self)
        self.has_input = self.finished = self.heard = self._ended = False
        self._outbox = b""  # goes out ahead of the next output
        self._dropped = True  # until the connection ends in a way that the player chose
        self._size = _NO_SIZE
        self._escape: Timer | None = None

    # For the connection

    @property
    def name(self) -> str | None:
        return self.session.player.name if self.session.player else None

    def greet(self) -> bytes:
        if self._start == LOBBY:
            return self._view.reply(LOOK, False).replace("\n", "\r\n").encode()
        self.session.begin(GAMES[self._start](self.session))
        self.session.closes_after_game = True
        return self._show(LOOK)

    def receive_data(self, data: bytes | memoryview) -> None:
        self._decoder.unread += data
        self.has_input = True

    def receive_eof(self) -> None:
        self.has_input = self._ended = True

    def step(self) -> bytes | Pending:
        decoder = self._decoder
        if decoder.unread:
            event = decoder.step()
        elif not self._ended:
            event = None
        elif (event := decoder.finish()) is None:
            return self._end_of_input()
        self.has_input = self._ended or decoder.unread != b""
        try:
            if type(event) is str:
                self.heard = True
                if self._telnet.deadline:
                    self._withdraw_offer()
                outcome = self.run(event)
            elif event is None and decoder.unread:
                return b""
            else:
                outcome = self._control(event)
        except RefusedError as refusal:
            outcome = self._refuse(refusal)
        if isinstance(outcome, Reply):
            return self._show(outcome)
        return self._refresh() if outcome is None else outcome

    def conclude(self, result: Callable[[], Reply]) -> bytes:
        try:
            return self._show(result())
        except RefusedError as refusal:
            return self._show(self._refuse(refusal))

    def push(self) -> bytes:
        return self._output(self._view.push())

    @property
    def push_seconds(self) -> float:
        return self._view.push_seconds

    def audience(self) -> tuple[Hashable, bool]:
        return self.session.activity.audience()

    def is_entertained(self) -> bool:
        return self.session.activity.is_entertaining()

    def warn_of_idleness(self, seconds_left: float) -> None:
        if not self.automated:
            self.session.tell(IdleWarning(seconds_left))

    def farewell(self, goodbye: Goodbye) -> bytes:
        self._dropped = goodbye.why in (Parting.SHUTDOWN, Parting.FAULT)
        if self._channel:
            self._outbox += self._channel.farewell(goodbye)
        self._release_terminal()
        return self._output(self._view.farewell(goodbye))

    def close(self) -> None:
        self._decoder.unread = b""
        self._telnet.stop_waiting()
        if self._escape:
            self._escape.cancel()
        self._view.close()
        self.session.detach(self._dropped)

    # For the session

    def wake(self) -> None:
        self._peer.wake()

    def hang_up(self, goodbye: Goodbye) -> None:
        self._peer.hang_up(goodbye)

    def dialled(self) -> Directions:
        return self._peer.dialled()

    @property
    def shows_lines(self) -> bool:
        return isinstance(self._view, LineView)

    def require_line_mode(self, what: str) -> None:
        if isinstance(self._view, JsonView):
            raise RefusedError(Cause.WRONG_MODE, f"{what} is not offered in JSON mode.")
        if isinstance(self._view, PageView):  # which has a transcript to turn to
            self.leave_screen()
        if not self.shows_lines:
            raise RefusedError(Cause.WRONG_MODE, f"{what} needs line mode, and this is full screen.")

    def use_json(self) -> None:
        if not isinstance(self._view, JsonView):
            self.require_line_mode("json")
            self._queue("\n")
            self._switch(JsonView(self))

    def use_screen(self, raw: bool) -> None:
        self.require_line_mode("screen")
        if raw or isinstance(self._decoder, PageDecoder):
            self._enter_screen(raw=True)
        else:
            self._outbox += self._telnet.offer(self.clock, self._on_silence)

    # For the view

    @property
    def clock(self) -> Clock:
        return self.session.hub.clock

    @property
    def player_name(self) -> str | None:
        return self.session.player.name if self.session.player else None

    def scene(self) -> Scene | Transcript:
        return self.session.activity.scene()

    def take_news(self) -> list[Event]:
        return self.session.take_news()

    def run(self, line: str) -> Outcome | None:
        return self.session.activity.handle(line) or interpret(self.session, line)

    def point(self, cell: Cell) -> None:
        self.session.activity.point(cell)

    def leave_screen(self) -> Reply:
        self._switch(LineView(self))
        self._decoder.read_keys(False)
        self._outbox += self._telnet.withdraw()
        return LOOK

    # Input other than lines

    def _control(self, event: events.Event | None) -> Outcome | None:
        match event:
            case Key() | Click():
                self.heard = True
                outcome = self._view.press(event)
                return None if outcome is BLANK else outcome
            case PageRequest():
                self.heard = True
                return self._view.obey(event.text)
            case BadLine():
                self.heard = True
                if self._telnet.deadline:
                    self._withdraw_offer()
                raise RefusedError(Cause.BAD_LINE, _BAD_LINES[event])
            case Interrupt():
                self.heard = True
                if event.hides_output:
                    self._outbox += telnet.MARK  # its request for one follows, but the goodbye must not wait
                if self.shows_lines:
                    self._queue("\n")
                return GOODBYE
            case Negotiation():
                self._outbox += self._telnet.answer(event)
                if not self._telnet.allows_private_channel:
                    self._channel = None
                if verdict := self._telnet.verdict():
                    self._enter_screen(raw=False)
                elif verdict is False:
                    self._withdraw_offer()
            case Resize():
                self._size = event
                self._view.resize(event)
            case AreYouThere() if self.shows_lines:
                self._queue("\n")
                return Reply(_STILL_HERE)
            case AreYouThere():
                self.session.tell(_STILL_HERE)
            case PrivateMessage() if self._telnet.allows_private_channel and not self._channel:
                return self._open_channel(PrivateChannel(event.body))
        return None

    def _open_channel(self, channel: PrivateChannel) -> Pending | None:
        self._channel = channel
        if page := channel.wishes.get("page"):
            self._decoder = PageDecoder(self._decoder.unread)
            if page == "screen" and self.shows_lines:
                self._enter_screen(raw=True)
        if login := channel.take_login():
            return self._log_in_unasked(login)
        self._update_channel(channel, BLANK)
        return None

    def _update_channel(self, channel: PrivateChannel, reply: Reply) -> None:
        """A guest is given a ticket unasked."""
        session, named = self.session, self.session.player is not None
        self.preferences = channel.adjusted(self.preferences)
        secret = session.secret if named or reply.closes else session.ticket()
        self._outbox += channel.update(reply, secret, named)

    async def _log_in_unasked(self, line: str) -> Reply:
        """The client hides the greeting, so the scene comes with this reply, whatever it is."""
        try:
            outcome = self.run(line) or BLANK
            reply = outcome if isinstance(outcome, Reply) else await outcome
        except RefusedError as refusal:
            reply = self._refuse(refusal)
        return Reply(*reply.events, look=True, closes=reply.closes)

    def _end_of_input(self) -> bytes:
        self.finished = True
        if self._telnet.deadline:
            self._withdraw_offer()
        self._release_terminal()
        return self._output("")

    # Full screen

    def _enter_screen(self, raw: bool) -> None:
        self.session.leave_lines_only_game()
        self.knows_moves = True  # the line of keys says how
        if isinstance(self._decoder, PageDecoder):
            self._switch(PageView(self))
            return
        self._decoder.read_keys(True)
        self._decoder.wants_crlf = True  # the terminal is raw, whatever ended the line
        self._switch(ScreenView(self, self._size, raw))

    def _on_silence(self) -> None:
        if self.has_input:  # a busy server may not have read the answer yet
            self._telnet.wait(self.clock, self._on_silence)
        else:
            self._withdraw_offer()
            self.wake()

    def _withdraw_offer(self) -> None:
        self._outbox += self._telnet.withdraw()
        self._queue(self._view.reply(Reply(ScreenDeclined()), False))

    def _on_lone_escape(self) -> None:
        if isinstance(self._view, ScreenView) and self._decoder.take_lone_escape():
            self._view.press(Key("escape"))
            self.wake()

    def _release_terminal(self) -> None:
        """Every way out passes through here before its last words."""
        if isinstance(self._view, Presenter):
            self.leave_screen()

    def _switch(self, view: View) -> None:
        self._queue(self._view.close())
        self._view = view

    # Output

    def _refuse(self, refusal: RefusedError) -> Reply:
        self.session.hub.shared(Meters).refusals[refusal.cause] += 1
        return Reply(Refused(refusal.cause, self.session.activity.reword(refusal)))

    def _show(self, reply: Reply) -> bytes:
        if self._channel:
            self._update_channel(self._channel, reply)
        if reply.closes:
            self.finished, self._dropped = True, False
            self._release_terminal()
        return self._output(self._view.reply(reply, self._decoder.unread != b""))

    def _refresh(self) -> bytes:
        if self._decoder.at_lone_escape:
            if self._escape:
                self._escape.cancel()
            self._escape = self.clock.call_later(ESCAPE_SECONDS, self._on_lone_escape)
        return self._output(self._view.refresh(self._decoder.unread != b""))

    def _queue(self, text: str) -> None:
        self._outbox = self._output(text)  # which begins with what was queued before

    def _output(self, text: str) -> bytes:
        """All that is queued, and then `text`. UTF-8 has no byte 255, so text is never a telnet command."""
        if self.preferences.ascii:
            text = as_ascii(text)
        data = (text.replace("\n", "\r\n") if self._decoder.wants_crlf else text).encode()
        if self._outbox:
            data, self._outbox = self._outbox + data, b""
        return data
