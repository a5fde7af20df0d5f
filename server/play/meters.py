"""Counts since the server started, for its metrics."""

from collections import Counter

from .hub import Hub
from .refusals import Cause


class Meters:
    def __init__(self, hub: Hub) -> None:
        self.games_finished = 0
        self.refusals: Counter[Cause] = Counter()
