"""The next cell to open: a safe one with its proof, or else the best guess."""

from dataclasses import dataclass
from functools import partial
from itertools import islice

from ..engine.grid import Cell, Cells, Grid, cells_in
from ..engine.position import Position
from .budget import Budget, quickly
from .counting import Chances
from .guessing.choice import Guess, best_guess
from .odds import assess
from .proof import Proof, Prover, Reason

__all__ = ["Hint", "Reason", "hint", "quick_hint"]

# An opening this far from a corner tends to be large, and still reaches the edges.
_OPENING_INSET = 3
# An estimate cannot tell "unlikely" from "safe", so its best cells are each given a search for a proof.
_ESTIMATES_CHECKED = 20


@dataclass(frozen=True, slots=True)
class Hint:
    """`clues` are the numbers of the proof's last step, `mines` the proved or exploded mines that it
    relies on, and `support` the numbers that prove those.

    For PAIR, the mines that clues[0] needs in the cells they share are all that clues[1] has left.
    For MINE_COUNT, `mines` are all over the board, and `clues` can be empty.
    """

    cell: Cell
    chance: float
    exact: bool
    reason: Reason
    clues: tuple[Cell, ...] = ()
    mines: tuple[Cell, ...] = ()
    support: tuple[Cell, ...] = ()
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
    proof = _hard_proof(prover, chances, exact, ~flags)
    if flags and not proof:
        # A fresh prover knows fewer mines, so it finds the shortest proof first.
        proof = Prover(position, budget).simple(flags) or _hard_proof(prover, chances, exact, flags)
    if proof:
        return _proved(proof)
    guess = best_guess(position, chances, exact, flags, budget)
    return Hint(guess.cell, guess.chance, exact, Reason.GUESS, guess=guess)


def _hard_proof(prover: Prover, chances: Chances, exact: bool, wanted: Cells) -> Proof | None:
    if safe := list(cells_in(chances.get(0.0, 0) & wanted)):
        return prover.combined(safe) or prover.by_mine_count(safe[0])
    if exact:
        return None
    safest_first = (cell for chance in sorted(chances) for cell in cells_in(chances[chance] & wanted))
    return prover.combined(list(islice(safest_first, _ESTIMATES_CHECKED)))


def _proved(proof: Proof) -> Hint:
    mines, support = tuple(cells_in(proof.mines)), tuple(cells_in(proof.support))
    return Hint(proof.cell, 0.0, True, proof.reason, proof.clues, mines, support)


def _opening(grid: Grid, flags: Cells) -> Cell:
    best = grid.cell(min(_OPENING_INSET, grid.height // 2), min(_OPENING_INSET, grid.width // 2))
    return next(cells_in(_prefer(_prefer(grid.everything, ~flags), 1 << best)))


def _prefer(cells: Cells, preferred: Cells) -> Cells:
    return cells & preferred or cells
