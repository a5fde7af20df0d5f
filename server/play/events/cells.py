"""Parts of a board, for a player who hears it or cannot take it in at a glance. Rows are as in a Board."""

from dataclasses import dataclass

from .base import Event, Form


@dataclass(frozen=True, slots=True)
class CellDescribed(Event):
    form = Form.PROSE
    rows: tuple[str, ...]
    row: int
    column: int


@dataclass(frozen=True, slots=True)
class RowDescribed(Event):
    form = Form.PROSE
    rows: tuple[str, ...]
    row: int


@dataclass(frozen=True, slots=True)
class CellsChanged(Event):
    form = Form.PROSE
    before: tuple[str, ...]
    rows: tuple[str, ...]
