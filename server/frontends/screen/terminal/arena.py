"""A room as seen by someone with no board of their own to show: in a large window, a projector's view."""

from itertools import groupby
from typing import TypeAlias

from ....play.language.text import counted, listed, ordinal
from ....play.scene import MatchStanding
from ....protocols.canvas import PLAIN, Area, Canvas, Stamps, Style, line_of
from ....protocols.columns import fitted, width_of, wrapped
from ..parts import Notice, Parts, Standings
from . import lettering
from .gallery import draw_gallery, hang
from .panel import draw_panel
from .theme import Theme

_LOWEST_FOR_NOTICE, _LOWEST_FOR_STEP, _LOWEST_FOR_LETTERING = 9, 5, 26
_WIDEST_COLUMN, _SIDEBAR, _NARROWEST_WITH_SIDEBAR, _STRIP = 78, 46, 110, 3
_STEP_WIDTH, _STEP_ORDER = 24, (1, 0, 2)  # the winner stands in the middle

Rows: TypeAlias = list[tuple[Style, str]]


def lay_out_arena(
    canvas: Canvas, parts: Parts, notice: Notice, standings: Standings, area: Area, theme: Theme
) -> None:
    """From the top: the notice, any podium, and then the boards and the standings."""
    contest = standings.contest
    boards = 0 if notice.podium else sum(1 for each in contest.contestants if each.rows)
    rows = (_banner_rows if boards else _notice_rows)(notice, area, theme)
    canvas.draw(_draw_centred, rows, area, theme)
    area = _below(area, len(rows))
    if notice.podium and (height := min(area.height // 2, 13)) >= 5:
        canvas.draw(_draw_podium, notice.podium, area._replace(height=height), theme)
        area = _below(area, height + 1)
    wall, panel = _divided(area)
    if boards and (hanging := hang(contest.grid, boards, wall, theme)):
        canvas.draw(draw_gallery, contest, hanging, wall, theme)
    else:
        columns = -(-len(contest.contestants) // max(area.height - len(parts.chat), 1))
        width = min(area.width, _WIDEST_COLUMN * max(columns, 1))
        panel = area._replace(x=area.x + (area.width - width) // 2, width=width)
    draw_panel(canvas, standings, parts.chat, panel, theme)


def _below(area: Area, rows: int) -> Area:
    return area._replace(y=area.y + rows, height=area.height - rows)


def _divided(area: Area) -> tuple[Area, Area]:
    """A wall for the boards, and a panel beside or under it."""
    if area.width < _NARROWEST_WITH_SIDEBAR:
        return area._replace(height=area.height - _STRIP), _below(area, area.height - _STRIP)
    wall = area._replace(width=area.width - _SIDEBAR - 2)
    return wall, area._replace(x=area.x + area.width - _SIDEBAR, width=_SIDEBAR)


def _banner_rows(notice: Notice, area: Area, theme: Theme) -> Rows:
    """The notice over the boards. It is as high after a round as during it, so that they hold still."""
    ways = "   ".join(notice.invitation) if area.height >= _LOWEST_FOR_LETTERING else ""
    news = "   ".join(filter(None, (notice.next_step, notice.summary)))
    rows = [(theme.strong, row) for row in wrapped(ways, area.width) if row]
    rows.append((theme.accent, news if width_of(news) <= area.width else notice.next_step))
    return rows[: max(area.height - 1, 0)]


def _notice_rows(notice: Notice, area: Area, theme: Theme) -> Rows:
    """As much of it as leaves room for the rest."""
    is_large, gap = area.height >= _LOWEST_FOR_LETTERING, (PLAIN, "")
    rows: Rows = []
    if area.height >= _LOWEST_FOR_NOTICE:
        headline = str(notice.countdown or "") or (notice.headline if is_large else "")
        if headline and 8 * len(headline) <= area.width:
            rows += [*((theme.accent, row) for row in lettering.large(headline)), gap]
        if notice.invitation and (is_large or not notice.countdown):
            rows += [(theme.faint, "Send a friend this:")] * (not is_large)
            rows += [(theme.strong, row) for way in notice.invitation for row in wrapped(way, area.width)]
            rows.append(gap)
        rows += [(theme.faint, notice.summary)] * bool(notice.summary)
    if notice.next_step and area.height - len(rows) >= _LOWEST_FOR_STEP - 2 * bool(rows):
        rows += [(theme.accent, notice.next_step), gap]
    return rows[: max(area.height - 1, 0)]


def _draw_centred(rows: Rows, area: Area, theme: Theme) -> Stamps:
    lines = (line_of((style, theme.text(text)), most=area.width) for style, text in rows)
    return {
        (y, area.x + (area.width - line[0]) // 2): line for y, line in enumerate(lines, area.y) if line[0]
    }


def _draw_podium(podium: tuple[MatchStanding, ...], area: Area, theme: Theme) -> Stamps:
    """Those who tie share a step."""
    steps = [list(tied) for place, tied in groupby(podium, lambda total: total.place) if place <= 3]
    order = [rank for rank in _STEP_ORDER if rank < len(steps)]
    width = min(area.width // 3, _STEP_WIDTH)
    stamps: Stamps = {}
    for column, rank in enumerate(order):
        (first, *_), height = steps[rank], max((area.height - 2) * (3 - rank) // 3, 1)
        names = wrapped(theme.text(listed([total.name for total in steps[rank]], most=4)), width - 1)
        words = [f"{ordinal(first.place)}, {counted(first.points, 'point')}", *[""] * (height - 1)]
        rows = [(theme.strong, name) for name in names[: area.height - height]]
        rows += [(theme.medal(first.place), each) for each in words]
        x = area.x + (area.width - width * len(order)) // 2 + column * width
        for y, (style, text) in enumerate(rows, area.y + area.height - len(rows)):
            stamps[y, x] = line_of(
                (style, fitted(" " * ((width - 1 - width_of(text)) // 2) + text, width - 1))
            )
    return stamps
