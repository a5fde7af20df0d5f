"""What happens in a room. Those with a `who` go to the others as news."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from ...engine.grid import Cell, Cells, Grid
from ...engine.level import Level
from ...engine.position import Position
from .base import Event, Importance, Overlay, Presentation
from .diagram import Diagram, EventWithDiagram
from .games import GameFigures

# Coming and going


class PublicAddress(NamedTuple):
    """How a player's friends can reach this server."""

    host: str
    port: int | None  # None if only browsers can
    tls: bool = False
    page: str | None = None  # its URL, if there is one


@dataclass(frozen=True, slots=True)
class Invitation(Event):
    code: str
    way: PublicAddress

    @property
    def link(self) -> str | None:
        return self.way.page and f"{self.way.page}/j/{self.code}"


@dataclass(frozen=True, slots=True)
class RoomOpened(Event):
    invitation: Invitation


@dataclass(frozen=True, slots=True)
class Entered(Event):
    code: str
    name: str
    seated: bool
    on_show: bool  # others will see their board


class AlreadyHere(Event):
    pass


@dataclass(frozen=True, slots=True)
class LeftRoom(Event):
    code: str


class SeatChange(Enum):
    JOINED = auto()
    LEFT = auto()
    KICKED = auto()
    DROPPED = auto()
    QUIT = auto()  # and keeps the seat
    RETURNED = auto()
    WATCHING = auto()
    IDLE = auto()


@dataclass(frozen=True, slots=True)
class RemovedFromRoom(Event):
    code: str
    how: SeatChange


class RoomListing(NamedTuple):
    code: str
    kind: str
    level: Level
    state: str
    players: int
    runs_itself: bool


@dataclass(frozen=True, slots=True)
class RoomsListed(Event):
    presentation = Presentation.TABLE
    rooms: tuple[RoomListing, ...]
    online: int


@dataclass(frozen=True, slots=True)
class SeatChanged(Event):
    importance = Importance.ASIDE
    about_seats = True
    who: str
    how: SeatChange


@dataclass(frozen=True, slots=True)
class Renamed(Event):
    importance = Importance.ASIDE
    about_seats = True
    who: str
    name: str


# Hosting


@dataclass(frozen=True, slots=True)
class HostChanged(Event):
    hidden_when_quiet = True
    who: str
    lender: str | None = None  # the host who has dropped, for whom they stand in


@dataclass(frozen=True, slots=True)
class Kicked(Event):
    name: str
    computer: bool
    locked: bool


@dataclass(frozen=True, slots=True)
class Muted(Event):
    who: str | None  # None for the reader
    on: bool


@dataclass(frozen=True, slots=True)
class Locked(Event):
    hidden_when_quiet = True
    on: bool


@dataclass(frozen=True, slots=True)
class RoundEnded(Event):
    who: str | None  # None for the reader


@dataclass(frozen=True, slots=True)
class ComputerSeated(Event):
    name: str
    skill: str
    mid_round: bool


@dataclass(frozen=True, slots=True)
class GhostSeated(Event):
    name: str
    seconds: float


# Chat


@dataclass(frozen=True, slots=True)
class ChatMessage(Event):
    importance = Importance.CHAT
    who: str
    words: str


@dataclass(frozen=True, slots=True)
class ChatMissed(Event):
    count: int


@dataclass(frozen=True, slots=True)
class Ignoring(Event):
    name: str
    on: bool


# A race


@dataclass(frozen=True, slots=True)
class Countdown(Event):
    seconds: int
    first: bool = False  # and only then are the rest set
    round: int = 0
    rounds: int | None = None
    on_show: bool = False


@dataclass(frozen=True, slots=True)
class Go(Event):
    limit: int | None


@dataclass(frozen=True, slots=True)
class Milestone(Event):
    importance = Importance.ASIDE
    who: str
    quarters: int


@dataclass(frozen=True, slots=True)
class RacerHitMine(Event):
    hidden_when_quiet = True
    who: str
    lives: int


@dataclass(frozen=True, slots=True)
class RoundWaits(Event):
    """Only those who have dropped are still to finish."""

    seconds: int


class OutOfRound(Event):
    pass


@dataclass(frozen=True, slots=True)
class Finished(Event):
    hidden_when_quiet = True
    who: str | None  # None for the reader
    place: int
    seconds: float


@dataclass(frozen=True, slots=True)
class RaceOver(Event):
    places: tuple[tuple[int, str], ...]
    code: str
    cut_short: bool  # by the next round, which is about to wipe the standings
    out_of_time: bool


@dataclass(frozen=True, slots=True)
class MatchOver(Event):
    totals: tuple[tuple[int, str, int], ...]  # each racer's place, name and points


@dataclass(frozen=True, slots=True)
class RacersBoard(EventWithDiagram):
    presentation = Presentation.PROSE
    name: str
    grid: Grid
    rows: tuple[str, ...]

    def diagram(self) -> Diagram:
        return Diagram(self.grid, self.rows, Overlay())


# Co-op


@dataclass(frozen=True, slots=True)
class NewBoard(Event):
    who: str | None  # None for the reader


@dataclass(frozen=True, slots=True)
class TeammateMoved(Event):
    importance = Importance.ASIDE
    who: str
    position: Position
    opened: Cells
    flagged: Cells
    unflagged: Cells


@dataclass(frozen=True, slots=True)
class TeammateHitMine(Event):
    hidden_when_quiet = True
    who: str
    grid: Grid
    cell: Cell
    lives: int


@dataclass(frozen=True, slots=True)
class CoopOver(Event):
    figures: GameFigures
    code: str
