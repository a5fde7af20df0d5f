"""The store that the rest of the server uses."""

import asyncio
import logging
import os
import secrets
from collections.abc import Awaitable, Callable, Collection
from functools import partial
from sqlite3 import Connection
from weakref import WeakValueDictionary

from ..play.persistence.checkpoint import CheckpointHeartbeat, CheckpointSource, SavedRoomsAndTickets
from ..play.persistence.data import BestTimeRow, LifetimeStats, Player, Result, WinTally
from ..play.persistence.guest_history import GuestGame, GuestHistory
from ..play.persistence.match_record import MatchRecord, MatchSummary, MatchWithNames
from ..play.persistence.player_state import PlayerState
from ..play.persistence.rating import Rating, RatingChange, RatingRow
from ..play.persistence.record import GameRecord
from . import (
    bans,
    checkpoints,
    erasing,
    games,
    matches,
    partial_files,
    players,
    ratings,
    records,
    schema,
    scores,
)
from .bans import StoredBan
from .database_thread import DatabaseThread
from .file_monitor import DataFileMonitor
from .pending_writes import QueuedWrite
from .write_queue import WriteQueue

log = logging.getLogger(__name__)


class SqliteStore:
    """The server's persistent data in a SQLite file, behind methods that never block the event loop.

    It implements `play.interfaces.Store`, which documents those methods, and adds what an operator needs.
    """

    def __init__(self, path: str) -> None:
        self.path = path
        self._database_thread = DatabaseThread(path)
        self._write_queue = WriteQueue(self._database_thread)
        self._file_monitor = DataFileMonitor(self._database_thread, self._write_queue)
        self._closed = False
        # A match is here while its queued write or its room holds it, so it can be read if the disk fails.
        self._latest_matches: WeakValueDictionary[str, MatchRecord] = WeakValueDictionary()
        self._new_dailies: dict[str, tuple[str, QueuedWrite]] = {}  # These may not be on the disk yet.

    # Starting and stopping

    def call_when_file_acquired(self, hook: Callable[[], Awaitable[object]]) -> None:
        """Run `hook` once this server has the file: within `open`, or when another server releases it.

        A hook that raises StoreError is run again shortly. With no file, as for `:memory:`, none is run.
        """
        self._file_monitor.hooks.append(hook)

    async def open(self) -> None:
        """Acquire and check the data file. Raises UnusableFileError if the server should not start.

        Any other failure is logged, and the store keeps trying.
        """
        schema.check_sqlite_version()
        if self.path != schema.IN_MEMORY:
            await asyncio.to_thread(partial_files.delete_abandoned_partial_files, os.path.realpath(self.path))
            await self._file_monitor.start()

    async def close(self) -> None:
        """Save what is queued, and close the file."""
        if self._closed:
            return
        self._closed = True
        self._file_monitor.stop()
        await self._write_queue.close()
        await self._database_thread.close()

    # The `Store` interface

    def save_player_state(self, player: Player, state: PlayerState) -> None:
        self._write_queue.save_player_state(player, state)

    def save_result(self, player: Player, result: Result, record: GameRecord | None = None) -> None:
        query = partial(games.add_result, player=player, result=result, record=record)
        self._write_queue.enqueue(QueuedWrite(player, query, (record,), ranks=result.ranking is not None))

    def save_to_totals_only(self, player: Player, result: Result) -> None:
        query = partial(games.add_solo_game_to_totals, player=player, result=result)
        self._write_queue.enqueue(QueuedWrite(player, query, records=(None,)))  # One game, with no record.

    def save_guest_history(self, player: Player, history: GuestHistory) -> None:
        query = partial(games.add_guest_history, player=player, history=history)
        self._write_queue.enqueue(QueuedWrite(player, query, tuple(game.record for game in history.entries)))

    def add_to_race_tally(self, player: Player, races: WinTally) -> None:
        self._enqueue(player, partial(games.increment_race_counts, player=player, races=races))

    def save_race_place(self, player: Player | None, game: Result) -> None:
        query = partial(games.set_race_place, player=player, game=game)
        self._write_queue.enqueue(QueuedWrite(player, query))

    def save_rating(self, player: Player, rating: Rating) -> None:
        self._enqueue(player, partial(ratings.set_rating, player=player, rating=rating))

    def save_rating_change(self, player: Player, change: RatingChange) -> None:
        self._enqueue(player, partial(ratings.add_rating_change, player=player, change=change))

    def save_mistake_count(self, player: Player, record_id: str, mistakes: int) -> None:
        if not self.save_error:  # Mistakes can be counted again, so they need no room in the queue.
            self._enqueue(player, partial(games.set_mistake_count, record_id=record_id, mistakes=mistakes))

    def set_checkpoint_source(self, source: CheckpointSource) -> None:
        self._write_queue.journal = source

    def start_save_now(self) -> None:
        self._write_queue.start_save_now()

    def report_damaged_game(self, error: Exception) -> None:
        log.error("a saved game is damaged, and was dropped: %s", type(error).__name__)

    async def flush(self, owner: Player | None = None) -> bool:
        return await self._write_queue.flush(owner)

    def is_latest_result_saved(self, owner: Player) -> bool:
        return self._write_queue.is_latest_result_saved(owner)

    def has_result_awaiting_disk(self, owner: Player) -> bool:
        return self._write_queue.writes.count_queued_results(owner) > 0 and not self.save_error

    async def claim_name(
        self, name: str, folded_name: str, key_hash: bytes, state: PlayerState
    ) -> Player | None:
        player = Player(secrets.randbits(63), name)
        try:
            claimed = await self._database_thread.write(
                players.claim_name, player, folded_name, key_hash, state
            )
        except asyncio.CancelledError:
            # The player hung up, and will never see their key. The thread cannot be stopped, so the claim
            # may still commit. The thread works in order, so this undoes it afterwards. It goes by the new
            # id, so it cannot touch a name that somebody else holds.
            self._database_thread.write_in_background(partial(players.delete_player_row, player=player))
            raise
        return player if claimed else None

    async def rename_player(self, player: Player, name: str, folded_name: str) -> Player | None:
        renamed = Player(player.id, name)
        was_free = await self._database_thread.write(players.rename_player, renamed, folded_name)
        return renamed if was_free else None

    async def find_by_key(self, key_hash: bytes) -> tuple[Player, PlayerState] | None:
        found = await self._database_thread.read(players.find_by_key, key_hash)
        # A round may have rated the player while they were away, which no queued state would show. The flush
        # also moves their state from the queue to the file, so all of it must be read again.
        if found and self._write_queue.writes.owned_by(found[0]) and await self.flush(found[0]):
            found = await self._database_thread.read(players.find_by_key, key_hash)
        if not found:
            return None
        player, on_disk = found
        state = self._write_queue.player_states.get(player, on_disk)
        return player, state._replace(rating=max(on_disk.rating, state.rating, key=lambda each: each.rounds))

    async def find_by_name(self, folded_name: str) -> Player | None:
        return await self._database_thread.read(players.find_by_name, folded_name)

    async def guest_games(self, ticket_hash: bytes) -> dict[int, GuestGame]:
        return await self._database_thread.read(checkpoints.read_guest_games, ticket_hash)

    async def find_guest_record(self, record_id: str) -> tuple[bytes, GameRecord] | None:
        return await self._database_thread.read(checkpoints.find_guest_record, record_id)

    async def erase_player(self, player: Player) -> None:
        try:
            await self._database_thread.write(erasing.erase_and_free_name, player)
        finally:
            # A write that has started goes ahead even if this is cancelled, and its traces must still go.
            self._file_monitor.scrub_due = True

    def erase_player_related_rows(self, player: Player) -> None:
        self._write_queue.discard_writes_of(player)
        self._write_queue.enqueue(
            QueuedWrite(None, partial(erasing.erase_player_related_rows, player=player))
        )

    async def scrub_deleted_data(self) -> None:
        self._file_monitor.scrub_due = True  # If this is cancelled, the monitor does the scrub.
        if journal := self._write_queue.journal:
            journal.request_checkpoint()  # The saved rooms may still have the name.
        await self.flush()  # This drops whatever was still queued for a forgotten player.
        await self._file_monitor.scrub_deleted_data()

    async def read_names(self, player_ids: Collection[int]) -> dict[int, str]:
        return await self._database_thread.read(players.read_names, player_ids)

    async def read_ratings(self, among: Collection[Player]) -> dict[Player, Rating]:
        return await self._database_thread.read(ratings.read_ratings, among)

    async def best_times(self, ranking: str, count: int, asker: Player | None) -> list[BestTimeRow]:
        return await self._database_thread.read(scores.read_leaderboard, ranking, count, asker)

    async def best_ratings(self, count: int) -> list[RatingRow]:
        return await self._database_thread.read(ratings.read_best_ratings, count)

    async def rival_record_id(self, ranking: str, player: Player | None) -> str | None:
        return await self._database_thread.read(scores.find_rival_record_id, ranking, player)

    async def lifetime_stats(self, player: Player) -> LifetimeStats:
        await self.flush(player)  # A game that was just abandoned may still be in the queue.
        return await self._database_thread.read(games.read_lifetime_stats, player)

    async def history(self, player: Player, skip: int, count: int) -> list[Result]:
        await self.flush(player)
        return await self._database_thread.read(games.read_history, player, skip, count)

    async def load_record(self, record_id: str) -> GameRecord | None:
        for write in self._write_queue.writes:
            for record in write.records:
                if record and record.id == record_id:
                    return record
        return await self._database_thread.read(records.find_record, record_id)

    def save_match(self, record: MatchRecord) -> None:
        self._latest_matches[record.id] = record
        self._write_queue.enqueue(QueuedWrite(None, partial(matches.put_match, record=record)))

    def move_guest_matches_to_player(self, guest_id: int, player: Player) -> None:
        self._enqueue(player, partial(matches.move_guest_matches_to_player, guest_id=guest_id, player=player))

    async def load_match(self, match_id: str) -> MatchWithNames | None:
        if latest := self._latest_matches.get(match_id):
            await self.flush()  # Nobody is shown a round that a crash could undo.
        return await self._database_thread.read(matches.find_match, match_id, latest)

    async def list_matches(self, person_id: int, count: int) -> list[MatchSummary]:
        await self.flush()
        return await self._database_thread.read(matches.list_matches, person_id, count)

    async def past_daily_code(self, day: str) -> str | None:
        return await self._database_thread.read(games.find_daily_code, day)

    async def get_or_set_daily_code(self, day: str, candidate: str) -> str:
        code = await self._database_thread.read(games.find_daily_code, day)
        if not code:
            # Several players may ask before the first one's write commits. The first candidate wins.
            fresh = candidate, QueuedWrite(None, partial(games.add_daily_code, day=day, code=candidate))
            code, write = self._new_dailies.setdefault(day, fresh)
            if write not in self._write_queue.writes.owned_by(None).values():
                self._write_queue.enqueue(write)
            await self.flush()
        return code

    # For the operator

    @property
    def save_error(self) -> str | None:
        """The reason why nothing can be saved, or None while saving works."""
        return self._database_thread.save_error

    @property
    def unsaved_write_count(self) -> int:
        """The number of players' writes that are waiting for the disk."""
        return self._write_queue.writes.players_writes

    @property
    def is_queue_full(self) -> bool:
        """Whether so many results are waiting that some would be lost if the disk failed."""
        return self._write_queue.is_full

    async def set_key(self, player: Player, key_hash: bytes) -> bool:
        """Replace a player's login key, and return whether the player still exists."""
        return await self._database_thread.write(players.set_key, player, key_hash)

    async def read_bans(self) -> list[StoredBan]:
        """Return every stored ban, expired or not."""
        return await self._database_thread.read(bans.read_bans) if await self._exists() else []

    async def change_bans(self, add: Collection[StoredBan] = (), lift: Collection[str] = ()) -> None:
        """Store the bans in `add`, and delete those whose targets are in `lift`."""
        await self._database_thread.write(bans.change_bans, add, lift)

    async def read_rooms_and_tickets(self) -> SavedRoomsAndTickets:
        """Return the rooms and tickets that the last server left."""
        if not await self._exists():
            return SavedRoomsAndTickets(CheckpointHeartbeat(0, 0.0, 0.0), {}, {})
        return await self._database_thread.read(checkpoints.read_rooms_and_tickets)

    def _enqueue(self, player: Player, query: Callable[[Connection], object]) -> None:
        self._write_queue.enqueue(QueuedWrite(player, query))

    async def _exists(self) -> bool:
        """Return whether there is any data, so that a mere read does not create the file."""
        return self.path == schema.IN_MEMORY or await self._database_thread.lock_data_file()
