"""The base class of the ways to show a session, and the little of the game that they may use."""

from typing import ClassVar, Protocol

from ..engine.grid import Cell
from ..play.events.base import Event, Goodbye
from ..play.events.rooms import PublicAddress
from ..play.interfaces import Clock
from ..play.players.preferences import Preferences
from ..play.replies import Outcome, Reply
from ..play.scene import Scene, VerbatimScene
from ..protocols.events import Key, MouseClick, Resize


class SessionControls(Protocol):
    """The interface through which a view reads the game and runs commands.

    A view never holds the session, so it has no hidden mine to give away.
    """

    @property
    def clock(self) -> Clock: ...

    @property
    def preferences(self) -> Preferences: ...

    @property
    def player_name(self) -> str | None: ...

    @property
    def is_waiting_for_save(self) -> bool:
        """Whether the scene must not be shown yet. Only a farewell is ever asked for while this holds."""

    def scene(self) -> Scene | VerbatimScene:
        """Return what the player can see now. Only line mode is ever given a `VerbatimScene`."""

    def take_news(self) -> list[Event]:
        """Return what has happened since the last call. The next change will ask for a push."""

    def run_input_line(self, line: str) -> Outcome | None:
        """Play a move or a command, as if it had been typed. May raise RefusedError."""

    def take_input_receipt(self) -> dict[str, object]:
        """Return the fields that acknowledge numbered inputs, for the frame that shows their effect."""

    def report_cursor(self, cell: Cell) -> None:
        """Report the cell that the player's cursor has moved to, for teammates to see."""

    def admit_projector(self, ticket: str) -> None:
        """Let the guest with this ticket watch the room that the player hosts, even if it is locked."""

    def wake(self) -> None:
        """Ask for the view's `render_push` to be called soon."""

    def public_address(self) -> PublicAddress:
        """Return the address at which the player's friends can reach the server."""

    def leave_full_screen(self) -> Reply:
        """Switch to line mode, and return the reply that shows the scene there."""


class View:
    """One way to show a session, such as lines or JSON. It returns text, which the display encodes."""

    __slots__ = ()
    writes_receipts: ClassVar[bool] = False  # True if the view puts `take_input_receipt` in its own output.

    @property
    def min_seconds_between_pushes(self) -> float:
        """The shortest time between two pushes."""
        raise NotImplementedError

    def render_reply(self, reply: Reply, more_input: bool) -> str:
        """Return the output for a reply. With `more_input` waiting, a view may put off its next frame."""
        raise NotImplementedError

    def render_push(self) -> str:
        """Return output for whatever has changed without the player's asking, which is often nothing."""
        raise NotImplementedError

    def render_without_reply(self, more_input: bool) -> str:
        """Return the output for input that gets no reply, such as a cursor key."""
        return ""

    def handle_key_or_click(self, event: Key | MouseClick) -> Outcome | None:
        """Handle a key or a click, and return the outcome of any command that it ran."""
        return None

    def handle_page_request(self, request: str) -> Outcome | None:
        """Handle a request from the page, and return the outcome of any command that it ran."""
        return None

    def move_cursor(self, cell: Cell) -> None:
        """Put the cursor on a cell that the client has named, if the board on show has that cell."""

    def echo_hints(self) -> dict[str, object]:
        """Return what the bundled client needs in order to echo keys over the last frame."""
        return {}

    def resize(self, size: Resize) -> None:
        """Adapt to a new size of the client's window."""

    def render_farewell(self, goodbye: Goodbye) -> str:
        """Return the last words of a connection. Full screen is closed first, so it needs none."""
        return ""

    def close(self) -> str:
        """Stop any timers, and undo whatever the view did to the terminal."""
        return ""
