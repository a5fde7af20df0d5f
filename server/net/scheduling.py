"""Sharing the event loop fairly: queues for work that can wait, and batches of writes.

asyncio runs every ready callback before it reads a socket again, so a thousand `call_soon`s would keep a
player's move waiting for all of them. Work that can wait goes through a `TimeSliceScheduler` instead.
"""

import asyncio
import logging
from collections import OrderedDict, deque
from collections.abc import Callable, Hashable
from time import perf_counter
from typing import Generic, TypeVar

T = TypeVar("T")

log = logging.getLogger(__name__)

SLICE_SECONDS = 0.001
URGENT_IN_A_ROW = 16  # One background callback runs after this many, so that none starves.


class FairQueue(Generic[T]):
    """A queue in which groups take turns, and the items of each group come out in order."""

    def __init__(self) -> None:
        self._groups: OrderedDict[Hashable, deque[T]] = OrderedDict()

    def __bool__(self) -> bool:
        return bool(self._groups)

    def put(self, item: T, group: Hashable) -> None:
        """Add an item at the back of its group."""
        if group not in self._groups:
            self._groups[group] = deque()
        self._groups[group].append(item)

    def take(self) -> T:
        """Remove and return the first item of the group whose turn it is. The queue must not be empty."""
        group, items = next(iter(self._groups.items()))
        if len(items) > 1:
            self._groups.move_to_end(group)
        else:
            del self._groups[group]
        return items.popleft()


class TimeSliceScheduler:
    """Runs queued callbacks in short slices of time, and lets the event loop read sockets in between.

    However many clients are in the queue, together they get one slice. Groups take turns, so a small room
    never waits for the whole of a large one.
    """

    def __init__(self) -> None:
        self._urgent: FairQueue[Callable[[], None]] = FairQueue()
        self._background: FairQueue[Callable[[], None]] = FairQueue()
        self._urgent_run = 0
        self._scheduled = False
        self._deadline = 0.0

    def add(self, callback: Callable[[], None], group: Hashable = None, *, background: bool = False) -> None:
        """Queue a callback to run in its group's turn. Background callbacks yield to the others."""
        queue = self._background if background else self._urgent
        queue.put(callback, group)
        self._schedule()

    def end_slice(self) -> None:
        """End the current slice after the running callback.

        A callback calls this when it has started a task, whose time no slice would count.
        """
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


class WriteBatcher:
    """Delays the socket writes of one pass of the event loop until all its sockets have been read.

    Under load, all the moves and then all the writes take a fifth less CPU than a write after each move.
    """

    def __init__(self) -> None:
        self._senders: list[Callable[[], None]] = []

    def add(self, send: Callable[[], None]) -> None:
        """Call `send` once the event loop has read every socket that is ready."""
        if not self._senders:
            asyncio.get_running_loop().call_soon(self._send_all)
        self._senders.append(send)

    def _send_all(self) -> None:
        senders, self._senders = self._senders, []
        for send in senders:
            try:
                send()
            except Exception:  # One connection's fault must not cost the others their replies.
                log.exception("a reply could not be written")
