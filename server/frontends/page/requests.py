"""Telling the page's requests from the lines that its player types."""

from ...protocols.decoder import InputDecoder
from ...protocols.events import Event, PageRequest

PREFIX = "\\"


class PageRequestDecoder(InputDecoder):
    """A decoder that tells the page's requests, which begin with a backslash, from typed lines.

    It takes over once a connection has said that it is the page, so no other client pays for it.
    """

    __slots__ = ()

    def __init__(self, unread: bytes) -> None:
        super().__init__()
        self.unread = unread

    def next_event(self) -> Event | None:
        event = InputDecoder.next_event(self)  # A measured hot path: `super()` is slower.
        return PageRequest(event[1:]) if type(event) is str and event.startswith(PREFIX) else event
