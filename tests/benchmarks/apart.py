"""Running load in a process of its own, with its own descriptors and its own interpreter lock."""

import gc
import multiprocessing
from concurrent.futures import ProcessPoolExecutor

_steps = None


class Apart(ProcessPoolExecutor):
    """Runs a generator function in another process, one step at a time."""

    def __init__(self, routine, *arguments):
        super().__init__(1, multiprocessing.get_context("spawn"), _begin, (routine, arguments))

    def step(self):
        """A future of the next value that it yields."""
        return self.submit(_step)


def _begin(routine, arguments):
    global _steps
    gc.disable()  # its pauses would count as the server's latency
    _steps = routine(*arguments)


def _step():
    return next(_steps)
