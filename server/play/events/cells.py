"""Parts of a board, for a player who hears it or cannot take it in at a glance. Rows are as in a Board."""

from dataclasses import dataclass

from .base import Event, Presentation


@dataclass(frozen=True, slots=True)
class CellDescribed(Event):
    """The player asked to have one cell and its neighbours described in words."""

    presentation = Presentation.PROSE
    rows: tuple[str, ...]
    row: int
    column: int


@dataclass(frozen=True, slots=True)
class RowDescribed(Event):
    """The player asked to have one row of the board described in words."""

    presentation = Presentation.PROSE
    rows: tuple[str, ...]
    row: int


@dataclass(frozen=True, slots=True)
class CellsChanged(Event):
    """The board changed, and a player in quiet mode is told the difference in words."""

    presentation = Presentation.PROSE
    before: tuple[str, ...]
    rows: tuple[str, ...]
