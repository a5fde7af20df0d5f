"""The events of a room. An event with a `who` also goes to the room's other members, as news."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from ...engine.grid import Cell, Cells, Grid
from ...engine.level import Level
from ...engine.position import Position
from .base import Diagram, Event, EventWithDiagram, MessageKind, NewsPriority, Overlay
from .games import GameEndStats

# Coming and going


class PublicAddress(NamedTuple):
    """The address at which a player's friends can reach this server."""

    host: str
    port: int | None  # None if only browsers can connect.
    tls: bool = False
    page: str | None = None  # The URL of the server's page, if it has one.


@dataclass(frozen=True, slots=True)
class Invitation:
    """What a friend needs in order to join a room: its code, and the server's address."""

    code: str
    address: PublicAddress

    @property
    def link(self) -> str | None:
        """Return the URL that joins the room from a browser, if the server has a page."""
        return f"{self.address.page}/j/{self.code}" if self.address.page else None


@dataclass(frozen=True, slots=True)
class RoomOpened(Event):
    """The player opened a new room."""

    invitation: Invitation


@dataclass(frozen=True, slots=True)
class EnteredRoom(Event):
    """The player entered a room, or changed between playing and watching."""

    code: str
    name: str
    seated: bool
    on_show: bool  # Others will see their board.


class AlreadyHere(Event):
    """The player asked to enter the room that they are already in."""


@dataclass(frozen=True, slots=True)
class LeftRoom(Event):
    """The player left a room."""

    code: str


class PresenceChange(Enum):
    """The way in which someone came to a seat in a room, or went from it."""

    JOINED = auto()
    LEFT = auto()
    KICKED = auto()
    DROPPED = auto()
    QUIT = auto()  # They disconnected on purpose, and keep the seat.
    RETURNED = auto()
    WATCHING = auto()
    IDLE = auto()


@dataclass(frozen=True, slots=True)
class RemovedFromRoom(Event):
    """The room evicted the player, who was kicked or idle."""

    code: str
    how: PresenceChange


class RoomListing(NamedTuple):
    """One public room's row in the answer to `rooms`."""

    code: str
    kind: str
    level: Level
    state: str
    players: int
    starts_automatically: bool

    @property
    def shown_kind(self) -> str:
        """Return the kind of room as people are told it. To a program, a quick race is only a race."""
        return "quick" if self.starts_automatically else self.kind


@dataclass(frozen=True, slots=True)
class RoomsListed(Event):
    """The player asked for the list of public rooms."""

    message_kind = MessageKind.TABLE
    rooms: tuple[RoomListing, ...]
    online: int


@dataclass(frozen=True, slots=True)
class PresenceChanged(Event):
    """Someone took a seat, gave it up, or lost or regained their connection."""

    priority = NewsPriority.ASIDE
    about_seats = True
    who: str
    how: PresenceChange


@dataclass(frozen=True, slots=True)
class MemberRenamed(Event):
    """Someone with a seat took a name, or changed theirs."""

    priority = NewsPriority.ASIDE
    about_seats = True
    who: str
    name: str


# Hosting


@dataclass(frozen=True, slots=True)
class HostChanged(Event):
    """Someone became the room's host."""

    hidden_when_quiet = True
    who: str
    absent_host: str | None = None  # The host who has dropped, if `who` only stands in for them.


@dataclass(frozen=True, slots=True)
class KickConfirmed(Event):
    """The host kicked someone. Only the host is told this."""

    name: str
    computer: bool
    locked: bool


@dataclass(frozen=True, slots=True)
class MuteChanged(Event):
    """The host muted or unmuted someone."""

    who: str | None  # None if it is the reader.
    on: bool


@dataclass(frozen=True, slots=True)
class RoomLockChanged(Event):
    """The host locked or unlocked the room."""

    hidden_when_quiet = True
    on: bool


@dataclass(frozen=True, slots=True)
class RoomChatToggled(Event):
    """The host turned the room's chat on or off."""

    on: bool


class TicketOnScreenWarning(Event):
    """A ticket was shown to a room's host, who might put that window on a projector."""


