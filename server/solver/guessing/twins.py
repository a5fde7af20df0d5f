"""Finds 50/50s, both those that are certain and those that may be forming.

Two layouts are twins if they differ by a swap of mines that no cell outside the swap could see. No play wins
both, so a guess that loses just one of them has lost nothing.
"""

from collections.abc import Iterator
from typing import NamedTuple

from ...engine.grid import Cells, Grid, cells_in, set_of, shift
from ..budget import Budget
from ..counting import Census, ratio
from ..deduction import Constraint

_SWAP_STEPS = 4


class Swap(NamedTuple):
    """Mines in `one` and none in `other` look just like the reverse, as long as `screen` is all mines."""

    one: Cells
    other: Cells
    screen: Cells

    @property
    def cells(self) -> Cells:
        return self.one | self.other


def twin_shares(grid: Grid, census: Census, mines: Cells, budget: Budget) -> dict[Swap, float]:
    """For each swap, the share of all layouts that is sure to be lost to it: one of every two twins."""
    shares: dict[Swap, float] = {}
    counted: dict[tuple[int, ...], float] = {}
    for swap in _swaps(grid, census.unknown, mines):
        budget.spend(_SWAP_STEPS)
        mined, clear = swap.one | swap.screen, swap.other
        # Cells that touch no number are all alike, so one count serves for many swaps.
        kind = mined & ~census.interior, clear & ~census.interior, mined.bit_count(), clear.bit_count()
        if kind not in counted:
            facts = [Constraint(-1, mined, mined.bit_count()), Constraint(-1, clear, 0)]
            counted[kind] = ratio(census.given(facts, budget).size, census.size)
        if counted[kind]:
            shares[swap] = counted[kind]
    return shares


def _swaps(grid: Grid, unknown: Cells, mines: Cells) -> Iterator[Swap]:
    """Swaps within a pair or a square of cells, where at most two more mines would complete the screen."""
    down = grid.stride
    shapes = [  # the offsets of a swap's three parts from its first cell
        ([0], [1], [row + column for row in (-down, 0, down) for column in (-1, 2)]),
        ([0], [down], [row + column for row in (-down, 2 * down) for column in (-1, 0, 1)]),
        ([0, down + 1], [1, down], [row + column for row in (-down, 2 * down) for column in (-1, 2)]),
    ]
    safe = grid.everything & ~(unknown | mines)
    for one, other, screen in shapes:
        firsts = unknown
        for offset in one + other:
            firsts &= unknown >> offset
        missing_one = missing_two = 0
        for offset in screen:
            missing = shift(unknown, -offset)
            firsts &= ~(shift(safe, -offset) | missing_two & missing)
            missing_two |= missing_one & missing
            missing_one |= missing
        for first in cells_in(firsts):
            parts = ((first + at for at in part if first + at >= 0) for part in (one, other, screen))
            yield Swap(*(set_of(part) & unknown for part in parts))
