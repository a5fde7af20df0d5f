"""A room's news and chat, written once and read by each member at their own pace.

The idea. Nothing is pushed to readers. Each change raises the feed's `version`, and an event goes into a
bounded log. A reader is only a position in those logs. A change wakes the readers who had caught up, and each
calls `take_news` when its connection is ready for more output. So a move costs the same however many are
watching, and a slow reader queues nothing: it only misses the oldest entries.

The invariants.
- No two entries have the same version, so sorting by version merges the logs in the order of events.
- A reader is woken once, and not again until it has read. Only readers in `_caught_up` are owed a wake.
- Chat and each priority of news have a log of their own, so a flood of one cannot push out another.
- Nobody reads an entry that they caused, because they had it as the reply to their command.

Races and cancellation. Nothing here awaits, so each method runs whole and none can be cancelled. A member can
leave between being woken and reading. Their session then has another activity, and asks that for news.

Why callbacks. A wake is a plain call to `Session.wake`, which only asks the connection to write later, so it
is safe in the middle of a move. A task and a queue for each reader would cost memory for every watcher, and a
switch of tasks for every watcher at every move.
"""

from collections import deque
from collections.abc import Callable, Set
from dataclasses import dataclass
from itertools import islice, takewhile
from typing import NamedTuple

from ..play.events.base import Event, NewsPriority
from ..play.events.rooms import ChatMessage, ChatMissed
from .member import Member

NEWS_KEPT = {NewsPriority.HEADLINE: 128, NewsPriority.ASIDE: 8}
CHAT_KEPT = 320  # A reader who falls further behind is told how many messages they missed.
CHAT_AT_ONCE = 24  # The most in one read. That keeps up with a full room, all talking as fast as they may.
CHAT_ON_RETURN = 20  # The most that a member is given of what was said while they were away.
CHAT_SHOWN = 100  # The most messages in a scene, which is as far as the page scrolls back.


class _Entry(NamedTuple):
    version: int
    event: Event
    author_id: str | None  # An id and not the member, so that old news keeps no session alive.


class RoomNewsFeed:
    """The log of a room's news and chat, and each member's position in it."""

    def __init__(self, on_change: Callable[[], None]) -> None:
        self._on_change = on_change  # This has the room saved.
        self.version = 0
        self.chat = ChatLog()
        self._logs = {priority: deque[_Entry](maxlen=kept) for priority, kept in NEWS_KEPT.items()}
        self._positions: dict[Member, tuple[int, int]] = {}  # Chat messages read, and the version read.
        self._caught_up: set[Member] = set()

    # Writing

    def announce(self, event: Event, author: Member | None = None, *, save: bool = True) -> None:
        """Add an event to the news for everyone but its `author`. `save` is as for `mark_changed`."""
        self.mark_changed(save=save)
        self._logs[event.priority].append(_Entry(self.version, event, author.id if author else None))

    def add_chat(self, member: Member, words: str) -> ChatMessage:
        """Add a member's words to the chat, and return the event for their own reply."""
        self.mark_changed(save=False)
        message = ChatMessage(member.name, words)
        self.chat.add(ChatLine(message, self.version, member.id, member.identities))
        return message

    def mark_changed(self, *, save: bool = True) -> None:
        """Raise the version and wake the readers. Call this after any change that the room's view shows.

        The room's snapshot is saved again unless `save` is false, as it is for chat and for a logged move.
        """
        if save:
            self._on_change()
        self.version += 1
        self.wake_readers()

    def wake_readers(self) -> None:
        """Tell every member who had caught up that there is something new to show."""
        if readers := self._caught_up:
            self._caught_up = set()
            for reader in readers:
                if reader.session:
                    reader.session.wake()

    # Reading

    def subscribe(self, member: Member) -> None:
        """Put a member at the end of the feed, so that the next change wakes them."""
        self._positions[member] = self.chat.count, self.version
        self._caught_up.add(member)

    def resubscribe(self, member: Member) -> None:
        """Put a member who is back at the end of the news, but before the last of the chat they missed."""
        assert member.session
        self.unsubscribe(member)  # A login can replace a connection that was never seen to drop.
        chat_read = max(
            member.chat_read, self.chat.count_before_latest_visible(CHAT_ON_RETURN, member.session.ignored)
        )
        self.subscribe(member)
        if chat_read < self.chat.count:
            self._positions[member] = chat_read, self.version
            member.session.wake()

    def unsubscribe(self, member: Member) -> None:
        """Stop waking a member, and note how much of the chat they have read."""
        if position := self._positions.pop(member, None):
            member.chat_read, _ = position
        self._caught_up.discard(member)

    def take_news(self, member: Member) -> list[Event]:
        """Return the news and chat since the member's last call, oldest first."""
        chat_read, version_read = self._positions[member]
        session = member.session
        self.subscribe(member)
        if not session or (version_read == self.version and chat_read == self.chat.count):
            return []
        missed, lines = self.chat.read_next_batch(chat_read)
        chat_read += missed + len(lines)
        if chat_read < self.chat.count:  # The rest of the chat waits for another read.
            self._positions[member] = chat_read, self.version
            session.wake()
        news = [_Entry(0, ChatMissed(missed), None)] if missed else []
        for line in lines:
            if line.is_visible_to_reader(session.ignored):
                news.append(_Entry(line.version, line.message, line.author_id))
        for log in self._logs.values():
            news += takewhile(lambda entry: entry.version > version_read, reversed(log))
        return [entry.event for entry in sorted(news) if entry.author_id != member.id]


