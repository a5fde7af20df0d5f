"""Exact chances of a mine, from counting every layout that fits a set of constraints.

Each component is counted alone, for every number of mines that it could hold. The components, and the
interior cells that touch no number, affect each other only through the total. So a forward pass multiplies
their counts like polynomials, and a backward pass finds in how many layouts each cell is a mine.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from math import comb, nextafter
from typing import TypeAlias

from ..engine.grid import Cell, Cells
from .budget import WorkBudget
from .component import UNOPENED, ConstraintComponent, LayoutCounts, split_into_components, subsets_of_size
from .deduction import Constraint

Chances: TypeAlias = dict[float, Cells]  # This maps a chance of a mine to the cells that have it.

_PRODUCT_STEPS = 0.8  # This is the cost of each pair of mine counts, with the backward pass.


class PossibleLayouts:
    """All the layouts of mines that fit a position, counted without being listed.

    Each puts exactly `mines` mines in `unknown` and fits every component. `size` is how many there are.
    """

    def __init__(
        self, parts: Sequence[ConstraintComponent], unknown: Cells, mines: int, budget: WorkBudget
    ) -> None:
        self.parts = parts
        self.unknown = unknown
        self.mines = mines
        self.interior = unknown ^ sum([part.cells for part in parts])  # These cells touch no number.

        # Components affect each other only through the total. _ways_before[i] combines those before the i-th.
        self._ways_before: list[LayoutCounts] = [{0: 1}]
        for part in parts:
            budget.spend(_PRODUCT_STEPS * len(self._ways_before[-1]) * len(part.ways))
            self._ways_before.append(_combine(self._ways_before[-1], part.ways))
        self._frontier_ways = self._ways_before.pop()

        interior_size = self.interior.bit_count()
        budget.spend(len(self._frontier_ways) * (1 + interior_size / 30))
        self._interior_ways = {used: _choose(interior_size, mines - used) for used in self._frontier_ways}
        self.size = _ways_to_finish(self._frontier_ways, self._interior_ways)

    def chances(self) -> Chances:
        """Return the unknown cells, grouped by their exact chance of a mine."""
        chances: Chances = defaultdict(int)
        # For each number of mines used so far, this has the ways to place the rest.
        ways_after = self._interior_ways
        if self.interior:
            mines_after = {used: (self.mines - used) * ways for used, ways in ways_after.items()}
            mine_total = _ways_to_finish(self._frontier_ways, mines_after)
            chances[to_probability(mine_total, self.size * self.interior.bit_count())] = self.interior
        for part, before in zip(reversed(self.parts), reversed(self._ways_before), strict=True):
            outside = {used: _ways_to_finish(before, ways_after, used) for used in part.ways}
            for cells, mine_total in part.mine_totals_by_group(outside):
                chances[to_probability(mine_total, self.size * cells.bit_count())] |= cells
            ways_after = {used: _ways_to_finish(part.ways, ways_after, used) for used in before}
        return dict(chances)

    def list_all(self) -> list[Cells]:
        """Return every layout as a set of mines. Check `size` first, because there can be very many."""
        endings = {
            used: subsets_of_size(self.interior, self.mines - used)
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

    def restricted_by(self, constraints: Sequence[Constraint], budget: WorkBudget) -> "PossibleLayouts":
        """Return the layouts that also fit more constraints. Only the components they touch are recounted."""
        untouched, touched = self._partition(constrained_cells(constraints))
        return PossibleLayouts(
            untouched + split_into_components([*touched, *constraints], budget),
            self.unknown,
            self.mines,
            budget,
        )

    def outcomes_of_opening(self, cell: Cell, around: Cells, budget: WorkBudget) -> list["PossibleLayouts"]:
        """Return the layouts in which `cell` is safe, split by the number that it would show.

        `around` is the cell's neighbours. The cell must be safe in at least one layout.
        """
        untouched, touched = self._partition(around | 1 << cell)
        unknown = self.unknown ^ 1 << cell
        constraints = [Constraint(clue, cells & unknown, need) for clue, cells, need in touched]
        constraints.append(Constraint(cell, around & unknown, UNOPENED))
        parts = split_into_components(constraints, budget)
        untouched += [part for part in parts if not part.cells & around]
        numbers = [
            [each] for part in parts if part.cells & around for each in part.split_by_revealed_number()
        ] or [[]]
        outcomes = [PossibleLayouts(untouched + shown, unknown, self.mines, budget) for shown in numbers]
        return [outcome for outcome in outcomes if outcome.size]

    def _partition(self, cells: Cells) -> tuple[list[ConstraintComponent], list[Constraint]]:
        """Return the components that have none of `cells`, and the constraints of the others."""
        touched = [each for part in self.parts if part.cells & cells for each in part.constraints]
        return [part for part in self.parts if not part.cells & cells], touched


def count_possible_layouts(
    constraints: Sequence[Constraint], unknown: Cells, mines: int, budget: WorkBudget
) -> PossibleLayouts:
    """Count the layouts that fit the constraints and put exactly `mines` mines in `unknown`."""
    return PossibleLayouts(split_into_components(constraints, budget), unknown, mines, budget)


def exact_mine_chances(
    constraints: Sequence[Constraint], unknown: Cells, mines: int, budget: WorkBudget
) -> Chances:
    """Return the unknown cells, grouped by their exact chance of a mine."""
    return count_possible_layouts(constraints, unknown, mines, budget).chances()


def count_layouts(constraints: Sequence[Constraint], unknown: Cells, mines: int, budget: WorkBudget) -> int:
    """Return how many layouts fit the constraints and the total, which is 0 if they conflict."""
    return count_possible_layouts(constraints, unknown, mines, budget).size


def safe_for_any_mine_count(constraints: Sequence[Constraint], budget: WorkBudget) -> Cells:
    """Return the cells that the constraints prove safe, whatever the total number of mines."""
    safe = 0
    for part in split_into_components(constraints, budget):
        for cells, mine_total in part.mine_totals_by_group(dict.fromkeys(part.ways, 1)):
            if not mine_total:
                safe |= cells
    return safe


def constrained_cells(constraints: Sequence[Constraint]) -> Cells:
    """Return every cell that is in at least one of the constraints."""
    cells = 0
    for constraint in constraints:
        cells |= constraint.cells
    return cells


@lru_cache(maxsize=1024)
def _choose(cells: int, mines: int) -> int:
    return comb(cells, mines) if mines >= 0 else 0


def _combine(first: LayoutCounts, second: LayoutCounts) -> LayoutCounts:
    """Return the layout counts of two independent parts taken together."""
    both: dict[int, int] = defaultdict(int)
    for first_mines, first_ways in first.items():
        for second_mines, second_ways in second.items():
            both[first_mines + second_mines] += first_ways * second_ways
    return both


def _ways_to_finish(ways: LayoutCounts, ways_after: LayoutCounts, used: int = 0) -> int:
    """Return the ways to fill one part and then the rest, with `used` mines placed elsewhere."""
    return sum([count * ways_after[used + mines] for mines, count in ways.items()])


def to_probability(part: int, whole: int) -> float:
    """Return `part / whole` as a probability that is never rounded to 0 or 1, because those mean proof."""
    if part in (0, whole):
        return part / whole
    return min(max(part / whole, nextafter(0, 1)), nextafter(1, 0))
