"""Draws the parts that are only text: a menu, a message or a caption."""

from collections.abc import Iterable
from typing import NamedTuple

from ....protocols.canvas import PLAIN, Area, Stamps, Style, styled_line
from ....protocols.columns import display_width, fit_to_width, wrap_text
from ..parts import Menu, StatusTone
from .theme import Theme
from .viewport import range_showing_cursor

MORE_MARKER = "… v for all"

_MENU_WIDTH = 62
_NOTE_COLUMN = 27
_GROUP_WIDTH = 7
_BANNER = "M I N E S W E E P E R"


class MenuClickTarget(NamedTuple):
    """The menu entry under the pointer, and whether the pointer is on that entry's level."""

    number: int
    on_level: bool


class MenuLayout(NamedTuple):
    """Where a menu is on the screen, and which of its entries are visible."""

    menu: Menu
    y: int  # This is the screen position of the first visible entry.
    x: int
    visible: range
    has_banner: bool

    def entry_at(self, y: int, x: int) -> MenuClickTarget | None:
        """Return the entry at a screen position, or None if there is none."""
        if (number := self.visible.start + y - self.y) not in self.visible:
            return None
        return MenuClickTarget(number, self.menu.entries[number].takes_level and x >= self.x + _NOTE_COLUMN)


def lay_out_menu(menu: Menu, last: MenuLayout | None, width: int, height: int) -> MenuLayout:
    """Centre a menu in the window, scrolled from its last layout so that the selection is visible."""
    spare = height - len(menu.entries) - 3
    visible = range_showing_cursor(
        menu.selected, last.visible.start if last else 0, height, len(menu.entries)
    )
    has_banner = spare >= 0
    y = 4 + spare // 2 if has_banner else 1
    x = max((width - _MENU_WIDTH) // 2, 0)
    return MenuLayout(menu, y, x, visible, has_banner)


def draw_menu(layout: MenuLayout, width: int, theme: Theme) -> Stamps:
    """Draw a menu's visible entries, and their groups in the margin if there is room.

    An arrow beside the first or last entry says that there are more.
    """
    banner = [_BANNER] if layout.has_banner else []
    stamps = draw_text(banner, layout.y - 2, (width - len(_BANNER)) // 2, theme.accent)
    entries, selected = layout.menu
    visible = layout.visible
    arrows = {
        visible[0]: "^" if visible.start else " ",
        visible[-1]: "v" if visible.stop < len(entries) else " ",
    }
    for y, number in enumerate(visible, layout.y):
        entry = entries[number]
        sign = ">" if number == selected else arrows.get(number, " ")
        label = theme.bar if number == selected else PLAIN, f" {sign} {entry.label:{_NOTE_COLUMN - 5}}"
        stamps[y, layout.x] = styled_line(
            label, (theme.faint, "  " + theme.to_charset(entry.note)), most=width - layout.x
        )
        begins_group = number == visible.start or entry.group != entries[number - 1].group
        if entry.group and begins_group and layout.x >= _GROUP_WIDTH:
            stamps[y, layout.x - _GROUP_WIDTH] = styled_line((theme.accent, f"{entry.group:>{_GROUP_WIDTH}}"))
    return stamps


def draw_text(lines: Iterable[str], top: int, x: int, style: Style = PLAIN) -> Stamps:
    """Draw lines of text in one style, downwards from row `top`."""
    return {(y, x): styled_line((style, line)) for y, line in enumerate(lines, top) if line}


def draw_status_message(
    lines: tuple[str, ...], tone: StatusTone, more: str, area: Area, theme: Theme
) -> Stamps:
    """Draw the status message at the bottom of an area, ending with `more` if it is cut short."""
    shown = _truncated(lines, area, theme.to_charset(more))
    style = {StatusTone.PLAIN: PLAIN, StatusTone.WARNING: theme.warning}.get(tone, theme.accent)
    return draw_text(shown, area.y + area.height - len(shown), area.x, style)


def draw_caption(text: str, area: Area, theme: Theme) -> Stamps:
    """Draw the text that goes with a board, wrapped and cut to fit an area."""
    return draw_text(
        _truncated(wrap_text(theme.to_charset(text), area.width), area, theme.to_charset(MORE_MARKER)),
        area.y,
        area.x,
    )


def _truncated(lines: tuple[str, ...], area: Area, more: str) -> tuple[str, ...]:
    """Return the lines that fit an area. If some do not, the last one ends with `more`."""
    if len(lines) <= area.height or area.height <= 0:
        return lines[: max(area.height, 0)]
    last = lines[area.height - 1].removesuffix(".")  # `more` starts with an ellipsis.
    width = min(display_width(last), area.width - len(more))
    return *lines[: area.height - 1], fit_to_width(last, width) + more
