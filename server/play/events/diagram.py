"""Events that come with a picture of a board."""

from typing import NamedTuple

from ...engine.grid import Grid
from .base import Event, Overlay


class Diagram(NamedTuple):
    """A still picture of a board with advice over it, which illustrates an event."""

    grid: Grid
    rows: tuple[str, ...]  # A character from symbols.py for each cell.
    overlay: Overlay  # Its focus is the cell to look at.


class EventWithDiagram(Event):
    """An event that comes with a picture of a board, which each front end draws in its own way."""

    __slots__ = ()

    def diagram(self) -> Diagram | None:
        """Return the picture, or None if there is nothing to show."""
        raise NotImplementedError
