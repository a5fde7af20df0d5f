"""Sorts a cell's chance of a mine into the few shades that a board can show."""

from ...engine.grid import Cell
from ...play.events.base import CellHighlight, Overlay
from .parts import Shade

_THRESHOLDS = (0.15, 0.4)  # These are the chances at which one shade gives way to the next.
SAFE = 0
CERTAIN = len(_THRESHOLDS) + 2
_SYMBOLS = {False: "+▁▃▆!", True: "+_=#!"}  # The key is whether the player wants only ASCII.


def overlay_marks(overlay: Overlay) -> dict[Cell, CellHighlight | Shade]:
    """Return the highlight or shade to draw on each cell of an overlay."""
    marks: dict[Cell, CellHighlight | Shade] = {
        cell: _shade_of(chance) for cell, chance in overlay.chances.items()
    }
    return marks | {
        cell: CERTAIN if mark is CellHighlight.MINE else mark for cell, mark in overlay.marks.items()
    }


def _shade_of(chance: float) -> Shade:
    if chance == 0:
        return SAFE
    if chance == 1:
        return CERTAIN
    return 1 + sum(chance > step for step in _THRESHOLDS)


def odds_shade_symbol(shade: Shade, *, only_ascii: bool) -> str:
    """Return the character that stands for a shade of the odds in a terminal."""
    return _SYMBOLS[only_ascii][shade]


def odds_legend_line(*, exact: bool, only_ascii: bool) -> str:
    """Return the line that explains what each shade of the odds means."""
    meanings = "safe", *(f"up to {step:.0%}" for step in _THRESHOLDS), "more", "mine"
    legend = "   ".join(map(" ".join, zip(_SYMBOLS[only_ascii], meanings, strict=True)))
    return f"{'Odds' if exact else 'Estimated odds'}: {legend}"
