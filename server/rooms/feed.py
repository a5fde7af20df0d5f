"""A room's news and chat."""

from collections import deque
from itertools import takewhile
from typing import NamedTuple

from ..play.events.base import Event, Topic
from ..play.events.rooms import ChatMissed, Said
from .chat import Chat
from .member import Member

# Each topic has its own log, so that none crowds out another. Whoever falls further behind misses the oldest.
NEWS_KEPT = {Topic.HEADLINE: 128, Topic.ASIDE: 8}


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
        self._logs = {topic: deque[_Entry](maxlen=kept) for topic, kept in NEWS_KEPT.items()}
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
        self._logs[event.topic].append(_Entry(self.version, event, id(author)))

    def say(self, member: Member, words: str) -> Said:
        self.changed()
        self.chat.add(said := Said(member.name, words), self.version, id(member), member.identities)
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
