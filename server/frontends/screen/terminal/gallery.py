"""Draws many racers' boards side by side, leaders first, at the largest scale at which they all fit."""

from functools import lru_cache
from itertools import groupby, zip_longest
from math import ceil
from typing import NamedTuple

from ....engine.grid import Grid
from ....protocols.canvas import PLAIN, Area, Line, Stamps, styled_line
from ....protocols.columns import display_width, elide_middle, fit_to_width
from ..parts import StandingsRow, StandingsTable
from .theme import Theme
from .tiles import cell_background_color, tile_set_for

_MIN_CAPTION_WIDTH = 11
_MIN_WIDTH_FOR_SCORE = 16
_GAP = 2


class GalleryScale(NamedTuple):
    """How much of the screen each cell of a board in the gallery takes."""

    cell_width: int
    rows_per_line: int  # With two, a cell is only a dot of colour.


_SCALES = GalleryScale(2, 1), GalleryScale(1, 1), GalleryScale(1, 2)


class GalleryLayout(NamedTuple):
    """The size of each board in the gallery, and how many fit across and down."""

    scale: GalleryScale
    width: int  # The width and height are those of one board with its caption.
    height: int
    across: int
    down: int


def fit_gallery(grid: Grid, boards: int, area: Area, theme: Theme) -> GalleryLayout | None:
    """Return the layout that shows the most boards at the largest scale, or None if no board fits."""
    best = None
    for scale in _SCALES if theme.color and not theme.ascii else _SCALES[:-1]:
        width = max(grid.width * scale.cell_width, _MIN_CAPTION_WIDTH)
        height = 1 + ceil(grid.height / scale.rows_per_line)
        across = (area.width + _GAP) // (width + _GAP)
        down = area.height // height
        if across > 0 and down > 0 and (not best or min(across * down, boards) > best.across * best.down):
            best = GalleryLayout(scale, width, height, across, down)
    return best


def draw_gallery(table: StandingsTable, layout: GalleryLayout, area: Area, theme: Theme) -> Stamps:
    """Draw the leading racers' boards, each under a caption, centred in an area."""
    scale, width, height, across, down = layout
    shown = [each for each in table.entries if each.rows][: across * down]
    down = ceil(len(shown) / across)
    across = min(across, len(shown))
    pitch = height + 1 if area.height >= down * (height + 1) else height
    top = area.y + (area.height - down * pitch) // 2
    left = area.x + (area.width + _GAP - across * (width + _GAP)) // 2
    stamps: Stamps = {}
    for index, racer in enumerate(shown):
        if (key := (racer.name, scale, theme)) not in table.render_cache:
            table.render_cache[key] = [_caption(racer, width, theme), *_board_lines(racer.rows, scale, theme)]
        for y, line in enumerate(table.render_cache[key], top + index // across * pitch):
            stamps[y, left + index % across * (width + _GAP)] = line
    return stamps


def _caption(racer: StandingsRow, width: int, theme: Theme) -> Line:
    place = f"{racer.place} " if racer.place else ""
    name = theme.to_charset(racer.name)
    score = f" {racer.score}" if width >= _MIN_WIDTH_FOR_SCORE else ""
    name_width = width - len(place) - len(score)
    name = (
        elide_middle(name, name_width, theme.to_charset("…"))
        if display_width(name) > name_width
        else fit_to_width(name, name_width)
    )
    return styled_line(
        (theme.accent, place), (theme.player_name_style(racer.seat), name), (PLAIN, score), most=width
    )


def _board_lines(rows: tuple[str, ...], scale: GalleryScale, theme: Theme) -> list[Line]:
    width = len(rows[0]) * scale.cell_width
    if scale.rows_per_line == 1:
        tiles = tile_set_for(theme, scale.cell_width)
        return [(width, tiles.row(row, y % 2)) for y, row in enumerate(rows)]
    return [(width, _half_blocks(*pair, theme)) for pair in zip_longest(rows[::2], rows[1::2], fillvalue="")]


# A measured hot path: a move changes one line, but the room's boards are all redrawn.
@lru_cache(maxsize=1024)
def _half_blocks(upper: str, lower: str, theme: Theme) -> str:
    """Return two rows as one line of half blocks: the upper cell's colour on the lower cell's."""
    output = ""
    for (top, bottom), run in groupby(
        zip_longest(map(cell_background_color, upper), map(cell_background_color, lower))
    ):
        if top != bottom:
            block = "▀"
        elif top == cell_background_color("0"):
            block = " "
        else:
            block = "█"
        output += theme.color_style(top, bottom) + block * len(list(run))
    return output
