"""How soon a move reaches everyone in a full co-op room on Expert.

There is one run for each mode (audiences.py), with all the players and watchers in that mode. Players take
turns to flag a hidden cell, at seeded random moments, whether or not earlier moves have been answered. Flags
are used because each is a lasting mark that one move made, and none can end the game.

During a run the clients only note what arrives and when. Afterwards each one's bytes are read for the moment
that every flag was first drawn. Times run from the sending of the move, and include this process's delay in
reading. The figure for readers is over every pair of a move and someone else in the room.

Line mode sends a line of news, which names the last two moves and sums up the rest as "...". Its
board comes later, so as not to bury a player who is typing. Both are timed: a move counts as told by a board
that shows it, or by news that names it or a later move.

The last run adds watchers that never read, in JSON, which sends the most. Their buffers fill part way
through. Their cost is the rise of the server's resident size plus the kernel's queues at the server's end.
"""

import gc
import math
import time
from bisect import bisect_left
from contextlib import ExitStack
from itertools import accumulate, cycle
from random import Random
from typing import NamedTuple

from tests.support.process import ServerProcess

from .audiences import Json, Lines, Screen, cells_showing
from .clients import Bot, Client, Poller
from .figures import milliseconds, percentile, spread, verdict
from .stalled import MOST_KIB, SMALL_WINDOW, cost_of_stalled
from .usage import CpuMeter, MemoryMeter

PLAYERS, WATCHERS, NON_READERS = 64, 500, 100
MOVES_A_SECOND, MOVES = 32, 320
SETTLING_SECONDS = 1.5  # for the news of everyone's arrival
LAST_WAIT_SECONDS = 3.5  # a move that takes longer than this after the last one counts as never arriving

MOST_MOVER_SECONDS, MOST_READER_SECONDS = 0.02, 0.5


class Move(NamedTuple):
    player: Client
    cell: tuple[int, int]
    sent: float


class Recorder:
    """All that some clients are sent, and when."""

    def __init__(self, clients):
        self._poller = Poller(clients)
        self._packets = {client: [] for client in clients}

    def listen_until(self, deadline):
        while (left := deadline - time.perf_counter()) > 0:
            for client, _ in self._poller.ready(left):
                self._packets[client].append((client.receive(), time.perf_counter()))

    def replay(self, client, read):
        """What `read` finds in a client's bytes, with each offset turned into its time of arrival."""
        packets = self._packets[client]
        ends = list(accumulate(len(data) for data, _ in packets))
        for offset, found in read(b"".join(data for data, _ in packets)):
            yield packets[bisect_left(ends, offset)][1], found


def play(audience, players, hidden_cells, recorder):
    random, moves, began = Random("moves"), [], time.perf_counter()
    moments = sorted(began + random.uniform(0, MOVES / MOVES_A_SECOND) for _ in range(MOVES))
    for moment, cell, player in zip(moments, random.sample(hidden_cells, MOVES), cycle(players)):
        recorder.listen_until(moment)
        moves.append(Move(player, cell, time.perf_counter()))
        player.socket.sendall(audience.flag(cell))
    return moves


def waits_to_see(audience, client, moves, recorder):
    """For each move, how long it took to be drawn for this client."""
    seen = {}
    for moment, cells in recorder.replay(client, audience.flags_shown):
        seen = dict.fromkeys(cells, moment) | seen
    waits = [seen.get(move.cell, math.inf) - move.sent for move in moves]
    assert min(waits) > 0, "a flag was seen before it was set"
    return waits


def waits_for_news(client, moves, recorder):
    """For each move, how long it took for news to name it or a later one."""
    named = {cell: moment for moment, cell in recorder.replay(client, Lines.flags_in_news)}
    told = list(accumulate((named.get(move.cell, math.inf) for move in reversed(moves)), min))
    return [moment - move.sent for move, moment in zip(moves, reversed(told), strict=True)]


def of_others(waits, moves):
    return [
        wait
        for client, its_waits in waits.items()
        for move, wait in zip(moves, its_waits, strict=True)
        if move.player is not client
    ]


def report_waits(who, waits, most=math.inf):
    print(f"    {who}: {spread(waits)}{verdict(percentile(waits, 99), most)}")


def report_arrivals(audience, clients, moves, recorder):
    seen = {client: waits_to_see(audience, client, moves, recorder) for client in clients}
    report_waits("to the mover", [seen[move.player][at] for at, move in enumerate(moves)], MOST_MOVER_SECONDS)
    if audience is Lines:
        told = {each: list(map(min, seen[each], waits_for_news(each, moves, recorder))) for each in clients}
        report_waits("to every reader, as news", of_others(told, moves), MOST_READER_SECONDS)
        report_waits("to every reader, on a board (delayed on purpose)", of_others(seen, moves))
    else:
        report_waits("to every reader", of_others(seen, moves), MOST_READER_SECONDS)


def report_room(audience, non_readers=0):
    with ServerProcess("--seed", 1) as server, ExitStack() as stack:
        pid, port = server.process.pid, server.ports["lobby"]
        founder = stack.enter_context(Bot(port))
        opened = founder.must("coop expert")

        def enter(count, verb, **options):
            command = f"{verb} {opened['room']['code']}"
            return [stack.enter_context(audience.enter(port, command, **options)) for _ in range(count)]

        players = enter(1, "join")
        founder.must("leave")
        players += enter(PLAYERS - 1, "join")
        clients = players + enter(WATCHERS, "watch")
        recorder = Recorder(clients)
        recorder.listen_until(time.perf_counter() + SETTLING_SECONDS)
        memory = MemoryMeter(pid)
        stalled = enter(non_readers, "watch", receive_buffer=SMALL_WINDOW)
        with CpuMeter(pid) as cpu:
            moves = play(audience, players, cells_showing(".", opened["game"]["rows"]), recorder)
        recorder.listen_until(time.perf_counter() + LAST_WAIT_SECONDS)
        others = f", and {non_readers} more watchers that never read" if stalled else ""
        print(f"  {audience.name}{others} (server {cpu.busy:.0%} busy)")
        if stalled:
            print(f"    those that never read: {cost_of_stalled(stalled, memory)}")
    report_arrivals(audience, clients, moves, recorder)


def main():
    print(
        f"Co-op on Expert: {PLAYERS} players, {WATCHERS} watchers, {MOVES} moves, {MOVES_A_SECOND} a second\n"
        f"(targets: p99 {milliseconds(MOST_MOVER_SECONDS)} to the mover, {milliseconds(MOST_READER_SECONDS)}"
        f" to every reader; {MOST_KIB} KiB for one that never reads)"
    )
    gc.disable()  # its pauses would count as the server's latency
    try:
        for audience in (Lines, Screen, Json):
            report_room(audience)
        report_room(Json, NON_READERS)
    finally:
        gc.enable()
