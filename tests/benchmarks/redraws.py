"""Whether clients that ask for whole frames can keep another player waiting.

Each greedy client has its own Expert game in full screen, in a window of a random size. It sends Ctrl-L, or
new random sizes, and reads all that it is sent. There are two ways to be fast: to ask again as soon as
anything arrives, which leaves the server no requests to merge, and to pipe as many as the server will take.

The result is a bystander's reply times (bystander.py).
"""

import select
import time
from contextlib import ExitStack
from itertools import cycle
from random import Random

from .bystander import report_bystander
from .clients import Pipe, Poller
from .expert import ExpertGame
from .figures import Target
from .terminals import CLEARED_SCREEN, REDRAW, any_size, resize, solo_terminals

GREEDY, SECONDS = 100, 3
SIZES_EACH = 500

TARGET = Target(percent=99, seconds=0.05)


def resizes(random):
    return [resize(*any_size(random)) for _ in range(SIZES_EACH)]


def redraws(_random):
    return [REDRAW]


def in_turn(requests):
    """Yields what is read."""
    poller, scripts = Poller(requests), {terminal: cycle(its) for terminal, its in requests.items()}
    for terminal, script in scripts.items():
        terminal.socket.send(next(script))
    while True:
        yield b""
        for terminal, _ in poller.ready(0.1):
            yield terminal.receive()
            terminal.socket.send(next(scripts[terminal]))


def piped(requests):
    """Yields what is read."""
    poller = Poller(requests, select.EPOLLIN | select.EPOLLOUT)
    pipes = {terminal: Pipe(terminal, b"".join(its)) for terminal, its in requests.items()}
    while True:
        yield b""
        for terminal, events in poller.ready(0.1):
            if events & select.EPOLLIN:
                yield terminal.receive()
            if events & select.EPOLLOUT:
                pipes[terminal].write()


def asking(_pid, port, kind, manner):
    """Ends by yielding how many whole frames were drawn."""
    random = Random("sizes")
    with ExitStack() as stack:
        terminals = solo_terminals(stack, port, [ExpertGame(seed) for seed in range(GREEDY)])
        requests = {terminal: kind(random) for terminal in terminals}
        Poller(terminals).discard()
        yield
        frames, deadline = 0, time.monotonic() + SECONDS
        for data in manner(requests):
            frames += data.count(CLEARED_SCREEN)
            if time.monotonic() > deadline:
                break
        yield frames


def main():
    print(f"A bystander's reply time, while {GREEDY} full-screen clients send (target: {TARGET})")
    for kind in (resizes, redraws):
        for manner, name in ((in_turn, "one after another"), (piped, "piped")):
            frames = report_bystander(f"{kind.__name__}, {name}", TARGET, asking, kind, manner)
            print(f"      they got {frames / SECONDS:,.0f} whole frames a second")
