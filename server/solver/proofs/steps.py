"""What a proof is made of. It is plain data, and needs no position to be put into words."""

from enum import Enum, auto
from typing import NamedTuple

from ...engine.grid import Cell, Cells, Grid, set_of
from ..deduction import Knowledge


class Rule(Enum):
    FULL = auto()  # a number has all its mines, so its other cells are safe
    CORNERED = auto()  # a number needs all its cells, so they are mines
    PAIR = auto()  # the first number needs so many that the cells it shares fill the second
    MINES_USED_UP = auto()  # numbers that share no cell need every mine left, so the rest is safe
    MINES_LEFT_OVER = auto()  # such numbers leave as many mines as there are other cells
    SUPPOSE = auto()  # the opposite of what is to be proved. The last step is then one of those below.
    OVERFULL = auto()  # a number has too many mines
    STARVED = auto()  # a number has too few cells for its mines
    PAIR_CLASH = auto()  # the first number needs more than the second lets it have
    TOO_MANY_MINES = auto()  # numbers that share no cell need more mines than are left
    TOO_FEW_MINES = auto()  # such numbers, and the other cells, cannot hold all the mines left
    NO_LAYOUT = auto()  # nothing satisfies all these numbers
    NO_LAYOUT_OF_TOTAL = auto()  # nothing satisfies them with the mines that are left


class Clue(NamedTuple):
    """The `number` at `cell`, which at this step still needs `need` mines among `cells`."""

    cell: Cell
    number: int
    cells: Cells
    need: int


def clue_at(known: Knowledge, cell: Cell) -> Clue:
    around, number = known.grid.around(cell), known.position.clue(cell)
    return Clue(cell, number, around & known.unknown, number - (around & known.mines).bit_count())


class Inference(NamedTuple):
    """One step: by `rule`, from `clues` and what is known, to `mines` and `safe`."""

    rule: Rule
    clues: tuple[Clue, ...] = ()
    known_mines: Cells = 0
    known_safe: Cells = 0
    mines: Cells = 0
    safe: Cells = 0
    pattern: tuple[int, ...] = ()  # as players name it: (1, 2, 1)
    mines_left: int | None = None  # on the whole board, if the step counts them

    @property
    def premises(self) -> Cells:
        """The cells that earlier steps must settle.

        A count of the mines rests on the whole board. Nobody would read a proof of every mine found so
        far, so it takes them as known.
        """
        return self.known_mines | self.known_safe if self.mines_left is None else 0


class Proof(NamedTuple):
    """The steps that settle `cell`. Each relies only on numbers, exploded mines and the steps before it."""

    grid: Grid
    cell: Cell
    is_mine: bool
    steps: tuple[Inference, ...]

    @property
    def clues(self) -> Cells:
        return set_of(clue.cell for step in self.steps for clue in step.clues)

    @property
    def mines(self) -> Cells:
        """The mines that it proves or relies on. Those that only follow from a supposition are not mines."""
        real = supposed = 0
        supposing = False
        for step in self.steps:
            supposing |= step.rule is Rule.SUPPOSE
            supposed |= step.mines if supposing else 0
            real |= step.mines | step.known_mines
        return real & ~supposed | self.is_mine << self.cell
