"""What the mouse means: a button acts as it comes up, and only on the thing that it went down on."""

from typing import TypeAlias

from ....engine.grid import Cell
from ....play.interfaces import Clock
from ....play.replies import Outcome
from ....play.scene import Scene
from ....protocols.events import Button, Click, Key
from ..cursor import STEPS
from ..handler import Handler, Intent
from ..state import ScreenState
from .sheets import EntryHit
from .window import Window

DOUBLE_CLICK_SECONDS = 0.5

_INTENTS = {Button.LEFT: Intent.OPEN, Button.MIDDLE: Intent.CHORD, Button.RIGHT: Intent.FLAG}
_WHEEL = {
    Button.WHEEL_UP: "up",
    Button.WHEEL_DOWN: "down",
    Button.WHEEL_LEFT: "left",
    Button.WHEEL_RIGHT: "right",
}
_NOTCH = 3  # rows or columns

Target: TypeAlias = str | EntryHit | Cell | None  # a listed key, an entry of the menu, a cell, or nothing


class Mouse:
    """Turns a terminal's reports into the handler's picks."""

    __slots__ = ("_chose", "_clock", "_handler", "_held", "_state", "_window")

    def __init__(self, window: Window, handler: Handler, state: ScreenState, clock: Clock) -> None:
        self._window, self._handler, self._state, self._clock = window, handler, state, clock
        self._held: object = None  # what a button went down on
        self._chose: tuple[Click, float] | None = None  # the last click on a menu, and when

    def click(self, click: Click, scene: Scene) -> Outcome | None:
        if click.button in _WHEEL:
            return self._roll(_WHEEL[click.button], scene)
        target = self._target(click.row, click.column, scene)
        held, self._held = self._held, None
        aim = target, click.button, scene.stage, self._state.is_modal
        if click.released:
            return self._pick(target, click, scene) if aim == held else None
        if not self._is_double(click):  # which would dig blind, on the board that the first click began
            self._held = aim
            if isinstance(target, Cell):
                self._window.follows_pointer = True
                self._handler.point(target)
        return None

    def _is_double(self, click: Click) -> bool:
        if not self._chose:
            return False
        first, when = self._chose
        return (first.row, first.column) == (
            click.row,
            click.column,
        ) and self._clock.now() - when < DOUBLE_CLICK_SECONDS

    def _target(self, y: int, x: int, scene: Scene) -> Target:
        state, window = self._state, self._window
        if y == window.height - 1 and not state.line:
            return window.key_at(x)
        if state.is_modal:
            return None
        if state.menu_on_show(scene):
            return window.entry_at(y, x)
        return window.cell_at(y, x, state.cursor) if state.board_on_show(scene) else None

    def _pick(self, target: Target, click: Click, scene: Scene) -> Outcome | None:
        handler = self._handler
        match target:
            case str():
                return handler.press(Key(target), scene)
            case EntryHit(number, on_level=True):
                handler.pick_level(number, scene)
            case EntryHit(number):
                self._chose = click, self._clock.now()
                return handler.pick_entry(number, scene)
            case int() if scene.board:
                return handler.pick_cell(target, scene.board, _INTENTS[click.button])
            case _:
                handler.pick_elsewhere()
        return None

    def _roll(self, way: str, scene: Scene) -> Outcome | None:
        state, (down, right) = self._state, STEPS[way]
        if reader := self._window.reader:
            reader.scroll(down * _NOTCH)
        elif state.board_on_show(scene):
            self._handler.point(self._window.pan(down * _NOTCH, right * _NOTCH, state.cursor))
        elif state.menu_on_show(scene) and not state.is_modal:
            return self._handler.press(Key(way), scene)
        return None
