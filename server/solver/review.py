"""Judges every move of a finished game, within one budget, and finds its worst moment."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from ..engine.classic import ClassicGame, Move, Verb
from .budget import Budget, OutOfBudget
from .verdict import UNJUDGED, Attempt, Critique, Judge, Judgement, explain

# The budget is shared out, so that a few hard moves cannot starve the easy ones, or the proof.
DEDUCING_STEPS = 600_000
COUNTING_STEPS = 800_000
EXPLAINING_STEPS = 400_000


@dataclass(frozen=True, slots=True)
class Review:
    """Moves are numbered from 1. Flags and unflags have no judgement."""

    judgements: dict[int, Judgement]
    chords: frozenset[int]
    worst: int | None = None  # None if no move was a guess or a mistake
    critique: Critique | None = None  # of the worst move

    @property
    def survival(self) -> float:
        """The chance of coming through all the guesses."""
        return math.prod(1 - (each.chance or 0) for each in self.judgements.values() if each.is_guess)


def review(start: ClassicGame, moves: Iterable[Move]) -> Review:
    game, attempts = start.copy(), dict[int, Attempt]()
    for number, move in enumerate(moves, 1):
        if move.verb is Verb.DIG:
            attempts[number] = attempt_at(game, move)
        game.play([move])
    judgements = _judge_all(attempts)
    chords = frozenset(number for number, attempt in attempts.items() if attempt.is_chord)
    if not (risky := [number for number, judgement in judgements.items() if judgement.chance]):
        return Review(judgements, chords)

    def badness(number: int) -> tuple[bool, bool, float | None, int]:
        hit_a_mine = bool(attempts[number].targets & game.exploded)
        return judgements[number].is_to_blame, hit_a_mine, judgements[number].chance, number

    worst = max(risky, key=badness)
    moment = attempts[worst], judgements[worst]
    critique = Budget().attempt(EXPLAINING_STEPS, partial(explain, *moment)) or Critique(*moment)
    return Review(judgements, chords, worst, critique)


def attempt_at(game: ClassicGame, move: Move) -> Attempt:
    """What a dig or a chord is about to risk. It holds nothing that the player could not see."""
    return Attempt.of(game.position(), game.flags, move.cell)


def _judge_all(attempts: dict[int, Attempt]) -> dict[int, Judgement]:
    budgets = Budget(DEDUCING_STEPS), Budget(COUNTING_STEPS)
    numbers, judgements = list(attempts), dict.fromkeys(attempts, UNJUDGED)
    # The last move matters most, so it goes first. A judge of its own keeps hindsight from the others.
    for some in numbers[-1:], numbers[:-1]:
        judge = Judge(*budgets)
        for number in some:
            try:
                judgements[number] = judge.weigh(attempts[number])
            except OutOfBudget:
                continue
    return judgements
