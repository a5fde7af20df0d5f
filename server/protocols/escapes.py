"""Finds where a terminal's escape sequence ends."""

ESC, BEL = 0x1B, 0x07
MAX_ESCAPE_BYTES = 64

_STRINGS = b"]P^_"  # A sequence that starts with one of these runs on to BEL, or to ESC and a backslash.
_KEYS = b"[O"


class EscapeSequenceReader:
    """One terminal escape sequence from a client, collected a byte at a time after its ESC."""

    __slots__ = ("_introducers", "body", "done", "taken_for_key")

    def __init__(self, keys_only: bool) -> None:
        # When keys are read, pressing Escape and then P must not swallow the keys that follow.
        self._introducers = _KEYS if keys_only else _KEYS + _STRINGS
        self.body = b""
        self.done = False
        self.taken_for_key = False  # The ESC has been acted on as a press of Escape.

    @property
    def is_too_long(self) -> bool:
        """Return whether the sequence has grown too long to be a real one."""
        return len(self.body) >= MAX_ESCAPE_BYTES

    def add(self, byte: int) -> bool:
        """Add a byte to the sequence. Return False if it is no part of it, as after the Escape key."""
        body = self.body
        if not body:
            if byte not in self._introducers:
                return False
        elif body.startswith(b"[M"):  # An old-style mouse report has three more bytes, of any value.
            self.done = len(body) == 4
        elif body[0] in _STRINGS and byte in (BEL, ESC):
            self.done = byte == BEL
        elif byte < 0x20:
            return False
        elif body[0] in _STRINGS:
            self.done = body[-1] == ESC
        else:
            # The Linux console's function keys start "[[", so that second bracket ends nothing.
            self.done = byte >= 0x40 and body + bytes([byte]) not in (b"[M", b"[[")
        self.body += bytes([byte])
        return True
