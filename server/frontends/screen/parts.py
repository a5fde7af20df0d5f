"""The parts of what full screen shows, as immutable data.

The terminal and the page both draw these, and redraw a part only when it differs from the last frame's.
"""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Any, NamedTuple, TypeAlias

from ...engine.grid import Cell, Grid
from ...play.events.base import Mark
from ...play.events.diagram import Diagram
from ...play.events.rooms import ChatMessage
from ...play.message import Message
from ...play.scene import Action, MatchStanding

Shade: TypeAlias = int  # A band of a cell's chance of a mine, as shades.py defines them.

EMPTY_MESSAGE = Message()


class Gauges(NamedTuple):
    """The counters shown above a board: mines left, lives, the clock and the cursor's cell."""

    mines_left: int
    lives: int | None  # only in a room
    clock: str
    cell: str  # the name of the cursor's cell
    chance: str | None  # of a mine there. None unless odds are on show.
    clock_label: str


class BoardPart(NamedTuple):
    """A board as it is drawn: its cells, the highlights on them and every player's cursor."""

    grid: Grid
    rows: tuple[str, ...]  # a character from play/symbols.py for each cell
    marks: Mapping[Cell, Mark | Shade]
    cursor: Cell
    other_cursors: tuple[Cell | None, ...]  # the other players' cursors, by seat


class StandingsRow(NamedTuple):
    """One player's row in a room's standings, with each column already in words."""

    name: str
    seat: int
    place: str
    share: float
    score: str
    remark: str
    points: str  # empty until someone has any
    rows: tuple[str, ...]  # their board, if the viewer may see it


@dataclass(frozen=True, slots=True)
class StandingsTable:
    """A room's standings, which everyone in the room shares until the room changes."""

    entries: tuple[StandingsRow, ...]  # best first
    indices: Mapping[str, int] = field(compare=False)  # by name
    shows_badges: bool  # so each is known by the badge on their cursor
    grid: Grid
    render_cache: dict[Hashable, Any] = field(
        default_factory=dict, compare=False
    )  # what layouts have made of it


class Standings(NamedTuple):
    """A room's standings as one viewer sees them, with their own row identified."""

    table: StandingsTable
    own: int | None  # the viewer's index in it


class RoomNotice(NamedTuple):
    """What a room shows in place of a board: how to join, the countdown or the podium."""

    countdown: int  # 0 unless one is running
    headline: str  # for the largest letters: the code to join by, or the time to go
    invitation: tuple[str, ...]  # the ways to join
    summary: str  # of the round to come, or else of the points so far
    next_step: Message
    podium: tuple[MatchStanding, ...]  # once a match is over


class MenuEntry(NamedTuple):
    """One row of a menu."""

    label: str
    note: str
    takes_level: bool  # so its note can be picked, to change the level


class Menu(NamedTuple):
    """A menu's rows, and which of them is selected."""

    entries: tuple[MenuEntry, ...]
    selected: int


class Sheet(NamedTuple):
    """A long reply that is shown over everything else until the player closes it."""

    message: Message
    secret: bool = False
    diagram: Diagram | None = None  # follows the message


class Tone(StrEnum):
    """The style of the status line: plain, a warning or a question."""

    PLAIN = auto()
    WARNING = auto()
    QUESTION = auto()


class StatusLine(NamedTuple):
    """The short message at the foot of the screen, and its style."""

    message: Message
    tone: Tone = Tone.PLAIN


class CommandLine(NamedTuple):
    """The text of the command line that `:` opens, split at the caret."""

    command_prefix: str  # given by the key or the entry that opened it
    before: str  # the player's text, on each side of the caret
    after: str


class ScreenParts(NamedTuple):
    """Everything that one frame of full screen shows."""

    gauges: Gauges | None
    board: BoardPart | None
    title: str
    player: str
    timer: str  # the time to go, when there are no gauges to show it
    caption: Message  # words that stay beside the board
    notice: RoomNotice | None
    standings: Standings | None
    chat: tuple[ChatMessage, ...]
    menu: Menu | None
    sheet: Sheet | None
    status: StatusLine
    command_line: CommandLine | None
    actions: tuple[Action, ...]  # those with a label are listed
