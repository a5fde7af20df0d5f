"""The computers' pace, and what they cost.

Pace: each level plays seeded no-guess boards with no server, and its pauses are added up. Lost games are
left out.

Load: hosts in JSON mode watch full rooms of `hard` computers on Expert, and read all that they are sent.
A bystander plays `marks` meanwhile, as in bystander.py. Nobody finishes within the measurement.
"""

import time
from contextlib import ExitStack
from random import Random
from statistics import median

from server.engine.classic import ClassicGame, GameStatus, MineLayout
from server.play.language.notation import PRESETS
from server.rooms.bot import SKILLS, BotStrategy
from server.rooms.directory import MOST_COMPUTERS_IN_A_ROOM
from server.solver.generator import generate_no_guess_minefield
from tests.support.process import ServerProcess

from .clients import Bot, Marker, Poller
from .figures import percentile, spread, verdict
from .usage import CpuMeter

GAMES, TOLERANCE = 200, 0.25
COMPUTERS, COMPUTERS_SHARE, BYSTANDER_SECONDS = 1000, 0.25, 0.02
SECONDS, COUNTDOWN_SECONDS = 15, 3


def play_out(level, skill, random):
    """The finished game, its seconds, and the turns that were taken."""
    layout = MineLayout(
        generate_no_guess_minefield(level.grid, level.mines, level.centre, random), level.centre
    )
    game, mind, turns = ClassicGame.with_first_cell_open(level, layout), BotStrategy(skill, random), []
    while game.state is GameStatus.PLAYING:
        turns.append(mind.next_turn(game.visible_position()))
        game.play(turns[-1].moves)
    return game, sum(turn.pause for turn in turns), turns


def pace():
    print(f"Computers' median 3BV a second, over {GAMES} games (target: within {TOLERANCE:.0%})")
    for skill in SKILLS.values():
        for name, level in PRESETS.items():
            random = Random(f"{skill.name} {name}")
            games = [play_out(level, skill, random) for _ in range(GAMES)]
            won = [(game, seconds) for game, seconds, _ in games if game.state is GameStatus.WON]
            middle = median(game.field.bbbv() / seconds for game, seconds in won if seconds)
            missed = verdict(abs(middle / skill.pace - 1), TOLERANCE)
            print(f"  {skill.name:6} {name:12} {middle:.2f} of {skill.pace}, {GAMES - len(won)} lost{missed}")


def read_for(poller, seconds):
    deadline = time.perf_counter() + seconds
    while (left := deadline - time.perf_counter()) > 0:
        for client, _ in poller.ready(left):
            client.receive()


def load():
    print(
        f"{COMPUTERS:,} hard computers on Expert (target: under {COMPUTERS_SHARE:.0%} of a core, p99 20 ms)"
    )
    with ServerProcess() as server, ExitStack() as stack:
        port, random, times = server.ports["lobby"], Random(1), []
        hosts = [stack.enter_context(Bot(port)) for _ in range(COMPUTERS // MOST_COMPUTERS_IN_A_ROOM)]
        for host in hosts:
            for line in ("race expert", "watch", *["bot hard"] * MOST_COMPUTERS_IN_A_ROOM):
                host.must(line)
        for host in hosts:
            host.must("start")
        poller, bystander = Poller(hosts), stack.enter_context(Marker(server.ports["marks"]))
        read_for(poller, COUNTDOWN_SECONDS + 1)
        with CpuMeter(server.process.pid) as cpu:
            read_for(poller, SECONDS)
        deadline = time.perf_counter() + SECONDS
        while time.perf_counter() < deadline:
            read_for(poller, random.uniform(0, 0.01))
            bystander.move()
            times.append(bystander.await_reply())
        assert not any(host.must("look")["room"]["results"] for host in hosts), "some finished too soon"
    print(f"  the server: {cpu.busy:.0%} of a core{verdict(cpu.busy, COMPUTERS_SHARE)}")
    print(f"  a bystander: {spread(times)}{verdict(percentile(times, 99), BYSTANDER_SECONDS)}")


def main():
    pace()
    load()
