"""Draws the table of points that a room shows between rounds, with who rose and who fell."""

from math import ceil

from ....play.language.text import ordinal
from ....play.scene import PointsRow
from ....protocols.canvas import PLAIN, Area, Line, Stamps, styled_line
from ....protocols.columns import display_width, elide_middle, fit_to_width
from ...room_text import place_change_text, points_gained_text
from .theme import Theme

_LONGEST_NAME = 16
_WIDTH_WITHOUT_NAME = 23  # This holds a place, a movement, the points and the round's gain.
_GAP = 2


def fit_points_table(table: tuple[PointsRow, ...], area: Area) -> Area:
    """Return the part of an area that the table fills: centred, and in as few columns as hold everyone."""
    pitch = _column_width(table, area.width) + _GAP
    columns = max(min(ceil(len(table) / max(area.height, 1)), (area.width + _GAP) // pitch), 1)
    width = columns * pitch - _GAP
    height = min(ceil(len(table) / columns), area.height)
    return Area(area.y, area.x + (area.width - width) // 2, height, width)


def draw_points_table(table: tuple[PointsRow, ...], viewer: str, area: Area, theme: Theme) -> Stamps:
    """Draw as many of the leaders as fit in an area from `fit_points_table`, always including the viewer."""
    width = _column_width(table, area.width)
    most = area.height * ((area.width + _GAP) // (width + _GAP))
    shown = list(table[:most])
    if shown and (own := next((row for row in table[most:] if row.name == viewer), None)):
        shown[-1] = own
    stamps: Stamps = {}
    for index, row in enumerate(shown):
        column, line = divmod(index, area.height)
        position = area.y + line, area.x + column * (width + _GAP)
        stamps[position] = _row(row, width, theme, is_own=row.name == viewer)
    return stamps


def _column_width(table: tuple[PointsRow, ...], most: int) -> int:
    longest = max(display_width(row.name) for row in table)
    return min(_WIDTH_WITHOUT_NAME + min(longest, _LONGEST_NAME), most)


def _row(row: PointsRow, width: int, theme: Theme, *, is_own: bool) -> Line:
    name_width = max(width - _WIDTH_WITHOUT_NAME, 2)
    name = theme.to_charset(row.name)
    if display_width(name) > name_width:
        name = elide_middle(name, name_width, theme.to_charset("…"))
    return styled_line(
        (theme.accent, f"{ordinal(row.place):>4} "),
        (theme.strong if row.rose > 0 else theme.faint, f"{theme.to_charset(place_change_text(row)):4}"),
        (theme.accent if is_own else PLAIN, fit_to_width(name, name_width)),
        (theme.strong, f" {row.points:>4} {'pt' if row.points == 1 else 'pts':3} "),
        (theme.faint, f"{points_gained_text(row):4}"),
        most=width,
    )
