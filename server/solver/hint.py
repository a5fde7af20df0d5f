"""Chooses the next cell to open: a safe one with its proof, or else the best guess."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import partial

from ..engine.grid import Cell, Cells, Grid, cells_in
from ..engine.position import Position
from .budget import WorkBudget, run_if_quick
from .guessing.choice import Guess, best_guess
from .odds import cells_by_mine_chance
from .proofs.prover import Prover
from .proofs.steps import Proof

# An opening this far from a corner tends to be large, and still reaches the edges.
_OPENING_INSET = 3


class HintReason(Enum):
    """Why a hint names its cell: it is the first move, it is proved safe, or it is the best guess."""

    FIRST = auto()  # Nothing is open, so any cell is safe.
    PROVED = auto()
    GUESS = auto()


@dataclass(frozen=True, slots=True)
class Hint:
    """A cell to open next, with its chance of a mine and the reason for choosing it."""

    cell: Cell
    chance: float
    exact: bool
    reason: HintReason
    proof: Proof | None = None  # This is set if the reason is PROVED.
    guess: Guess | None = None  # This is set if the reason is GUESS.


def compute_hint(position: Position, flags: Cells = 0) -> Hint:
    """Return the best cell to open next: a safe one with its proof, or else the best guess.

    Flags are never trusted. They only choose between cells that are equally good.
    """
    return _hint(position, flags, WorkBudget())


def hint_if_quick(position: Position, flags: Cells = 0) -> Hint | None:
    """Return the best cell to open next, or None if finding it takes more than a few milliseconds.

    A hint that is returned is the same as the one that unlimited time would give.
    """
    return run_if_quick(partial(_hint, position, flags))


def _hint(position: Position, flags: Cells, budget: WorkBudget) -> Hint:
    if not position.opened:
        return Hint(_first_cell(position.grid, flags), 0.0, exact=True, reason=HintReason.FIRST)
    prover = Prover(position, budget)
    if proof := prover.simple_proof(~flags):
        return _hint_from_proof(proof)
    chances, exact = cells_by_mine_chance(position, budget)
    proof = prover.count_or_contradiction_proof(~flags, chances, exact=exact)
    if flags and not proof:
        # A fresh prover knows fewer mines, so it finds the shortest proof first.
        simple = Prover(position, budget).simple_proof(flags)
        proof = simple or prover.count_or_contradiction_proof(flags, chances, exact=exact)
    if proof:
        return _hint_from_proof(proof)
    guess = best_guess(position, chances, flags, budget, exact=exact)
    return Hint(guess.cell, guess.chance, exact, HintReason.GUESS, guess=guess)


def _hint_from_proof(proof: Proof) -> Hint:
    return Hint(proof.cell, 0.0, exact=True, reason=HintReason.PROVED, proof=proof)


def _first_cell(grid: Grid, flags: Cells) -> Cell:
    best = grid.cell_at(min(_OPENING_INSET, grid.height // 2), min(_OPENING_INSET, grid.width // 2))
    return next(cells_in(_prefer(_prefer(grid.all_cells, ~flags), 1 << best)))


def _prefer(cells: Cells, preferred: Cells) -> Cells:
    """Return those of `cells` that are preferred, or all of them if none is."""
    return cells & preferred or cells
