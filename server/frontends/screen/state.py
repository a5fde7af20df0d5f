"""What full screen remembers between keys. The game itself stays in the session."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from ...engine.grid import Cell
from ...play.events.base import Mark, Overlay
from ...play.scene import Action, Board, Scene
from ...protocols.editor import LineEditor
from .parts import Shade, Sheet, StatusLine
from .recent_frames import RecentFrames
from .shades import marks_of

NO_MESSAGE = StatusLine("")


class Advice(NamedTuple):
    marks: Mapping[Cell, Mark | Shade]
    chances: Mapping[Cell, float]
    given_at: tuple[int, int]  # the cells opened and the lives left. It holds until either changes.


@dataclass(slots=True)
class ScreenState:
    """A player's cursor, menu, message and half-given command."""

    can_leave: bool  # for line mode. Otherwise `q` quits.
    stage: Hashable = None
    has_board: bool = False
    cursor: Cell = 0
    advice: Advice | None = None
    focus: Cell | None = None  # of the caption, when the cursor last went to it
    entry: int = 0  # of the menu
    parked_entry: int | None = None  # the lobby's, while the menu of more commands is open
    overview: bool | None = None  # whether a racer has chosen to see the room instead of their board
    level: int = 0  # the menu's preset
    message: StatusLine = NO_MESSAGE
    page: Sheet | None = None
    unread_secret: str = ""  # the text of a secret page, until the player closes it
    asking: Action | None = None  # waits for a yes, or for the rest of its command
    line: LineEditor | None = None  # the command line, while it is open
    sight: RecentFrames | None = None  # of a shared board

    @property
    def is_modal(self) -> bool:
        """Whether a page or a question takes the keys."""
        return bool(self.page or self.asking or self.line)

    @property
    def is_reading(self) -> bool:
        """Whether a page takes them."""
        return self.page is not None and not (self.asking or self.line)

    @property
    def awaits_yes(self) -> bool:
        return self.asking is not None and self.line is None

    @property
    def stem(self) -> str:
        """The start of the command line, which the player does not type."""
        return self.asking.command if self.asking else ""

    @property
    def shows_more(self) -> bool:
        return self.parked_entry is not None

    def show_more(self, on: bool) -> None:
        if on and self.parked_entry is None:
            self.entry, self.parked_entry = 0, self.entry
        elif not on and self.parked_entry is not None:
            self.entry, self.parked_entry = self.parked_entry, None

    def menu_on_show(self, scene: Scene) -> tuple[Action, ...]:
        return scene.menu if self.parked_entry is None else scene.more

    def wants_overview(self, scene: Scene) -> bool:
        """The end of a match shows the podium unasked."""
        if not scene.room_view:
            return False
        return bool(scene.room_view.room.podium) if self.overview is None else self.overview

    def board_on_show(self, scene: Scene) -> Board | None:
        if self.parked_entry is not None or (scene.room_view and self.wants_overview(scene)):
            return None
        return scene.board

    def stop_asking(self) -> None:
        self.asking = self.line = None

    def close_page(self) -> None:
        if self.page and self.page.secret:
            self.unread_secret = ""
        self.page = None

    def advise(self, overlay: Overlay, board: Board) -> None:
        self.advice = Advice(marks_of(overlay), overlay.chances, (board.opened, board.lives))
        if overlay.focus is not None:
            self.cursor = overlay.focus

    def follow(self, scene: Scene) -> bool:
        """Drop what the scene has outdated. Returns whether it is a new game or round."""
        board = scene.board
        if is_new := scene.stage != self.stage or self.has_board != (board is not None):
            self._begin(scene.stage, board)
        elif self.advice and board and self.advice.given_at != (board.opened, board.lives):
            self.advice = None
        overlay = scene.caption.overlay() if scene.caption else None
        if overlay and overlay.focus is not None and overlay.focus != self.focus:
            self.cursor = self.focus = overlay.focus  # so a replay scrolls to each move
        return is_new

    def _begin(self, stage: Hashable, board: Board | None) -> None:
        self.stage, self.has_board = stage, board is not None
        self.advice = self.sight = self.overview = self.focus = None
        self.show_more(False)
        if self.awaits_yes:  # it was about another game
            self.stop_asking()
        if self.page and not self.page.secret:  # it must not hide the start of a race
            self.page = None
        if board:
            self.cursor = board.level.centre
