"""`python3 -m tests.benchmarks.win_rate [GAMES]` plays random Expert games by following `hint`.

100,000 games take over half an hour, so this is not among the benchmarks that run together. The boards
come from a seed that was not used to fit the weights, and each is opened at d4, as `hint` advises.

Hints open every provably safe cell before they guess, and the order makes no difference to where play
stops. So safe cells are opened in bulk, which is many times faster, and `hint` makes every guess in the
position where it would have met it. A guess's time is the CPU time of that whole call.
"""

import argparse
import math
import time
from collections import Counter

from server.engine.position import visible_position
from server.solver.budget import WorkBudget
from server.solver.hint import compute_hint
from server.solver.odds import cells_by_mine_chance
from server.solver.playthrough import LogicPlaythrough

from .figures import spread
from .solver import D4, random_expert_fields

SEED = "held out"
REPORT_EVERY = 1_000


def play(field, guesses, first=D4):
    """Whether following hints wins. Adds each guess's reason and seconds to `guesses`."""
    opened = 1 << first
    while not (easy := LogicPlaythrough(field.grid, field.mines, opened)).play_until_stuck():
        opened = field.safe & ~easy.unknown
        position = visible_position(field, opened)
        chances, _ = cells_by_mine_chance(position, WorkBudget())
        if not (cells := chances.get(0.0)):
            start = time.process_time()
            advice = compute_hint(position)
            guesses.append((advice.guess and advice.guess.method.name, time.process_time() - start))
            cells = 1 << advice.cell
        if cells & field.mines:
            return False
        opened |= cells
    return True


def rate(wins, games):
    share = wins / games
    margin = 1.96 * math.sqrt(share * (1 - share) / games)
    return (
        f"won {wins:,} of {games:,}: {share:.2%} (95% interval {share - margin:.2%} to {share + margin:.2%})"
    )


def main():
    parser = argparse.ArgumentParser(prog="python3 -m tests.benchmarks.win_rate", description=__doc__)
    parser.add_argument("games", nargs="?", type=int, default=100_000, metavar="GAMES")
    if (games := parser.parse_args().games) < 1:
        parser.error("GAMES must be at least 1")
    wins, guesses = 0, []
    for played, field in enumerate(random_expert_fields(games, SEED), 1):
        wins += play(field, guesses)
        if played % REPORT_EVERY == 0 or played == games:
            times = spread([seconds for _, seconds in guesses] or [0])
            print(f"{rate(wins, played)}; a guess: {times}", flush=True)
    reasons = Counter(why for why, _ in guesses)
    print(f"{len(guesses):,} guesses:", ", ".join(f"{count:,} {why}" for why, count in reasons.most_common()))


if __name__ == "__main__":
    main()
