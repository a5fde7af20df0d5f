"""Telnet: its commands, and the state of each option."""

from enum import Enum, auto

from .events import Event, Interrupt, Negotiation, Resize

EOF, SE, IP, SB, WILL, WONT, DO, DONT, IAC = 236, 240, 244, 250, 251, 252, 253, 254, 255
ECHO, SGA, TIMING_MARK, NAWS = 1, 3, 6, 31
FIRST_COMMAND = EOF
MAX_SUBNEGOTIATION_BYTES = 256

MARK = bytes([IAC, WILL, TIMING_MARK])


class Command:
    """One telnet command, collected a byte at a time after its IAC."""

    __slots__ = ("_after_iac", "_body", "done", "overflowed")

    def __init__(self) -> None:
        self._body = bytearray()
        self._after_iac = False
        self.done = False
        self.overflowed = False

    @property
    def begun(self) -> bool:
        return bool(self._body)

    def add(self, byte: int) -> Event | None:
        if self._body and self._body[0] == SB:
            return self._add_to_subnegotiation(byte)
        self._body.append(byte)
        verb = self._body[0]
        if verb >= WILL:
            self.done = len(self._body) == 2
            return Negotiation(verb, byte) if self.done else None
        self.done = verb != SB
        return Interrupt(hides_output=verb == IP) if verb in (IP, EOF) else None

    def _add_to_subnegotiation(self, byte: int) -> Event | None:
        body = self._body
        if self._after_iac and byte == SE:
            self.done = True
            if len(body) == 6 and body[1] == NAWS:
                return Resize(int.from_bytes(body[2:4]), int.from_bytes(body[4:6]))
            return None
        self._after_iac = byte == IAC and not self._after_iac  # a 255 in the body arrives doubled
        if len(body) > MAX_SUBNEGOTIATION_BYTES:
            self.overflowed = True
        elif not self._after_iac:
            body.append(byte)
        return None


class Status(Enum):
    OFF = auto()
    ASKED = auto()
    ON = auto()
    REFUSED = auto()  # off, and the client has been told so once


class Options:
    """Each option is keyed by what the server says to turn it on: (WILL, ECHO) or (DO, NAWS).

    Only a change is ever answered, so no client can be drawn into a loop.
    """

    __slots__ = ("_status",)

    def __init__(self) -> None:
        self._status: dict[tuple[int, int], Status] = {}

    def status(self, verb: int, option: int) -> Status:
        return self._status.get((verb, option), Status.OFF)

    def ask(self, verb: int, option: int) -> bytes:
        if self.status(verb, option) is not Status.ON:
            self._status[verb, option] = Status.ASKED
        return bytes([IAC, verb, option])

    def withdraw(self, verb: int, option: int) -> bytes:
        was = self._status.pop((verb, option), Status.OFF)
        return _refusal(verb, option) if was is Status.ON else b""

    def answer(self, heard: Negotiation) -> bytes:
        if heard == Negotiation(DO, TIMING_MARK):
            return MARK
        key = (WILL if heard.verb in (DO, DONT) else DO, heard.option)
        status = self.status(*key)
        if heard.verb in (WONT, DONT):
            return b"" if status is Status.REFUSED else self.withdraw(*key)
        if status is Status.OFF:
            self._status[key] = Status.REFUSED
            return _refusal(*key)
        if status is Status.ASKED:
            self._status[key] = Status.ON
        return b""


def _refusal(verb: int, option: int) -> bytes:
    return bytes([IAC, WONT if verb == WILL else DONT, option])
