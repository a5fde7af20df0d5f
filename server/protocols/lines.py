"""The buffer for a line of input that is still being typed."""

from .events import LineFault

MAX_LINE_BYTES = 1024
BYTE_ORDER_MARK = "\ufeff"


class LineBuffer:
    """The bytes of a line that has not ended yet, or the reason why it will be refused."""

    __slots__ = ("_fault", "_typed")

    def __init__(self) -> None:
        self._typed = b""
        self._fault: LineFault | None = None

    @property
    def has_received_input(self) -> bool:
        """Return whether anything has been typed on this line."""
        return bool(self._typed or self._fault)

    def append(self, text: bytes) -> None:
        """Add typed bytes to the line, and reject the line if they make it too long."""
        if len(self._typed) + len(text) > MAX_LINE_BYTES:
            self.reject(LineFault.TOO_LONG)
        elif not self._fault:
            self._typed += text

    def backspace(self) -> None:
        """Delete the last character, or the last byte if that is not valid UTF-8."""
        self._typed = self._typed.decode(errors="surrogateescape")[:-1].encode(errors="surrogateescape")

    def reject(self, fault: LineFault) -> None:
        """Mark the line as bad and discard it up to its end, so that its tail is never read as a move."""
        self._typed = b""
        self._fault = self._fault or fault

    def finish(self) -> str | LineFault:
        """Return the line as text, or the reason why it is refused."""
        try:
            return self._fault or self._typed.decode().removeprefix(BYTE_ORDER_MARK)
        except UnicodeDecodeError:
            return LineFault.NOT_UTF8
