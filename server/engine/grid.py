"""The shape of a board, and sets of its cells as integers.

A cell is a bit index and a set of cells is an integer with those bits set, so one shift moves every
cell on the board at once. Each row ends in a spare bit, which stops a shift from wrapping to the next row.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Protocol, TypeAlias

Cell: TypeAlias = int
Cells: TypeAlias = int


class RandomBits(Protocol):
    """A source of random bits, such as a `Random`. Making a board takes nothing else."""

    def getrandbits(self, count: int, /) -> int:
        """Return the next `count` bits, as an integer."""


def cells_in(cells: Cells) -> Iterator[Cell]:
    """Yield each cell of a set, in reading order."""
    while cells:
        lowest = cells & -cells
        yield lowest.bit_length() - 1
        cells ^= lowest


def to_cell_set(cells: Iterable[Cell]) -> Cells:
    """Return the set, as an integer, that holds the given cells."""
    members = 0
    for cell in cells:
        members |= 1 << cell
    return members


def shift_cells(cells: Cells, offset: int) -> Cells:
    """Move every cell of a set by `offset`, which may be negative."""
    return cells << offset if offset > 0 else cells >> -offset


def sample_cells(cells: Cells, count: int, random: RandomBits) -> Cells:
    """Return `count` of `cells` at random, with every choice equally likely.

    The generator calls this in its inner loop, and halving the set at random is far faster than listing it.
    """
    picked = 0
    while count:
        half = cells & random.getrandbits(cells.bit_length())
        if half.bit_count() > count:
            cells = half
        else:
            picked |= half
            cells ^= half
            count -= half.bit_count()
    return picked


def _add_bits(first: Cells, second: Cells, third: Cells) -> tuple[Cells, Cells]:
    """Add three sets cell by cell, and return the 1s and the 2s of the sums."""
    odd = first ^ second
    return odd ^ third, first & second | odd & third


@dataclass(frozen=True, slots=True)
class Grid:
    """A board's width and height, with the arithmetic on its cells and their neighbours.

    Build one with `grid_of`. Rows and columns count from 0.
    """

    width: int
    height: int
    stride: int  # A cell's index is this much less than that of the cell below it.
    all_cells: Cells
    ring: Cells  # These are the eight neighbours of the second cell in the second row.

    def contains(self, row: int, column: int) -> bool:
        """Return whether a row and column are on the board."""
        return 0 <= row < self.height and 0 <= column < self.width

    def cell_at(self, row: int, column: int) -> Cell:
        """Return the cell at a row and column."""
        return row * self.stride + column

    def row_and_column(self, cell: Cell) -> tuple[int, int]:
        """Return a cell's row and column."""
        return divmod(cell, self.stride)

    def with_neighbours(self, cells: Cells) -> Cells:
        """Return a set of cells together with all their neighbours."""
        wide = cells | cells << 1 | cells >> 1
        return (wide | wide << self.stride | wide >> self.stride) & self.all_cells

    def neighbours(self, cell: Cell) -> Cells:
        """Return the set of up to eight cells that touch `cell`."""
        return (self.ring << cell) >> (self.stride + 1) & self.all_cells

    def neighbour_count_bits(self, cells: Cells) -> tuple[Cells, Cells, Cells, Cells]:
        """Count every cell's neighbours among `cells`.

        The result has one set for each binary digit of the counts: the 1s, 2s, 4s and 8s.
        """
        # This is binary addition, done for every cell of the board at once. A cell's count is that of
        # the two cells beside it, plus those of the rows of three above and below it.
        stride = self.stride
        left, right = cells << 1, cells >> 1
        row_ones, row_twos = _add_bits(left, cells, right)
        ones, carried_twos = _add_bits(left ^ right, row_ones << stride, row_ones >> stride)
        twos, fours = _add_bits(left & right, row_twos << stride, row_twos >> stride)
        twos, carried_fours = twos ^ carried_twos, twos & carried_twos
        fours, eights = fours ^ carried_fours, fours & carried_fours
        board = self.all_cells
        return ones & board, twos & board, fours & board, eights & board

    def pack_cells(self, cells: Cells) -> int:
        """Return a set in its stored form, without spare bits: a cell is bit (row × width + column)."""
        one_row = (1 << self.width) - 1
        return sum((cells >> row * self.stride & one_row) << row * self.width for row in range(self.height))

    def unpack_cells(self, packed: int) -> Cells:
        """Return the set of cells that `pack_cells` turned into `packed`."""
        one_row = (1 << self.width) - 1
        return sum((packed >> row * self.width & one_row) << row * self.stride for row in range(self.height))


@cache
def grid_of(width: int, height: int) -> Grid:
    """Return the grid of a given size. Boards of the same size share one."""
    stride = width + 1
    one_row = (1 << width) - 1
    all_cells = sum(one_row << row * stride for row in range(height))
    ring = 0b111 | 0b101 << stride | 0b111 << 2 * stride
    return Grid(width, height, stride, all_cells, ring)
