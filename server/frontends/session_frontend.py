"""Carries one player's input to their session, and its replies to their display. It does no I/O."""

from collections.abc import Callable, Hashable
from dataclasses import replace

from ..commands.hosting import admit_projector
from ..commands.interpreter import run_command_line
from ..commands.table import GOODBYE
from ..engine.grid import Cell
from ..games.table import GAMES
from ..play.counters import GameAndRefusalCounters
from ..play.events.base import DisconnectReason, Event, Goodbye, Refused, VerbatimText
from ..play.events.players import IdleWarning
from ..play.events.rooms import PublicAddress
from ..play.hub import Hub
from ..play.inputs import InputTracker
from ..play.interfaces import Clock
from ..play.link import Link
from ..play.message import Message
from ..play.players.accounts import reword_for_automatic_login
from ..play.refusals import ErrorCode, RefusedError
from ..play.replies import BLANK, LOOK, MOVED, Outcome, PendingReply, Reply, await_reply
from ..play.scene import Scene, VerbatimScene
from ..play.session import Session
from ..protocols import events, telnet
from ..protocols.events import (
    AreYouThere,
    Interrupt,
    Key,
    LineFault,
    MouseClick,
    PageRequest,
    PrivateSubnegotiation,
    Resize,
    TelnetNegotiation,
)
from ..protocols.lines import MAX_LINE_BYTES
from .display import Display
from .frontend import Peer
from .private import HEARTBEAT, PrivateChannel, encode_private_message, parse_client_message

LOBBY = "lobby"
STARTS = (*GAMES, LOBBY)

_NO_REPLY = Reply()  # This ends a wait that answers no line.
# The events that a player makes, and a client numbers.
_INPUTS = str, PageRequest, Key, MouseClick, LineFault
_STILL_HERE = VerbatimText("Yes, the server is here.")
_BAD_LINES = {
    LineFault.TOO_LONG: f"That line is too long: the most is {MAX_LINE_BYTES} bytes.",
    LineFault.NOT_UTF8: "That line is not UTF-8 text.",
    LineFault.LONG_SEQUENCE: "That line held an escape or telnet sequence that was too long.",
}


