"""The events that a client's input is decoded into. A line of text is a plain `str`."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeAlias


class LineFault(Enum):
    """The reason that a line of input could not be decoded."""

    TOO_LONG = auto()
    NOT_UTF8 = auto()
    LONG_SEQUENCE = auto()  # An escape sequence or a telnet subnegotiation never ended.


@dataclass(frozen=True, slots=True)
class Interrupt:
    """The client sent Ctrl-C or Ctrl-D, or telnet's command for either."""

    hides_output: bool = False  # The client shows nothing more until it gets a timing mark.


@dataclass(frozen=True, slots=True)
class TelnetNegotiation:
    """The client sent WILL, WONT, DO or DONT for a telnet option."""

    verb: int
    option: int


@dataclass(frozen=True, slots=True)
class AreYouThere:
    """The client sent telnet's AYT command, which asks for a sign of life."""


@dataclass(slots=True)  # One heads each numbered input, and a frozen one takes longer to make.
class PrivateSubnegotiation:
    """Data that the bundled client or the page sent on this server's own telnet option."""

    body: bytes


@dataclass(frozen=True, slots=True)
class Resize:
    """The client reported the size of its terminal window."""

    columns: int
    rows: int


@dataclass(frozen=True, slots=True)
class Key:
    """One key press, or one character of pasted text."""

    name: str  # One character, or a word such as "up", "enter" or "ctrl-a".
    pasted: bool = False


class MouseButton(Enum):
    """A mouse button, or a direction of the wheel."""

    LEFT = auto()
    MIDDLE = auto()
    RIGHT = auto()  # Also the left with a modifier held, since some terminals paste with the right.
    WHEEL_UP = auto()
    WHEEL_DOWN = auto()
    WHEEL_LEFT = auto()
    WHEEL_RIGHT = auto()


@dataclass(frozen=True, slots=True)
class MouseClick:
    """A mouse button going down or coming up at a place on the screen. The wheel only goes down."""

    column: int  # Both count from 0.
    row: int
    button: MouseButton
    released: bool = False


@dataclass(slots=True)
class PageRequest:
    """A message from the browser page, sent when the player presses a key or picks something."""

    text: str


Event: TypeAlias = (
    str
    | LineFault
    | Interrupt
    | AreYouThere
    | TelnetNegotiation
    | PrivateSubnegotiation
    | Resize
    | Key
    | MouseClick
    | PageRequest
)
