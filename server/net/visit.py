"""The log's lines about one connection, by which a name can be traced to an address."""

from .log import ThrottledLog


class Visit:
    """Begins with the first line or key, so that a health check leaves no trace."""

    __slots__ = ("_address", "_begun", "_log", "_name", "_opened_at")

    def __init__(self, log: ThrottledLog, address: str, opened_at: float) -> None:
        self._log, self._address, self._opened_at = log, address, opened_at
        self._begun = False
        self._name: str | None = None

    def note(self, heard: bool, name: str | None) -> None:
        if (heard or name) and not self._begun:
            self._begun = True
            self._log.event("arrived", self._address)
        if name and name != self._name:
            self._name = name
            self._log.event("named", f"{self._address} is {name}")

    def end(self, now: float) -> None:
        if self._begun:
            who = f"{self._address} ({self._name})" if self._name else self._address
            self._log.event("left", f"{who} after {now - self._opened_at:.0f} s")
