"""Deduction that leaves a trail, so that any cell that it settles can be traced back to the numbers."""

from collections.abc import Iterator, Sequence
from copy import copy
from itertools import permutations
from typing import NamedTuple

from ...engine.grid import Cell, Cells, cells_in, set_of
from ..budget import Budget
from ..deduction import Knowledge, Pair
from .patterns import pattern_of
from .steps import Clue, Inference, Rule, clue_at

_CLUE_STEPS = 8
_COMPARISON_STEPS = 0.4


class _Wave(NamedTuple):
    """All that one rule settled across the board at once."""

    rule: Rule
    before: Knowledge
    mines: Cells
    safe: Cells
    numbers: Cells
    pairs: Sequence[Pair]


class Trail:
    """Settles cells in waves, easiest rule first. Only the steps that a proof needs are ever spelled out."""

    def __init__(self, known: Knowledge, budget: Budget) -> None:
        self.known = known
        self._budget = budget
        self._waves: list[_Wave] = []
        self._uncompared = known.grid.everything

    def advance(self) -> Cells:
        """Settle one more wave, and return its cells. There are none once numbers and pairs are spent."""
        known, spread = self.known, self.known.grid.spread
        if numbers := known.cornered(self._budget):
            return self._learn(Rule.CORNERED, spread(numbers) & known.unknown, 0, numbers)
        if numbers := known.satisfied(self._budget):
            return self._learn(Rule.FULL, 0, spread(numbers) & known.unknown, numbers)
        pairs = list(known.pairs(self._uncompared, self._budget))
        self._uncompared = mines = safe = 0
        for pair in pairs:
            mines, safe = mines | pair.mines, safe | pair.safe
        # Under a false supposition, two pairs can disagree. Either will lead to the contradiction.
        return self._learn(Rule.PAIR, mines, safe & ~mines, pairs=pairs) if pairs else 0

    def supposing(self, mines: Cells, safe: Cells, budget: Budget) -> "Trail":
        """A branch of this trail, in which these cells are taken to be mines, and those safe."""
        branch = copy(self)
        branch._waves, branch._budget = self._waves.copy(), budget
        branch._learn(Rule.SUPPOSE, mines, safe)
        return branch

    def contradictions(self, changed: Cells) -> Iterator[Inference]:
        """The numbers beside the `changed` cells that can no longer be satisfied."""
        for clue in self._clues_beside(changed):
            if clue.need < 0:
                yield inference(self.known, Rule.OVERFULL, [clue])
            elif clue.need > clue.cells.bit_count():
                yield inference(self.known, Rule.STARVED, [clue])

    def clashes(self, changed: Cells) -> Iterator[Inference]:
        """The pairs of numbers near the `changed` cells that cannot both be satisfied."""
        spread = self.known.grid.spread
        clues = self._clues_beside(spread(spread(changed)) & self.known.unknown)
        self._budget.spend(_COMPARISON_STEPS * len(clues) ** 2)
        for giver, taker in permutations(clues, 2):
            if (
                giver.cells & taker.cells
                and giver.need - taker.need > (giver.cells & ~taker.cells).bit_count()
            ):
                yield inference(self.known, Rule.PAIR_CLASH, [giver, taker])

    def steps_to(self, cells: Cells) -> list[Inference]:
        """The steps that settle `cells`, each after those that it relies on."""
        steps, needed = [], cells
        for wave in reversed(self._waves):
            pending = needed & (wave.mines | wave.safe)
            while pending:
                step = self._best_step(wave, pending, needed)
                # On the way to the goal, a safe cell that is never used is only more to read.
                steps.append(step if step.safe & cells else step._replace(safe=step.safe & needed))
                pending &= ~(step.mines | step.safe)
                needed |= step.premises
        return steps[::-1]

    def _best_step(self, wave: _Wave, pending: Cells, needed: Cells) -> Inference:
        """A step for the first of `pending`: one that leaves little more to prove, and proves the most."""
        exploded = self.known.position.exploded

        def burden(step: Inference) -> tuple[int, ...]:
            await_reply = step.mines | step.safe
            left = (step.premises & ~needed & ~exploded).bit_count() - (await_reply & pending).bit_count()
            return left, -len(step.pattern), sum(clue.cells.bit_count() for clue in step.clues)

        return min(self._steps_for(wave, next(cells_in(pending))), key=burden)

    def _steps_for(self, wave: _Wave, cell: Cell) -> Iterator[Inference]:
        known, is_mine = wave.before, wave.mines >> cell & 1
        if wave.rule is Rule.SUPPOSE:
            yield Inference(Rule.SUPPOSE, mines=wave.mines, safe=wave.safe)
        for number in cells_in(wave.numbers & known.grid.around(cell)):
            self._budget.spend(_CLUE_STEPS)
            clue = clue_at(known, number)
            yield inference(known, wave.rule, [clue], clue.cells & wave.mines, clue.cells & wave.safe)
        for pair in wave.pairs:
            if (pair.mines if is_mine else pair.safe) >> cell & 1:
                self._budget.spend(3 * _CLUE_STEPS)
                giver, taker = clue_at(known, pair.giver.clue), clue_at(known, pair.taker.clue)
                step = inference(known, Rule.PAIR, [giver, taker], pair.mines, pair.safe)
                yield step._replace(pattern=pattern_of(known, giver, taker))

    def _learn(
        self, rule: Rule, mines: Cells, safe: Cells, numbers: Cells = 0, pairs: Sequence[Pair] = ()
    ) -> Cells:
        self._waves.append(_Wave(rule, self.known, mines, safe, numbers, pairs))
        self.known = copy(self.known)
        self.known.mines |= mines
        self.known.safe |= safe
        self._uncompared |= mines | safe
        return mines | safe

    def _clues_beside(self, cells: Cells) -> list[Clue]:
        numbers = self.known.position.opened & self.known.grid.spread(cells)
        self._budget.spend(_CLUE_STEPS * numbers.bit_count())
        return [clue_at(self.known, number) for number in cells_in(numbers)]


def inference(
    known: Knowledge, rule: Rule, clues: Sequence[Clue], mines: Cells = 0, safe: Cells = 0
) -> Inference:
    """A step, with the known cells around its numbers that it cannot do without."""
    around = known.grid.spread(set_of(clue.cell for clue in clues))
    known_mines = 0 if rule in (Rule.CORNERED, Rule.STARVED) else around & known.mines
    known_safe = 0 if rule in (Rule.FULL, Rule.OVERFULL) else around & known.safe
    return Inference(rule, tuple(clues), known_mines, known_safe, mines, safe)
