"""What it costs to save rooms as they change, and how much a crash loses.

Each of 250 Expert races has a named host and three guests with tickets, in line mode. Each racer opens a
number or flags a mine once a second, from a process of its own, for long enough that every room's snapshot is
renewed. A bystander plays `marks` meanwhile. Then the server is killed while they play on, and every racer
logs in to the next one to see which moves are missing. Bytes are those passed to `write`, not to sockets.

A move counts from when it is sent, so on an overloaded machine any that is still unread counts as lost.

To compare CPU with a release, set BENCHMARK_RELEASE to the path of its checkout. It then gets the same
boards, moves and bystander at the same time. That doubles the load, so on a machine with few cores, take the
bystander's figure from a run without it.
"""

import os
import re
import sqlite3
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from server.play.language.notation import cell_names, read_board_code
from tests.support.process import ServerProcess

from .apart import Apart
from .clients import PROMPT, Bot, Client, Marker, Poller
from .figures import Target, spread, verdict
from .stopping import address_of
from .usage import CpuMeter

RACES, RACERS, SECONDS = 250, 4, 33
MOST_CPU_RATIO, MOST_MB_A_SECOND, MOST_LOST_SECONDS = 1.2, 2, 2
BYSTANDER = Target(99, 0.02)

_SECRET = re.compile(rb"[0-9A-Z]{5}(?:-[0-9A-Z]{5})+")


def bytes_written(server):
    return int(re.search(r"wchar: (\d+)", Path(f"/proc/{server.process.pid}/io").read_text())[1])


def enter(port, number, first_line):
    client = Client(port, source=address_of(number))
    client.until(PROMPT)
    client.secret = _SECRET.search(client.ask(first_line))[0].decode()
    return client


def moves_for(data):
    """Return each race's moves, from the boards in a server's file. A release has the same, by its seed."""
    query = "SELECT json_extract(body, '$.members[0].name'), json_extract(body, '$.board') FROM saved_rooms"
    with closing(sqlite3.connect(data)) as database:
        while len(boards := dict(database.execute(query))) < RACES:
            time.sleep(0.2)
    for number in range(RACES):
        level, layout = read_board_code(boards[f"host{number}"])
        field = layout.field
        digs = cell_names(level.grid, field.safe & ~field.zeros & ~layout.opening_cells)
        yield digs + [f"f {cell}" for cell in cell_names(level.grid, field.mines)]


def race(port, data):
    """Open the races, start them, and then play until the server goes. Yields when each move was sent."""
    racers, random = [], Random(1)
    for number in range(RACES):
        host = enter(port, number, f"name host{number}")
        code = re.search(rb"join ([0-9A-Z]{6})", host.ask("race expert"))[1].decode()
        racers += [host, *(enter(port, number, "ticket") for _ in range(RACERS - 1))]
        for guest in racers[1 - RACERS :]:
            guest.ask(f"join {code}")
    yield
    plans = [random.sample(moves, 2 * SECONDS) for moves in moves_for(data) for _ in range(RACERS)]
    for host in racers[::RACERS]:
        host.send("start")
    poller = Poller(racers)
    poller.discard(2)
    yield
    sent, began = {racer.secret: [] for racer in racers}, time.perf_counter()
    order = random.sample(range(len(racers)), len(racers))
    with suppress(OSError, AssertionError):  # The server has been killed.
        for count in range(2 * SECONDS * len(racers)):
            second, place = divmod(count, len(racers))
            racer, move = racers[order[place]], plans[order[place]][second]
            while (left := began + count / len(racers) - time.perf_counter()) > 0:
                for client, _ in poller.ready(left):
                    client.receive()
            racer.send(move)
            sent[racer.secret].append((time.perf_counter(), move))
    yield sent


def watch_as_bystander(servers):
    """Return the reply times of a bystander on each server."""
    random, times, end = Random(2), [], time.perf_counter() + SECONDS
    with ExitStack() as stack:
        markers = [stack.enter_context(Marker(server.ports["marks"])) for server in servers]
        while time.perf_counter() < end:
            time.sleep(random.uniform(0, 0.02))
            for marker in markers:
                marker.move()
                times.append(marker.await_reply())
    return [times[first :: len(servers)] for first in range(len(servers))]


def oldest_lost(server, sent, killed):
    oldest = killed
    for number, (secret, moves) in enumerate(sent.items()):
        with Bot(server.ports["lobby"], source=address_of(number // RACERS)) as racer:
            game = racer.must(f"login {secret}")["game"]
        assert game["state"] == "playing", "a move went astray"
        for moment, move in moves:
            cell = move.split()[-1]
            if game["rows"][ord(cell[0]) - ord("a")][int(cell[1:]) - 1] == ".":
                oldest = min(oldest, moment)
    return killed - oldest


def report_races(folder):
    data, release = Path(folder, "data"), os.environ.get("BENCHMARK_RELEASE")
    with ExitStack() as stack:
        servers = [stack.enter_context(ServerProcess("--seed", 1, data=data))]
        if release:
            servers.append(stack.enter_context(ServerProcess("--seed", 1, data=f"{data}-old", root=release)))
        loads = [stack.enter_context(Apart(race, server.ports["lobby"], data)) for server in servers]
        for _ in range(2):
            for step in [load.step() for load in loads]:
                step.result()
        sent, *_ = [load.step() for load in loads]
        written = bytes_written(servers[0])
        with ExitStack() as meters:
            cpu = [meters.enter_context(CpuMeter(server.process.pid)) for server in servers]
            times, *release_times = watch_as_bystander(servers)
        rate = (bytes_written(servers[0]) - written) / cpu[0].elapsed / 1e6
        for server in servers[::-1]:
            server.process.kill()
        killed = time.perf_counter()
        sent = sent.result()
    print(f"  the server: {cpu[0].busy:.1%} busy")
    if release:
        ratio = cpu[0].seconds / cpu[1].seconds
        print(f"  CPU: {ratio:.2f} × the release (at most {MOST_CPU_RATIO}){verdict(ratio, MOST_CPU_RATIO)}")
        print(f"  the release's bystander: {spread(release_times[0])}")
    print(f"  a bystander: {spread(times)} ({BYSTANDER}){BYSTANDER.judge(times)}")
    print(f"  written: {rate:.2f} MB a second (under {MOST_MB_A_SECOND}){verdict(rate, MOST_MB_A_SECOND)}")
    with ServerProcess(data=data) as server:
        lost = oldest_lost(server, sent, killed)
    print(
        f"  the oldest move lost: {lost:.2f} s (under {MOST_LOST_SECONDS}){verdict(lost, MOST_LOST_SECONDS)}"
    )


def report_idle(folder):
    with ServerProcess(data=Path(folder, "idle")) as server, Bot(server.ports["lobby"]) as bot:
        for line in "ticket", "coop", "name Ann", "leave":
            bot.must(line)
        time.sleep(1.5)
        before = bytes_written(server)
        time.sleep(3)
        written = bytes_written(server) - before
    print(f"  once the last room and ticket have ended: {written} bytes in 3 s{verdict(written, 0)}")


def main():
    print(f"{RACES} Expert races of {RACERS} in line mode, at a move a second each, ended by kill -9")
    with TemporaryDirectory() as folder:
        report_races(folder)
        report_idle(folder)
