"""What full screen shows, as immutable data. A layout redoes a part only when it differs from the last."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Any, NamedTuple, TypeAlias

from ...engine.grid import Cell, Grid
from ...play.events.base import Mark
from ...play.events.diagram import Diagram
from ...play.events.rooms import ChatMessage
from ...play.scene import Action, MatchStanding

Shade: TypeAlias = int  # a chance of a mine: see shades.py


class Gauges(NamedTuple):
    mines_left: int
    lives: int | None  # only in a room
    clock: str
    cell: str  # the name of the cursor's cell
    chance: str | None  # of a mine there. None unless odds are on show.
    clock_label: str


class BoardPart(NamedTuple):
    grid: Grid
    rows: tuple[str, ...]  # a character from signs.py for each cell
    marks: Mapping[Cell, Mark | Shade]
    cursor: Cell
    others: tuple[Cell | None, ...]  # the other players' cursors, by seat


class Contestant(NamedTuple):
    name: str
    seat: int
    place: str
    share: float
    score: str
    remark: str
    points: str  # empty until someone has any
    rows: tuple[str, ...]  # their board, if the viewer may see it


@dataclass(frozen=True, slots=True)
class Contest:
    """Everyone in a room gets the same one, until the room changes."""

    contestants: tuple[Contestant, ...]  # best first
    indices: Mapping[str, int] = field(compare=False)  # by name
    shares_a_board: bool  # so each is known by the badge on their cursor
    grid: Grid
    drawn: dict[Hashable, Any] = field(default_factory=dict, compare=False)  # what layouts have made of it


class Standings(NamedTuple):
    contest: Contest
    own: int | None  # the viewer's index in it


class Notice(NamedTuple):
    """What a room says to someone who is not shown a board of their own."""

    countdown: int  # 0 unless one is running
    headline: str  # for the largest letters: the code to join by, or the time to go
    invitation: tuple[str, ...]  # the ways to join
    summary: str  # of the round to come, or else of the points so far
    next_step: str
    podium: tuple[MatchStanding, ...]  # once a match is over


class MenuEntry(NamedTuple):
    label: str
    note: str
    takes_level: bool  # so its note can be picked, to change the level


class Menu(NamedTuple):
    entries: tuple[MenuEntry, ...]
    selected: int


class Sheet(NamedTuple):
    """A long reply, shown over everything else."""

    text: str
    secret: bool = False
    diagram: Diagram | None = None  # follows the text


class Tone(StrEnum):
    PLAIN = auto()
    WARNING = auto()
    QUESTION = auto()


class StatusLine(NamedTuple):
    text: str
    tone: Tone = Tone.PLAIN


class Prompt(NamedTuple):
    """The command line, while it is open."""

    stem: str  # given by the key or the entry that opened it
    before: str  # the player's text, on each side of the caret
    after: str


class Parts(NamedTuple):
    gauges: Gauges | None
    board: BoardPart | None
    title: str
    player: str
    timer: str  # the time to go, when there are no gauges to show it
    caption: str  # words that stay beside the board
    notice: Notice | None
    standings: Standings | None
    chat: tuple[ChatMessage, ...]
    menu: Menu | None
    page: Sheet | None
    message: StatusLine
    prompt: Prompt | None
    actions: tuple[Action, ...]  # those with a label are listed
