"""What races and co-op games share: seats, watchers, a host, chat and news."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from itertools import chain, count, takewhile
from typing import ClassVar, Protocol

from ..engine.classic import Layout, Move
from ..engine.grid import Cell
from ..engine.level import Level
from .names import fold, guest_name
from .narration import code_text
from .notation import board_code, level_name
from .ports import Clock, Timer
from .records import Player
from .replies import RefusedError, Reply
from .text import counted
from .timed import Board

MOST_SEATS = 64
MOST_WATCHERS = 1000
CHAT_SHOWN = 8
CHAT_AT_ONCE = 12  # for one reader; the rest waits for their next turn


class Phase(StrEnum):
    WAITING = auto()
    COUNTDOWN = auto()
    PLAYING = auto()
    OVER = auto()


class Topic(Enum):
    CHAT = auto()
    EVENT = auto()
    ASIDE = auto()  # comings, goings and moves: fine to skip when there are many


# Each topic has its own log, so that none crowds out another. Whoever falls further behind misses the oldest.
NEWS_KEPT = {Topic.CHAT: 320, Topic.EVENT: 128, Topic.ASIDE: 8}


class Attendee(Protocol):
    """A connection, as a room sees it."""

    number: int

    def wake(self) -> None: ...

    def turn_out(self, reason: str) -> None: ...


@dataclass(slots=True, eq=False)
class Member:
    room: "Room"
    attendee: Attendee | None  # None while a named player's seat is kept for them
    player: Player | None
    name: str
    heard: dict[Topic, int]  # the version up to which this member has had each kind of news
    seated: bool = False
    cursor: Cell | None = None


@dataclass(frozen=True, slots=True)
class News:
    version: int
    topic: Topic
    text: str
    author: Member | None  # has had it as a reply already


@dataclass(frozen=True, slots=True)
class Standing:
    member: Member
    opened: int
    share: float  # of the work that the board's opening left to do
    lives: int
    place: int | None = None
    seconds: float | None = None  # set for a racer who cleared the board
    in_round: bool = True


class Room(ABC):
    """News is written once, and each member reads it when their connection is ready for more.

    So a move costs the same however many are watching, and a slow reader queues nothing.
    """

    kind: ClassVar[str]
    shares_a_board: ClassVar[bool]
    default_lives: ClassVar[int]

    def __init__(self, clock: Clock, code: str, level: Level, lives: int) -> None:
        self.clock, self.code, self.level, self.lives = clock, code, level, lives
        self.phase = Phase.WAITING
        self.round = 0
        self.version = 0
        self.host: Member | None = None
        self.seats: list[Member] = []  # longest seated first
        self.watchers: list[Member] = []
        self.chat: deque[str] = deque(maxlen=CHAT_SHOWN)
        self.closing: Timer | None = None
        self._news = {topic: deque[News](maxlen=kept) for topic, kept in NEWS_KEPT.items()}
        self._caught_up: set[Member] = set()
        self._standings: list[Standing] | None = None
        self._barred: set[str | int] = set()  # folded names, and the numbers of connections
        self._guest_numbers = count(1)

    @abstractmethod
    def open(self, layout: Layout) -> None:
        """Take the first board."""

    @abstractmethod
    def start(self, host: Member, layout: Layout | None) -> str:
        """Begin a round: on `layout`, or on the first board while the room is still waiting."""

    @abstractmethod
    def move(self, member: Member, moves: Sequence[Move]) -> Reply: ...

    @abstractmethod
    def board(self, member: Member) -> Board | None: ...

    @abstractmethod
    def is_playing(self, member: Member) -> bool: ...

    @abstractmethod
    def _rank(self) -> list[Standing]: ...

    @abstractmethod
    def _after_departure(self) -> None:
        """A seat has been given up, or has lost its connection."""

    def close(self) -> None:
        if self.closing:
            self.closing.cancel()

    @property
    def title(self) -> str:
        return f"{self.kind} {self.code}, {level_name(self.level)}, {counted(self.lives, 'life', 'lives')}"

    @property
    def deserted(self) -> bool:
        return not self.watchers and not any(seat.attendee for seat in self.seats)

    def standings(self) -> list[Standing]:
        """Best first."""
        if self._standings is None:
            self._standings = self._rank()
        return self._standings

    def _share(self, opened_since: int) -> float:
        to_do = self.level.safe_cells - self._head_start
        return opened_since / to_do if to_do else 1.0

    @property
    def _code_text(self) -> str:
        return code_text(board_code(self._layout))

    def _lay(self, layout: Layout) -> None:
        self._layout, self._head_start = layout, layout.opening.bit_count()

    def entertains(self, member: Member) -> bool:
        """Whether the member has nothing to do but watch others play."""
        return not self.is_playing(member) and any(s.attendee and self.is_playing(s) for s in self.seats)

    # Coming and going

    def bars(self, attendee: Attendee, player: Player | None) -> bool:
        return attendee.number in self._barred or (player is not None and fold(player.name) in self._barred)

    def check_welcome(self, attendee: Attendee, player: Player | None) -> None:
        if self.bars(attendee, player):
            raise RefusedError(f"The host has removed you from room {self.code}.")

    def check_entry(self, attendee: Attendee, player: Player | None, seated: bool) -> None:
        self.check_welcome(attendee, player)
        if seated and len(self.seats) >= MOST_SEATS:
            raise RefusedError(f"That room is full, with {MOST_SEATS} players. Try watch {self.code}.")
        if not seated and len(self.watchers) >= MOST_WATCHERS:
            raise RefusedError(f"That room is full, with {MOST_WATCHERS} watchers.")

    def admit(self, attendee: Attendee, player: Player | None, seated: bool) -> Member:
        name = player.name if player else guest_name(next(self._guest_numbers))
        member = Member(self, attendee, player, name, dict.fromkeys(Topic, self.version), seated)
        (self.seats if seated else self.watchers).append(member)
        self._caught_up.add(member)
        if seated:
            self.announce(Topic.ASIDE, f"{name} joined.", member)
            self._choose_host(member)
        return member

    def remove(self, member: Member, news: str = "left") -> None:
        (self.seats if member.seated else self.watchers).remove(member)
        self._part(member, news)

    def keep_seat(self, member: Member) -> None:
        self._part(member, "dropped out, and keeps the seat")

    def reseat(self, member: Member, attendee: Attendee) -> None:
        member.attendee, member.heard = attendee, dict.fromkeys(Topic, self.version)
        self._caught_up.add(member)
        self.announce(Topic.ASIDE, f"{member.name} is back.", member)
        self._choose_host(member)

    def rename(self, member: Member, player: Player) -> None:
        if member.seated:
            self.announce(Topic.ASIDE, f"{member.name} is now {player.name}.", member)
        member.player, member.name = player, player.name

    def find(self, name: str) -> Member | None:
        folded = fold(name)
        return next((member for member in self.seats + self.watchers if fold(member.name) == folded), None)

    def bar(self, member: Member) -> None:
        self._barred.add(fold(member.name))
        if member.attendee:
            self._barred.add(member.attendee.number)

    def _part(self, member: Member, news: str) -> None:
        member.attendee = member.cursor = None
        self._caught_up.discard(member)
        if member.seated:
            self.announce(Topic.ASIDE, f"{member.name} {news}.")
            self._choose_host()
            self._after_departure()

    def _choose_host(self, newcomer: Member | None = None) -> None:
        if self.host and self.host.attendee:
            return
        self.host = next((seat for seat in self.seats if seat.attendee), None)
        if self.host:
            self.announce(Topic.EVENT, f"{self.host.name} is now the host.", newcomer)

    # News

    def say(self, member: Member, words: str) -> str:
        line = f"<{member.name}> {words}"
        self.chat.append(line)
        self.announce(Topic.CHAT, line, member)
        return line

    def point(self, member: Member, cell: Cell) -> None:  # noqa: B027 (only co-op shows cursors)
        """The member's cursor has moved."""

    def announce(self, topic: Topic, text: str, author: Member | None = None) -> None:
        self.changed()
        self._news[topic].append(News(self.version, topic, text, author))

    def changed(self) -> None:
        self.version += 1
        self._standings = None
        self._wake_readers()

    def catch_up(self, member: Member) -> list[News]:
        """The news since the member's last call. The next change will wake them again."""
        fresh = {topic: self._unheard(member, topic) for topic in Topic}
        member.heard = dict.fromkeys(Topic, self.version)
        self._caught_up.add(member)
        if fresh[Topic.CHAT][CHAT_AT_ONCE:] and member.attendee:
            del fresh[Topic.CHAT][CHAT_AT_ONCE:]
            member.heard[Topic.CHAT] = fresh[Topic.CHAT][-1].version
            member.attendee.wake()
        return sorted(chain(*fresh.values()), key=lambda news: news.version)

    def _unheard(self, member: Member, topic: Topic) -> list[News]:
        heard = member.heard[topic]
        newest_first = takewhile(lambda news: news.version > heard, reversed(self._news[topic]))
        return [news for news in newest_first if news.author is not member][::-1]

    def _wake_readers(self) -> None:
        readers, self._caught_up = self._caught_up, set()
        for reader in readers:
            if reader.attendee:
                reader.attendee.wake()
