"""The parts of a proof. They are plain data, and can be put into words without the position."""

from enum import Enum, auto
from typing import NamedTuple

from ...engine.grid import Cell, Cells, Grid, to_cell_set
from ..deduction import Deductions


class ProofRule(Enum):
    """The kind of reasoning that one step of a proof uses."""

    SATISFIED = auto()  # A number has all its mines, so its other cells are safe.
    ALL_MINES = auto()  # A number needs all its cells, so they are mines.
    PAIR = auto()  # The first number needs so many mines that the cells it shares satisfy the second.
    MINES_USED_UP = auto()  # Numbers that share no cell need every mine left, so the rest is safe.
    MINES_LEFT_OVER = auto()  # Such numbers leave as many mines as there are other cells.
    SUPPOSE = auto()  # Suppose the opposite of the goal. The last step is then one of those below.
    OVERFULL = auto()  # A number has too many mines.
    TOO_FEW_CELLS = auto()  # A number has too few cells for its mines.
    PAIR_CLASH = auto()  # The first number needs more mines than the second lets it have.
    TOO_MANY_MINES = auto()  # Numbers that share no cell need more mines than are left.
    TOO_FEW_MINES = auto()  # Such numbers and the other cells cannot hold all the mines left.
    NO_LAYOUT = auto()  # No layout satisfies all these numbers.
    NO_LAYOUT_OF_TOTAL = auto()  # No layout satisfies them with the mines that are left.


class Clue(NamedTuple):
    """An open cell's number as a proof step uses it: it still needs `need` mines among `cells`."""

    cell: Cell
    number: int
    cells: Cells
    need: int


def clue_at(known: Deductions, cell: Cell) -> Clue:
    """Return an open cell's number, with its unknown neighbours and the mines it still needs."""
    around = known.grid.neighbours(cell)
    number = known.position.clue(cell)
    return Clue(cell, number, around & known.unknown, number - (around & known.mines).bit_count())


class ProofStep(NamedTuple):
    """One step of a proof, which concludes `mines` and `safe` from `clues` and known cells by `rule`."""

    rule: ProofRule
    clues: tuple[Clue, ...] = ()
    known_mines: Cells = 0
    known_safe: Cells = 0
    mines: Cells = 0
    safe: Cells = 0
    pattern: tuple[int, ...] = ()  # This is the players' name for the step, such as (1, 2, 1).
    mines_left: int | None = None  # This is set if the step counts the mines left on the whole board.

    @property
    def premise_cells(self) -> Cells:
        """The cells that earlier steps must settle.

        A count of the mines rests on the whole board. Nobody would read a proof of every mine found so
        far, so it takes them as known.
        """
        return self.known_mines | self.known_safe if self.mines_left is None else 0


class Proof(NamedTuple):
    """The steps that show a cell to be safe or a mine.

    Each step relies only on numbers, exploded mines and the steps before it.
    """

    grid: Grid
    cell: Cell
    is_mine: bool
    steps: tuple[ProofStep, ...]

    @property
    def clues(self) -> Cells:
        """The open cells whose numbers the proof uses."""
        return to_cell_set(clue.cell for step in self.steps for clue in step.clues)

    @property
    def mines(self) -> Cells:
        """The mines that the proof finds or relies on, without those that it only supposes."""
        real = supposed = 0
        supposing = False
        for step in self.steps:
            if step.rule is ProofRule.SUPPOSE:
                supposing = True
            if supposing:
                supposed |= step.mines
            real |= step.mines | step.known_mines
        real &= ~supposed
        if self.is_mine:
            real |= 1 << self.cell
        return real
