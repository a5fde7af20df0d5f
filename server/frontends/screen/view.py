"""Full screen on a terminal: keys and clicks in, changed cells out."""

from ...play.replies import Outcome
from ...protocols.canvas import HAND_BACK, TAKE_OVER
from ...protocols.events import Click, Key, Resize
from ...protocols.keyboards import latin_key
from ..view import Controls
from .cursor import STEPS
from .parts import Parts
from .presenter import Presenter
from .terminal.mouse import Mouse
from .terminal.theme import theme_for
from .terminal.window import Window

REDRAWS_A_SECOND = 5  # any more wait for a push, which is paced


class ScreenView(Presenter):
    """Passes input to the handler, unless it only concerns the window, and parts to the window."""

    __slots__ = ("_mouse", "_redraws", "_redraws_since", "_taken_over", "_window")

    def __init__(self, controls: Controls, size: Resize, raw: bool) -> None:
        super().__init__(controls, can_leave=not raw)
        self._window = Window(size)
        self._taken_over = False
        self._mouse = Mouse(self._window, self.handler, self.state, controls.clock)
        self._redraws, self._redraws_since = 0, 0.0

    def resize(self, size: Resize) -> None:
        self._window.resize(size)

    def press(self, event: Key | Click) -> Outcome | None:
        state, window = self.state, self._window
        if not isinstance(event, Key):
            return None if window.too_small else self._mouse.click(event, self.scene())
        if event.name == "redraw":
            window.forget()
        elif state.page and state.is_reading and (key := latin_key(event.name)) in STEPS:
            if window.reader and not event.pasted:
                window.reader.turn(key)
        elif (
            not window.too_small or state.is_modal or latin_key(event.name) in ("q", ":")
        ):  # none plays blind
            window.follows_pointer = False
            return self.press_key(event)
        return None

    def refresh(self, more_input: bool) -> str:
        return Presenter.refresh(self, more_input or (self._window.is_stale and not self._may_redraw()))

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
