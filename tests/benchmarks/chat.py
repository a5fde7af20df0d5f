"""Whether a big, busy room slows a small one, and how smooth it is to watch.

The big room is a co-op on Expert, all in full screen, in windows of random sizes. Its players start at random
cells, and press three keys a second at random: one in five toggles a flag, and the rest move the cursor. None
opens a cell, so the game cannot end. They run in a process of their own. A watcher's frames are counted as
its reads, so two that arrive together count once.

The time for chat runs from one JSON client's `say` to its arrival at the other in a room of two. Several such
rooms take turns, a message at a time, so that neither the limit on chat nor the pacing of news is timed.
"""

import time
from collections import Counter
from contextlib import ExitStack
from itertools import count, cycle
from random import Random
from statistics import median

from tests.support.process import ServerProcess

from .apart import Apart
from .clients import Bot
from .expert import any_cell, keys_to
from .figures import Target, spread, verdict
from .terminals import KEYS_A_SECOND, PLAYERS, WATCHERS, full_room, typing
from .usage import CpuMeter

WARMING_SECONDS, SECONDS = 2, 8
SMALL_ROOMS = 8
PAUSE_SECONDS = (0.07, 0.13)  # before each message

TARGET = Target(percent=99, seconds=0.05)
FEWEST_FRAMES_A_SECOND = 2


def busy_coop(port):
    """Ends by yielding the frames a second of each player, and of each watcher."""
    random = Random("keys")
    with ExitStack() as stack:
        players, watchers = full_room(stack, port, "coop")
        for player in players:
            player.press(keys_to(any_cell(random)))
        keys = (random.choice([b"h", b"j", b"k", b"l", b"f"]) for _ in count())

        def frames_in(seconds):
            events = typing(dict.fromkeys(players, keys), players + watchers, seconds)
            reads = Counter(terminal for terminal, key in events if not key)
            return [[reads[terminal] / seconds for terminal in group] for group in (players, watchers)]

        yield frames_in(WARMING_SECONDS)
        yield frames_in(SECONDS)


def conversations(stack, port):
    """Each speaker with their listener, in the order in which they speak."""
    pairs = [[stack.enter_context(Bot(port)) for _ in range(2)] for _ in range(SMALL_ROOMS)]
    for host, guest in pairs:
        guest.must(f"join {host.must('race')['room']['code']}")
    return pairs + [pair[::-1] for pair in pairs]


def chat_until(is_over, turns):
    random, times = Random("pauses"), []
    while not is_over():
        speaker, listener = next(turns)
        time.sleep(random.uniform(*PAUSE_SECONDS))
        words, began = f"message {len(times)}.", time.perf_counter()
        speaker.send(f"say {words}")
        listener.until(words.encode())
        times.append(time.perf_counter() - began)
        assert speaker.reply()["ok"]
    return times


def main():
    print(
        f"Chat beside a full-screen co-op of {PLAYERS} at {KEYS_A_SECOND} keys a second, with {WATCHERS}"
        f" watchers\n(targets: {TARGET}; {FEWEST_FRAMES_A_SECOND} frames a second for the watchers)"
    )
    with ServerProcess("--seed", 1) as server, ExitStack() as stack:
        turns = cycle(conversations(stack, server.ports["lobby"]))
        crowd = stack.enter_context(Apart(busy_coop, server.ports["lobby"]))
        crowd.step().result()
        load = crowd.step()
        with CpuMeter(server.process.pid) as cpu:
            times = chat_until(load.done, turns)
        players, watchers = load.result()
    print(f"  chat: {spread(times)} ({len(times)} messages, server {cpu.busy:.0%} busy){TARGET.judge(times)}")
    for who, rates in (("players", players), ("watchers", watchers)):
        missed = verdict(FEWEST_FRAMES_A_SECOND, median(rates))
        print(f"  {who}: median {median(rates):.1f} frames a second, least {min(rates):.1f}{missed}")
