"""What the decoder makes of a client's bytes. A line of text is a plain `str`."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeAlias


class BadLine(Enum):
    TOO_LONG = auto()
    NOT_UTF8 = auto()
    LONG_SEQUENCE = auto()  # an escape sequence or a telnet subnegotiation that never ended


@dataclass(frozen=True, slots=True)
class Interrupt:
    """Ctrl-C or Ctrl-D."""

    hides_output: bool = False  # the client shows nothing more until it gets a timing mark


@dataclass(frozen=True, slots=True)
class TelnetNegotiation:
    verb: int
    option: int


@dataclass(frozen=True, slots=True)
class AreYouThere:
    """Telnet's request for a sign of life."""


@dataclass(frozen=True, slots=True)
class PrivateSubnegotiation:
    body: bytes


@dataclass(frozen=True, slots=True)
class Resize:
    columns: int
    rows: int


@dataclass(frozen=True, slots=True)
class Key:
    name: str  # one character, or a word such as "up", "enter" or "ctrl-a"
    pasted: bool = False


class MouseButton(Enum):
    LEFT = auto()
    MIDDLE = auto()
    RIGHT = auto()  # or the left with a modifier held, since some terminals keep the right for pasting
    WHEEL_UP = auto()
    WHEEL_DOWN = auto()
    WHEEL_LEFT = auto()
    WHEEL_RIGHT = auto()


@dataclass(frozen=True, slots=True)
class MouseClick:
    """A button going down or coming up. A notch of the wheel only goes down."""

    column: int  # from 0
    row: int
    button: MouseButton
    released: bool = False


@dataclass(slots=True)
class PageRequest:
    """A key or a pick in a browser."""

    text: str


Event: TypeAlias = (
    str
    | BadLine
    | Interrupt
    | AreYouThere
    | TelnetNegotiation
    | PrivateSubnegotiation
    | Resize
    | Key
    | MouseClick
    | PageRequest
)


PrivateMessage = PrivateSubnegotiation  # old name
Negotiation = TelnetNegotiation  # old name
Click = MouseClick  # old name
Button = MouseButton  # old name
