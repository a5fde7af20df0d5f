"""Finds the message that goes with an event."""

from collections.abc import Iterable
from functools import singledispatch

from ...play.events.base import Event
from ...play.message import Message, Table
from ..plain_text import message_as_text


@singledispatch
def event_wording(event: Event) -> Message | str:
    """Put an event into words. Each kind of event registers a function, which may return one sentence."""
    raise NotImplementedError(f"{type(event).__name__} has no words")


def message_for_events(*events: Event, reader: str | None = None) -> Message:
    """Return the parts of what is said about these events. A table's row that names `reader` is marked."""
    message = Message(*map(event_wording, events))
    if reader is None:
        return message
    return Message(
        *(part.with_own_row(reader) if isinstance(part, Table) else part for part in message.parts)
    )


def event_as_text(event: Event) -> str:
    """Return what is said about an event, as plain text for a prompt."""
    words = event_wording(event)
    return words if isinstance(words, str) else message_as_text(words)


def event_as_text_parts(event: Event) -> list[str]:
    """Return what is said about an event, as the plain text of each of its parts."""
    words = event_wording(event)
    return [words] if isinstance(words, str) else [message_as_text(Message(part)) for part in words.parts]


def events_as_text(events: Iterable[Event]) -> str:
    """Return what is said about several events, as plain text with each on its own line."""
    return "\n".join(map(event_as_text, events))
