"""The size and mine count of a classic board."""

from dataclasses import dataclass, field

from .grid import Cell, Grid, grid_of

WIDTHS = range(5, 61)
HEIGHTS = range(5, 27)
OPENING = 9  # The first cell and its neighbours hold no mine.


def allowed_mine_counts(width: int, height: int) -> range:
    """Return the range of mine counts that a board of this size may have."""
    return range(1, width * height - OPENING + 1)


@dataclass(frozen=True, slots=True)
class Level:
    """A difficulty level: a board's width, height and number of mines."""

    width: int
    height: int
    mines: int
    grid: Grid = field(init=False, compare=False, repr=False)
    safe_cells: int = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        # Every move reads these, so they are computed once.
        object.__setattr__(self, "grid", grid_of(self.width, self.height))
        object.__setattr__(self, "safe_cells", self.width * self.height - self.mines)

    @property
    def centre(self) -> Cell:
        """The cell in the middle of the board."""
        return self.grid.cell_at(self.height // 2, self.width // 2)

    @property
    def density(self) -> float:
        """The fraction of the cells that are mines."""
        return self.mines / (self.width * self.height)


BEGINNER = Level(9, 9, 10)
INTERMEDIATE = Level(16, 16, 40)
EXPERT = Level(30, 16, 99)
