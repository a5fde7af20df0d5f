"""What happens to names and tickets."""

from dataclasses import dataclass

from .base import Event, MessageKind


@dataclass(frozen=True, slots=True)
class Announcement(Event):
    """The operator sent a notice to everyone online."""

    text: str


@dataclass(frozen=True, slots=True)
class NameClaimed(Event):
    """The player took a name, and is shown its secret key this once."""

    message_kind = MessageKind.SECRET
    name: str
    key: str
    former: str | None


@dataclass(frozen=True, slots=True)
class NameChanged(Event):
    """The player changed their name, and keeps their key and everything else."""

    name: str
    former: str


@dataclass(frozen=True, slots=True)
class EarlierWinsRanked(Event):
    """A guest took a name, and wins that are not on show went on lists of best times."""

    rankings: tuple[str, ...]  # There is one for each win, oldest first.


@dataclass(frozen=True, slots=True)
class TicketShown(Event):
    """A guest is shown the secret ticket that brings them back after a dropped connection."""

    message_kind = MessageKind.SECRET
    ticket: str
    asked: bool


@dataclass(frozen=True, slots=True)
class IdleWarning(Event):
    """The player has been idle, and will soon be disconnected."""

    seconds_left: float


@dataclass(frozen=True, slots=True)
class LoggedOut(Event):
    """The player logged out, and is a new guest."""

    name: str | None
    left_room: str | None


@dataclass(frozen=True, slots=True)
class LoggedIn(Event):
    """The player logged in with a name's key or a guest's ticket."""

    name: str | None  # None for a guest who logged in with a ticket.
    resumed: bool
    left_room: str | None


@dataclass(frozen=True, slots=True)
class AlreadyLoggedIn(Event):
    """The player tried to log in as who they already are."""

    name: str | None
