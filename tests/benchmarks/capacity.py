"""How many people can play Expert in full screen on one core.

Each has their own board, stage of the game (expert.py) and size of window, and presses three keys a second,
whether or not the last was answered. Their clocks tick. The figure is the number of players ÷ the share of a
core that the server used, in user and system time.

A server with little to do spends more on each key, and one that is behind draws one frame for several. So the
crowd grows in stages towards AIMED_BUSY, and the figure is from the last stage that kept up: one where the
p99 from a key to the next output is under KEPT_UP_SECONDS. A clock's tick can pass for that output. At the
end, a sample of the boards is checked.
"""

import time
from contextlib import ExitStack

from tests.support.process import ServerProcess

from .clients import Poller
from .expert import ExpertGame
from .figures import percentile, spread, verdict
from .terminals import KEYS_A_SECOND, solo_terminals, typing
from .usage import CpuMeter

FIRST_CROWD, LARGEST_CROWD = 100, 5_000
STAGES, STAGE_SECONDS = 3, 3
AIMED_BUSY = 0.7  # of a core
KEPT_UP_SECONDS = 0.25  # less than the time between a player's keys
BOARDS_CHECKED = 50

FEWEST_PLAYERS = 1_500


def play(scripts, pressed):
    """Returns the waits, and adds each terminal's keys to `pressed`."""
    waits, waiting_since = [], {}
    for terminal, key in typing(scripts, scripts, STAGE_SECONDS):
        if key:
            pressed[terminal].append(key)
            waiting_since.setdefault(terminal, time.perf_counter())
        elif terminal in waiting_since:
            waits.append(time.perf_counter() - waiting_since.pop(terminal))
    return waits + [time.perf_counter() - since for since in waiting_since.values()]


def main():
    print(f"Full-screen Expert, at {KEYS_A_SECOND} keys a second (target: {FEWEST_PLAYERS:,} players a core)")
    games, scripts, pressed, size, a_core = {}, {}, {}, FIRST_CROWD, 0
    with ServerProcess() as server, ExitStack() as stack:
        for _ in range(STAGES):
            added = [ExpertGame(seed) for seed in range(len(games), size)]
            for terminal, game in zip(
                solo_terminals(stack, server.ports["lobby"], added), added, strict=True
            ):
                games[terminal], scripts[terminal], pressed[terminal] = game, iter(game.keys()), []
            Poller(games).discard()
            with CpuMeter(server.process.pid) as cpu:
                waits = play(scripts, pressed)
            kept_up = percentile(waits, 99) < KEPT_UP_SECONDS
            behind = "" if kept_up else "  FELL BEHIND"
            print(f"  {len(games):,} players: server {cpu.busy:.0%} busy, answers {spread(waits)}{behind}")
            if not kept_up:
                break
            a_core = len(games) / cpu.busy
            size = min(round(a_core * AIMED_BUSY), LARGEST_CROWD)
        for terminal, game in list(games.items())[:: len(games) // BOARDS_CHECKED]:
            game.check(terminal.game(), pressed[terminal])
    print(f"  {a_core:,.0f} players a core{verdict(FEWEST_PLAYERS, a_core)}" if a_core else "  no figure")
