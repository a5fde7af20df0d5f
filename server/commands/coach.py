"""Going over a finished game."""

import sys
from functools import partial

from ..games.lesson import LESSONS, Lesson
from ..games.puzzle import PuzzleGame
from ..games.replay import Replay
from ..play import jobs
from ..play.board_rows import render_rows
from ..play.events.learning import ReplayBegun, Reviewed
from ..play.language.grammar import normalise_input, read_numbers
from ..play.persistence.archive import Archive
from ..play.refusals import ErrorCode, RefusedError
from ..play.replies import MOVED, Outcome, Reply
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
            ErrorCode.BAD_ARGUMENT, f"Expected learn, or learn and a lesson from 1 to {len(LESSONS)}."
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
        kind = Difficulty(normalise_input(typed) or Difficulty.EASY)
    except ValueError:
        raise RefusedError(
            ErrorCode.BAD_ARGUMENT, "Expected puzzle easy, puzzle medium or puzzle hard."
        ) from None
    job = partial(make_puzzle, kind, session.board_random())
    # The others take about a millisecond, which is less than a trip to a worker.
    made = await jobs.run_job(session, session.hub.quick_jobs, job) if kind is Difficulty.HARD else job()
    return Reply(session.begin(PuzzleGame(session, kind, made)), look=True)


@command(
    "review [ID]",
    "a coach's verdict on each move of a game",
    "With no ID, it is your last game. Ids are in history and scores.\n"
    "Each move is judged by what could be seen: safe, a forced guess, a needless\n"
    "guess or a blunder. You stay where you are.",
)
async def review(session: Session, typed: str) -> Reply:
    record = (await session.hub.shared(Archive).find(session, typed)).record
    found, rows = await jobs.find_review(session, record), tuple[str, ...]()
    if found.worst:
        game = record.game_at(found.worst - 1)
        rows = render_rows(game.position(), game.flags)
    return Reply(Reviewed(record.heading(), tuple(record.log), found, rows))


@command(
    "replay [ID]",
    "step through your last game, or that one",
    "next and back step through it, and retry plays on from the step shown.\n"
    "In full screen, the arrows step and Space plays it at its real pace.",
)
async def replay(session: Session, typed: str) -> Reply:
    record = (await session.hub.shared(Archive).find(session, typed)).record
    return Reply(session.begin(Replay(session, record)), ReplayBegun(), look=True)


@command(
    "next [N|mistake|auto]",
    "in a replay: step forward",
    "next mistake stops just before one, and next all goes to the end.\nnext auto plays on at the real pace.",
)
def forward(session: Session, typed: str) -> Outcome:
    shown, word = _replay_of(session), normalise_input(typed)
    if word == "mistake":
        return shown.seek_mistake()
    if word == "auto":
        shown.play_at_pace()
    else:
        shown.seek(shown.step + _read_count(word, "next, next 5, next mistake or next auto"))
    return MOVED


@command("back [N]", "in a replay: step back", "back all goes to the start.")
def back(session: Session, typed: str) -> Reply:
    shown = _replay_of(session)
    shown.seek(shown.step - _read_count(normalise_input(typed), "back, or a number of moves like back 5"))
    return MOVED


def _replay_of(session: Session) -> Replay:
    if not isinstance(session.activity, Replay):
        text = "That steps through a replay. Type replay for your last game, or learn for the next lesson."
        raise RefusedError(ErrorCode.NO_REPLAY, text)
    return session.activity


def _read_count(word: str, expected: str) -> int:
    numbers = {"": (1,), "all": (sys.maxsize,)}.get(word) or read_numbers(word)
    if len(numbers) != 1:
        raise RefusedError(ErrorCode.BAD_ARGUMENT, f"Expected {expected}.")
    return numbers[0]
