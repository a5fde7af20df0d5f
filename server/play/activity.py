"""The one thing that a player is doing."""

from collections.abc import Hashable
from typing import ClassVar

from ..engine.grid import Cell
from .events.base import Event
from .message import Paragraph
from .persistence.data import SavedGame
from .refusals import ErrorCode, RefusedError
from .replies import Outcome
from .run import Run
from .scene import Scene, Transcript


class Activity:
    """The lobby, a game or a seat in a room. Sessions and front ends know each only through this.

    A small game needs just `handle` and `scene`.
    """

    __slots__ = ()
    needs_line_mode: ClassVar[bool] = False  # its scene is a Transcript
    waits_unheld: ClassVar[bool] = True  # nobody else is in it, so a ticket can keep it as it is
    waits_for_a_name: ClassVar[bool] = False  # the store does not keep it, so after a drop the session must
    about: ClassVar[str] = ""  # its page of help, if its rules are not the classic ones
    how_to_move: ClassVar[str] = "In a game, c4 opens a cell and f c4 flags it. More: help moves."
    expects: ClassVar[str] = "a cell like c4 or a command"

    @property
    def kind(self) -> str:
        """One word for an operator, and never a player's. `who` and the metrics show it."""
        return type(self).__name__.lower()

    def handle(self, line: str) -> Outcome | None:
        """Play a line. None if it is no move here, and so may be a command."""
        raise NotImplementedError

    def scene(self) -> Scene | Transcript:
        raise NotImplementedError

    def reword(self, refusal: RefusedError) -> Paragraph:
        """For a game with error messages of its own."""
        return refusal.paragraph

    # What happens to the player

    def leave(self) -> Event | None:
        """They have given this up for something else. Returns what to tell them of that."""
        return None

    def hold(self, dropped: bool) -> bool:
        """Their connection has gone, and they have a way back. True to keep their place among others."""
        return False

    def drop(self) -> None:
        """They have gone without giving this up."""

    def reattached(self) -> None:
        """They are back, on another connection."""

    def renamed(self) -> None:
        pass

    # For a game that is kept, can rank, or takes advice

    def saved(self) -> SavedGame | None:
        return None

    def unrank(self, reason: str) -> bool:
        """Returns whether it could rank until now."""
        return False

    def run_to_advise(self) -> Run:
        """For `hint` and `odds`."""
        raise RefusedError(ErrorCode.NO_GAME, "That needs a classic game. Type play to start one.")

    # For an activity with other people in it

    @property
    def room_code(self) -> str | None:
        return None

    def take_news(self) -> list[Event]:
        return []

    def point(self, cell: Cell) -> None:
        """The player's cursor has moved."""

    def suppresses_idle_timeout(self) -> bool:
        """Whether a player who sends nothing has something to watch, and so is not idle."""
        return False

    def audience(self) -> tuple[Hashable, bool]:
        """Who else is shown the same changes, and whether this player only looks on."""
        return None, False
