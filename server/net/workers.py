"""Slow work, in other processes. A thread would share the interpreter's lock with the event loop."""

import asyncio
import logging
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from ..play.ports import BusyError
from .fair_queue import FairQueue
from .log import ThrottledLog
from .worker import Worker

T = TypeVar("T")

JOB_SECONDS = 4.5  # waiting for a worker included
START_SECONDS = 10  # more, before a new worker is taken to be frozen
MOST_JOBS = 256


class Workers:
    """A pool of processes. Each starts on first need, and is replaced if it dies or freezes."""

    def __init__(self, count: int, log: ThrottledLog) -> None:
        self.jobs = 0  # waiting or running
        self._log = log
        self._free_places = count
        self._idle: list[Worker] = []
        self._waiting: FairQueue[tuple[Callable[[], Any], asyncio.Future[Any]]] = FairQueue()
        self._running: set[asyncio.Task[None]] = set()

    async def run(self, job: Callable[[], T], owner: Hashable) -> T:
        if self.jobs >= MOST_JOBS:
            raise BusyError
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.put((job, answer), owner)
        if self._free_places:
            self._free_places -= 1
            task = asyncio.create_task(self._work_off_the_queue())
            self._running.add(task)
            task.add_done_callback(self._running.discard)
        self.jobs += 1
        try:
            async with asyncio.timeout(JOB_SECONDS):
                return await answer
        except TimeoutError:
            self._log.event("too busy", f"a job was not done in {JOB_SECONDS} s", logging.WARNING)
            raise BusyError from None
        finally:
            self.jobs -= 1

    async def close(self) -> None:
        """Does not wait for a job in progress."""
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)
        await asyncio.gather(*(worker.kill() for worker in self._idle))

    async def _work_off_the_queue(self) -> None:
        """A job that has begun is seen through even if its player leaves, so its worker stays in step."""
        while self._waiting:
            job, answer = self._waiting.take()
            try:
                result = None if answer.done() else await self._submit(job)
            except Exception as error:
                if not answer.done():
                    answer.set_exception(error)
            else:
                if not answer.done():
                    answer.set_result(result)
        self._free_places += 1

    async def _submit(self, job: Callable[[], Any]) -> Any:
        for is_retry in (False, True):
            try:
                worker = self._idle.pop() if self._idle else await Worker.start()
                result, error = await self._watch(worker, job)
            except TimeoutError:
                self._log.event("worker", "one was frozen, and has been ended", logging.ERROR)
                raise BusyError from None
            except EOFError:
                if is_retry or not worker.is_new:  # the Ctrl-C that stops the server can catch one at birth
                    self._log.event("worker", "one has died", logging.ERROR)
            except OSError as failure:
                self._log.event("worker", f"none can be started: {failure}", logging.ERROR)
            else:
                if error:
                    raise error
                return result
        self._log.event("worker", "doing its job in the server, which slows every player", logging.WARNING)
        return await asyncio.to_thread(job)

    async def _watch(self, worker: Worker, job: Callable[[], Any]) -> tuple[Any, Exception | None]:
        try:
            async with asyncio.timeout(JOB_SECONDS + (START_SECONDS if worker.is_new else 0)):
                outcome = await worker.do(job)
        except BaseException:
            await worker.kill()
            raise
        self._idle.append(worker)
        return outcome
