"""One classic game from its first cell to its end, whoever plays it."""

from collections.abc import Callable, Sequence

from ..engine.classic import ClassicGame, GameStatus, Move, MoveKind, MoveResult
from .board_rows import BoardRowCache
from .events.base import Event
from .events.games import GameEndStats, MineHit, NothingChanged, SkippedMove, SkipReason
from .interfaces import Clock
from .language.notation import format_board_code
from .move_log import MoveLog
from .persistence.snapshots import RunSnapshot
from .scene import BoardView
from .symbols import HIDDEN

# Past this many moves a cell, a game plays on without its log, so that endless flagging cannot fill memory.
MOST_MOVES_A_CELL = 4

_PLAYING = GameStatus.PLAYING  # A global is quicker than an enum's attribute, on a measured hot path.


class Run:
    """One classic game in play, with its clock and its log of moves.

    Solo games, races and co-op all play through one. `on_change` is called after every change, so whoever
    saves the game cannot forget to. If `on_moves` is set, it is called instead for a line of moves that
    neither starts nor ends the game.
    """

    __slots__ = (
        "_clock",
        "_offset_at_start",
        "_row_cache",
        "bbbv",
        "ended",
        "game",
        "lives_at_start",
        "log",
        "on_change",
        "on_moves",
        "paused",
        "pre_opened",
        "record_id",
        "started",
        "turns",
    )

    def __init__(self, clock: Clock, game: ClassicGame, started: float | None = None, turns: int = 0) -> None:
        self._clock = clock
        self.game = game
        self.started = started
        self._offset_at_start = clock.wall_time_offset()
        self.lives_at_start = game.lives + game.exploded.bit_count()
        self.pre_opened = bool(game.opened)  # The game opened its first cell, and not a move.
        self.record_id: str | None = None  # Set once the game is over and recorded.
        self.turns = turns  # The number of lines of moves played.
        self.log = None if game.moves else MoveLog()  # None when a log would not be whole.
        self.paused: float | None = None  # What the clock read when it was stopped.
        self.ended: float | None = None
        self.bbbv: int | None = None
        self.on_change: Callable[[], None] | None = None
        self.on_moves: Callable[[float, list[Move]], None] | None = None
        self._row_cache = BoardRowCache(game)
        self._start_or_stop_clock()

    def snapshot(self) -> RunSnapshot:
        """Return a copy of this run that later moves do not change."""
        log = None if self.log is None else self.log.copy()
        # A snapshot's times are by the wall clock, which another process shares.
        offset = self._offset_at_start
        # A named player's every move comes here, and positional arguments are the quickest.
        return RunSnapshot(
            self.game.copy(),
            log,
            self.turns,
            self.pre_opened,
            self.record_id,
            None if self.started is None else self.started + offset,
            self._clock.epoch + offset,
            self.paused,
            self.seconds,
        )

    @classmethod
    def restore(cls, clock: Clock, snapshot: RunSnapshot, *, clock_stood_still: bool = False) -> "Run":
        """Return a run that goes on from `snapshot`.

        The time since the snapshot counts, unless `clock_stood_still`, as a room's does during a restart.
        """
        now = clock.now()
        started = (
            now - snapshot.seconds
            if clock_stood_still
            else snapshot.start_time(clock.epoch, now, clock.wall_time_offset())
        )
        run = cls(clock, snapshot.game.copy(), started, snapshot.turns)
        run.log = None if snapshot.log is None else snapshot.log.copy()
        run.pre_opened = snapshot.pre_opened
        run.record_id = snapshot.record_id
        run.paused = snapshot.paused
        if run.is_over:
            run.ended = now
        return run

    @property
    def is_over(self) -> bool:
        """Return whether the game has been won or lost."""
        return self.ended is not None

    @property
    def won(self) -> bool:
        return self.game.state is GameStatus.WON

    @property
    def seconds(self) -> float:
        """Return the time on the game's clock, to the millisecond."""
        if self.paused is not None:
            return self.paused
        if self.started is None:
            return 0.0
        elapsed = (self._clock.now() if self.ended is None else self.ended) - self.started
        return round(elapsed * 1000) / 1000 if elapsed > 0 else 0.0

    @property
    def end_timestamp(self) -> float:
        """Return when the game ended, as Unix time by the wall clock."""
        assert self.ended is not None
        return self.ended + self._clock.wall_time_offset()

    @property
    def has_machine_slept(self) -> bool:
        """Return whether the machine has slept since the game began, which its clock has not counted."""
        return self._clock.wall_time_offset() > self._offset_at_start

    def play(self, moves: Sequence[Move]) -> MoveResult:
        """Play one line of moves, update the clock and the log, and return what the moves did."""
        effect = self.game.play(moves)
        if played := effect.played:
            self.turns += 1
            had_started = self.started is not None
            self._start_or_stop_clock()
            seconds = self.seconds
            self._log(seconds, played)
            if self.on_moves and had_started and self.ended is None:
                self.on_moves(seconds, played)
            elif self.on_change:
                self.on_change()
        return effect

    def reapply_saved_line(self, seconds: float, moves: list[Move]) -> None:
        """Play a saved line of moves again, after a restart. No such line ends a game."""
        for move in moves:
            self.game.play([move])
        if self.game.state is not _PLAYING:
            raise ValueError("the moves are not this game's")
        self.turns += 1
        self._log(seconds, moves)

    def advance_clock(self, seconds: float) -> None:
        """Add time to the game's clock, if it is running."""
        if self.started is not None and not self.is_over:
            self.started -= seconds

    def resign(self) -> None:
        """End the game as a loss, unless it is over already."""
        if not self.is_over:
            self._restart_clock()
            self.game.lives = 0
            self._start_or_stop_clock()
            self._changed()

    def pause(self) -> None:
        """Stop the game's clock, which also hides its board."""
        self.paused = self.seconds
        self._changed()

    def resume(self) -> None:
        """Start the clock again from where it was stopped."""
        self._restart_clock()
        self._changed()

    def undo(self) -> int:
        """Take back the last line of moves, but never the first cell, and return how many moves went."""
        game = self.game
        log = self.log
        if log is None:
            return 0
        digs = (number for number, step in enumerate(log, 1) if step.verb is MoveKind.DIG)
        if dropped := log.undo_last_line(keep=0 if self.pre_opened else next(digs, 0)):
            opened = game.layout.opening_cells if game.layout and self.pre_opened else 0
            self.game = log.replay_on(ClassicGame(game.level, game.layout, self.lives_at_start, opened))
            self.paused = self.seconds
            self.ended = None
            self.bbbv = None
            self.resume()  # The clock goes on from where a loss stopped it.
        return dropped

    def visible_board(self, secret: bool = False, ranked: bool = False) -> BoardView:
        """Return the board as a player may see it, with its counters and clock.

        While the layout is `secret`, the end of the game gives away neither its mines nor its code.
        """
        game = self.game
        state = _PLAYING
        revealed = 0
        code = None
        if self.paused is not None:
            level = game.level
            rows = (HIDDEN * level.width,) * level.height
            return BoardView(
                level, rows, state, 0, level.mines, game.lives, self.paused, ticking=False, paused=True
            )
        found = game.flags | game.exploded
        if self.ended is not None:
            state = game.state
            if game.layout and not secret:
                code = format_board_code(game.layout)
                revealed = 0 if self.won else game.field.mines
            if self.won:
                found = game.field.mines
            elif revealed:
                found &= revealed  # A flag that proved wrong found no mine.
        # A measured hot path: positional arguments are the quickest.
        return BoardView(
            game.level,
            self._row_cache.rows(game, revealed),
            state,
            game.opened.bit_count(),
            game.level.mines - found.bit_count(),
            game.lives,
            self.seconds,
            self.started is not None and self.ended is None,
            self.bbbv,
            code,
            ranked,
            self.record_id if self.ended is not None else None,
        )

    def feedback_for(self, moves: Sequence[Move], effect: MoveResult) -> Event | None:
        """Return the event that tells a player that their moves hit a mine or changed nothing, if so."""
        if effect.blast:
            return MineHit(effect.blast, self.game.lives, effect.played[-1].cell)
        if effect.played:
            return None
        return NothingChanged(
            self.game.level.grid, (self._why_skipped(moves[0]), self._why_skipped(moves[-1]))
        )

    def end_stats(self) -> GameEndStats:
        """Return the game's statistics: whether it was won, its time, its moves and its 3BV."""
        return GameEndStats(self.won, self.seconds, self.game.moves, self.bbbv or 0)

    def _why_skipped(self, move: Move) -> SkippedMove:
        game = self.game
        verb, cell = move
        if verb is MoveKind.SWEEP:
            return SkippedMove(SkipReason.NO_CHORDS)
        if game.exploded >> cell & 1:
            return SkippedMove(SkipReason.EXPLODED, cell)
        if verb is MoveKind.UNFLAG:
            return SkippedMove(SkipReason.NO_FLAG, cell)
        if game.flags >> cell & 1:
            return SkippedMove(SkipReason.FLAGGED, cell)
        flags = (game.level.grid.neighbours(cell) & (game.flags | game.exploded)).bit_count()
        clue = game.field.clue(cell)  # By now the cell can only be open.
        if verb is MoveKind.FLAG or clue in (0, flags):
            return SkippedMove(SkipReason.OPEN, cell)
        return SkippedMove(SkipReason.FLAG_COUNT, cell, clue, flags)

    def _restart_clock(self) -> None:
        if self.paused is not None and self.started is not None:
            self.started = self._clock.now() - self.paused
        self.paused = None

    def _changed(self) -> None:
        if self.on_change:
            self.on_change()

    def _log(self, seconds: float, played: list[Move]) -> None:
        level = self.game.level
        if self.game.moves > MOST_MOVES_A_CELL * level.width * level.height:
            self.log = None
        elif self.log is not None:
            self.log.add_line(seconds, played)

    def _start_or_stop_clock(self) -> None:
        """Start the clock once a cell is open, and stop it when the game ends."""
        if not self.game.opened or self.ended is not None:
            return
        if self.game.state is not _PLAYING:
            self.ended = self._clock.now()
            self.bbbv = self.game.field.bbbv()
        if self.started is None:
            self.started = self.ended or self._clock.now()
            self._offset_at_start = self._clock.wall_time_offset()
