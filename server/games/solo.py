"""A classic game played alone."""

from collections.abc import Sequence
from functools import partial

from ..engine.classic import Blast, ClassicGame, Effect, Layout, Move
from ..engine.grid import Cell
from ..engine.level import Level
from ..play import jobs
from ..play.activity import Activity
from ..play.events.base import Event
from ..play.events.games import BoardCode, DailySetAside, Lost, NotSaved
from ..play.events.learning import AfterLoss, LossExplained, Recorded, Undone
from ..play.language.grammar import read_moves
from ..play.language.notation import level_name
from ..play.persistence.data import SavedGame
from ..play.persistence.rankings import FROM_CODE, category_of, daily_ranking
from ..play.persistence.record import Record
from ..play.refusals import ErrorCode, RefusedError
from ..play.replies import MOVED, Outcome, Reply, await_reply
from ..play.run import Run
from ..play.scene import Scene
from ..play.session import Session
from ..solver.verdict import UNJUDGED, Attempt, Critique, criticise
from .scorecard import Scorecard
from .solo_keys import MORE_FOR_A_GUEST, MORE_FOR_A_NAME, keys_for

_KNOWN = "it was played from a code or a record"


class Solo(Activity):
    """A run, its second chances, and the summing up. Its scorecard saves and ranks it."""

    __slots__ = ("_session", "_settings", "_stage", "_title", "card", "run")

    def __init__(self, session: Session, card: Scorecard) -> None:
        self._session, self.card, self.run = session, card, card.run
        is_random = not card.no_guess and card.category != FROM_CODE
        self._settings = level_name(card.run.game.level) + (" random" if is_random else "")
        self._title = daily_ranking(card.day) if card.day else self._settings
        self._stage = object()

    @classmethod
    def fresh(cls, session: Session, level: Level, no_guess: bool) -> "Solo":
        run = Run(session.hub.clock, ClassicGame(level))
        return cls(session, Scorecard(session, run, no_guess, category_of(level, no_guess)))

    @classmethod
    def from_code(cls, session: Session, level: Level, layout: Layout) -> "Solo":
        return cls._on_a_known_board(
            session, Run(session.hub.clock, ClassicGame.opened_at_first(level, layout))
        )

    @classmethod
    def from_record(cls, session: Session, record: Record, step: int = 0) -> "Solo":
        """Its board from the start, or else with its first `step` moves already played."""
        if not step:
            return cls.from_code(session, record.level, record.layout)
        clock, log = session.hub.clock, record.log.first(step)
        run = Run(clock, record.game_at(step), started=clock.now() - list(log)[-1].seconds)
        run.log, run.pre_opened = log, record.pre_opened
        return cls._on_a_known_board(session, run)

    @classmethod
    def _on_a_known_board(cls, session: Session, run: Run) -> "Solo":
        return cls(session, Scorecard(session, run, no_guess=False, category=FROM_CODE, unranked=_KNOWN))

    @classmethod
    def restore(cls, session: Session, saved: SavedGame) -> "Solo":
        return cls(session, Scorecard.restore(session, saved))

    def begin(self, *introduction: Event) -> Outcome:
        left = self._session.begin(self)
        if self.run.over:
            self.card.keep()
            return self._won_by_its_opening(left)
        return Reply(left, *introduction, self._session.instructions(), look=True)

    async def _won_by_its_opening(self, left: Event | None) -> Reply:
        return Reply(left, *(await self._sum_up(None, is_first_end=True)).events, look=True)

    # Playing

    def handle(self, line: str) -> Outcome | None:
        game = self.run.game
        if (moves := read_moves(game.level.grid, line)) is None:
            return None
        self._require_in_play()
        if not game.layout and (first := game.first_dig(moves)) is not None:
            return self._lay_mines_and_play(first, moves)
        return self._play(moves)

    def _require_in_play(self) -> None:
        if self.run.paused is not None:
            raise RefusedError(ErrorCode.PAUSED, "The game is paused. Type resume to go on.")
        if self.run.ended is not None:
            raise RefusedError(
                ErrorCode.GAME_OVER, f"This game is over. For another, type play {self._settings}."
            )

    async def _lay_mines_and_play(self, first: Cell, moves: Sequence[Move]) -> Reply:
        game, random = self.run.game, self._session.board_random()
        if self.card.no_guess:
            game.layout = await jobs.no_guess_layout(self._session, game.level, random, first)
        else:
            game.layout = jobs.random_layout(game.level, first, random)
        return await await_reply(self._play(moves))

    def _play(self, moves: Sequence[Move]) -> Outcome:
        was_counted = self.card.counted
        effect = self.run.play(moves)
        if self.run.ended is not None:
            return self._sum_up(effect, is_first_end=not was_counted)
        remark = self.run.feedback_for(moves, effect)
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
            told = [await self.card.win(saved), run.figures(), recorded]
        code = run.board(self.card.is_secret).code
        return Reply(*told, None if saved else NotSaved(), BoardCode(code) if code else None, look=True)

    def _onward(self) -> tuple[str, ...]:
        """The commands that can follow this loss."""
        run, public = self.run, not self.card.is_secret
        works = {"retry": public, "undo": public and run.log is not None, "review": run.record_id}
        return tuple(command for command in works if works[command])

    async def _judge(self, blast: Blast, move: Move) -> LossExplained:
        attempt = Attempt.of(blast.before, self.run.game.flags, move.cell)
        try:
            return LossExplained(
                await jobs.run_inline_or_in_worker(self._session, partial(criticise, attempt))
            )
        except RefusedError:
            return LossExplained(Critique(attempt, UNJUDGED))

    def leave(self) -> Event | None:
        """Leaving a begun game is a loss, but a daily waits until a later one is opened."""
        if self.card.day and not self.run.over:
            self._session.set_aside = self.saved()
            return DailySetAside() if self.card.is_secret else None
        if self.run.started is not None:
            self.run.resign()
        return None

    # Second chances

    def pause(self) -> None:
        self._require_in_play()
        self.unrank("you paused it")
        self.run.pause()

    def undo(self) -> Undone:
        was_lost = self.run.over and not self.run.won
        if was_lost:
            self._require_public()
        else:
            self._require_in_play()
        if not (moves := self.run.undo()):
            raise RefusedError(ErrorCode.NO_UNDO, "There is no move that can be taken back.")
        self.card.unranked = "you used undo"
        self.card.keep()
        return Undone(moves, was_lost)

    def again(self) -> "Solo":
        """A new game on this board."""
        self._require_public()
        assert self.run.game.layout
        return Solo.from_code(self._session, self.run.game.level, self.run.game.layout)

    def _require_public(self) -> None:
        if self.card.is_secret:
            raise RefusedError(
                ErrorCode.SECRET, "Not on today's daily: its board is secret until midnight UTC."
            )

    # Showing

    def scene(self) -> Scene:
        card, is_on = self.card, self.run.ended is None
        is_named = self._session.player is not None
        if is_on:
            board = self.run.board()
            status = "paused" if board.paused else "unranked" if card.unranked and is_named else ""
        else:
            board = self.run.board(card.is_secret, card.ranks)
            status = board.state
        keys = keys_for(board, self._settings, card.day is not None, is_named, not card.unranked)
        more = MORE_FOR_A_NAME if is_named else MORE_FOR_A_GUEST
        return Scene(self._stage, self._title, keys, board, is_on and not board.paused, status, more=more)

    # For the session and the commands

    def saved(self) -> SavedGame | None:
        return self.card.saved()

    def unrank(self, reason: str) -> bool:
        return self.card.unrank(reason)

    def run_to_advise(self) -> Run:
        self._require_in_play()
        return self.run
