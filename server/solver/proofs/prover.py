"""Finds the proof that is easiest to follow."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from heapq import nsmallest
from itertools import islice

from ...engine.grid import Cell, Cells, cells_in
from ...engine.position import Position
from ..budget import Budget
from ..component import components
from ..counting import Chances, cells_of, count_layouts
from ..deduction import Constraint, Knowledge
from ..odds import assess
from .mine_count import count_step, counting_steps
from .steps import Inference, Proof, Rule, clue_at
from .trail import Trail, inference

SEARCH_STEPS = 100_000  # for each kind of hard proof
_PROOFS_COMPARED = 6
# An estimate cannot tell "unlikely" from "safe", so its best cells are each given a search for a proof.
_ESTIMATES_CHECKED = 20


def prove(
    position: Position, wanted: Cells, budget: Budget, mine: bool = False, near: Cell | None = None
) -> Proof | None:
    """A proof for one of `wanted`. It counts layouts only if single numbers and pairs find none."""
    prover, wanted = Prover(position, budget, mine, near), wanted & position.hidden
    return prover.simple(wanted) or prover.hard(wanted, *assess(position, budget))


class Prover:
    """Proves cells of one position to be safe, or with `mine` to be mines.

    Of several cells that will do, it takes one with a short proof, and close to `near` if that is given.
    """

    def __init__(self, position: Position, budget: Budget, mine: bool = False, near: Cell | None = None):
        self._trail = Trail(Knowledge(position), budget)
        self._grid, self._budget, self._mine, self._near = position.grid, budget, mine, near

    def simple(self, wanted: Cells) -> Proof | None:
        """A proof for one of `wanted` in which no step uses more than two numbers."""
        trail = self._trail
        while not (proved := wanted & (trail.known.mines if self._mine else trail.known.safe)):
            if not trail.advance():
                return None
        return _shortest(self._proof(cell, trail.steps_to(1 << cell)) for cell in self._candidates(proved))

    def hard(self, wanted: Cells, chances: Chances, exact: bool) -> Proof | None:
        """A proof for one of `wanted`, where `simple` found none. The chances say which cells to try."""
        if certain := chances.get(float(self._mine), 0) & wanted:
            cells = self._candidates(certain)
        elif exact:
            return None
        else:
            unknown = wanted & self._trail.known.unknown
            likeliest_first = sorted(chances, reverse=self._mine)
            likely = (cell for chance in likeliest_first for cell in cells_in(chances[chance] & unknown))
            cells = list(islice(likely, _ESTIMATES_CHECKED))
        return (
            _shortest(self._within_budget(self._by_chain, cells), self._within_budget(self._by_count, cells))
            or next(self._within_budget(self._by_several, cells), None)
            or (self._by_everything(cells[0]) if certain else None)
        )

    def _candidates(self, cells: Cells) -> list[Cell]:
        if self._near is None:
            return list(islice(cells_in(cells), _PROOFS_COMPARED))
        row, column = self._grid.locate(self._near)

        def distance(cell: Cell) -> int:
            other_row, other_column = self._grid.locate(cell)
            return (other_row - row) ** 2 + (other_column - column) ** 2

        return nsmallest(_PROOFS_COMPARED, cells_in(cells), key=distance)

    def _within_budget(
        self, search: Callable[[Cell, Budget], Proof | None], cells: Sequence[Cell]
    ) -> Iterator[Proof]:
        for cell in cells:
            if proof := self._budget.attempt(SEARCH_STEPS // len(cells), partial(search, cell)):
                yield proof

    def _by_count(self, cell: Cell, budget: Budget) -> Proof | None:
        for step in counting_steps(self._trail.known, budget):
            if (step.mines if self._mine else step.safe) >> cell & 1:
                return self._proof(cell, [step])
        return None

    def _by_chain(self, cell: Cell, budget: Budget) -> Proof | None:
        """Suppose the opposite, and follow it from number to number until something breaks."""
        branch = self._trail.supposing(*self._opposite(cell), budget)
        changed = supposed = 1 << cell
        while changed:
            if broken := list(branch.contradictions(changed)) or list(branch.clashes(changed)):
                return _shortest(self._proof(cell, [*branch.steps_to(end.premises), end]) for end in broken)
            changed = branch.advance()
            supposed |= changed
        for end in counting_steps(branch.known, budget):
            if end.rule in (Rule.TOO_MANY_MINES, Rule.TOO_FEW_MINES):
                return self._proof(cell, [*branch.steps_to(supposed), end])
        return None

    def _by_several(self, cell: Cell, budget: Budget) -> Proof | None:
        """Widen a ring of numbers around the cell, until they leave no layout with the opposite in it."""
        constraints = self._trail.known.constraints(budget)

        def refute(kept: Sequence[Constraint]) -> bool:
            return not all(part.ways for part in components([self._denial(cell), *kept], budget))

        ring: list[Constraint] = []
        while not refute(ring):
            reach = cells_of(ring) | 1 << cell
            if not (wider := [each for each in constraints if each.cells & reach and each not in ring]):
                return None
            ring += wider
        _drop_spares(ring, refute)
        branch = self._trail.supposing(*self._opposite(cell), budget)
        end = inference(branch.known, Rule.NO_LAYOUT, [clue_at(branch.known, each.clue) for each in ring])
        return self._proof(cell, [*branch.steps_to(end.premises), end])

    def _by_everything(self, cell: Cell) -> Proof:
        """The last resort starts from every number and the total, which is how the cell was settled."""
        known = self._trail.known
        kept = known.constraints(self._budget)

        def refute(budget: Budget, some: Sequence[Constraint]) -> bool:
            return not count_layouts([self._denial(cell), *some], known.unknown, known.mines_left, budget)

        self._budget.attempt(SEARCH_STEPS, lambda budget: _drop_spares(kept, partial(refute, budget)))
        branch = self._trail.supposing(*self._opposite(cell), self._budget)
        clues = [clue_at(branch.known, each.clue) for each in kept]
        end = count_step(branch.known, Rule.NO_LAYOUT_OF_TOTAL, clues)
        return self._proof(cell, [*branch.steps_to(1 << cell), end])

    def _opposite(self, cell: Cell) -> tuple[Cells, Cells]:
        """The mines and the safe cells to suppose."""
        return (0, 1 << cell) if self._mine else (1 << cell, 0)

    def _denial(self, cell: Cell) -> Constraint:
        return Constraint(cell, 1 << cell, 0 if self._mine else 1)

    def _proof(self, cell: Cell, steps: Iterable[Inference]) -> Proof:
        return Proof(self._grid, cell, self._mine, tuple(steps))


def _drop_spares(kept: list[Constraint], refute: Callable[[Sequence[Constraint]], bool]) -> None:
    for index in reversed(range(len(kept))):
        if refute(kept[:index] + kept[index + 1 :]):
            del kept[index]


def _shortest(*groups: Iterable[Proof]) -> Proof | None:
    def length(proof: Proof) -> int:
        return sum(max(1, len(step.clues)) for step in proof.steps)

    return min((proof for group in groups for proof in group), key=length, default=None)
