"""Saving finished games, finding them again, and deciding who may see which."""

from dataclasses import replace
from typing import NamedTuple
from weakref import WeakValueDictionary

from ..counters import GameAndRefusalCounters
from ..events.games import HistoryAllowanceExhausted
from ..hub import Hub, store_errors_as_refusals
from ..language.notation import format_level_size
from ..language.text import quote_input
from ..message import Offer
from ..players import tokens
from ..refusals import ErrorCode, RefusedError
from ..run import Run
from ..session import Session, Sessions
from .allowance import HistoryAllowance
from .data import LifetimeStats, Player, Result, UnrankedReason, WinTally
from .guest_history import GuestGame, GuestHistory
from .rankings import is_daily_still_secret
from .record import GameRecord
from .round_result import RacerResult

HISTORY_PAGE = 20
_SOLO_LOOKBACK = 200  # How many games are searched for one that was not a race.
_SECRET = "That board is still secret: it is today's daily, or its race is running."


class FoundRecord(NamedTuple):
    """A record that a player asked for, with whether it is their own and whether its board is secret."""

    record: GameRecord
    own: bool
    secret: bool  # If so it is the asker's own, and they may be shown no mine that they have not seen.

    def require_not_secret(self) -> GameRecord:
        """Return the record for a use that gives its whole board away, or refuse if that is secret."""
        if self.secret:
            raise RefusedError(ErrorCode.SECRET, _SECRET)
        return self.record


