"""Judges one move by what the player could see when they made it. No flag is trusted."""

from enum import StrEnum, auto
from functools import partial
from typing import NamedTuple

from ..engine.grid import Cell, Cells
from ..engine.position import Position
from . import odds
from .budget import WorkBudget
from .counting import count_layouts, exact_mine_chances, to_probability
from .deduction import Constraint, Deductions
from .fifty_fifty import is_unavoidable_fifty_fifty
from .proofs.prover import Prover, find_proof
from .proofs.steps import Proof


class MoveVerdict(StrEnum):
    """The class of a move: safe, a forced guess, a needless guess or a blunder."""

    SAFE = auto()  # The move was provably safe.
    FORCED = auto()  # The move was a guess, and no cell was provably safe.
    NEEDLESS = auto()  # The move was a guess, though another cell was provably safe.
    BLUNDER = auto()  # The move was certain to hit a mine.


class DigAttempt(NamedTuple):
    """A dig or a chord on `cell`, with the position it was made in and the `targets` it would open."""

    position: Position
    cell: Cell
    targets: Cells

    @classmethod
    def from_position(cls, position: Position, flags: Cells, cell: Cell) -> "DigAttempt":
        """Return the attempt that digging `cell` makes: a chord if it is open, and otherwise a plain dig."""
        reach = position.grid.neighbours(cell) if position.opened >> cell & 1 else 1 << cell
        return cls(position, cell, reach & position.hidden & ~flags)

    @property
    def is_chord(self) -> bool:
        """Whether the move was made on an open number, to open its neighbours."""
        return bool(self.position.opened >> self.cell & 1)


class MoveJudgement(NamedTuple):
    """The verdict on a move, and its chance of hitting a mine.

    Both are None if the budget ran out before the move was judged.
    """

    verdict: MoveVerdict | None
    chance: float | None
    coin_flip: bool = False  # The move was a 50/50 that could never have been avoided.

    @property
    def has_exact_chance(self) -> bool:
        """Whether the move's chance was worked out within the budget."""
        return self.chance is not None

    @property
    def is_guess(self) -> bool:
        """Whether the move might or might not have hit a mine."""
        return self.verdict in (MoveVerdict.FORCED, MoveVerdict.NEEDLESS)

    @property
    def is_mistake(self) -> bool:
        """Whether the move was a needless guess or a blunder."""
        return self.verdict in (MoveVerdict.NEEDLESS, MoveVerdict.BLUNDER)

    @property
    def is_avoidable_mistake(self) -> bool:
        """Whether the move was a mistake, other than taking an unavoidable 50/50 early."""
        return self.is_mistake and not self.coin_flip


SAFE = MoveJudgement(MoveVerdict.SAFE, 0.0)
BLUNDER = MoveJudgement(MoveVerdict.BLUNDER, 1.0)
UNJUDGED = MoveJudgement(None, None)


class MoveCritique(NamedTuple):
    """A move and its judgement, with the proofs that the player missed."""

    attempt: DigAttempt
    judgement: MoveJudgement
    mine: Proof | None = None  # This proves that the move had to hit a mine.
    safe: Proof | None = None  # This proves that another cell was safe.
    none_safe: bool = False  # It is certain that no cell was provably safe.

    @property
    def proof(self) -> Proof | None:
        """The proof to show the player. A coin flip has none, since no safe cell would have helped."""
        return None if self.judgement.coin_flip else self.mine or self.safe


class MoveJudge:
    """Judges moves of one game in order. What was proved once stays proved, so most moves cost nothing."""

    def __init__(self, deducing: WorkBudget, counting: WorkBudget) -> None:
        self._deducing = deducing
        self._counting = counting
        self._mines = 0
        self._safe = 0

    def judge(self, attempt: DigAttempt) -> MoveJudgement:
        """Return the verdict on a move and its chance of hitting a mine."""
        position, _, targets = attempt
        if not position.opened or not targets & ~self._safe:
            return SAFE
        known = Deductions(position)
        known.mines |= self._mines
        known.safe = self._safe & position.hidden
        known.deduce_all(self._deducing)
        self._mines = known.mines
        self._safe = known.safe
        judgement = _judge_if_certain(known, targets)
        return (
            judgement
            or self._counting.run_with_limit(odds.COUNTING_STEPS, partial(self._count, known, targets))
            or UNJUDGED
        )

    def _count(self, known: Deductions, targets: Cells, budget: WorkBudget) -> MoveJudgement:
        """Judge a move that deduction could not, by counting layouts."""
        constraints = known.constraints(budget)
        unknown = known.unknown
        mines_left = known.mines_left
        chances = exact_mine_chances(constraints, unknown, mines_left, budget)
        known.mines |= chances.get(1.0, 0)
        known.safe |= chances.get(0.0, 0)
        self._mines = known.mines
        self._safe = known.safe
        if judgement := _judge_if_certain(known, targets):
            return judgement
        risked = targets & known.unknown
        cell = risked.bit_length() - 1
        if risked == 1 << cell:
            chance = next(chance for chance, cells in chances.items() if cells & risked)
        else:
            layouts = count_layouts(constraints, unknown, mines_left, budget)
            clear = count_layouts([Constraint(cell, risked, 0), *constraints], unknown, mines_left, budget)
            chance = to_probability(layouts - clear, layouts)
        if chance == 1:
            return BLUNDER
        verdict = MoveVerdict.NEEDLESS if known.safe else MoveVerdict.FORCED
        coin_flip = chance == 0.5 and risked == 1 << cell and is_unavoidable_fifty_fifty(known, cell, budget)
        return MoveJudgement(verdict, chance, coin_flip)


def critique_move(attempt: DigAttempt, budget: WorkBudget) -> MoveCritique:
    """Judge one move, and find the proofs that the player missed."""
    return find_missed_proofs(attempt, MoveJudge(budget, budget).judge(attempt), budget)


def find_missed_proofs(attempt: DigAttempt, judgement: MoveJudgement, budget: WorkBudget) -> MoveCritique:
    """Find the proofs that the player missed, for a move that has already been judged."""
    position, cell, targets = attempt
    if judgement.verdict in (MoveVerdict.SAFE, MoveVerdict.FORCED):
        return MoveCritique(attempt, judgement, none_safe=judgement.verdict is MoveVerdict.FORCED)
    # A chord can be certain to hit a mine though none of its cells is certain to be one.
    mine = (
        find_proof(position, targets, budget, mine=True) if judgement.verdict is MoveVerdict.BLUNDER else None
    )
    prover = Prover(position, budget, near=cell)
    if (safe := prover.simple_proof(position.hidden)) or not judgement.has_exact_chance:
        return MoveCritique(attempt, judgement, mine, safe)
    chances, exact = odds.cells_by_mine_chance(position, budget)
    safe = prover.count_or_contradiction_proof(position.hidden, chances, exact=exact)
    return MoveCritique(attempt, judgement, mine, safe, none_safe=exact and not safe)


def _judge_if_certain(known: Deductions, targets: Cells) -> MoveJudgement | None:
    """Return the judgement if a target is a known mine or all are known to be safe, or else None."""
    if targets & known.mines:
        return BLUNDER
    return None if targets & ~known.safe else SAFE
