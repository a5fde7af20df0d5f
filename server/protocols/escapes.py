"""Where an escape sequence ends."""

ESC, BEL = 0x1B, 0x07
MAX_ESCAPE_BYTES = 64

_STRINGS = b"]P^_"  # these run on to BEL or ESC \
_KEYS = b"[O"


class EscapeSequence:
    """One escape sequence, collected a byte at a time after its ESC."""

    __slots__ = ("_introducers", "body", "done", "taken_for_key")

    def __init__(self, keys_only: bool) -> None:
        self._introducers = _KEYS if keys_only else _KEYS + _STRINGS  # Escape, then P, must not swallow keys
        self.body = b""
        self.done = False
        self.taken_for_key = False  # the ESC has been acted on as a press of Escape

    @property
    def overflowed(self) -> bool:
        return len(self.body) >= MAX_ESCAPE_BYTES

    def add(self, byte: int) -> bool:
        """False if the byte belongs to what follows instead, as after a press of the Escape key."""
        body = self.body
        if not body:
            if byte not in self._introducers:
                return False
        elif body.startswith(b"[M"):  # an old-style mouse report, followed by three bytes of any value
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


Escape = EscapeSequence  # old name
