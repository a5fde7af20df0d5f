"""What happens to names and tickets."""

from dataclasses import dataclass

from .base import Event, Presentation


@dataclass(frozen=True, slots=True)
class Announcement(Event):
    text: str


@dataclass(frozen=True, slots=True)
class NameClaimed(Event):
    presentation = Presentation.SECRET
    name: str
    key: str
    former: str | None


@dataclass(frozen=True, slots=True)
class TicketShown(Event):
    presentation = Presentation.SECRET
    ticket: str
    asked: bool


@dataclass(frozen=True, slots=True)
class IdleWarning(Event):
    seconds_left: float


@dataclass(frozen=True, slots=True)
class LoggedOut(Event):
    name: str | None
    left_room: str | None


@dataclass(frozen=True, slots=True)
class LoggedIn(Event):
    name: str | None  # None for a ticket
    resumed: bool
    left_room: str | None


@dataclass(frozen=True, slots=True)
class AlreadyLoggedIn(Event):
    name: str | None
