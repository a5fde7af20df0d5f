"""Draws a room for someone who has no board on show, such as a spectator or a projector."""

from itertools import groupby
from math import ceil
from typing import TypeAlias

from ....play.language.text import join_with_and, ordinal, pluralise
from ....play.scene import MatchStanding
from ....protocols.canvas import PLAIN, Area, Canvas, Stamps, Style, styled_line
from ....protocols.columns import display_width, fit_to_width, wrap_text
from ..keys import text_with_key_prompts
from ..parts import RoomNotice, ScreenParts, ViewerStandings
from .gallery import draw_gallery, fit_gallery
from .points_table import draw_points_table, fit_points_table
from .room_panel import draw_chat, draw_room_panel, table_height_above_chat
from .theme import Theme

_MIN_HEIGHT_FOR_NOTICE = 9
_MIN_HEIGHT_FOR_NEXT_STEP = 5
_MIN_HEIGHT_FOR_BLOCK_LETTERS = 26
_MAX_COLUMN_WIDTH = 78
_SIDEBAR_WIDTH = 46
_MIN_WIDTH_FOR_SIDEBAR = 110
_BOTTOM_PANEL_HEIGHT = 3
_STEP_WIDTH = 24
_STEP_ORDER = (1, 0, 2)  # The winner stands in the middle of the podium.

# Each entry is a character and then its five rows of three dots, with one octal digit for each row.
_FONT = """
075557 126227 271747 371317 455711 574717 674757 771111 875757 975717 :02020 A25755 C34443 D65556 E74647
F74644 G34553 H55755 J11152 K55655 M57755 N65555 P65644 Q25573 R65655 T72222 W55775 X55255 Y55222
"""
_GLYPHS = {entry[0]: entry[1:] for entry in _FONT.split()}
_DOTS = str.maketrans({"0": "  ", "1": "██"})

StyledRows: TypeAlias = list[tuple[Style, str]]


