"""Short proofs that a cell is safe, in terms that a player can check on the board."""

from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto
from functools import partial
from itertools import islice
from typing import NamedTuple

from ..engine.grid import Cell, Cells, cells_in, set_of
from ..engine.position import Position
from .budget import Budget
from .counting import always_safe, cells_of, count_chances
from .deduction import Constraint, Knowledge, Pair

SEARCH_STEPS = 100_000  # for each search for a set of numbers, and again for trimming it
_PROOFS_COMPARED = 6
_SUPPORT_STEPS = 3  # for each mine


class Reason(Enum):
    FIRST = auto()  # nothing is open, so any cell is safe
    SINGLE = auto()  # one number already has all its mines
    PAIR = auto()  # two numbers compared
    COMBINED = auto()  # several numbers together
    MINE_COUNT = auto()  # the proof needs the total number of mines
    GUESS = auto()


class Proof(NamedTuple):
    cell: Cell
    reason: Reason
    clues: tuple[Cell, ...]
    mines: Cells
    support: Cells


class Prover:
    """Proves mines and remembers why, so that a proof that relies on one can name the numbers behind it."""

    def __init__(self, position: Position, budget: Budget) -> None:
        self._budget = budget
        self._grid = position.grid
        self._position = position
        self._known = Knowledge(position)
        self._cornered = self._known.cornered(budget)
        self._known.mines |= self._grid.spread(self._cornered) & self._known.unknown
        # For each mine that took a pair: the two numbers, and the earlier mines that they relied on.
        self._paired: dict[Cell, tuple[Cells, Cells]] = {}

    def simple(self, wanted: Cells) -> Proof | None:
        """A proof for one of `wanted` in which no step uses more than two numbers."""
        changed = self._grid.everything
        while changed:
            if proof := _shortest(self._single_proofs(wanted)):
                return proof
            pairs = list(self._known.pairs(changed, self._budget))
            useful = [pair for pair in pairs if pair.safe & wanted]
            useful.sort(key=lambda pair: self._relied_on(pair).bit_count())
            if proof := _shortest(self._pair_proof(pair, wanted) for pair in useful):
                return proof
            changed = self._learn_mines(pairs)
        return None

    def combined(self, candidates: Sequence[Cell]) -> Proof | None:
        """A proof for one of `candidates` from the numbers around it, if the search finds one in time."""
        constraints = self._known.constraints(self._budget)
        found = self._budget.attempt(SEARCH_STEPS, partial(_search_outwards, constraints, candidates))
        if not found:
            return None
        cell, enough = found
        clues = self._trim(enough, lambda kept, budget: bool(always_safe(kept, budget) >> cell & 1))
        return self._proof(cell, Reason.COMBINED, clues, self._known.mines & self._grid.spread(set_of(clues)))

    def by_mine_count(self, cell: Cell) -> Proof:
        """A proof for a cell that is known to be safe, starting from every number and the total."""
        unknown, mines_left = self._known.unknown, self._known.mines_left

        def proves(kept: Sequence[Constraint], budget: Budget) -> bool:
            return bool(count_chances(kept, unknown, mines_left, budget).get(0.0, 0) >> cell & 1)

        clues = self._trim(self._known.constraints(self._budget), proves)
        return self._proof(cell, Reason.MINE_COUNT, clues, self._known.mines)

    def _single_proofs(self, wanted: Cells) -> Iterator[Proof]:
        """Smallest numbers first, because they have the fewest mines to prove."""
        wanted &= self._known.unknown
        useful = self._known.satisfied(self._budget) & self._grid.spread(wanted)
        for clues in by_value(useful, self._position.clue_digits):
            for clue in cells_in(clues):
                around = self._grid.around(clue)
                yield self._proof(_first(around & wanted), Reason.SINGLE, (clue,), around & self._known.mines)

    def _pair_proof(self, pair: Pair, wanted: Cells) -> Proof:
        clues = pair.giver.clue, pair.taker.clue
        return self._proof(_first(pair.safe & wanted), Reason.PAIR, clues, self._relied_on(pair))

    def _relied_on(self, pair: Pair) -> Cells:
        """The pair holds without knowing the giver's mines, so only the taker's own need proof."""
        return self._known.mines & self._grid.around(pair.taker.clue) & ~self._grid.around(pair.giver.clue)

    def _learn_mines(self, pairs: Sequence[Pair]) -> Cells:
        learned = 0
        for pair in pairs:
            for mine in cells_in(pair.mines & ~learned):
                self._paired[mine] = set_of((pair.giver.clue, pair.taker.clue)), self._relied_on(pair)
            learned |= pair.mines
        self._known.mines |= learned
        return learned

    def _trim(
        self, enough: list[Constraint], proves: Callable[[Sequence[Constraint], Budget], bool]
    ) -> tuple[Cell, ...]:
        """The clues left after dropping, last first, each one that the proof can do without."""
        kept = enough.copy()

        def drop_spares(budget: Budget) -> None:
            for index in reversed(range(len(kept))):
                if proves(kept[:index] + kept[index + 1 :], budget):
                    del kept[index]

        self._budget.attempt(SEARCH_STEPS, drop_spares)
        return tuple(sorted(constraint.clue for constraint in kept))

    def _proof(self, cell: Cell, reason: Reason, clues: tuple[Cell, ...], relied_on: Cells) -> Proof:
        in_play = self._grid.everything if reason is Reason.MINE_COUNT else self._grid.spread(set_of(clues))
        mines = relied_on | (self._position.exploded & in_play)
        return Proof(cell, reason, clues, mines, self._support(relied_on))

    def _support(self, mines: Cells) -> Cells:
        """Numbers that prove `mines`, preferring those that prove several at once."""
        support, proved = 0, self._position.exploded
        while unproved := mines & ~proved:
            self._budget.spend(_SUPPORT_STEPS)
            mine = _first(unproved)
            if mine in self._paired:
                clues, earlier_mines = self._paired[mine]
                support |= clues
                mines |= earlier_mines
                proved |= 1 << mine
            else:
                witnesses = cells_in(self._cornered & self._grid.around(mine))
                clue = max(witnesses, key=lambda clue: (self._grid.around(clue) & unproved).bit_count())
                support |= 1 << clue
                proved |= self._grid.around(clue)
        return support


