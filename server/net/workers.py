"""Slow work, in other processes. A thread would share the interpreter's lock with the event loop."""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import AsyncIterator, Callable, Hashable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import asynccontextmanager, contextmanager
from typing import TypeVar

from ..play.ports import BusyError
from .fair_queue import FairQueue

T = TypeVar("T")

JOB_SECONDS = 4.5  # waiting for a worker included
MOST_JOBS = 256


class Workers:
    """A process pool that starts on first need, and again if a worker dies.

    Jobs wait here and not in the pool, whose own queue would let one owner's crowd out everyone else's.
    """

    def __init__(self, count: int) -> None:
        self._count = count
        self._pool: ProcessPoolExecutor | None = None
        self._jobs = 0
        self._idle = count
        self._waiting: FairQueue[asyncio.Future[None]] = FairQueue()

    async def run(self, job: Callable[[], T], owner: Hashable) -> T:
        if self._jobs >= MOST_JOBS:
            raise BusyError
        self._jobs += 1
        try:
            async with asyncio.timeout(JOB_SECONDS), self._turn(owner):
                try:
                    return await self._submit(job)
                except BrokenExecutor:
                    return await self._submit(job)
        except (TimeoutError, BrokenExecutor, OSError) as error:
            raise BusyError from error
        finally:
            self._jobs -= 1

    def close(self) -> None:
        """Does not wait for a job in progress."""
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            for worker in multiprocessing.active_children():
                worker.kill()

    @asynccontextmanager
    async def _turn(self, owner: Hashable) -> AsyncIterator[None]:
        granted: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._waiting.put(granted, owner)
        self._grant_turns()
        try:
            await granted
            yield
        finally:
            if not granted.cancelled():
                self._idle += 1
                self._grant_turns()

    def _grant_turns(self) -> None:
        while self._idle and self._waiting:
            if not (granted := self._waiting.take()).cancelled():
                self._idle -= 1
                granted.set_result(None)

    async def _submit(self, job: Callable[[], T]) -> T:
        # Spawned, because a forked worker would hold every player's socket open.
        context = multiprocessing.get_context("spawn")
        pool = self._pool = self._pool or ProcessPoolExecutor(self._count, context, _prepare_worker)
        try:
            with _sigint_held():
                answer = pool.submit(job)  # may start a worker
            return await asyncio.wrap_future(answer)
        except BrokenExecutor:
            if self._pool is pool:
                self._pool = None
            raise


@contextmanager
def _sigint_held() -> Iterator[None]:
    """A new process inherits this, so Ctrl-C cannot interrupt a worker that is still starting."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
