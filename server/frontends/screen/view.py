"""Full screen on a terminal: keys and clicks in, changed cells out."""

from ...play.replies import Outcome
from ...play.scene import Scene
from ...protocols.canvas import HAND_BACK, TAKE_OVER
from ...protocols.events import Click, Key, Resize
from ..view import Controls
from .handler import STEPS
from .parts import Parts
from .presenter import Presenter
from .terminal.theme import theme_for
from .terminal.window import Window

DOUBLE_CLICK_SECONDS = 0.5
REDRAWS_A_SECOND = 5  # any more wait for a push, which is paced


class ScreenView(Presenter):
    """Gives the handler what the player meant by a click, and the window what to show."""

    __slots__ = ("_menu_click", "_redraws", "_redraws_since", "_taken_over", "_window")

    def __init__(self, controls: Controls, size: Resize, raw: bool) -> None:
        super().__init__(controls, can_leave=not raw)
        self._window = Window(size)
        self._taken_over = False
        self._menu_click: tuple[Click, float] | None = None
        self._redraws, self._redraws_since = 0, 0.0

    def resize(self, size: Resize) -> None:
        self._window.resize(size)

    def press(self, event: Key | Click) -> Outcome | None:
        scene, state, window = self.scene(), self.state, self._window
        if not isinstance(event, Key):
            return None if window.too_small else self._click(event, scene)
        if event.name == "redraw":
            window.forget()
        elif (
            state.page
            and event.name in STEPS
            and not (state.asking or state.typed is not None or event.pasted)
        ):
            window.scroll_page(STEPS[event.name][0])
        elif not window.too_small or state.is_modal or event.name in ("q", "Q", ":"):  # nobody plays blind
            window.follows_pointer = False
            return self.handler.press(event, scene)
        return None

    def refresh(self, more_input: bool) -> str:
        return super().refresh(more_input or (self._window.is_stale and not self._may_redraw()))

    def begin_stage(self) -> None:
        self._window.unscroll()

    def render(self, parts: Parts) -> str:
        output = self._window.show(parts, theme_for(self.controls.preferences))
        if self._taken_over:
            return output
        self._taken_over = True
        return TAKE_OVER + output

    def close(self) -> str:
        taken_over, self._taken_over = self._taken_over, False
        return (f"{HAND_BACK}\n" if taken_over else "") + super().close()

    def _may_redraw(self) -> bool:
        now = self.controls.clock.now()
        if now - self._redraws_since >= 1:
            self._redraws, self._redraws_since = 0, now
        self._redraws += 1
        return self._redraws <= REDRAWS_A_SECOND

    def _click(self, click: Click, scene: Scene) -> Outcome | None:
        state, window, handler, now = self.state, self._window, self.handler, self.controls.clock.now()
        if (
            self._menu_click
            and self._menu_click[0] == click
            and now - self._menu_click[1] < DOUBLE_CLICK_SECONDS
        ):
            return None  # or it would dig blind on the board that the first click began
        y, x = click.row, click.column
        if y == window.height - 1 and state.typed is None:
            return handler.pick_action(window.key_at(x), scene)
        if state.is_modal:
            handler.pick_elsewhere()
        elif scene.menu and (entry := window.entry_at(y, x)):
            if entry.on_level:
                return handler.pick_level(entry.number, scene)
            self._menu_click = click, now
            return handler.pick_entry(entry.number, scene)
        elif scene.board and (cell := window.cell_at(y, x, state.cursor)) is not None:
            window.follows_pointer = True
            return handler.pick_cell(cell, scene.board, flag=click.secondary)
        return None
