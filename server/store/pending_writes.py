"""The writes that wait for the disk, and how the disk is shared among their owners.

Every write has an owner: a name, or the server itself. Writes leave in the order in which they came, except
that one save takes only a few from each name. A name with a long backlog therefore holds nobody else up, and
when writes must be given up for lack of room, they are that name's.
"""

import sqlite3
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from ..play.persistence.data import Player
from ..play.persistence.record import GameRecord

MOST_FROM_ONE_PLAYER = 16  # One save takes at most this many of a player's writes.


class QueuedWrite(NamedTuple):
    """One database write that waits in the queue, with its owner."""

    # The write is skipped if its owner has been erased meanwhile.
    owner: Player | None  # None stands for the server, whose writes are never limited or given up.
    query: Callable[[sqlite3.Connection], object]
    # There is an item for each finished game in the write. Its record can be replayed while the write waits.
    records: tuple[GameRecord | None, ...] = ()
    ranks: bool = False  # A ranked win is the last of its owner's writes to be given up.


class PendingWritesByOwner:
    """The waiting writes of each owner, under serial numbers that give their order."""

    def __init__(self) -> None:
        self.last_serial = 0
        self.players_writes = 0  # This counts all but the server's own.
        self._by_owner: dict[Player | None, dict[int, QueuedWrite]] = {}  # Each is oldest first.
        self._results: Counter[Player | None] = Counter()

    def __bool__(self) -> bool:
        return bool(self._by_owner)

    def __iter__(self) -> Iterator[QueuedWrite]:
        for writes in self._by_owner.values():
            yield from writes.values()

    def owned_by(self, owner: Player | None) -> dict[int, QueuedWrite]:
        """Return one owner's writes by serial number, oldest first. The caller must not change them."""
        return self._by_owner.get(owner, {})

    def count_queued_results(self, owner: Player) -> int:
        """Return how many of an owner's writes hold a finished game."""
        return self._results[owner]

    def newest_result_serial(self, owner: Player | None) -> int:
        """Return the serial number of an owner's newest write that holds a finished game, or else 0."""
        writes = self.owned_by(owner)
        return next((serial for serial in reversed(writes) if writes[serial].records), 0)

    def oldest_serial(self, owner: Player | None = None) -> int:
        """Return the serial number of the oldest write of `owner` or the server, or of anyone's if None.

        With no such write, the result is the number that the next write will get.
        """
        owners = (owner, None) if owner else self._by_owner
        firsts = (next(iter(self._by_owner[each])) for each in owners if each in self._by_owner)
        return min(firsts, default=self.last_serial + 1)

    def add(self, write: QueuedWrite) -> None:
        """Add a write after all the others."""
        self.last_serial += 1
        self._by_owner.setdefault(write.owner, {})[self.last_serial] = write
        self._count(write, 1)

    def remove(self, serial: int, write: QueuedWrite) -> None:
        """Remove a write, unless it has gone already."""
        writes = self.owned_by(write.owner)
        if writes.pop(serial, None):
            self._count(write, -1)
            if not writes:
                del self._by_owner[write.owner]

    def writes_for_next_batch(self) -> list[tuple[int, QueuedWrite]]:
        """Return the writes for one save, in order: all the server's, and the oldest few of each player's."""
        share: list[tuple[int, QueuedWrite]] = []
        for owner, writes in self._by_owner.items():
            share += islice(writes.items(), MOST_FROM_ONE_PLAYER if owner else None)
        return sorted(share, key=lambda item: item[0])

    def write_to_drop_when_full(self) -> tuple[int, QueuedWrite]:
        """Return the write to give up when there is no room: the newest of the player who has the most.

        One that does not rank is chosen if the player has any.
        """
        players = (writes for owner, writes in self._by_owner.items() if owner)
        writes = max(players, key=lambda each: (len(each), next(reversed(each))))
        unranked = (serial for serial in reversed(writes) if not writes[serial].ranks)
        serial = next(unranked, next(reversed(writes)))
        return serial, writes[serial]

    def _count(self, write: QueuedWrite, change: int) -> None:
        if write.owner:
            self.players_writes += change
        if write.records:
            self._results[write.owner] += change
            if not self._results[write.owner]:
                del self._results[write.owner]
