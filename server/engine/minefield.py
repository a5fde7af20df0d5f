"""Where the mines are, and what follows from that alone. All three games are played on a `Minefield`."""

from dataclasses import dataclass, field

from .grid import Cell, Cells, Grid, RandomBits, sample_cells


@dataclass(frozen=True, slots=True)
class Minefield:
    """A grid and the positions of its mines."""

    grid: Grid
    mines: Cells
    zeros: Cells = field(init=False, compare=False, repr=False)  # These safe cells touch no mine.

    def __post_init__(self) -> None:
        object.__setattr__(self, "zeros", self.grid.all_cells & ~self.grid.with_neighbours(self.mines))

    @property
    def safe(self) -> Cells:
        """The cells that hold no mine."""
        return self.grid.all_cells & ~self.mines

    def is_mine(self, cell: Cell) -> bool:
        return bool(self.mines >> cell & 1)

    def clue(self, cell: Cell) -> int:
        """Return the number that a cell shows, which is how many mines touch it."""
        return (self.grid.neighbours(cell) & self.mines).bit_count()

    def flood(self, start: Cells, blocked: Cells = 0) -> Cells:
        """Return the cells that digging the safe cells `start` opens, by flood fill.

        Each zero opens its neighbours, except the `blocked` ones.
        """
        zeros = self.zeros
        opened = start
        edge = start
        while edge := edge & zeros:
            edge = self.grid.with_neighbours(edge) & ~(opened | blocked)
            opened |= edge
        return opened

    def bbbv(self, opened: Cells = -1) -> int:
        """Return the board's 3BV, which is the fewest digs that clear it.

        Each region of zeros takes one dig, and so does each number that touches no zero. If `opened` is
        given, only the part that has been solved is counted.
        """
        zeros = self.zeros
        digs = (self.safe & opened & ~self.grid.with_neighbours(zeros)).bit_count()
        while zeros:
            region = self.flood(zeros & -zeros)
            if not region & zeros & ~opened:
                digs += 1
            zeros &= ~region
        return digs


def random_minefield(grid: Grid, count: int, random: RandomBits, keep_clear: Cells = 0) -> Minefield:
    """Return a minefield with `count` mines placed uniformly at random, and none in `keep_clear`."""
    return Minefield(grid, sample_cells(grid.all_cells & ~keep_clear, count, random))