class GameArchive:
    """The finished games of all players: a name's in the store, and a guest's in their `GuestHistory`."""

    def __init__(self, hub: Hub) -> None:
        self._clock = hub.clock
        self._store = hub.store
        self._tickets = hub.singleton(Sessions).by_ticket
        self._allowance = hub.singleton(HistoryAllowance)
        self._counters = hub.singleton(GameAndRefusalCounters)
        # A guest's record can be found only while their history holds it.
        self._guest_records: WeakValueDictionary[str, GameRecord] = WeakValueDictionary()
        self._concealed: set[str] = set()
        self._concealed_runs: set[Run] = set()  # These have no id, though a player may hold their record.

    # Saving

    def save_run(
        self,
        session: Session,
        run: Run,
        name: str,
        category: str,
        *,
        ranking: str | None = None,
        ranking_if_named: str | None = None,
        no_guess: bool = True,
        day: str | None = None,
    ) -> None:
        """Add a finished run to the player's history, and give it a `record_id` if its log is whole."""
        result = Result(
            category,
            run.won,
            run.seconds,
            run.bbbv or 0,
            run.end_timestamp,
            ranking,
            format_level_size(run.game.level),
            moves=run.game.moves,
            ranking_if_named=ranking_if_named,
        )
        self._add_game(session, run, result, _make_record(session, run, name, no_guess=no_guess, day=day))

    def save_race_run(self, session: Session, run: Run, racer: RacerResult) -> None:
        """Add a racer's result to their history, and give their run a `record_id` if its log is whole."""
        self._add_game(
            session, run, racer.history_entry(run.game.level), _make_record(session, run, racer.name)
        )

    def _add_game(self, session: Session, run: Run, result: Result, record: GameRecord | None) -> None:
        self._counters.games_finished += 1
        player = session.player
        if player and not result.ranking and not self._allowance.try_consume(session):
            self._store.save_to_totals_only(player, result)
            _keep_unlisted(session, GuestGame(result, record))
        else:
            if record:
                run.record_id = tokens.new_record_id()
                record = replace(record, id=run.record_id)
            self._add_to_history(session, replace(result, id=run.record_id), record)
        if session.connected:
            session.link.has_ended_a_game = True

    def _add_to_history(self, session: Session, result: Result, record: GameRecord | None) -> None:
        if session.player:
            self._store.save_result(session.player, result, record)
            session.state = session.state._replace(unlisted=())
        else:
            _guest_history(session).add(result, record)
            if record:
                self._guest_records[record.id] = record

    def save_race_place(self, session: Session | None, player: Player | None, game: Result) -> None:
        """Add a place to a game that `save_race_run` saved. Its `session` and `player` may be unknown."""
        assert game.place and game.racers
        if session and session.state.history:  # Only a guest has one.
            session.state.history.set_race_place(game.race_game_key, game.place, game.racers)
            session.save()
        elif player or (game.id and game.id not in self._guest_records):
            self._store.save_race_place(player, game)

    def add_race_to_tally(self, session: Session, *, won: bool) -> None:
        """Count a race against somebody else in the player's totals of races played and won."""
        if session.player:
            self._store.add_to_race_tally(session.player, WinTally(1, int(won)))
        else:
            _guest_history(session).races += WinTally(1, int(won))

    def adopt_guest_games(self, session: Session) -> bool:
        """Save a guest's games under their new name, and return whether there were any."""
        history = session.state.history
        player = session.player
        unranked = [game for game in _guest_games(session) if not game.result.as_named_result().ranking]
        self._allowance.start_new_name(session, len(unranked))
        session.state = session.state._replace(unlisted=())
        if not (history and player):
            return False
        session.state = session.state._replace(history=None)
        for index, (result, record) in enumerate(history.entries):
            if record:
                del self._guest_records[record.id]
                history.entries[index] = GuestGame(result, replace(record, name=player.name, owner=player.id))
        self._store.save_guest_history(player, history)
        return True

    def index_guest_records(self, session: Session) -> None:
        """Let the records of a guest who has been restored be found by their ids."""
        for _, record in _guest_games(session):
            if record:
                self._guest_records[record.id] = record

    # Secrecy

    def conceal_record(self, run: Run) -> None:
        """Keep a run's record secret while others are still racing on its board."""
        if run.record_id:
            self._concealed.add(run.record_id)
        else:
            self._concealed_runs.add(run)

    def disclose_record(self, run: Run) -> None:
        """Let anyone open a record that was concealed."""
        self._concealed.discard(run.record_id)
        self._concealed_runs.discard(run)

    def is_secret(self, record: GameRecord) -> bool:
        """Return whether a record's mines must stay hidden, because others can still play its board."""
        if not record.id and any(run.game.layout == record.layout for run in self._concealed_runs):
            return True
        return record.id in self._concealed or is_daily_still_secret(record.day, self._clock.today())

    # Finding

    async def find_typed_or_last(
        self, session: Session, typed: str = "", *, solo_only: bool = False
    ) -> FoundRecord:
        """Return the record whose id the player typed, or else that of their last game."""
        with store_errors_as_refusals():
            if typed:
                record = await self.load_even_if_secret(tokens.normalise_token(typed.strip(" .")))
            else:
                record = await self._last_record(session, solo_only=solo_only)
        if not record:
            offer = Offer("History", "history", sentence="Yours are in history.")
            raise RefusedError(ErrorCode.NO_RECORD, f"No game has the id {quote_input(typed)}.", offer)
        found = FoundRecord(record, _is_own(session, record), self.is_secret(record))
        if found.secret and not found.own:
            raise RefusedError(ErrorCode.SECRET, _SECRET)
        # A board that has stopped being secret may still be in play, as yesterday's daily can be.
        if session.activity.is_on_layout(record.layout) and session.activity.unrank(
            UnrankedReason.RECORD_OPENED
        ):
            await session.flush()
        return found

    async def find_public(self, typed: str) -> GameRecord | None:
        """Return the record with a typed id unless it is secret. This may raise StoreError."""
        record = await self.load_even_if_secret(tokens.normalise_token(typed))
        return record if record and not self.is_secret(record) else None

    async def find_rival_record(self, session: Session, ranking: str) -> GameRecord | None:
        """Return a record for the player to race: the next above their own best on a list, if any."""
        with store_errors_as_refusals():
            record_id = await self._store.rival_record_id(ranking, session.player)
            return await self.load_even_if_secret(record_id) if record_id else None

    async def history(self, session: Session, skip: int = 0, count: int = HISTORY_PAGE) -> list[Result]:
        """Return a page of the player's results, newest first."""
        if session.player:
            with store_errors_as_refusals():
                return await self._store.history(session.player, skip, count)
        return [game.result for game in _guest_games(session)[::-1][skip : skip + count]]

    async def lifetime_stats(self, session: Session) -> LifetimeStats:
        """Return the totals of all the player's games."""
        if session.player:
            with store_errors_as_refusals():
                return await self._store.lifetime_stats(session.player)
        history = session.state.history or GuestHistory()
        wins = [result for result, _ in history.entries if result.won and result.is_solo]
        return LifetimeStats(history.tallies, history.races, wins)

    async def load_even_if_secret(self, record_id: str) -> GameRecord | None:
        """Return the record with an id, even one that must stay secret. This may raise StoreError."""
        if not tokens.is_record_id(record_id):
            return None
        record = self._guest_records.get(record_id) or await self._store.load_record(record_id)
        return record or await self._load_from_a_ticket(record_id)

    async def _load_from_a_ticket(self, record_id: str) -> GameRecord | None:
        """Return a record of a guest who has not logged in since a restart, while their ticket lasts."""
        if not (self._tickets and (found := await self._store.find_guest_record(record_id))):
            return None
        ticket_hash, record = found
        return record if ticket_hash in self._tickets else None

    async def _last_record(self, session: Session, *, solo_only: bool) -> GameRecord | None:
        for result, record in reversed(session.state.unlisted):
            if result.is_solo or not solo_only:
                if not record:
                    raise _no_record_refusal()
                return record
        latest = await self.history(session, count=_SOLO_LOOKBACK if solo_only else 1)
        last = next((result for result in latest if result.is_solo or not solo_only), None)
        if not last:
            offer = Offer("Play", "play", "to start one")
            raise RefusedError(ErrorCode.NO_RECORD, "You have not finished a game yet.", offer)
        if not last.id:
            raise _no_record_refusal()
        return await self.load_even_if_secret(last.id)


