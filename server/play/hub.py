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
    """The ports to the outside, and one of each thing that a feature keeps for the whole server."""

    def __init__(
        self, clock: Clock, store: Store, quick_jobs: JobRunner, slow_jobs: JobRunner, seed: int | None
    ) -> None:
        self.clock, self.store, self.seed = clock, store, seed
        # Two queues, so that requests which take seconds never hold up those that take milliseconds.
        self.quick_jobs, self.slow_jobs = quick_jobs, slow_jobs
        self.link_numbers = count(1)
        self.online = 0  # connections
        self.chores: list[Callable[[], Awaitable[None]]] = []  # each is run every few seconds
        self._shared: dict[object, Any] = {}

    def shared(self, kind: Callable[["Hub"], T]) -> T:
        """This server's only `kind`, made on first need. So a new feature adds nothing to this file."""
        if kind not in self._shared:
            self._shared[kind] = kind(self)
        found: T = self._shared[kind]
        return found

    def board_random(self, link_number: int, board_number: int) -> Random:
        """Each board gets its own generator, so none says anything about the next."""
        if self.seed is None:
            return unpredictable_random()
        return Random(f"{self.seed}/{link_number}/{board_number}")

    async def tidy(self) -> None:
        for chore in self.chores:
            await chore()


def unpredictable_random() -> Random:
    return Random(secrets.randbits(256))


@contextmanager
def refusing_store_errors() -> Iterator[None]:
    try:
        yield
    except StoreError:
        text = "The server cannot read its disk at the moment. Try again soon."
        raise RefusedError(ErrorCode.STORAGE, text) from None
