"""What a player can see of a minefield. Advice is worked out from this alone, so it cannot leak a mine."""

from dataclasses import dataclass

from .grid import Cell, Cells, Grid
from .minefield import Minefield


@dataclass(frozen=True, slots=True)
class Position:
    """What a player can see of a board: the open cells' numbers, exploded mines and the mine count."""

    grid: Grid
    mine_count: int
    opened: Cells = 0
    clue_digits: tuple[Cells, ...] = (0, 0, 0, 0)  # See `Grid.neighbour_count_bits`. Only open cells count.
    exploded: Cells = 0  # These mines were hit, so the player knows them.

    @property
    def hidden(self) -> Cells:
        """The cells that are neither open nor exploded."""
        return self.grid.all_cells & ~(self.opened | self.exploded)

    def clue(self, cell: Cell) -> int:
        """Return the number that an open cell shows."""
        return sum((cells >> cell & 1) << digit for digit, cells in enumerate(self.clue_digits))

    def clue_cells_satisfied_by(self, cells: Cells) -> Cells:
        """Return the open cells whose number equals their count of neighbours in `cells`."""
        equal = self.opened
        for shown, counted in zip(self.clue_digits, self.grid.neighbour_count_bits(cells), strict=True):
            equal &= ~(shown ^ counted)
        return equal


def visible_position(field: Minefield, opened: Cells, exploded: Cells = 0) -> Position:
    """Return what a player sees of a minefield when these cells are open or exploded."""
    digits = tuple(cells & opened for cells in field.grid.neighbour_count_bits(field.mines))
    return Position(field.grid, field.mines.bit_count(), opened, digits, exploded)
