"""Writes EVF version 4, the replay file that analysers open. EVF records a mouse, so moves become clicks."""

import struct
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

_VERSION = 4
_WON = 0x80
_NO_QUESTION_MARKS = 0x80
_CELL_PIXELS = 16
_STANDARD, _NO_GUESS = 0, 5
_NO_COUNTRY = b"XX"
_LONG_GAP = 0xFF
_NONE = bytes(2)  # A count or a length of zero, for a part that is left out.


class EvfGesture(Enum):
    """The sequence of mouse events that stands for one kind of move in an EVF file.

    2 and 3 press and release the left button, and 4 and 5 the right.
    """

    DIG = 2, 3
    FLAG = 4, 5
    CHORD = 2, 4, 3, 5


class EvfMove(NamedTuple):
    """One move of an EVF replay: its time, its mouse gesture and its cell."""

    seconds: float
    gesture: EvfGesture
    row: int
    column: int


@dataclass(frozen=True, slots=True)
class EvfGame:
    """A finished game, with all that its EVF replay file holds.

    `moves` includes the first cell, whoever opened it.
    """

    width: int
    height: int
    mines: Collection[tuple[int, int]]  # Each is a row and a column, from 0.
    moves: Sequence[EvfMove]
    won: bool
    no_guess: bool
    bbbv: int
    seconds: float
    ended: float  # Unix time
    program: str
    player: str
    id: str

    def encode(self) -> bytes:
        """Return the bytes of the game's EVF file."""
        names = b"".join(f"{name}\0".encode() for name in (self.program, self.player, "", self.id))
        return b"".join((self._header(), names, _NONE, self._board(), _NONE, *self._events(), b"\0", _NONE))

    def _header(self) -> bytes:
        return struct.pack(
            ">BBBBBHBHHI2sQQ",
            _VERSION,
            _WON if self.won else 0,
            _NO_QUESTION_MARKS,
            self.height,
            self.width,
            len(self.mines),
            _CELL_PIXELS,
            _NO_GUESS if self.no_guess else _STANDARD,
            self.bbbv,
            _milliseconds(self.seconds),
            _NO_COUNTRY,
            round((self.ended - self.seconds) * 1e6),
            round(self.ended * 1e6),
        )

    def _board(self) -> bytes:
        board = bytearray((self.width * self.height + 7) // 8)
        for row, column in self.mines:
            byte, bit = divmod(row * self.width + column, 8)
            board[byte] |= 0x80 >> bit
        return bytes(board)

    def _events(self) -> Iterator[bytes]:
        """Yield the mouse events, each with the change in time and position since the one before."""
        time = 0
        x, y = 0, 0
        for number, move in enumerate(self.moves):
            gap = max(_milliseconds(move.seconds) - time, 0)
            if number == 0:  # The file cannot start with a long gap, so the next move makes up the time.
                gap = min(gap, 0xFF)
            time += gap
            while gap > 0xFF:
                skipped = min(gap, 0xFFFF)
                yield struct.pack(">BH", _LONG_GAP, skipped)
                gap -= skipped
            to_x, to_y = (index * _CELL_PIXELS + _CELL_PIXELS // 2 for index in (move.column, move.row))
            for event in move.gesture.value:
                yield struct.pack(">BBhh", event, gap, to_x - x, to_y - y)
                gap = 0
                x, y = to_x, to_y


def _milliseconds(seconds: float) -> int:
    """Convert seconds to milliseconds, capped at 49 days, which a game left waiting can exceed."""
    return min(round(seconds * 1000), 0xFFFFFFFF)
