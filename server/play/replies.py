"""The server's answer to one line, which each front end shows in its own way."""

from collections.abc import Coroutine
from typing import Any, TypeAlias

from .events.base import Event, Refused


class Reply:
    """The answer to one line from a player: the events that it caused, and what to do after them.

    `look` asks the front end to show the scene as well, and `closes` ends the connection.
    """

    __slots__ = ("closes", "events", "look")

    def __init__(self, *events: Event | None, look: bool = False, closes: bool = False) -> None:
        self.events = tuple(filter(None, events))
        self.look = look
        self.closes = closes

    @property
    def ok(self) -> bool:
        """Return whether the line was carried out, and not refused."""
        return not (self.events and type(self.events[0]) is Refused)


# Front ends tell these apart by identity.
BLANK = Reply()  # The line was blank.
MOVED = Reply(look=True)  # Showing the scene is all the answer that is needed.
LOOK = Reply(look=True)  # The scene is shown with every detail.

# A command that has to wait returns a coroutine, and the player's later lines wait behind it.
PendingReply: TypeAlias = Coroutine[Any, Any, Reply]
Outcome: TypeAlias = Reply | PendingReply


async def await_reply(outcome: Outcome) -> Reply:
    """Return a command's reply, awaiting it first if it is still pending."""
    return outcome if isinstance(outcome, Reply) else await outcome
