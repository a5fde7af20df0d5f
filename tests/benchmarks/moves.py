"""What a move on Expert costs in each mode, beside a bare asyncio protocol.

Guests each play their own board, from their own stage of the game (expert.py). All send one input, then all
read the answer, and so on. In lines and JSON an input opens or flags a cell. In full screen it is one key,
in a window of a random size, and the clocks that tick during a round are counted too. The same number of
clients send the same inputs to bare.py. At the end, every board is checked.

The two take turns, for ROUNDS rounds after one to warm up. Cost is the serving process's user and system
time. Each figure is the median over the rounds, and so is the ratio, taken round by round.
"""

from contextlib import ExitStack
from statistics import median

from tests.support.process import ServerProcess

from .bare import bare_server
from .clients import MARKS_PROMPT, MINES_PROMPT, PROMPT, Bot, Client, Poller
from .expert import ExpertGame
from .figures import verdict
from .terminals import solo_terminals
from .usage import CpuMeter

PLAYERS, ROUNDS, INPUTS_A_ROUND = 200, 5, 10

MOST_CPU_RATIO = 6


def line_players(stack, port, games):
    players = [stack.enter_context(Client(port)) for _ in games]
    for player, game in zip(players, games, strict=True):
        player.until(PROMPT)
        for line in game.opening:
            player.ask(line)
    return players


def json_players(stack, port, games):
    players = [stack.enter_context(Bot(port)) for _ in games]
    for player, game in zip(players, games, strict=True):
        for line in game.opening:
            player.must(line)
    return players


MODES = {  # how players enter, what they send, and what ends an answer
    "lines": (line_players, ExpertGame.lines, PROMPT),
    "JSON": (json_players, ExpertGame.lines, b"\n"),
    "full screen": (solo_terminals, ExpertGame.keys, b""),
}


def cpu_an_input(pid, players, scripts, steps, ending):
    poller = Poller(players)
    with CpuMeter(pid) as cpu:
        for step in steps:
            poller.discard()  # or a clock's tick would pass for an answer
            for player, script in zip(players, scripts, strict=True):
                player.socket.send(script[step])
            for player in players:
                while not player.receive().endswith(ending):
                    pass
    return cpu.seconds / len(players) / len(steps)


def report_mode(name, games):
    enter, script_of, ending = MODES[name]
    scripts, inputs = list(map(script_of, games)), (1 + ROUNDS) * INPUTS_A_ROUND
    with ServerProcess() as server, bare_server() as (bare_pid, bare_port), ExitStack() as stack:
        players = enter(stack, server.ports["lobby"], games)
        others = [stack.enter_context(Client(bare_port)) for _ in games]
        for other in others:
            other.until(MINES_PROMPT)
        _, *pairs = [
            (
                cpu_an_input(server.process.pid, players, scripts, steps, ending),
                cpu_an_input(bare_pid, others, scripts, steps, MARKS_PROMPT),
            )
            for steps in (range(at, at + INPUTS_A_ROUND) for at in range(0, inputs, INPUTS_A_ROUND))
        ]
        for player, game, script in zip(players, games, scripts, strict=True):
            game.check(player.game(), script[:inputs])
    ours, yardstick = (median(costs) * 1e6 for costs in zip(*pairs, strict=True))
    ratios = [cost / bare_cost for cost, bare_cost in pairs]
    print(
        f"  {name:12} {median(ratios):.1f} times bare asyncio (rounds from {min(ratios):.1f} to"
        f" {max(ratios):.1f}): {ours:.1f} µs against {yardstick:.1f}{verdict(median(ratios), MOST_CPU_RATIO)}"
    )


def main():
    print(f"An input on Expert, with {PLAYERS} players (target: at most {MOST_CPU_RATIO} times bare asyncio)")
    games = [ExpertGame(seed) for seed in range(PLAYERS)]
    for name in MODES:
        report_mode(name, games)
