"""One player's terminal: events in, bytes out, through whichever view is current. No I/O."""

from collections.abc import Callable

from ..play.actions import classic, originals
from ..play.ports import Timer
from ..play.replies import LOOK, Outcome, Pending, RefusedError, Reply
from ..play.session import Session
from ..protocols import telnet
from ..protocols.decoder import Decoder
from ..protocols.events import BadLine, Event, Interrupt, Negotiation, Resize
from ..protocols.telnet import DO, ECHO, NAWS, SGA, WILL, Options, Status
from .commands import GOODBYE
from .interpreter import BLANK, interpret, reject
from .json_view import JsonView
from .line_view import LineView
from .screen.screen_view import ScreenView
from .view import Preferences, View, as_ascii

STARTS = ("marks", "dig", "lobby")
OFFER_SECONDS = 2

_KEY_AT_A_TIME = ((WILL, ECHO), (WILL, SGA))
_NO_SCREEN = Reply(
    "\nFull screen needs telnet or the bundled client (python3 -m client HOST PORT).\n"
    "With only nc, see help screen. Busybox telnet agrees once a connection.\n"
    "You can go on playing here."
)


class Console:
    __slots__ = (
        "_offer",
        "_options",
        "_outbox",
        "_size",
        "decoder",
        "finished",
        "preferences",
        "session",
        "view",
    )

    def __init__(self, session: Session) -> None:
        self.session = session
        self.decoder = Decoder()
        self.preferences = Preferences()
        self.view: View = LineView(session, self.preferences)
        self.finished = False  # the last reply has been given
        self._options = Options()
        self._offer: Timer | None = None  # runs while `screen` awaits the client's answer
        self._outbox = b""  # goes out ahead of the next output
        self._size = Resize(0, 0)

    # What the connection asks

    def greet(self, start: str) -> bytes:
        if start == "lobby":
            return self.view.reply(LOOK).replace("\n", "\r\n").encode()
        reply = originals.play_marks(self.session) if start == "marks" else originals.play_dig(self.session)
        self.session.closes_after_game = True
        return self._show(reply)

    def receive(self, event: Event) -> bytes | Pending:
        """The output, or a coroutine to run first and then pass to `conclude`."""
        try:
            if self._offer and isinstance(event, str | BadLine):
                self._withdraw_offer()
            outcome = interpret(self, event) if isinstance(event, str) else self._control(event)
        except RefusedError as refusal:
            outcome = Reply(str(refusal), ok=False)
        if outcome is LOOK:  # most lines, so it is tested first
            return self._output(self.view.reply(LOOK))
        if outcome is None or (outcome is BLANK and not isinstance(self.view, LineView)):
            return self._output(self.view.refresh())
        return self._show(outcome) if isinstance(outcome, Reply) else outcome

    def conclude(self, result: Callable[[], Reply]) -> bytes:
        try:
            return self._show(result())
        except RefusedError as refusal:
            return self._show(Reply(str(refusal), ok=False))

    def push(self) -> bytes:
        return self._output(self.view.push())

    def farewell(self, text: str) -> bytes:
        self._release_terminal()
        assert isinstance(self.view, LineView | JsonView)
        return self._output(self.view.farewell(text))

    def settle(self) -> bytes:
        """All the input so far has been read, and its last bytes made no event."""
        return self._output(self.view.refresh())

    def end_of_input(self) -> bytes:
        self.finished = True
        if self._offer:
            self._withdraw_offer()
        self._release_terminal()
        return self.settle()

    def close(self) -> None:
        self._cancel_offer()
        self.view.close()
        self.session.step_away()

    # What a command asks

    def require_line_mode(self, what: str) -> None:
        if isinstance(self.view, JsonView):
            raise RefusedError(f"{what} is not offered in JSON mode.")
        if isinstance(self.view, ScreenView):
            raise RefusedError(f"{what} needs line mode, and this is full screen.")

    def use_json(self) -> Outcome:
        if not isinstance(self.view, JsonView):
            self.require_line_mode("json")
            self._queue("\n")
            self._switch(JsonView(self.session))
        return classic.automate(self.session)

    def use_screen(self, raw: bool) -> Outcome | None:
        self.require_line_mode("screen")
        if raw:
            self._enter_screen(raw=True)
            return None
        self._outbox += b"".join(self._options.ask(*option) for option in (*_KEY_AT_A_TIME, (DO, NAWS)))
        self._offer = self.session.hub.clock.call_later(OFFER_SECONDS, self._offer_expired)
        return None

    def leave_screen(self) -> Reply:
        self._switch(LineView(self.session, self.preferences))
        self.decoder.read_keys(False)
        self._withdraw_options()
        return LOOK

    # Input other than lines

    def _control(self, event: Event) -> Outcome | None:
        match event:
            case BadLine():
                raise reject(self.session, event)
            case Interrupt():
                if event.hides_output:
                    self._outbox += telnet.MARK  # its request for one follows, but the goodbye must not wait
                if isinstance(self.view, LineView):
                    self._queue("\n")
                return GOODBYE
            case Negotiation():
                self._outbox += self._options.answer(event)
                self._review_offer()
            case Resize():
                self._size = event
                if isinstance(self.view, ScreenView):
                    self.view.resize(event)
            case _ if isinstance(self.view, ScreenView) and not isinstance(event, str):
                return self.view.press(event)
        return None

    def _review_offer(self) -> None:
        answers = {self._options.status(*option) for option in _KEY_AT_A_TIME}
        if self._offer and answers == {Status.ON}:
            self._cancel_offer()
            self._enter_screen(raw=False)
        elif self._offer and Status.OFF in answers:
            self._withdraw_offer()

    def _enter_screen(self, raw: bool) -> None:
        self.session.leave_original()
        self.decoder.read_keys(True)
        self.decoder.wants_crlf = True  # the terminal is raw, whatever ended the line
        self._switch(ScreenView(self, self._size, raw))

    def _offer_expired(self) -> None:
        self._withdraw_offer()
        self.session.wake()

    def _withdraw_offer(self) -> None:
        self._cancel_offer()
        self._withdraw_options()
        self._queue(self.view.reply(_NO_SCREEN))

    def _cancel_offer(self) -> None:
        if self._offer:
            self._offer.cancel()
            self._offer = None

    def _withdraw_options(self) -> None:
        self._outbox += b"".join(self._options.withdraw(*option) for option in _KEY_AT_A_TIME)

    def _switch(self, view: View) -> None:
        self._queue(self.view.close())
        self.view = view

    # Output

    def _show(self, reply: Reply) -> bytes:
        if reply.closes:
            self.finished = True
            self._release_terminal()
        return self._output(self.view.reply(reply))

    def _release_terminal(self) -> None:
        """Every way out passes through here before its last words."""
        if isinstance(self.view, ScreenView):
            self.leave_screen()

    def _queue(self, text: str) -> None:
        self._outbox = self._output(text)  # which begins with what was queued before

    def _output(self, text: str) -> bytes:
        """All that is queued, and then `text`. UTF-8 has no byte 255, so text is never a telnet command."""
        if self.preferences.ascii:
            text = as_ascii(text)
        data = (text.replace("\n", "\r\n") if self.decoder.wants_crlf else text).encode()
        if self._outbox:
            data, self._outbox = self._outbox + data, b""
        return data
