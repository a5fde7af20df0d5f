"""Exact chances, from counting every layout that fits a set of constraints."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from math import comb, nextafter
from typing import TypeAlias

from ..engine.grid import Cell, Cells
from .budget import Budget
from .component import UNREAD, Component, Ways, components, selections
from .deduction import Constraint

Chances: TypeAlias = dict[float, Cells]  # for each chance of a mine, the cells that have it

_PRODUCT_STEPS = 0.8  # for each pair of mine counts, counting the way back as well


class Census:
    """All the layouts that put exactly `mines` mines in `unknown` and fit the components, equally likely."""

    def __init__(self, parts: Sequence[Component], unknown: Cells, mines: int, budget: Budget) -> None:
        self.parts, self.unknown, self.mines = parts, unknown, mines
        self.interior = unknown ^ sum([part.cells for part in parts])  # the cells that touch no number

        # Components affect each other only through the total. _ways_before[i] combines those before the i-th.
        self._ways_before: list[Ways] = [{0: 1}]
        for part in parts:
            budget.spend(_PRODUCT_STEPS * len(self._ways_before[-1]) * len(part.ways))
            self._ways_before.append(_combine(self._ways_before[-1], part.ways))
        self._frontier_ways = self._ways_before.pop()

        room = self.interior.bit_count()
        budget.spend(len(self._frontier_ways) * (1 + room / 30))
        self._interior_ways = {used: _choose(room, mines - used) for used in self._frontier_ways}
        self.size = _weigh(self._frontier_ways, self._interior_ways)

    def chances(self) -> Chances:
        chances: Chances = defaultdict(int)
        ways_after = self._interior_ways  # for each number of mines used so far, the ways to place the rest
        if self.interior:
            mines_after = {used: (self.mines - used) * ways for used, ways in ways_after.items()}
            mine_total = _weigh(self._frontier_ways, mines_after)
            chances[ratio(mine_total, self.size * self.interior.bit_count())] = self.interior
        for part, before in zip(reversed(self.parts), reversed(self._ways_before), strict=True):
            outside = {used: _weigh(before, ways_after, used) for used in part.ways}
            for cells, mine_total in part.mines_by_group(outside):
                chances[ratio(mine_total, self.size * cells.bit_count())] |= cells
            ways_after = {used: _weigh(part.ways, ways_after, used) for used in before}
        return dict(chances)

    def layouts(self) -> list[Cells]:
        """Each layout's mines. There are `size` of them, so look at that first."""
        endings = {
            used: selections(self.interior, self.mines - used)
            for used, ways in self._interior_ways.items()
            if ways
        }
        for part, before in zip(reversed(self.parts), reversed(self._ways_before), strict=True):
            earlier: dict[int, list[Cells]] = defaultdict(list)
            for used, mines in product(before, part.ways):
                if rests := endings.get(used + mines):
                    earlier[used] += [layout | rest for layout in part.layouts(mines) for rest in rests]
            endings = earlier
        return endings.get(0, [])

    def given(self, facts: Sequence[Constraint], budget: Budget) -> "Census":
        """The layouts that also fit `facts`. Only the components that they touch are counted again."""
        untouched, touched = self._apart_from(cells_of(facts))
        return Census(untouched + components([*touched, *facts], budget), self.unknown, self.mines, budget)

    def opening(self, cell: Cell, around: Cells, budget: Budget) -> list["Census"]:
        """The layouts in which `cell`, which must have some, is safe: a census for each of its numbers."""
        untouched, touched = self._apart_from(around | 1 << cell)
        unknown = self.unknown ^ 1 << cell
        facts = [Constraint(clue, cells & unknown, need) for clue, cells, need in touched]
        facts.append(Constraint(cell, around & unknown, UNREAD))
        parts = components(facts, budget)
        untouched += [part for part in parts if not part.cells & around]
        numbers = [[each] for part in parts if part.cells & around for each in part.by_number()] or [[]]
        outcomes = [Census(untouched + shown, unknown, self.mines, budget) for shown in numbers]
        return [outcome for outcome in outcomes if outcome.size]

    def _apart_from(self, cells: Cells) -> tuple[list[Component], list[Constraint]]:
        """The components that have none of `cells`, and the constraints of the others."""
        touched = [each for part in self.parts if part.cells & cells for each in part.constraints]
        return [part for part in self.parts if not part.cells & cells], touched


def census_of(constraints: Sequence[Constraint], unknown: Cells, mines: int, budget: Budget) -> Census:
    return Census(components(constraints, budget), unknown, mines, budget)


def count_chances(constraints: Sequence[Constraint], unknown: Cells, mines: int, budget: Budget) -> Chances:
    return census_of(constraints, unknown, mines, budget).chances()


def count_layouts(constraints: Sequence[Constraint], unknown: Cells, mines: int, budget: Budget) -> int:
    """It is 0 if the constraints contradict each other or the total."""
    return census_of(constraints, unknown, mines, budget).size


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


@lru_cache(maxsize=1024)
def _choose(cells: int, mines: int) -> int:
    return comb(cells, mines) if mines >= 0 else 0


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
