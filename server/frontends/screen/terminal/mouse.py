"""Interprets the mouse.

A flag is placed as the right button goes down. Everything else happens when a button is released, and only on
what the last one was pressed on. A button that goes down while another is held makes a chord, which the first
release plays. So a player can flag a mine, slide to its number, add the left button and let go.
"""

from collections.abc import Hashable
from typing import NamedTuple, TypeAlias

from ....engine.grid import Cell
from ....play.interfaces import Clock
from ....play.replies import Outcome
from ....play.scene import Scene
from ....protocols.events import Key, MouseButton, MouseClick
from ..handler import CellAction, InputHandler
from ..keys import CURSOR_STEPS
from ..state import ScreenState
from .text_blocks import MenuClickTarget
from .window import TerminalWindow

DOUBLE_CLICK_SECONDS = 0.5
# A terminal that opens a menu for the right button may never report its release, so a hold has an end.
LONGEST_HOLD_SECONDS = 5

_WHEEL = {
    MouseButton.WHEEL_UP: "up",
    MouseButton.WHEEL_DOWN: "down",
    MouseButton.WHEEL_LEFT: "left",
    MouseButton.WHEEL_RIGHT: "right",
}
_WHEEL_STEP = 3  # One notch of the wheel scrolls this many rows or columns.

# A click is on a key in the key bar, an entry of the menu, a cell, or nothing.
ClickTarget: TypeAlias = str | MenuClickTarget | Cell | None


class _Press(NamedTuple):
    """What a button went down on. Its release acts only if all of this is still the same."""

    target: ClickTarget
    scene_id: Hashable
    is_modal: bool


class MouseHandler:
    """Turns a terminal's mouse reports into actions on keys, menu entries and cells."""

    __slots__ = (
        "_clock",
        "_handler",
        "_held",
        "_intent",
        "_last_menu_click",
        "_pressed",
        "_state",
        "_window",
    )

    def __init__(
        self, window: TerminalWindow, handler: InputHandler, state: ScreenState, clock: Clock
    ) -> None:
        self._window = window
        self._handler = handler
        self._state = state
        self._clock = clock
        self._held: dict[MouseButton, float] = {}  # The float is when each button went down.
        self._pressed: _Press | None = None  # This is None when the next release has nothing to do.
        self._intent = CellAction.OPEN  # This is what that release does to a cell.
        self._last_menu_click: tuple[MouseClick, float] | None = None  # The float is its time.

    def handle_mouse_event(self, click: MouseClick, scene: Scene) -> Outcome | None:
        """Handle a press, a release or a turn of the wheel, and return the outcome of any command it ran."""
        if click.button in _WHEEL:
            return self._scroll(_WHEEL[click.button], scene)
        press = _Press(self._target_at(click.row, click.column, scene), scene.id, self._state.is_modal)
        pressed = self._pressed
        self._pressed = None
        self._held.pop(click.button, None)
        if click.released:
            return self._activate(press.target, click, scene) if press == pressed else None
        # A double click on the menu would dig blindly in the game that its first click started.
        return None if self._is_double_click(click) else self._press(press, click.button, scene)

    def _press(self, press: _Press, button: MouseButton, scene: Scene) -> Outcome | None:
        """Flag a cell at once, or else note what the button's release should do."""
        now = self._clock.now()
        is_alone = all(now - since >= LONGEST_HOLD_SECONDS for since in self._held.values())
        self._held[button] = now
        if isinstance(press.target, Cell) and scene.board:
            self._window.follows_pointer = True
            if button is MouseButton.RIGHT and is_alone:
                return self._handler.click_cell(press.target, scene.board, CellAction.FLAG)
            self._handler.move_cursor(press.target)
        self._pressed = press
        self._intent = CellAction.OPEN if button is MouseButton.LEFT and is_alone else CellAction.CHORD
        return None

    def _is_double_click(self, click: MouseClick) -> bool:
        if not self._last_menu_click:
            return False
        first, when = self._last_menu_click
        same_place = (first.row, first.column) == (click.row, click.column)
        return same_place and self._clock.now() - when < DOUBLE_CLICK_SECONDS

    def _target_at(self, y: int, x: int, scene: Scene) -> ClickTarget:
        state = self._state
        window = self._window
        if y == window.height - 1 and not state.line:
            return window.key_at(x)
        if state.is_modal:
            return None
        if state.menu_on_show(scene):
            return window.entry_at(y, x)
        return window.cell_at(y, x, state.cursor) if state.board_on_show(scene) else None

    def _activate(self, target: ClickTarget, click: MouseClick, scene: Scene) -> Outcome | None:
        handler = self._handler
        match target:
            case str():
                return handler.press_key(Key(target), scene)
            case MenuClickTarget(number, on_level=True):
                handler.cycle_level(number, scene)
            case MenuClickTarget(number):
                self._last_menu_click = click, self._clock.now()
                return handler.choose_menu_entry(number, scene)
            case int() if scene.board:
                return handler.click_cell(target, scene.board, self._intent)
            case _:
                handler.handle_background_click()
        return None

    def _scroll(self, direction: str, scene: Scene) -> Outcome | None:
        state = self._state
        down, right = CURSOR_STEPS[direction]
        if pager := self._window.pager:
            pager.scroll(down * _WHEEL_STEP)
        elif state.board_on_show(scene):
            self._handler.move_cursor(
                self._window.scroll_board(down * _WHEEL_STEP, right * _WHEEL_STEP, state.cursor)
            )
        elif state.menu_on_show(scene) and not state.is_modal:
            return self._handler.press_key(Key(direction), scene)
        return None
