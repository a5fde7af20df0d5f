"""The commands for learning: the rules, lessons, puzzles, and the review and replay of a finished game."""

import re
import sys
from functools import partial

from ..games.lesson import LESSONS, Lesson
from ..games.puzzle import PuzzleGame
from ..games.replay import FASTEST_SPEED, SLOWEST_SPEED, Replay
from ..play import jobs
from ..play.board_rows import render_rows
from ..play.events.base import HelpShown
from ..play.events.learning import GameReviewed, ReplayBegun
from ..play.language.grammar import normalise_input, read_one_or_two_numbers
from ..play.message import Message, Offer
from ..play.persistence.archive import GameArchive
from ..play.refusals import ErrorCode, RefusedError
from ..play.replies import MOVED, Outcome, Reply
from ..play.session import Session
from ..solver.puzzles import PuzzleDifficulty, make_puzzle
from . import playing
from .command import command
from .help import RULES

_AUTO = re.compile(r"auto\b ?(.*)")
_SPEED = re.compile(r"[x×]? ?([0-9]+|[0-9]*[.,][0-9]+) ?[x×]?\.?")


@command("rules", "how the game is played")
def rules(session: Session, typed: str) -> Reply:
    """Show the rules of the game that is being played, or else those of classic Minesweeper."""
    return Reply(HelpShown(Message(session.activity.about or RULES)))


@command(
    "learn",
    "the rules and the patterns, on tiny boards",
    f"There are {len(LESSONS)} short lessons. learn opens your next one.",
    "A wrong move is explained, and costs nothing.",
    optional="[N]",
)
def learn(session: Session, typed: str) -> Reply:
    """Start the lesson with the given number, or the player's next one."""
    numbers = read_one_or_two_numbers(typed) if typed else (session.state.learning.lesson,)
    if len(numbers) != 1 or not 1 <= numbers[0] <= len(LESSONS):
        raise RefusedError(
            ErrorCode.BAD_ARGUMENT, f"Expected learn, or learn and a lesson from 1 to {len(LESSONS)}."
        )
    session.update_learning(lesson=numbers[0])
    return Reply(session.switch_activity(Lesson(session, numbers[0])), look=True)


@command(
    "puzzle",
    "find a cell that is provably safe",
    "In easy, one number at a time is enough. Medium takes two, and hard more.",
    "The first dig decides, and luck does not count.",
    "A failure or a skip ends your streak.",
    optional="[easy|medium|hard]",
)
async def puzzle(session: Session, typed: str) -> Reply:
    """Start a new find-the-safe-cell puzzle of the given difficulty."""
    try:
        kind = PuzzleDifficulty(normalise_input(typed) or PuzzleDifficulty.EASY)
    except ValueError:
        raise RefusedError(
            ErrorCode.BAD_ARGUMENT, "Expected puzzle easy, puzzle medium or puzzle hard."
        ) from None
    job = partial(make_puzzle, kind, session.board_random())
    # Easier puzzles take about a millisecond, which is less than a trip to a worker.
    made = (
        await jobs.run_job(session, session.hub.quick_jobs, job) if kind is PuzzleDifficulty.HARD else job()
    )
    return Reply(session.switch_activity(PuzzleGame.create_for_player(session, kind, made)), look=True)


@command(
    "review",
    "a coach's verdict on each move of a game",
    "With no ID, it is your last game. Ids are in history and scores.",
    "Each move is judged by what could be seen.",
    "It is safe, a forced guess, a needless guess or a blunder.",
    "You stay where you are.",
    optional="[ID]",
)
async def review(session: Session, typed: str) -> Reply:
    """Show a verdict on each move of a finished game, with the board before its worst move."""
    record = (await session.hub.singleton(GameArchive).find_typed_or_last(session, typed)).record
    found = await jobs.compute_review_in_worker(session, record)
    rows: tuple[str, ...] = ()
    if found.worst:
        game = record.game_at(found.worst - 1)
        rows = render_rows(game.visible_position(), game.flags)
    return Reply(
        GameReviewed(record.summary(), tuple(record.log), found, rows), session.activity.on_review_opened()
    )


