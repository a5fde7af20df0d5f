"""Keeping finished games, and who may open which."""

from dataclasses import replace
from typing import NamedTuple
from weakref import WeakValueDictionary

from ..counters import MetricCounters
from ..hub import Hub, refusing_store_errors
from ..language.notation import level_size
from ..language.text import quote_input
from ..players import tokens
from ..refusals import ErrorCode, RefusedError
from ..run import Run
from ..session import Session
from .data import RACE, LifetimeStats, Result, Tally
from .guest_history import Entry, GuestHistory
from .rankings import is_secret_day
from .record import Record

HISTORY_PAGE = 20
_SOLO_LOOKBACK = 200  # games, in search of one that was no race
_SECRET = "That board is still secret: it is today's daily, or its race is running."


class Found(NamedTuple):
    record: Record
    own: bool
    secret: bool  # then it is the asker's own, and they may see no mine that they had not seen

    def public(self) -> Record:
        """For whatever would give the whole board away."""
        if self.secret:
            raise RefusedError(ErrorCode.SECRET, _SECRET)
        return self.record


class Archive:
    """A name's games go to the store, and a guest's to their book. Either can be found by its id."""

    def __init__(self, hub: Hub) -> None:
        self._clock, self._store = hub.clock, hub.store
        self._meters = hub.shared(MetricCounters)
        self._of_guests: WeakValueDictionary[str, Record] = WeakValueDictionary()  # each goes with its book
        self._concealed: set[str | None] = set()

    # Keeping

    def keep(
        self,
        session: Session,
        run: Run,
        name: str,
        category: str,
        ranking: str | None = None,
        no_guess: bool = True,
        day: str | None = None,
    ) -> None:
        """Count a run that is over, and give it its `record_id` if its log is whole."""
        assert run.ended is not None and run.game.layout
        self._meters.games_finished += 1
        game, player, record = run.game, session.player, None
        if run.log is not None:
            run.record_id = tokens.new_record_id()
            record = Record(
                run.record_id,
                name,
                player.id if player else None,
                game.level,
                run.game.layout,
                run.lives_at_start,
                run.pre_opened,
                no_guess,
                run.won,
                run.seconds,
                run.ended,
                day,
                run.log.copy(),
            )
        level = level_size(game.level)
        result = Result(
            category, run.won, run.seconds, run.bbbv or 0, run.ended, ranking, level, run.record_id
        )
        if player:
            self._store.save_result(player, result, record)
        else:
            self.book_of(session).add(result, record)
            self.index(record)

    def keep_race(self, session: Session, run: Run, name: str) -> None:
        self.keep(session, run, name, RACE)

    def count_race(self, session: Session, won: bool) -> None:
        """For a round that had another racer in it."""
        if session.player:
            self._store.keep_race(session.player, Tally(1, won))
        else:
            self.book_of(session).races += Tally(1, won)

    def adopt(self, session: Session) -> bool:
        """Put a guest's games under the name that they have just taken. Returns whether there were any."""
        book, player, session.guest_history = session.guest_history, session.player, None
        if not (book and player):
            return False
        for index, (result, record) in enumerate(book.entries):
            if record:
                del self._of_guests[record.id]
                book.entries[index] = Entry(result, replace(record, name=player.name, owner=player.id))
        self._store.save_guest_history(player, book)
        return True

    def index(self, record: Record | None) -> None:
        """Let a guest's record be found."""
        if record:
            self._of_guests[record.id] = record

    @staticmethod
    def book_of(session: Session) -> GuestHistory:
        session.guest_history = session.guest_history or GuestHistory()
        return session.guest_history

    # Secrecy

    def conceal(self, run: Run) -> None:
        self._concealed.add(run.record_id)

    def disclose(self, run: Run) -> None:
        self._concealed.discard(run.record_id)

    def is_secret(self, record: Record) -> bool:
        return record.id in self._concealed or is_secret_day(record.day, self._clock.today())

    # Finding

    async def find(self, session: Session, typed: str = "", solo_only: bool = False) -> Found:
        """The record with that id, or else that of the player's last game."""
        record_id = (
            tokens.normalise_token(typed.strip(" .")) if typed else await self._last_id(session, solo_only)
        )
        with refusing_store_errors():
            record = await self.load(record_id)
        if not record:
            raise RefusedError(
                ErrorCode.NO_RECORD, f"No game has the id {quote_input(typed)}. Yours are in history."
            )
        found = Found(record, self._is_own(session, record), self.is_secret(record))
        if not found.own:
            found.public()
        # Yesterday's daily is no secret, but somebody may still be playing it.
        playing = session.activity.saved()
        if playing and playing.game.layout == record.layout and not playing.unranked:
            session.activity.unrank("you opened a record of this board")
            await session.saved()
        return found

    async def public(self, typed: str) -> Record | None:
        """For someone who is no player. May raise StoreError."""
        record = await self.load(tokens.normalise_token(typed))
        return record if record and not self.is_secret(record) else None

    async def best_near(self, session: Session, ranking: str) -> Record | None:
        """A best time to race: the next above the player's own, if there is one."""
        with refusing_store_errors():
            record_id = await self._store.rival(ranking, session.player)
            return await self.load(record_id) if record_id else None

    async def history(self, session: Session, skip: int = 0, count: int = HISTORY_PAGE) -> list[Result]:
        """Newest first."""
        if session.player:
            with refusing_store_errors():
                return await self._store.history(session.player, skip, count)
        entries = session.guest_history.entries if session.guest_history else []
        return [entry.result for entry in entries[::-1][skip : skip + count]]

    async def career(self, session: Session) -> LifetimeStats:
        if session.player:
            with refusing_store_errors():
                return await self._store.career(session.player)
        book = session.guest_history or GuestHistory()
        return LifetimeStats(book.tallies, book.races)

    async def load(self, record_id: str) -> Record | None:
        """Secret or not, so nothing of its board may be shown. May raise StoreError."""
        if not tokens.is_record_id(record_id):
            return None
        return self._of_guests.get(record_id) or await self._store.record(record_id)

    async def _last_id(self, session: Session, solo_only: bool) -> str:
        latest = await self.history(session, count=_SOLO_LOOKBACK if solo_only else 1)
        last = [result for result in latest if result.is_solo or not solo_only]
        if not last:
            raise RefusedError(
                ErrorCode.NO_RECORD, "You have not finished a game yet. Type play to start one."
            )
        if not last[0].id:
            raise RefusedError(ErrorCode.NO_RECORD, "Your last game has no record. Others are in history.")
        return last[0].id

    @staticmethod
    def _is_own(session: Session, record: Record) -> bool:
        if session.player:
            return record.owner == session.player.id
        return any(entry.record is record for entry in Archive.book_of(session).entries)
