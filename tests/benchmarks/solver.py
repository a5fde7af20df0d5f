"""The solver's speed: no-guess boards and advice. Its strength is measured by win_rate.py.

Times are the CPU time of one process. Every board is seeded.
"""

import resource
import shutil
import statistics
import subprocess
import time
from random import Random

from server.engine.grid import grid_of
from server.engine.minefield import random_minefield
from server.engine.position import visible_position
from server.solver.budget import WorkBudget
from server.solver.generator import generate_no_guess_minefield
from server.solver.hint import compute_hint, hint_if_quick
from server.solver.odds import compute_mine_odds, odds_if_quick
from server.solver.proofs.prover import Prover

BOARDS = 2_000
TIMED_GAMES = 200

EXPERT = grid_of(30, 16)
D4 = EXPERT.cell_at(3, 3)


def milliseconds(function, *arguments):
    start = time.process_time()
    function(*arguments)
    return (time.process_time() - start) * 1000


def summary(times):
    p99 = statistics.quantiles(times, n=100)[-1]
    return f"mean {statistics.fmean(times):.2f} ms, p99 {p99:.2f} ms, max {max(times):.1f} ms"


def generation_times(width, height, mine_count):
    """Each board has a random first cell, as in `sgt-mines --generate`."""
    grid, random = grid_of(width, height), Random("generation")

    def generate():
        first = grid.cell_at(random.randrange(height), random.randrange(width))
        assert generate_no_guess_minefield(grid, mine_count, first, random)

    return [milliseconds(generate) for _ in range(BOARDS)]


def children_cpu():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def tatham_mean(program, width, height, mine_count):
    """Milliseconds a board in Simon Tatham's Mines, with the program's start-up taken off."""

    def seconds(boards):
        start = children_cpu()
        command = [program, "--generate", str(boards), f"{width}x{height}n{mine_count}#benchmark"]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return children_cpu() - start

    return (seconds(BOARDS + 1) - seconds(1)) * 1000 / BOARDS


def report_generation():
    print(f"No-guess boards, {BOARDS:,} of each")
    program = shutil.which("sgt-mines") or shutil.which("/usr/games/sgt-mines")
    if not program:
        print("  sgt-mines is not installed (Debian: sgt-puzzles), so there is no comparison")
    for name, level in ("intermediate", (16, 16, 40)), ("expert", (30, 16, 99)):
        rival = f"; sgt-mines mean {tatham_mean(program, *level):.2f} ms" if program else ""
        print(f"  {name}: {summary(generation_times(*level))}{rival}")
    print(f"  30x16/170: {summary(generation_times(30, 16, 170))}")


def random_expert_fields(count, seed):
    random = Random(seed)
    return (
        random_minefield(EXPERT, 99, random, keep_clear=EXPERT.with_neighbours(1 << D4)) for _ in range(count)
    )


def positions_played(field):
    """Every position met by following hints from d4 to a win or a loss."""
    opened = field.flood(1 << D4)
    while opened != field.safe:
        position = visible_position(field, opened)
        yield position
        cell = compute_hint(position).cell
        if field.is_mine(cell):
            return
        opened |= field.flood(1 << cell)


def report_advice():
    fields = random_expert_fields(TIMED_GAMES, "advice")
    positions = [position for field in fields for position in positions_played(field)]
    print(f"Advice on all {len(positions):,} positions of {TIMED_GAMES} random Expert games")
    for full, quick in (compute_hint, hint_if_quick), (compute_mine_odds, odds_if_quick):
        times = [milliseconds(full, position) for position in positions]
        deferred = sum(quick(position) is None for position in positions) / len(positions)
        print(f"  {full.__name__}: {summary(times)}; {deferred:.2%} over the quick budget")
    hard = [each for each in positions if not Prover(each, WorkBudget()).simple_proof(each.hidden)]
    times = [milliseconds(compute_hint, position) for position in hard]
    print(f"  hint, on the {len(hard):,} that no number or pair solves: {summary(times)}")


def main():
    report_generation()
    report_advice()
