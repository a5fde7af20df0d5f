"""How long one player waits while others are greedy.

Each case gets a fresh server. The greedy clients run in a process of their own. Meanwhile a bystander plays
`marks`, pausing for up to 10 ms at random before each move, and its reply times are the result. It cannot
move while it waits, so a rare long stall shows in the maximum more than in the p99.
"""

import time
from random import Random

from tests.support.process import ServerProcess

from .apart import Apart
from .clients import Marker
from .figures import spread
from .usage import CpuMeter

LONGEST_PAUSE_SECONDS = 0.01


def report_bystander(name, target, routine, *arguments):
    """The routine's first step prepares, and its second is the load. Returns what that one yields."""
    random, times = Random(name), []
    with (
        ServerProcess() as server,
        Marker(server.ports["marks"]) as bystander,
        Apart(routine, server.process.pid, server.ports["lobby"], *arguments) as greedy,
    ):
        greedy.step().result()
        load = greedy.step()
        with CpuMeter(server.process.pid) as cpu:
            while not load.done():
                time.sleep(random.uniform(0, LONGEST_PAUSE_SECONDS))
                bystander.move()
                times.append(bystander.await_reply())
        outcome = load.result()
    print(
        f"    {name:28} {spread(times)} ({len(times)} moves, server {cpu.busy:.0%} busy){target.judge(times)}"
    )
    return outcome
