"""A classic game played alone."""

from collections.abc import Sequence
from typing import ClassVar, Self

from ..engine.classic import ClassicGame, MineLayout, Move, MoveResult
from ..engine.grid import Cell
from ..engine.level import Level
from ..play import jobs
from ..play.activity import Activity
from ..play.events.base import Event
from ..play.events.games import BoardCodeShown, Lost, ResultNotSaved
from ..play.events.learning import LossSummary, MovesUndone, WinReplaySaved
from ..play.language.grammar import read_moves
from ..play.language.notation import BOARD_NUMBERS, level_name
from ..play.message import Offer
from ..play.persistence.data import UnrankedReason
from ..play.persistence.rankings import FROM_CODE, stats_category
from ..play.persistence.record import GameRecord
from ..play.persistence.snapshots import LoggedLine, SoloSnapshot
from ..play.refusals import ErrorCode, RefusedError
from ..play.replies import MOVED, Outcome, Reply, await_reply
from ..play.run import Run
from ..play.scene import Scene
from ..play.session import Session
from .result_recorder import SoloResultRecorder
from .solo_keys import MORE_FOR_A_GUEST, MORE_FOR_A_NAME, SoloKeyRules, solo_key_actions


class Solo(Activity):
    """A classic game played alone, with pause, undo and retry. A `SoloResultRecorder` saves and ranks it."""

    __slots__ = ("_last_result", "_scene_id", "_session", "_settings", "_title", "recorder", "run")
    key_rules: ClassVar[SoloKeyRules] = SoloKeyRules()
    kind = "solo"

    def __init__(self, session: Session, recorder: SoloResultRecorder, title: str = "") -> None:
        self._session = session
        self.recorder = recorder
        self.run = recorder.run
        is_random = not recorder.no_guess and recorder.category != FROM_CODE
        self._settings = level_name(recorder.run.game.level) + (" random" if is_random else "")
        self._title = title or self._settings
        if recorder.number:  # The new game after a numbered board is the next one.
            self._title += f" number {recorder.number}"
            self._settings += f" number {recorder.number % len(BOARD_NUMBERS) + 1}"
        self._scene_id = object()
        self._last_result: MoveResult | None = None  # This is set when a move ends the game.

    @classmethod
    def with_new_board(cls, session: Session, level: Level, *, no_guess: bool) -> "Solo":
        """Return a game whose mines are laid at the first dig."""
        run = Run(session.hub.clock, ClassicGame(level))
        return cls(
            session, SoloResultRecorder(session, run, stats_category(level, no_guess), no_guess=no_guess)
        )

    @classmethod
    def from_layout(cls, session: Session, level: Level, layout: MineLayout) -> "Solo":
        """Return an unranked game on a given board, with its first cell open."""
        return cls._on_a_known_board(
            session, Run(session.hub.clock, ClassicGame.with_first_cell_open(level, layout))
        )

    @classmethod
    def from_record(cls, session: Session, record: GameRecord, step: int = 0) -> "Solo":
        """Return an unranked game on a record's board, with its first `step` moves already played."""
        if not step:
            return cls.from_layout(session, record.level, record.layout)
        clock = session.hub.clock
        log = record.log.truncated_to(step)
        run = Run(clock, record.game_at(step), started=clock.now() - list(log)[-1].seconds)
        run.log = log
        run.pre_opened = record.pre_opened
        return cls._on_a_known_board(session, run)

    @classmethod
    def _on_a_known_board(cls, session: Session, run: Run) -> "Solo":
        return cls(
            session,
            SoloResultRecorder(session, run, FROM_CODE, no_guess=False, unranked=UnrankedReason.KNOWN_BOARD),
        )

    @classmethod
    def restore(cls, session: Session, snapshot: SoloSnapshot) -> Self:
        return cls(session, SoloResultRecorder.restore(session, snapshot))

    def snapshot(self) -> SoloSnapshot | None:
        return self.recorder.snapshot()

    def reapply_saved_moves(self, lines: Sequence[LoggedLine]) -> None:
        for _, seconds, moves, _ in lines:
            self.run.reapply_saved_line(seconds, moves)

    def start_as_activity(self, *introduction: Event) -> Outcome:
        """Make this game the player's activity, and return the reply that opens it."""
        left = self._session.switch_activity(self)
        if self.run.is_over:
            self.recorder.save_state_and_result()
            return self._won_by_its_opening(left)
        return Reply(left, *introduction, self._session.take_move_instructions(), look=True)

    async def _won_by_its_opening(self, left: Event | None) -> Reply:
        return Reply(left, *(await self._sum_up(None, is_first_end=True)).events, look=True)

    # Playing

    def play_input_line(self, line: str) -> Outcome | None:
        game = self.run.game
        if (moves := read_moves(game.level.grid, line)) is None:
            return None
        self._require_in_play()
        if not game.layout and (first := game.first_cell_dug_by(moves)) is not None:
            return self._lay_mines_and_play(first, moves)
        return self._play(moves)

    def _require_in_play(self) -> None:
        if self.run.paused is not None:
            raise RefusedError(ErrorCode.PAUSED, "The game is paused.", Offer("Resume", "resume", "to go on"))
        if self.run.ended is not None:
            raise RefusedError(
                ErrorCode.GAME_OVER,
                "This game is over.",
                Offer("New game", f"play {self._settings}", lead="For another"),
            )

    async def _lay_mines_and_play(self, first: Cell, moves: Sequence[Move]) -> Reply:
        game = self.run.game
        random = self._session.board_random()
        if self.recorder.no_guess:
            game.layout = await jobs.no_guess_layout(self._session, game.level, random, first)
        else:
            game.layout = jobs.random_layout(game.level, first, random)
        return await await_reply(self._play(moves))

    def _play(self, moves: Sequence[Move]) -> Outcome:
        was_counted = self.recorder.counted
        effect = self.run.play(moves)
        if self.run.ended is not None:
            self._last_result = effect
            return self._sum_up(effect, is_first_end=not was_counted)
        remark = self.run.feedback_for(moves, effect)
        return Reply(remark, look=True) if remark else MOVED

    async def _sum_up(self, last: MoveResult | None, *, is_first_end: bool) -> Reply:
        """Return the reply to the move that ended the game, once its result is on the disk."""
        run = self.run
        saved = await self._session.flush()
        told: list[Event | None]
        if last and last.blast:
            onward = LossSummary(
                run.game.field.bbbv(run.game.opened), run.bbbv or 0, self._onward(), is_first_end
            )
            why = await jobs.explain_loss(self._session, last.blast, run.game.flags, last.played[-1].cell)
            told = [Lost(last.blast), why, onward, run.end_stats()]
        else:
            recorded = WinReplaySaved(run.record_id) if run.record_id and is_first_end else None
            told = [await self.recorder.build_win_event(saved=saved), run.end_stats(), recorded]
        board = run.visible_board(self.is_secret)._replace(saved=self._session.is_latest_result_saved())
        code = board.share_code
        return Reply(
            *told, None if saved else ResultNotSaved(), BoardCodeShown(code) if code else None, look=True
        )

    async def repeat_ending(self) -> tuple[Event, ...]:
        if self.run.won:
            return (await self._sum_up(None, is_first_end=False)).events
        if self.run.is_over and self._last_result:  # A restart forgets the losing move's result.
            return (await self._sum_up(self._last_result, is_first_end=False)).events
        return ()

    def _onward(self) -> tuple[str, ...]:
        """Return the commands that can follow this loss."""
        run = self.run
        public = not self.is_secret
        works = {"retry": public, "undo": public and run.log is not None, "review": run.record_id}
        return tuple(command for command in works if works[command])

    def give_up(self) -> Event | None:
        """Count a game that has begun as lost."""
        if self.run.started is not None:
            self.run.resign()
        return None

    # Second chances

    def pause(self) -> None:
        """Stop the clock and hide the board, which unranks the game."""
        self._require_in_play()
        self.unrank(UnrankedReason.PAUSED)
        self.run.pause()

    def undo(self) -> MovesUndone:
        """Take back the last line of moves, even a losing one, which unranks the game."""
        was_lost = self.run.is_over and not self.run.won
        if was_lost:
            self._require_public()
        else:
            self._require_in_play()
        if not (moves := self.run.undo()):
            raise RefusedError(ErrorCode.NO_UNDO, "There is no move that can be taken back.")
        self.recorder.unranked = UnrankedReason.UNDO
        self.recorder.save_state_and_result()
        return MovesUndone(moves, was_lost)

    def with_same_board(self) -> "Solo":
        """Return a new, unranked game on this game's board."""
        self._require_public()
        assert self.run.game.layout
        return Solo.from_layout(self._session, self.run.game.level, self.run.game.layout)

    @property
    def is_secret(self) -> bool:
        """Return whether the board's mines and code must stay hidden even after the game ends."""
        return False

    def _require_public(self) -> None:
        """Refuse a second chance that would give a secret board away. Only a subclass has such boards."""

    # Showing

    def scene(self) -> Scene:
        recorder = self.recorder
        is_on = self.run.ended is None
        is_named = self._session.player is not None
        if is_on:
            board = self.run.visible_board()
            status = "unranked" if recorder.unranked and is_named else ""
            if board.paused:
                status = "paused"
        else:
            board = self.run.visible_board(secret=self.is_secret, ranked=recorder.is_ranked_win)
            board = board._replace(saved=self._session.is_latest_result_saved())
            status = board.state
        keys = solo_key_actions(
            board, self._settings, self.key_rules, is_named=is_named, can_rank=not recorder.unranked
        )
        more = MORE_FOR_A_NAME if is_named else MORE_FOR_A_GUEST
        return Scene(self._scene_id, self._title, keys, board, is_on and not board.paused, status, more)

    # For the session and the commands

    @property
    def is_finished(self) -> bool:
        return self.run.is_over

    @property
    def is_solo_game_running(self) -> bool:
        return self.run.started is not None and not self.run.is_over

    def is_on_layout(self, layout: MineLayout) -> bool:
        return self.run.game.layout == layout

    def unrank(self, reason: UnrankedReason) -> bool:
        return self.recorder.unrank(reason)

    def rank_win_after_naming(self) -> SoloResultRecorder | None:
        return self.recorder if self.recorder.rank_win_after_naming() else None

    def require_run_for_hints(self) -> Run:
        self._require_in_play()
        return self.run
