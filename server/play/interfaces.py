"""What play needs from outside. All of it is passed in, so most tests need no socket, disk or sleep."""

from collections.abc import Callable, Collection, Hashable
from typing import Protocol, TypeVar

from .persistence.data import LifetimeStats, Player, Result, Score, Tally
from .persistence.guest_history import GuestHistory
from .persistence.player_state import PlayerState
from .persistence.record import Record

T = TypeVar("T")


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    epoch: float  # the same from one run to the next, unless the machine restarted or its time was set

    def now(self) -> float:
        """Seconds since the epoch. Never jumps while the server runs."""

    def today(self) -> str:
        """The UTC date, as 2031-01-31."""

    def call_later(self, seconds: float, callback: Callable[[], object]) -> Timer: ...

    async def sleep(self, seconds: float) -> None: ...


class BusyError(Exception):
    """A job could not be finished in time."""


class JobRunner(Protocol):
    async def run(self, job: Callable[[], T], owner: Hashable) -> T:
        """Compute something away from the event loop. Owners take turns. May raise BusyError."""


class StoreError(Exception):
    """The data cannot be read or written at the moment."""


class Store(Protocol):
    """Plain methods queue a write and never fail. All but `flush` of the others may raise StoreError."""

    def save_progress(self, player: Player, state: PlayerState) -> None: ...

    def save_result(self, player: Player, result: Result, record: Record | None) -> None: ...

    def save_guest_history(self, player: Player, book: GuestHistory) -> None: ...

    def keep_race(self, player: Player, races: Tally) -> None: ...

    def save_mistakes(self, player: Player, record_id: str, mistakes: int) -> None: ...

    async def flush(self) -> bool:
        """Whether everything queued so far is now on the disk."""

    async def claim(self, name: str, folded_name: str, key_hash: bytes, state: PlayerState) -> Player | None:
        """None if the name is taken. If this is cancelled, the name stays free."""

    async def find(self, key_hash: bytes) -> tuple[Player, PlayerState] | None: ...

    async def removed(self, players: Collection[Player]) -> set[Player]:
        """Those whom the operator has taken out of the data."""

    async def scores(self, ranking: str, count: int, asker: Player | None) -> list[Score]:
        """The best `count`, and then the asker if they are further down."""

    async def rival(self, ranking: str, player: Player | None) -> str | None:
        """The id of a record on that list, near the player's own best."""

    async def career(self, player: Player) -> LifetimeStats: ...

    async def history(self, player: Player, skip: int, count: int) -> list[Result]:
        """Newest first."""

    async def record(self, record_id: str) -> Record | None: ...

    async def forget(self, player: Player) -> None:
        """Erase the name and all its games, and free it."""

    async def scrub(self) -> None:
        """Clear the file of every trace of what was forgotten: now, or as soon as that can be done."""

    async def daily(self, day: str, candidate: str) -> str:
        """The code of the day's board: `candidate`, if the day has none yet."""
