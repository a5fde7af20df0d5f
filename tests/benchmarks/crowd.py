"""Speed and memory with many `marks` players at once.

For each size of crowd, a fresh server and a bare asyncio protocol (bare.py) each get that many players, from
a load generator of their own. Every player moves again as soon as its reply arrives, and every reply is
checked. Nobody pauses to think, so latency is the wait behind all the others: about players ÷ moves a second.

The two take turns, for ROUNDS rounds after one to warm up. Each figure is the median over the rounds, and so
is the ratio, taken round by round, which lets it hold on a noisy machine. CPU is the serving process's user
and system time. Memory is the rise of its resident size, to its peak, from before the first player; the
kernel's memory for sockets is not in it. In a small crowd, costs that are paid once weigh on that figure.

A server that is not kept busy handles fewer moves each time it wakes, so it spends more on each. The output
says when that happened, and whether the load generator was the cause.
"""

import os
import time
from statistics import median
from typing import NamedTuple

from server.net.limits import raise_descriptor_limit
from tests.support.process import ServerProcess

from .apart import Apart
from .bare import bare_server
from .clients import TIMEOUT_SECONDS, Marker, Poller
from .figures import KIB, milliseconds, percentile, verdict
from .usage import CpuMeter, MemoryMeter

CROWDS = (150, 1_500, 15_000)
ROUNDS = 5
SHORTEST_ROUND_SECONDS = 0.5
FEWEST_MOVES_EACH = 8  # in a round, so that its start and its end count for little
SATURATED = 0.9  # of a core

MOST_CPU_RATIO = 2.0
MOST_KIB_A_PLAYER = 4  # in the largest crowd


class Round(NamedTuple):
    moves_a_second: float
    cpu_a_move: float
    median_latency: float
    p99_latency: float
    server_busy: float
    generator_busy: float


def play(players, poller):
    """The latency of every move in one round. It ends with no reply outstanding."""
    latencies, playing, deadline = [], len(players), time.perf_counter() + SHORTEST_ROUND_SECONDS
    for player in players:
        player.move()
    while playing:
        ready = poller.ready(TIMEOUT_SECONDS)
        assert ready, "the server stopped answering"
        is_ending = time.perf_counter() > deadline and len(latencies) >= (FEWEST_MOVES_EACH - 1) * len(
            players
        )
        for player, _ in ready:
            latencies.append(player.await_reply())
            if is_ending:
                playing -= 1
            else:
                player.move()
    return latencies


def rounds(pid, port, size):
    players = [Marker(port) for _ in range(size)]
    poller = Poller(players)
    while True:
        with CpuMeter(pid) as server, CpuMeter(os.getpid()) as generator:
            latencies = play(players, poller)
        yield Round(
            moves_a_second=len(latencies) / server.elapsed,
            cpu_a_move=server.seconds / len(latencies),
            median_latency=percentile(latencies, 50),
            p99_latency=percentile(latencies, 99),
            server_busy=server.busy,
            generator_busy=generator.busy,
        )


def bottleneck(typical):
    if typical.server_busy >= SATURATED:
        return "it is the bottleneck"
    if typical.generator_busy >= SATURATED:
        return "THE PYTHON LOAD GENERATOR IS THE BOTTLENECK"
    return "NEITHER HAD A WHOLE CORE"


def report_rounds(name, measured):
    typical = Round(*map(median, zip(*measured, strict=True)))
    print(
        f"    {name}: {typical.moves_a_second:,.0f} moves/s, {typical.cpu_a_move * 1e6:.1f} µs of CPU a move,"
        f" latency median {milliseconds(typical.median_latency)}, p99 {milliseconds(typical.p99_latency)}\n"
        f"      {typical.server_busy:.0%} busy, load generator {typical.generator_busy:.0%}:"
        f" {bottleneck(typical)}"
    )


def report_crowd(size):
    with ServerProcess() as server, bare_server() as bare:
        memory = MemoryMeter(server.process.pid)
        with (
            Apart(rounds, server.process.pid, server.ports["marks"], size) as server_load,
            Apart(rounds, *bare, size) as bare_load,
        ):
            _, *pairs = [(server_load.step().result(), bare_load.step().result()) for _ in range(1 + ROUNDS)]
            kib = memory.growth() / size / KIB
    for name, measured in zip(("server", "bare asyncio"), zip(*pairs, strict=True), strict=True):
        report_rounds(name, measured)
    ratios = [ours.cpu_a_move / yardstick.cpu_a_move for ours, yardstick in pairs]
    print(
        f"    CPU a move: {median(ratios):.2f} times bare asyncio (rounds from {min(ratios):.2f}"
        f" to {max(ratios):.2f}){verdict(median(ratios), MOST_CPU_RATIO)}"
    )
    print(
        f"    memory: {kib:.1f} KiB a player{verdict(kib, MOST_KIB_A_PLAYER) if size == CROWDS[-1] else ''}"
    )


def main():
    print(
        f"Crowds playing marks (targets: CPU at most {MOST_CPU_RATIO} times bare asyncio;"
        f" {MOST_KIB_A_PLAYER} KiB a player at {CROWDS[-1]:,})"
    )
    allowed = raise_descriptor_limit()
    for size in CROWDS:
        print(f"  {size:,} players")
        if size <= allowed:
            report_crowd(size)
        else:
            print(f"    skipped: the descriptor limit (ulimit -Hn) allows only {allowed:,}")
