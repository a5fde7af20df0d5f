"""Deduction that records its reasons, so that any cell that it settles can be traced back to the numbers.

Going forwards, each round applies one rule to the whole board at once, which is cheap. Going backwards from
the cell to be proved, only the few steps that the cell depends on are ever spelled out.
"""

from collections.abc import Iterator, Sequence
from copy import copy
from itertools import permutations
from typing import NamedTuple

from ...engine.grid import Cell, Cells, cells_in, to_cell_set
from ..budget import WorkBudget
from ..deduction import Deductions, OverlappingPair
from .steps import Clue, ProofRule, ProofStep, clue_at

_CLUE_STEPS = 8
_COMPARISON_STEPS = 0.4


class _Round(NamedTuple):
    """Everything that one rule settled across the board at once."""

    rule: ProofRule
    before: Deductions
    mines: Cells
    safe: Cells
    numbers: Cells
    pairs: Sequence[OverlappingPair]


class TracedDeductions:
    """A record of deductions, easiest rule first, from which the steps of a proof can be extracted."""

    def __init__(self, known: Deductions, budget: WorkBudget) -> None:
        self.known = known
        self._budget = budget
        self._rounds: list[_Round] = []
        self._uncompared = known.grid.all_cells

    def apply_easiest_rule(self) -> Cells:
        """Apply the easiest rule that proves anything, and return the cells that it settled, if any."""
        known = self.known
        with_neighbours = self.known.grid.with_neighbours
        if numbers := known.numbers_with_only_mines_left(self._budget):
            return self._record(ProofRule.ALL_MINES, with_neighbours(numbers) & known.unknown, 0, numbers)
        if numbers := known.satisfied_numbers(self._budget):
            return self._record(ProofRule.SATISFIED, 0, with_neighbours(numbers) & known.unknown, numbers)
        pairs = list(known.deciding_pairs(self._uncompared, self._budget))
        self._uncompared = 0
        mines = safe = 0
        for pair in pairs:
            mines |= pair.mines
            safe |= pair.safe
        # Under a false supposition, two pairs can disagree. Either will lead to the contradiction.
        return self._record(ProofRule.PAIR, mines, safe & ~mines, pairs=pairs) if pairs else 0

    def copy_with_assumptions(self, mines: Cells, safe: Cells, budget: WorkBudget) -> "TracedDeductions":
        """Return a copy in which `mines` are assumed to be mines and `safe` to be safe."""
        branch = copy(self)
        branch._rounds = self._rounds.copy()
        branch._budget = budget
        branch._record(ProofRule.SUPPOSE, mines, safe)
        return branch

    def contradictions(self, changed: Cells) -> Iterator[ProofStep]:
        """Yield a step for each number beside the `changed` cells that cannot be satisfied."""
        for clue in self._clues_beside(changed):
            if clue.need < 0:
                yield make_proof_step(self.known, ProofRule.OVERFULL, [clue])
            elif clue.need > clue.cells.bit_count():
                yield make_proof_step(self.known, ProofRule.TOO_FEW_CELLS, [clue])

    def conflicting_pairs(self, changed: Cells) -> Iterator[ProofStep]:
        """Yield a step for each pair of numbers near the `changed` cells that cannot both be satisfied."""
        with_neighbours = self.known.grid.with_neighbours
        clues = self._clues_beside(with_neighbours(with_neighbours(changed)) & self.known.unknown)
        self._budget.spend(_COMPARISON_STEPS * len(clues) ** 2)
        for mine_side, safe_side in permutations(clues, 2):
            if (
                mine_side.cells & safe_side.cells
                and mine_side.need - safe_side.need > (mine_side.cells & ~safe_side.cells).bit_count()
            ):
                yield make_proof_step(self.known, ProofRule.PAIR_CLASH, [mine_side, safe_side])

    def proof_steps_for_cells(self, cells: Cells) -> list[ProofStep]:
        """Return the steps that settle `cells`, each after those that it relies on."""
        steps = []
        needed = cells
        for round_ in reversed(self._rounds):
            pending = needed & (round_.mines | round_.safe)
            while pending:
                step = self._best_step(round_, pending, needed)
                # On the way to the goal, a safe cell that is never used is only more to read.
                steps.append(step if step.safe & cells else step._replace(safe=step.safe & needed))
                pending &= ~(step.mines | step.safe)
                needed |= step.premise_cells
        return steps[::-1]

    def _best_step(self, round_: _Round, pending: Cells, needed: Cells) -> ProofStep:
        """Return the step for the first of `pending` that proves most and leaves least to prove."""
        exploded = self.known.position.exploded

        def cost(step: ProofStep) -> tuple[int, ...]:
            settled = step.mines | step.safe
            left = (step.premise_cells & ~needed & ~exploded).bit_count() - (settled & pending).bit_count()
            return left, -len(step.pattern), sum(clue.cells.bit_count() for clue in step.clues)

        return min(self._steps_for(round_, next(cells_in(pending))), key=cost)

    def _steps_for(self, round_: _Round, cell: Cell) -> Iterator[ProofStep]:
        """Yield each step by which a round could have settled `cell`."""
        known = round_.before
        is_mine = round_.mines >> cell & 1
        if round_.rule is ProofRule.SUPPOSE:
            yield ProofStep(ProofRule.SUPPOSE, mines=round_.mines, safe=round_.safe)
        for number in cells_in(round_.numbers & known.grid.neighbours(cell)):
            self._budget.spend(_CLUE_STEPS)
            clue = clue_at(known, number)
            yield make_proof_step(
                known, round_.rule, [clue], clue.cells & round_.mines, clue.cells & round_.safe
            )
        for pair in round_.pairs:
            if (pair.mines if is_mine else pair.safe) >> cell & 1:
                self._budget.spend(3 * _CLUE_STEPS)
                mine_side = clue_at(known, pair.mine_side.clue)
                safe_side = clue_at(known, pair.safe_side.clue)
                step = make_proof_step(known, ProofRule.PAIR, [mine_side, safe_side], pair.mines, pair.safe)
                yield step._replace(pattern=_pattern_name(known, mine_side, safe_side))

    def _record(
        self,
        rule: ProofRule,
        mines: Cells,
        safe: Cells,
        numbers: Cells = 0,
        pairs: Sequence[OverlappingPair] = (),
    ) -> Cells:
        self._rounds.append(_Round(rule, self.known, mines, safe, numbers, pairs))
        self.known = copy(self.known)
        self.known.mines |= mines
        self.known.safe |= safe
        self._uncompared |= mines | safe
        return mines | safe

    def _clues_beside(self, cells: Cells) -> list[Clue]:
        numbers = self.known.position.opened & self.known.grid.with_neighbours(cells)
        self._budget.spend(_CLUE_STEPS * numbers.bit_count())
        return [clue_at(self.known, number) for number in cells_in(numbers)]


