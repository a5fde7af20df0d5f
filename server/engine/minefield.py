"""Where the mines are, and what follows from that alone. All three games are played on one."""

from dataclasses import dataclass, field
from random import Random

from .grid import Cell, Cells, Grid, pick


@dataclass(frozen=True, slots=True)
class Minefield:
    grid: Grid
    mines: Cells
    zeros: Cells = field(init=False, compare=False, repr=False)  # the safe cells that touch no mine

    def __post_init__(self) -> None:
        object.__setattr__(self, "zeros", self.grid.everything & ~self.grid.spread(self.mines))

    @property
    def safe(self) -> Cells:
        return self.grid.everything & ~self.mines

    def is_mine(self, cell: Cell) -> bool:
        return bool(self.mines >> cell & 1)

    def clue(self, cell: Cell) -> int:
        return (self.grid.around(cell) & self.mines).bit_count()

    def flood(self, start: Cells, blocked: Cells = 0) -> Cells:
        """What opens with the safe cells `start`: each zero opens its neighbours, except `blocked` ones."""
        zeros, opened, edge = self.zeros, start, start
        while edge := edge & zeros:
            edge = self.grid.spread(edge) & ~(opened | blocked)
            opened |= edge
        return opened

    def bbbv(self, opened: Cells = -1) -> int:
        """3BV, the fewest digs that clear the board: its zero regions, and the numbers that touch none.

        Given the `opened` cells, it counts only the part that has been solved.
        """
        zeros = self.zeros
        digs = (self.safe & opened & ~self.grid.spread(zeros)).bit_count()
        while zeros:
            region = self.flood(zeros & -zeros)
            digs += not region & zeros & ~opened
            zeros &= ~region
        return digs


def scatter(grid: Grid, count: int, random: Random, keep_clear: Cells = 0) -> Minefield:
    """A minefield in which every layout that avoids `keep_clear` is equally likely."""
    return Minefield(grid, pick(grid.everything & ~keep_clear, count, random))
