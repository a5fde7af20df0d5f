"""The clock, job runner and store that play needs, which are passed in so that tests can replace them."""

from collections.abc import Callable, Collection, Hashable
from typing import Protocol, TypeVar

from .persistence.checkpoint import CheckpointSource
from .persistence.data import BestTimeRow, LifetimeStats, Player, Result, WinTally
from .persistence.guest_history import GuestGame, GuestHistory
from .persistence.match_record import MatchRecord, MatchSummary, MatchWithNames
from .persistence.player_state import PlayerState
from .persistence.rating import Rating, RatingChange, RatingRow
from .persistence.record import GameRecord

T = TypeVar("T")


class Timer(Protocol):
    """A call that `Clock.call_later` has scheduled."""

    def cancel(self) -> None:
        """Stop the call from being made."""


class Clock(Protocol):
    """The source of the time and of timers."""

    epoch: float  # The epoch changes between runs only if the machine restarted or its time was set.

    def now(self) -> float:
        """Return a steady time for measuring durations, which never jumps while the server runs.

        It starts out as the Unix time, but falls behind while the machine sleeps.
        """

    def wall_time(self) -> float:
        """Return the Unix time by the system's clock, for dates and for ages that outlast the process."""

    def wall_time_offset(self) -> float:
        """Return how far `now` is behind `wall_time`. Only a sleep or setting the time changes that."""

    def today(self) -> str:
        """Return the UTC date, written as 2031-01-31."""

    def call_later(self, seconds: float, callback: Callable[[], object]) -> Timer:
        """Schedule `callback` to be called after `seconds`."""

    async def sleep(self, seconds: float) -> None:
        """Wait for `seconds`."""


class WorkersBusyError(Exception):
    """Raised when the workers are too busy to finish a job in time."""


class JobRunner(Protocol):
    """A pool of workers for computations that would stall the event loop."""

    async def run(self, job: Callable[[], T], owner: Hashable) -> T:
        """Return the result of `job`, run by a worker, or raise WorkersBusyError. Owners take turns."""


class StoreError(Exception):
    """Raised when the data file cannot be read or written at the moment."""


class Store(Protocol):
    """The database of names, results and records.

    A plain method queues a write and never fails. Every coroutine but `flush` may raise StoreError.
    """

    def save_player_state(self, player: Player, state: PlayerState) -> None:
        """Queue a name's state, in place of any that is still waiting."""

    def save_result(self, player: Player, result: Result, record: GameRecord | None) -> None:
        """Queue a finished game for a name's history, totals and best times."""

    def save_guest_history(self, player: Player, history: GuestHistory) -> None:
        """Queue a guest's games for the name that they have just taken."""

    def add_to_race_tally(self, player: Player, races: WinTally) -> None:
        """Queue an addition to a name's count of races played and won."""

    def save_race_place(self, player: Player | None, game: Result) -> None:
        """Queue the place of a race's game that is stored already. `player` owns it, if that is known."""

    def save_rating(self, player: Player, rating: Rating) -> None:
        """Queue a guest's rating for the name that they have just taken."""

    def save_rating_change(self, player: Player, change: RatingChange) -> None:
        """Queue one round's addition to a name's rating."""

    def save_mistake_count(self, player: Player, record_id: str, mistakes: int) -> None:
        """Queue the number of mistakes that a review found in a game."""

    def save_to_totals_only(self, player: Player, result: Result) -> None:
        """Queue a finished game for a name's totals only, with no row in their history."""

    def set_checkpoint_source(self, source: CheckpointSource) -> None:
        """Commit the changes to rooms and tickets with every later save."""

    def start_save_now(self) -> None:
        """Start a save at once, which takes the checkpoint that is due from the source."""

    def report_damaged_game(self, error: Exception) -> None:
        """Tell the operator that a saved game, lesson, puzzle or replay could not be restored."""

    async def flush(self, owner: Player | None = None) -> bool:
        """Wait for the queued writes, and return whether they are on the disk.

        With an `owner`, no other player's backlog is waited for.
        """

    def is_latest_result_saved(self, owner: Player) -> bool:
        """Return whether the last game that a player finished is on the disk."""

    def has_result_awaiting_disk(self, owner: Player) -> bool:
        """Return whether a working disk has yet to take a player's last result."""

    async def claim_name(
        self, name: str, folded_name: str, key_hash: bytes, state: PlayerState
    ) -> Player | None:
        """Add a named player, or return None if the name is taken. If cancelled, the name stays free."""

    async def rename_player(self, player: Player, name: str, folded_name: str) -> Player | None:
        """Change a player's name and return them under it, or return None if the name is taken."""

    async def find_by_key(self, key_hash: bytes) -> tuple[Player, PlayerState] | None:
        """Return the player whose key has this hash, with their latest state."""

    async def read_names(self, player_ids: Collection[int]) -> dict[int, str]:
        """Return these players' names in the data file, by id. A player who was erased is left out."""

    async def read_ratings(self, among: Collection[Player]) -> dict[Player, Rating]:
        """Return these players' ratings in the data file, without any change that is still queued."""

    async def best_times(self, ranking: str, count: int, asker: Player | None) -> list[BestTimeRow]:
        """Return the best `count` times on a list, and then the asker's if it is further down."""

    async def best_ratings(self, count: int) -> list[RatingRow]:
        """Return the `count` best ratings of the names that have raced enough rounds to be listed."""

    async def rival_record_id(self, ranking: str, player: Player | None) -> str | None:
        """Return the id of a record on a list that is near the player's own best."""

    async def lifetime_stats(self, player: Player) -> LifetimeStats:
        """Return the totals of all a name's games."""

    async def history(self, player: Player, skip: int, count: int) -> list[Result]:
        """Return a page of a name's results, newest first."""

    async def load_record(self, record_id: str) -> GameRecord | None:
        """Return the record with an id, even if it is still in the queue."""

    async def find_by_name(self, folded_name: str) -> Player | None:
        """Return the player who has this name, or None."""

    async def guest_games(self, ticket_hash: bytes) -> dict[int, GuestGame]:
        """Return the finished games that are saved with a ticket, by their numbers."""

    async def find_guest_record(self, record_id: str) -> tuple[bytes, GameRecord] | None:
        """Return a record that is saved with a ticket, after the hash of that ticket."""

    async def erase_player(self, player: Player) -> None:
        """Erase a name and all its games, and free the name."""

    def erase_player_related_rows(self, player: Player) -> None:
        """Queue the erasing of whatever earlier queued writes may store about a name that has been erased."""

    async def scrub_deleted_data(self) -> None:
        """Overwrite what deleted rows have left in the file, now or as soon as that can be done."""

    def save_match(self, record: MatchRecord) -> None:
        """Queue a match, in place of any earlier state of it."""

    def move_guest_matches_to_player(self, guest_id: int, player: Player) -> None:
        """Queue the move of a guest's list of matches to the name that they have just taken."""

    async def load_match(self, match_id: str) -> MatchWithNames | None:
        """Return the match with an id, even if it is still in the queue."""

    async def list_matches(self, person_id: int, count: int) -> list[MatchSummary]:
        """Return the last matches that the player or guest with this id opened or raced in, newest first."""

    async def past_daily_code(self, day: str) -> str | None:
        """Return the code of a day's board, or None if it had none."""

    async def get_or_set_daily_code(self, day: str, candidate: str) -> str:
        """Return the code of a day's board, and make it `candidate` if the day has none yet."""
