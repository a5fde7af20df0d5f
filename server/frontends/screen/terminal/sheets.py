"""Drawing what is only text: a menu, a message or a caption."""

from collections.abc import Iterable
from typing import NamedTuple

from ....protocols.canvas import PLAIN, Area, Stamps, Style, line_of
from ....protocols.columns import fitted, width_of, wrapped
from ..parts import Menu, Tone
from .theme import Theme
from .viewport import follow

MORE = "… v for all"

_MENU_WIDTH, _NOTE_COLUMN = 62, 27
_BANNER = "M I N E S W E E P E R"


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
    """An arrow beside the first or last entry says that there are more."""
    stamps = draw_text([_BANNER] * place.has_banner, place.y - 2, (width - len(_BANNER)) // 2, theme.accent)
    (entries, selected), visible = place.menu, place.visible
    arrows = {
        visible[0]: "^" if visible.start else " ",
        visible[-1]: "v" if visible.stop < len(entries) else " ",
    }
    for y, number in enumerate(visible, place.y):
        entry, sign = entries[number], ">" if number == selected else arrows.get(number, " ")
        label = theme.bar if number == selected else PLAIN, f" {sign} {entry.label:{_NOTE_COLUMN - 5}}"
        stamps[y, place.x] = line_of(
            label, (theme.faint, "  " + theme.text(entry.note)), most=width - place.x
        )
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
