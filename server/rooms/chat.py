"""What has been said in a room."""

from collections import deque
from collections.abc import Set
from dataclasses import dataclass
from itertools import islice

from ..play.events.rooms import Said

CHAT_SHOWN = 8
CHAT_KEPT = 320  # a reader who falls further behind is told how much they missed
CHAT_AT_ONCE = 24  # for one reader. That keeps up with a full room, all talking as fast as they may.


@dataclass(slots=True)
class ChatLine:
    said: Said
    version: int
    author: int
    identities: frozenset[str]
    erased: bool = False

    def shows(self, ignored: Set[str]) -> bool:
        return not self.erased and self.identities.isdisjoint(ignored)


class Chat:
    """One log for the room. What a reader ignores is left out as they read it."""

    def __init__(self) -> None:
        self.count = 0
        self._lines: deque[ChatLine] = deque(maxlen=CHAT_KEPT)
        self._latest: dict[frozenset[str], tuple[Said, ...]] = {}  # by whom the reader ignores

    def add(self, said: Said, version: int, author: int, identities: frozenset[str]) -> None:
        self._lines.append(ChatLine(said, version, author, identities))
        self.count += 1
        self._latest.clear()

    def erase(self, identities: Set[str]) -> None:
        for line in self._lines:
            line.erased = not line.shows(identities)
        self._latest.clear()

    def after(self, count: int) -> tuple[int, list[ChatLine]]:
        """For a reader of the first `count` messages: how many they have lost, and the next few."""
        if count == self.count:
            return 0, []
        skip = count - (self.count - len(self._lines))
        return max(-skip, 0), list(islice(self._lines, max(skip, 0), max(skip, 0) + CHAT_AT_ONCE))

    def latest(self, ignored: frozenset[str]) -> tuple[Said, ...]:
        if ignored not in self._latest:
            if len(self._latest) > CHAT_KEPT:
                self._latest.clear()
            newest_first = (line.said for line in reversed(self._lines) if line.shows(ignored))
            self._latest[ignored] = tuple(islice(newest_first, CHAT_SHOWN))[::-1]
        return self._latest[ignored]
