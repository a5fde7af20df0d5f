"""What one number, or two side by side, prove about the hidden cells of a position."""

from collections.abc import Iterator
from typing import NamedTuple

from ..engine.grid import Cell, Cells, cells_in
from ..engine.position import Position
from .budget import Budget

_WHOLE_BOARD_STEPS = 12
_CONSTRAINT_STEPS = 3
_COMPARISON_STEPS = 5


class Constraint(NamedTuple):
    """The number at `clue` still needs exactly `need` mines among `cells`."""

    clue: Cell
    cells: Cells
    need: int


class Pair(NamedTuple):
    """Even with mines in all its own cells, `giver` must put all that `taker` needs in the cells they share.

    So the giver's own cells are mines, and the taker's own cells are safe.
    """

    giver: Constraint
    taker: Constraint

    @property
    def mines(self) -> Cells:
        return self.giver.cells & ~self.taker.cells

    @property
    def safe(self) -> Cells:
        return self.taker.cells & ~self.giver.cells


class Knowledge:
    """A position, with its hidden cells divided into proved mines, proved safe cells and the unknown."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.grid = position.grid
        self.mines = position.exploded
        self.safe: Cells = 0

    @property
    def unknown(self) -> Cells:
        return self.grid.everything & ~(self.position.opened | self.mines | self.safe)

    @property
    def mines_left(self) -> int:
        return self.position.mine_count - self.mines.bit_count()

    @property
    def frontier(self) -> Cells:
        """The numbers that touch an unknown cell."""
        return self.position.opened & self.grid.spread(self.unknown)

    def satisfied(self, budget: Budget) -> Cells:
        """The numbers that have all their mines, so that their unknown neighbours are safe."""
        return self._numbers_equal_to(self.mines, budget)

    def cornered(self, budget: Budget) -> Cells:
        """The numbers that need every unknown neighbour to be a mine."""
        return self._numbers_equal_to(self.mines | self.unknown, budget)

    def constraints(self, budget: Budget, within: Cells = -1) -> list[Constraint]:
        clues, unknown = self.frontier & within, self.unknown
        budget.spend(_WHOLE_BOARD_STEPS + _CONSTRAINT_STEPS * clues.bit_count())
        constraints = []
        for clue in cells_in(clues):
            around = self.grid.around(clue)
            need = self.position.clue(clue) - (around & self.mines).bit_count()
            constraints.append(Constraint(clue, around & unknown, need))
        return constraints

    def pairs(self, changed: Cells, budget: Budget) -> Iterator[Pair]:
        """The pairs that prove something, looking only where the `changed` cells can have made one."""
        spread, stride = self.grid.spread, self.grid.stride
        by_clue = {each.clue: each for each in self.constraints(budget, spread(spread(spread(changed))))}
        budget.spend(_COMPARISON_STEPS * len(by_clue))
        later_within_two = [1, 2, *range(stride - 2, stride + 3), *range(2 * stride - 2, 2 * stride + 3)]
        for clue, first in by_clue.items():
            for offset in later_within_two:
                second = by_clue.get(clue + offset)
                if second and first.cells & second.cells and first.cells != second.cells:
                    for giver, taker in (first, second), (second, first):
                        if giver.need - taker.need == (giver.cells & ~taker.cells).bit_count():
                            yield Pair(giver, taker)

    def settle(self, budget: Budget) -> None:
        """Learn all that single numbers and pairs can prove."""
        uncompared = self.grid.everything
        while True:
            unknown = self.unknown
            self.mines |= self.grid.spread(self.cornered(budget)) & self.unknown
            self.safe |= self.grid.spread(self.satisfied(budget)) & self.unknown
            if self.unknown == unknown:
                for pair in self.pairs(uncompared, budget):
                    self.mines |= pair.mines
                    self.safe |= pair.safe
                uncompared = 0
            if self.unknown == unknown:
                return
            uncompared |= unknown ^ self.unknown

    def _numbers_equal_to(self, cells: Cells, budget: Budget) -> Cells:
        """The frontier's numbers that equal their count of neighbours in `cells`."""
        budget.spend(_WHOLE_BOARD_STEPS)
        return self.frontier & self.position.satisfied_by(cells)
