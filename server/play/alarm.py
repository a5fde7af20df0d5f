"""A timer that can be set again."""

from collections.abc import Callable

from .interfaces import Clock, Timer


class Alarm:
    """A one-shot timer that can be set again or cancelled.

    At most one call is pending, so cancelling an alarm leaves no timer behind.
    """

    __slots__ = ("_clock", "_due", "_timer")

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._due = 0.0
        self._timer: Timer | None = None

    @property
    def is_set(self) -> bool:
        """Return whether a call is pending."""
        return self._timer is not None

    @property
    def seconds_left(self) -> float | None:
        """Return the seconds until the alarm goes off, or None if it is not set."""
        return max(self._due - self._clock.now(), 0.0) if self._timer else None

    def set(self, seconds: float, callback: Callable[[], object]) -> None:
        """Call `callback` after `seconds`, in place of any call that is pending."""

        def ring() -> None:
            self._timer = None
            callback()

        self.cancel()
        self._due = self._clock.now() + seconds
        self._timer = self._clock.call_later(seconds, ring)

    def cancel(self) -> None:
        """Cancel the pending call, if there is one."""
        if self._timer:
            self._timer.cancel()
            self._timer = None
