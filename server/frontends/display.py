"""Chooses a connection's view, and tells the terminal whatever that view needs."""

from collections.abc import Iterable
from typing import Protocol

from ..play.alarm import Alarm
from ..play.events.base import Event, FullScreenDeclined, Goodbye
from ..play.events.rooms import Countdown
from ..play.refusals import ErrorCode, RefusedError
from ..play.replies import Reply
from ..protocols.decoder import InputDecoder
from ..protocols.events import Key, Resize, TelnetNegotiation
from .ascii import as_ascii
from .json.view import JsonView
from .lines.view import LineView
from .negotiation import ScreenNegotiator
from .page.requests import PageRequestDecoder
from .page.view import PageView
from .screen.presenter import FullScreenPresenter
from .screen.view import TerminalScreenView
from .view import SessionControls, View

ESCAPE_SECONDS = 0.15  # The rest of an escape sequence may take this long to arrive.

_BELL = b"\a"
_NO_SIZE = Resize(0, 0)


class DisplayOwner(SessionControls, Protocol):
    """The front end that owns a display, as the display sees it."""

    has_input: bool

    def prepare_for_full_screen(self) -> None:
        """Leave any game that only line mode can show, since full screen is about to start."""


class Display:
    """Switches between lines, JSON, full screen and the page, and encodes what each of them writes.

    A mode decides how input is read too, so the decoder is kept here.
    """

    __slots__ = ("_escape_alarm", "_outbox", "_owner", "_size", "decoder", "telnet", "view")

    def __init__(self, owner: DisplayOwner) -> None:
        self._owner = owner
        self.decoder = InputDecoder()
        self.telnet = ScreenNegotiator()
        self.view: View = LineView(owner)
        self._outbox = b""
        self._size = _NO_SIZE
        self._escape_alarm: Alarm | None = None  # Made on first use, to keep a connection small.

    # Modes

    @property
    def is_line_mode(self) -> bool:
        """Whether the connection is in line mode."""
        return isinstance(self.view, LineView)

    def require_line_mode(self, what: str) -> None:
        """Refuse `what` in JSON mode or in a terminal's full screen. The page turns to its transcript."""
        match self.view:
            case JsonView():
                raise RefusedError(ErrorCode.WRONG_MODE, f"{what} is not offered in JSON mode.")
            case TerminalScreenView():
                raise RefusedError(ErrorCode.WRONG_MODE, f"{what} needs line mode, and this is full screen.")
        self.leave_full_screen()  # The page has a transcript to turn to.

    def switch_to_json(self) -> None:
        """Switch to JSON mode, for the rest of the connection."""
        if not isinstance(self.view, JsonView):
            self.require_line_mode("json")
            self.end_line()
            self._switch(JsonView(self._owner))

    def switch_to_full_screen(self, raw: bool) -> None:
        """Switch to full screen. A terminal must agree over telnet first, unless `raw` is set."""
        self.require_line_mode("screen")
        if isinstance(self.decoder, PageRequestDecoder):
            self._owner.prepare_for_full_screen()
            self._switch(PageView(self._owner))
        elif raw:
            self._take_over_terminal(raw=True)
        else:
            self.queue_bytes(self.telnet.offer_full_screen(self._owner.clock, self._on_silence))

    def switch_to_browser_page(self, *, full_screen: bool) -> None:
        """Read the rest of the input as a browser's, and show the page's screen if it asks for that."""
        self.decoder = PageRequestDecoder(self.decoder.unread)
        if full_screen and self.is_line_mode:
            self.switch_to_full_screen(raw=True)

    def leave_full_screen(self) -> None:
        """Go back to line mode if in full screen. Every way out passes through here before its last words."""
        if isinstance(self.view, FullScreenPresenter):
            self._switch(LineView(self._owner))
            self.decoder.set_key_mode(on=False)
            self.queue_bytes(self.telnet.return_to_line_mode())

    def _take_over_terminal(self, *, raw: bool) -> None:
        self._owner.prepare_for_full_screen()
        self.decoder.set_key_mode(on=True)
        self.decoder.wants_crlf = True  # The terminal is raw, whatever ended the last line.
        self._switch(TerminalScreenView(self._owner, self._size, raw))

    def _switch(self, view: View) -> None:
        self._say(self.view.close())
        self.view = view

    # What the terminal says of itself

    def resize(self, size: Resize) -> None:
        """Note the size of the client's window, and pass it to the view."""
        self._size = size
        self.view.resize(size)

    def handle_telnet_option(self, heard: TelnetNegotiation) -> None:
        """Answer a telnet option, and start or give up full screen if that settles the offer."""
        self.queue_bytes(self.telnet.answer_telnet_option(heard))
        if verdict := self.telnet.poll_offer_answer():
            self._take_over_terminal(raw=False)
        elif verdict is False:
            self.cancel_screen_negotiation()

    def cancel_screen_negotiation(self) -> None:
        """Stop waiting for the client to accept full screen, and tell the player."""
        if self.telnet.offer_alarm:
            self.queue_bytes(self.telnet.return_to_line_mode())
            self.end_line()
            self._say(self.view.render_reply(Reply(FullScreenDeclined()), more_input=False))

    def _on_silence(self) -> None:
        if self._owner.has_input:  # A busy server may not have read the answer yet.
            self.telnet.start_answer_timeout(self._owner.clock, self._on_silence)
        else:
            self.cancel_screen_negotiation()
            self._owner.wake()

    def _on_lone_escape(self) -> None:
        if isinstance(self.view, TerminalScreenView) and self.decoder.take_lone_escape():
            self.view.handle_key_or_click(Key("escape"))
            self._owner.wake()

    # Output

    def render_without_reply(self) -> bytes:
        """Return the output for input that gets no reply, such as a cursor key."""
        if self.decoder.is_escape_byte_pending:
            self._escape_alarm = self._escape_alarm or Alarm(self._owner.clock)
            self._escape_alarm.set(ESCAPE_SECONDS, self._on_lone_escape)
        return self.encode_output(self.view.render_without_reply(self.decoder.unread != b""))

    def farewell(self, goodbye: Goodbye) -> bytes:
        """Leave full screen, and return the connection's last output."""
        self.leave_full_screen()
        return self.encode_output(self.view.render_farewell(goodbye))

    def ring_bell_if_countdown_starts(self, events: Iterable[Event], *, is_client: bool) -> None:
        """Ring the terminal's bell if these events begin a countdown, for a player in another window.

        Only full screen and the bundled client ring. Plain lines may be a script's, and the page has sounds.
        """
        if any(isinstance(event, Countdown) and event.first for event in events):
            is_client_in_lines = (
                is_client and self.is_line_mode and not isinstance(self.decoder, PageRequestDecoder)
            )
            if is_client_in_lines or isinstance(self.view, TerminalScreenView):
                self.queue_bytes(_BELL)

    def end_line(self) -> None:
        """Start a new line in line mode, for words that would otherwise follow a prompt."""
        if self.is_line_mode:
            self._say("\n")

    def queue_bytes(self, data: bytes) -> None:
        """Queue bytes to go out ahead of the next output."""
        self._outbox += data

    def encode_output(self, text: str) -> bytes:
        """Return the queued bytes, and then `text` encoded for this terminal.

        UTF-8 has no byte 255, so text is never mistaken for a telnet command.
        """
        if self._owner.preferences.ascii:
            text = as_ascii(text)
        data = (text.replace("\n", "\r\n") if self.decoder.wants_crlf else text).encode()
        if self._outbox:
            data = self._outbox + data
            self._outbox = b""
        return data

    def close(self) -> None:
        """Discard unread input, and stop every timer."""
        self.decoder.unread = b""
        self.telnet.close_offer()
        if self._escape_alarm:
            self._escape_alarm.cancel()
        self.view.close()

    def _say(self, text: str) -> None:
        self._outbox = self.encode_output(text)  # The output begins with what was queued before.
