"""Draws the panel with a room's standings and chat."""

from math import ceil
from typing import NamedTuple

from ....play.events.rooms import ChatMessage
from ....protocols.canvas import PLAIN, Area, Canvas, Line, Stamps, styled_line
from ....protocols.columns import display_width, elide_middle, wrap_text
from ...words.rooms import speaker_label
from ..parts import StandingsTable, ViewerStandings
from .theme import Theme, badge_symbol

MIN_PANEL_WIDTH = 34
_LABEL_WIDTH = 6  # This holds a place or a badge, and the gaps on each side of the name.
_MIN_WIDTH_FOR_POINTS = 36
_MIN_BAR_WIDTH = 2  # The progress bar shrinks to this before names are shortened.
_STRIP_ROWS = 6  # A panel this low, as under Expert, always has two columns, so that rows do not jump.


class _StandingRow(NamedTuple):
    """The parts of one row of the standings that do not depend on the panel's width."""

    label: str
    name: str
    name_width: int
    style: str
    share: float
    figures: str


def draw_room_panel(
    canvas: Canvas, standings: ViewerStandings, chat: tuple[ChatMessage, ...], area: Area, theme: Theme
) -> None:
    """Draw a room's standings, in several columns if need be, with the latest chat beneath them."""
    y, x, height, width = area
    seats = len(standings.table.entries)
    rows = table_height_above_chat(chat, height)
    wanted = max(ceil(seats / max(rows, 1)), 2 if height <= _STRIP_ROWS and seats > 1 else 1)
    columns = max(min(wanted, width // MIN_PANEL_WIDTH), 1)
    used = min(rows, ceil(seats / columns))
    canvas.draw_if_changed(_draw_standings, standings, Area(y, x, used, width), columns, theme)
    canvas.draw_if_changed(draw_chat, chat, Area(y + used, x, height - used, width), theme)


def table_height_above_chat(chat: tuple[ChatMessage, ...], height: int) -> int:
    """Return how many of a panel's rows are left for a table, once the chat has up to a third."""
    return max(height - (min(len(chat), max(height // 3, 1)) if height > 1 else 0), 0)


def _draw_standings(standings: ViewerStandings, area: Area, columns: int, theme: Theme) -> Stamps:
    """Draw as many of the leaders as fit, always including the viewer."""
    y, x, rows, _ = area
    pitch = area.width // columns
    table, own = standings
    if rows <= 0:
        return {}
    width = pitch - 1 if columns > 1 else pitch
    show_points = width >= _MIN_WIDTH_FOR_POINTS
    if (key := (theme, show_points)) not in table.render_cache:
        table.render_cache[key] = _standing_rows(table, theme, show_points=show_points)
    standing_rows, figures_width = table.render_cache[key]
    shown: list[_StandingRow] = standing_rows[: rows * columns]
    if own is not None:
        label = _label(table.entries[own].place or "you", theme) + theme.strong
        shown[min(own, len(shown) - 1)] = standing_rows[own]._replace(label=label)
    free_width = width - _LABEL_WIDTH - figures_width
    name_column = min(max([each.name_width for each in shown]), free_width - _MIN_BAR_WIDTH)
    bar = free_width - name_column
    faint = theme.faint
    full, empty = map(theme.to_charset, "━─")
    stamps = {}
    for index, (label, name, name_width, style, share, figures) in enumerate(shown):
        if name_width > name_column:
            name = elide_middle(name, name_column, theme.to_charset("…"))
            name_width = name_column
        done = int(share * bar)
        gap = " " * (name_column - name_width + 1)
        text = f"{label}{name}{style}{gap}{full * done}{faint}{empty * (bar - done)}{figures}"
        stamps[y + index % rows, x + index // rows * pitch] = width, text
    return stamps


def _standing_rows(
    table: StandingsTable, theme: Theme, *, show_points: bool
) -> tuple[list[_StandingRow], int]:
    """Return every contestant's row, and the width of the figures at the end of each row."""
    everyone = table.entries
    standing_rows = []
    scores = max(6, *[len(each.score) for each in everyone])
    remarks = max(4, *[len(each.remark) for each in everyone])
    points = max([len(each.points) for each in everyone]) if show_points else 0
    for name, seat, place, share, score, remark, total, _ in everyone:
        figures = f"{PLAIN} {score:>{scores}} {theme.warning}{theme.to_charset(remark):{remarks}}"
        if points:
            figures += f"{theme.accent} {total:{points}}"
        label = (
            f"{PLAIN}  {theme.badge_style(seat)}{badge_symbol(seat)} {PLAIN} "
            if table.shows_badges
            else _label(place, theme)
        )
        shown_name = theme.to_charset(name)
        standing_rows.append(
            _StandingRow(
                label, shown_name, display_width(shown_name), theme.player_name_style(seat), share, figures
            )
        )
    return standing_rows, 2 + scores + remarks + (points + 1 if points else 0)


def _label(text: str, theme: Theme) -> str:
    return f"{theme.accent}{text:>4}{PLAIN} "


def draw_chat(chat: tuple[ChatMessage, ...], area: Area, theme: Theme) -> Stamps:
    """Draw as many of the latest chat messages as fit."""
    gap = 1 if area.height > 3 else 0
    rows = area.height - gap
    lines: list[Line] = []
    for message in reversed(chat):
        if len(lines) >= rows:
            break
        speaker = f"{theme.to_charset(speaker_label(message.who))} "
        first, *rest = wrap_text(speaker + theme.to_charset(message.words), area.width, indent="| ")[:rows]
        lines[:0] = [
            styled_line((theme.accent, first[: len(speaker)]), (PLAIN, first[len(speaker) :])),
            *(styled_line((PLAIN, row)) for row in rest),
        ]
    return {(y, area.x): line for y, line in enumerate(lines[max(len(lines) - rows, 0) :], area.y + gap)}
