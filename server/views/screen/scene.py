"""What full screen remembers between keys. The game itself stays in the session."""

from dataclasses import dataclass, field

from ...engine.grid import Cell
from ...engine.position import Position
from ...play.replies import Reply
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
    viewport: Viewport | None = None  # as last drawn, for scrolling and for the mouse
    menu: Menu = field(default_factory=Menu)
    message: str = ""
    is_warning: bool = False
    page: Reply | None = None  # a long reply, shown over everything else
    page_top: int = 0
    typed: str | None = None  # the command line, while it is open
    advice: Reply | None = None
    advised: Position | None = None  # the advice holds for as long as this is the position

    @property
    def too_small(self) -> bool:
        return self.width < SMALLEST[0] or self.height < SMALLEST[1]
