"""What a front end is given to show an activity: immutable values that hold only what this player may see.

Most are built for every reply, so they are named tuples, which cost a third of a frozen dataclass.
"""

from collections.abc import Hashable
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import Any, NamedTuple

from ..engine.classic import GameStatus
from ..engine.grid import Cell
from ..engine.level import Level
from .events.base import Event
from .events.rooms import ChatMessage, Invitation
from .message import Form

FEW_RACERS = 5  # With more racers than this, news and line mode name only the leaders.


@dataclass(slots=True)  # This is cheaper still than a named tuple, and nothing keeps one.
class VerbatimScene:
    """The output and prompt of a game whose text is exact, which line mode sends unchanged."""

    text: str  # Empty, or whole lines.
    prompt: str


class BoardView(NamedTuple):
    """A classic game's board and counters, as its player may see them."""

    level: Level
    rows: tuple[str, ...]  # A character from symbols.py for each cell. An unchanged row is the same str.
    state: GameStatus
    opened: int
    mines_left: int
    lives: int
    seconds: float
    ticking: bool
    bbbv: int | None = None
    code: str | None = None
    ranked: bool = False
    record_id: str | None = None
    paused: bool = False
    saved: bool | None = None  # For a name's own finished game, whether its result is on the disk.

    @property
    def share_code(self) -> str | None:
        """Return what best follows `play` to share the board: the id of a name's stored record, or its code.

        A guest's record goes when they do, and a secret board has no code and so nothing to share.
        """
        return self.record_id if self.code and self.record_id and self.saved else self.code


class Action(NamedTuple):
    """A key, button or menu entry that sends a command line, so that no front end has rules of its own."""

    key: str  # Empty for an entry of a menu.
    label: str  # Empty for a key that works but is not listed.
    command: str  # {level} stands for a preset that the player picks, and a final space for text they add.
    question: str = ""  # Asks for that text, or else for a yes. It must suit a button as well as a prompt.
    note: str = ""
    form: Form | None = None  # Describes that text, for a front end that can show a form in place of a box.
    button: str = ""  # The label of an unlisted key on the page, which has room for it and may have no keys.
    group: str = ""  # The heading that a menu puts beside this entry and those like it.
    loses_nothing: bool = False  # The question only guards against a slip of the finger, so `again` skips it.

    @property
    def command_name(self) -> str:
        """Return the command without its arguments."""
        return self.command.partition(" ")[0]

    @property
    def takes_text(self) -> bool:
        """Return whether the player must add text, such as a name, to the command."""
        return self.command.endswith(" ")

    @property
    def takes_level(self) -> bool:
        """Return whether the player must pick a preset level for the command."""
        return "{level}" in self.command

    def with_level(self, level: str) -> "Action":
        """Return this action with a level filled into its command, if that takes one."""
        return self._replace(command=self.command.replace("{level}", level))

    @property
    def is_listed(self) -> bool:
        """Return whether players are shown this action, since some keys work without being listed."""
        return bool(self.label)

    @property
    def needs_prompt(self) -> bool:
        """Return whether a front end must get a yes, or some text, before it sends the command."""
        return bool(self.question)


class RoundPhase(StrEnum):
    """The stage that a room's round has reached."""

    WAITING = auto()
    COUNTDOWN = auto()
    PLAYING = auto()
    OVER = auto()


class StandingsMetric(Enum):
    """Which number is shown beside each player in a room's standings."""

    PROGRESS = auto()  # The percentage cleared, and then the finishing time.
    CELLS_OPENED = auto()


class RoundDisplayTraits(NamedTuple):
    """What a kind of round has to show, so that front ends need not know the kinds."""

    scored: bool  # Rounds are numbered, and give places and points.
    separate_boards: bool  # Each player has a board and lives of their own, which nobody else can change.
    shares_cursors: bool  # Players see each other's cursors.
    metric: StandingsMetric


