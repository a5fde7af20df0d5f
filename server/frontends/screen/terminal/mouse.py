"""Interprets the mouse. A button acts when it is released, and only on what it was pressed on."""

from typing import TypeAlias

from ....engine.grid import Cell
from ....play.interfaces import Clock
from ....play.replies import Outcome
from ....play.scene import Scene
from ....protocols.events import Key, MouseButton, MouseClick
from ..handler import CellAction, InputHandler
from ..keys import CURSOR_STEPS
from ..state import ScreenState
from .text_blocks import MenuClickTarget
from .window import Window

DOUBLE_CLICK_SECONDS = 0.5

_INTENTS = {
    MouseButton.LEFT: CellAction.OPEN,
    MouseButton.MIDDLE: CellAction.CHORD,
    MouseButton.RIGHT: CellAction.FLAG,
}
_WHEEL = {
    MouseButton.WHEEL_UP: "up",
    MouseButton.WHEEL_DOWN: "down",
    MouseButton.WHEEL_LEFT: "left",
    MouseButton.WHEEL_RIGHT: "right",
}
_WHEEL_STEP = 3  # One notch of the wheel scrolls this many rows or columns.

# A click is on a key in the key bar, an entry of the menu, a cell, or nothing.
ClickTarget: TypeAlias = str | MenuClickTarget | Cell | None


class MouseHandler:
    """Turns a terminal's mouse reports into actions on keys, menu entries and cells."""

    __slots__ = ("_clock", "_handler", "_last_menu_click", "_pressed", "_state", "_window")

    def __init__(self, window: Window, handler: InputHandler, state: ScreenState, clock: Clock) -> None:
        self._window = window
        self._handler = handler
        self._state = state
        self._clock = clock
        self._pressed: object = None  # This is what the held button went down on.
        self._last_menu_click: tuple[MouseClick, float] | None = None  # The float is its time.

    def click(self, click: MouseClick, scene: Scene) -> Outcome | None:
        """Handle a press, a release or a turn of the wheel, and return the outcome of any command it ran."""
        if click.button in _WHEEL:
            return self._scroll(_WHEEL[click.button], scene)
        target = self._target_at(click.row, click.column, scene)
        pressed = self._pressed
        self._pressed = None
        press = target, click.button, scene.stage, self._state.is_modal
        if click.released:
            return self._activate(target, click, scene) if press == pressed else None
        # A double click on the menu would dig blindly in the game that its first click started.
        if not self._is_double_click(click):
            self._pressed = press
            if isinstance(target, Cell):
                self._window.follows_pointer = True
                self._handler.point(target)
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
                return handler.press(Key(target), scene)
            case MenuClickTarget(number, on_level=True):
                handler.cycle_level(number, scene)
            case MenuClickTarget(number):
                self._last_menu_click = click, self._clock.now()
                return handler.choose_entry(number, scene)
            case int() if scene.board:
                return handler.click_cell(target, scene.board, _INTENTS[click.button])
            case _:
                handler.click_elsewhere()
        return None

    def _scroll(self, direction: str, scene: Scene) -> Outcome | None:
        state = self._state
        down, right = CURSOR_STEPS[direction]
        if pager := self._window.pager:
            pager.scroll(down * _WHEEL_STEP)
        elif state.board_on_show(scene):
            self._handler.point(self._window.pan(down * _WHEEL_STEP, right * _WHEEL_STEP, state.cursor))
        elif state.menu_on_show(scene) and not state.is_modal:
            return self._handler.press(Key(direction), scene)
        return None
