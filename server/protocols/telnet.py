"""The telnet protocol: parsing its commands, and negotiating its options."""

from enum import Enum, auto
from typing import TypeAlias

from .events import AreYouThere, Event, Interrupt, PrivateSubnegotiation, Resize, TelnetNegotiation

EOF, SE, IP, AYT, EC, EL = 236, 240, 244, 246, 247, 248
SB, WILL, WONT, DO, DONT, IAC = range(250, 256)
ECHO, SGA, TIMING_MARK, NAWS = 1, 3, 6, 31
PRIVATE = 77  # An unassigned option, which the server's own clients use.
FIRST_COMMAND = EOF
MAX_SUBNEGOTIATION_BYTES = 256

MARK = bytes([IAC, WILL, TIMING_MARK])


def encode_subnegotiation(option: int, body: bytes) -> bytes:
    """Return the bytes that send `body` as the subnegotiation of a telnet option."""
    return bytes([IAC, SB, option]) + body.replace(b"\xff", b"\xff\xff") + bytes([IAC, SE])


class TelnetCommandReader:
    """One telnet command, collected a byte at a time after its IAC."""

    __slots__ = ("_after_iac", "_body", "done", "is_too_long")

    def __init__(self) -> None:
        self._body = bytearray()
        self._after_iac = False
        self.done = False
        self.is_too_long = False

    @property
    def has_received_input(self) -> bool:
        """Return whether any byte has followed the IAC."""
        return bool(self._body)

    def add(self, byte: int) -> Event | None:
        """Add the command's next byte, and return the event that it completes, if any."""
        if self._body and self._body[0] == SB:
            return self._add_to_subnegotiation(byte)
        self._body.append(byte)
        verb = self._body[0]
        if verb >= WILL:
            self.done = len(self._body) == 2
            return TelnetNegotiation(verb, byte) if self.done else None
        self.done = verb != SB
        if verb == AYT:
            return AreYouThere()
        return Interrupt(hides_output=verb == IP) if verb in (IP, EOF) else None

    def _add_to_subnegotiation(self, byte: int) -> Event | None:
        body = self._body
        if self._after_iac and byte == SE:
            self.done = True
            if len(body) == 6 and body[1] == NAWS:
                return Resize(int.from_bytes(body[2:4]), int.from_bytes(body[4:6]))
            is_private = body[1:2] == bytes([PRIVATE]) and not self.is_too_long
            return PrivateSubnegotiation(bytes(body[2:])) if is_private else None
        self._after_iac = byte == IAC and not self._after_iac  # A 255 in the body arrives doubled.
        if len(body) > MAX_SUBNEGOTIATION_BYTES:
            self.is_too_long = True
        elif not self._after_iac:
            body.append(byte)
        return None


class OptionState(Enum):
    """The state of one telnet option's negotiation, as in RFC 1143 with its queue of one folded in."""

    OFF = auto()
    REFUSED = auto()  # Off, and the client has been told so once.
    ASKED = auto()
    ASKED_THEN_WITHDRAWN = auto()
    ON = auto()
    WITHDRAWN = auto()
    WITHDRAWN_THEN_ASKED = auto()


# Each table gives an option's next state, and whether to send yes (True), no (False) or nothing (None).
# A state that is not listed stays as it is, in silence.
_Transitions: TypeAlias = dict[OptionState, tuple[OptionState, bool | None]]
_WE_ASK: _Transitions = {
    OptionState.OFF: (OptionState.ASKED, True),
    OptionState.REFUSED: (OptionState.ASKED, True),
    OptionState.ASKED_THEN_WITHDRAWN: (OptionState.ASKED, None),
    OptionState.WITHDRAWN: (OptionState.WITHDRAWN_THEN_ASKED, None),
}
_WE_WITHDRAW: _Transitions = {
    OptionState.ON: (OptionState.WITHDRAWN, False),
    OptionState.ASKED: (OptionState.ASKED_THEN_WITHDRAWN, None),
    OptionState.WITHDRAWN_THEN_ASKED: (OptionState.WITHDRAWN, None),
}
_THEY_SAY_YES: _Transitions = {
    OptionState.OFF: (OptionState.REFUSED, False),
    OptionState.ASKED: (OptionState.ON, None),
    OptionState.ASKED_THEN_WITHDRAWN: (OptionState.WITHDRAWN, False),
    OptionState.WITHDRAWN: (OptionState.OFF, None),
    OptionState.WITHDRAWN_THEN_ASKED: (OptionState.ON, None),
}
_THEY_SAY_NO: _Transitions = {
    OptionState.ON: (OptionState.OFF, False),
    OptionState.ASKED: (OptionState.OFF, None),
    OptionState.ASKED_THEN_WITHDRAWN: (OptionState.OFF, None),
    OptionState.WITHDRAWN: (OptionState.OFF, None),
    OptionState.WITHDRAWN_THEN_ASKED: (OptionState.ASKED, True),
}


class OptionNegotiator:
    """The state machine that negotiates the telnet options of one connection.

    Each option is keyed by what the server says to turn it on: (WILL, ECHO) or (DO, NAWS).

    Only a change is ever answered, so no client can be drawn into a loop. A request waits until the one
    before it is answered, so no answer is taken for another's.
    """

    __slots__ = ("_status",)

    def __init__(self) -> None:
        self._status: dict[tuple[int, int], OptionState] = {}

    def status(self, verb: int, option: int) -> OptionState:
        """Return how far the negotiation of an option has got."""
        return self._status.get((verb, option), OptionState.OFF)

    def ask(self, verb: int, option: int) -> bytes:
        """Request that an option be turned on, and return the bytes to send, if any."""
        return self._follow(_WE_ASK, verb, option)

    def withdraw(self, verb: int, option: int) -> bytes:
        """Request that an option be turned off, and return the bytes to send, if any."""
        return self._follow(_WE_WITHDRAW, verb, option)

    def answer(self, heard: TelnetNegotiation) -> bytes:
        """Handle the client's WILL, WONT, DO or DONT, and return the bytes to reply with, if any."""
        if heard == TelnetNegotiation(DO, TIMING_MARK):
            return MARK
        if heard == TelnetNegotiation(DO, PRIVATE):  # This is the one option that a client may ask for.
            return self.ask(WILL, PRIVATE) + self._follow(_THEY_SAY_YES, WILL, PRIVATE)
        transitions = _THEY_SAY_YES if heard.verb in (WILL, DO) else _THEY_SAY_NO
        return self._follow(transitions, WILL if heard.verb in (DO, DONT) else DO, heard.option)

    def _follow(self, transitions: _Transitions, verb: int, option: int) -> bytes:
        status = self.status(verb, option)
        status, yes = transitions.get(status, (status, None))
        self._status[verb, option] = status
        if yes is None:
            return b""
        if yes:
            return bytes([IAC, verb, option])
        return bytes([IAC, WONT if verb == WILL else DONT, option])
