"""The running totals that the server's metrics report."""

from collections import Counter

from .hub import Hub
from .refusals import ErrorCode


class GameAndRefusalCounters:
    """The numbers of games finished and of lines refused since the server started."""

    def __init__(self, hub: Hub) -> None:
        self.games_finished = 0
        self.refusals: Counter[ErrorCode] = Counter()
