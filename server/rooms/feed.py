"""A room's news and chat."""

from collections import deque
from collections.abc import Set
from dataclasses import dataclass
from itertools import islice, takewhile
from typing import NamedTuple

from ..play.events.base import Event, Importance
from ..play.events.rooms import ChatMessage, ChatMissed
from .member import Member

CHAT_SHOWN = 8
CHAT_KEPT = 320  # a reader who falls further behind is told how much they missed
CHAT_AT_ONCE = 24  # for one reader. That keeps up with a full room, all talking as fast as they may.


@dataclass(slots=True)
class ChatLine:
    said: ChatMessage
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
        self._latest: dict[frozenset[str], tuple[ChatMessage, ...]] = {}  # by whom the reader ignores

    def add(self, said: ChatMessage, version: int, author: int, identities: frozenset[str]) -> None:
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

    def latest(self, ignored: frozenset[str]) -> tuple[ChatMessage, ...]:
        if ignored not in self._latest:
            if len(self._latest) > CHAT_KEPT:
                self._latest.clear()
            newest_first = (line.said for line in reversed(self._lines) if line.shows(ignored))
            self._latest[ignored] = tuple(islice(newest_first, CHAT_SHOWN))[::-1]
        return self._latest[ignored]


# Each topic has its own log, so that none crowds out another. Whoever falls further behind misses the oldest.
NEWS_KEPT = {Importance.HEADLINE: 128, Importance.ASIDE: 8}


class _Entry(NamedTuple):
    version: int
    event: Event
    author: int  # has had it as a reply already. Only an id, so that old news keeps no session alive.


class Feed:
    """News is written once, and each member reads it when their connection is ready for more.

    So a move costs the same however many are watching, and a slow reader queues nothing.
    """

    def __init__(self) -> None:
        self.version = 0
        self.chat = Chat()
        self._logs = {importance: deque[_Entry](maxlen=kept) for importance, kept in NEWS_KEPT.items()}
        self._heard: dict[Member, tuple[int, int]] = {}  # the number of messages, and the version
        self._caught_up: set[Member] = set()

    def subscribe(self, member: Member) -> None:
        self._heard[member] = self.chat.count, self.version
        self._caught_up.add(member)

    def unsubscribe(self, member: Member) -> None:
        self._heard.pop(member, None)
        self._caught_up.discard(member)

    def announce(self, event: Event, author: Member | None = None) -> None:
        self.changed()
        self._logs[event.importance].append(_Entry(self.version, event, id(author)))

    def say(self, member: Member, words: str) -> ChatMessage:
        self.changed()
        self.chat.add(said := ChatMessage(member.name, words), self.version, id(member), member.identities)
        return said

    def changed(self) -> None:
        """Call after any change that the room's view shows."""
        self.version += 1
        self.wake_readers()

    def wake_readers(self) -> None:
        if readers := self._caught_up:
            self._caught_up = set()
            for reader in readers:
                if reader.session:
                    reader.session.wake()

    def catch_up(self, member: Member) -> list[Event]:
        """The news since the member's last call. The next change will wake them again."""
        (messages, version), session = self._heard[member], member.session
        self.subscribe(member)
        if not session or (version == self.version and messages == self.chat.count):
            return []
        missed, lines = self.chat.after(messages)
        if (messages := messages + missed + len(lines)) < self.chat.count:
            self._heard[member] = messages, self.version
            session.wake()
        news = [_Entry(0, ChatMissed(missed), 0)] if missed else []
        news += (
            _Entry(line.version, line.said, line.author) for line in lines if line.shows(session.ignored)
        )
        for log in self._logs.values():
            news += takewhile(lambda entry: entry.version > version, reversed(log))
        return [entry.event for entry in sorted(news) if entry.author != id(member)]
