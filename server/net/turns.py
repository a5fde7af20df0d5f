"""A queue for work that can wait, so that it never keeps a player's own move waiting."""

import asyncio
from collections import deque
from collections.abc import Callable
from time import perf_counter

SLICE_SECONDS = 0.001


class Turns:
    """Runs queued callbacks for one slice, lets the event loop read its sockets, and goes on.

    However many clients are in the queue, together they get one slice.
    """

    def __init__(self) -> None:
        self._waiting: deque[Callable[[], None]] = deque()
        self._scheduled = False
        self._deadline = 0.0

    def add(self, callback: Callable[[], None]) -> None:
        self._waiting.append(callback)
        self._schedule()

    def end_slice(self) -> None:
        """For a callback that has handed the event loop work of its own, which no slice would count."""
        self._deadline = 0.0

    def _schedule(self) -> None:
        if self._waiting and not self._scheduled:
            self._scheduled = True
            asyncio.get_running_loop().call_soon(self._run_slice)

    def _run_slice(self) -> None:
        self._deadline = perf_counter() + SLICE_SECONDS
        try:
            while self._waiting:
                self._waiting.popleft()()
                if perf_counter() >= self._deadline:
                    break
        finally:
            self._scheduled = False
            self._schedule()
