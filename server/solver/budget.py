"""Limits on work, counted in steps so that a position gets the same answer on every machine."""

import math
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

# Callers weigh their work so that a step takes roughly a microsecond.
QUICK_STEPS = 2_500


class OutOfBudget(Exception):
    pass


class Budget:
    def __init__(self, steps: float = math.inf) -> None:
        self._left = steps

    def spend(self, steps: float) -> None:
        """Call this before the work, so that work which is too big is never started."""
        if steps > self._left:
            raise OutOfBudget
        self._left -= steps

    def attempt(self, steps: int, work: Callable[["Budget"], T]) -> T | None:
        """The result of `work`, or None if it needs more than `steps`.

        If this budget runs out first, that is raised instead. So a small budget gives either the
        answer that an unlimited one would, or no answer.
        """
        allowed = min(steps, self._left)
        share = Budget(allowed)
        try:
            return work(share)
        except OutOfBudget:
            if allowed < steps:
                raise
            return None
        finally:
            self._left -= allowed - share._left


def quickly(work: Callable[[Budget], T]) -> T | None:
    """The result of `work`, or None if it is too slow to run between other players' moves."""
    return Budget().attempt(QUICK_STEPS, work)
