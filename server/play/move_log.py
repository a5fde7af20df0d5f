"""The log of one game's moves with their times, and the packed form in which it is stored."""

import struct
import zlib
from array import array
from collections.abc import Iterable, Iterator
from itertools import accumulate
from operator import sub

from ..engine.classic import ClassicGame, Move, MoveKind, TimedMove

_VERBS = MoveKind.DIG, MoveKind.FLAG, MoveKind.UNFLAG
# Logs are stored, so these widths must never change.
_CELL_BITS = 11
_VERB_BITS = 2
_MOVE_BITS = _CELL_BITS + _VERB_BITS
_MOVE_MASK = (1 << _MOVE_BITS) - 1


class MoveLog:
    """The moves of one game in order, each with the time at which it was made.

    Every game in play has a log, so a move is packed into eight bytes: its time, verb and cell. A list of
    `TimedMove`s would take twelve times that.
    """

    __slots__ = ("_line_starts", "_packed")

    def __init__(self, packed: Iterable[int] = ()) -> None:
        self._packed = array("Q", packed)
        self._line_starts = array("H")  # Only undo needs these, so they are neither copied nor stored.

    def __len__(self) -> int:
        return len(self._packed)

    def __iter__(self) -> Iterator[TimedMove]:
        for packed in self._packed:
            rest, cell = divmod(packed, 1 << _CELL_BITS)
            milliseconds, verb = divmod(rest, 1 << _VERB_BITS)
            yield TimedMove(milliseconds / 1000, _VERBS[verb], cell)

    def add_line(self, seconds: float, moves: list[Move]) -> None:
        """Append one line's moves, which were made `seconds` into the game."""
        self._line_starts.append(len(self._packed))
        when = round(seconds * 1000) << _VERB_BITS
        for verb, cell in moves:
            self._packed.append((when | _VERBS.index(verb)) << _CELL_BITS | cell)

    def undo_last_line(self, keep: int) -> int:
        """Remove the last line's moves, except any among the first `keep`, and return how many went."""
        start = max(self._line_starts.pop(), keep) if self._line_starts else len(self)
        dropped = len(self._packed[start:])
        del self._packed[start:]
        return dropped

    def moves(self) -> list[Move]:
        """Return the logged moves without their times."""
        return [step.move for step in self]

    def replay_on(self, game: ClassicGame) -> ClassicGame:
        """Play every logged move on a game, and return that game."""
        for move in self.moves():
            game.play([move])  # Moves go one at a time, since a line stops at a mine.
        return game

    def truncated_to(self, count: int) -> "MoveLog":
        """Return a new log of only the first `count` moves."""
        return MoveLog(self._packed[:count])

    def copy(self) -> "MoveLog":
        """Return an independent log of the same moves, whose lines cannot be undone."""
        return MoveLog(self._packed)

    def pack(self, *, quickly: bool = False) -> bytes:
        """Compress the log into bytes for storage, at about three bytes a move.

        Each move is stored with the pause before it. The first bytes of all moves come first, then the
        second bytes, and so on, because bytes of a kind deflate well together.

        Packing `quickly` gives a few more bytes in one call to zlib. Each call lets go of the interpreter's
        lock, which the database's thread can take 5 ms to get back from a busy event loop.
        """
        times = [0, *(packed >> _MOVE_BITS for packed in self._packed)]
        pauses = struct.pack(f"<{len(self)}q", *map(sub, times[1:], times))
        moves = struct.pack(f"<{len(self)}H", *(packed & _MOVE_MASK for packed in self._packed))
        columns = moves[::2], moves[1::2], pauses[::8], b"".join(pauses[place::8] for place in range(1, 8))
        if quickly:
            return zlib.compress(b"".join(columns), 1)
        deflater = zlib.compressobj()
        return (
            b"".join(deflater.compress(part) + deflater.flush(zlib.Z_BLOCK) for part in columns)
            + deflater.flush()
        )

    @classmethod
    def unpack(cls, packed: bytes) -> "MoveLog":
        """Return the log that `pack` made these bytes from. Raise ValueError if they are damaged."""
        try:
            by_place = zlib.decompress(packed)
        except zlib.error as error:
            raise ValueError(error) from None
        count = len(by_place) // 10
        entries = [int.from_bytes(by_place[move::count], "little", signed=True) for move in range(count)]
        times = accumulate(entry >> 16 for entry in entries)
        return cls(
            time << _MOVE_BITS | entry & _MOVE_MASK for time, entry in zip(times, entries, strict=True)
        )
