"""When line mode shows a shared board again, after the others have changed it."""

from ...play.interfaces import Timer
from ...play.scene import Board
from ..view import Controls

LULL_SECONDS = 2.0
LONGEST_WAIT_SECONDS = 6.0


class Redraw:
    """A board in the middle of a half-typed line is a nuisance, so a player's waits for a lull."""

    __slots__ = ("_controls", "_due", "_seen", "_stale_since", "_timer")

    def __init__(self, controls: Controls) -> None:
        self._controls = controls
        self._seen: tuple[str, ...] | None = None
        self._stale_since = 0.0
        self._timer: Timer | None = None
        self._due = False

    def drawn(self, board: Board | None) -> None:
        self.cancel()
        self._seen = board.rows if board else None

    def is_due(self, board: Board, may_be_typing: bool) -> bool:
        """If it is not, but will be, a push is asked for then."""
        if self._due or board.rows == self._seen:
            return self._due
        self._seen, clock = board.rows, self._controls.clock
        if self._timer:
            self._timer.cancel()
        else:
            self._stale_since = clock.now()
        latest = self._stale_since + (LONGEST_WAIT_SECONDS if may_be_typing else LULL_SECONDS)
        self._timer = clock.call_later(min(LULL_SECONDS, latest - clock.now()), self._fall_due)
        return False

    def cancel(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer, self._due = None, False

    def _fall_due(self) -> None:
        self._due = True
        self._controls.wake()
