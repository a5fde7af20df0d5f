"""A classic game played alone."""

from collections.abc import Sequence
from contextlib import suppress

from ..engine.classic import Blast, ClassicGame, Layout, Move
from ..engine.grid import Cell
from ..engine.level import Level
from ..play import thinking
from ..play.activity import Activity
from ..play.events.base import Event
from ..play.events.games import BoardCode, Lost, NotSaved, Won
from ..play.grammar import read_moves
from ..play.notation import PRESET_NAMES, level_name
from ..play.rankings import FROM_CODE, category_of, daily_ranking
from ..play.records import Result, SavedGame
from ..play.refusals import Cause, RefusedError
from ..play.replies import MOVED, Outcome, Reply
from ..play.run import Run
from ..play.scene import Action, Scene
from ..play.session import Session
from ..play.shortcuts import HINT, ODDS, with_shortcuts

QUICKEST_RANKED_SECONDS = 1.0
WORTH_KEEPING_SECONDS = 30  # `n` asks before it gives up a game that has run this long


class Solo(Activity):
    """One run, and whether it ranks. Each change is saved, and its end is counted."""

    __slots__ = (
        "_actions",
        "_doubts",
        "_session",
        "_stage",
        "category",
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
        self.title = daily_ranking(day) if day else self._settings
        self._stage = object()
        self._doubts: tuple[bool, bool] | None = None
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
        return cls(session, run, no_guess=False, category=FROM_CODE, unranked="it was played from a code")

    @classmethod
    def restore(cls, session: Session, saved: SavedGame) -> "Solo":
        run = Run(session.hub.clock, saved.game.copy(), saved.started, saved.turns)
        return cls(session, run, saved.no_guess, saved.category, saved.day, saved.unranked)

    def begin(self, *introduction: Event) -> Outcome:
        self._session.begin(self)
        reply = Reply(*introduction, self._session.instructions(), look=True)
        if not self.run.over:
            return reply
        self._keep()  # its opening has won it
        return self._sum_up(None)

    # Playing

    def handle(self, line: str) -> Outcome | None:
        game = self.run.game
        if (moves := read_moves(game.level.grid, line)) is None:
            return None
        self.require_unfinished()
        if not game.layout and (first := game.first_dig(moves)) is not None:
            return self._lay_mines_and_play(first, moves)
        return self._play(moves)

    def require_unfinished(self) -> None:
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
        outcome = self._play(moves)
        return outcome if isinstance(outcome, Reply) else await outcome

    def _play(self, moves: Sequence[Move]) -> Outcome:
        effect = self.run.play(moves)
        if self.run.ended is not None:
            return self._sum_up(effect.blast)
        remark = self.run.remark(moves, effect)
        return Reply(remark, look=True) if remark else MOVED

    async def _sum_up(self, blast: Blast | None) -> Reply:
        verdict: Event = Won(self.category, self.unranked)
        if blast:
            verdict = Lost(blast, None)
            with suppress(RefusedError):
                verdict = Lost(blast, await thinking.find_hint(self._session, blast.before))
        warning = None if await self._session.saved() else NotSaved()
        code = self.run.board(self._is_secret()).code
        return Reply(verdict, self.run.figures(), warning, BoardCode(code) if code else None, look=True)

    def leave(self) -> None:
        """Leaving a begun game is a loss."""
        if self.run.started is not None:
            self.run.resign()

    # Showing

    def scene(self) -> Scene:
        if self.run.ended is None:
            board = self.run.board()
            status = "unranked" if self.unranked and self._session.player else ""
        else:
            board = self.run.board(self._is_secret(), self._ranks())
            status = board.state
        doubts = (
            board.ticking and (self.day is not None or board.seconds >= WORTH_KEEPING_SECONDS),
            board.ticking,
        )
        if doubts != self._doubts:
            self._doubts, self._actions = doubts, self._offer(*doubts)
        return Scene(self._stage, self.title, self._actions, board, True, status)

    def _offer(self, doubt_new: bool, doubt_leaving: bool) -> tuple[Action, ...]:
        question = "Give up this game?"
        another = Action("n", "new", f"play {self._settings}", question * doubt_new)
        return with_shortcuts(HINT, ODDS, another, Action("m", "menu", "leave", question * doubt_leaving))

    @property
    def _settings(self) -> str:
        is_random = not self.no_guess and self.category != FROM_CODE
        return level_name(self.run.game.level) + (" random" if is_random else "")

    def _is_secret(self) -> bool:
        return self.day is not None and self.day >= self._session.hub.clock.today()

    # Keeping and ranking

    def saved(self) -> SavedGame | None:
        run = self.run
        if run.over:
            return None
        return SavedGame(
            run.game.copy(), self.no_guess, self.category, self.day, run.started, run.turns, self.unranked
        )

    def unrank(self, reason: str) -> None:
        if not (self.run.over or self.unranked):
            self.unranked = reason
            self._keep()

    def _keep(self) -> None:
        run = self.run
        if run.ended is not None:
            self.unranked = self.unranked or self._why_unranked()
            ranking = (daily_ranking(self.day) if self.day else self.category) if self._ranks() else None
            self._session.record(
                Result(self.category, run.won, run.seconds, run.bbbv or 0, run.ended, ranking)
            )
        self._session.save()

    def _ranks(self) -> bool:
        return self.run.won and not self.unranked

    def _why_unranked(self) -> str | None:
        if self.run.game.level not in PRESET_NAMES:
            return "only the preset levels rank"
        if self.run.turns <= 1:
            return "it took only one line of moves"
        if self.run.seconds < QUICKEST_RANKED_SECONDS:
            return "it took under a second"
        return None if self._session.player else "you have no name. Type name NAME before your next win"
