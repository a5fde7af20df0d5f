"""The answer to one line. Each front end shows it in its own way."""

from collections.abc import Coroutine
from typing import Any, TypeAlias

from .events.base import Event, Refused


class Reply:
    """What a line caused, and whether to show the scene with it."""

    __slots__ = ("closes", "events", "look")

    def __init__(self, *events: Event | None, look: bool = False, closes: bool = False) -> None:
        self.events = tuple(filter(None, events))
        self.look = look
        self.closes = closes

    @property
    def ok(self) -> bool:
        return not (self.events and type(self.events[0]) is Refused)


# Front ends tell these apart by identity.
BLANK = Reply()  # to a blank line
MOVED = Reply(look=True)  # the scene says it all
LOOK = Reply(look=True)  # the scene, with every detail

# A command that has to wait returns a coroutine, and the player's later lines wait behind it.
PendingReply: TypeAlias = Coroutine[Any, Any, Reply]
Outcome: TypeAlias = Reply | PendingReply


async def await_reply(outcome: Outcome) -> Reply:
    return outcome if isinstance(outcome, Reply) else await outcome
