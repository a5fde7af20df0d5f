"""Judges one move by what the player could see when they made it. No flag is trusted."""

from enum import StrEnum, auto
from functools import partial
from typing import NamedTuple

from ..engine.grid import Cell, Cells
from ..engine.position import Position
from . import odds
from .budget import Budget
from .coin_flip import is_coin_flip
from .counting import count_chances, count_layouts, ratio
from .deduction import Constraint, Knowledge
from .proofs.prover import Prover, prove
from .proofs.steps import Proof


class Verdict(StrEnum):
    SAFE = auto()  # proved safe
    FORCED = auto()  # a guess, when no cell was provably safe
    NEEDLESS = auto()  # a guess, when some cell was
    BLUNDER = auto()  # certain to hit a mine


class Attempt(NamedTuple):
    """A dig or a chord on `cell`, which would open `targets`."""

    position: Position
    cell: Cell
    targets: Cells

    @classmethod
    def of(cls, position: Position, flags: Cells, cell: Cell) -> "Attempt":
        reach = position.grid.around(cell) if position.opened >> cell & 1 else 1 << cell
        return cls(position, cell, reach & position.hidden & ~flags)

    @property
    def is_chord(self) -> bool:
        return bool(self.position.opened >> self.cell & 1)


class Judgement(NamedTuple):
    """`chance` is that of a mine in any of the targets. Past the budget, it and the verdict are None."""

    verdict: Verdict | None
    chance: float | None
    coin_flip: bool = False  # a 50/50 that could never have been avoided

    @property
    def exact(self) -> bool:
        return self.chance is not None

    @property
    def is_guess(self) -> bool:
        return self.verdict in (Verdict.FORCED, Verdict.NEEDLESS)

    @property
    def is_mistake(self) -> bool:
        return self.verdict in (Verdict.NEEDLESS, Verdict.BLUNDER)

    @property
    def is_to_blame(self) -> bool:
        return self.is_mistake and not self.coin_flip


SAFE = Judgement(Verdict.SAFE, 0.0)
BLUNDER = Judgement(Verdict.BLUNDER, 1.0)
UNJUDGED = Judgement(None, None)


class Critique(NamedTuple):
    """A move and its judgement, with the proofs that the player missed."""

    attempt: Attempt
    judgement: Judgement
    mine: Proof | None = None  # that it had to hit one
    safe: Proof | None = None  # that another cell was safe
    none_safe: bool = False  # it is proved that no cell was

    @property
    def proof(self) -> Proof | None:
        """The one worth reading. Opening the safe cell first would not have helped with a coin flip."""
        return None if self.judgement.coin_flip else self.mine or self.safe


class Judge:
    """Judges moves of one game in order. What was proved once stays proved, so most moves cost nothing."""

    def __init__(self, deducing: Budget, counting: Budget) -> None:
        self._deducing, self._counting = deducing, counting
        self._mines = self._safe = 0

    def weigh(self, attempt: Attempt) -> Judgement:
        position, _, targets = attempt
        if not position.opened or not targets & ~self._safe:
            return SAFE
        known = Knowledge(position)
        known.mines |= self._mines
        known.safe = self._safe & position.hidden
        known.settle(self._deducing)
        self._mines, self._safe = known.mines, known.safe
        judgement = _certainty(known, targets)
        return (
            judgement
            or self._counting.attempt(odds.COUNTING_STEPS, partial(self._count, known, targets))
            or UNJUDGED
        )

    def _count(self, known: Knowledge, targets: Cells, budget: Budget) -> Judgement:
        constraints, unknown, mines_left = known.constraints(budget), known.unknown, known.mines_left
        chances = count_chances(constraints, unknown, mines_left, budget)
        self._mines = known.mines = known.mines | chances.get(1.0, 0)
        self._safe = known.safe = known.safe | chances.get(0.0, 0)
        if judgement := _certainty(known, targets):
            return judgement
        risked = targets & known.unknown
        cell = risked.bit_length() - 1
        if risked == 1 << cell:
            chance = next(chance for chance, cells in chances.items() if cells & risked)
        else:
            layouts = count_layouts(constraints, unknown, mines_left, budget)
            clear = count_layouts([Constraint(cell, risked, 0), *constraints], unknown, mines_left, budget)
            chance = ratio(layouts - clear, layouts)
        if chance == 1:
            return BLUNDER
        verdict = Verdict.NEEDLESS if known.safe else Verdict.FORCED
        coin_flip = chance == 0.5 and risked == 1 << cell and is_coin_flip(known, cell, budget)
        return Judgement(verdict, chance, coin_flip)


def criticise(attempt: Attempt, budget: Budget) -> Critique:
    return explain(attempt, Judge(budget, budget).weigh(attempt), budget)


def explain(attempt: Attempt, judgement: Judgement, budget: Budget) -> Critique:
    position, cell, targets = attempt
    if judgement.verdict in (Verdict.SAFE, Verdict.FORCED):
        return Critique(attempt, judgement, none_safe=judgement.verdict is Verdict.FORCED)
    # A chord can be certain to hit a mine though none of its cells is certain to be one.
    mine = prove(position, targets, budget, mine=True) if judgement.verdict is Verdict.BLUNDER else None
    prover = Prover(position, budget, near=cell)
    if (safe := prover.simple(position.hidden)) or not judgement.exact:
        return Critique(attempt, judgement, mine, safe)
    chances, exact = odds.assess(position, budget)
    safe = prover.hard(position.hidden, chances, exact)
    return Critique(attempt, judgement, mine, safe, none_safe=exact and not safe)


def _certainty(known: Knowledge, targets: Cells) -> Judgement | None:
    if targets & known.mines:
        return BLUNDER
    return None if targets & ~known.safe else SAFE
