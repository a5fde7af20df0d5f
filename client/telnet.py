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

ChannelMessage = dict[str, object]  # One message on the private channel is a JSON object.


def escape_iac(data: bytes) -> bytes:
    """Double each 0xFF, which alone would start a telnet command."""
    return data.replace(IAC, IAC + IAC)


def encode_private_message(fields: ChannelMessage) -> bytes:
    """Return the bytes that send one message on the private channel."""
    return _subnegotiation(CHANNEL, json.dumps(fields).encode())


class TelnetParser:
    """Separates one connection's text from its telnet commands, and works out the answers to those."""

    def __init__(self, terminal: Terminal) -> None:
        self.has_channel: bool | None = False  # None means that the server has yet to say.
        self._terminal = terminal
        self._agreed: set[bytes] = set()
        self._unfinished = self._answers = b""

    def private_channel_request(self, client_options: ChannelMessage) -> bytes:
        """Return the bytes that ask for the private channel. A server that has none ignores the options."""
        self.has_channel = None
        return IAC + DO + CHANNEL + encode_private_message(client_options)

    def feed(self, data: bytes) -> Iterator[bytes | ChannelMessage]:
        """Yield the text and private messages in `data`. Afterwards, send `take_negotiation_replies`."""
        data = self._unfinished + data
        position = 0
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

    def take_negotiation_replies(self) -> bytes:
        """Return the answers that are due, all together so that the first frame has the right size."""
        answers, self._answers = self._answers, b""
        return answers

    def size_report(self) -> bytes:
        """Return the bytes that report the window's size, if the server has asked for it."""
        if NAWS not in self._agreed:
            return b""
        return _subnegotiation(NAWS, struct.pack("!HH", *self._terminal.size))

    def _negotiate(self, verb: bytes, option: bytes) -> bytes:
        """Answer one request. Confirming a state that already holds could loop, so we never do."""
        if option == CHANNEL and self.has_channel is None:
            self.has_channel = verb == WILL
            return b""
        if (verb, option) == (WILL, TIMING_MARK):  # This answers a ping.
            return b""
        yes, no, supported = (DO, DONT, {ECHO, SGA}) if verb in (WILL, WONT) else (WILL, WONT, {NAWS})
        turn_on = verb in (WILL, DO)
        if option not in supported or not self._terminal.supports_raw_mode:
            return IAC + no + option if turn_on else b""
        if turn_on == (option in self._agreed):
            return b""
        self._agreed ^= {option}
        self._terminal.set_raw(ECHO in self._agreed)
        answer = IAC + (yes if turn_on else no) + option
        return answer + self.size_report() if option == NAWS else answer


def _subnegotiation(option: bytes, body: bytes) -> bytes:
    return IAC + SB + option + escape_iac(body) + IAC + SE