def make_proof_step(
    known: Deductions, rule: ProofRule, clues: Sequence[Clue], mines: Cells = 0, safe: Cells = 0
) -> ProofStep:
    """Return a proof step, with the known cells around its numbers that it relies on."""
    around = known.grid.with_neighbours(to_cell_set(clue.cell for clue in clues))
    known_mines = 0 if rule in (ProofRule.ALL_MINES, ProofRule.TOO_FEW_CELLS) else around & known.mines
    known_safe = 0 if rule in (ProofRule.SATISFIED, ProofRule.OVERFULL) else around & known.safe
    return ProofStep(rule, tuple(clues), known_mines, known_safe, mines, safe)


def _pattern_name(known: Deductions, mine_side: Clue, safe_side: Clue) -> tuple[int, ...]:
    """Return the name that players give to the pattern that a pair begins, such as (1, 2, 1), or ().

    The pattern is read from `safe_side`, with the known mines subtracted from each number.
    """
    along = mine_side.cell - safe_side.cell
    if abs(along) not in (1, known.grid.stride) or safe_side.need != 1 or mine_side.need > 2:
        return ()
    if mine_side.need == 1:
        return (1, 1)
    row = [safe_side, mine_side]
    while row[-1].need == 2 and _faces_a_wall(row[-1], abs(along)):
        following = row[-1].cell + along
        if not known.position.opened >> following & 1:
            break
        row.append(clue_at(known, following))
    needs = tuple(clue.need for clue in row)
    return needs if needs in ((1, 2, 1), (1, 2, 2, 1)) else (1, 2)


def _faces_a_wall(clue: Clue, along: int) -> bool:
    """Return whether a clue's unknown cells are three in a line, alongside the row of numbers."""
    first = clue.cells & -clue.cells
    return clue.cells == first | first << along | first << 2 * along
