"""Finds the proof that is easiest for a player to follow.

Single numbers and pairs are tried first. If they fail, the chances say which cells are certain, and the
prover looks for a reason: the mine count, or a contradiction that follows from supposing the opposite. The
last resort lists the numbers that no layout could then satisfy.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from heapq import nsmallest
from itertools import islice

from ...engine.grid import Cell, Cells, cells_in
from ...engine.position import Position
from ..budget import WorkBudget
from ..component import split_into_components
from ..counting import Chances, constrained_cells, count_layouts
from ..deduction import Constraint, Deductions
from ..odds import cells_by_mine_chance
from .mine_count import make_mine_count_step, mine_count_proof_steps
from .steps import Proof, ProofRule, ProofStep, clue_at
from .traced_deductions import TracedDeductions, make_proof_step

SEARCH_STEPS = 100_000  # Each kind of hard proof may take this many steps.
_PROOFS_COMPARED = 6
# An estimate cannot tell "unlikely" from "safe", so its best cells are each given a search for a proof.
_ESTIMATES_CHECKED = 20


def find_proof(
    position: Position, wanted: Cells, budget: WorkBudget, *, mine: bool = False, near: Cell | None = None
) -> Proof | None:
    """Return a proof that one of `wanted` is safe, or with `mine` that it is a mine, or else None.

    Layouts are counted only if single numbers and pairs give no proof.
    """
    prover = Prover(position, budget, mine=mine, near=near)
    wanted = wanted & position.hidden
    if proof := prover.simple_proof(wanted):
        return proof
    chances, exact = cells_by_mine_chance(position, budget)
    return prover.count_or_contradiction_proof(wanted, chances, exact=exact)


class Prover:
    """Finds proofs that cells of one position are safe, or with `mine` that they are mines.

    If several cells will do, it takes one with a short proof, and close to `near` if that is given.
    """

    def __init__(
        self, position: Position, budget: WorkBudget, *, mine: bool = False, near: Cell | None = None
    ) -> None:
        self._traced = TracedDeductions(Deductions(position), budget)
        self._grid = position.grid
        self._budget = budget
        self._mine = mine
        self._near = near

    def simple_proof(self, wanted: Cells) -> Proof | None:
        """Return a proof for one of `wanted` in which no step uses more than two numbers, or None."""
        traced = self._traced
        while not (proved := wanted & (traced.known.mines if self._mine else traced.known.safe)):
            if not traced.apply_easiest_rule():
                return None
        return _shortest(
            self._proof(cell, traced.proof_steps_for_cells(1 << cell)) for cell in self._candidates(proved)
        )

    def count_or_contradiction_proof(self, wanted: Cells, chances: Chances, *, exact: bool) -> Proof | None:
        """Return a proof for one of `wanted` that uses the mine count or a contradiction, or None.

        Call this after `simple_proof` has found none. The chances say which cells to try.
        """
        if certain := chances.get(1.0 if self._mine else 0.0, 0) & wanted:
            cells = self._candidates(certain)
        elif exact:
            return None
        else:
            unknown = wanted & self._traced.known.unknown
            likeliest_first = sorted(chances, reverse=self._mine)
            likely = (cell for chance in likeliest_first for cell in cells_in(chances[chance] & unknown))
            cells = list(islice(likely, _ESTIMATES_CHECKED))
        return (
            _shortest(
                self._within_budget(self._by_contradiction, cells),
                self._within_budget(self._by_mine_count, cells),
            )
            or next(self._within_budget(self._by_nearby_numbers, cells), None)
            or (self._by_all_numbers(cells[0]) if certain else None)
        )

    def _candidates(self, cells: Cells) -> list[Cell]:
        """Return the few of `cells` whose proofs are worth comparing."""
        if self._near is None:
            return list(islice(cells_in(cells), _PROOFS_COMPARED))
        row, column = self._grid.row_and_column(self._near)

        def distance(cell: Cell) -> int:
            other_row, other_column = self._grid.row_and_column(cell)
            return (other_row - row) ** 2 + (other_column - column) ** 2

        return nsmallest(_PROOFS_COMPARED, cells_in(cells), key=distance)

    def _within_budget(
        self, search: Callable[[Cell, WorkBudget], Proof | None], cells: Sequence[Cell]
    ) -> Iterator[Proof]:
        """Yield the proofs that `search` finds, giving each cell an equal share of the steps."""
        for cell in cells:
            if proof := self._budget.run_with_limit(SEARCH_STEPS // len(cells), partial(search, cell)):
                yield proof

    def _by_mine_count(self, cell: Cell, budget: WorkBudget) -> Proof | None:
        for step in mine_count_proof_steps(self._traced.known, budget):
            if (step.mines if self._mine else step.safe) >> cell & 1:
                return self._proof(cell, [step])
        return None

    def _by_contradiction(self, cell: Cell, budget: WorkBudget) -> Proof | None:
        """Suppose the opposite, and follow it from number to number until something breaks."""
        branch = self._traced.copy_with_assumptions(*self._opposite(cell), budget)
        changed = supposed = 1 << cell
        while changed:
            if broken := list(branch.contradictions(changed)) or list(branch.conflicting_pairs(changed)):
                return _shortest(
                    self._proof(cell, [*branch.proof_steps_for_cells(end.premise_cells), end])
                    for end in broken
                )
            changed = branch.apply_easiest_rule()
            supposed |= changed
        for end in mine_count_proof_steps(branch.known, budget):
            if end.rule in (ProofRule.TOO_MANY_MINES, ProofRule.TOO_FEW_MINES):
                return self._proof(cell, [*branch.proof_steps_for_cells(supposed), end])
        return None

    def _by_nearby_numbers(self, cell: Cell, budget: WorkBudget) -> Proof | None:
        """Take in more and more numbers around the cell, until no layout fits them and the opposite."""
        constraints = self._traced.known.constraints(budget)

        def is_impossible(kept: Sequence[Constraint]) -> bool:
            return not all(
                part.ways for part in split_into_components([self._opposite_constraint(cell), *kept], budget)
            )

        nearby: list[Constraint] = []
        while not is_impossible(nearby):
            reach = constrained_cells(nearby) | 1 << cell
            if not (wider := [each for each in constraints if each.cells & reach and each not in nearby]):
                return None
            nearby += wider
        _drop_redundant(nearby, is_impossible)
        branch = self._traced.copy_with_assumptions(*self._opposite(cell), budget)
        end = make_proof_step(
            branch.known, ProofRule.NO_LAYOUT, [clue_at(branch.known, each.clue) for each in nearby]
        )
        return self._proof(cell, [*branch.proof_steps_for_cells(end.premise_cells), end])

    def _by_all_numbers(self, cell: Cell) -> Proof:
        """Prove a cell from every number and the total, dropping those that are not needed."""
        known = self._traced.known
        kept = known.constraints(self._budget)

        def is_impossible(budget: WorkBudget, some: Sequence[Constraint]) -> bool:
            return not count_layouts(
                [self._opposite_constraint(cell), *some], known.unknown, known.mines_left, budget
            )

        self._budget.run_with_limit(
            SEARCH_STEPS, lambda budget: _drop_redundant(kept, partial(is_impossible, budget))
        )
        branch = self._traced.copy_with_assumptions(*self._opposite(cell), self._budget)
        clues = [clue_at(branch.known, each.clue) for each in kept]
        end = make_mine_count_step(branch.known, ProofRule.NO_LAYOUT_OF_TOTAL, clues)
        return self._proof(cell, [*branch.proof_steps_for_cells(1 << cell), end])

    def _opposite(self, cell: Cell) -> tuple[Cells, Cells]:
        """Return the mines and the safe cells to suppose, in order to reach a contradiction."""
        return (0, 1 << cell) if self._mine else (1 << cell, 0)

    def _opposite_constraint(self, cell: Cell) -> Constraint:
        return Constraint(cell, 1 << cell, 0 if self._mine else 1)

    def _proof(self, cell: Cell, steps: Iterable[ProofStep]) -> Proof:
        return Proof(self._grid, cell, self._mine, tuple(steps))


def _drop_redundant(kept: list[Constraint], is_impossible: Callable[[Sequence[Constraint]], bool]) -> None:
    """Remove from `kept` each constraint without which the rest are still impossible."""
    for index in reversed(range(len(kept))):
        if is_impossible(kept[:index] + kept[index + 1 :]):
            del kept[index]


def _shortest(*groups: Iterable[Proof]) -> Proof | None:
    def length(proof: Proof) -> int:
        return sum(max(1, len(step.clues)) for step in proof.steps)

    return min((proof for group in groups for proof in group), key=length, default=None)
