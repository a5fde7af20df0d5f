"""Positions from real play in which some cell is provably safe, by how hard that is to see."""

from collections.abc import Iterator
from enum import StrEnum, auto
from random import Random
from typing import NamedTuple

from ..engine.grid import Cells, pick
from ..engine.level import Level
from ..engine.minefield import Minefield, scatter
from ..engine.position import position_of
from .budget import Budget
from .counting import always_safe
from .deduction import Knowledge
from .odds import assess
from .playthrough import Playthrough
from .proofs.prover import prove
from .proofs.steps import Proof, Rule


class Difficulty(StrEnum):
    EASY = auto()  # one number at a time proves a cell
    MEDIUM = auto()  # that fails, but one or two at a time succeeds
    HARD = auto()  # that fails too


LEVELS = {
    Difficulty.EASY: Level(9, 7, 12),
    Difficulty.MEDIUM: Level(10, 8, 17),
    Difficulty.HARD: Level(12, 9, 25),
}
_MINE_COUNT_ALLOWED = 0.3  # the share of hard puzzles that may need it
_MOST_STEPS = 7
_MOST_SAFE = 0.34  # of the cells beside a number, so that a blind dig usually fails
_UNREADABLE = (Rule.NO_LAYOUT, Rule.NO_LAYOUT_OF_TOTAL)


class Puzzle(NamedTuple):
    field: Minefield
    opened: Cells
    answers: Cells  # every cell that is provably safe
    proof: Proof  # of one of them


def make_puzzle(difficulty: Difficulty, random: Random) -> Puzzle:
    level = LEVELS[difficulty]
    grid = level.grid
    may_count = random.random() < _MINE_COUNT_ALLOWED
    while True:
        first = pick(grid.everything, 1, random)
        field = scatter(grid, level.mines, random, keep_clear=grid.spread(first))
        opened = _play(field, field.flood(first), difficulty, random)
        if puzzle := _as_puzzle(field, opened, difficulty, may_count):
            return puzzle


def _play(field: Minefield, opened: Cells, difficulty: Difficulty, random: Random) -> Cells:
    """What is open once the easier rules are stuck, or for an easy puzzle at some moment before that."""
    if difficulty is Difficulty.HARD:
        play = Playthrough(field.grid, field.mines, opened)
        return field.safe if play.advance() else field.safe & ~play.unknown
    *under_way, stuck = _by_single_numbers(field, opened)
    if difficulty is Difficulty.MEDIUM:
        return stuck
    return random.choice(under_way) if under_way else field.safe


def _as_puzzle(field: Minefield, opened: Cells, difficulty: Difficulty, may_count: bool) -> Puzzle | None:
    position, budget = position_of(field, opened), Budget()
    known = Knowledge(position)
    known.settle(budget)
    if bool(known.safe) == (difficulty is Difficulty.HARD):
        return None
    if not (known.safe or may_count or always_safe(known.constraints(budget), budget)):
        return None
    chances, exact = assess(position, budget)
    answers, edge = chances.get(0.0, 0), field.grid.spread(opened) & position.hidden
    if not exact or not answers or (answers & edge).bit_count() > _MOST_SAFE * edge.bit_count():
        return None
    proof = prove(position, answers, budget)
    if not proof or len(proof.steps) > _MOST_STEPS or proof.steps[-1].rule in _UNREADABLE:
        return None
    return Puzzle(field, opened, answers, proof)


def _by_single_numbers(field: Minefield, opened: Cells) -> Iterator[Cells]:
    """The open cells as one number at a time opens more, ending where it is stuck."""
    while True:
        yield opened
        known = Knowledge(position_of(field, opened))
        known.mines = field.grid.spread(known.cornered(Budget())) & known.unknown
        if not (safe := field.grid.spread(known.satisfied(Budget())) & known.unknown):
            return
        opened |= field.flood(safe)
