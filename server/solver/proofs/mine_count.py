"""The steps that use the total number of mines.

Numbers that share no cell need different mines, so their needs add up. The same goes for their safe cells.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

from ...engine.grid import Cells, cells_in
from ..budget import WorkBudget
from ..deduction import Deductions
from .steps import Clue, ProofRule, ProofStep, clue_at

_MAX_NUMBERS = 40  # With more than this on the frontier, the end of the game is too far off.
_CHOICE_STEPS = 10


def mine_count_proof_steps(known: Deductions, budget: WorkBudget) -> Iterator[ProofStep]:
    """Yield the proof steps that compare the mines left with the needs of numbers that share no cell."""
    if known.frontier.bit_count() > _MAX_NUMBERS:
        return
    clues = tuple(clue_at(known, number) for number in cells_in(known.frontier))
    left = known.mines_left

    needed, chosen = _heaviest_disjoint(clues, lambda clue: clue.need, budget)
    if needed > left:
        yield make_mine_count_step(known, ProofRule.TOO_MANY_MINES, chosen)
    elif needed == left:
        yield make_mine_count_step(known, ProofRule.MINES_USED_UP, chosen)._replace(
            safe=_outside(known, chosen)
        )

    safe_count, chosen = _heaviest_disjoint(clues, lambda clue: clue.cells.bit_count() - clue.need, budget)
    capacity = known.unknown.bit_count() - safe_count
    if capacity < left:
        yield make_mine_count_step(known, ProofRule.TOO_FEW_MINES, chosen)
    elif capacity == left:
        yield make_mine_count_step(known, ProofRule.MINES_LEFT_OVER, chosen)._replace(
            mines=_outside(known, chosen)
        )


def make_mine_count_step(known: Deductions, rule: ProofRule, clues: Sequence[Clue]) -> ProofStep:
    """Return a proof step that relies on the number of mines left."""
    return ProofStep(rule, tuple(clues), known.mines, known.safe, mines_left=known.mines_left)


def _outside(known: Deductions, clues: Sequence[Clue]) -> Cells:
    """Return the unknown cells that touch none of the clues."""
    return known.unknown & ~sum(clue.cells for clue in clues)


def _heaviest_disjoint(
    clues: tuple[Clue, ...], weight: Callable[[Clue], int], budget: WorkBudget
) -> tuple[int, tuple[Clue, ...]]:
    """Return the greatest total weight of numbers that share no cell, and those numbers."""

    @cache
    def best(among: tuple[Clue, ...]) -> tuple[int, tuple[Clue, ...]]:
        if not among:
            return 0, ()
        budget.spend(_CHOICE_STEPS)
        first = among[0]
        rest = among[1:]
        total, chosen = best(tuple(clue for clue in rest if not clue.cells & first.cells))
        with_first = total + weight(first), (first, *chosen)
        return max(best(rest), with_first, key=lambda choice: (choice[0], -len(choice[1])))

    return best(clues)
