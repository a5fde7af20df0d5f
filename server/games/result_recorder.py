"""The bookkeeping of a solo game: saving it, deciding whether it ranks, and counting its result."""

from contextlib import suppress

from ..engine.classic import GameStatus, Move
from ..play.events.games import Won
from ..play.interfaces import StoreError
from ..play.language.notation import PRESET_NAMES
from ..play.persistence.archive import GameArchive
from ..play.persistence.data import UnrankedReason
from ..play.persistence.snapshots import SoloSnapshot
from ..play.players.names import GUEST_IN_A_RECORD
from ..play.run import Run
from ..play.session import Session

QUICKEST_RANKED_SECONDS = 1.0


class SoloResultRecorder:
    """Saves each change to a solo run, tracks whether it ranks, and stores its result when it ends."""

    __slots__ = ("_session", "category", "counted", "day", "no_guess", "number", "ranking", "run", "unranked")

    def __init__(
        self,
        session: Session,
        run: Run,
        category: str,
        *,
        no_guess: bool,
        day: str | None = None,
        number: int | None = None,
        unranked: UnrankedReason | None = None,
    ) -> None:
        self._session = session
        self.run = run
        self.category = category  # The row of `stats` that counts the game.
        self.ranking = category  # The list of `scores` that a ranked win goes on.
        self.no_guess = no_guess
        self.day = day  # The date that the board belongs to, if any, which goes into its record.
        self.number = number  # Set for a numbered board.
        self.unranked = unranked  # The first reason that the game cannot rank.
        self.counted = False  # A game is counted and recorded once, as it first ended.
        run.on_change = self.save_state_and_result
        run.on_moves = self._save_moves

    # Ranking

    @property
    def is_ranked_win(self) -> bool:
        """Return whether the game is a win that ranks."""
        return self.run.won and not self.unranked

    def unrank(self, reason: UnrankedReason) -> bool:
        """Stop the game from ranking, and return whether it could rank until now."""
        if self.run.is_over or self.unranked:
            return False
        self.unranked = reason
        self.save_state_and_result()
        return True

    def rank_win_after_naming(self) -> bool:
        """Show a guest's win as ranked if it lacked only a name, and return whether this game was one."""
        if not self._lacks_only_a_name:
            return False
        self.unranked = None
        return True

    @property
    def _lacks_only_a_name(self) -> bool:
        return self.run.won and self.unranked is UnrankedReason.NO_NAME

    async def build_win_event(self, *, saved: bool) -> Won:
        """Return the event for this win, with the player's place if it ranks and is on the disk."""
        player = self._session.player
        best = None
        if player and saved and self.is_ranked_win:
            with suppress(StoreError):
                best = next(iter(await self._session.hub.store.best_times(self.ranking, 0, player)), None)
        # A game that was restored after its end no longer knows just when that was, but it has its id.
        run = self.run
        is_best = best is not None and (
            best.id == run.record_id if best.id else best.ended == run.end_timestamp
        )
        return Won(self.unranked, self.ranking, best, is_best, saved)

    def _why_unranked(self) -> UnrankedReason | None:
        if self.run.game.level not in PRESET_NAMES:
            return UnrankedReason.CUSTOM_LEVEL
        if self.run.has_machine_slept:
            return UnrankedReason.CLOCK_CHANGED
        if self.run.turns <= 1:
            return UnrankedReason.ONE_LINE
        if self.run.seconds < QUICKEST_RANKED_SECONDS:
            return UnrankedReason.TOO_QUICK
        # This reason comes last, so that it means that a name is all that the win lacks.
        return None if self._session.player else UnrankedReason.NO_NAME

    # Saving

    def save_state_and_result(self) -> None:
        """Save the player's state, and the game's result if it has just ended for the first time."""
        if self.run.ended is not None and not self.counted:
            self._save_result()
        self._session.save()

    def _save_moves(self, seconds: float, moves: list[Move]) -> None:
        session = self._session
        if session.ticket_tracker:
            session.ticket_tracker.log_moves("", seconds, moves, session.state.last_input)
        elif session.player:
            session.save()

    def _save_result(self) -> None:
        session = self._session
        self.counted = True
        self.unranked = self.unranked or self._why_unranked()
        session.hub.singleton(GameArchive).save_run(
            session,
            self.run,
            session.player.name if session.player else GUEST_IN_A_RECORD,
            self.category,
            ranking=self.ranking if self.is_ranked_win else None,
            ranking_if_named=self.ranking if self._lacks_only_a_name else None,
            no_guess=self.no_guess,
            day=self.day,
        )

    def snapshot(self) -> SoloSnapshot | None:
        """Return a copy of the game and its standing, or None if it is over and nothing will show it again.

        A page or a client that redials shows its finished game, and the moves that can follow it. A game past
        the daily allowance has no copy, because `review` needs its record, which only the session holds.
        """
        if self.run.is_over and (self._session.state.unlisted or not self._session.may_redial):
            return None
        return SoloSnapshot(
            self.run.snapshot(),
            self.no_guess,
            self.category,
            self.day,
            self.unranked,
            self.counted,
            self.number,
        )

    @classmethod
    def restore(cls, session: Session, snapshot: SoloSnapshot) -> "SoloResultRecorder":
        """Return a recorder and its run, going on from `snapshot`."""
        clock = session.hub.clock
        unranked = snapshot.unranked
        is_over = snapshot.run.game.state is not GameStatus.PLAYING
        if not (unranked or is_over) and snapshot.run.is_clock_unreliable(
            clock.epoch, clock.now(), clock.wall_time_offset()
        ):
            unranked = UnrankedReason.CLOCK_CHANGED
        run = Run.restore(clock, snapshot.run, clock_stood_still=is_over)
        recorder = cls(
            session,
            run,
            snapshot.category,
            no_guess=snapshot.no_guess,
            day=snapshot.day,
            number=snapshot.number,
            unranked=unranked,
        )
        recorder.counted = snapshot.counted
        return recorder
