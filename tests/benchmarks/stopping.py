"""How long a busy server takes to stop, and to start again with its rooms and tickets.

Each room is an Expert race in play, between a named host, a guest with a ticket and a computer. Both people
have made a move. The other tickets each have 20 won Expert games and an unfinished one. They are copies of
one guest, put in the file beforehand, and 2,000 of them log in and move before the stop.

The stop is timed from SIGTERM to the exit, with a data file on disk, and the start until the ports are open.
Then every host logs in, and must find the board as it was, and so must a sample of the guests. The server's
modules are compiled beforehand, as an installed copy's are.
"""

import asyncio
import compileall
import sqlite3
import time
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

from server.net.clock import SystemClock
from server.ops.restarts import restore_and_start_journal, stop_journal_and_rooms
from server.play.players.tokens import hash_key_or_ticket, new_ticket
from tests.support.process import ROOT, ServerProcess
from tests.support.world import World

from .clients import TIMEOUT_SECONDS, Bot
from .figures import verdict

ROOMS, TICKETS, RETURNING, GAMES, MOST_SECONDS = 1000, 10_000, 2000, 20, 3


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


async def save_one_guest(data):
    """Returns a move that is safe in the guest's unfinished game."""
    world = World(data, clock=SystemClock())
    await restore_and_start_journal(world.hub, world.store)
    guest = await world.bot()
    await guest.send("ticket")
    for _ in range(GAMES):
        await guest.send("play expert random\nh15")
        await guest.clear()
    await guest.send("play expert random\nh15")
    for _ in range(50):
        await guest.send(guest.safe_cells()[0])
    stop_journal_and_rooms(world.hub)
    await world.store.close()
    return guest.safe_cells()[0]


def copy_guest(data, count):
    """Returns the tickets of the copies, which replace the guest."""
    tickets = [new_ticket() for _ in range(count)]
    with closing(sqlite3.connect(data)) as database, database:
        [guest] = database.execute("SELECT stopped, body, checkpoint FROM saved_guests").fetchall()
        games = database.execute("SELECT number, result, record_id, name, record FROM saved_guest_games")
        games = games.fetchall()
        database.execute("DELETE FROM saved_guests")
        database.execute("DELETE FROM saved_guest_games")
        for ticket_hash in map(hash_key_or_ticket, tickets):
            database.execute("INSERT INTO saved_guests VALUES (?, ?, ?, ?)", (ticket_hash, *guest))
            rows = [(ticket_hash, *game) for game in games]
            database.executemany("INSERT INTO saved_guest_games VALUES (?, ?, ?, ?, ?, ?)", rows)
    return tickets


def return_and_move(port, number, ticket, move):
    with Bot(port, source=address_of(number)) as guest:
        guest.must(f"login {ticket}")
        return guest.must(move)["game"]["rows"]


def main():
    print(f"Stopping with {ROOMS:,} races in play and {TICKETS:,} tickets (target: under {MOST_SECONDS} s)")
    compileall.compile_dir(ROOT / "server", quiet=1)
    with TemporaryDirectory() as folder:
        data, boards = Path(folder, "data"), {}
        move = asyncio.run(save_one_guest(data))
        tickets = copy_guest(data, TICKETS - ROOMS)
        with ServerProcess(data=data) as server, ExitStack() as stack:
            rooms = [open_room(stack, server.ports["lobby"], number) for number in range(ROOMS)]
            for number, ticket in enumerate(tickets[:RETURNING]):
                guest_rows = return_and_move(server.ports["lobby"], number, ticket, move)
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
            seconds = time.perf_counter() - begun
            print(f"  the next start: {seconds:.2f} s{verdict(seconds, MOST_SECONDS)}")
            assert f"rooms {ROOMS}, tickets {TICKETS}" in server.log, server.log
            for ticket in tickets[:RETURNING:100]:
                with Bot(server.ports["lobby"]) as guest:
                    assert guest.must(f"login {ticket}")["game"]["rows"] == guest_rows, "a move was lost"
                    assert len(guest.must("history")["history"]) == GAMES, "a game was lost"
            for number, (key, rows) in enumerate(boards.items()):
                with Bot(server.ports["lobby"], source=address_of(number)) as host:
                    assert host.must(f"login {key}")["game"]["rows"] == rows, "a board was lost"
