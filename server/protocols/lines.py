"""A line as it is being typed."""

from .events import BadLine

MAX_LINE_BYTES = 1024
BYTE_ORDER_MARK = "\ufeff"


class LineBuffer:
    """The bytes of a line that has not ended yet, or the reason why it will be refused."""

    __slots__ = ("_fault", "_typed")

    def __init__(self) -> None:
        self._typed = b""
        self._fault: BadLine | None = None

    @property
    def begun(self) -> bool:
        return bool(self._typed or self._fault)

    def type(self, text: bytes) -> None:
        if len(self._typed) + len(text) > MAX_LINE_BYTES:
            self.reject(BadLine.TOO_LONG)
        elif not self._fault:
            self._typed += text

    def erase(self) -> None:
        """Take back one character, or one byte that is not part of any."""
        self._typed = self._typed.decode(errors="surrogateescape")[:-1].encode(errors="surrogateescape")

    def reject(self, fault: BadLine) -> None:
        """Drop the line, and the rest of it too: a tail must never be read as a move."""
        self._typed, self._fault = b"", self._fault or fault

    spoil = reject  # old name

    def finish(self) -> str | BadLine:
        try:
            return self._fault or self._typed.decode().removeprefix(BYTE_ORDER_MARK)
        except UnicodeDecodeError:
            return BadLine.NOT_UTF8
