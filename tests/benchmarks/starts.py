"""Whether a race starts at the same moment for everyone.

A race on Expert is full, and has many watchers. All are in full screen, in windows of random sizes. The host
starts several rounds, each soon after the last began. A racer has seen the board on reading the count of
mines above it. The figure is from the first racer to the last, and includes this process's delay in reading.

All could be equally late, so the time from the host's `start` to the last board is given too, less the
countdown.
"""

import time
from contextlib import ExitStack
from statistics import median

from tests.support.process import ServerProcess

from .clients import TIMEOUT_SECONDS, Poller
from .figures import milliseconds, verdict
from .terminals import PLAYERS, WATCHERS, full_room

ROUNDS = 3
COUNTDOWN_SECONDS = 3
SETTLING_SECONDS = 1
ABOVE_THE_BOARD = b"Mines"

MOST_SECONDS = 0.15


def listen(poller, seconds):
    deadline = time.perf_counter() + seconds
    while (left := deadline - time.perf_counter()) > 0:
        for terminal, _ in poller.ready(left):
            yield terminal, terminal.receive()


def start(racers, poller):
    """How long after the countdown's time each racer saw the board, soonest first."""
    for _ in listen(poller, SETTLING_SECONDS):
        pass
    waiting, delays, due = set(racers), [], time.perf_counter() + COUNTDOWN_SECONDS
    racers[0].press(":start\r\n")
    for terminal, data in listen(poller, TIMEOUT_SECONDS):
        # Until the countdown is over, any board is the last round's.
        if terminal in waiting and ABOVE_THE_BOARD in data and (delay := time.perf_counter() - due) > 0:
            waiting.remove(terminal)
            delays.append(delay)
            if not waiting:
                return delays
    raise TimeoutError(f"{len(waiting)} racers never saw the board")


def main():
    print(
        f"The start of a full-screen race of {PLAYERS}, with {WATCHERS} watchers"
        f" (target: first to last under {milliseconds(MOST_SECONDS)})"
    )
    with ServerProcess("--seed", 1) as server, ExitStack() as stack:
        racers, watchers = full_room(stack, server.ports["lobby"], "race")
        poller = Poller(racers + watchers)
        rounds = [start(racers, poller) for _ in range(ROUNDS)]
    gaps, lasts = [delays[-1] - delays[0] for delays in rounds], [delays[-1] for delays in rounds]
    for name, times, missed in (
        ("first to last", gaps, verdict(median(gaps), MOST_SECONDS)),
        ("the last is late by", lasts, ""),
    ):
        print(
            f"  {name}: median {milliseconds(median(times))} ({'; '.join(map(milliseconds, times))}){missed}"
        )
