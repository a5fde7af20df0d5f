"""What a solo game counts for."""

from contextlib import suppress

from ..play.events.games import Won
from ..play.interfaces import Clock, StoreError
from ..play.language.notation import PRESET_NAMES
from ..play.persistence.archive import Archive
from ..play.persistence.data import SavedGame
from ..play.persistence.rankings import daily_ranking, is_secret_day
from ..play.run import Run
from ..play.session import Session

QUICKEST_RANKED_SECONDS = 1.0
CLOCK_TOLERANCE_SECONDS = 0.05
_NO_NAME = "you have no name. Type name NAME now, and it ranks"


class Scorecard:
    """Follows one run: saves each change, knows whether it can still rank, and counts its end."""

    __slots__ = ("_session", "category", "counted", "day", "no_guess", "run", "unranked")

    def __init__(
        self,
        session: Session,
        run: Run,
        no_guess: bool,
        category: str,
        day: str | None = None,
        unranked: str | None = None,
    ) -> None:
        self._session, self.run, self.no_guess, self.category = session, run, no_guess, category
        self.day = day  # set for a daily board
        self.unranked = unranked  # the first reason that it cannot rank
        self.counted = False  # a game is counted and recorded once, as it first ended
        run.on_change = self.keep

    @property
    def is_secret(self) -> bool:
        return is_secret_day(self.day, self._session.hub.clock.today())

    # Ranking

    @property
    def ranks(self) -> bool:
        return self.run.won and not self.unranked

    def unrank(self, reason: str) -> bool:
        if could_rank := not (self.run.over or self.unranked):
            self.unranked = reason
            self.keep()
        return could_rank

    def rank_now_named(self) -> bool:
        """Rank a guest's win that lacked only a name, before their book passes to it."""
        book = self._session.guest_history
        if not (book and self.run.won and self.unranked == _NO_NAME):
            return False
        self.unranked = None
        book.amend(lambda result: result.is_solo, ranking=self._ranking)
        return True

    async def win(self, saved: bool) -> Won:
        """With its place, if it ranks and is on the disk."""
        player, best = self._session.player, None
        if player and saved and self.ranks:
            with suppress(StoreError):
                best = next(iter(await self._session.hub.store.scores(self._ranking, 0, player)), None)
        return Won(self.unranked, self._ranking, best, is_best=bool(best and best.ended == self.run.ended))

    @property
    def _ranking(self) -> str:
        return daily_ranking(self.day) if self.day else self.category

    def _why_unranked(self) -> str | None:
        if self.run.game.level not in PRESET_NAMES:
            return "only the preset levels rank"
        if self.run.turns <= 1:
            return "it took only one line of moves"
        if self.run.seconds < QUICKEST_RANKED_SECONDS:
            return "it took under a second"
        return None if self._session.player else _NO_NAME

    # Keeping

    def keep(self) -> None:
        session = self._session
        if self.run.ended is not None and not self.counted:
            self.counted, self.unranked = True, self.unranked or self._why_unranked()
            ranking = self._ranking if self.ranks else None
            name = session.player.name if session.player else "a guest"
            session.hub.shared(Archive).keep(
                session, self.run, name, self.category, ranking, self.no_guess, self.day
            )
        session.save()

    def saved(self) -> SavedGame | None:
        run = self.run
        if run.over:
            return None
        return SavedGame(
            run.game.copy(),
            self.no_guess,
            self.category,
            self.day,
            run.started,
            run.turns,
            self.unranked,
            log=None if run.log is None else run.log.copy(),
            pre_opened=run.pre_opened,
            epoch=self._session.hub.clock.epoch,
            paused=run.paused,
            counted=self.counted,
            record_id=run.record_id,
        )

    @classmethod
    def restore(cls, session: Session, saved: SavedGame) -> "Scorecard":
        saved = _on_this_clock(saved, session.hub.clock)
        run = Run(session.hub.clock, saved.game.copy(), saved.started, saved.turns)
        run.log = None if saved.log is None else saved.log.copy()
        run.pre_opened, run.record_id, run.paused = saved.pre_opened, saved.record_id, saved.paused
        card = cls(session, run, saved.no_guess, saved.category, saved.day, saved.unranked)
        card.counted = saved.counted
        return card


def _on_this_clock(saved: SavedGame, clock: Clock) -> SavedGame:
    """If the machine's time was set, or it restarted, since the game was saved, its length is unknown."""
    if saved.started is None:
        return saved
    shift = 0.0 if saved.epoch is None else clock.epoch - saved.epoch
    started = saved.started + min(shift, 0)  # so that the game's clock never runs backwards
    if abs(shift) <= CLOCK_TOLERANCE_SECONDS and started <= clock.now():
        return saved._replace(started=started)
    unranked = saved.unranked or "the server's clock changed during it"
    return saved._replace(started=min(started, clock.now()), unranked=unranked)
