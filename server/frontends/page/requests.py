"""Telling the page's requests from the lines that its player types."""

from ...protocols.decoder import Decoder
from ...protocols.events import Event, PageRequest

PREFIX = "\\"


class PageDecoder(Decoder):
    """It takes over once a connection has said that it is the page, so nobody else pays for it."""

    __slots__ = ()

    def __init__(self, unread: bytes) -> None:
        super().__init__()
        self.unread = unread

    def step(self) -> Event | None:
        event = super().step()
        return PageRequest(event[1:]) if type(event) is str and event.startswith(PREFIX) else event
