"""Whether clients that ask for dear boards can keep another player from a cheap one.

Each greedy client asks for a dense 60x26 race, and asks again as soon as it is answered or refused. Meanwhile
other players open races on custom boards that take about 2 ms to make, and their waits are the result. A
refusal counts as never. Each is first timed on the idle server, which also starts the workers.

A server might tell cheap from dear by density, and one player from another by address. So there is a sparse
board and a dense one, each asked for from the greedy clients' address and from another on loopback.
"""

import math
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import product
from statistics import median

from tests.support.process import ServerProcess

from .apart import Apart
from .clients import Bot, Poller
from .figures import milliseconds, verdict

GREEDY, DEAR_LEVEL = 40, "60x26/800"
CHEAP_LEVELS = ("30x16/100", "16x16/70")
SOURCES = {"another address": "127.0.0.2", "the same address": "127.0.0.1"}
SECONDS, PAUSE_SECONDS = 8, 0.4
IDLE_REQUESTS = 5

MOST_SECONDS = 1


def asking(port):
    """Ends by yielding whether each request was granted."""
    with ExitStack() as stack:
        bots = [stack.enter_context(Bot(port)) for _ in range(GREEDY)]
        for bot in bots:
            bot.send(f"race {DEAR_LEVEL}")
        yield
        poller, granted, deadline = Poller(bots), [], time.monotonic() + SECONDS
        while (left := deadline - time.monotonic()) > 0:
            for bot, _ in poller.ready(left):
                if b'"ok":' in (data := bot.receive()):
                    granted.append(b"is open" in data)
                    bot.send(f"race {DEAR_LEVEL}")
        yield granted


def wait_for_board(bot, level):
    began = time.perf_counter()
    return time.perf_counter() - began if bot.request(f"race {level}")["ok"] else math.inf


def waits_during(load, bot, level):
    waits = []
    time.sleep(PAUSE_SECONDS)
    while not load.done():
        waits.append(wait_for_board(bot, level))
        time.sleep(PAUSE_SECONDS)
    return waits


def main():
    print(f"A cheap board, while {GREEDY} ask for race {DEAR_LEVEL} (target: each within {MOST_SECONDS} s)")
    cases = list(product(CHEAP_LEVELS, SOURCES))
    with ServerProcess() as server, ExitStack() as stack:
        port = server.ports["lobby"]
        askers = [(stack.enter_context(Bot(port, source=SOURCES[source])), level) for level, source in cases]
        idle = [median(wait_for_board(*asker) for _ in range(IDLE_REQUESTS)) for asker in askers]
        with Apart(asking, port) as greedy, ThreadPoolExecutor(len(askers)) as threads:
            greedy.step().result()
            load = greedy.step()
            busy = list(threads.map(lambda asker: waits_during(load, *asker), askers))
            granted = load.result()
    for (level, source), usual, waits in zip(cases, idle, busy, strict=True):
        print(
            f"  {level} from {source}: median {milliseconds(median(waits))}, max {milliseconds(max(waits))},"
            f" {waits.count(math.inf)} of {len(waits)} refused (idle: {milliseconds(usual)})"
            f"{verdict(max(waits), MOST_SECONDS)}"
        )
    print(f"  the greedy got {sum(granted)} boards and {granted.count(False):,} refusals")
