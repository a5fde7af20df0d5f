"""Whether greedy clients can keep another player waiting, or make the server grow.

The result is a bystander's reply times (bystander.py).

- Floods (floods.py): ten clients write as fast as the server will take it, and read all that it answers.
- Hard requests: one client asks again as soon as it is answered, and its own waits are timed too. The first
  includes starting a worker process.
- Memory is the rise of the server's resident size, to its peak. Clients that never read write until the
  server stops taking it. Their cost includes the data in the kernel's queues at the server's end.
"""

import select
import time
from contextlib import ExitStack

from tests.support.process import ServerProcess

from .bystander import report_bystander
from .clients import PROMPT, TIMEOUT_SECONDS, Bot, Client, Pipe, Poller
from .figures import KIB, Target, milliseconds, verdict
from .floods import BIG_FRAMES, BIG_JSON, BIG_TEXT, FLOODS, lattice_game
from .stalled import MOST_KIB, SMALL_WINDOW, cost_of_stalled
from .usage import CpuMeter, MemoryMeter

FLOODERS = 10
FLOOD_SECONDS = 1.5
ASKING_SECONDS = 3
ENDLESS_LINE_BYTES = 100_000_000
NON_READERS = 20
SETTLED_BUSY = 0.02

TARGET = Target(percent=50, seconds=0.02)
MOST_REQUEST_SECONDS = 5

HARD_REQUESTS = {
    "60x26/1400 and a first cell": ([], ["play 60x26/1400", "m30"]),
    "odds on a 16x10 lattice": (lattice_game(16, 10), ["odds"]),
    "odds on a 60x26 lattice": (lattice_game(60, 26), ["odds"]),
}


class Flooder(Client):
    def __init__(self, port, flood, **options):
        super().__init__(port, **options)
        self.write = Pipe(self, flood.repeated).write
        for line in flood.setup:
            self.send(line)


def settle(pid):
    """Wait until the server has nothing left to do."""
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while time.monotonic() < deadline:
        with CpuMeter(pid) as cpu:
            time.sleep(0.1)
        if cpu.busy < SETTLED_BUSY:
            return
    raise TimeoutError("the server is still busy")


def flooding(pid, port, flood):
    flooders = [Flooder(port, flood) for _ in range(FLOODERS)]
    settle(pid)
    Poller(flooders).discard(0.05)
    yield
    poller, understood = Poller(flooders, select.EPOLLIN | select.EPOLLOUT), not flood.evidence
    began = time.monotonic()
    while (seconds := time.monotonic() - began) < FLOOD_SECONDS or not understood:
        assert seconds < TIMEOUT_SECONDS, f"the expected answer to {flood.name} never came"
        for flooder, events in poller.ready(0.1):
            if events & select.EPOLLIN:
                answers = flooder.receive()
                understood = understood or flood.evidence in answers
            if events & select.EPOLLOUT:
                flooder.write()
    yield


def asking(_pid, port, setup, lines):
    """Ends by yielding how long each request took, and the last answer."""
    bot = Bot(port)
    for line in setup:
        bot.must(line)
    yield
    waits, deadline = [], time.monotonic() + ASKING_SECONDS
    while (began := time.monotonic()) < deadline:
        *_, reply = map(bot.request, lines)
        waits.append(time.monotonic() - began)
    yield waits, reply["text"].partition("\n")[0][:72] or "a board"


def report_hard_request(name, setup, lines):
    waits, answer = report_bystander(name, TARGET, asking, setup, lines)
    longest = f"{milliseconds(max(waits))}{verdict(max(waits), MOST_REQUEST_SECONDS)}"
    print(f"      longest of {len(waits)} requests: {longest}\n      answer: {answer}")


def report_endless_line():
    with ServerProcess() as server, Client(server.ports["lobby"]) as client:
        client.until(PROMPT)
        memory = MemoryMeter(server.process.pid)
        client.socket.sendall(b"x" * ENDLESS_LINE_BYTES)
        assert b"too long" in client.ask("")
        print(f"    {ENDLESS_LINE_BYTES // 10**6} MB with no line end: {memory.growth() / KIB:,.0f} KiB")


def report_non_readers(flood):
    with ServerProcess() as server, ExitStack() as stack:
        pid, port = server.process.pid, server.ports["lobby"]
        memory = MemoryMeter(pid)
        flooders = [
            stack.enter_context(Flooder(port, flood, receive_buffer=SMALL_WINDOW)) for _ in range(NON_READERS)
        ]
        poller, deadline = Poller(flooders, select.EPOLLOUT), time.monotonic() + TIMEOUT_SECONDS
        while (ready := poller.ready(0.5)) and time.monotonic() < deadline:
            for flooder, _ in ready:
                flooder.write()
        settle(pid)
        print(f"    never reading {flood.name}: {cost_of_stalled(flooders, memory)}")


def main():
    print(f"A bystander's reply time (target: {TARGET})")
    print(f"  while {FLOODERS} clients pipe")
    for flood in FLOODS:
        report_bystander(flood.name, TARGET, flooding, flood)
    print(f"  while one asks over and over (target: each answered within {MOST_REQUEST_SECONDS} s) for")
    for name, (setup, lines) in HARD_REQUESTS.items():
        report_hard_request(name, setup, lines)
    print(f"  The server's growth (target: under {MOST_KIB} KiB for a client that never reads)")
    report_endless_line()
    for flood in (BIG_TEXT, BIG_JSON, BIG_FRAMES):
        report_non_readers(flood)
