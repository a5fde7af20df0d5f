"""Limits on work, counted in steps so that a position gets the same answer on every machine."""

import math
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

# Callers weigh their work so that a step takes roughly a microsecond.
QUICK_STEPS = 2_500


class OutOfBudget(Exception):
    """Raised when the solver needs more steps of work than its budget has left."""


class WorkBudget:
    """A limit on how many steps of work the solver may do. The default is unlimited."""

    def __init__(self, steps: float = math.inf) -> None:
        self._left = steps

    def spend(self, steps: float) -> None:
        """Deduct steps from the budget, or raise `OutOfBudget` if too few are left.

        Call this before the work, so that work which is too big is never started.
        """
        if steps > self._left:
            raise OutOfBudget
        self._left -= steps

    def run_with_limit(self, steps: int, work: Callable[["WorkBudget"], T]) -> T | None:
        """Run `work` with a limit of `steps`, and return its result, or None if it needs more.

        If this budget runs out first, `OutOfBudget` is raised instead. So a small budget gives either the
        answer that an unlimited one would, or no answer.
        """
        allowed = min(steps, self._left)
        sub_budget = WorkBudget(allowed)
        try:
            return work(sub_budget)
        except OutOfBudget:
            if allowed < steps:
                raise
            return None
        finally:
            self._left -= allowed - sub_budget._left


def run_if_quick(work: Callable[[WorkBudget], T]) -> T | None:
    """Return the result of `work`, or None if it is too slow to run between other players' moves."""
    return WorkBudget().run_with_limit(QUICK_STEPS, work)
