"""What a view offers its console, and the little that it is given in return."""

from typing import Protocol

from ..engine.grid import Cell
from ..play.events.base import Event, Goodbye
from ..play.events.rooms import PublicAddress
from ..play.interfaces import Clock
from ..play.players.preferences import Preferences
from ..play.replies import Outcome, Reply
from ..play.scene import Scene, Transcript
from ..protocols.events import Key, MouseClick, Resize


class Controls(Protocol):
    """A view's only way to the game. It never holds the session, so it has no mine to give away."""

    @property
    def clock(self) -> Clock: ...

    @property
    def preferences(self) -> Preferences: ...

    @property
    def player_name(self) -> str | None: ...

    def scene(self) -> Scene | Transcript:
        """A transcript only in line mode."""

    def take_news(self) -> list[Event]:
        """What has happened since the last call. The next change will ask for a push."""

    def run(self, line: str) -> Outcome | None:
        """Play a move or a command, as if it had been typed. May raise RefusedError."""

    def point(self, cell: Cell) -> None:
        """The player has moved their cursor."""

    def wake(self) -> None:
        """Ask for a push."""

    def public_address(self) -> PublicAddress: ...

    def leave_screen(self) -> Reply: ...


class View:
    """One way to show a session. All that it returns is text, which the console encodes."""

    __slots__ = ()

    @property
    def push_seconds(self) -> float:
        """The shortest time between two pushes."""
        raise NotImplementedError

    def reply(self, reply: Reply, more_input: bool) -> str:
        """With `more_input` waiting, a view that draws frames may ask for a push and send nothing yet."""
        raise NotImplementedError

    def push(self) -> str:
        """Whatever is new, unasked. Often nothing."""
        raise NotImplementedError

    def refresh(self, more_input: bool) -> str:
        """The output for input that gets no reply."""
        return ""

    def press(self, event: Key | MouseClick) -> Outcome | None:
        return None

    def obey(self, request: str) -> Outcome | None:
        """Input from a browser."""
        return None

    def resize(self, size: Resize) -> None:
        pass

    def farewell(self, goodbye: Goodbye) -> str:
        """The last words, unasked. Full screen is closed first, so it needs none."""
        return ""

    def close(self) -> str:
        """Stop any timers, and undo whatever the view did to the terminal."""
        return ""
