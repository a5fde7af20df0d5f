"""Shows a scene's menu, and moves about in it. Each entry is a command line, so a menu has no rules."""

from ...play.language.notation import PRESETS
from ...play.scene import Action
from .parts import Menu, MenuEntry
from .state import ScreenState

_LEVELS = tuple(PRESETS)


def build_menu(menu: tuple[Action, ...], state: ScreenState) -> Menu:
    """Return a menu's rows and selection, ready to draw."""
    entries = (MenuEntry(entry.label, _note(entry, state), entry.takes_level, entry.group) for entry in menu)
    return Menu(tuple(entries), _selected(menu, state))


def selected_action(menu: tuple[Action, ...], state: ScreenState) -> Action:
    """Return the action of the selected menu entry, with the chosen level filled into its command."""
    return menu[_selected(menu, state)].with_level(_LEVELS[state.level])


def move_menu_selection(menu: tuple[Action, ...], state: ScreenState, down: int, right: int) -> None:
    """Move the menu's selection down, and change the entry's level if it has one. Either may be negative."""
    state.entry = min(max(_selected(menu, state) + down, 0), len(menu) - 1)
    if menu[state.entry].takes_level:
        state.level = (state.level + right) % len(_LEVELS)


def _selected(menu: tuple[Action, ...], state: ScreenState) -> int:
    return min(state.entry, len(menu) - 1)


def _note(entry: Action, state: ScreenState) -> str:
    picker = f"< {_LEVELS[state.level]} >" if entry.takes_level else ""
    return "  ".join(filter(None, (picker, entry.note)))
