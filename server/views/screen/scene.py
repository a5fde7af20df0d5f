"""What full screen remembers between keys. The game itself stays in the session."""

from dataclasses import dataclass, field

from ...engine.grid import Cell
from ...engine.position import Position
from ...play.replies import Reply
from ...play.timed import Board
from .menu import Menu
from .viewport import Viewport

SMALLEST = (30, 8)
LARGEST = (180, 50)  # enough for the largest board; more would only cost memory
USUAL = (80, 24)


@dataclass(slots=True)
class Scene:
    raw: bool
    width: int = USUAL[0]
    height: int = USUAL[1]
    cursor: Cell = 0
    clicked: bool = False  # the mouse put the cursor there
    viewport: Viewport | None = None  # as last drawn, for scrolling and for the mouse
    menu: Menu = field(default_factory=Menu)
    message: str = ""
    is_warning: bool = False
    page: Reply | None = None  # a long reply, shown over everything else
    unread_key: str = ""  # the text of a page with a secret key, until the player closes it
    page_top: int = 0
    page_overflows: bool = False
    typed: str | None = None  # the command line, while it is open
    unconfirmed: str = ""  # a command that waits for a yes
    question: str = ""  # about either of those, shown in place of the message
    advice: Reply | None = None
    advised: Position | None = None  # the advice holds for as long as this is the position

    @property
    def too_small(self) -> bool:
        return self.width < SMALLEST[0] or self.height < SMALLEST[1]

    def stop_asking(self) -> None:
        self.typed, self.unconfirmed, self.question = None, "", ""

    def start_afresh(self, board: Board | None) -> None:
        self.viewport, self.advice, self.clicked = None, None, False
        if self.unconfirmed:  # it was about another game
            self.stop_asking()
        if self.page and not self.page.key:  # it must not hide the start of a race
            self.page = None
        if board:
            self.cursor = board.level.centre
