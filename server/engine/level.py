"""The size and mine count of a classic board."""

from dataclasses import dataclass, field

from .grid import Cell, Grid, grid_of

WIDTHS = range(5, 61)
HEIGHTS = range(5, 27)
OPENING = 9  # the first cell and its neighbours, which hold no mine


def mine_counts(width: int, height: int) -> range:
    return range(1, width * height - OPENING + 1)


@dataclass(frozen=True, slots=True)
class Level:
    width: int
    height: int
    mines: int
    grid: Grid = field(init=False, compare=False, repr=False)
    safe_cells: int = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:  # every move reads these
        object.__setattr__(self, "grid", grid_of(self.width, self.height))
        object.__setattr__(self, "safe_cells", self.width * self.height - self.mines)

    @property
    def centre(self) -> Cell:
        return self.grid.cell(self.height // 2, self.width // 2)

    @property
    def density(self) -> float:
        return self.mines / (self.width * self.height)


BEGINNER = Level(9, 9, 10)
INTERMEDIATE = Level(16, 16, 40)
EXPERT = Level(30, 16, 99)
