"""Each hidden cell's chance of a mine, with all layouts that fit the position equally likely."""

from dataclasses import dataclass
from functools import partial

from ..engine.grid import Cell, cells_in
from ..engine.position import Position
from .budget import Budget, quickly
from .counting import Chances, count_chances
from .deduction import Knowledge
from .estimate import estimate_chances

COUNTING_STEPS = 600_000
_LISTING_STEPS = 0.3  # for each hidden cell


@dataclass(frozen=True, slots=True)
class Odds:
    """Covers every cell that is neither open nor exploded. A chance is 0 or 1 only when that is proved."""

    chances: dict[Cell, float]
    exact: bool


def odds(position: Position) -> Odds:
    """Exact if the layouts can be counted within COUNTING_STEPS, and an estimate otherwise."""
    return _odds(position, Budget())


def quick_odds(position: Position) -> Odds | None:
    """The same exact answer as `odds`, or None if it would take more than a few milliseconds."""
    return quickly(partial(_odds, position))


def assess(position: Position, budget: Budget) -> tuple[Chances, bool]:
    """The hidden cells by their chance of a mine, and whether those chances are exact."""
    known = Knowledge(position)
    if not position.opened:
        return {0.0: known.unknown}, True
    known.settle(budget)
    puzzle = known.constraints(budget), known.unknown, known.mines_left
    counted = budget.attempt(COUNTING_STEPS, partial(count_chances, *puzzle))
    chances = estimate_chances(*puzzle) if counted is None else counted
    for certainty, cells in (0.0, known.safe), (1.0, known.mines & ~position.exploded):
        if cells:
            chances[certainty] = chances.get(certainty, 0) | cells
    return chances, counted is not None


def _odds(position: Position, budget: Budget) -> Odds:
    budget.spend(_LISTING_STEPS * (position.grid.everything & ~position.opened).bit_count())
    chances, exact = assess(position, budget)
    return Odds({cell: chance for chance, cells in chances.items() for cell in cells_in(cells)}, exact)
