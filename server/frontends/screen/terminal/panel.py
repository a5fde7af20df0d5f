"""Drawing a room's standings and chat."""

from typing import NamedTuple

from ....play.events.rooms import ChatMessage
from ....protocols.canvas import PLAIN, Area, Canvas, Line, Stamps, line_of
from ....protocols.columns import elided, width_of, wrapped
from ...words import describe
from ..parts import Contest, Standings
from .theme import Theme, badge

NARROWEST = 34
_LABEL_WIDTH = 6  # a place or a badge, and the gaps on each side of the name
_NARROWEST_WITH_POINTS = 36
_SHORTEST_BAR = 2  # the bar gives way to names
_STRIP_ROWS = 6  # a panel this low, as under Expert, always has two columns, so that it holds still


class _Pieces(NamedTuple):
    """What a row of the standings has at any width."""

    label: str
    name: str
    name_width: int
    ink: str
    share: float
    figures: str


def draw_panel(
    canvas: Canvas, standings: Standings, chat: tuple[ChatMessage, ...], area: Area, theme: Theme
) -> None:
    """Standings from the top, in more columns if they must be, and the latest chat beneath."""
    (y, x, height, width), seats = area, len(standings.contest.contestants)
    rows = max(height - (min(len(chat), max(height // 3, 1)) if height > 1 else 0), 0)
    wanted = max(-(-seats // max(rows, 1)), 2 if height <= _STRIP_ROWS and seats > 1 else 1)
    columns = max(min(wanted, width // NARROWEST), 1)
    used = min(rows, -(-seats // columns))
    canvas.draw(_draw_standings, standings, Area(y, x, used, width), columns, theme)
    canvas.draw(_draw_chat, chat, Area(y + used, x, height - used, width), theme)


def _draw_standings(standings: Standings, area: Area, columns: int, theme: Theme) -> Stamps:
    """The best few, always with the viewer among them."""
    (y, x, rows, _), pitch, (contest, own) = area, area.width // columns, standings
    if rows <= 0:
        return {}
    width = pitch - (columns > 1)
    spare = width >= _NARROWEST_WITH_POINTS
    if (key := (theme, spare)) not in contest.drawn:
        contest.drawn[key] = _all_pieces(contest, spare, theme)
    pieces, figures_width = contest.drawn[key]
    shown: list[_Pieces] = pieces[: rows * columns]
    if own is not None:
        label = _label(contest.contestants[own].place or "you", theme) + theme.strong
        shown[min(own, len(shown) - 1)] = pieces[own]._replace(label=label)
    room = width - _LABEL_WIDTH - figures_width
    column = min(max([each.name_width for each in shown]), room - _SHORTEST_BAR)
    bar, faint, (full, empty) = room - column, theme.faint, map(theme.text, "━─")
    stamps = {}
    for index, (label, name, name_width, ink, share, figures) in enumerate(shown):
        if name_width > column:
            name, name_width = elided(name, column, theme.text("…")), column
        done, gap = int(share * bar), " " * (column - name_width + 1)
        text = f"{label}{name}{ink}{gap}{full * done}{faint}{empty * (bar - done)}{figures}"
        stamps[y + index % rows, x + index // rows * pitch] = width, text
    return stamps


def _all_pieces(contest: Contest, spare: bool, theme: Theme) -> tuple[list[_Pieces], int]:
    """And the width of their figures. Points are left out unless there is room to `spare`."""
    everyone, pieces = contest.contestants, []
    scores = max(6, *[len(each.score) for each in everyone])
    remarks = max(4, *[len(each.remark) for each in everyone])
    points = max([len(each.points) for each in everyone]) if spare else 0
    for name, seat, place, share, score, remark, total, _ in everyone:
        figures = f"{PLAIN} {score:>{scores}} {theme.warning}{theme.text(remark):{remarks}}"
        if points:
            figures += f"{theme.accent} {total:{points}}"
        label = (
            f"{PLAIN}  {theme.badge(seat)}{badge(seat)} {PLAIN} "
            if contest.shares_a_board
            else _label(place, theme)
        )
        pieces.append(
            _Pieces(label, name := theme.text(name), width_of(name), theme.player(seat), share, figures)
        )
    return pieces, 2 + scores + remarks + (points and points + 1)


def _label(text: str, theme: Theme) -> str:
    return f"{theme.accent}{text:>4}{PLAIN} "


def _draw_chat(chat: tuple[ChatMessage, ...], area: Area, theme: Theme) -> Stamps:
    gap = 1 if area.height > 3 else 0
    rows = area.height - gap
    lines: list[Line] = []
    for said in reversed(chat):
        if len(lines) >= rows:
            break
        first, *rest = wrapped(theme.text(describe(said)), area.width, indent="| ")[:rows]
        speaker, space, words = first.partition(" ")
        lines[:0] = [
            line_of((theme.accent, speaker + space), (PLAIN, words)),
            *(line_of((PLAIN, row)) for row in rest),
        ]
    return {(y, area.x): line for y, line in enumerate(lines[max(len(lines) - rows, 0) :], area.y + gap)}
