"""Which view a connection has, and all that the terminal must be told for it to work."""

from typing import Protocol

from ..play.events.base import Goodbye, ScreenDeclined
from ..play.interfaces import Timer
from ..play.refusals import ErrorCode, RefusedError
from ..play.replies import Reply
from ..protocols.decoder import Decoder
from ..protocols.events import Key, Resize, TelnetNegotiation
from .ascii import as_ascii
from .json.view import JsonView
from .lines.view import LineView
from .negotiation import Negotiator
from .page.requests import PageDecoder
from .page.view import PageView
from .screen.presenter import Presenter
from .screen.view import ScreenView
from .view import Controls, View

ESCAPE_SECONDS = 0.15  # how long the rest of an escape sequence may take to arrive

_NO_SIZE = Resize(0, 0)


class Owner(Controls, Protocol):
    """The console, as its display sees it."""

    has_input: bool

    def prepare_for_screen(self) -> None: ...


class Display:
    """Switches between lines, JSON, full screen and the page, and encodes what each of them writes.

    A mode decides how input is read too, so the decoder is kept here.
    """

    __slots__ = ("_escape", "_outbox", "_owner", "_size", "decoder", "telnet", "view")

    def __init__(self, owner: Owner) -> None:
        self._owner = owner
        self.decoder, self.telnet = Decoder(), Negotiator()
        self.view: View = LineView(owner)
        self._outbox = b""
        self._size = _NO_SIZE
        self._escape: Timer | None = None

    # Modes

    @property
    def shows_lines(self) -> bool:
        return isinstance(self.view, LineView)

    def require_line_mode(self, what: str) -> None:
        match self.view:
            case JsonView():
                raise RefusedError(ErrorCode.WRONG_MODE, f"{what} is not offered in JSON mode.")
            case ScreenView():
                raise RefusedError(ErrorCode.WRONG_MODE, f"{what} needs line mode, and this is full screen.")
        self.leave_screen()  # the page has a transcript to turn to

    def use_json(self) -> None:
        if not isinstance(self.view, JsonView):
            self.require_line_mode("json")
            self.end_line()
            self._switch(JsonView(self._owner))

    def use_screen(self, raw: bool) -> None:
        self.require_line_mode("screen")
        if isinstance(self.decoder, PageDecoder):
            self._owner.prepare_for_screen()
            self._switch(PageView(self._owner))
        elif raw:
            self._take_over_terminal(raw=True)
        else:
            self.queue(self.telnet.offer(self._owner.clock, self._on_silence))

    def become_page(self, full_screen: bool) -> None:
        self.decoder = PageDecoder(self.decoder.unread)
        if full_screen and self.shows_lines:
            self.use_screen(raw=True)

    def leave_screen(self) -> None:
        """Every way out passes through here before its last words."""
        if isinstance(self.view, Presenter):
            self._switch(LineView(self._owner))
            self.decoder.set_key_mode(on=False)
            self.queue(self.telnet.withdraw())

    def _take_over_terminal(self, raw: bool) -> None:
        self._owner.prepare_for_screen()
        self.decoder.set_key_mode(on=True)
        self.decoder.wants_crlf = True  # the terminal is raw, whatever ended the line
        self._switch(ScreenView(self._owner, self._size, raw))

    def _switch(self, view: View) -> None:
        self._say(self.view.close())
        self.view = view

    # What the terminal says of itself

    def resize(self, size: Resize) -> None:
        self._size = size
        self.view.resize(size)

    def negotiate(self, heard: TelnetNegotiation) -> None:
        self.queue(self.telnet.answer(heard))
        if verdict := self.telnet.verdict():
            self._take_over_terminal(raw=False)
        elif verdict is False:
            self.cancel_screen_negotiation()

    def cancel_screen_negotiation(self) -> None:
        """Of full screen, if one is open."""
        if self.telnet.deadline:
            self.queue(self.telnet.withdraw())
            self.end_line()
            self._say(self.view.reply(Reply(ScreenDeclined()), False))

    def _on_silence(self) -> None:
        if self._owner.has_input:  # a busy server may not have read the answer yet
            self.telnet.wait(self._owner.clock, self._on_silence)
        else:
            self.cancel_screen_negotiation()
            self._owner.wake()

    def _on_lone_escape(self) -> None:
        if isinstance(self.view, ScreenView) and self.decoder.take_lone_escape():
            self.view.press(Key("escape"))
            self._owner.wake()

    # Output

    def refresh(self) -> bytes:
        """The output for input that gets no reply."""
        if self.decoder.at_lone_escape:
            if self._escape:
                self._escape.cancel()
            self._escape = self._owner.clock.call_later(ESCAPE_SECONDS, self._on_lone_escape)
        return self.output(self.view.refresh(self.decoder.unread != b""))

    def farewell(self, goodbye: Goodbye) -> bytes:
        self.leave_screen()
        return self.output(self.view.farewell(goodbye))

    def end_line(self) -> None:
        """For words that would otherwise follow a prompt."""
        if self.shows_lines:
            self._say("\n")

    def queue(self, data: bytes) -> None:
        """It goes out ahead of the next output."""
        self._outbox += data

    def output(self, text: str) -> bytes:
        """All that is queued, and then `text`. UTF-8 has no byte 255, so text is never a telnet command."""
        if self._owner.preferences.ascii:
            text = as_ascii(text)
        data = (text.replace("\n", "\r\n") if self.decoder.wants_crlf else text).encode()
        if self._outbox:
            data, self._outbox = self._outbox + data, b""
        return data

    def close(self) -> None:
        self.decoder.unread = b""
        self.telnet.stop_waiting()
        if self._escape:
            self._escape.cancel()
        self.view.close()

    def _say(self, text: str) -> None:
        self._outbox = self.output(text)  # which begins with what was queued before
