"""What a session knows of the connection that it is on."""

from typing import Generic, Protocol, TypeVar

from .events.base import Event, Goodbye
from .events.rooms import PublicAddress
from .players.preferences import Preferences

S = TypeVar("S")  # A Session, whose module imports this one.

_DEFAULTS = Preferences()


class DisplayModeSwitch(Protocol):
    """The switch between line mode, JSON and full screen. An impossible change raises RefusedError."""

    @property
    def is_line_mode(self) -> bool:
        """Return whether the connection is in line mode."""

    def require_line_mode(self, what: str) -> None:
        """Refuse `what` unless the connection is in line mode."""

    def switch_to_json(self) -> None:
        """Switch the connection to JSON."""

    def switch_to_full_screen(self, raw: bool) -> None:
        """Switch the connection to full screen, without telnet negotiation if `raw`."""


class Link(Generic[S]):
    """A session's view of its connection, with the state that stays there across `login` and `logout`."""

    __slots__ = (
        "address",
        "boards_made",
        "display",
        "has_ended_a_game",
        "is_program",
        "knows_moves",
        "number",
        "preferences",
        "reply_note",
        "session",
    )
    display: DisplayModeSwitch
    session: S

    def __init__(self, address: str, number: int) -> None:
        self.address = address
        self.number = number
        self.preferences = _DEFAULTS
        self.is_program = False  # True once the client has asked for JSON.
        self.knows_moves = False  # True once the player has been told how to move.
        self.boards_made = 0
        self.has_ended_a_game = False  # If so, the next input may have to wait until its result is saved.
        self.reply_note: Event | None = None  # This is added to the next reply, whichever command makes it.

    def wake(self) -> None:
        """Tell the connection that there may be something new to show."""
        raise NotImplementedError

    def hang_up(self, goodbye: Goodbye) -> None:
        """Say goodbye to the player, and close the connection."""
        raise NotImplementedError

    def public_address(self) -> PublicAddress:
        """Return the address at which this player's friends can reach the server."""
        raise NotImplementedError
