"""Counts since the server started, for its metrics."""

from collections import Counter

from .hub import Hub
from .refusals import ErrorCode


class MetricCounters:
    def __init__(self, hub: Hub) -> None:
        self.games_finished = 0
        self.refusals: Counter[ErrorCode] = Counter()


Counters = MetricCounters  # old name
