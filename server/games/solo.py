"""A classic game played alone."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from ..engine.classic import Blast, ClassicGame, Effect, Layout, Move
from ..engine.grid import Cell
from ..engine.level import Level
from ..play import thinking
from ..play.activity import Activity
from ..play.events.base import Event
from ..play.events.games import BoardCode, DailySetAside, Lost, NotSaved, Won
from ..play.events.learning import AfterLoss, Judged, Recorded, Undone
from ..play.keeping.archive import Archive
from ..play.keeping.data import SavedGame
from ..play.keeping.rankings import FROM_CODE, category_of, daily_ranking, is_secret_day
from ..play.keeping.record import Record
from ..play.language.grammar import read_moves
from ..play.language.notation import PRESET_NAMES, level_name
from ..play.ports import Clock, StoreError
from ..play.refusals import Cause, RefusedError
from ..play.replies import MOVED, Outcome, Reply, settled
from ..play.run import Run
from ..play.scene import Action, Scene
from ..play.session import Session
from ..solver.verdict import UNJUDGED, Attempt, Critique, criticise
from .solo_keys import keys_for

QUICKEST_RANKED_SECONDS = 1.0
CLOCK_TOLERANCE_SECONDS = 0.05
_NO_NAME = "you have no name. Type name NAME now, and it ranks"
_KNOWN = "it was played from a code or a record"
WORTH_KEEPING_SECONDS = 30  # `n` asks before it gives up a game that has run this long


class Solo(Activity):
    """One run, and whether it ranks. Each change is saved, and its end is counted."""

    __slots__ = (
        "_actions",
        "_doubts",
        "_session",
        "_stage",
        "category",
        "counted",
        "day",
        "no_guess",
        "run",
        "title",
        "unranked",
    )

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
        self.title = daily_ranking(day) if day else self._settings
        self._stage = object()
        self._doubts: tuple[object, ...] | None = None
        self._actions: tuple[Action, ...] = ()
        run.on_change = self._keep

    @classmethod
    def fresh(cls, session: Session, level: Level, no_guess: bool) -> "Solo":
        return cls(
            session, Run(session.hub.clock, ClassicGame(level)), no_guess, category_of(level, no_guess)
        )

    @classmethod
    def from_code(cls, session: Session, level: Level, layout: Layout) -> "Solo":
        run = Run(session.hub.clock, ClassicGame.opened_at_first(level, layout))
        return cls(session, run, no_guess=False, category=FROM_CODE, unranked=_KNOWN)

    @classmethod
    def from_record(cls, session: Session, record: Record, step: int = 0) -> "Solo":
        """Its board from the start, or else with its first `step` moves already played."""
        if not step:
            return cls.from_code(session, record.level, record.layout)
        clock, log = session.hub.clock, record.log.first(step)
        run = Run(clock, record.game_at(step), started=clock.now() - list(log)[-1].seconds)
        run.log, run.pre_opened = log, record.pre_opened
        return cls(session, run, no_guess=False, category=FROM_CODE, unranked=_KNOWN)

    @classmethod
    def restore(cls, session: Session, saved: SavedGame) -> "Solo":
        saved = _on_this_clock(saved, session.hub.clock)
        run = Run(session.hub.clock, saved.game.copy(), saved.started, saved.turns)
        run.log = None if saved.log is None else saved.log.copy()
        run.pre_opened, run.record_id, run.paused = saved.pre_opened, saved.record_id, saved.paused
        solo = cls(session, run, saved.no_guess, saved.category, saved.day, saved.unranked)
        solo.counted = saved.counted
        return solo

    def begin(self, *introduction: Event) -> Outcome:
        left = self._session.begin(self)
        if self.run.over:
            self._keep()
            return self._won_by_its_opening(left)
        return Reply(left, *introduction, self._session.instructions(), look=True)

    async def _won_by_its_opening(self, left: Event | None) -> Reply:
        return Reply(left, *(await self._sum_up(None, is_first_end=True)).events, look=True)

    # Playing

    def handle(self, line: str) -> Outcome | None:
        game = self.run.game
        if (moves := read_moves(game.level.grid, line)) is None:
            return None
        self.require_in_play()
        if not game.layout and (first := game.first_dig(moves)) is not None:
            return self._lay_mines_and_play(first, moves)
        return self._play(moves)

    def require_in_play(self) -> None:
        if self.run.paused is not None:
            raise RefusedError(Cause.PAUSED, "The game is paused. Type resume to go on.")
        if self.run.ended is not None:
            raise RefusedError(
                Cause.GAME_OVER, f"This game is over. For another, type play {self._settings}."
            )

    async def _lay_mines_and_play(self, first: Cell, moves: Sequence[Move]) -> Reply:
        game, random = self.run.game, self._session.board_random()
        if self.no_guess:
            game.layout = await thinking.no_guess_layout(self._session, game.level, random, first)
        else:
            game.layout = thinking.random_layout(game.level, first, random)
        return await settled(self._play(moves))

    def _play(self, moves: Sequence[Move]) -> Outcome:
        was_counted = self.counted
        effect = self.run.play(moves)
        if self.run.ended is not None:
            return self._sum_up(effect, is_first_end=not was_counted)
        remark = self.run.remark(moves, effect)
        return Reply(remark, look=True) if remark else MOVED

    async def _sum_up(self, last: Effect | None, is_first_end: bool) -> Reply:
        run, saved = self.run, await self._session.saved()
        told: list[Event | None]
        if last and last.blast:
            onward = AfterLoss(
                run.game.field.bbbv(run.game.opened), run.bbbv or 0, self._onward(), is_first_end
            )
            told = [Lost(last.blast), await self._judge(last.blast, last.played[-1]), onward, run.figures()]
        else:
            recorded = Recorded(run.record_id) if run.record_id and is_first_end else None
            told = [await self.win(saved), run.figures(), recorded]
        code = run.board(self._is_secret()).code
        return Reply(*told, None if saved else NotSaved(), BoardCode(code) if code else None, look=True)

    def _onward(self) -> tuple[str, ...]:
        """The commands that can follow this loss."""
        run, public = self.run, not self._is_secret()
        works = {"retry": public, "undo": public and run.log is not None, "review": run.record_id}
        return tuple(command for command in works if works[command])

    async def _judge(self, blast: Blast, move: Move) -> Judged:
        attempt = Attempt.of(blast.before, self.run.game.flags, move.cell)
        try:
            return Judged(await thinking.think(self._session, partial(criticise, attempt)))
        except RefusedError:
            return Judged(Critique(attempt, UNJUDGED))

    async def win(self, saved: bool) -> Won:
        """With its place, if it ranks and is on the disk."""
        player, best = self._session.player, None
        if player and saved and self._ranks():
            with suppress(StoreError):
                best = next(iter(await self._session.hub.store.scores(self._ranking, 0, player)), None)
        return Won(self.unranked, self._ranking, best, is_best=bool(best and best.ended == self.run.ended))

    def leave(self) -> Event | None:
        """Leaving a begun game is a loss, but a daily waits until a later one is opened."""
        if self.day and not self.run.over:
            self._session.set_aside = self.saved()
            return DailySetAside() if self._is_secret() else None
        if self.run.started is not None:
            self.run.resign()
        return None

    # Second chances

    def pause(self) -> None:
        self.require_in_play()
        self.unrank("you paused it")
        self.run.pause()

    def undo(self) -> Undone:
        was_lost = self.run.over and not self.run.won
        if was_lost:
            self._require_public()
        else:
            self.require_in_play()
        if not (moves := self.run.undo()):
            raise RefusedError(Cause.NO_UNDO, "There is no move that can be taken back.")
        self.unranked = "you used undo"
        self._keep()
        return Undone(moves, was_lost)

    def again(self) -> "Solo":
        """A new game on this board."""
        self._require_public()
        assert self.run.game.layout
        return Solo.from_code(self._session, self.run.game.level, self.run.game.layout)

    def _require_public(self) -> None:
        if self._is_secret():
            raise RefusedError(Cause.SECRET, "Not on today's daily: its board is secret until midnight UTC.")

    # Showing

    def scene(self) -> Scene:
        if self.run.ended is None:
            board = self.run.board()
            status = (
                "paused" if board.paused else "unranked" if self.unranked and self._session.player else ""
            )
        else:
            board = self.run.board(self._is_secret(), self._ranks())
            status = board.state
        is_daily, ticking = self.day is not None, board.ticking
        doubts = (
            board.state,
            board.paused,
            ticking or board.paused,
            is_daily or board.seconds >= WORTH_KEEPING_SECONDS,
            ticking and not self.unranked and self._session.player is not None,
            ticking and not self.unranked and is_daily,
        )
        if doubts != self._doubts:
            self._doubts, self._actions = doubts, keys_for(self._settings, is_daily, *doubts)
        takes_moves = self.run.ended is None and not board.paused
        return Scene(self._stage, self.title, self._actions, board, takes_moves, status)

    @property
    def _settings(self) -> str:
        is_random = not self.no_guess and self.category != FROM_CODE
        return level_name(self.run.game.level) + (" random" if is_random else "")

    def _is_secret(self) -> bool:
        return is_secret_day(self.day, self._session.hub.clock.today())

    # Keeping and ranking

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

    def unrank(self, reason: str) -> None:
        if not (self.run.over or self.unranked):
            self.unranked = reason
            self._keep()

    def rank_now_named(self) -> bool:
        """Rank a guest's win that lacked only a name, before their book passes to it."""
        book = self._session.guest_book
        if not (book and self.run.won and self.unranked == _NO_NAME):
            return False
        self.unranked = None
        book.amend(lambda result: result.is_solo, ranking=self._ranking)
        return True

    def _keep(self) -> None:
        session = self._session
        if self.run.ended is not None and not self.counted:
            self.counted, self.unranked = True, self.unranked or self._why_unranked()
            ranking = self._ranking if self._ranks() else None
            name = session.player.name if session.player else "a guest"
            session.hub.shared(Archive).keep(
                session, self.run, name, self.category, ranking, self.no_guess, self.day
            )
        session.save()

    @property
    def _ranking(self) -> str:
        return daily_ranking(self.day) if self.day else self.category

    def _ranks(self) -> bool:
        return self.run.won and not self.unranked

    def _why_unranked(self) -> str | None:
        if self.run.game.level not in PRESET_NAMES:
            return "only the preset levels rank"
        if self.run.turns <= 1:
            return "it took only one line of moves"
        if self.run.seconds < QUICKEST_RANKED_SECONDS:
            return "it took under a second"
        return None if self._session.player else _NO_NAME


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
