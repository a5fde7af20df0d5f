"""Finds 50/50s, both those that are certain and those that may be forming.

A 50/50 is two layouts that differ by a swap of mines which changes no number outside the swap. No play can
tell them apart in time, so none wins both, and a guess that loses just one of them has lost nothing.
"""

from collections.abc import Iterator
from typing import NamedTuple

from ..engine.grid import Cell, Cells, Grid, cells_in, shift_cells, to_cell_set
from .budget import WorkBudget
from .counting import PossibleLayouts, to_probability
from .deduction import Constraint, Deductions

_SWAP_STEPS = 4


class FiftyFiftySwap(NamedTuple):
    """Two sets of cells that could exchange their mines without changing any other cell's number.

    Mines in `one` and none in `other` look just like the reverse, as long as `walls` is all mines.
    """

    one: Cells
    other: Cells
    walls: Cells

    @property
    def cells(self) -> Cells:
        """The cells on both sides of the swap."""
        return self.one | self.other


def fifty_fifty_risks(
    grid: Grid, possible: PossibleLayouts, mines: Cells, budget: WorkBudget
) -> dict[FiftyFiftySwap, float]:
    """Return each possible 50/50, with the share of all layouts that are sure to be lost to it."""
    shares: dict[FiftyFiftySwap, float] = {}
    counted: dict[tuple[int, ...], float] = {}
    for swap in _swaps(grid, possible.unknown, mines):
        budget.spend(_SWAP_STEPS)
        mined, clear = swap.one | swap.walls, swap.other
        # Cells that touch no number are all alike, so one count serves for many swaps.
        kind = mined & ~possible.interior, clear & ~possible.interior, mined.bit_count(), clear.bit_count()
        if kind not in counted:
            constraints = [Constraint(-1, mined, mined.bit_count()), Constraint(-1, clear, 0)]
            counted[kind] = to_probability(possible.restricted_by(constraints, budget).size, possible.size)
        if counted[kind]:
            shares[swap] = counted[kind]
    return shares


def _swaps(grid: Grid, unknown: Cells, mines: Cells) -> Iterator[FiftyFiftySwap]:
    """Yield the swaps within a pair or a square of cells whose walls lack at most two mines."""
    down = grid.stride
    shapes = [  # Each shape is the offsets of a swap's three parts from its first cell.
        ([0], [1], [row + column for row in (-down, 0, down) for column in (-1, 2)]),
        ([0], [down], [row + column for row in (-down, 2 * down) for column in (-1, 0, 1)]),
        ([0, down + 1], [1, down], [row + column for row in (-down, 2 * down) for column in (-1, 2)]),
    ]
    safe = grid.all_cells & ~(unknown | mines)
    for one, other, walls in shapes:
        firsts = unknown
        for offset in one + other:
            firsts &= unknown >> offset
        missing_one = missing_two = 0
        for offset in walls:
            missing = shift_cells(unknown, -offset)
            firsts &= ~(shift_cells(safe, -offset) | missing_two & missing)
            missing_two |= missing_one & missing
            missing_one |= missing
        for first in cells_in(firsts):
            parts = ((first + at for at in part if first + at >= 0) for part in (one, other, walls))
            yield FiftyFiftySwap(*(to_cell_set(part) & unknown for part in parts))


def is_unavoidable_fifty_fifty(known: Deductions, cell: Cell, budget: WorkBudget) -> bool:
    """Return whether `cell` is in a 50/50 that no amount of play elsewhere could settle.

    That is so if its group of cells has just two layouts, and no cell outside can tell them apart.
    """
    either_or = [
        cells for _, cells, need in known.constraints(budget) if need == 1 and cells.bit_count() == 2
    ]
    # Numbers that have one mine in two cells chain them into two sides, of which one holds the mines.
    side = 1 << cell
    other_side = 0
    while links := [pair for pair in either_or if (pair & (side | other_side)).bit_count() == 1]:
        if links[0] & side:
            other_side |= links[0] & ~side
        else:
            side |= links[0] & ~other_side
    group = side | other_side
    neighbours = known.grid.with_neighbours(group) & ~group & ~known.mines

    def sides_are_equal(seen: Cells) -> bool:
        return (side & seen).bit_count() == (other_side & seen).bit_count()

    return sides_are_equal(group) and all(
        sides_are_equal(known.grid.neighbours(each)) for each in cells_in(neighbours)
    )