class RoundStanding(NamedTuple):
    """One player's row in the standings of the current round."""

    name: str
    seat: int  # Counts from the player who has been seated longest.
    connected: bool
    opened: int
    share: float  # The fraction that they have done of the work left by the board's opening.
    lives: int
    place: int | None = None
    seconds: float | None = None  # Set for a racer who cleared the board.
    in_round: bool = True
    points: int = 0
    gained: int = 0  # The part of `points` that this round gave, once it is over.
    computer: bool = False
    seated: bool = True  # False for a racer who has left, and whose result stands.
    rows: tuple[str, ...] | None = None  # Their board, only if the viewer may see it.
    program: bool = False  # The player's connection is in JSON mode.
    rating: int | None = None  # Set only in a quick room, and never for a program.

    @property
    def finished(self) -> bool:
        """Return whether this racer's game in the round has ended: they cleared it, are out, or left."""
        return self.in_round and (self.seconds is not None or not self.lives or not self.seated)


class PointsRow(NamedTuple):
    """One racer's row in the table of points that a room shows between rounds."""

    place: int
    name: str
    points: int
    gained: int | None  # The points from the latest round, or None if they did not race in it.
    rose: int  # How many places that round lifted them. It is negative if they fell.


class MatchStanding(NamedTuple):
    """One racer's final place and points in a match."""

    place: int
    name: str
    points: int


@dataclass(frozen=True, slots=True, eq=False)
class RoomView:
    """The state of a room as everyone in it sees it. They share one instance until the room changes."""

    code: str
    kind: str
    level: Level
    lives: int
    traits: RoundDisplayTraits
    version: int  # Goes up with each change that is worth telling.
    round: int
    phase: RoundPhase
    countdown: int
    host: str | None
    standings: tuple[RoundStanding, ...]  # Best first.
    watchers: tuple[str, ...]
    rounds: int | None = None  # The length of the match, if there is one.
    limit: int | None = None  # A round's time limit, in seconds.
    show: bool = False
    public: bool = False
    locked: bool = False
    starts_automatically: bool = False  # Rounds begin on a timer, and the room has no host.
    podium: tuple[MatchStanding, ...] = ()  # Everyone who raced in the match, best first, once it is over.
    board_code: str | None = None  # Set once the round is over.
    colors: tuple[int, ...] = ()  # By seat. A player keeps their colour when their seat's number changes.
    muted: tuple[str, ...] = ()  # The names of the players and watchers whom the host has muted.
    match_id: str | None = None  # Set once a round of a match with `rounds` has been scored.
    in_league: bool = False
    points_table: tuple[PointsRow, ...] = ()  # Best first, once the round is over.
    idle_racers: tuple[str, ...] = ()  # Set while the round waits only for racers who have made no move.
    chat_on: bool = True
    # What front ends have rendered from this view. It is kept here so that rooms never compete for a cache.
    render_cache: dict[Hashable, Any] = field(default_factory=dict)


class PlayerRoomView(NamedTuple):
    """A room's shared view, together with what is particular to one player in it."""

    room: RoomView
    name: str
    seated: bool
    invitation: Invitation
    cursors: tuple[Cell | None, ...] = ()  # By seat, in a round that shares cursors.
    seconds_left: float | None = None  # Of a running round's limit, or until a round starts automatically.
    chat: tuple[ChatMessage, ...] = ()  # The latest messages, except from people whom this player ignores.
    is_guest: bool = False


class Scene(NamedTuple):
    """Everything that a front end needs to show a player's current activity."""

    id: Hashable  # Differs from one game, or round, to the next.
    title: str
    actions: tuple[Action, ...]
    board: BoardView | None = None
    takes_moves: bool = False
    status: str = ""  # A word beside the title, such as "won".
    more: tuple[Action, ...] = ()  # A menu that a key opens, for every action with no key of its own.
    room_view: PlayerRoomView | None = None
    caption: Event | None = None  # Said whenever the scene is shown.
    menu: tuple[Action, ...] = ()  # Shown in place of the caption by a front end with keys.
