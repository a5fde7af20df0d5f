"""Exact chances, from counting every layout that fits a set of constraints."""

from collections import defaultdict
from collections.abc import Sequence
from math import comb, nextafter
from typing import TypeAlias

from ..engine.grid import Cells
from .budget import Budget
from .component import Ways, components
from .deduction import Constraint

Chances: TypeAlias = dict[float, Cells]  # for each chance of a mine, the cells that have it

_PRODUCT_STEPS = 0.8  # for each pair of mine counts, counting the way back as well


def count_chances(constraints: Sequence[Constraint], unknown: Cells, mines: int, budget: Budget) -> Chances:
    """The chances when `unknown` holds exactly `mines` mines and all layouts are equally likely."""
    parts = components(constraints, budget)
    interior = unknown & ~cells_of(constraints)
    room = interior.bit_count()

    # Components affect each other only through the total. ways_before[i] combines those before the i-th.
    ways_before: list[Ways] = [{0: 1}]
    for part in parts:
        budget.spend(_PRODUCT_STEPS * len(ways_before[-1]) * len(part.ways))
        ways_before.append(_combine(ways_before[-1], part.ways))
    frontier_ways = ways_before.pop()

    # For each number of mines used so far, the ways to place the rest. The interior comes last.
    budget.spend(len(frontier_ways) * (1 + room / 30))
    ways_after = {used: comb(room, mines - used) if used <= mines else 0 for used in frontier_ways}
    layouts = _weigh(frontier_ways, ways_after)

    chances: Chances = defaultdict(int)
    if interior:
        mines_after = {used: (mines - used) * ways for used, ways in ways_after.items()}
        chances[ratio(_weigh(frontier_ways, mines_after), layouts * room)] = interior
    for part, before in zip(reversed(parts), reversed(ways_before), strict=True):
        outside = {used: _weigh(before, ways_after, used) for used in part.ways}
        for cells, mine_total in part.mines_by_group(outside):
            chances[ratio(mine_total, layouts * cells.bit_count())] |= cells
        ways_after = {used: _weigh(part.ways, ways_after, used) for used in before}
    return dict(chances)


def count_layouts(constraints: Sequence[Constraint], unknown: Cells, mines: int, budget: Budget) -> int:
    """The ways to put exactly `mines` mines in `unknown`. It is 0 if the constraints contradict that."""
    frontier_ways: Ways = {0: 1}
    for part in components(constraints, budget):
        budget.spend(_PRODUCT_STEPS * len(frontier_ways) * len(part.ways))
        frontier_ways = _combine(frontier_ways, part.ways)
    room = (unknown & ~cells_of(constraints)).bit_count()
    budget.spend(len(frontier_ways) * (1 + room / 30))
    return sum(ways * comb(room, mines - used) for used, ways in frontier_ways.items() if used <= mines)


def always_safe(constraints: Sequence[Constraint], budget: Budget) -> Cells:
    """The cells that these constraints prove safe, whatever the total number of mines."""
    safe = 0
    for part in components(constraints, budget):
        for cells, mine_total in part.mines_by_group(dict.fromkeys(part.ways, 1)):
            if not mine_total:
                safe |= cells
    return safe


def cells_of(constraints: Sequence[Constraint]) -> Cells:
    cells = 0
    for constraint in constraints:
        cells |= constraint.cells
    return cells


def _combine(first: Ways, second: Ways) -> Ways:
    both: dict[int, int] = defaultdict(int)
    for first_mines, first_ways in first.items():
        for second_mines, second_ways in second.items():
            both[first_mines + second_mines] += first_ways * second_ways
    return both


def _weigh(ways: Ways, ways_after: Ways, used: int = 0) -> int:
    """The ways to go through `ways` and then finish the board, with `used` mines placed elsewhere."""
    return sum([count * ways_after[used + mines] for mines, count in ways.items()])


def ratio(part: int, whole: int) -> float:
    """A quotient that is never rounded to 0 or 1, because those mean proof."""
    if part in (0, whole):
        return part / whole
    return min(max(part / whole, nextafter(0, 1)), nextafter(1, 0))
