"""What happens in a room. Those with a `who` go to the others as news."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from ...engine.grid import Cell, Cells, Grid
from ...engine.position import Position
from .base import Event, Topic
from .games import Figures

# Coming and going


class Directions(NamedTuple):
    """How a player's friends can reach this server."""

    host: str
    port: int | None  # None if only browsers can
    tls: bool = False
    page: str | None = None  # its URL, if there is one


@dataclass(frozen=True, slots=True)
class Invitation(Event):
    code: str
    host: str
    port: int | None
    tls: bool = False
    page: str | None = None

    @property
    def link(self) -> str | None:
        return self.page and f"{self.page}/j/{self.code}"


@dataclass(frozen=True, slots=True)
class RoomOpened(Event):
    invitation: Invitation


@dataclass(frozen=True, slots=True)
class Entered(Event):
    code: str
    name: str
    seated: bool


class AlreadyHere(Event):
    pass


@dataclass(frozen=True, slots=True)
class LeftRoom(Event):
    code: str


@dataclass(frozen=True, slots=True)
class TurnedOut(Event):
    code: str


@dataclass(frozen=True, slots=True)
class Kicked(Event):
    name: str


class Passage(Enum):
    JOINED = auto()
    LEFT = auto()
    KICKED = auto()
    DROPPED = auto()
    RETURNED = auto()


@dataclass(frozen=True, slots=True)
class SeatChanged(Event):
    topic = Topic.ASIDE
    who: str
    how: Passage


@dataclass(frozen=True, slots=True)
class Renamed(Event):
    topic = Topic.ASIDE
    who: str
    name: str


@dataclass(frozen=True, slots=True)
class HostChanged(Event):
    hushed = True
    who: str


@dataclass(frozen=True, slots=True)
class Said(Event):
    topic = Topic.CHAT
    who: str
    words: str


# A race


@dataclass(frozen=True, slots=True)
class Countdown(Event):
    seconds: int
    first: bool


class Go(Event):
    pass


@dataclass(frozen=True, slots=True)
class Milestone(Event):
    topic = Topic.ASIDE
    who: str
    quarters: int


@dataclass(frozen=True, slots=True)
class RacerHitMine(Event):
    hushed = True
    who: str
    lives: int


class OutOfRound(Event):
    pass


@dataclass(frozen=True, slots=True)
class Finished(Event):
    hushed = True
    who: str | None  # None for the reader
    place: int
    seconds: float


@dataclass(frozen=True, slots=True)
class RaceOver(Event):
    places: tuple[tuple[int, str], ...]
    code: str
    cut_short: bool  # by the next round, which is about to wipe the standings


# Co-op


@dataclass(frozen=True, slots=True)
class NewBoard(Event):
    who: str | None  # None for the reader


@dataclass(frozen=True, slots=True)
class TeammateMoved(Event):
    topic = Topic.ASIDE
    who: str
    position: Position
    opened: Cells
    flagged: Cells
    unflagged: Cells


@dataclass(frozen=True, slots=True)
class TeammateHitMine(Event):
    hushed = True
    who: str
    grid: Grid
    cell: Cell
    lives: int


@dataclass(frozen=True, slots=True)
class CoopOver(Event):
    figures: Figures
    code: str
