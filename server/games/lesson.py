"""Lessons: tiny boards on which only a move that is proved gets played."""

from typing import Self

from ..engine.classic import ClassicGame, MineLayout, Move, MoveKind
from ..engine.grid import to_cell_set
from ..engine.level import Level
from ..engine.minefield import Minefield
from ..play.activity import Activity
from ..play.events.base import Event
from ..play.events.learning import LessonShown, LessonTopic, UnprovenDigRefused, UnprovenFlagRefused
from ..play.language.grammar import read_moves
from ..play.message import Offer
from ..play.persistence.snapshots import PlainSnapshot, RunSnapshot
from ..play.refusals import ErrorCode, RefusedError
from ..play.replies import Reply
from ..play.run import Run
from ..play.scene import Action, Scene
from ..play.session import Session
from ..play.shortcuts import HINT, MENU, with_standard_keys
from ..solver.budget import WorkBudget
from ..solver.proofs.prover import find_proof
from ..solver.review import dig_attempt_for
from ..solver.verdict import MoveVerdict, critique_move

# `o` is open, `.` is hidden and safe, and `*` is a hidden mine.
LESSONS = {
    LessonTopic.NUMBERS: (".*oooo", "oooooo", "oooooo", "oooooo", "oooo*."),
    LessonTopic.CHORDS: ("..*ooo", "*ooooo", "oooooo", "ooooo*", "ooo**."),
    LessonTopic.ONE_ONE: (".*..*.", "oooooo", "oooooo"),
    LessonTopic.ONE_TWO: ("*.**.*", "oooooo", "oooooo"),
    LessonTopic.ONE_TWO_ONE: (".*.*.", "ooooo", "ooooo"),
    LessonTopic.MINE_COUNT: ("..*oo", ".*ooo", "*o*oo", "ooooo", "ooooo"),
}

_NEXT = Action("n", "next lesson", "learn")
_PLAY = Action("n", "play a game", "play")


class Lesson(Activity):
    """A lesson, which is done when every safe cell is open. A wrong move is explained, and not played."""

    def __init__(self, session: Session, number: int, run: Run | None = None) -> None:
        self._session = session
        self.number = number
        self._subject = list(LESSONS)[number - 1]
        self.run = run or Run(session.hub.clock, _game_from(LESSONS[self._subject]))
        self.run.on_change = session.save
        self._scene_id = object()

    @property
    def is_last(self) -> bool:
        """Return whether this is the last lesson, which a real board follows."""
        return self.number == len(LESSONS)

    @property
    def is_finished(self) -> bool:
        return self.run.is_over

    def snapshot(self) -> PlainSnapshot | None:
        if self.is_finished and not self._session.may_redial:
            return None
        return PlainSnapshot("Lesson", {"number": self.number, "run": self.run.snapshot().pack()})

    @classmethod
    def restore(cls, session: Session, snapshot: PlainSnapshot) -> Self:
        values = snapshot.values
        run = Run.restore(session.hub.clock, RunSnapshot.unpack(values["run"]), clock_stood_still=True)
        return cls(session, values["number"], run)

    def play_input_line(self, line: str) -> Reply | None:
        run = self.run
        if (moves := read_moves(run.game.level.grid, line)) is None:
            return None
        self._require_in_play()
        trial = run.game.copy()
        allowed: list[Move] = []
        objection = None
        for move in trial.copy().play(moves).played:
            if objection := _objection(trial, move):
                break
            allowed += trial.play([move]).played
        effect = run.play(allowed)
        if run.is_over:
            self._session.update_learning(lesson=self.number % len(LESSONS) + 1)
        return Reply(objection or run.feedback_for(moves, effect), look=True)

    def require_run_for_hints(self) -> Run:
        self._require_in_play()
        return self.run

    def _require_in_play(self) -> None:
        if self.run.is_over:
            onward = self._onward()
            offer = Offer(onward.label.capitalize(), onward.command)
            raise RefusedError(ErrorCode.GAME_OVER, "This lesson is done.", offer)

    def scene(self) -> Scene:
        done = self.run.is_over
        count = len(LESSONS)
        return Scene(
            self._scene_id,
            f"lesson {self.number} of {count}",
            with_standard_keys(self._onward() if done else HINT, MENU),
            # A lesson is not timed.
            self.run.visible_board(secret=True)._replace(seconds=0.0, ticking=False),
            takes_moves=not done,
            caption=LessonShown(self._subject, self.number, count, done),
        )

    def _onward(self) -> Action:
        return _PLAY if self.is_last else _NEXT


def _objection(game: ClassicGame, move: Move) -> Event | None:
    """Return why a move is not proved, or None if it is. The boards are small enough to solve on the loop."""
    if move.verb is MoveKind.DIG:
        critique = critique_move(dig_attempt_for(game, move), WorkBudget())
        return None if critique.judgement.verdict is MoveVerdict.SAFE else UnprovenDigRefused(critique)
    position = game.visible_position()
    cell = 1 << move.cell
    if move.verb is MoveKind.UNFLAG or find_proof(position, cell, WorkBudget(), mine=True):
        return None
    return UnprovenFlagRefused(position.grid, move.cell, find_proof(position, cell, WorkBudget()))


def _game_from(rows: tuple[str, ...]) -> ClassicGame:
    level = Level(len(rows[0]), len(rows), "".join(rows).count("*"))
    signs = {level.grid.cell_at(y, x): sign for y, row in enumerate(rows) for x, sign in enumerate(row)}
    mines, opened = (to_cell_set(cell for cell in signs if signs[cell] == sign) for sign in "*o")
    return ClassicGame(
        level, MineLayout(Minefield(level.grid, mines), opened.bit_length() - 1), opened=opened
    )
