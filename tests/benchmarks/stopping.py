"""How long a busy server takes to stop, and to start again with its rooms.

Each room is an Expert race in play, between a named host, a guest with a ticket and a computer. Both people
have made a move. The stop is timed from SIGTERM to the exit, with a data file on disk, and the start until
the ports are open. Then every host logs in, and must find the board as it was.
"""

import time
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.process import ServerProcess

from .clients import TIMEOUT_SECONDS, Bot
from .figures import verdict

ROOMS, MOST_SECONDS = 1000, 3


def address_of(number):
    """One for each room, since an address may take only so many names."""
    return f"127.1.{number // 250}.{number % 250 + 1}"


def open_room(stack, port, number):
    host, guest = (stack.enter_context(Bot(port, source=address_of(number))) for _ in range(2))
    key = host.must(f"name host{number}")["key"]
    code = host.must("race expert lives 99")["room"]["code"]
    guest.must("ticket")
    guest.must(f"join {code}")
    host.must("bot easy")
    return key, host, guest


def first_move(racer):
    """Returns the board after it."""
    while not racer.must("look")["game"]:
        time.sleep(0.2)
    return racer.must("a1")["game"]["rows"]


def main():
    print(f"Stopping with {ROOMS:,} races in play (target: under {MOST_SECONDS} s)")
    with TemporaryDirectory() as folder:
        data, boards = Path(folder, "data"), {}
        with ServerProcess(data=data) as server, ExitStack() as stack:
            rooms = [open_room(stack, server.ports["lobby"], number) for number in range(ROOMS)]
            for _, host, _ in rooms:
                host.must("start")
            for key, host, guest in rooms:
                boards[key], _ = first_move(host), first_move(guest)
            signalled = time.perf_counter()
            server.process.terminate()
            assert server.process.wait(TIMEOUT_SECONDS) == 0, server.log
            stopped = time.perf_counter()
        print(f"  the stop: {stopped - signalled:.2f} s{verdict(stopped - signalled, MOST_SECONDS)}")
        begun = time.perf_counter()
        with ServerProcess(data=data) as server:
            print(f"  the next start: {time.perf_counter() - begun:.2f} s")
            for number, (key, rows) in enumerate(boards.items()):
                with Bot(server.ports["lobby"], source=address_of(number)) as host:
                    assert host.must(f"login {key}")["game"]["rows"] == rows, "a board was lost"
