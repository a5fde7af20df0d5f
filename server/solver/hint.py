"""The next cell to open: a safe one with its proof, or else the best guess."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import partial

from ..engine.grid import Cell, Cells, Grid, cells_in
from ..engine.position import Position
from .budget import Budget, quickly
from .guessing.choice import Guess, best_guess
from .odds import assess
from .proofs.prover import Prover
from .proofs.steps import Proof

# An opening this far from a corner tends to be large, and still reaches the edges.
_OPENING_INSET = 3


class Reason(Enum):
    FIRST = auto()  # nothing is open, so any cell is safe
    PROVED = auto()
    GUESS = auto()


@dataclass(frozen=True, slots=True)
class Hint:
    cell: Cell
    chance: float
    exact: bool
    reason: Reason
    proof: Proof | None = None  # for PROVED
    guess: Guess | None = None  # why this cell, for a GUESS


def hint(position: Position, flags: Cells = 0) -> Hint:
    """Flags are never trusted. They only choose between cells that are equally good."""
    return _hint(position, flags, Budget())


def quick_hint(position: Position, flags: Cells = 0) -> Hint | None:
    """The same exact answer as `hint`, or None if it would take more than a few milliseconds."""
    return quickly(partial(_hint, position, flags))


def _hint(position: Position, flags: Cells, budget: Budget) -> Hint:
    if not position.opened:
        return Hint(_opening(position.grid, flags), 0.0, True, Reason.FIRST)
    prover = Prover(position, budget)
    if proof := prover.simple(~flags):
        return _proved(proof)
    chances, exact = assess(position, budget)
    proof = prover.hard(~flags, chances, exact)
    if flags and not proof:
        # A fresh prover knows fewer mines, so it finds the shortest proof first.
        proof = Prover(position, budget).simple(flags) or prover.hard(flags, chances, exact)
    if proof:
        return _proved(proof)
    guess = best_guess(position, chances, exact, flags, budget)
    return Hint(guess.cell, guess.chance, exact, Reason.GUESS, guess=guess)


def _proved(proof: Proof) -> Hint:
    return Hint(proof.cell, 0.0, True, Reason.PROVED, proof)


def _opening(grid: Grid, flags: Cells) -> Cell:
    best = grid.cell(min(_OPENING_INSET, grid.height // 2), min(_OPENING_INSET, grid.width // 2))
    return next(cells_in(_prefer(_prefer(grid.everything, ~flags), 1 << best)))


def _prefer(cells: Cells, preferred: Cells) -> Cells:
    return cells & preferred or cells
