"""Drawing a room's standings, countdown and chat."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from ...play.room import Member, Room, Standing
from ...protocols.canvas import BLANK, PLAIN, Canvas, Line, clip, glyphs
from .. import room_text
from .board import badge
from .theme import Theme

NARROWEST = 34
_FIXED_COLUMNS = 18  # a row's place, score and remark, and the gaps between its parts
_STRIP_ROWS = 6  # a panel this low, as under Expert, always has two columns, so that it holds still
_DIGITS = {
    3: ("██████", "    ██", " █████", "    ██", "██████"),
    2: ("██████", "    ██", "██████", "██    ", "██████"),
    1: ("  ██  ", "████  ", "  ██  ", "  ██  ", "██████"),
}


class Area(NamedTuple):
    y: int
    x: int
    height: int
    width: int


Placed: TypeAlias = tuple[int, int, Line]  # a row, a column, and what goes there


def draw_panel(canvas: Canvas, theme: Theme, viewer: Member, area: Area) -> None:
    room = viewer.room
    for placed in _shared(theme, room, room.version, viewer if viewer.seated else None, area):
        canvas.put(*placed)


def draw_countdown(canvas: Canvas, theme: Theme, y: int, seconds: int) -> int:
    """Returns the rows used."""
    for row, line in enumerate(_DIGITS[seconds]):
        canvas.centre(y + row, theme.text(line), theme.accent)
    return len(_DIGITS[seconds]) + 1


@lru_cache(maxsize=32)  # all the watchers of a room see one panel, until its version changes
def _shared(theme: Theme, room: Room, _version: int, viewer: Member | None, area: Area) -> list[Placed]:
    return list(_Panel(theme, room, viewer).lines(area))


class _Panel:
    def __init__(self, theme: Theme, room: Room, viewer: Member | None) -> None:
        self._theme, self._room, self._viewer, self._text = theme, room, viewer, theme.text

    def lines(self, area: Area) -> Iterator[Placed]:
        """Standings from the top, in two columns if they must be, and the latest chat beneath."""
        room = self._room
        chat_rows = min(len(room.chat), max(area.height // 3, 1)) if area.height > 1 else 0
        rows = area.height - chat_rows
        is_cramped = len(room.seats) > rows or (area.height <= _STRIP_ROWS and len(room.seats) > 1)
        columns = 2 if is_cramped and area.width >= 2 * NARROWEST else 1
        standings = room_text.leaders(room, self._viewer, rows * columns) if rows > 0 else []
        width, used = area.width // columns, -(-len(standings) // columns)
        name_width = max((len(glyphs(self._text(s.member.name))) for s in standings), default=0)
        name_width = min(name_width, max((width - _FIXED_COLUMNS) // 2, 4))
        for index, standing in enumerate(standings):
            line = self._standing(standing, name_width, width - _FIXED_COLUMNS - name_width)
            yield area.y + index % used, area.x + index // used * width, clip(line, width)
        yield from self._chat(Area(area.y + used, area.x, area.height - used, area.width))

    def _standing(self, standing: Standing, name_width: int, bar_width: int) -> Line:
        theme, member, seat = self._theme, standing.member, self._room.seats.index(standing.member)
        is_viewer = member is self._viewer
        if self._room.shares_a_board and not is_viewer:
            label = glyphs("  ") + glyphs(f"{badge(seat)} ", theme.player(seat, as_paper=True))
        else:
            label = glyphs(f"{room_text.place(standing) or ('you' if is_viewer else ''):>4}", theme.accent)
        name = clip(glyphs(self._text(member.name), theme.strong if is_viewer else PLAIN), name_width)
        filled, empty = map(self._text, room_text.bar(standing, max(bar_width, 0)))
        return (
            *label,
            BLANK,
            *name,
            *[BLANK] * (name_width - len(name) + 1),
            *glyphs(filled, theme.player(seat)),
            *glyphs(empty, theme.faint),
            *glyphs(f" {room_text.score(standing):>6} "),
            *glyphs(self._text(room_text.remark(standing)), theme.warning),
        )

    def _chat(self, area: Area) -> Iterator[Placed]:
        gap = 1 if area.height > 3 else 0
        room_for = area.height - gap
        lines: list[Line] = []
        for message in reversed(self._room.chat):
            if len(lines) >= room_for:
                break
            speaker, space, words = self._text(message).partition(" ")
            said = glyphs(speaker + space, self._theme.accent) + glyphs(words)
            lines[:0] = _folded(said, area.width)[:room_for]
        for y, line in enumerate(lines[max(len(lines) - room_for, 0) :], area.y + gap):
            yield y, area.x, line


def _folded(line: Line, width: int) -> list[Line]:
    rows = []
    while len(line) > width:
        spaces = [at for at in range(width // 2, width) if line[at][0] == " "]
        cut = spaces[-1] + 1 if spaces else width - (not line[width][0])
        rows.append(line[:cut])
        line = line[cut:]
    return [*rows, line]
