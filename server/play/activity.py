"""The interface of everything that a player can be doing: the lobby, a game, or a seat in a room."""

from collections.abc import Hashable, Sequence
from typing import Any, ClassVar, Protocol, TypeAlias

from ..engine.classic import MineLayout
from ..engine.grid import Cell
from .events.base import Event
from .message import Message, Offer, Paragraph
from .persistence.data import UnrankedReason
from .persistence.snapshots import UNPACKING_ERRORS, ActivitySnapshot, LoggedLine
from .refusals import ErrorCode, RefusedError
from .replies import Outcome
from .run import Run
from .scene import Scene, VerbatimScene

_Session: TypeAlias = Any  # The module of `Session` imports this one.

_CLASSES: dict[str, type["Activity"]] = {}  # Every subclass of Activity, by its name.


class RankedWin(Protocol):
    """A win that ranks, and can be announced once it is known whether it reached the disk."""

    async def build_win_event(self, *, saved: bool) -> Event:
        """Return the event that tells the player of the win and its place."""


class Activity:
    """The one thing that a player is doing. Sessions and front ends know it only through this interface.

    A small game needs just `play_input_line` and `scene`. One that also has `snapshot` and `restore` comes
    back with `login` and after a restart. Its snapshots store its class's name, which must then stay as it
    is.
    """

    __slots__ = ()
    needs_line_mode: ClassVar[bool] = False  # True if its scene is a `VerbatimScene`.
    about: ClassVar[Message | str] = ""  # Its page of help, if its rules are not the classic ones.
    how_to_move: ClassVar[str] = "In a game, c4 opens a cell and f c4 flags it. More: help moves."
    expects: ClassVar[str] = "a cell like c4 or a command"  # This follows "Expected" in a refusal.

    def __init_subclass__(cls) -> None:
        _CLASSES[cls.__name__] = cls

    @property
    def kind(self) -> str:
        """Return the word for this activity in an operator's `who` and in the metrics."""
        return type(self).__name__.lower()

    @property
    def is_waiting_for_save(self) -> bool:
        """Return whether the scene and the news must not be shown yet, because the disk is behind them."""
        return False

    def play_input_line(self, line: str) -> Outcome | None:
        """Play a line of input, or return None if it is not a move here and so may be a command."""
        raise NotImplementedError

    def scene(self) -> Scene | VerbatimScene:
        """Return what the player should see at this moment."""
        raise NotImplementedError

    def reword_refusal(self, refusal: RefusedError) -> Paragraph:
        """Return the words for a refusal, which a game with error messages of its own can replace."""
        return refusal.paragraph

    # What happens to the player

    def give_up(self) -> Event | None:
        """Give the activity up because the player chose another, and return what to tell them of that."""
        return None

    def release_resources(self) -> None:
        """Release timers and seats because the player has gone without giving the activity up."""

    def try_hold_place(self, *, dropped: bool) -> bool:
        """Try to keep a disconnected player's place among others, and return whether it is kept."""
        return False

    def on_reconnected(self) -> None:
        """React to the player's return on another connection."""

    def on_review_opened(self) -> Event | None:
        """React to the player's opening a review, and return anything that they should be told."""
        return None

    def on_switched_to_json(self) -> None:
        """React to the connection's switch to JSON mode, which makes the player a program."""

    def on_renamed(self) -> None:
        """React to the player's taking a name, or another name."""

    def on_player_state_changed(self) -> None:
        """React to a change in the player's `PlayerState`."""

    # Snapshots

    def snapshot(self) -> ActivitySnapshot | None:
        """Return a copy of the activity's state for `restore`, or None if there is nothing to resume."""
        return None

    @classmethod
    def restore(cls, session: _Session, snapshot: Any) -> "Activity":
        """Return an activity for `session` that goes on from one of this class's snapshots."""
        raise NotImplementedError

    async def finish_restoring(self) -> None:
        """Fetch whatever `restore` could not wait for. `login` calls this before it shows the activity."""

    async def repeat_ending(self) -> tuple[Event, ...]:
        """Return what was said when this ended, for a page or a client that may have missed that reply."""
        return ()

    @classmethod
    def supports_snapshots(cls) -> bool:
        """Return whether this kind of activity takes snapshots."""
        return cls.snapshot is not Activity.snapshot

    def reapply_saved_moves(self, lines: Sequence[LoggedLine]) -> None:
        """Play again the moves that a guest made after the snapshot that this was restored from."""

    # Ranking and advice

    @property
    def is_finished(self) -> bool:
        """Return whether this is a solo game, a lesson or a puzzle that has ended."""
        return False

    @property
    def is_solo_game_running(self) -> bool:
        """Return whether this is a solo game whose clock has started and which is not over."""
        return False

    def is_on_layout(self, layout: MineLayout) -> bool:
        """Return whether this is a solo game on the board with that layout."""
        return False

    def unrank(self, reason: UnrankedReason) -> bool:
        """Stop the game from ranking, and return whether it could rank until now."""
        return False

    def rank_win_after_naming(self) -> RankedWin | None:
        """Rank the win on show if it lacked only a name, which the guest has just taken."""
        return None

    def require_run_for_hints(self) -> Run:
        """Return the run that `hint` and `odds` should look at, or refuse them."""
        raise RefusedError(
            ErrorCode.NO_GAME, "That needs a classic game.", Offer("Play", "play", "to start one")
        )

    # Rooms

    @property
    def room_code(self) -> str | None:
        """Return the code of the room that the player is in, if they are in one."""
        return None

    @property
    def round_id(self) -> str | None:
        """Return the id of the room's present round, which a restart keeps, if the player is in a room."""
        return None

    def is_player_allowed(self, session: _Session) -> bool:
        """Return whether the player of `session` may be here, which a room's sanctions can forbid."""
        return True

    def check_player_allowed(self, session: _Session) -> None:
        """Raise RefusedError if the player of `session` may not be here."""

    def take_news(self) -> list[Event]:
        """Return what others have done since the player was last told."""
        return []

    def on_cursor_moved(self, cell: Cell) -> None:
        """Note that the player's cursor has moved to `cell`, for others to see."""

    def suppresses_idle_timeout(self) -> bool:
        """Return whether a player who sends nothing has something to watch, and so is not idle."""
        return False

    def push_audience(self) -> tuple[Hashable, bool]:
        """Return a key for the group that is shown the same changes, and whether this player only watches."""
        return None, False


def restore_activity(session: _Session, snapshot: ActivitySnapshot) -> Activity:
    """Return the activity that a snapshot was taken of, whatever its class.

    A damaged snapshot leaves the session where it is, so that its player can still log in.
    """
    try:
        return _CLASSES[snapshot.class_name].restore(session, snapshot)
    except UNPACKING_ERRORS as error:
        session.hub.store.report_damaged_game(error)
        current: Activity = session.activity
        return current
