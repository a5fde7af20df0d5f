"""The moves of one game, with their times."""

from array import array
from collections.abc import Iterator

from ..engine.classic import Move, Step, Verb

_VERBS = Verb.DIG, Verb.FLAG, Verb.UNFLAG
_CELL_BITS, _VERB_BITS = 11, 2


class MoveLog:
    """Eight bytes a move, since every game in play has one. A list of Steps would take twelve times that."""

    __slots__ = ("_packed",)

    def __init__(self) -> None:
        self._packed = array("Q")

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
