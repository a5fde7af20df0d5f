"""Runs the solver's work, such as making boards and giving advice, without stalling other players.

Work that proves quick is done on the event loop, and the rest goes to a worker.
"""

from collections.abc import Callable
from copy import copy
from functools import partial
from typing import TypeVar

from ..engine.classic import Explosion, MineLayout
from ..engine.grid import Cell, Cells, RandomBits
from ..engine.level import Level
from ..engine.minefield import random_minefield
from ..engine.position import Position
from ..solver.budget import WorkBudget, run_if_quick
from ..solver.generator import generate_no_guess_minefield
from ..solver.hint import Hint, compute_hint, hint_if_quick
from ..solver.odds import Odds, compute_mine_odds, odds_if_quick
from ..solver.review import GameReview, review_game
from ..solver.verdict import UNJUDGED, DigAttempt, MoveCritique, critique_move
from .events.learning import LossExplained
from .interfaces import JobRunner, WorkersBusyError
from .language.notation import PRESET_NAMES, level_name
from .message import Offer
from .persistence.record import GameRecord
from .refusals import ErrorCode, RefusedError
from .session import Session

T = TypeVar("T")

EASY_DENSITY = 0.25  # Up to this density, a no-guess board takes milliseconds.
# Many denser boards are quick too. A short first try keeps them from queueing behind hopeless ones.
FIRST_TRY_STEPS = 10_000


def random_layout(level: Level, first: Cell, random: RandomBits) -> MineLayout:
    """Return a layout of random mines, with none on or beside the first cell."""
    return MineLayout(
        random_minefield(level.grid, level.mines, random, keep_clear=level.grid.with_neighbours(1 << first)),
        first,
    )


async def no_guess_layout(
    session: Session, level: Level, random: RandomBits, first: Cell | None = None
) -> MineLayout:
    """Generate a layout that logic alone can clear, or refuse a level that is too dense for one.

    With no `first` cell, the board opens at its centre.
    """
    first = level.centre if first is None else first
    hub = session.hub
    job = partial(generate_no_guess_minefield, level.grid, level.mines, first)
    if level in PRESET_NAMES:
        field = job(random)  # This takes about a millisecond, which is less than a trip to a worker.
    elif level.density <= EASY_DENSITY:
        field = await run_job(session, hub.quick_jobs, partial(job, random), level)
    else:
        field = await run_job(session, hub.quick_jobs, partial(job, copy(random), FIRST_TRY_STEPS), level)
        field = field or await run_job(session, hub.slow_jobs, partial(job, random), level)
    if not field:
        name = level_name(level)
        line = f"play {name} random"
        offer = Offer("Play it with guesses", line, sentence=f"Try fewer mines, or {line}.")
        raise RefusedError(ErrorCode.TOO_DENSE, f"{name} is too dense for a no-guess board.", offer)
    return MineLayout(field, first)


async def find_hint(session: Session, position: Position, flags: Cells = 0) -> Hint:
    """Work out a hint for a position, in a worker if it is not found quickly."""
    job = partial(compute_hint, position, flags)
    return hint_if_quick(position, flags) or await run_job(session, session.hub.slow_jobs, job)


async def find_odds(session: Session, position: Position) -> Odds:
    """Work out each hidden cell's chance of being a mine, in a worker if that is not quick."""
    return odds_if_quick(position) or await run_job(
        session, session.hub.slow_jobs, partial(compute_mine_odds, position)
    )


async def compute_review_in_worker(session: Session, record: GameRecord) -> GameReview:
    """Work out a verdict on each move of a recorded game, in a worker."""
    return await run_job(
        session, session.hub.slow_jobs, partial(review_game, record.game_at_start(), record.log.moves())
    )


async def explain_loss(session: Session, blast: Explosion, flags: Cells, played: Cell) -> LossExplained:
    """Return the coach's verdict on a losing move, which rests only on what its player could see."""
    attempt = DigAttempt.from_position(blast.before, flags, played)
    try:
        return LossExplained(await run_inline_or_in_worker(session, partial(critique_move, attempt)))
    except RefusedError:
        return LossExplained(MoveCritique(attempt, UNJUDGED))


async def run_inline_or_in_worker(session: Session, work: Callable[[WorkBudget], T]) -> T:
    """Run solver work on the event loop if it fits a small budget, and otherwise in a worker."""
    return run_if_quick(work) or await run_job(session, session.hub.slow_jobs, partial(work, WorkBudget()))


async def run_job(session: Session, jobs: JobRunner, job: Callable[[], T], level: Level | None = None) -> T:
    """Run a job in a worker and return its result, or refuse if the workers are too busy.

    Addresses take turns. So do the levels asked for from one address, which may be a whole class's.
    """
    try:
        return await jobs.run(job, (session.link.address, level))
    except WorkersBusyError:
        text = "The server is too busy to work that out. Try again, or with fewer mines."
        raise RefusedError(ErrorCode.BUSY, text) from None
