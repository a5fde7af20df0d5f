"""Makes puzzles: positions from real play in which the player must find a provably safe cell."""

from collections.abc import Iterator
from enum import StrEnum, auto
from random import Random
from typing import NamedTuple

from ..engine.grid import Cells, sample_cells
from ..engine.level import Level
from ..engine.minefield import Minefield, random_minefield
from ..engine.position import visible_position
from .budget import WorkBudget
from .counting import safe_for_any_mine_count
from .deduction import Deductions
from .odds import cells_by_mine_chance
from .playthrough import LogicPlaythrough
from .proofs.prover import find_proof
from .proofs.steps import Proof, ProofRule


class PuzzleDifficulty(StrEnum):
    """How hard a puzzle is, by the kind of reasoning that it needs."""

    EASY = auto()  # One number at a time proves a cell safe.
    MEDIUM = auto()  # The proof needs a pair of numbers.
    HARD = auto()  # The proof needs more than single numbers and pairs.


LEVELS = {
    PuzzleDifficulty.EASY: Level(9, 7, 12),
    PuzzleDifficulty.MEDIUM: Level(10, 8, 17),
    PuzzleDifficulty.HARD: Level(12, 9, 25),
}
_MINE_COUNT_SHARE = 0.3  # This share of hard puzzles may need the total number of mines.
_MAX_PROOF_STEPS = 7
_MAX_SAFE_SHARE = 0.34  # At most this share of the cells beside a number is safe, so luck seldom works.
_UNREADABLE = (ProofRule.NO_LAYOUT, ProofRule.NO_LAYOUT_OF_TOTAL)


class Puzzle(NamedTuple):
    """A partly opened board in which the player must find a provably safe cell."""

    field: Minefield
    opened: Cells
    answers: Cells  # These are all the cells that are provably safe.
    proof: Proof  # This proves one of the answers.


def make_puzzle(difficulty: PuzzleDifficulty, random: Random) -> Puzzle:
    """Return a random puzzle of a given difficulty, by playing random boards until one gives it."""
    level = LEVELS[difficulty]
    grid = level.grid
    may_use_total = random.random() < _MINE_COUNT_SHARE
    while True:
        first = sample_cells(grid.all_cells, 1, random)
        field = random_minefield(grid, level.mines, random, keep_clear=grid.with_neighbours(first))
        opened = _play(field, field.flood(first), difficulty, random)
        if puzzle := _as_puzzle(field, opened, difficulty, may_use_total=may_use_total):
            return puzzle


def _play(field: Minefield, opened: Cells, difficulty: PuzzleDifficulty, random: Random) -> Cells:
    """Return the open cells once the easier rules are stuck, or at an earlier moment for an easy puzzle."""
    if difficulty is PuzzleDifficulty.HARD:
        play = LogicPlaythrough(field.grid, field.mines, opened)
        return field.safe if play.play_until_stuck() else field.safe & ~play.unknown
    *under_way, stuck = _by_single_numbers(field, opened)
    if difficulty is PuzzleDifficulty.MEDIUM:
        return stuck
    return random.choice(under_way) if under_way else field.safe


def _as_puzzle(
    field: Minefield, opened: Cells, difficulty: PuzzleDifficulty, *, may_use_total: bool
) -> Puzzle | None:
    """Return a position as a puzzle, or None if it is too easy, too hard or too long to explain."""
    position = visible_position(field, opened)
    budget = WorkBudget()
    known = Deductions(position)
    known.deduce_all(budget)
    if bool(known.safe) == (difficulty is PuzzleDifficulty.HARD):
        return None
    if not (known.safe or may_use_total or safe_for_any_mine_count(known.constraints(budget), budget)):
        return None
    chances, exact = cells_by_mine_chance(position, budget)
    answers = chances.get(0.0, 0)
    edge = field.grid.with_neighbours(opened) & position.hidden
    if not exact or not answers or (answers & edge).bit_count() > _MAX_SAFE_SHARE * edge.bit_count():
        return None
    proof = find_proof(position, answers, budget)
    if not proof or len(proof.steps) > _MAX_PROOF_STEPS or proof.steps[-1].rule in _UNREADABLE:
        return None
    return Puzzle(field, opened, answers, proof)


def _by_single_numbers(field: Minefield, opened: Cells) -> Iterator[Cells]:
    """Yield the open cells after each round of play with single numbers, until that is stuck."""
    while True:
        yield opened
        known = Deductions(visible_position(field, opened))
        known.mines = (
            field.grid.with_neighbours(known.numbers_with_only_mines_left(WorkBudget())) & known.unknown
        )
        if not (safe := field.grid.with_neighbours(known.satisfied_numbers(WorkBudget())) & known.unknown):
            return
        opened |= field.flood(safe)
