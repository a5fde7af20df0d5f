"""Plays a board by logic alone, as fast as possible, to tell the generator where a player would be stuck.

It applies the rules of deduction.py, but it knows the layout, which turns their arithmetic into shifts:

- A number settles its unknown neighbours exactly when they are all safe or all mines.
- A pair settles the cells it does not share exactly when one side's are all mines and the other's all safe.

In this form a step depends only on the cells that it settles. So mines can move among the cells that are
still unknown, and every step so far stays valid.
"""

from functools import cache
from itertools import product
from typing import NamedTuple

from .grid import Cells, Grid


class Playthrough:
    def __init__(self, grid: Grid, mines: Cells, opened: Cells) -> None:
        self.grid = grid
        self.mines = mines
        self.unknown = grid.everything & ~opened
        self.steps = 0
        self._history: list[Cells] = []  # the unknown cells before each step

    @property
    def opened(self) -> Cells:
        return self.grid.everything & ~(self.unknown | self.mines)

    def advance(self) -> bool:
        """Play until the board is finished, which returns True, or until the rules prove nothing more."""
        # Once every mine is found, the mine count proves that the rest is safe.
        while self.unknown & self.mines and self.unknown & ~self.mines:
            settled = self._settled_by_singles() or self._settled_by_pairs()
            if not settled:
                return False
            self._history.append(self.unknown)
            self.unknown &= ~settled
        return True

    def undo(self) -> bool:
        """Take back the last step, if there is one."""
        if not self._history:
            return False
        self.unknown = self._history.pop()
        return True

    def swap(self, cells: Cells) -> None:
        """Turn the mines among `cells` safe and the others into mines, undoing steps that relied on them."""
        while cells & ~self.unknown:
            self.unknown = self._history.pop()
        self.mines ^= cells

    def _settled_by_singles(self) -> Cells:
        self.steps += _SINGLES_STEPS
        spread, unknown = self.grid.spread, self.unknown
        undecided = spread(unknown & self.mines) & spread(unknown & ~self.mines)
        return spread(self.opened & ~undecided) & unknown

    def _settled_by_pairs(self) -> Cells:
        self.steps += _PAIRS_STEPS
        frontier = self.opened & self.grid.spread(self.unknown)
        mines, safe = self.unknown & self.mines, self.unknown & ~self.mines
        neighbours, shapes = _pair_shapes(self.grid.stride)
        no_mine_at = {offset: ~_shift(mines, -offset) for offset in neighbours}
        no_safe_at = {offset: ~_shift(safe, -offset) for offset in neighbours}
        settled = 0
        for to_taker, giver_only, taker_only in shapes:
            givers = takers = frontier
            for offset in giver_only:
                givers &= no_safe_at[offset]
            for offset in taker_only:
                takers &= no_mine_at[offset]
            if givers := givers & _shift(takers, -to_taker):
                for offset in giver_only:
                    settled |= _shift(givers, offset)
                for offset in taker_only:
                    settled |= _shift(givers, to_taker + offset)
        return settled & self.unknown


_SINGLES_STEPS = 4
_PAIRS_STEPS = 50


class _PairShape(NamedTuple):
    """One way for two numbers to overlap. Each number's own cells are given as offsets from it."""

    to_taker: int
    giver_only: list[int]
    taker_only: list[int]


@cache
def _pair_shapes(stride: int) -> tuple[list[int], list[_PairShape]]:
    """The offsets of a cell's neighbours, and every shape of pair."""

    def within(distance: int) -> list[int]:
        span = range(-distance, distance + 1)
        return [row * stride + column for row, column in product(span, span) if row or column]

    neighbours = within(1)

    def not_shared_with(other: int) -> list[int]:
        return [offset for offset in neighbours if offset != other and offset - other not in neighbours]

    return neighbours, [_PairShape(to, not_shared_with(to), not_shared_with(-to)) for to in within(2)]


def _shift(cells: Cells, offset: int) -> Cells:
    return cells << offset if offset > 0 else cells >> -offset
