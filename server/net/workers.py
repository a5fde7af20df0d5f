"""Running slow jobs in worker processes. A thread would share the interpreter's lock with the event loop.

A job and its outcome each cross a pipe as a pickle, after its length. The caller never touches the pipe: it
waits on a future, and one of the pool's own tasks talks to the worker. So cancelling a caller cannot leave
half a message in a pipe.
"""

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

from ..play.interfaces import WorkersBusyError
from .log import ThrottledLog
from .scheduling import FairQueue

T = TypeVar("T")

JOB_SECONDS = 4.5  # This includes the wait for a worker.
START_SECONDS = 10  # A new worker gets this much longer before it is taken to be frozen.
MOST_JOBS = 256

_LENGTH_BYTES = 4
_BOOT = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import worker_main; worker_main()"


class WorkerProcess:
    """The server's handle on one worker process, which runs one job at a time."""

    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self._process = process
        self.is_new = True  # A new worker still has its imports to do.

    @classmethod
    async def start(cls) -> "WorkerProcess":
        """Start a worker process. Raises OSError."""
        path = [str(Path(__file__).parents[2]), *filter(os.path.isabs, sys.path)]
        pipe = asyncio.subprocess.PIPE
        # With a session of its own, the worker leaves Ctrl-C for the server to handle.
        command = sys.executable, "-P", "-c", _BOOT, *path
        return cls(
            await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe, start_new_session=True)
        )

    async def run_job(self, job: Callable[[], object]) -> tuple[Any, Exception | None]:
        """Send the worker a job, and return its result and its exception, of which one is None.

        Raises OSError or EOFError if the process has died.
        """
        to_worker = self._process.stdin
        from_worker = self._process.stdout
        assert to_worker and from_worker
        to_worker.write(_pack(job))
        length = int.from_bytes(await from_worker.readexactly(_LENGTH_BYTES))
        result, error = pickle.loads(await from_worker.readexactly(length))
        self.is_new = False
        return result, error

    async def kill(self) -> None:
        """Kill the process, and wait until it has gone."""
        with suppress(ProcessLookupError):
            self._process.kill()
        await self._process.communicate()


class WorkerPool:
    """Runs slow jobs in a few worker processes, with the jobs' owners taking turns.

    Each process starts on first need, and is replaced if it dies or freezes.
    """

    def __init__(self, count: int, log: ThrottledLog) -> None:
        self.jobs = 0  # This counts those that are waiting or running.
        self._log = log
        self._free_slots = count
        self._idle: list[WorkerProcess] = []
        self._waiting: FairQueue[tuple[Callable[[], Any], asyncio.Future[Any]]] = FairQueue()
        self._running: set[asyncio.Task[None]] = set()

    async def run(self, job: Callable[[], T], owner: Hashable) -> T:
        """Return the result of `job()`, computed in a worker. Raises WorkersBusyError if that takes too long.

        If the caller is cancelled, a job that is still waiting is skipped. One that has started runs to its
        end and its result is discarded, which keeps the worker fit for the next.
        """
        if self.jobs >= MOST_JOBS:
            raise WorkersBusyError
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
            self._log.log_event("too busy", f"a job was not done in {JOB_SECONDS} s", logging.WARNING)
            raise WorkersBusyError from None
        finally:
            self.jobs -= 1

    async def close(self) -> None:
        """Kill every worker, without waiting for the jobs in progress."""
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)
        await asyncio.gather(*(worker.kill() for worker in self._idle))

    async def _drain_queue(self) -> None:
        """Run waiting jobs one after another, in one of the pool's slots, until none is left."""
        while self._waiting:
            job, answer = self._waiting.take()
            # A caller that is cancelled or times out cancels `answer`. That can happen before the job starts
            # or while it runs, and setting a cancelled future raises, so each step checks again.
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
        """Run a job in a worker. If that dies, try one more, and then a thread of the server's."""
        for is_retry in (False, True):
            try:
                worker = self._idle.pop() if self._idle else await WorkerProcess.start()
                result, error = await self._run_with_deadline(worker, job)
            except TimeoutError:
                self._log.log_event("worker", "one was frozen, and has been ended", logging.ERROR)
                raise WorkersBusyError from None
            except EOFError:
                # The Ctrl-C that stops the server can kill a worker before it has a session of its own.
                if is_retry or not worker.is_new:
                    self._log.log_event("worker", "one has died", logging.ERROR)
            except OSError as failure:
                self._log.log_event("worker", f"none can be started: {failure}", logging.ERROR)
            else:
                if error:
                    raise error
                return result
        self._log.log_event(
            "worker", "doing its job in the server, which slows every player", logging.WARNING
        )
        return await asyncio.to_thread(job)

    async def _run_with_deadline(
        self, worker: WorkerProcess, job: Callable[[], Any]
    ) -> tuple[Any, Exception | None]:
        try:
            async with asyncio.timeout(JOB_SECONDS + (START_SECONDS if worker.is_new else 0)):
                outcome = await worker.run_job(job)
        except BaseException:
            # After a timeout or a cancellation the reply may still come, and the next job would take it for
            # its own. So a worker that was interrupted is never used again.
            await worker.kill()
            raise
        self._idle.append(worker)
        return outcome


def worker_main() -> None:
    """Run a worker process's main loop: read a job from stdin, and write its outcome to stdout.

    When the server ends, however it ends, the pipes close and this returns.
    """
    if sys.platform == "win32":
        signal.signal(signal.SIGINT, signal.SIG_IGN)
    else:
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
        os.nice(10)
    jobs = sys.stdin.buffer
    outcomes = sys.stdout.buffer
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
