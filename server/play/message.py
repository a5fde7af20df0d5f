"""What the server says to a player, as parts that each front end shows in its own way.

Line mode and JSON's `text` turn the parts into lines (`frontends/plain_text.py`). Full screen names a key
for an offer, and the page makes real buttons, tables, charts and forms. No front end has to read a sentence
to find out what is in it. A few parts also say how they read as text, and the page ignores those fields.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import NamedTuple, TypeAlias

# What a paragraph is made of


@dataclass(frozen=True, slots=True)
class Offer:
    """A command that the player may want next: a sentence at a prompt, a key in full screen, or a button.

    `Offer("Play", "play", "to start one")` reads "Type play to start one." Offers that follow each other in
    a paragraph share a sentence: "Type review for a coach's view, or replay to watch it." An offer with
    a `lead` or a `sentence` begins a new one.
    """

    label: str  # The words on its button.
    command: str
    why: str = ""
    argument: str = ""  # What the player must add to the command, such as NAME. The page shows a box for it.
    lead: str = ""  # A clause that opens the sentence, as in "For another, type puzzle easy."
    sentence: str = ""  # Replaces the usual sentence at a prompt, for all the offers that share it.

    @property
    def usage(self) -> str:
        """Return the command as a player at a prompt is told to type it."""
        return f"{self.command} {self.argument}" if self.argument else self.command


@dataclass(frozen=True, slots=True)
class DeviceSpecificText:
    """Words that depend on how the player plays, such as "type a1", "click it" or "tap it"."""

    typed: str
    mouse: str = ""
    touch: str = ""  # If this is left out, the words for a mouse are used.

    def __post_init__(self) -> None:
        object.__setattr__(self, "touch", self.touch or self.mouse)


@dataclass(frozen=True, slots=True)
class CopyableText:
    """Text that must stay in one piece so that it can be copied, such as a key, a link or a shell command.

    It may stand inside a paragraph, or be a part with a line of its own.
    """

    text: str
    secret: bool = False
    offer: Offer | None = None  # Set if the text is a command that the reader could also run.


Span: TypeAlias = str | Offer | DeviceSpecificText | CopyableText


# The values in a table. Any other value is a plain str or int.


class RecordId(str):
    """The id of a stored game, which the page links to its replay."""

    __slots__ = ()


class MatchId(str):
    """The id of a stored match, which the page links to its table."""

    __slots__ = ()


class RoomCode(str):
    """The code of a room, which the page offers to join or watch."""

    __slots__ = ()


class PlayerName(str):
    """A name that a player chose, which may hold wide or right-to-left letters."""

    __slots__ = ()


class Seconds(float):
    """The length of a game."""

    __slots__ = ()


class Timestamp(float):
    """A moment as Unix time, which the page can show in the reader's own time zone."""

    __slots__ = ()


Value: TypeAlias = str | int | Seconds | Timestamp | None


# The parts of a message


@dataclass(frozen=True, slots=True, init=False)
class Paragraph:
    """Sentences that belong together. `cells` names the cells that they mention, for a board to highlight."""

    spans: tuple[Span, ...]
    cells: tuple[str, ...]

    def __init__(self, *spans: Span | None, cells: Sequence[str] = ()) -> None:
        object.__setattr__(self, "spans", tuple(filter(None, spans)))
        object.__setattr__(self, "cells", tuple(cells))


@dataclass(frozen=True, slots=True)
class Heading:
    """The title of the parts that follow it."""

    text: str
    ending: str = ""  # What follows it as text, such as a colon.


@dataclass(frozen=True, slots=True)
class ExplanationSteps:
    """The numbered or indented steps of an explanation, such as a proof."""

    steps: tuple[Paragraph, ...]


class Figure(NamedTuple):
    """One labelled number, such as a game's time."""

    label: str
    value: str
    phrase: str = ""  # How it reads as text, if not as the label and then the value.


@dataclass(frozen=True, slots=True)
class Figures:
    """A row of labelled numbers."""

    figures: tuple[Figure, ...]


class TextColumnFormat(NamedTuple):
    """How one column of a table is laid out as text: the words before each value, and its padding."""

    before: str
    width: int = 0
    right_aligned: bool = False


@dataclass(frozen=True, slots=True)
class Table:
    """Rows of typed values. `own_row` is the index of the reader's row, if they are in it.

    As text, the columns are sized to fit under their headings. A table with `text_columns` is laid out as
    those say instead, under `text_heading` if it has one, and a value of None is then left out.
    """

    headings: tuple[str, ...]  # Empty for a table whose columns need no headings.
    rows: tuple[tuple[Value, ...], ...]
    own_row: int | None = None
    text_columns: tuple[TextColumnFormat, ...] = ()
    text_heading: str = ""

    def with_own_row(self, reader: str) -> "Table":
        """Return this table with the first row that names the reader marked as their own."""
        for index, row in enumerate(self.rows):
            if any(isinstance(value, PlayerName) and value == reader for value in row):
                return replace(self, own_row=index)
        return self


@dataclass(frozen=True, slots=True)
class Chart:
    """A series of values, oldest first, drawn on a scale from `low` to `high`."""

    label: str
    values: tuple[float, ...]
    low: float
    high: float
    summary: str


class FormFieldKind(StrEnum):
    """The sort of answer that a field of a form takes."""

    CHOICE = auto()  # One of `choices`, which goes into the command as it is.
    NUMBER = auto()  # It goes into the command after the field's keyword.
    MATCH = auto()  # A match's id, after the field's keyword. The page offers the player's own matches.
    SWITCH = auto()  # The keyword goes into the command if the switch is on.
    FOLLOW_UP = auto()  # A switch whose keyword is sent as a second command, once the first succeeds.


@dataclass(frozen=True, slots=True)
class FormField:
    """One question of a form. A field that is left empty adds nothing to the command."""

    label: str
    kind: FormFieldKind
    keyword: str = ""
    default: str = ""
    choices: tuple[str, ...] = ()
    allowed: range | None = None
    note: str = ""


@dataclass(frozen=True, slots=True)
class Form:
    """A command whose arguments the player fills in. A prompt shows its usage, and the page a real form."""

    label: str  # The words on the button that sends it.
    command: str
    fields: tuple[FormField, ...]


Part: TypeAlias = Paragraph | Heading | ExplanationSteps | CopyableText | Figures | Table | Chart | Form


@dataclass(frozen=True, slots=True, init=False)
class Message:
    """All that the server says about one event, as a sequence of parts.

    A str or an `Offer` stands for a paragraph of its own, a `Message` for its parts, and None for nothing.
    """

    parts: tuple[Part, ...]

    def __init__(self, *items: "Part | Message | Span | None") -> None:
        parts: list[Part] = []
        for item in filter(None, items):
            if isinstance(item, Message):
                parts += item.parts
            elif isinstance(item, str | Offer | DeviceSpecificText):
                parts.append(Paragraph(item))
            else:
                parts.append(item)
        object.__setattr__(self, "parts", tuple(parts))

    def __bool__(self) -> bool:
        return bool(self.parts)

    @property
    def offers(self) -> list[Offer]:
        """Return every command that the message offers, in order."""
        paragraphs = (part for part in self.parts if isinstance(part, Paragraph))
        return [span for paragraph in paragraphs for span in paragraph.spans if isinstance(span, Offer)]
