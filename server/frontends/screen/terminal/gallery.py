"""Many racers' boards at once, leaders first, as large as lets them all fit."""

from itertools import groupby, zip_longest
from typing import NamedTuple

from ....engine.grid import Grid
from ....protocols.canvas import PLAIN, Area, Line, Stamps, line_of
from ....protocols.columns import elided, fitted, width_of
from ..parts import Contest, Contestant
from .theme import Theme
from .tiles import paper_of, tiles_for

_NARROWEST_CAPTION, _CAPTION_WITH_SCORE, _GAP = 11, 16, 2


class Scale(NamedTuple):
    cell_width: int
    rows_a_line: int  # with two, a cell is only a dot of colour


_SCALES = Scale(2, 1), Scale(1, 1), Scale(1, 2)


class GalleryLayout(NamedTuple):
    """A grid of places for boards."""

    scale: Scale
    width: int  # of each, with its caption
    height: int
    across: int
    down: int


def hang(grid: Grid, boards: int, area: Area, theme: Theme) -> GalleryLayout | None:
    """None if not even one board fits."""
    best = None
    for scale in _SCALES if theme.color and not theme.ascii else _SCALES[:-1]:
        width = max(grid.width * scale.cell_width, _NARROWEST_CAPTION)
        height = 1 + -(-grid.height // scale.rows_a_line)
        across, down = (area.width + _GAP) // (width + _GAP), area.height // height
        if across > 0 and down > 0 and (not best or min(across * down, boards) > best.across * best.down):
            best = GalleryLayout(scale, width, height, across, down)
    return best


def draw_gallery(contest: Contest, hanging: GalleryLayout, area: Area, theme: Theme) -> Stamps:
    scale, width, height, across, down = hanging
    shown = [each for each in contest.contestants if each.rows][: across * down]
    across, down = min(across, len(shown)), -(-len(shown) // across)
    pitch = height + (area.height >= down * (height + 1))
    top = area.y + (area.height - down * pitch) // 2
    left = area.x + (area.width + _GAP - across * (width + _GAP)) // 2
    stamps: Stamps = {}
    for index, racer in enumerate(shown):
        if (key := (racer.name, scale, theme)) not in contest.drawn:
            contest.drawn[key] = [_caption(racer, width, theme), *_lines(racer.rows, scale, theme)]
        for y, line in enumerate(contest.drawn[key], top + index // across * pitch):
            stamps[y, left + index % across * (width + _GAP)] = line
    return stamps


def _caption(racer: Contestant, width: int, theme: Theme) -> Line:
    place, name = racer.place and f"{racer.place} ", theme.text(racer.name)
    score = f" {racer.score}" if width >= _CAPTION_WITH_SCORE else ""
    room = width - len(place) - len(score)
    name = elided(name, room, theme.text("…")) if width_of(name) > room else fitted(name, room)
    return line_of((theme.accent, place), (theme.player(racer.seat), name), (PLAIN, score), most=width)


def _lines(rows: tuple[str, ...], scale: Scale, theme: Theme) -> list[Line]:
    width = len(rows[0]) * scale.cell_width
    if scale.rows_a_line == 1:
        tiles = tiles_for(theme, scale.cell_width)
        return [(width, tiles.row(row, y % 2)) for y, row in enumerate(rows)]
    return [(width, _dots(*pair, theme)) for pair in zip_longest(rows[::2], rows[1::2], fillvalue="")]


def _dots(upper: str, lower: str, theme: Theme) -> str:
    """Half a block in the upper cell's colour, on the lower cell's."""
    output = ""
    for (top, bottom), run in groupby(zip_longest(map(paper_of, upper), map(paper_of, lower))):
        block = "▀" if top != bottom else " " if top == paper_of("0") else "█"
        output += theme.style(top, bottom) + block * len(list(run))
    return output
