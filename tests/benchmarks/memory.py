"""The memory that a full-screen player takes.

Guests each have their own Expert board, stage of the game (expert.py) and size of window, and have moved the
cursor. The figure is the rise of a fresh server's resident size, to its peak, from before the first of them.
The kernel's memory for sockets is not in it.
"""

from contextlib import ExitStack

from tests.support.process import ServerProcess

from .expert import ExpertGame
from .figures import KIB, verdict
from .terminals import solo_terminals
from .usage import MemoryMeter

PLAYERS = 1_000

MOST_KIB_A_PLAYER = 24


def main():
    print(f"Memory with {PLAYERS:,} playing Expert in full screen (target: {MOST_KIB_A_PLAYER} KiB a player)")
    with ServerProcess() as server, ExitStack() as stack:
        memory = MemoryMeter(server.process.pid)
        solo_terminals(stack, server.ports["lobby"], [ExpertGame(seed) for seed in range(PLAYERS)])
        kib = memory.growth() / PLAYERS / KIB
    print(f"  {kib:.1f} KiB a player{verdict(kib, MOST_KIB_A_PLAYER)}")
