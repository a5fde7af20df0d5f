"""The seam between a session and the connection that it is on for the moment."""

from typing import Generic, Protocol, TypeVar

from .events.base import Goodbye
from .events.rooms import PublicAddress
from .players.preferences import Preferences

S = TypeVar("S")  # a Session, whose module imports this one

_DEFAULTS = Preferences()


class Modes(Protocol):
    """How a connection is shown things. A change that is not possible raises RefusedError."""

    @property
    def shows_lines(self) -> bool: ...

    def require_line_mode(self, what: str) -> None: ...

    def use_json(self) -> None: ...

    def use_screen(self, raw: bool) -> None: ...


class Link(Generic[S]):
    """A connection, as the game sees it, with all that stays with it when it passes to another session."""

    __slots__ = (
        "address",
        "automated",
        "boards_made",
        "display",
        "knows_moves",
        "number",
        "preferences",
        "session",
    )
    display: Modes
    session: S

    def __init__(self, address: str, number: int) -> None:
        self.address, self.number = address, number
        self.preferences = _DEFAULTS
        self.automated = False  # it has asked for JSON
        self.knows_moves = False
        self.boards_made = 0

    def wake(self) -> None:
        """There may be something new to show."""
        raise NotImplementedError

    def hang_up(self, goodbye: Goodbye) -> None:
        raise NotImplementedError

    def public_address(self) -> PublicAddress:
        """How this player's friends can reach the server."""
        raise NotImplementedError