@dataclass(slots=True)
class ChatLine:
    """One message in a room's chat log, with who said it."""

    message: ChatMessage
    version: int
    author_id: str
    author_identities: frozenset[str]
    erased: bool = False

    def is_visible_to_reader(self, ignored: Set[str]) -> bool:
        """Return whether the line is shown to a reader who ignores these identities."""
        return not self.erased and self.author_identities.isdisjoint(ignored)


class ChatLog:
    """A room's recent chat messages. Those that a reader ignores are left out as they read."""

    def __init__(self) -> None:
        self.count = 0  # Every message ever added, including those that are no longer kept.
        self._lines: deque[ChatLine] = deque(maxlen=CHAT_KEPT)
        self._latest_cache: dict[frozenset[str], tuple[ChatMessage, ...]] = {}  # By whom the reader ignores.

    def add(self, line: ChatLine) -> None:
        """Add a line, which pushes out the oldest if the log is full."""
        self._lines.append(line)
        self.count += 1
        self._latest_cache.clear()

    def erase_messages_from(self, identities: Set[str]) -> None:
        """Hide from every reader all that was said under any of these identities."""
        for line in self._lines:
            line.erased = not line.is_visible_to_reader(identities)
        self._latest_cache.clear()

    def read_next_batch(self, count: int) -> tuple[int, list[ChatLine]]:
        """Return how many messages were lost after the first `count`, and the next few that are kept."""
        if count == self.count:
            return 0, []
        discarded = self.count - len(self._lines)
        start = max(count - discarded, 0)
        return max(discarded - count, 0), list(islice(self._lines, start, start + CHAT_AT_ONCE))

    def count_before_latest_visible(self, wanted: int, ignored: Set[str]) -> int:
        """Return how many messages came before the last `wanted` that a reader can still be shown."""
        numbered = enumerate(self._lines, self.count - len(self._lines))
        visible = [number for number, line in numbered if line.is_visible_to_reader(ignored)]
        return min(visible[-wanted:], default=self.count)

    def latest(self, ignored: frozenset[str]) -> tuple[ChatMessage, ...]:
        """Return the last few messages, oldest first, without those from `ignored` identities."""
        if ignored not in self._latest_cache:
            if len(self._latest_cache) > CHAT_KEPT:
                self._latest_cache.clear()
            newest_first = (
                line.message for line in reversed(self._lines) if line.is_visible_to_reader(ignored)
            )
            self._latest_cache[ignored] = tuple(islice(newest_first, CHAT_SHOWN))[::-1]
        return self._latest_cache[ignored]
