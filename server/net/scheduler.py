"""Work that can wait, so that it never keeps a player's own move waiting."""

import asyncio
from collections.abc import Callable, Hashable
from time import perf_counter

from .fair_queue import FairQueue

SLICE_SECONDS = 0.001
URGENT_IN_A_ROW = 16  # and then one that is not, so that none starves


class Scheduler:
    """Runs queued callbacks for one slice, lets the event loop read its sockets, and goes on.

    However many clients are in the queue, together they get one slice. Groups take turns, so a small room
    never waits for the whole of a large one.
    """

    def __init__(self) -> None:
        self._urgent: FairQueue[Callable[[], None]] = FairQueue()
        self._background: FairQueue[Callable[[], None]] = FairQueue()
        self._urgent_run = 0
        self._scheduled = False
        self._deadline = 0.0

    def add(self, callback: Callable[[], None], group: Hashable = None, background: bool = False) -> None:
        (self._background if background else self._urgent).put(callback, group)
        self._schedule()

    def end_slice(self) -> None:
        """For a callback that has handed the event loop work of its own, which no slice would count."""
        self._deadline = 0.0

    def _schedule(self) -> None:
        if not self._scheduled and (self._urgent or self._background):
            self._scheduled = True
            asyncio.get_running_loop().call_soon(self._run_slice)

    def _next(self) -> Callable[[], None] | None:
        if self._urgent and (self._urgent_run < URGENT_IN_A_ROW or not self._background):
            self._urgent_run += 1
            return self._urgent.take()
        self._urgent_run = 0
        return self._background.take() if self._background else None

    def _run_slice(self) -> None:
        self._deadline = perf_counter() + SLICE_SECONDS
        try:
            while callback := self._next():
                callback()
                if perf_counter() >= self._deadline:
                    break
        finally:
            self._scheduled = False
            self._schedule()
