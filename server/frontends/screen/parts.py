"""The parts of what full screen shows, as immutable data.

The terminal and the page both draw these, and redraw a part only when it differs from the last frame's.
"""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Any, NamedTuple, TypeAlias

from ...engine.grid import Cell, Grid
from ...play.events.base import CellHighlight, Diagram, Event
from ...play.events.rooms import ChatMessage
from ...play.message import Message
from ...play.scene import Action, MatchStanding, PointsRow

Shade: TypeAlias = int  # A band of a cell's chance of a mine, as shades.py defines them.

EMPTY_MESSAGE = Message()


class BoardGauges(NamedTuple):
    """The counters shown above a board: mines left, lives and the clock."""

    mines_left: int
    lives: int | None  # Lives are shown only in a room.
    clock: str
    clock_label: str
    chance: str | None  # This is the chance of a mine under the cursor, or None unless odds are on show.


class BoardPart(NamedTuple):
    """A board as it is drawn: its cells, the highlights on them and every player's cursor."""

    grid: Grid
    rows: tuple[str, ...]  # Each cell is a character from play/symbols.py.
    marks: Mapping[Cell, CellHighlight | Shade]
    cursor: Cell
    other_cursors: tuple[Cell | None, ...]  # The index is the player's seat.


class StandingsRow(NamedTuple):
    """One player's row in a room's standings, with each column already in words."""

    name: str
    seat: int
    place: str
    share: float
    score: str
    remark: str
    points: str  # This is empty until someone has points.
    rows: tuple[str, ...]  # This is the player's board, or empty if the viewer may not see it.


@dataclass(frozen=True, slots=True)
class StandingsTable:
    """A room's standings, which everyone in the room shares until the room changes."""

    entries: tuple[StandingsRow, ...]  # The leader comes first.
    indices: Mapping[str, int] = field(compare=False)  # This finds a row by its player's name.
    shows_badges: bool  # On a shared board, each name has the badge that is on its cursor.
    grid: Grid
    # The terminal and the page keep what they draw from the table here, so each draws it once for the room.
    render_cache: dict[Hashable, Any] = field(default_factory=dict, compare=False)


class ViewerStandings(NamedTuple):
    """A room's standings as one viewer sees them, with their own row identified."""

    table: StandingsTable
    own: int | None  # This is the index of the viewer's row.


class RoomNotice(NamedTuple):
    """What a room shows in place of a board: how to join, the countdown or the podium."""

    countdown: int  # This is 0 unless a countdown is running.
    headline: str  # The largest letters show the code to join by, or the time to go.
    invitation: tuple[str, ...]  # Each line is one way to join.
    summary: str  # This describes the round to come, or else the points so far.
    next_step: Message
    podium: tuple[MatchStanding, ...]  # This is empty until a match is over.
    points_table: tuple[PointsRow, ...]  # Unless it is empty, this is shown in place of the standings.
    viewer: str


class MenuEntry(NamedTuple):
    """One row of a menu."""

    label: str
    note: str
    takes_level: bool  # If so, a click on the note changes the level.
    group: str = ""


class Menu(NamedTuple):
    """A menu's rows, and which of them is selected."""

    entries: tuple[MenuEntry, ...]
    selected: int


class Sheet(NamedTuple):
    """A long reply that is shown over everything else until the player closes it."""

    message: Message
    secret: bool = False
    diagram: Diagram | None = None  # The diagram is drawn under the message.
    subject: Event | None = None  # The page takes the sheet's title and address from this.
    outlasts_round: bool = False  # The sheet stays open when a room begins its next round.


class StatusTone(StrEnum):
    """The style of the status line: plain, a warning or a question."""

    PLAIN = auto()
    WARNING = auto()
    QUESTION = auto()


class StatusLine(NamedTuple):
    """The short message at the foot of the screen, and its style."""

    message: Message
    tone: StatusTone = StatusTone.PLAIN


class CommandLine(NamedTuple):
    """The text of the command line that `:` opens, split at the caret."""

    command_prefix: str  # The key or menu entry that opened the line supplies this.
    before: str
    after: str


class ScreenParts(NamedTuple):
    """Everything that one frame of full screen shows."""

    gauges: BoardGauges | None
    board: BoardPart | None
    title: str
    player: str
    timer: str  # This is the time to go, when there are no gauges to show it.
    caption: Message  # The caption stays beside the board.
    notice: RoomNotice | None
    standings: ViewerStandings | None
    chat: tuple[ChatMessage, ...]
    menu: Menu | None
    sheet: Sheet | None
    status: StatusLine
    command_line: CommandLine | None
    actions: tuple[Action, ...]  # Only the actions that have a label are listed.
