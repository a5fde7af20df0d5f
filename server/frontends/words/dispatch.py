"""Finds the message that goes with an event."""

from collections.abc import Iterable
from functools import singledispatch

from ...play.events.base import Event
from ...play.message import Message, Table
from ..plain_text import as_text


@singledispatch
def wording(event: Event) -> Message | str:
    """Put an event into words. Each kind of event registers a function, which may return one sentence."""
    raise NotImplementedError(f"{type(event).__name__} has no words")


def message_for(*events: Event, reader: str | None = None) -> Message:
    """Return the parts of what is said about these events. A table's row that names `reader` is marked."""
    message = Message(*map(wording, events))
    if reader is None:
        return message
    return Message(
        *(part.with_own_row(reader) if isinstance(part, Table) else part for part in message.parts)
    )


def describe(event: Event) -> str:
    """Return what is said about an event, as plain text for a prompt."""
    words = wording(event)
    return words if isinstance(words, str) else as_text(words)


def describe_parts(event: Event) -> list[str]:
    """Return what is said about an event, as the plain text of each of its parts."""
    words = wording(event)
    return [words] if isinstance(words, str) else [as_text(Message(part)) for part in words.parts]


def narrate(events: Iterable[Event]) -> str:
    """Return what is said about several events, as plain text with each on its own line."""
    return "\n".join(map(describe, events))