@dataclass(frozen=True, slots=True)
class OnlyIdleRacersLeft(Event):
    """Everyone who is still racing has made no move. Only the host is told this."""

    names: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class RoundEndedByHost(Event):
    """The host ended the round early."""

    who: str | None  # None if it is the reader.


@dataclass(frozen=True, slots=True)
class ComputerSeated(Event):
    """The host added a computer racer."""

    name: str
    skill: str
    mid_round: bool


@dataclass(frozen=True, slots=True)
class GhostSeated(Event):
    """A race against the replay of a recorded win was set up."""

    name: str
    seconds: float


# Chat


@dataclass(frozen=True, slots=True)
class ChatMessage(Event):
    """Someone said something to the room."""

    priority = NewsPriority.CHAT
    who: str
    words: str


@dataclass(frozen=True, slots=True)
class ChatMissed(Event):
    """The reader fell so far behind the chat that some messages were lost."""

    count: int


@dataclass(frozen=True, slots=True)
class ChatIgnoreChanged(Event):
    """The player began or ceased to ignore someone's chat."""

    name: str
    on: bool


# A race


@dataclass(frozen=True, slots=True)
class Countdown(Event):
    """The countdown to a race began, or went down by a second."""

    seconds: int
    first: bool = False  # The fields below are set only in the first event of a countdown.
    round: int = 0
    rounds: int | None = None
    on_show: bool = False


@dataclass(frozen=True, slots=True)
class RaceStarted(Event):
    """The countdown ended, and the race began."""

    limit: int | None


@dataclass(frozen=True, slots=True)
class FirstToClearQuarter(Event):
    """A racer was the first to clear another quarter of the board."""

    priority = NewsPriority.ASIDE
    who: str
    quarters: int


@dataclass(frozen=True, slots=True)
class RacerHitMine(Event):
    """Another racer hit a mine."""

    hidden_when_quiet = True
    who: str
    lives: int


@dataclass(frozen=True, slots=True)
class WaitingForDroppedRacers(Event):
    """The round began to wait for racers who have dropped, since everyone else has finished."""

    seconds: int


@dataclass(frozen=True, slots=True)
class OutOfLives(Event):
    """The player lost their last life in a race."""

    can_review: bool


@dataclass(frozen=True, slots=True)
class RacerFinished(Event):
    """A racer cleared the board."""

    hidden_when_quiet = True
    who: str | None  # None if it is the reader.
    place: int
    seconds: float


@dataclass(frozen=True, slots=True)
class RaceOver(Event):
    """A round of a race ended, and everyone in it was placed."""

    places: tuple[tuple[int, str], ...]
    code: str
    cut_short: bool  # The next round ended it, and is about to replace the standings.
    out_of_time: bool


@dataclass(frozen=True, slots=True)
class MatchOver(Event):
    """The last round of a match was scored."""

    totals: tuple[tuple[int, str, int], ...]  # Each racer's place, name and points.


@dataclass(frozen=True, slots=True)
class RacerBoardShown(EventWithDiagram):
    """The player asked to see another racer's board."""

    message_kind = MessageKind.PROSE
    name: str
    grid: Grid
    rows: tuple[str, ...]

    def diagram(self) -> Diagram:
        return Diagram(self.grid, self.rows, Overlay())


# Co-op


@dataclass(frozen=True, slots=True)
class CoopBoardStarted(Event):
    """The host began a new co-op board."""

    who: str | None  # None if it is the reader.


@dataclass(frozen=True, slots=True)
class TeammateMoved(Event):
    """Another player opened or flagged cells on the co-op board."""

    priority = NewsPriority.ASIDE
    who: str
    position: Position
    opened: Cells
    flagged: Cells
    unflagged: Cells


@dataclass(frozen=True, slots=True)
class TeammateHitMine(Event):
    """Another player hit a mine on the co-op board."""

    hidden_when_quiet = True
    who: str
    grid: Grid
    cell: Cell
    lives: int


@dataclass(frozen=True, slots=True)
class CoopOver(Event):
    """The co-op board was cleared or lost."""

    figures: GameEndStats
    code: str
