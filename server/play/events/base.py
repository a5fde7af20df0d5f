"""What every event has, and the few that any activity can cause."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import ClassVar

from ...engine.grid import Cell
from ..message import Message
from ..refusals import ErrorCode


class Importance(Enum):
    """How much an event matters to those who hear of it as news."""

    CHAT = auto()
    HEADLINE = auto()
    ASIDE = auto()  # comings, goings and moves: fine to skip when there are many


class Presentation(Enum):
    """How an event's words are best shown."""

    MESSAGE = auto()
    PROSE = auto()  # long sentences, to be wrapped
    TABLE = auto()  # wants a page of its own, if it has rows
    SECRET = auto()  # shown only once, so it must not vanish unread


class Mark(StrEnum):
    CLUE = auto()  # a number of a proof
    MINE = auto()
    SAFE = auto()
    GUESS = auto()


@dataclass(frozen=True, slots=True)
class Overlay:
    """Advice to draw on the board, for as long as no cell opens."""

    marks: Mapping[Cell, Mark] = field(default_factory=dict)
    focus: Cell | None = None  # where the cursor should go
    chances: Mapping[Cell, float] = field(default_factory=dict)
    exact: bool = True


class Event:
    """Front ends are handed these, so one never holds a mine that its reader may not see."""

    __slots__ = ()
    importance: ClassVar[Importance] = Importance.HEADLINE
    presentation: ClassVar[Presentation] = Presentation.MESSAGE
    hidden_when_quiet: ClassVar[bool] = False  # as news, it is left out under `quiet on`, as every aside is
    about_seats: ClassVar[bool] = False  # as news, it is left out for someone who is racing in a crowd

    def overlay(self) -> Overlay | None:
        return None

    def next_commands(self) -> tuple[str, ...]:
        """Those that its words offer, for when they have scrolled away."""
        return ()


@dataclass(frozen=True, slots=True)
class Text(Event):
    """Text that is sent exactly as it is, such as the output of `marks` and `dig`."""

    text: str


@dataclass(frozen=True, slots=True)
class Help(Event):
    """A page of `help` or `rules` was asked for."""

    presentation = Presentation.PROSE
    message: Message


@dataclass(frozen=True, slots=True)
class Refused(Event):
    """A line was refused, and changed nothing."""

    code: ErrorCode
    message: Message


class DisconnectReason(StrEnum):
    QUIT = auto()
    IDLE = auto()
    REPLACED = auto()  # by a login on another connection
    REMOVED = auto()  # by the operator
    BANNED = auto()
    KEY_RESET = auto()
    SHUTDOWN = auto()
    FAULT = auto()


@dataclass(frozen=True, slots=True)
class Goodbye(Event):
    why: DisconnectReason
    idle_seconds: float = 0


@dataclass(frozen=True, slots=True)
class Welcome(Event):
    """The lobby."""

    online: int


class JsonBegun(Event):
    pass


class ScreenDeclined(Event):
    """The client did not agree to full screen."""


@dataclass(frozen=True, slots=True)
class PreferenceChanged(Event):
    preference: str
    on: bool
