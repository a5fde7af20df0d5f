"""What a guest has played. It is in memory, and lasts as long as their session."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from .data import Result, Tally
from .record import Record

MOST_GUEST_GAMES = 20


class Entry(NamedTuple):
    result: Result
    record: Record | None


@dataclass(slots=True)
class GuestHistory:
    """The latest games, oldest first, and the sums of all of them."""

    entries: list[Entry] = field(default_factory=list)
    tallies: dict[str, Tally] = field(default_factory=dict)
    races: Tally = field(default_factory=Tally)

    def add(self, result: Result, record: Record | None) -> None:
        self.entries.append(Entry(result, record))
        del self.entries[:-MOST_GUEST_GAMES]
        if result.is_solo:
            self.tallies[result.category] = self.tallies.get(result.category, Tally()) + Tally.of(result)

    def amend(self, matches: Callable[[Result], bool], **changes: Any) -> None:
        """Change the latest result that matches, if it is still here."""
        for index, (result, record) in reversed(list(enumerate(self.entries))):
            if matches(result):
                self.entries[index] = Entry(replace(result, **changes), record)
                return
