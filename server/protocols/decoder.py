"""Decodes a client's bytes into events, which are the same however the bytes are split across packets.

Events are pulled one at a time, because acting on one can change what the next bytes mean: after
`screen` they are keys, not a line. Each byte passes three stages: telnet, escape sequences, then text.
"""

import re

from . import telnet
from .escapes import ESC, EscapeSequenceReader
from .events import Event, Interrupt, Key, LineFault, PrivateSubnegotiation
from .keys import KeyReader
from .lines import MAX_LINE_BYTES, LineBuffer

NUL, CTRL_C, CTRL_D, BACKSPACE, LF, CR, DEL = 0, 3, 4, 8, 10, 13, 127

_TEXT = re.compile(rb"[^\x03\x04\x08\n\r\x1b\x7f\xff]+")

_PRIVATE_MESSAGE = re.compile(rb"\xff\xfa%c([^\xff]{0,200})\xff\xf0" % telnet.PRIVATE)


class InputDecoder:
    """An incremental parser of one connection's input, which gives whole lines or single key presses."""

    __slots__ = ("_after_cr", "_command", "_escape", "_keys", "_line", "unread", "wants_crlf")

    def __init__(self) -> None:
        self.unread = b""  # The caller appends what arrives, and calls `next_event` until this is empty.
        self.wants_crlf = False  # Whether the client has sent a CR or spoken telnet.
        self._after_cr = False
        self._command: telnet.TelnetCommandReader | None = None
        self._escape: EscapeSequenceReader | None = None
        self._line: LineBuffer | None = None
        self._keys: KeyReader | None = None

    def set_key_mode(self, on: bool) -> None:
        """Switch between reading single keys and whole lines, and discard any unfinished line."""
        self._keys = KeyReader() if on else None
        self._line = None

    @property
    def is_escape_byte_pending(self) -> bool:
        """Return whether the last byte was ESC, which may be the Escape key or the start of a sequence."""
        return self._escape is not None and not self._escape.body and not self._escape.taken_for_key

    def take_lone_escape(self) -> bool:
        """Treat a waiting ESC as a press of the Escape key, and return whether there was one.

        The sequence stays open, so that the rest of a late mouse report is not read as keys.
        """
        if not (self._escape and self.is_escape_byte_pending):
            return False
        self._escape.taken_for_key = True
        return True

    def next_event(self) -> Event | None:
        """Consume a little of `unread`, and return the event that this completes, if any."""
        unread = self.unread
        if not (self._command or self._escape or self._after_cr):
            # A measured hot path. A whole key, a whole line, or text that no stage would act on, is taken
            # at once instead of a byte at a time.
            if self._keys:
                size = 3 if unread[0] == ESC else 1
                if key := self._keys.plain_keys.get(unread[:size]):
                    self.unread = unread[size:]
                    return key
                return self._take_private_message() or self._take_byte()
            line, ended, rest = unread.partition(b"\n")
            if ended and not self._line and len(line) <= MAX_LINE_BYTES and line.isascii():
                whole = line.decode()
                if whole.isprintable():
                    self.unread = rest
                    return whole
                if whole[-1] == "\r" and whole[:-1].isprintable():
                    self.unread = rest
                    self.wants_crlf = True
                    return whole[:-1]
            if text := _TEXT.match(unread):
                self.unread = unread[text.end() :]
                self._buffer().append(text[0])
                return None
            return self._take_private_message() or self._take_byte()
        return self._take_byte()

    def finish_line(self) -> Event | None:
        """End the line that is being typed, and return it. At the end of input, it needs no newline."""
        line = self._line
        self._line = None
        return line.finish() if line and line.has_received_input else None

    def _take_private_message(self) -> PrivateSubnegotiation | None:
        """Take a whole message of the private channel, if one is next. One heads each numbered input."""
        if not (message := _PRIVATE_MESSAGE.match(self.unread)):
            return None
        self.unread = self.unread[message.end() :]
        self.wants_crlf = True
        return PrivateSubnegotiation(message[1])

    def _take_byte(self) -> Event | None:
        byte = self.unread[0]
        self.unread = self.unread[1:]
        return self._telnet_byte(byte)

    def _telnet_byte(self, byte: int) -> Event | None:
        """Take a byte if it belongs to a telnet command, and otherwise pass it to the next stage."""
        command = self._command
        if not command:
            if byte != telnet.IAC:
                return self._escape_byte(byte)
            self._command = telnet.TelnetCommandReader()
            return None
        if not command.has_received_input and not telnet.FIRST_COMMAND <= byte < telnet.IAC:
            self._command = None  # That IAC was a stray byte, or is doubled to stand for one.
            self._reject_line(LineFault.NOT_UTF8)
            return None if byte == telnet.IAC else self._escape_byte(byte)
        if command.is_too_long and byte in (CR, LF):
            self._command = None
            self._reject_line(LineFault.LONG_SEQUENCE)
            return self._escape_byte(byte)
        self.wants_crlf = True
        if not command.has_received_input and byte in (telnet.EC, telnet.EL):
            self._command = None
            return self._erase(whole_line=byte == telnet.EL)
        event = command.add(byte)
        if command.done:
            self._command = None
        return event

    def _escape_byte(self, byte: int) -> Event | None:
        """Take a byte if it interrupts or belongs to an escape sequence, and otherwise pass it on."""
        after_cr = self._after_cr
        self._after_cr = byte == CR
        if after_cr and byte in (LF, NUL):
            return None
        if byte in (CTRL_C, CTRL_D):
            return Interrupt()
        escape = self._escape
        self._escape = None
        if escape and byte not in (CR, LF) and escape.add(byte):
            if escape.done:
                return self._keys.read_sequence(escape.body) if self._keys else None
            if escape.is_too_long:
                self._reject_line(LineFault.LONG_SEQUENCE)
            else:
                self._escape = escape
            return None
        if escape and not escape.body and not escape.taken_for_key and self._keys:
            self.unread = bytes([byte]) + self.unread  # This byte is the next key, so read it again.
            self._after_cr = False
            return Key("escape")
        if byte == ESC:
            self._escape = EscapeSequenceReader(keys_only=self._keys is not None)
            return None
        return self._text_byte(byte)

    def _text_byte(self, byte: int) -> Event | None:
        """Take a byte as a key, or as part of the line that is being typed."""
        if byte == CR:
            self.wants_crlf = True
        if self._keys:
            return self._keys.read_byte(byte)
        if byte in (CR, LF):
            return self.finish_line() or ""
        if byte in (BACKSPACE, DEL):
            self._buffer().backspace()
        else:
            self._buffer().append(bytes([byte]))
        return None

    def _erase(self, whole_line: bool) -> Key | None:
        if self._keys:
            return Key("ctrl-u" if whole_line else "backspace")
        if whole_line:
            self._line = None
        else:
            self._buffer().backspace()
        return None

    def _buffer(self) -> LineBuffer:
        self._line = self._line or LineBuffer()
        return self._line

    def _reject_line(self, fault: LineFault) -> None:
        if not self._keys:
            self._buffer().reject(fault)