@command(
    "replay",
    "step through your last game, or that one",
    "next and back step through it, and retry plays on from the step shown.",
    "In full screen, the arrows step and Space plays it at its real pace.",
    optional="[ID]",
)
async def replay(session: Session, typed: str) -> Reply:
    """Open a finished game to step through its moves."""
    record = (await session.hub.singleton(GameArchive).find_typed_or_last(session, typed)).record
    return Reply(session.switch_activity(Replay(session, record)), ReplayBegun(), look=True)


@command(
    "next",
    "step a replay, or go on from a lesson",
    "next mistake stops just before one, and next all goes to the end.",
    f"next auto plays on at the real pace, or at {SLOWEST_SPEED} to {FASTEST_SPEED} times it: next auto 2.",
    optional="[N|mistake|auto]",
)
def step_forward(session: Session, typed: str) -> Outcome | None:
    """Move a replay forward by some moves, to a mistake or at a pace, or go on from a lesson or a puzzle."""
    activity = session.activity
    word = normalise_input(typed)
    if isinstance(activity, Lesson):
        return _leave_lesson(session, activity)
    if isinstance(activity, PuzzleGame) and not activity.is_undecided:
        return puzzle.run(session, activity.difficulty)
    shown = _require_replay(session)
    if word == "mistake":
        return shown.seek_mistake()
    if auto := _AUTO.fullmatch(word):
        shown.start_autoplay(_read_speed(auto[1]))
    else:
        shown.seek(shown.step + _read_count(word, "next, next 5, next mistake or next auto"))
    return MOVED


@command("back", "in a replay: step back", "back all goes to the start.", optional="[N]")
def step_back(session: Session, typed: str) -> Reply:
    """Move a replay back by some moves."""
    shown = _require_replay(session)
    shown.seek(shown.step - _read_count(normalise_input(typed), "back, or a number of moves like back 5"))
    return MOVED


def _leave_lesson(session: Session, lesson: Lesson) -> Outcome | None:
    """Go on from a lesson that is done to the next one, or from the last to a real board."""
    if lesson.run.is_over:
        return (playing.play if lesson.is_last else learn).run(session, "")
    skip = Offer("Skip it", "play" if lesson.is_last else f"learn {lesson.number + 1}", lead="To skip it")
    raise RefusedError(ErrorCode.NO_REPLAY, "This lesson is done when every safe cell is open.", skip)


def _require_replay(session: Session) -> Replay:
    if not isinstance(session.activity, Replay):
        raise RefusedError(
            ErrorCode.NO_REPLAY,
            "No replay is open.",
            Offer("Replay", "replay", "for your last game"),
            Offer("Next lesson", "learn", "for the next lesson"),
        )
    return session.activity


def _read_speed(words: str) -> float:
    """Parse a multiple of the real pace, such as 2, 0.5 or 4x. With none given, it is 1."""
    if match := _SPEED.fullmatch(words or "1"):
        speed = float(match[1].replace(",", "."))
        if SLOWEST_SPEED <= speed <= FASTEST_SPEED:
            return speed
    text = f"Expected next auto, or with a speed from {SLOWEST_SPEED} to {FASTEST_SPEED}, like next auto 2."
    raise RefusedError(ErrorCode.BAD_ARGUMENT, text)


def _read_count(word: str, expected: str) -> int:
    """Parse how many moves to step. `expected` lists the right forms for a refusal."""
    if not word:
        return 1
    if word == "all":
        return sys.maxsize
    numbers = read_one_or_two_numbers(word)
    if len(numbers) != 1:
        raise RefusedError(ErrorCode.BAD_ARGUMENT, f"Expected {expected}.")
    return numbers[0]