def draw_room_overview(
    canvas: Canvas,
    parts: ScreenParts,
    notice: RoomNotice,
    standings: ViewerStandings,
    area: Area,
    theme: Theme,
) -> None:
    """Draw a room from the top down: its notice, any podium, and its points or its racers' boards."""
    table = standings.table
    boards = 0 if notice.points_table else sum(1 for each in table.entries if each.rows)
    next_step = text_with_key_prompts(notice.next_step, parts.actions)
    rows = (
        _banner_rows(notice, next_step, area, theme)
        if boards
        else _notice_rows(notice, next_step, area, theme)
    )
    canvas.draw_if_changed(_draw_centred, rows, area, theme)
    area = _below(area, len(rows))
    if notice.podium and (height := min(area.height // 2, 13)) >= 5:
        canvas.draw_if_changed(_draw_podium, notice.podium, area._replace(height=height), theme)
        area = _below(area, height + 1)
    if notice.points_table:
        _draw_points_and_chat(canvas, parts, notice, area, theme)
        return
    gallery, panel = _split_gallery_and_panel(area)
    if boards and (layout := fit_gallery(table.grid, boards, gallery, theme)):
        canvas.draw_if_changed(draw_gallery, table, layout, gallery, theme)
    else:
        columns = ceil(len(table.entries) / max(area.height - len(parts.chat), 1))
        width = min(area.width, _MAX_COLUMN_WIDTH * max(columns, 1))
        panel = area._replace(x=area.x + (area.width - width) // 2, width=width)
    draw_room_panel(canvas, standings, parts.chat, panel, theme)


def _draw_points_and_chat(
    canvas: Canvas, parts: ScreenParts, notice: RoomNotice, area: Area, theme: Theme
) -> None:
    table = fit_points_table(
        notice.points_table, area._replace(height=table_height_above_chat(parts.chat, area.height))
    )
    canvas.draw_if_changed(draw_points_table, notice.points_table, notice.viewer, table, theme)
    width = min(area.width, _MAX_COLUMN_WIDTH)
    chat = _below(area, table.height)._replace(x=area.x + (area.width - width) // 2, width=width)
    canvas.draw_if_changed(draw_chat, parts.chat, chat, theme)


def _below(area: Area, rows: int) -> Area:
    """Return what is left of an area under its first `rows` rows."""
    return area._replace(y=area.y + rows, height=area.height - rows)


def _split_gallery_and_panel(area: Area) -> tuple[Area, Area]:
    """Split an area into a gallery for the boards, and a panel beside or under it."""
    if area.width < _MIN_WIDTH_FOR_SIDEBAR:
        gallery = area._replace(height=area.height - _BOTTOM_PANEL_HEIGHT)
        return gallery, _below(area, gallery.height)
    gallery = area._replace(width=area.width - _SIDEBAR_WIDTH - 2)
    return gallery, area._replace(x=area.x + area.width - _SIDEBAR_WIDTH, width=_SIDEBAR_WIDTH)


def _banner_rows(notice: RoomNotice, next_step: str, area: Area, theme: Theme) -> StyledRows:
    """Return the short notice that goes above the boards.

    The notice is as high after a round as during it, so that the boards do not move.
    """
    invitation = "   ".join(notice.invitation) if area.height >= _MIN_HEIGHT_FOR_BLOCK_LETTERS else ""
    next_step = " ".join(next_step.splitlines())
    news = "   ".join(filter(None, (next_step, notice.summary)))
    rows = [(theme.strong, row) for row in wrap_text(invitation, area.width) if row]
    rows.append((theme.accent, news if display_width(news) <= area.width else next_step))
    return rows[: max(area.height - 1, 0)]


def _notice_rows(notice: RoomNotice, next_step: str, area: Area, theme: Theme) -> StyledRows:
    """Return as much of the full notice as leaves room for the standings."""
    is_large = area.height >= _MIN_HEIGHT_FOR_BLOCK_LETTERS
    gap = (PLAIN, "")
    rows: StyledRows = []
    if area.height >= _MIN_HEIGHT_FOR_NOTICE:
        headline = notice.headline if is_large else ""
        if notice.countdown:
            headline = str(notice.countdown)
        if headline and 8 * len(headline) <= area.width:
            rows += [*((theme.accent, row) for row in _block_letters(headline)), gap]
        if notice.invitation and (is_large or not notice.countdown):
            if not is_large:
                rows.append((theme.faint, "Send a friend this:"))
            rows += [(theme.strong, row) for way in notice.invitation for row in wrap_text(way, area.width)]
            rows.append(gap)
        if notice.summary:
            rows.append((theme.faint, notice.summary))
    needed = _MIN_HEIGHT_FOR_NEXT_STEP - (2 if rows else 0)
    if next_step and area.height - len(rows) >= needed:
        rows += [*((theme.accent, line) for line in next_step.splitlines()), gap]
    return rows[: max(area.height - 1, 0)]


def _draw_centred(rows: StyledRows, area: Area, theme: Theme) -> Stamps:
    lines = (styled_line((style, theme.to_charset(text)), most=area.width) for style, text in rows)
    return {
        (y, area.x + (area.width - line[0]) // 2): line for y, line in enumerate(lines, area.y) if line[0]
    }


def _draw_podium(podium: tuple[MatchStanding, ...], area: Area, theme: Theme) -> Stamps:
    """Draw the first three places as a podium. Players who tie share a step."""
    steps = [list(tied) for place, tied in groupby(podium, lambda total: total.place) if place <= 3]
    order = [rank for rank in _STEP_ORDER if rank < len(steps)]
    width = min(area.width // 3, _STEP_WIDTH)
    stamps: Stamps = {}
    for column, rank in enumerate(order):
        first = steps[rank][0]
        height = max((area.height - 2) * (3 - rank) // 3, 1)
        names = wrap_text(
            theme.to_charset(join_with_and([total.name for total in steps[rank]], most=4)), width - 1
        )
        words = [f"{ordinal(first.place)}, {pluralise(first.points, 'point')}", *[""] * (height - 1)]
        rows = [(theme.strong, name) for name in names[: area.height - height]]
        rows += [(theme.medal_style(first.place), each) for each in words]
        x = area.x + (area.width - width * len(order)) // 2 + column * width
        for y, (style, text) in enumerate(rows, area.y + area.height - len(rows)):
            stamps[y, x] = styled_line(
                (style, fit_to_width(" " * ((width - 1 - display_width(text)) // 2) + text, width - 1))
            )
    return stamps


def _block_letters(text: str) -> list[str]:
    """Return a time or a room's code as five rows of block letters, eight columns to a character."""
    rows = zip(*(_GLYPHS[character] for character in text), strict=True)
    return ["0".join(f"{int(dots):03b}" for dots in row).translate(_DOTS) for row in rows]
