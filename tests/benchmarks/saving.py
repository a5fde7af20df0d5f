"""How long a winning move takes beside ten named scripts that end games as fast as they can.

The server has a real data file. Each script, in another process, pipes one line for ever and reads the
replies: one line abandons a game, and the other wins by its opening. Meanwhile 100 named bystanders in line
mode each make the last move of a ranked Expert game, one after another, and then do so again. A move is timed
until its reply, which must say where the win ranks. The mines are read from the data file.
"""

import json
import sqlite3
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random

from server.games.scorecard import QUICKEST_RANKED_SECONDS
from server.play.language.notation import cell_names
from server.play.persistence.snapshots import SoloSnapshot
from tests.support.process import ServerProcess

from .apart import Apart
from .clients import PROMPT, Bot, Client, Pipe, Poller
from .figures import Target, spread

SCRIPTS, BYSTANDERS, ROUNDS = 10, 100, 2
LINES = "play 5x5-e5-2a0", "play 5x5-a1-1000000"
TARGET = Target(99, 0.1)
CELLS_IN_A_LINE = 200


def run_scripts(port, line, stop_file):
    """Log the scripts in. The next step loops until `stop_file` appears, and yields their rate."""
    scripts = [Bot(port) for _ in range(SCRIPTS)]
    for number, script in enumerate(scripts):
        script.must(f"name Script{number}")
    pipes, poller = [Pipe(script, f"{line}\n".encode()) for script in scripts], Poller(scripts)
    yield
    replies, began = 0, time.monotonic()
    while not stop_file.exists():
        for pipe in pipes:
            pipe.write()
        time.sleep(0.005)
        replies += sum(script.receive().count(b"\n") for script, _ in poller.ready(0))
    yield replies / (time.monotonic() - began)


def play_to_the_last_move(bystanders, data):
    """Give each bystander an Expert game with one safe cell left, and return those cells."""
    for bystander in bystanders:
        bystander.ask("play expert")
        bystander.ask("h15")
    bystanders[-1].ask("history")  # Its reply waits for the disk, and so for everyone's game.
    with closing(sqlite3.connect(data)) as database:
        saved = dict(database.execute("SELECT name, saved_game FROM players"))
    last_moves = []
    for number, bystander in enumerate(bystanders):
        game = SoloSnapshot.unpack(json.loads(saved[f"Bystander{number}"])).run.game
        grid, field = game.level.grid, game.field
        hidden = field.safe & ~game.opened
        last = next(cell for cell in range(hidden.bit_length()) if _is_isolated(grid, field, hidden, cell))
        rest = cell_names(grid, hidden & ~(1 << last))
        for start in range(0, len(rest), CELLS_IN_A_LINE):
            bystander.ask(" ".join(rest[start : start + CELLS_IN_A_LINE]))
        last_moves += cell_names(grid, 1 << last)
    return last_moves


def _is_isolated(grid, field, hidden, cell):
    return hidden >> cell & 1 and not (grid.neighbours(cell) | 1 << cell) & field.zeros


def time_wins(bystanders, data, random):
    last_moves = play_to_the_last_move(bystanders, data)
    time.sleep(QUICKEST_RANKED_SECONDS)
    for bystander, move in zip(bystanders, last_moves, strict=True):
        time.sleep(random.uniform(0, 0.02))
        began = time.perf_counter()
        reply = bystander.ask(move)
        yield time.perf_counter() - began
        assert b"in scores expert" in reply, reply.decode()


def measure(line):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        data, stop_file = folder / "data.db", folder / "stop"
        port = stack.enter_context(ServerProcess(data=data)).ports["lobby"]
        bystanders = [stack.enter_context(Client(port)) for _ in range(BYSTANDERS)]
        for number, bystander in enumerate(bystanders):
            bystander.until(PROMPT)
            bystander.ask(f"name Bystander{number}")
        scripts = stack.enter_context(Apart(run_scripts, port, line, stop_file))
        stack.callback(stop_file.touch)
        scripts.step().result()
        load, random = scripts.step(), Random(line)
        times = [seconds for _ in range(ROUNDS) for seconds in time_wins(bystanders, data, random)]
        stop_file.touch()
        print(f"    {line:20} {spread(times)} ({load.result():,.0f} games a second){TARGET.judge(times)}")


def main():
    print(f"A ranked win on Expert, beside {SCRIPTS} looping named scripts (target: {TARGET})")
    for line in LINES:
        measure(line)