def _no_record_refusal() -> RefusedError:
    offer = Offer("History", "history", sentence="Others are in history.")
    return RefusedError(ErrorCode.NO_RECORD, "Your last game has no record.", offer)


def _keep_unlisted(session: Session, game: GuestGame) -> None:
    """Hold a game that has no row in the history for `review`, `replay` and `retry`, and tell its player."""
    # `retry` passes over races, so the last solo game is held beside a later race.
    last_solo = [kept for kept in session.state.unlisted if kept.result.is_solo and not game.result.is_solo]
    session.state = session.state._replace(unlisted=(*last_solo, game))
    if session.connected:
        session.link.reply_note = HistoryAllowanceExhausted()


def _guest_history(session: Session) -> GuestHistory:
    """Return a guest's history, which is made on first need so that an idle guest has none."""
    session.save()  # The caller is about to change it.
    history = session.state.history or GuestHistory()
    session.state = session.state._replace(history=history)
    return history


def _guest_games(session: Session) -> list[GuestGame]:
    return session.state.history.entries if session.state.history else []


def _is_own(session: Session, record: GameRecord) -> bool:
    if session.player:
        return record.owner == session.player.id
    return any(game.record is record for game in _guest_games(session))


def _make_record(
    session: Session, run: Run, name: str, *, no_guess: bool = True, day: str | None = None
) -> GameRecord | None:
    """Return a finished run's record, which has no id yet, or None if the run's log is not whole."""
    if run.log is None:
        return None
    assert run.game.layout
    return GameRecord(
        id="",
        name=name,
        owner=session.player.id if session.player else None,
        level=run.game.level,
        layout=run.game.layout,
        lives=run.lives_at_start,
        pre_opened=run.pre_opened,
        no_guess=no_guess,
        won=run.won,
        seconds=run.seconds,
        ended=run.end_timestamp,
        day=day,
        log=run.log.copy(),
    )
