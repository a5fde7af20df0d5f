"""Drawing a room's standings and chat."""

from typing import NamedTuple

from ....play.events.rooms import Said
from ....protocols.canvas import PLAIN, Area, Line, Stamps, line_of
from ....protocols.columns import elided, width_of, wrapped
from ...words import describe
from ..parts import Contestant, Standings
from .theme import Theme, badge

NARROWEST = 34
_FIXED_COLUMNS = 18  # a row's place, score and remark, and the gaps between its parts
_SHORTEST_BAR = 2  # the bar gives way to names
_STRIP_ROWS = 6  # a panel this low, as under Expert, always has two columns, so that it holds still


class PanelPlan(NamedTuple):
    standings: Area
    columns: int
    chat: Area


class _Pieces(NamedTuple):
    """What a row of the standings has at any width."""

    label: str
    name: str
    name_width: int
    ink: str
    share: float
    figures: str
    figures_width: int


def plan_panel(area: Area, seats: int, messages: int) -> PanelPlan:
    """Standings from the top, in two columns if they must be, and the latest chat beneath."""
    y, x, height, width = area
    rows = max(height - (min(messages, max(height // 3, 1)) if height > 1 else 0), 0)
    is_cramped = seats > rows or (height <= _STRIP_ROWS and seats > 1)
    columns = 2 if is_cramped and width >= 2 * NARROWEST else 1
    used = min(rows, -(-seats // columns))
    return PanelPlan(Area(y, x, used, width), columns, Area(y + used, x, height - used, width))


def draw_standings(standings: Standings, area: Area, columns: int, theme: Theme) -> Stamps:
    """The best few, always with the viewer among them."""
    (y, x, rows, _), width, (contest, own) = area, area.width // columns, standings
    if theme not in contest.drawn:
        contest.drawn[theme] = [
            _pieces(each, contest.shares_a_board, False, theme) for each in contest.contestants
        ]
    shown: list[_Pieces] = contest.drawn[theme][: rows * columns]
    if not shown:
        return {}
    if own is not None:
        shown[min(own, len(shown) - 1)] = _pieces(
            contest.contestants[own], contest.shares_a_board, True, theme
        )
    room = width - _FIXED_COLUMNS - (columns - 1)
    column = min(max([each.name_width for each in shown]), room - _SHORTEST_BAR)
    bar, faint, (full, empty) = room - column, theme.faint, map(theme.text, "━─")
    stamps = {}
    for index, (label, name, name_width, ink, share, figures, figures_width) in enumerate(shown):
        if name_width > column:
            name, name_width = elided(name, column, theme.text("…")), column
        done, gap = int(share * bar), " " * (column - name_width + 1)
        text = f"{label}{name}{ink}{gap}{full * done}{faint}{empty * (bar - done)}{figures}"
        stamps[y + index % rows, x + index // rows * width] = 6 + column + bar + figures_width, text
    return stamps


def _pieces(contestant: Contestant, shares_a_board: bool, is_viewer: bool, theme: Theme) -> _Pieces:
    name, seat, place, share, score, remark = contestant
    if shares_a_board and not is_viewer:
        label = f"{PLAIN}  {theme.badge(seat)}{badge(seat)} "
    else:
        label = f"{theme.accent}{place or ('you' if is_viewer else ''):>4}"
    label += f"{PLAIN} {theme.strong if is_viewer else ''}"
    name, room = theme.text(name), _FIXED_COLUMNS - 6
    width, figures = line_of((PLAIN, f" {score:>6} "), (theme.warning, theme.text(remark)), most=room)
    return _Pieces(label, name, width_of(name), theme.player(seat), share, figures, width)


def draw_chat(chat: tuple[Said, ...], area: Area, theme: Theme) -> Stamps:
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