class SessionFrontend(Link[Session]):
    """Joins one connection to its session: decodes input, runs it, and has the display encode the reply.

    It is the connection's `Frontend`, the session's `Link` and the views' `SessionControls`, where its
    methods are described. No other part of a front end touches a session.
    """

    __slots__ = (
        "_channel",
        "_dropped",
        "_ended",
        "_inputs",
        "_peer",
        "_start",
        "finished",
        "has_input",
        "heard",
    )
    display: Display

    def __init__(self, hub: Hub, peer: Peer, address: str, start: str) -> None:
        super().__init__(address, next(hub.link_numbers))
        self._peer = peer
        self._start = start
        self._channel: PrivateChannel | None = None
        self._inputs: InputTracker | None = None  # Only a client that numbers its inputs has one.
        self.has_input = False
        self.finished = False
        self.heard = False
        self._ended = False  # The client will send no more.
        self._dropped = True  # This holds until the connection ends in a way that the player chose.
        self.display = Display(self)
        Session(hub).attach(self)

    # For the connection

    def greet(self) -> bytes:
        if self._start == LOBBY:
            return self.display.view.render_reply(LOOK, more_input=False).replace("\n", "\r\n").encode()
        self.session.switch_activity(GAMES[self._start](self.session))
        self.session.closes_after_game = True
        return self._show(LOOK)

    def receive_data(self, data: bytes | memoryview) -> None:
        self.display.decoder.unread += data
        self.has_input = True

    def receive_eof(self) -> None:
        self.has_input = True
        self._ended = True

    def process_next_input(self) -> bytes | PendingReply:
        # This is a measured hot path, so lines and keys are tested for first, and are handled with few calls.
        if self.has_ended_a_game:
            self.has_ended_a_game = False
            if (player := self.session.player) and self.session.hub.store.has_result_awaiting_disk(player):
                return self._wait_for_disk()
        display = self.display
        decoder = display.decoder
        if decoder.unread:
            event = decoder.next_event()
        elif not self._ended:
            event = None
        elif (event := decoder.finish_line()) is None:
            return self._end_of_input()
        self.has_input = self._ended or decoder.unread != b""
        if inputs := self._inputs:
            event = self._admit(event, inputs)
        try:
            if type(event) is str:
                self.heard = True
                if display.telnet.offer_alarm:  # The call tests this too, but most lines are spared it.
                    display.cancel_screen_negotiation()
                outcome = self.run_input_line(event)
            elif type(event) is Key or type(event) is MouseClick:
                self.heard = True
                if (outcome := display.view.handle_key_or_click(event)) is BLANK:
                    outcome = None
            elif event is None and decoder.unread:
                return b""
            elif type(event) is PageRequest:
                self.heard = True
                outcome = display.view.handle_page_request(event.text)
            else:
                outcome = self._control(event)
        except RefusedError as refusal:
            outcome = self._refuse(refusal)
        if outcome is not None and not isinstance(outcome, Reply):  # The command has to wait.
            if inputs:
                inputs.defer_input()
            return outcome
        if inputs:
            inputs.finish_input()
        if self.session.activity.is_waiting_for_save:
            return b"" if outcome is None else self._after_save(outcome)
        if outcome is not None:
            return self._show(outcome)
        output = display.render_without_reply()
        return self._with_receipt(output) if self._inputs else output

    def finish_pending_reply(self, result: Callable[[], Reply]) -> bytes | PendingReply:
        try:
            reply = result()
        except RefusedError as refusal:
            reply = self._refuse(refusal)
        if reply is _NO_REPLY:
            return b""
        if self._inputs:
            self._inputs.finish_input()
        return self._after_save(reply) if self.session.activity.is_waiting_for_save else self._show(reply)

    def push(self) -> bytes:
        if self.session.activity.is_waiting_for_save:  # The activity wakes the connection again afterwards.
            return b""
        output = self.display.encode_output(self.display.view.render_push())
        return self._with_receipt(output) if self._inputs else output

    @property
    def heartbeat(self) -> bytes:
        return HEARTBEAT if self._inputs else b""

    @property
    def min_seconds_between_pushes(self) -> float:
        return self.display.view.min_seconds_between_pushes

    def push_audience(self) -> tuple[Hashable, bool]:
        return self.session.activity.push_audience()

    def suppresses_idle_timeout(self) -> bool:
        return self.session.activity.suppresses_idle_timeout()

    def warn_of_idleness(self, seconds_left: float) -> None:
        if not self.is_program:
            self.session.tell(IdleWarning(seconds_left))

    def farewell(self, goodbye: Goodbye) -> bytes:
        self._dropped = goodbye.why in (DisconnectReason.SHUTDOWN, DisconnectReason.FAULT)
        if self._channel:
            self.display.queue_bytes(self._channel.farewell(goodbye))
        elif goodbye.why is DisconnectReason.SHUTDOWN and not self.is_program:
            goodbye = replace(goodbye, login_needs=self.session.login_secret_kind)
        return self.display.farewell(goodbye)

    def close(self) -> None:
        self.display.close()
        self._stop_numbering()
        self.session.detach(dropped=self._dropped)

    # For the session

    def wake(self) -> None:
        self._peer.wake()

    def hang_up(self, goodbye: Goodbye) -> None:
        self._peer.hang_up(goodbye)

    def public_address(self) -> PublicAddress:
        return self._peer.public_address()

    # For the display and its views

    @property
    def clock(self) -> Clock:
        return self.session.hub.clock

    @property
    def player_name(self) -> str | None:
        return self.session.player.name if self.session.player else None

    @property
    def is_waiting_for_save(self) -> bool:
        return self.session.activity.is_waiting_for_save

    def scene(self) -> Scene | VerbatimScene:
        return self.session.activity.scene()

    def take_news(self) -> list[Event]:
        news = self.session.take_news()
        if news:
            self.display.ring_bell_if_countdown_starts(news, is_client=self._channel is not None)
        return news

    def run_input_line(self, line: str) -> Outcome | None:
        if self._inputs:
            self._inputs.refuse_if_stale(line, in_line_mode=self.display.is_line_mode)
        return self.session.activity.play_input_line(line) or run_command_line(self.session, line)

    def take_input_receipt(self) -> dict[str, object]:
        return self._inputs.take_receipt() if self._inputs else {}

    def report_cursor(self, cell: Cell) -> None:
        self.session.activity.on_cursor_moved(cell)

    def admit_projector(self, ticket: str) -> None:
        admit_projector(self.session, ticket)

    def prepare_for_full_screen(self) -> None:
        self.session.leave_line_mode_game()
        self.knows_moves = True  # Full screen's line of keys says how to move.

    def leave_full_screen(self) -> Reply:
        self.display.leave_full_screen()
        return MOVED if self.preferences.quiet else LOOK  # In quiet mode, only `look` draws a board.

    # Other input

    def _control(self, event: events.Event | None) -> Outcome | None:
        """Handle an event that is not a line, a key or a click, such as a telnet command or a bad line."""
        display = self.display
        match event:
            case LineFault():
                self.heard = True
                display.cancel_screen_negotiation()
                raise RefusedError(ErrorCode.BAD_LINE, _BAD_LINES[event])
            case Interrupt():
                self.heard = True
                if event.hides_output:
                    # The client hides output until a timing mark, and the goodbye can't wait for its request.
                    display.queue_bytes(telnet.MARK)
                display.end_line()
                return GOODBYE
            case TelnetNegotiation():
                display.handle_telnet_option(event)
                if not display.telnet.is_private_channel_agreed:
                    self._channel = None
                    self._stop_numbering()
            case Resize():
                display.resize(event)
            case AreYouThere() if display.is_line_mode:
                display.end_line()
                return Reply(_STILL_HERE)
            case AreYouThere():
                self.session.tell(_STILL_HERE)
            case PrivateSubnegotiation() if display.telnet.is_private_channel_agreed and not self._channel:
                return self._open_channel(PrivateChannel(event.body))
        return None

    def _end_of_input(self) -> bytes:
        self.finished = True
        self.display.cancel_screen_negotiation()
        self.display.leave_full_screen()
        return self.display.encode_output("")

    # The private channel

    def _open_channel(self, channel: PrivateChannel) -> PendingReply | None:
        self._channel = channel
        options = channel.client_options
        page = options.get("page")
        if page and options.get("version") != self.session.hub.page_version:
            self._turn_away(DisconnectReason.OUTDATED)
            return None
        if isinstance(stream := options.get("stream"), str):
            self._inputs = InputTracker(self, stream, options.get("dial"))
            if not self._inputs.claim_stream():
                self._turn_away(DisconnectReason.REPLACED)
                return None
        if page:
            self.display.switch_to_browser_page(full_screen=page == "screen")
        if login := channel.take_login_command():
            return self._log_in_unasked(login)
        self._update_channel(channel, BLANK)
        return None

    def _turn_away(self, why: DisconnectReason) -> None:
        """End a connection before it has logged in, so that its player's game stays as it is."""
        self.finished = True
        self.display.decoder.unread = b""
        self._stop_numbering()
        self.display.queue_bytes(self.farewell(Goodbye(why)))

    def _admit(self, event: events.Event | None, inputs: InputTracker) -> events.Event | None:
        """Return an event that is to be handled, or None for a header or an input that must not be played."""
        if isinstance(event, PrivateSubnegotiation):
            if (cell := inputs.read_header(parse_client_message(event.body))) is not None:
                self.display.view.move_cursor(cell)
            return None
        # A timer makes a lone ESC a key later.
        is_escape = event is None and self.display.decoder.is_escape_byte_pending
        if is_escape or isinstance(event, _INPUTS):
            # A terminal's keys are checked only as they run a line, so a new round takes no letter from chat.
            return event if inputs.try_start_input(needs_same_game=isinstance(event, PageRequest)) else None
        return event

    def _stop_numbering(self) -> None:
        if self._inputs:
            self._inputs.release_stream()
            self._inputs = None

    def _with_receipt(self, output: bytes) -> bytes:
        """Return output followed by the receipt for what it shows, once no input waits to be shown.

        The page's frames hold their own receipts. In full screen, even an empty one marks a frame's end.
        """
        display = self.display
        if not self._inputs or self.finished or display.decoder.unread or display.view.writes_receipts:
            return output
        hints = display.view.echo_hints()
        assert self._channel, "only a client with the channel numbers its inputs"
        receipt = self._inputs.take_receipt() | self._channel.take_changed_echo_hints(hints)
        return output + encode_private_message({"receipt": receipt}) if receipt or hints else output

    def _update_channel(self, channel: PrivateChannel, reply: Reply) -> None:
        """Send the client its player's secret if that has changed. A guest is given a ticket unasked."""
        session = self.session
        named = session.player is not None
        self.preferences = channel.with_client_defaults(self.preferences)
        secret = session.secret if named or reply.closes else session.ticket()
        self.display.queue_bytes(channel.encode_secret_update(reply, secret, named=named))

    async def _log_in_unasked(self, line: str) -> Reply:
        """Log in with the client's secret. The client hides the greeting, so show the scene too."""
        try:
            reply = await await_reply(self.run_input_line(line) or BLANK)
        except RefusedError as refusal:
            reply = self._refuse(reword_for_automatic_login(refusal, line.removeprefix("login ")))
        return Reply(*reply.events, look=True, closes=reply.closes)

    # Replies

    async def _wait_for_disk(self) -> Reply:
        """Hold back the player's next line until their result is saved, so that a script fills no queue."""
        await self.session.flush()
        return _NO_REPLY

    def _with_note(self, reply: Reply) -> Reply:
        note = self.reply_note
        self.reply_note = None
        if self.session.activity.needs_line_mode:
            return reply
        return Reply(*reply.events, note, look=reply.look, closes=reply.closes)

    async def _after_save(self, reply: Reply) -> Reply:
        """Hold a reply until the disk has what it would show, such as a round's end."""
        await self.session.hub.store.flush()
        return reply

    def _refuse(self, refusal: RefusedError) -> Reply:
        self.session.hub.singleton(GameAndRefusalCounters).refusals[refusal.code] += 1
        if self._inputs:
            self._inputs.mark_refused()
        return Reply(Refused(refusal.code, Message(self.session.activity.reword_refusal(refusal))))

    def _show(self, reply: Reply) -> bytes:
        display = self.display
        if self.reply_note and reply is not BLANK:
            reply = self._with_note(reply)
        if self._channel:
            self._update_channel(self._channel, reply)
        if reply.events:
            display.ring_bell_if_countdown_starts(reply.events, is_client=self._channel is not None)
        if reply.closes:
            self.finished = True
            self._dropped = False
            display.leave_full_screen()
        output = display.encode_output(display.view.render_reply(reply, display.decoder.unread != b""))
        return self._with_receipt(output) if self._inputs else output
