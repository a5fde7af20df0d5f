"""A puzzle: one position, in which the first dig decides."""

from functools import partial

from ..engine.classic import ClassicGame, MineLayout, Move, Verb
from ..play import jobs
from ..play.activity import Activity
from ..play.events.learning import PuzzleShown, PuzzleState
from ..play.language.grammar import read_moves
from ..play.message import Offer
from ..play.refusals import ErrorCode, RefusedError
from ..play.replies import MOVED, Outcome, Reply
from ..play.run import Run
from ..play.scene import Action, Scene
from ..play.session import Session
from ..play.shortcuts import MENU, with_shortcuts
from ..solver.budget import Budget
from ..solver.proofs.prover import find_proof
from ..solver.proofs.steps import Proof
from ..solver.puzzles import LEVELS, Puzzle, PuzzleDifficulty
from ..solver.review import dig_attempt_for
from ..solver.verdict import DigAttempt, MoveCritique, judge_and_explain


class PuzzleGame(Activity):
    """A puzzle being played, in which the player must dig a cell that is provably safe.

    Any other dig fails, mine or not. It is not played, since the proof that follows needs the position.
    """

    kind = "puzzle"

    def __init__(self, session: Session, kind: PuzzleDifficulty, puzzle: Puzzle) -> None:
        self._session = session
        self._kind = kind
        self._puzzle = puzzle
        layout = MineLayout(puzzle.field, puzzle.opened.bit_length() - 1)
        self.run = Run(session.hub.clock, ClassicGame(LEVELS[kind], layout, opened=puzzle.opened))
        self._stage = object()
        self._state = PuzzleState.OPEN
        self._answer: MoveCritique | None = None
        self._proof: Proof | None = None
        self._seconds = 0.0

    def handle(self, line: str) -> Outcome | None:
        run = self.run
        if (moves := read_moves(run.game.level.grid, line)) is None:
            return None
        if self._state is not PuzzleState.OPEN:
            raise RefusedError(
                ErrorCode.GAME_OVER,
                "This puzzle is over.",
                Offer("Next puzzle", f"puzzle {self._kind}", lead="For another"),
            )
        played = run.game.copy().play(moves).played
        dig = next((at for at, move in enumerate(played) if move.verb is Verb.DIG), None)
        if dig is None:
            remark = run.feedback_for(moves, run.play(moves))
            return Reply(remark, look=True) if remark else MOVED
        return self._decide(played[:dig], played[dig])

    async def _decide(self, flagging: list[Move], dig: Move) -> Reply:
        flagged = self.run.game.copy()
        flagged.play(flagging)
        attempt = dig_attempt_for(flagged, dig)
        solved = not attempt.targets & ~self._puzzle.answers
        self._answer, proof = await jobs.run_inline_or_in_worker(self._session, partial(_judge, attempt))
        self._proof = proof if solved else self._puzzle.proof
        self._state = PuzzleState.SOLVED if solved else PuzzleState.FAILED
        self._seconds = self.run.seconds
        self._session.update_learning(streak=self._session.state.learning.streak + 1 if solved else 0)
        self.run.play([*flagging, dig] if solved else flagging)
        return MOVED

    def leave(self) -> None:
        if self._state is PuzzleState.OPEN:
            self._session.update_learning(streak=0)

    def run_to_advise(self) -> Run:
        raise RefusedError(ErrorCode.NO_ADVICE, "There are no hints or odds in a puzzle.")

    def scene(self) -> Scene:
        is_open = self._state is PuzzleState.OPEN
        board = self.run.board(secret=True)
        streak = self._session.state.learning.streak
        question = "Skip it, and end your streak?" if is_open and streak else ""
        another = Action(
            "n", "skip" if is_open else "next", f"puzzle {self._kind}", question, "another puzzle"
        )
        return Scene(
            self._stage,
            f"{self._kind} puzzle",
            with_shortcuts(another, MENU._replace(question=question)),
            board if is_open else board._replace(seconds=self._seconds, ticking=False),
            takes_moves=is_open,
            status="" if is_open else self._state,
            caption=PuzzleShown(self._kind, self._state, streak, self._answer, self._proof),
        )


def _judge(attempt: DigAttempt, budget: Budget) -> tuple[MoveCritique, Proof | None]:
    return judge_and_explain(attempt, budget), find_proof(attempt.position, attempt.targets, budget)
