"""Work that may be slow: making boards and giving advice. This decides where each job runs."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import TypeVar

from ..engine.classic import Layout
from ..engine.grid import Cell, Cells
from ..engine.level import Level
from ..engine.minefield import Minefield, scatter
from ..engine.position import Position
from ..solver.generator import no_guess_field
from ..solver.hint import Hint, hint, quick_hint
from ..solver.odds import Odds, odds, quick_odds
from .hub import Hub
from .notation import PRESET_NAMES, level_name
from .ports import BusyError, Jobs
from .replies import RefusedError

T = TypeVar("T")

EASY_DENSITY = 0.25  # up to here a no-guess board takes milliseconds


def random_layout(level: Level, first: Cell, random: Random) -> Layout:
    return Layout(scatter(level.grid, level.mines, random, keep_clear=level.grid.spread(1 << first)), first)


async def no_guess_layout(hub: Hub, level: Level, random: Random, first: Cell | None = None) -> Layout:
    """With no `first` cell, the board opens at its centre."""
    if first is None:
        first = level.centre
    job = partial(no_guess_field, level.grid, level.mines, first, random)
    field: Minefield | None
    if level in PRESET_NAMES:
        field = job()  # about a millisecond, which is less than a trip to a worker
    else:
        field = await _run(hub.quick_jobs if level.density <= EASY_DENSITY else hub.slow_jobs, job)
    if not field:
        name = level_name(level)
        raise RefusedError(
            f"{name} is too dense for a no-guess board. Try fewer mines, or play {name} random."
        )
    return Layout(field, first)


async def find_hint(hub: Hub, position: Position, flags: Cells = 0) -> Hint:
    return quick_hint(position, flags) or await _run(hub.slow_jobs, partial(hint, position, flags))


async def find_odds(hub: Hub, position: Position) -> Odds:
    return quick_odds(position) or await _run(hub.slow_jobs, partial(odds, position))


async def _run(jobs: Jobs, job: Callable[[], T]) -> T:
    try:
        return await jobs.run(job)
    except BusyError:
        raise RefusedError(
            "The server is too busy to work that out. Try again, or with fewer mines."
        ) from None
