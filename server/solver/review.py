"""Judges every move of a finished game, within one budget, and finds its worst moment."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from ..engine.classic import ClassicGame, Move, MoveKind
from .budget import OutOfBudget, WorkBudget
from .verdict import UNJUDGED, DigAttempt, MoveCritique, MoveJudge, MoveJudgement, find_missed_proofs

# The budget is split, so that a few hard moves cannot use up what the easy ones and the proof need.
DEDUCING_STEPS = 600_000
COUNTING_STEPS = 800_000
EXPLAINING_STEPS = 400_000


@dataclass(frozen=True, slots=True)
class GameReview:
    """The judgement of every dig and chord in a finished game, and its worst move.

    Moves are numbered from 1. Flags and unflags have no judgement.
    """

    judgements: dict[int, MoveJudgement]
    chords: frozenset[int]
    worst: int | None = None  # This is None if no move was a guess or a mistake.
    critique: MoveCritique | None = None  # This explains the worst move.

    @property
    def survival_chance(self) -> float:
        """The chance of surviving all the guesses that the player made."""
        return math.prod(1 - (each.chance or 0) for each in self.judgements.values() if each.is_guess)


def review_game(start: ClassicGame, moves: Iterable[Move]) -> GameReview:
    """Replay a game from `start`, judge each dig and chord, and explain the worst one."""
    game = start.copy()
    attempts: dict[int, DigAttempt] = {}
    for number, move in enumerate(moves, 1):
        if move.verb is MoveKind.DIG:
            attempts[number] = dig_attempt_for(game, move)
        game.play([move])
    judgements = _judge_all(attempts)
    chords = frozenset(number for number, attempt in attempts.items() if attempt.is_chord)
    if not (risky := [number for number, judgement in judgements.items() if judgement.chance]):
        return GameReview(judgements, chords)

    def badness(number: int) -> tuple[bool, bool, float | None, int]:
        hit_a_mine = bool(attempts[number].targets & game.exploded)
        return judgements[number].is_avoidable_mistake, hit_a_mine, judgements[number].chance, number

    worst = max(risky, key=badness)
    moment = attempts[worst], judgements[worst]
    explained = WorkBudget().run_with_limit(EXPLAINING_STEPS, partial(find_missed_proofs, *moment))
    critique = explained or MoveCritique(*moment)
    return GameReview(judgements, chords, worst, critique)


def dig_attempt_for(game: ClassicGame, move: Move) -> DigAttempt:
    """Return what a dig or a chord would risk in a game, using only what the player can see."""
    return DigAttempt.from_position(game.visible_position(), game.flags, move.cell)


def _judge_all(attempts: dict[int, DigAttempt]) -> dict[int, MoveJudgement]:
    budgets = WorkBudget(DEDUCING_STEPS), WorkBudget(COUNTING_STEPS)
    numbers = list(attempts)
    judgements = dict.fromkeys(attempts, UNJUDGED)
    # The last move matters most, so it goes first. It has its own judge, so the others get no hindsight.
    for batch in numbers[-1:], numbers[:-1]:
        judge = MoveJudge(*budgets)
        for number in batch:
            try:
                judgements[number] = judge.judge(attempts[number])
            except OutOfBudget:
                continue
    return judgements
