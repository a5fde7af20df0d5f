"""What full screen remembers between keys. The game itself stays in the session."""

from collections import deque
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from ...engine.grid import Cell
from ...play.events.base import CellHighlight, Overlay
from ...play.scene import Action, BoardView, Scene
from ...protocols.editor import LineEditor
from .parts import EMPTY_MESSAGE, Shade, Sheet, StatusLine
from .shades import overlay_marks

REACTION_SECONDS = 1.0  # A click may be meant for a frame that was sent this long ago.


class RecentlySentBoards:
    """The last second of frames of a shared board, kept to tell whether a click meant flag or unflag.

    Two players who flag one cell together both mean to flag it, so the second must not take the flag off.
    """

    __slots__ = ("_frames", "_touched")

    def __init__(self, board: BoardView, now: float) -> None:
        self._frames = deque([(now, board.rows)])  # The first is the newest that has surely been seen.
        self._touched: dict[Cell, float] = {}

    def record(self, board: BoardView, now: float) -> None:
        """Record that this board has been sent to the player."""
        if board.rows != self._frames[-1][1]:
            self._frames.append((now, board.rows))
            self._discard_old(now)

    def symbol_seen_before_click(self, board: BoardView, cell: Cell, now: float) -> str:
        """Return the symbol that the player believes is on a cell, and note that they are changing it.

        A player knows of their own last change at once, and of anyone else's only after `REACTION_SECONDS`.
        """
        self._discard_old(now)
        is_own = cell in self._touched and now - self._touched[cell] < REACTION_SECONDS
        self._touched[cell] = now
        row, column = board.level.grid.row_and_column(cell)
        return (board.rows if is_own else self._frames[0][1])[row][column]

    def _discard_old(self, now: float) -> None:
        while len(self._frames) > 1 and now - self._frames[1][0] >= REACTION_SECONDS:
            self._frames.popleft()


EMPTY_STATUS = StatusLine(EMPTY_MESSAGE)


class BoardAdvice(NamedTuple):
    """The highlights and odds that a hint or `odds` has put on the board."""

    marks: Mapping[Cell, CellHighlight | Shade]
    chances: Mapping[Cell, float]
    given_at: tuple[int, int]  # The advice holds until these change: the cells opened and the lives left.


@dataclass(slots=True)
class ScreenState:
    """One player's full-screen state: their cursor, menu, status line and half-typed command."""

    can_leave: bool  # If so, `q` goes back to line mode. Otherwise it quits.
    scene_id: Hashable = None
    has_board: bool = False
    cursor: Cell = 0
    advice: BoardAdvice | None = None
    focus: Cell | None = None  # This is the cell that a caption last moved the cursor to.
    entry: int = 0  # This is the index of the selected menu entry.
    is_more_menu_open: bool = False  # That menu has the commands that have no key.
    main_menu_entry: int = 0  # This is the entry to go back to when that menu closes.
    overview: bool | None = None  # This is a racer's choice of the room over their board, once made.
    level: int = 0  # This is the index of the preset that the menu shows.
    status: StatusLine = EMPTY_STATUS
    sheet: Sheet | None = None
    unread_secret: str = ""  # A secret sheet's text is kept here until the player closes the sheet.
    asking: Action | None = None  # This action waits for a yes, or for the rest of its command.
    line: LineEditor | None = None  # This is the command line, while it is open.
    recent_boards: RecentlySentBoards | None = None  # Only a shared board has these.

    @property
    def is_modal(self) -> bool:
        """Return whether a sheet, a question or the command line is taking the keys."""
        return bool(self.sheet or self.asking or self.line)

    @property
    def is_reading_sheet(self) -> bool:
        """Return whether a sheet is taking the keys, with no question or command line over it."""
        return self.sheet is not None and not (self.asking or self.line)

    @property
    def is_confirmation_open(self) -> bool:
        """Return whether a yes-or-no question is open."""
        return self.asking is not None and self.line is None

    @property
    def command_prefix(self) -> str:
        """Return the start of the command line, which an action supplies and the player does not type."""
        return self.asking.command if self.asking else ""

    def open_more_menu(self) -> None:
        """Show the menu of the commands that have no key, and remember the main menu's selection."""
        if not self.is_more_menu_open:
            self.is_more_menu_open = True
            self.main_menu_entry = self.entry
            self.entry = 0

    def close_more_menu(self) -> None:
        """Hide the menu of the commands that have no key, and restore the main menu's selection."""
        if self.is_more_menu_open:
            self.is_more_menu_open = False
            self.entry = self.main_menu_entry

    def menu_on_show(self, scene: Scene) -> tuple[Action, ...]:
        """Return the entries of whichever menu is showing, which may be none."""
        return scene.more if self.is_more_menu_open else scene.menu

    def should_show_room_overview(self, scene: Scene) -> bool:
        """Return whether to show the whole room in place of the player's board, as a match's end does."""
        if not scene.room_view:
            return False
        return bool(scene.room_view.room.podium) if self.overview is None else self.overview

    def board_on_show(self, scene: Scene) -> BoardView | None:
        """Return the scene's board, unless a menu or the room's overview has taken its place."""
        if self.is_more_menu_open or (scene.room_view and self.should_show_room_overview(scene)):
            return None
        return scene.board

    def close_prompt(self) -> None:
        """Close any open question or command line without running it."""
        self.asking = None
        self.line = None

    def close_sheet(self) -> None:
        """Close the sheet, and count any secret on it as read."""
        if self.sheet and self.sheet.secret:
            self.unread_secret = ""
        self.sheet = None

    def show_advice(self, overlay: Overlay, board: BoardView) -> None:
        """Put a hint's or the odds' overlay on the board, and move the cursor to its focus."""
        self.advice = BoardAdvice(overlay_marks(overlay), overlay.chances, (board.opened, board.lives))
        if overlay.focus is not None:
            self.cursor = overlay.focus

    def sync_with_scene(self, scene: Scene) -> bool:
        """Discard state that the scene has outdated, and return whether a new game or round has begun."""
        board = scene.board
        if is_new := scene.id != self.scene_id or self.has_board != (board is not None):
            self._begin(scene.id, board)
        elif self.advice and board and self.advice.given_at != (board.opened, board.lives):
            self.advice = None
        if self.asking and self.is_confirmation_open and _is_outdated(self.asking, scene):
            self.close_prompt()
        overlay = scene.caption.overlay() if scene.caption else None
        if overlay and overlay.focus is not None and overlay.focus != self.focus:
            self.cursor = self.focus = overlay.focus  # A replay then scrolls to each move.
        return is_new

    def _begin(self, scene_id: Hashable, board: BoardView | None) -> None:
        self.scene_id = scene_id
        self.has_board = board is not None
        self.advice = None
        self.recent_boards = None
        self.overview = None
        self.focus = None
        self.close_more_menu()
        if self.is_confirmation_open:  # The question was about another game.
            self.close_prompt()
        # A sheet must not hide the start of a race, unless losing it would cost the player more.
        if self.sheet and not (self.sheet.secret or self.sheet.outlasts_round):
            self.sheet = None
        if board:
            self.cursor = board.level.centre


def _is_outdated(asking: Action, scene: Scene) -> bool:
    """Return whether a scene has stopped asking the question of one of its keys or entries.

    A question with no label, such as the page's about a link, never came from a scene.
    """
    offered = *scene.actions, *scene.menu, *scene.more
    return asking.is_listed and all(action.question != asking.question for action in offered)
