"""The moves of one game, with their times."""

import struct
import zlib
from array import array
from collections.abc import Iterable, Iterator

from ..engine.classic import Move, Step, Verb

_VERBS = Verb.DIG, Verb.FLAG, Verb.UNFLAG
_CELL_BITS, _VERB_BITS = 11, 2  # logs are stored, so these never change


class MoveLog:
    """Eight bytes a move, since every game in play has one. A list of Steps would take twelve times that."""

    __slots__ = ("_packed",)

    def __init__(self, packed: Iterable[int] = ()) -> None:
        self._packed = array("Q", packed)

    def __len__(self) -> int:
        return len(self._packed)

    def __iter__(self) -> Iterator[Step]:
        for packed in self._packed:
            rest, cell = divmod(packed, 1 << _CELL_BITS)
            milliseconds, verb = divmod(rest, 1 << _VERB_BITS)
            yield Step(milliseconds / 1000, _VERBS[verb], cell)

    def add(self, seconds: float, moves: list[Move]) -> None:
        when = round(seconds * 1000) << _VERB_BITS
        for verb, cell in moves:
            self._packed.append((when | _VERBS.index(verb)) << _CELL_BITS | cell)

    def copy(self) -> "MoveLog":
        return MoveLog(self._packed)

    def pack(self) -> bytes:
        """About three bytes a move: bytes in the same place of each are much alike, so they go together."""
        plain = struct.pack(f"<{len(self)}Q", *self._packed)
        return zlib.compress(b"".join(plain[place::8] for place in range(8)))

    @classmethod
    def unpack(cls, packed: bytes) -> "MoveLog":
        """Raises ValueError if it is damaged."""
        try:
            by_place = zlib.decompress(packed)
        except zlib.error as error:
            raise ValueError(error) from None
        count = len(by_place) // 8
        return cls(int.from_bytes(by_place[move::count], "little") for move in range(count))