def by_value(cells: Cells, digits: Sequence[Cells]) -> list[Cells]:
    """`cells` split by a number held as binary digits, as from Grid.count_around, smallest first."""
    parts = [cells]
    for digit in reversed(digits):
        parts = [half for part in parts for half in (part & ~digit, part & digit) if half]
    return parts


def _search_outwards(
    constraints: Sequence[Constraint], candidates: Sequence[Cell], budget: Budget
) -> tuple[Cell, list[Constraint]] | None:
    """Widen a ring of constraints around each candidate in turn, until one ring proves a candidate safe."""
    wanted = set_of(candidates)
    rings: dict[Cell, list[Constraint]] = {cell: [] for cell in candidates}
    tried: set[frozenset[Constraint]] = set()
    while rings:
        for centre, ring in list(rings.items()):
            budget.spend(len(constraints) / 4)
            reach = cells_of(ring) | 1 << centre
            ring += [each for each in constraints if each.cells & reach and each not in ring]
            if frozenset(ring) in tried:  # it has stopped growing, or has met another candidate's ring
                del rings[centre]
            elif safe := always_safe(ring, budget) & wanted:
                return _first(safe), ring
            tried.add(frozenset(ring))
    return None


def _shortest(proofs: Iterator[Proof]) -> Proof | None:
    def length(proof: Proof) -> int:
        return (proof.support | set_of(proof.clues)).bit_count()

    return min(islice(proofs, _PROOFS_COMPARED), key=length, default=None)


def _first(cells: Cells) -> Cell:
    return next(cells_in(cells))
