"""The client's side of telnet (RFC 854): the options of full screen, and the server's private channel."""

from __future__ import annotations

import json
import re
import struct
from collections.abc import Iterator
from contextlib import suppress

from .terminal import Terminal

IAC, DONT, DO, WONT, WILL, SB, SE = b"\xff", b"\xfe", b"\xfd", b"\xfc", b"\xfb", b"\xfa", b"\xf0"
ECHO, SGA, TIMING_MARK, NAWS, CHANNEL = b"\x01", b"\x03", b"\x06", b"\x1f", b"\x4d"
PING = IAC + DO + TIMING_MARK

# Matches only what is complete, so a command split across reads waits for its other half.
_TOKEN = re.compile(
    rb"""  (?P<text> [^\xff]+ )
         | \xff (?P<verb> [\xfb-\xfe] ) (?P<option> . )
         | \xff\xfa (?P<body> (?: [^\xff] | \xff[^\xf0] )* ) \xff\xf0
         | \xff [^\xfa-\xfe]                                 # any other command
    """,
    re.VERBOSE | re.DOTALL,
)

Facts = dict[str, object]  # one message on the private channel


def escape(data: bytes) -> bytes:
    """Double each 0xFF, which alone would start a telnet command."""
    return data.replace(IAC, IAC + IAC)


class Telnet:
    """Separates one connection's text from its commands, and works out the answers to those."""

    def __init__(self, terminal: Terminal) -> None:
        self.has_channel: bool | None = False  # None while the server has yet to say
        self._terminal = terminal
        self._agreed: set[bytes] = set()
        self._unfinished = self._answers = b""

    def ask_for_channel(self, wishes: Facts) -> bytes:
        """A server that has none refuses, and skips the wishes."""
        self.has_channel = None
        return IAC + DO + CHANNEL + _subnegotiation(CHANNEL, json.dumps(wishes).encode())

    def read(self, data: bytes) -> Iterator[bytes | Facts]:
        """Yield text and facts in order. Afterwards, send `take_answers`."""
        data, position = self._unfinished + data, 0
        while token := _TOKEN.match(data, position):
            position = token.end()
            if token["text"]:
                yield token["text"]
            elif token["verb"]:
                self._answers += self._negotiate(token["verb"], token["option"])
            elif self.has_channel and (token["body"] or b"").startswith(CHANNEL + b"{"):
                with suppress(ValueError):
                    yield json.loads(token["body"][1:])
        self._unfinished = data[position:]

    def take_answers(self) -> bytes:
        """Together, so that the first frame has the right size."""
        answers, self._answers = self._answers, b""
        return answers

    def size_report(self) -> bytes:
        if NAWS not in self._agreed:
            return b""
        return _subnegotiation(NAWS, struct.pack("!HH", *self._terminal.size))

    def _negotiate(self, verb: bytes, option: bytes) -> bytes:
        """Answer one request. Confirming a state that already holds could loop, so we never do."""
        if option == CHANNEL and self.has_channel is None:
            self.has_channel = verb == WILL
            return b""
        if (verb, option) == (WILL, TIMING_MARK):  # the answer to a ping
            return b""
        yes, no, supported = (DO, DONT, {ECHO, SGA}) if verb in (WILL, WONT) else (WILL, WONT, {NAWS})
        turn_on = verb in (WILL, DO)
        if option not in supported or not self._terminal.can_go_raw:
            return IAC + no + option if turn_on else b""
        if turn_on == (option in self._agreed):
            return b""
        self._agreed ^= {option}
        self._terminal.set_raw(ECHO in self._agreed)
        answer = IAC + (yes if turn_on else no) + option
        return answer + self.size_report() if option == NAWS else answer


def _subnegotiation(option: bytes, body: bytes) -> bytes:
    return IAC + SB + option + escape(body) + IAC + SE
