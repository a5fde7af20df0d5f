"""Each hidden cell's chance of a mine, taking all layouts that fit the position as equally likely.

Cheap deduction settles what it can, and the layouts of the other cells are counted. If counting would take
too long, the chances are estimated instead.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from ..engine.grid import Cell, Cells, cells_in
from ..engine.position import Position
from .budget import WorkBudget, run_if_quick
from .counting import Chances, exact_mine_chances
from .deduction import Constraint, Deductions

COUNTING_STEPS = 600_000
_LISTING_STEPS = 0.3  # This is the cost of each hidden cell.
_ESTIMATE_ROUNDS = 40
_ESTIMATE_MARGIN = 0.001  # An estimate stays this far from 0 and 1, because those mean proof.


@dataclass(frozen=True, slots=True)
class Odds:
    """The chance of a mine in each hidden cell, and whether those chances are exact.

    A chance is 0 or 1 only when that is proved.
    """

    chances: dict[Cell, float]
    exact: bool


def compute_mine_odds(position: Position) -> Odds:
    """Return each hidden cell's chance of a mine: exact within `COUNTING_STEPS`, or else estimated."""
    return _odds(position, WorkBudget())


def odds_if_quick(position: Position) -> Odds | None:
    """Return each hidden cell's exact chance of a mine, or None if that takes over a few milliseconds."""
    return run_if_quick(partial(_odds, position))


def cells_by_mine_chance(position: Position, budget: WorkBudget) -> tuple[Chances, bool]:
    """Return the hidden cells grouped by their chance of a mine, and whether those chances are exact."""
    known = Deductions(position)
    if not position.opened:
        return {0.0: known.unknown}, True
    known.deduce_all(budget)
    problem = known.constraints(budget), known.unknown, known.mines_left
    counted = budget.run_with_limit(COUNTING_STEPS, partial(exact_mine_chances, *problem))
    chances = _estimate_chances(*problem) if counted is None else counted
    for certainty, cells in (0.0, known.safe), (1.0, known.mines & ~position.exploded):
        if cells:
            chances[certainty] = chances.get(certainty, 0) | cells
    return chances, counted is not None


def _odds(position: Position, budget: WorkBudget) -> Odds:
    budget.spend(_LISTING_STEPS * (position.grid.all_cells & ~position.opened).bit_count())
    chances, exact = cells_by_mine_chance(position, budget)
    return Odds({cell: chance for chance, cells in chances.items() for cell in cells_in(cells)}, exact)


def _estimate_chances(constraints: Sequence[Constraint], unknown: Cells, mines: int) -> Chances:
    """Return approximate chances of a mine, for a position with too many layouts to count.

    Every cell starts with the same chance. Each constraint's cells are then rescaled, again and again,
    towards the mines that it needs.
    """
    chance_of = dict.fromkeys(cells_in(unknown), mines / unknown.bit_count())
    targets = [(list(cells_in(cells)), need) for _, cells, need in constraints]
    targets.append((list(chance_of), mines))
    for _ in range(_ESTIMATE_ROUNDS):
        for cells, need in targets:
            expected = sum([chance_of[cell] for cell in cells])
            # Mines and safe cells are both rescaled, so that no chance passes 1.
            mine_scale = need / expected
            safe_scale = (len(cells) - need) / (len(cells) - expected)
            for cell in cells:
                mine = chance_of[cell] * mine_scale
                safe = (1 - chance_of[cell]) * safe_scale
                chance_of[cell] = min(max(mine / (mine + safe), _ESTIMATE_MARGIN), 1 - _ESTIMATE_MARGIN)
    chances: Chances = defaultdict(int)
    for cell, chance in chance_of.items():
        chances[chance] |= 1 << cell
    return dict(chances)
