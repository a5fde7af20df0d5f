"""What every event has, and the few that any activity can cause."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import ClassVar, NamedTuple

from ...engine.grid import Cell, Grid
from ..message import Message
from ..refusals import ErrorCode


class NewsPriority(Enum):
    """The priority of an event as news, which decides whether it may be skipped."""

    CHAT = auto()
    HEADLINE = auto()
    ASIDE = auto()  # Comings, goings and moves, which may be skipped when there are many.


class MessageKind(Enum):
    """The kind of message that an event has, which decides how it is shown."""

    MESSAGE = auto()
    PROSE = auto()  # Its sentences are long, and need wrapping.
    TABLE = auto()  # It wants a sheet of its own, if it has rows.
    DOCUMENT = auto()  # Its lines are to be copied, so it always wants a sheet of its own.
    SECRET = auto()  # It is shown only once, so it must not vanish unread.


class CellHighlight(StrEnum):
    """The highlight that a hint or a proof puts on a cell."""

    CLUE = auto()  # A number that a proof uses.
    MINE = auto()
    SAFE = auto()
    GUESS = auto()


@dataclass(frozen=True, slots=True)
class Overlay:
    """Advice to draw over the board until a cell opens: marked cells, or each cell's chance of a mine."""

    marks: Mapping[Cell, CellHighlight] = field(default_factory=dict)
    focus: Cell | None = None  # The cursor should move to this cell.
    chances: Mapping[Cell, float] = field(default_factory=dict)
    exact: bool = True


class Event:
    """The base class of everything that a player can be told has happened.

    Front ends are handed events, so one never holds a mine that its reader may not see.
    """

    __slots__ = ()
    priority: ClassVar[NewsPriority] = NewsPriority.HEADLINE
    message_kind: ClassVar[MessageKind] = MessageKind.MESSAGE
    hidden_when_quiet: ClassVar[bool] = False  # As news, `quiet on` leaves it out, like every aside.
    about_seats: ClassVar[bool] = False  # As news, it is left out for someone racing in a crowd.

    def overlay(self) -> Overlay | None:
        """Return the advice that this event draws over the board, if any."""
        return None


@dataclass(frozen=True, slots=True)
class VerbatimText(Event):
    """Text that is sent exactly as it is, such as the output of `marks` and `dig`."""

    text: str


@dataclass(frozen=True, slots=True)
class HelpShown(Event):
    """A page of `help` or `rules` was asked for."""

    message_kind = MessageKind.PROSE
    message: Message


@dataclass(frozen=True, slots=True)
class Refused(Event):
    """A line was refused, and changed nothing."""

    code: ErrorCode
    message: Message


class DisconnectReason(StrEnum):
    """Why the server is ending a connection."""

    QUIT = auto()
    IDLE = auto()
    REPLACED = auto()  # The player logged in on another connection.
    REMOVED = auto()  # The operator removed the player's name.
    BANNED = auto()
    KEY_RESET = auto()
    OUTDATED = auto()  # The page is not the one that this server serves.
    SHUTDOWN = auto()
    FAULT = auto()


@dataclass(frozen=True, slots=True)
class Goodbye(Event):
    """The connection is ending, for the reason given."""

    why: DisconnectReason
    idle_seconds: float = 0
    ban_ends: float | None = None  # Unix time. It is None for a ban that never ends.
    login_needs: str | None = None  # "key" or "ticket", for a player who must come back by typing `login`.


@dataclass(frozen=True, slots=True)
class LobbyGreeting(Event):
    """The player is in the lobby, whose greeting lists the main commands."""

    online: int


class JsonModeStarted(Event):
    """The connection has switched to JSON mode."""


class FullScreenDeclined(Event):
    """The client did not agree to full screen."""


@dataclass(frozen=True, slots=True)
class PreferenceChanged(Event):
    """The player turned a preference, such as colour, on or off."""

    preference: str
    on: bool


# Events that come with a picture of a board


class Diagram(NamedTuple):
    """A still picture of a board with advice over it, which illustrates an event."""

    grid: Grid
    rows: tuple[str, ...]  # A character from symbols.py for each cell.
    overlay: Overlay  # Its focus is the cell to look at.


class EventWithDiagram(Event):
    """An event that comes with a picture of a board, which each front end draws in its own way."""

    __slots__ = ()

    def diagram(self) -> Diagram | None:
        """Return the picture, or None if there is nothing to show."""
        raise NotImplementedError
