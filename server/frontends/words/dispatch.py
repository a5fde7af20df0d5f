"""Finding an event's words."""

from collections.abc import Iterable
from functools import singledispatch

from ...play.events.base import Event


@singledispatch
def describe(event: Event) -> str:
    raise NotImplementedError(f"{type(event).__name__} has no words")


def narrate(events: Iterable[Event]) -> str:
    return "\n".join(map(describe, events))
