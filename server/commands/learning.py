"""Lessons and puzzles."""

from functools import partial

from ..games.lesson import LESSONS, Lesson
from ..games.puzzle import Puzzling
from ..play import thinking
from ..play.language.grammar import read_numbers, tidy
from ..play.refusals import Cause, RefusedError
from ..play.replies import Reply
from ..play.session import Session
from ..solver.puzzles import Difficulty, make_puzzle
from .command import command


@command(
    "learn [N]",
    "the rules and the patterns, on tiny boards",
    f"There are {len(LESSONS)} short lessons. learn opens your next one.\n"
    "A wrong move is explained, and costs nothing.",
)
def learn(session: Session, typed: str) -> Reply:
    numbers = read_numbers(typed) if typed else (session.study.lesson,)
    if len(numbers) != 1 or not 1 <= numbers[0] <= len(LESSONS):
        raise RefusedError(
            Cause.BAD_ARGUMENT, f"Expected learn, or learn and a lesson from 1 to {len(LESSONS)}."
        )
    return Reply(session.begin(Lesson(session, numbers[0])), look=True)


@command(
    "puzzle [easy|medium|hard]",
    "find a cell that is provably safe",
    "In easy, one number at a time is enough. Medium takes two, and hard more.\n"
    "The first dig decides, and luck does not count.\nA failure or a skip ends your streak.",
)
async def puzzle(session: Session, typed: str) -> Reply:
    try:
        kind = Difficulty(tidy(typed) or Difficulty.EASY)
    except ValueError:
        raise RefusedError(
            Cause.BAD_ARGUMENT, "Expected puzzle easy, puzzle medium or puzzle hard."
        ) from None
    job = partial(make_puzzle, kind, session.board_random())
    # The others take about a millisecond, which is less than a trip to a worker.
    made = await thinking.run_job(session, session.hub.quick_jobs, job) if kind is Difficulty.HARD else job()
    return Reply(session.begin(Puzzling(session, kind, made)), look=True)
