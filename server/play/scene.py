"""All that a front end is given of an activity: immutable, and only what this player may see.

These are built for every reply, so they are named tuples, which cost a third of a frozen dataclass.
"""

from collections.abc import Hashable
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Any, NamedTuple

from ..engine.classic import State
from ..engine.grid import Cell
from ..engine.level import Level
from .events.base import Event
from .events.rooms import ChatMessage, Invitation

FEW_RACERS = 5  # more are a crowd, of whom news and lines name only the leaders


@dataclass(slots=True)  # cheaper still, and nothing keeps one
class Transcript:
    """A game whose text is exact, so line mode sends it as it is."""

    text: str  # empty, or whole lines
    prompt: str


class Board(NamedTuple):
    level: Level
    rows: tuple[str, ...]  # a character from signs.py for each cell. A row that is unchanged is the same str.
    state: State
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


class Action(NamedTuple):
    """Something to press or click. It is only a command line, so no front end has rules of its own."""

    key: str  # empty for an entry of a menu
    label: str  # empty for a key that works but is not listed
    command: str  # {level} stands for a preset that the player picks, and a final space for what they type
    question: str = ""  # asks for that text, or else for a yes, so that one slip of a finger costs nothing
    note: str = ""


class Phase(StrEnum):
    WAITING = auto()
    COUNTDOWN = auto()
    PLAYING = auto()
    OVER = auto()


class Standing(NamedTuple):
    name: str
    seat: int  # counts from the longest seated
    connected: bool
    opened: int
    share: float  # of the work that the board's opening left to do
    lives: int
    place: int | None = None
    seconds: float | None = None  # set for a racer who cleared the board
    in_round: bool = True
    points: int = 0
    gained: int = 0  # of those, in this round. They are given when it is over.
    computer: bool = False
    seated: bool = True  # False for a racer who has left, and whose result stands
    rows: tuple[str, ...] | None = None  # their board, only if the viewer may see it


class MatchStanding(NamedTuple):
    """Someone's place in a match."""

    place: int
    name: str
    points: int


@dataclass(frozen=True, slots=True, eq=False)
class RoomView:
    """What everyone in a room sees. They all get the same one, until the room changes."""

    code: str
    kind: str
    level: Level
    lives: int
    shares_a_board: bool
    version: int  # goes up with each change that is worth telling
    round: int
    phase: Phase
    countdown: int
    host: str | None
    standings: tuple[Standing, ...]  # best first
    watchers: tuple[str, ...]
    rounds: int | None = None  # in a match
    limit: int | None = None  # a round's seconds
    show: bool = False
    public: bool = False
    locked: bool = False
    runs_itself: bool = False  # it has no host, and needs none
    podium: tuple[MatchStanding, ...] = ()  # everyone who raced in the match, best first, once it is over
    board_code: str | None = None  # once the round is over
    # What front ends have drawn from this. It is kept here, so rooms never compete for a cache.
    drawn: dict[Hashable, Any] = field(default_factory=dict)


class PlayerRoomView(NamedTuple):
    """A player's own part in a room."""

    room: RoomView
    name: str
    seated: bool
    invitation: Invitation
    cursors: tuple[Cell | None, ...] = ()  # by seat, on a shared board
    seconds_left: float | None = None  # of a running round's limit, or until a round that starts by itself
    chat: tuple[ChatMessage, ...] = ()  # the latest, without those whom they ignore


class Scene(NamedTuple):
    stage: Hashable  # differs from one game, or round, to the next
    title: str
    actions: tuple[Action, ...]
    board: Board | None = None
    takes_moves: bool = False
    status: str = ""  # a word beside the title, such as "won"
    room_view: PlayerRoomView | None = None
    caption: Event | None = None  # said whenever the scene is shown
    menu: tuple[Action, ...] = ()  # for a front end with keys, in place of the caption
    more: tuple[Action, ...] = ()  # a menu that a key opens, for all that has no key of its own
