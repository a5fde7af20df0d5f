"""Summing up times, which are in seconds, and holding them against targets."""

import math
from typing import NamedTuple

KIB = 1024


def percentile(values, percent):
    """By nearest rank, so it is always a value that was measured."""
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1]


def milliseconds(seconds):
    return "never" if seconds == math.inf else f"{seconds * 1000:,.{2 if seconds < 0.01 else 1}f} ms"


def spread(times):
    ranks = {"median": 50, "p99": 99, "max": 100}
    return ", ".join(f"{name} {milliseconds(percentile(times, rank))}" for name, rank in ranks.items())


def verdict(figure, most):
    return "" if figure <= most else "  MISSED"


class Target(NamedTuple):
    """The most that a percentile of some times may be."""

    percent: int
    seconds: float

    def __str__(self):
        return f"{'median' if self.percent == 50 else f'p{self.percent}'} under {milliseconds(self.seconds)}"

    def judge(self, times):
        return verdict(percentile(times, self.percent), self.seconds)
