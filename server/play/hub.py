"""What all the sessions of one server share."""

import secrets
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from itertools import count
from random import Random
from typing import Any, TypeVar

from .interfaces import Clock, JobRunner, Store, StoreError
from .refusals import ErrorCode, RefusedError

T = TypeVar("T")


class Hub:
    """The server's clock, store and job runners, and each feature's one server-wide object."""

    def __init__(
        self, clock: Clock, store: Store, quick_jobs: JobRunner, slow_jobs: JobRunner, seed: int | None
    ) -> None:
        self.clock = clock
        self.store = store
        self.seed = seed
        # There are two queues, so that jobs which take seconds never hold up those that take milliseconds.
        self.quick_jobs = quick_jobs
        self.slow_jobs = slow_jobs
        self.link_numbers = count(1)
        self.online = 0  # The number of connections.
        self.page_version: str | None = None  # The page that is served, which is the only one that may play.
        self.housekeeping_tasks: list[Callable[[], Awaitable[None]]] = []
        self._shared: dict[object, Any] = {}

    def singleton(self, kind: Callable[["Hub"], T]) -> T:
        """Return this server's only instance of `kind`, which is made on first need.

        A new feature keeps its server-wide state this way, and so adds nothing to this file.
        """
        if kind not in self._shared:
            self._shared[kind] = kind(self)
        found: T = self._shared[kind]
        return found

    def board_random(self, link_number: int, board_number: int) -> Random:
        """Return a random generator for one board alone, so that no board says anything about the next."""
        if self.seed is None:
            return unpredictable_random()
        return Random(f"{self.seed}/{link_number}/{board_number}")

    async def run_housekeeping(self) -> None:
        """Run the housekeeping that features have registered. The server calls this every few seconds."""
        for task in self.housekeeping_tasks:
            await task()


def unpredictable_random() -> Random:
    """Return a random generator that no player can predict, even if the server has a seed."""
    return Random(secrets.randbits(256))


@contextmanager
def store_errors_as_refusals() -> Iterator[None]:
    """Turn a StoreError inside the block into a refusal that tells the player to try again."""
    try:
        yield
    except StoreError:
        text = "The server cannot read its disk at the moment. Try again soon."
        raise RefusedError(ErrorCode.STORAGE, text) from None
