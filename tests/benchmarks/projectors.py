"""What it costs to show a full race on many projectors.

The race is on Expert under `show`. Its racers are in full screen, in windows of random sizes, and each opens
a cell a second, in an order of their own: `:`, the cell and Enter are their three keys. So the standings, and
the boards on the projectors, keep changing places. The racers know the safe cells from a rehearsal on another
server with the same seed. At the end, the count of open cells is checked. Frames are counted as reads.
"""

import time
from collections import Counter
from contextlib import ExitStack
from itertools import product
from random import Random
from statistics import median

from tests.support.process import ServerProcess

from .chat import FEWEST_FRAMES_A_SECOND
from .clients import Bot, Poller
from .figures import verdict
from .notation import cell_name
from .terminals import PLAYERS, Terminal, open_terminals, typing
from .usage import CpuMeter

PROJECTORS, PROJECTOR_SIZE = 20, (160, 48)
SECONDS = 10
SEED, OPENING = ("--seed", 1), "race expert show"

MOST_BUSY = 0.5  # of a core


def start(host):
    host.must("start")
    while host.must("look")["room"]["state"] != "playing":
        time.sleep(0.2)


def lone_numbers():
    """The safe cells that touch no zero, so that each move opens exactly one."""
    with ServerProcess(*SEED) as server, Bot(server.ports["lobby"]) as host:
        host.must(OPENING)
        start(host)
        rows = host.must("end")["game"]["rows"]
    cells = set(product(range(len(rows)), range(len(rows[0]))))
    mines = {(y, x) for y, x in cells if rows[y][x] == "*"}
    assert mines, "the rehearsal did not show the mines"

    def around(some):
        return {(y + down, x + right) for y, x in some for down, right in product((-1, 0, 1), repeat=2)}

    return sorted(cells - mines - around(cells - around(mines)))


def keys_to_open(cells, random):
    yield from [b"l"] * random.randrange(3)  # so that the racers are not in step
    for cell in random.sample(cells, len(cells)):
        yield from (b":", cell_name(cell).encode(), b"\r\n")


def main():
    print(f"A race of {PLAYERS} under show, with {PROJECTORS} projectors (target: {MOST_BUSY:.0%} busy)")
    cells, random = lone_numbers(), Random("orders")
    with ServerProcess(*SEED) as server, ExitStack() as stack:
        host = stack.enter_context(Bot(port := server.ports["lobby"]))
        code = host.must(OPENING)["room"]["code"]
        host.must("watch")
        racers = open_terminals(stack, port, [[f"join {code}"]] * PLAYERS)
        projectors = [
            stack.enter_context(Terminal(port, PROJECTOR_SIZE, [f"watch {code}"])) for _ in range(PROJECTORS)
        ]
        start(host)
        before = host.must("look")["room"]["players"][0]["opened"]
        host.must("leave")
        Poller(racers + projectors).discard()
        scripts = {racer: keys_to_open(cells, random) for racer in racers}
        with CpuMeter(server.process.pid) as cpu:
            events = Counter(typing(scripts, racers + projectors, SECONDS))
        Poller(racers + projectors).discard(0.3)
        opened = sum(player["opened"] - before for player in host.must(f"watch {code}")["room"]["players"])
    assert opened == sum(events[racer, b"\r\n"] for racer in racers), "a move was not played"
    frames = median(events[projector, None] for projector in projectors) / SECONDS
    print(f"  server {cpu.busy:.0%} busy{verdict(cpu.busy, MOST_BUSY)}")
    print(f"  {opened / SECONDS:.0f} moves a second")
    print(f"  projectors: median {frames:.1f} frames a second{verdict(FEWEST_FRAMES_A_SECOND, frames)}")
