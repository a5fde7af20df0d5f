"""Full screen on a terminal: keys and clicks in, changed cells out."""

from ...engine.grid import Cell
from ...play.replies import Outcome
from ...protocols.canvas import HAND_BACK, TAKE_OVER
from ...protocols.events import Key, MouseClick, Resize
from ...protocols.keyboards import latin_letter_on_same_key
from ..view import SessionControls
from .keys import CURSOR_STEPS
from .parts import ScreenParts
from .presenter import FullScreenPresenter
from .terminal.mouse import MouseHandler
from .terminal.theme import theme_for
from .terminal.window import TerminalWindow

REDRAWS_A_SECOND = 5  # Any more than this wait for a push, which is paced.


class TerminalScreenView(FullScreenPresenter):
    """The full-screen view for a terminal, which takes keys and clicks and sends escape sequences."""

    __slots__ = ("_mouse", "_redraws", "_redraws_since", "_taken_over", "_window")

    def __init__(self, controls: SessionControls, size: Resize, raw: bool) -> None:
        super().__init__(controls, can_leave=not raw)
        self._window = TerminalWindow(size)
        self._taken_over = False
        self._mouse = MouseHandler(self._window, self.handler, self.state, controls.clock)
        self._redraws = 0
        self._redraws_since = 0.0

    def resize(self, size: Resize) -> None:
        self._window.resize(size)

    def handle_key_or_click(self, event: Key | MouseClick) -> Outcome | None:
        state = self.state
        window = self._window
        if not isinstance(event, Key):
            return None if window.too_small else self._mouse.handle_mouse_event(event, self.refresh_scene())
        if event.name == "redraw":
            window.invalidate()
        elif (
            state.sheet
            and state.is_reading_sheet
            and (key := latin_letter_on_same_key(event.name)) in CURSOR_STEPS
        ):
            if window.pager and not event.pasted:
                window.pager.scroll_by_key(key)
        elif not window.too_small or state.is_modal or latin_letter_on_same_key(event.name) in ("q", ":"):
            # A window that is too small to show the board takes no moves.
            window.follows_pointer = False
            return self.press_key(event)
        return None

    def render_without_reply(self, more_input: bool) -> str:
        must_wait = more_input or (self._window.is_stale and not self._may_redraw())
        # A measured hot path: `super()` is slower.
        return FullScreenPresenter.render_without_reply(self, must_wait)

    def echo_hints(self) -> dict[str, object]:
        return self._window.echo_hints(None if self.state.is_modal else self.state.cursor)

    def reset_for_new_game_or_round(self) -> None:
        self._window.reset_scroll()

    def render(self, parts: ScreenParts) -> str:
        output = self._window.render(parts, theme_for(self.controls.preferences))
        if self._taken_over:
            return output
        self._taken_over = True
        return TAKE_OVER + output

    def render_cursor_move(self, cell: Cell) -> str | None:
        return self._window.render_cursor_move(cell)

    def close(self) -> str:
        taken_over = self._taken_over
        self._taken_over = False
        return (f"{HAND_BACK}\n" if taken_over else "") + super().close()

    def _may_redraw(self) -> bool:
        """Count a whole redraw, and return whether this second's allowance covers it."""
        now = self.controls.clock.now()
        if now - self._redraws_since >= 1:
            self._redraws = 0
            self._redraws_since = now
        self._redraws += 1
        return self._redraws <= REDRAWS_A_SECOND
