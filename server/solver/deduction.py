"""What one number, or two that overlap, prove about the hidden cells of a position.

Two rules use one number. If it already touches all its mines, its other neighbours are safe. If it needs as
many mines as it has unknown neighbours, they are all mines. A third rule compares two numbers that share
cells (see `OverlappingPair`). These three settle most cells of most games, far more cheaply than counting.
"""

from collections.abc import Iterator
from typing import NamedTuple

from ..engine.grid import Cell, Cells, cells_in
from ..engine.position import Position
from .budget import WorkBudget

_WHOLE_BOARD_STEPS = 12
_CONSTRAINT_STEPS = 3
_COMPARISON_STEPS = 5


class Constraint(NamedTuple):
    """The fact that the number at `clue` still needs exactly `need` mines among `cells`."""

    clue: Cell
    cells: Cells
    need: int


class OverlappingPair(NamedTuple):
    """Two overlapping numbers that together settle the cells that they do not share.

    Even if all its unshared cells are mines, `mine_side` must put as many mines in the shared cells as
    `safe_side` needs. So its unshared cells are mines, and those of `safe_side` are safe.
    """

    mine_side: Constraint
    safe_side: Constraint

    @property
    def mines(self) -> Cells:
        """The cells that the pair proves to be mines."""
        return self.mine_side.cells & ~self.safe_side.cells

    @property
    def safe(self) -> Cells:
        """The cells that the pair proves to be safe."""
        return self.safe_side.cells & ~self.mine_side.cells


class Deductions:
    """What has been deduced about a position: which hidden cells are mines, safe or still unknown."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.grid = position.grid
        self.mines = position.exploded
        self.safe: Cells = 0

    @property
    def unknown(self) -> Cells:
        """The hidden cells that are not yet proved to be mines or safe."""
        return self.grid.all_cells & ~(self.position.opened | self.mines | self.safe)

    @property
    def mines_left(self) -> int:
        """The number of mines that have not been located."""
        return self.position.mine_count - self.mines.bit_count()

    @property
    def frontier(self) -> Cells:
        """The numbers that touch an unknown cell."""
        return self.position.opened & self.grid.with_neighbours(self.unknown)

    def satisfied_numbers(self, budget: WorkBudget) -> Cells:
        """Return the numbers that have all their mines, so that their unknown neighbours are safe."""
        return self._numbers_equal_to(self.mines, budget)

    def numbers_with_only_mines_left(self, budget: WorkBudget) -> Cells:
        """Return the numbers that need every unknown neighbour to be a mine."""
        return self._numbers_equal_to(self.mines | self.unknown, budget)

    def constraints(self, budget: WorkBudget, within: Cells = -1) -> list[Constraint]:
        """Return a constraint for each number of the frontier that is in `within`."""
        clues = self.frontier & within
        unknown = self.unknown
        budget.spend(_WHOLE_BOARD_STEPS + _CONSTRAINT_STEPS * clues.bit_count())
        constraints = []
        for clue in cells_in(clues):
            around = self.grid.neighbours(clue)
            need = self.position.clue(clue) - (around & self.mines).bit_count()
            constraints.append(Constraint(clue, around & unknown, need))
        return constraints

    def deciding_pairs(self, changed: Cells, budget: WorkBudget) -> Iterator[OverlappingPair]:
        """Yield the pairs of numbers that prove something, looking only near the `changed` cells."""
        with_neighbours = self.grid.with_neighbours
        stride = self.grid.stride
        by_clue = {
            each.clue: each
            for each in self.constraints(budget, with_neighbours(with_neighbours(with_neighbours(changed))))
        }
        budget.spend(_COMPARISON_STEPS * len(by_clue))
        later_within_two = [1, 2, *range(stride - 2, stride + 3), *range(2 * stride - 2, 2 * stride + 3)]
        for clue, first in by_clue.items():
            for offset in later_within_two:
                second = by_clue.get(clue + offset)
                if second and first.cells & second.cells and first.cells != second.cells:
                    for mine_side, safe_side in (first, second), (second, first):
                        if (
                            mine_side.need - safe_side.need
                            == (mine_side.cells & ~safe_side.cells).bit_count()
                        ):
                            yield OverlappingPair(mine_side, safe_side)

    def deduce_all(self, budget: WorkBudget) -> None:
        """Mark every mine and safe cell that single numbers and pairs can prove."""
        uncompared = self.grid.all_cells
        while True:
            unknown = self.unknown
            self.mines |= self.grid.with_neighbours(self.numbers_with_only_mines_left(budget)) & self.unknown
            self.safe |= self.grid.with_neighbours(self.satisfied_numbers(budget)) & self.unknown
            if self.unknown == unknown:
                for pair in self.deciding_pairs(uncompared, budget):
                    self.mines |= pair.mines
                    self.safe |= pair.safe
                uncompared = 0
            if self.unknown == unknown:
                return
            uncompared |= unknown ^ self.unknown

    def _numbers_equal_to(self, cells: Cells, budget: WorkBudget) -> Cells:
        """Return the frontier's numbers that equal their count of neighbours in `cells`."""
        budget.spend(_WHOLE_BOARD_STEPS)
        return self.frontier & self.position.clue_cells_satisfied_by(cells)
