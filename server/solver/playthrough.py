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

from ..engine.grid import Cells, Grid, shift_cells

_SINGLES_STEPS = 3
_PAIRS_STEPS = 30


class LogicPlaythrough:
    """A simulated game that uses logic alone, to find whether a known board needs a guess.

    This is the generator's hot path. It removes a subset with `^`, because `& ~` is slow on long integers.
    """

    def __init__(self, grid: Grid, mines: Cells, opening: Cells) -> None:
        self.grid = grid
        self.mines = mines
        self.unknown = grid.all_cells & ~opening
        self.steps = 0
        self._history: list[Cells] = []  # This holds the unknown cells before each move.

    @property
    def frontier(self) -> Cells:
        """The numbers that touch an unknown cell."""
        return self.grid.with_neighbours(self.unknown) & ~(self.unknown | self.mines)

    def play_until_stuck(self) -> bool:
        """Play until the rules prove nothing more, and return whether the board is finished."""
        with_neighbours = self.grid.with_neighbours
        all_safe = self.grid.all_cells ^ self.mines
        while True:
            mines = self.unknown & self.mines
            safe = self.unknown ^ mines
            if not mines or not safe:  # With every mine found, the mine count proves the rest safe.
                return True
            opened = all_safe ^ safe
            mixed = opened & with_neighbours(mines) & with_neighbours(safe)
            self.steps += _SINGLES_STEPS
            settled = (with_neighbours(opened ^ mixed) & self.unknown) or self._settled_by_pairs(
                mixed, mines, safe
            )
            if not settled:
                return False
            self._history.append(self.unknown)
            self.unknown ^= settled

    def undo(self) -> bool:
        """Take back the last move, and return whether there was one."""
        if not self._history:
            return False
        self.unknown = self._history.pop()
        return True

    def toggle_mines(self, cells: Cells) -> None:
        """Turn the mines among `cells` safe and the others into mines, undoing moves that relied on them."""
        while cells & ~self.unknown:
            self.unknown = self._history.pop()
        self.mines ^= cells

    def _settled_by_pairs(self, numbers: Cells, mines: Cells, safe: Cells) -> Cells:
        """Return cells that pairs of `numbers` settle, trying each shape of pair on the whole board."""
        self.steps += _PAIRS_STEPS
        neighbours, shape_groups = _pair_shapes(self.grid.stride)
        no_mine_at = {offset: numbers ^ (numbers & shift_cells(mines, -offset)) for offset in neighbours}
        no_safe_at = {offset: numbers ^ (numbers & shift_cells(safe, -offset)) for offset in neighbours}
        for shapes in shape_groups:
            settled = 0
            for to_safe_side, mine_offsets, safe_offsets in shapes:
                mine_sides = safe_sides = numbers
                for offset in mine_offsets:
                    mine_sides &= no_safe_at[offset]
                if not mine_sides:
                    continue
                for offset in safe_offsets:
                    safe_sides &= no_mine_at[offset]
                if mine_sides := mine_sides & shift_cells(safe_sides, -to_safe_side):
                    for offset in mine_offsets:
                        settled |= shift_cells(mine_sides, offset)
                    for offset in safe_offsets:
                        settled |= shift_cells(mine_sides, to_safe_side + offset)
            if settled := settled & self.unknown:
                return settled
        return 0


class _PairShape(NamedTuple):
    """One way for two numbers to overlap. Each number's own cells are given as offsets from it."""

    to_safe_side: int
    mine_offsets: list[int]
    safe_offsets: list[int]


@cache
def _pair_shapes(stride: int) -> tuple[list[int], tuple[list[_PairShape], list[_PairShape]]]:
    """Return the offsets of a cell's neighbours, and the shapes of pair in two groups.

    Numbers side by side form the first group, because they usually make the other 20 shapes unnecessary.
    """

    def within(distance: int) -> list[int]:
        span = range(-distance, distance + 1)
        return [row * stride + column for row, column in product(span, span) if row or column]

    neighbours = within(1)
    beside = [-stride, -1, 1, stride]

    def not_shared_with(other: int) -> list[int]:
        return [offset for offset in neighbours if offset != other and offset - other not in neighbours]

    def shapes(offsets: list[int]) -> list[_PairShape]:
        return [_PairShape(to, not_shared_with(to), not_shared_with(-to)) for to in offsets]

    return neighbours, (shapes(beside), shapes([to for to in within(2) if to not in beside]))
