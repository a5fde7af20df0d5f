"""How long a winning move takes beside ten named scripts that end games as fast as they can.

The server has a real data file. Each script, in another process, pipes one line for ever and reads the
replies: one line abandons a game, and the other wins by its opening. Meanwhile 100 named bystanders in line
mode each make the last move of a ranked Expert game, one after another, and then do so again. A move is timed
until its reply, which must say where the win ranks. The mines are read from the data file. The
scripts are away while the games are prepared, and for a first case that shows a win's time on an idle server.
"""

import json
import sqlite3
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random

from server.games.result_recorder import QUICKEST_RANKED_SECONDS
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


def run_scripts(port, keys, line, stop_file):
    """Start the scripts, and then loop until `stop_file` appears and yield the replies a second."""
    with ExitStack() as stack:
        scripts = [stack.enter_context(Bot(port)) for _ in keys]
        for script, key in zip(scripts, keys, strict=True):
            script.must(f"login {key}")
        pipes, poller = [Pipe(script, f"{line}\n".encode()) for script in scripts], Poller(scripts)
        for pipe in pipes:
            pipe.write()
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
    time.sleep(QUICKEST_RANKED_SECONDS)
    return last_moves


def _is_isolated(grid, field, hidden, cell):
    return hidden >> cell & 1 and not (grid.neighbours(cell) | 1 << cell) & field.zeros


def time_wins(bystanders, last_moves):
    random, times = Random(0), []
    for bystander, move in zip(bystanders, last_moves, strict=True):
        time.sleep(random.uniform(0, 0.02))
        began = time.perf_counter()
        reply = bystander.ask(move)
        times.append(time.perf_counter() - began)
        assert b"in scores expert" in reply, reply.decode()
    return times


def time_wins_beside_scripts(bystanders, last_moves, stop_file, *script_options):
    """Return the times of the wins, and how many games the scripts ended a second."""
    stop_file.unlink(missing_ok=True)
    with Apart(run_scripts, *script_options, stop_file) as scripts:
        scripts.step().result()
        load = scripts.step()
        try:
            times = time_wins(bystanders, last_moves)
        finally:
            stop_file.touch()
        return times, load.result()


def main():
    print(f"A ranked win on Expert, beside {SCRIPTS} looping named scripts (target: {TARGET})")
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        data = folder / "data.db"
        port = stack.enter_context(ServerProcess(data=data)).ports["lobby"]
        with Bot(port) as bot:
            keys = [bot.must(f"name Script{number}")["key"] for number in range(SCRIPTS)]
        bystanders = [stack.enter_context(Client(port)) for _ in range(BYSTANDERS)]
        for number, bystander in enumerate(bystanders):
            bystander.until(PROMPT)
            bystander.ask(f"name Bystander{number}")
        print(
            f"    {'no scripts':20} {spread(time_wins(bystanders, play_to_the_last_move(bystanders, data)))}"
        )
        for line in LINES:
            times = []
            for _ in range(ROUNDS):
                last_moves = play_to_the_last_move(bystanders, data)
                more, rate = time_wins_beside_scripts(
                    bystanders, last_moves, folder / "stop", port, keys, line
                )
                times += more
            print(f"    {line:20} {spread(times)} ({rate:,.0f} games a second){TARGET.judge(times)}")
