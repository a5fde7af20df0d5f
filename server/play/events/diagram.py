"""Events that come with a picture of a board."""

from typing import NamedTuple

from ...engine.grid import Grid
from .base import Event, Overlay


class Diagram(NamedTuple):
    grid: Grid
    rows: tuple[str, ...]  # a character from signs.py for each cell
    overlay: Overlay  # its focus is the cell to look at


class EventWithDiagram(Event):
    """Its words leave the picture out, since each front end draws that in its own way."""

    __slots__ = ()

    def diagram(self) -> Diagram | None:
        raise NotImplementedError
