"""Logging what clients cause, in a way that lets none of them flood the log or write to it."""

import logging
import traceback
from collections import Counter
from pathlib import Path

log = logging.getLogger(__name__)

LINES_OF_A_KIND = 10  # This many are logged between two calls of `report_suppressed`.
_MORE_LINES = dict.fromkeys(("arrived", "named", "left"), 200)  # A whole class comes and goes at once.


class ThrottledLog:
    """A log that writes only so many lines of each kind in a period, and counts the rest."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()

    def log_event(self, kind: str, detail: str, level: int = logging.INFO) -> None:
        """Log one line, unless too many of its kind have been logged in this period.

        Neither text may hold anything that a player typed, except a name that was granted.
        """
        self._counts[kind] += 1
        if self._counts[kind] <= _MORE_LINES.get(kind, LINES_OF_A_KIND):
            log.log(level, "%s: %s", kind, detail)

    def log_exception(self, where: str, error: BaseException) -> None:
        """Log an exception's type and stack on one line, without its message, which may quote a player."""
        frames = reversed(traceback.extract_tb(error.__traceback__))
        stack = " < ".join(f"{Path(frame.filename).name}:{frame.lineno} {frame.name}" for frame in frames)
        cause = f" ({error.strerror})" if isinstance(error, OSError) and error.strerror else ""
        self.log_event("error", f"{where}: {type(error).__name__}{cause} at {stack}", logging.ERROR)

    def report_suppressed(self) -> None:
        """Log how many lines of each kind were left out, and start a new period."""
        for kind, count in self._counts.items():
            if (unlogged := count - _MORE_LINES.get(kind, LINES_OF_A_KIND)) > 0:
                log.info("%s: %d more like that", kind, unlogged)
        self._counts.clear()


class ConnectionLog:
    """Logs one connection's arrival, the names that it takes, and its departure.

    Nothing is logged before the first line or key, so a health check leaves no trace.
    """

    __slots__ = ("_address", "_begun", "_log", "_name", "_opened_at")

    def __init__(self, log: ThrottledLog, address: str, opened_at: float) -> None:
        self._log = log
        self._address = address
        self._opened_at = opened_at
        self._begun = False
        self._name: str | None = None

    def log_arrival_or_rename(self, name: str | None, *, heard: bool) -> None:
        """Log the arrival once the client has been heard from, and the name whenever it changes."""
        if (heard or name) and not self._begun:
            self._begun = True
            self._log.log_event("arrived", self._address)
        if name and name != self._name:
            self._name = name
            self._log.log_event("named", f"{self._address} is {name}")

    def log_departure(self, now: float) -> None:
        """Log that the connection has ended, if its arrival was logged."""
        if self._begun:
            who = f"{self._address} ({self._name})" if self._name else self._address
            self._log.log_event("left", f"{who} after {now - self._opened_at:.0f} s")
