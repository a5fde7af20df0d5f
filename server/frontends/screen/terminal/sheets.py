"""Drawing what is only text: a menu, a page, a message, and what a room says before it has a board."""

from collections.abc import Iterable
from typing import NamedTuple

from ....protocols.canvas import PLAIN, Area, Stamps, Style, line_of
from ....protocols.columns import fitted, width_of, wrapped
from ..parts import Menu, Notice, Tone
from .theme import Theme
from .viewport import follow

MORE = "… v for all"

_MENU_WIDTH, _NOTE_COLUMN = 60, 25
_BANNER = "M I N E S W E E P E R"
_DIGITS = {
    3: ("██████", "    ██", " █████", "    ██", "██████"),
    2: ("██████", "    ██", "██████", "██    ", "██████"),
    1: ("  ██  ", "████  ", "  ██  ", "  ██  ", "██████"),
}


class EntryHit(NamedTuple):
    number: int
    on_level: bool


class MenuPlace(NamedTuple):
    menu: Menu
    y: int  # of the first visible entry
    x: int
    visible: range
    has_banner: bool

    def entry_at(self, y: int, x: int) -> EntryHit | None:
        if (number := self.visible.start + y - self.y) not in self.visible:
            return None
        return EntryHit(number, self.menu.entries[number].takes_level and x >= self.x + _NOTE_COLUMN)


def place_menu(menu: Menu, last: MenuPlace | None, width: int, height: int) -> MenuPlace:
    spare = height - len(menu.entries) - 3
    visible = follow(menu.selected, last.visible.start if last else 0, height, len(menu.entries))
    return MenuPlace(
        menu, 4 + spare // 2 if spare >= 0 else 1, max((width - _MENU_WIDTH) // 2, 0), visible, spare >= 0
    )


def draw_menu(place: MenuPlace, width: int, theme: Theme) -> Stamps:
    stamps = _centred([(place.y - 2, theme.accent, _BANNER)] * place.has_banner, width, theme)
    for y, number in enumerate(place.visible, place.y):
        entry, chosen = place.menu.entries[number], number == place.menu.selected
        label = theme.bar if chosen else PLAIN, f" {'>' if chosen else ' '} {entry.label:20}"
        note = theme.faint, "  " + theme.text(entry.note)
        stamps[y, place.x] = line_of(label, note, most=width - place.x)
    return stamps


def draw_text(lines: Iterable[str], top: int, x: int, style: Style = PLAIN) -> Stamps:
    return {(y, x): line_of((style, line)) for y, line in enumerate(lines, top) if line}


def draw_message(lines: tuple[str, ...], tone: Tone, more: str, area: Area, theme: Theme) -> Stamps:
    """At the foot of its area."""
    shown = _cut_short(lines, area, theme.text(more))
    style = PLAIN if tone is Tone.PLAIN else theme.warning if tone is Tone.WARNING else theme.accent
    return draw_text(shown, area.y + area.height - len(shown), area.x, style)


def draw_caption(text: str, area: Area, theme: Theme) -> Stamps:
    return draw_text(
        _cut_short(wrapped(theme.text(text), area.width), area, theme.text(MORE)), area.y, area.x
    )


def _cut_short(lines: tuple[str, ...], area: Area, more: str) -> tuple[str, ...]:
    if len(lines) <= area.height or area.height <= 0:
        return lines[: max(area.height, 0)]
    last = lines[area.height - 1]
    return *lines[: area.height - 1], fitted(last, min(width_of(last), area.width - len(more))) + more


def notice_rows(notice: Notice, bottom: int, theme: Theme) -> tuple[tuple[Style, str], ...]:
    """As much of it as leaves room for the standings."""
    rows: list[tuple[Style, str]] = []
    if notice.countdown and bottom > 10:
        rows += [*((theme.accent, row) for row in _DIGITS[notice.countdown]), (PLAIN, "")]
    elif notice.invitation and bottom > 10:
        rows += [
            (theme.faint, "Send a friend this:"),
            *((theme.strong, way) for way in notice.invitation),
            (PLAIN, ""),
        ]
    if notice.next_step and bottom > 6:
        rows += [(theme.accent, notice.next_step), (PLAIN, "")]
    return tuple(rows)


def draw_notice(rows: tuple[tuple[Style, str], ...], top: int, width: int, theme: Theme) -> Stamps:
    return _centred(((y, style, text) for y, (style, text) in enumerate(rows, top) if text), width, theme)


def _centred(rows: Iterable[tuple[int, Style, str]], width: int, theme: Theme) -> Stamps:
    lines = ((y, line_of((style, theme.text(text)), most=width)) for y, style, text in rows)
    return {(y, (width - line[0]) // 2): line for y, line in lines}
