"""The store that play uses: writes are queued, saved in batches, and kept until the disk takes them."""

import asyncio
import logging
import secrets
from collections.abc import Collection

from ..play.ports import StoreError
from ..play.records import Player, Progress, Result, Score, Tally
from . import queries
from .disk import Disk
from .queries import Changes

log = logging.getLogger(__name__)

SAVE_SECONDS = 0.25  # also how soon a failed save is tried again
CLOSING_SECONDS = 1.0  # of trying again, at shutdown
MOST_UNSAVED_RESULTS = 10_000


class SqliteStore:
    def __init__(self, path: str) -> None:
        self._disk = Disk(path)
        self._unsaved = Changes()
        self._next_save: asyncio.Future[bool] | None = None
        self._saver: asyncio.Task[None] | None = None
        self._hurry = asyncio.Event()
        self._failing = False

    def keep_progress(self, player: Player, progress: Progress) -> None:
        self._unsaved.progress[player] = progress
        self._start_saver()

    def keep_result(self, player: Player, result: Result) -> None:
        if len(self._unsaved.results) < MOST_UNSAVED_RESULTS:
            self._unsaved.results.append((player, result))
        self._start_saver()

    async def flush(self) -> bool:
        if not self._unsaved:
            return True
        self._start_saver()
        self._next_save = self._next_save or asyncio.get_running_loop().create_future()
        self._hurry.set()
        return await asyncio.shield(self._next_save)  # shared, so one player hanging up must not cancel it

    async def claim(self, name: str, folded_name: str, key_hash: bytes, progress: Progress) -> Player | None:
        player = Player(secrets.randbits(63), name)
        try:
            claimed = await self._disk.run(queries.claim, player, folded_name, key_hash, progress)
        except StoreError as error:
            self._note(error)
            raise
        except asyncio.CancelledError:
            self._disk.submit(queries.unclaim, player)  # its key will never be shown
            raise
        return player if claimed else None

    async def find(self, key_hash: bytes) -> tuple[Player, Progress] | None:
        found = await self._disk.run(queries.find, key_hash)
        if not found:
            return None
        player, on_disk = found
        return player, self._unsaved.progress.get(player, on_disk)

    async def removed(self, players: Collection[Player]) -> set[Player]:
        return await self._disk.run(queries.removed, players)

    async def scores(self, ranking: str, count: int, asker: Player | None) -> list[Score]:
        return await self._disk.run(queries.scores, ranking, count, asker)

    async def tallies(self, player: Player) -> dict[str, Tally]:
        await self.flush()  # a game that was just abandoned may still be in the queue
        return await self._disk.run(queries.tallies, player)

    async def daily(self, day: str, candidate: str) -> str:
        # The queue is read first, because a board can move from it to the disk while this waits.
        code = self._unsaved.dailies.get(day) or await self._disk.run(queries.daily, day)
        if not code:
            code = self._unsaved.dailies.setdefault(day, candidate)
            await self.flush()
        return code

    async def close(self) -> None:
        loop, unsaved = asyncio.get_running_loop(), self._unsaved
        deadline = loop.time() + CLOSING_SECONDS
        while not await self.flush() and loop.time() < deadline:
            await asyncio.sleep(SAVE_SECONDS)
        if unsaved:
            log.error(
                "stopping with %d results and %d games unsaved", len(unsaved.results), len(unsaved.progress)
            )
        if self._saver:
            self._saver.cancel()
        await self._disk.close()

    def _start_saver(self) -> None:
        if not self._saver or self._saver.done():
            self._saver = asyncio.create_task(self._save_until_done())

    async def _save_until_done(self) -> None:
        while self._unsaved or self._next_save:
            timer = asyncio.get_running_loop().call_later(SAVE_SECONDS, self._hurry.set)
            await self._hurry.wait()
            timer.cancel()
            self._hurry.clear()
            waiting, self._next_save = self._next_save, None
            saved = await self._save()
            if waiting:
                waiting.set_result(saved)

    async def _save(self) -> bool:
        # Nothing leaves the queue until it is on the disk, so `find` always sees the newest progress.
        unsaved = self._unsaved
        batch = Changes(dict(unsaved.progress), list(unsaved.results), dict(unsaved.dailies))
        if not batch:
            return True
        try:
            await self._disk.run(queries.write, batch)
        except StoreError as error:
            self._note(error)
            return False
        self._note(None)
        del unsaved.results[: len(batch.results)]
        for day in batch.dailies:
            del unsaved.dailies[day]
        for player, progress in batch.progress.items():
            if unsaved.progress[player] is progress:
                del unsaved.progress[player]
        return True

    def _note(self, error: StoreError | None) -> None:
        if error and not self._failing:
            log.error("cannot save: %s; games go on, and saving will resume by itself", error)
        elif self._failing and not error:
            log.info("saving has resumed")
        self._failing = error is not None
