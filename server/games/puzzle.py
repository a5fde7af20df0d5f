"""A puzzle: one position, in which the first dig decides."""

from functools import partial
from typing import Self

from ..engine.classic import ClassicGame, MineLayout, Move, MoveKind
from ..engine.grid import Cells
from ..play import jobs
from ..play.activity import Activity
from ..play.events.learning import PuzzleShown, PuzzleStatus
from ..play.language.grammar import read_moves
from ..play.message import Offer
from ..play.persistence.snapshots import PlainSnapshot, RunSnapshot
from ..play.refusals import ErrorCode, RefusedError
from ..play.replies import MOVED, Outcome, Reply
from ..play.run import Run
from ..play.scene import Action, Scene
from ..play.session import Session
from ..play.shortcuts import MENU, with_standard_keys
from ..solver.budget import WorkBudget
from ..solver.proofs.prover import find_proof
from ..solver.proofs.steps import Proof
from ..solver.puzzles import LEVELS, Puzzle, PuzzleDifficulty
from ..solver.review import dig_attempt_for
from ..solver.verdict import DigAttempt, MoveCritique, critique_move


class PuzzleGame(Activity):
    """A puzzle being played, in which the player must dig a cell that is provably safe.

    Any other dig fails, mine or not. It is not played, since the proof that follows needs the position.

    An open puzzle holds the player's streak, and only solving it gives the streak back. So the streak comes
    back wherever the puzzle does, and every way of losing the puzzle ends it.
    """

    kind = "puzzle"

    def __init__(
        self, session: Session, difficulty: PuzzleDifficulty, run: Run, answers: Cells, streak: int
    ) -> None:
        self._session = session
        self.difficulty = difficulty
        self.run = run
        self.run.on_change = session.save
        self._answers = answers
        self._streak = streak
        self._scene_id = object()
        self._state = PuzzleStatus.OPEN
        self._answer: MoveCritique | None = None
        self._proof: Proof | None = None
        self._seconds = 0.0

    @classmethod
    def create_for_player(cls, session: Session, difficulty: PuzzleDifficulty, puzzle: Puzzle) -> Self:
        """Return a new puzzle for the player, and move their streak into it."""
        layout = MineLayout(puzzle.field, puzzle.opened.bit_length() - 1)
        run = Run(session.hub.clock, ClassicGame(LEVELS[difficulty], layout, opened=puzzle.opened))
        game = cls(session, difficulty, run, puzzle.answers, session.state.learning.streak)
        session.update_learning(streak=0)
        return game

    @property
    def is_undecided(self) -> bool:
        """Return whether the dig that decides the puzzle is still to come."""
        return self._state is PuzzleStatus.OPEN

    @property
    def is_finished(self) -> bool:
        return not self.is_undecided

    def snapshot(self) -> PlainSnapshot | None:
        if self.is_finished and not self._session.may_redial:
            return None
        values = {
            "difficulty": self.difficulty,
            "run": self.run.snapshot().pack(),
            "answers": f"{self.run.game.level.grid.pack_cells(self._answers):x}",
            "streak": self._streak,
        }
        if self.is_finished:  # The proof is left out.
            values |= {"state": self._state, "seconds": self._seconds}
        return PlainSnapshot("PuzzleGame", values)

    @classmethod
    def restore(cls, session: Session, snapshot: PlainSnapshot) -> Self:
        values = snapshot.values
        run = Run.restore(session.hub.clock, RunSnapshot.unpack(values["run"]), clock_stood_still=True)
        answers = run.game.level.grid.unpack_cells(int(values["answers"], 16))
        game = cls(session, PuzzleDifficulty(values["difficulty"]), run, answers, values["streak"])
        game._state = PuzzleStatus(values.get("state", PuzzleStatus.OPEN))
        game._seconds = values.get("seconds", 0.0)
        return game

    def play_input_line(self, line: str) -> Outcome | None:
        run = self.run
        if (moves := read_moves(run.game.level.grid, line)) is None:
            return None
        if not self.is_undecided:
            raise RefusedError(
                ErrorCode.GAME_OVER,
                "This puzzle is over.",
                Offer("Next puzzle", f"puzzle {self.difficulty}", lead="For another"),
            )
        played = run.game.copy().play(moves).played
        dig = next((at for at, move in enumerate(played) if move.verb is MoveKind.DIG), None)
        if dig is None:
            remark = run.feedback_for(moves, run.play(moves))
            return Reply(remark, look=True) if remark else MOVED
        return self._decide(played[:dig], played[dig])

    async def _decide(self, flagging: list[Move], dig: Move) -> Reply:
        flagged = self.run.game.copy()
        flagged.play(flagging)
        attempt = dig_attempt_for(flagged, dig)
        solved = not attempt.targets & ~self._answers
        job = partial(_judge, attempt, attempt.targets if solved else self._answers)
        self._answer, self._proof = await jobs.run_inline_or_in_worker(self._session, job)
        self._state = PuzzleStatus.SOLVED if solved else PuzzleStatus.FAILED
        self._seconds = self.run.seconds
        self._streak = self._streak + 1 if solved else 0
        self._session.update_learning(streak=self._streak)
        self.run.play([*flagging, dig] if solved else flagging)
        return MOVED

    def require_run_for_hints(self) -> Run:
        raise RefusedError(ErrorCode.NO_ADVICE, "There are no hints or odds in a puzzle.")

    def scene(self) -> Scene:
        is_undecided = self.is_undecided
        board = self.run.visible_board(secret=True)
        streak = self._streak
        question = "Skip it, and end your streak?" if is_undecided and streak else ""
        another = Action(
            "n", "skip" if is_undecided else "next", f"puzzle {self.difficulty}", question, "another puzzle"
        )
        return Scene(
            self._scene_id,
            f"{self.difficulty} puzzle",
            with_standard_keys(another, MENU._replace(question=question)),
            board if is_undecided else board._replace(seconds=self._seconds, ticking=False),
            takes_moves=is_undecided,
            status="" if is_undecided else self._state,
            caption=PuzzleShown(self.difficulty, self._state, streak, self._answer, self._proof),
        )


def _judge(attempt: DigAttempt, safe: Cells, budget: WorkBudget) -> tuple[MoveCritique, Proof | None]:
    """Return the verdict on a dig, and the proof of one of the `safe` cells."""
    return critique_move(attempt, budget), find_proof(attempt.position, safe, budget)
