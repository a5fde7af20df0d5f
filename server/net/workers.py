"""Slow work, in other processes. A thread would share the interpreter's lock with the event loop."""

import asyncio
import logging
import os
import pickle
import signal
import sys
from collections.abc import Callable, Hashable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from ..play.interfaces import BusyError
from .log import ThrottledLog
from .scheduling import FairQueue

_LENGTH_BYTES = 4
_BOOT = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import worker_main; worker_main()"


class WorkerProcess:
    """The server's end. It is given one job at a time."""

    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self._process = process
        self.is_new = True  # so it still has its imports to do

    @classmethod
    async def start(cls) -> "WorkerProcess":
        """In a session of its own, since Ctrl-C is the server's to handle. Raises OSError."""
        path = [str(Path(__file__).parents[2]), *filter(os.path.isabs, sys.path)]
        pipe = asyncio.subprocess.PIPE
        command = sys.executable, "-P", "-c", _BOOT, *path
        return cls(
            await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe, start_new_session=True)
        )

    async def run_job(self, job: Callable[[], object]) -> tuple[Any, Exception | None]:
        """What the job returned, or what it raised. Raises OSError or EOFError if the process has died."""
        to_worker, from_worker = self._process.stdin, self._process.stdout
        assert to_worker and from_worker
        to_worker.write(_pack(job))
        length = int.from_bytes(await from_worker.readexactly(_LENGTH_BYTES))
        result, error = pickle.loads(await from_worker.readexactly(length))
        self.is_new = False
        return result, error

    async def kill(self) -> None:
        with suppress(ProcessLookupError):
            self._process.kill()
        await self._process.communicate()


def worker_main() -> None:
    """The worker's end. When the server goes, however it goes, the pipes close and this returns."""
    if sys.platform == "win32":
        signal.signal(signal.SIGINT, signal.SIG_IGN)
    else:
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
        os.nice(10)
    jobs, outcomes = sys.stdin.buffer, sys.stdout.buffer
    while length := int.from_bytes(jobs.read(_LENGTH_BYTES)):
        try:
            outcome = _pack((pickle.loads(jobs.read(length))(), None))
        except Exception as error:
            outcome = _pack((None, error))
        outcomes.write(outcome)
        outcomes.flush()


def _pack(value: object) -> bytes:
    data = pickle.dumps(value)
    return len(data).to_bytes(_LENGTH_BYTES) + data


T = TypeVar("T")

JOB_SECONDS = 4.5  # waiting for a worker included
START_SECONDS = 10  # more, before a new worker is taken to be frozen
MOST_JOBS = 256


class WorkerPool:
    """A pool of processes. Each starts on first need, and is replaced if it dies or freezes."""

    def __init__(self, count: int, log: ThrottledLog) -> None:
        self.jobs = 0  # waiting or running
        self._log = log
        self._free_slots = count
        self._idle: list[WorkerProcess] = []
        self._waiting: FairQueue[tuple[Callable[[], Any], asyncio.Future[Any]]] = FairQueue()
        self._running: set[asyncio.Task[None]] = set()

    async def run(self, job: Callable[[], T], owner: Hashable) -> T:
        if self.jobs >= MOST_JOBS:
            raise BusyError
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.put((job, answer), owner)
        if self._free_slots:
            self._free_slots -= 1
            task = asyncio.create_task(self._drain_queue())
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

    async def _drain_queue(self) -> None:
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
        self._free_slots += 1

    async def _submit(self, job: Callable[[], Any]) -> Any:
        for is_retry in (False, True):
            try:
                worker = self._idle.pop() if self._idle else await WorkerProcess.start()
                result, error = await self._run_with_deadline(worker, job)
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

    async def _run_with_deadline(
        self, worker: WorkerProcess, job: Callable[[], Any]
    ) -> tuple[Any, Exception | None]:
        try:
            async with asyncio.timeout(JOB_SECONDS + (START_SECONDS if worker.is_new else 0)):
                outcome = await worker.run_job(job)
        except BaseException:
            await worker.kill()
            raise
        self._idle.append(worker)
        return outcome
