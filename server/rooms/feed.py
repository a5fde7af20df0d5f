"""A room's news and chat."""

from collections import deque
from itertools import takewhile
from typing import NamedTuple

from ..play.events.base import Event, Topic
from ..play.events.rooms import Said
from .member import Member

CHAT_SHOWN = 8
CHAT_AT_ONCE = 12  # for one reader; the rest waits for their next turn
# Each topic has its own log, so that none crowds out another. Whoever falls further behind misses the oldest.
NEWS_KEPT = {Topic.CHAT: 320, Topic.HEADLINE: 128, Topic.ASIDE: 8}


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
        self.chat: deque[Said] = deque(maxlen=CHAT_SHOWN)
        self._logs = {topic: deque[_Entry](maxlen=kept) for topic, kept in NEWS_KEPT.items()}
        self._heard: dict[Member, tuple[int, int]] = {}  # the versions reached in chat, and in the rest
        self._caught_up: set[Member] = set()

    def subscribe(self, member: Member) -> None:
        self._heard[member] = self.version, self.version
        self._caught_up.add(member)

    def unsubscribe(self, member: Member) -> None:
        self._heard.pop(member, None)
        self._caught_up.discard(member)

    def announce(self, event: Event, author: Member | None = None) -> None:
        self.changed()
        self._logs[event.topic].append(_Entry(self.version, event, id(author)))

    def say(self, member: Member, words: str) -> Said:
        self.chat.append(said := Said(member.name, words))
        self.announce(said, member)
        return said

    def changed(self) -> None:
        """Call after any change that the room's view shows."""
        self.version += 1
        self.wake_readers()

    def wake_readers(self) -> None:
        readers, self._caught_up = self._caught_up, set()
        for reader in readers:
            reader.session.wake()

    def catch_up(self, member: Member) -> list[Event]:
        """The news since the member's last call. The next change will wake them again."""
        in_chat, in_rest = self._heard[member]
        self.subscribe(member)
        if in_chat == self.version:
            return []
        news = self._since(in_chat, Topic.CHAT, member)
        if news[CHAT_AT_ONCE:]:
            del news[CHAT_AT_ONCE:]
            self._heard[member] = news[-1].version, self.version
            member.session.wake()
        news += self._since(in_rest, Topic.HEADLINE, member) + self._since(in_rest, Topic.ASIDE, member)
        return [entry.event for entry in sorted(news)]

    def _since(self, version: int, topic: Topic, reader: Member) -> list[_Entry]:
        newest_first = takewhile(lambda entry: entry.version > version, reversed(self._logs[topic]))
        return [entry for entry in newest_first if entry.author != id(reader)][::-1]
