"""One worker process, from both ends. Jobs and their outcomes cross its pipes as pickles.

`multiprocessing` would also need shared memory and a working directory, which a server cannot count on.
"""

import asyncio
import os
import pickle
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

_LENGTH_BYTES = 4
_BOOT = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import work; work()"


class Worker:
    """The server's end. It is given one job at a time."""

    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self._process = process
        self.is_new = True  # so it still has its imports to do

    @classmethod
    async def start(cls) -> "Worker":
        """In a session of its own, since Ctrl-C is the server's to handle. Raises OSError."""
        path = [str(Path(__file__).parents[2]), *filter(os.path.isabs, sys.path)]
        pipe = asyncio.subprocess.PIPE
        command = sys.executable, "-P", "-c", _BOOT, *path
        return cls(
            await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe, start_new_session=True)
        )

    async def do(self, job: Callable[[], object]) -> tuple[Any, Exception | None]:
        """What the job returned, or what it raised. Raises OSError or EOFError if the process has died."""
        to_worker, from_worker = self._process.stdin, self._process.stdout
        assert to_worker and from_worker
        to_worker.write(_packed(job))
        length = int.from_bytes(await from_worker.readexactly(_LENGTH_BYTES))
        result, error = pickle.loads(await from_worker.readexactly(length))
        self.is_new = False
        return result, error

    async def kill(self) -> None:
        with suppress(ProcessLookupError):
            self._process.kill()
        await self._process.communicate()


def work() -> None:
    """The worker's end. When the server goes, however it goes, the pipes close and this returns."""
    if sys.platform == "win32":
        signal.signal(signal.SIGINT, signal.SIG_IGN)
    else:
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
        os.nice(10)
    jobs, outcomes = sys.stdin.buffer, sys.stdout.buffer
    while length := int.from_bytes(jobs.read(_LENGTH_BYTES)):
        try:
            outcome = _packed((pickle.loads(jobs.read(length))(), None))
        except Exception as error:
            outcome = _packed((None, error))
        outcomes.write(outcome)
        outcomes.flush()


def _packed(value: object) -> bytes:
    data = pickle.dumps(value)
    return len(data).to_bytes(_LENGTH_BYTES) + data
