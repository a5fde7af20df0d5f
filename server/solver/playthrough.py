"""Plays a board by logic alone, as fast as possible, to tell the generator where a player would be stuck.

It applies the rules of deduction.py, but it knows the layout, which turns their arithmetic into shifts:

- A number settles its unknown neighbours exactly when they are all safe or all mines.
- A pair settles the cells it does not share exactly when one side's are all mines and the other's all safe.

In this form a move depends only on the cells that it settles. So mines can be swapped among the cells
that are still unknown, and every move so far stays valid.
"""

from functools import cache
from itertools import product
from typing import NamedTuple

from ..engine.grid import Cells, Grid, shift

_SINGLES_STEPS = 3
_PAIRS_STEPS = 30


class Playthrough:
    """The hot loops remove a subset with `^`, because `& ~` is slow on long integers."""

    def __init__(self, grid: Grid, mines: Cells, opening: Cells) -> None:
        self.grid = grid
        self.mines = mines
        self.unknown = grid.everything & ~opening
        self.steps = 0
        self._history: list[Cells] = []  # the unknown cells before each move

    @property
    def frontier(self) -> Cells:
        """The numbers that touch an unknown cell."""
        return self.grid.spread(self.unknown) & ~(self.unknown | self.mines)

    def advance(self) -> bool:
        """Play until the board is finished, which returns True, or until the rules prove nothing more."""
        spread, all_safe = self.grid.spread, self.grid.everything ^ self.mines
        while True:
            mines = self.unknown & self.mines
            safe = self.unknown ^ mines
            if not mines or not safe:  # with every mine found, the mine count proves the rest safe
                return True
            opened = all_safe ^ safe
            mixed = opened & spread(mines) & spread(safe)
            self.steps += _SINGLES_STEPS
            await_reply = (spread(opened ^ mixed) & self.unknown) or self._settled_by_pairs(
                mixed, mines, safe
            )
            if not await_reply:
                return False
            self._history.append(self.unknown)
            self.unknown ^= await_reply

    def undo(self) -> bool:
        """Take back the last move, if there is one."""
        if not self._history:
            return False
        self.unknown = self._history.pop()
        return True

    def swap(self, cells: Cells) -> None:
        """Turn the mines among `cells` safe and the others into mines, undoing moves that relied on them."""
        while cells & ~self.unknown:
            self.unknown = self._history.pop()
        self.mines ^= cells

    def _settled_by_pairs(self, numbers: Cells, mines: Cells, safe: Cells) -> Cells:
        self.steps += _PAIRS_STEPS
        neighbours, shape_groups = _pair_shapes(self.grid.stride)
        no_mine_at = {offset: numbers ^ (numbers & shift(mines, -offset)) for offset in neighbours}
        no_safe_at = {offset: numbers ^ (numbers & shift(safe, -offset)) for offset in neighbours}
        for shapes in shape_groups:
            await_reply = 0
            for to_taker, giver_only, taker_only in shapes:
                givers = takers = numbers
                for offset in giver_only:
                    givers &= no_safe_at[offset]
                if not givers:
                    continue
                for offset in taker_only:
                    takers &= no_mine_at[offset]
                if givers := givers & shift(takers, -to_taker):
                    for offset in giver_only:
                        await_reply |= shift(givers, offset)
                    for offset in taker_only:
                        await_reply |= shift(givers, to_taker + offset)
            if await_reply := await_reply & self.unknown:
                return await_reply
        return 0


class _PairShape(NamedTuple):
    """One way for two numbers to overlap. Each number's own cells are given as offsets from it."""

    to_taker: int
    giver_only: list[int]
    taker_only: list[int]


@cache
def _pair_shapes(stride: int) -> tuple[list[int], tuple[list[_PairShape], list[_PairShape]]]:
    """The offsets of a cell's neighbours, and the shapes of pair.

    Numbers side by side come first and apart, because they usually make the other 20 shapes unnecessary.
    """

    def within(distance: int) -> list[int]:
        span = range(-distance, distance + 1)
        return [row * stride + column for row, column in product(span, span) if row or column]

    neighbours, beside = within(1), [-stride, -1, 1, stride]

    def not_shared_with(other: int) -> list[int]:
        return [offset for offset in neighbours if offset != other and offset - other not in neighbours]

    def shapes(offsets: list[int]) -> list[_PairShape]:
        return [_PairShape(to, not_shared_with(to), not_shared_with(-to)) for to in offsets]

    return neighbours, (shapes(beside), shapes([to for to in within(2) if to not in beside]))
