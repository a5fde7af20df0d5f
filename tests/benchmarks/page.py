"""What a move from the page costs beside a key in full screen.

The players and the method are those of moves.py, with a server for each kind of player. The page's players
come through a WebSocket, and each input of theirs opens or flags a cell. Most keys in full screen only move
the cursor, so the comparison is a hard one. The page's inputs are numbered, and each is acknowledged.
"""

import json
from contextlib import ExitStack
from statistics import median

from server.website.bundle import bundle_page
from server.website.site import PAGE_FOLDER
from tests.gateway.web import BINARY, TEXT, UPGRADE, masked, request
from tests.support.process import ServerProcess

from .clients import Client
from .expert import WIDTH, ExpertGame
from .figures import verdict
from .moves import INPUTS_A_ROUND, PLAYERS, ROUNDS, cpu_an_input
from .terminals import solo_terminals

MOST_CPU_RATIO = 1.5

_PING, _PONG = b"\xff\xfd\x06", b"\xff\xfb\x06"


def _private(**fields):
    return b"\xff\xfaM%b\xff\xf0" % json.dumps(fields, separators=(",", ":")).encode()


class PagePlayer(Client):
    def __init__(self, port, game, version):
        super().__init__(port)
        self.socket.sendall(request("/ws", UPGRADE))
        self.until(b"\r\n\r\n")
        options = _private(page="screen", version=version, stream=str(id(self)))
        self.socket.sendall(masked(BINARY, b"\xff\xfdM" + options))
        for line in game.opening:
            self.send(line)
        self.until(b'"shape":{')
        self.until(b'"game":"')
        name = self.until(b'"')[:-1].decode()
        self.socket.sendall(masked(BINARY, _PING))
        self.until(_PONG)  # so the opening has been played
        moves = (
            f"\\{'flag' if flags else 'open'} {row * (WIDTH + 1) + column}\n"
            for flags, (row, column) in game.picks()
        )
        self.script = [
            masked(BINARY, _private(input=number, game=name) + move.encode())
            for number, move in enumerate(moves, 1)
        ]

    def send(self, line):
        self.socket.sendall(masked(TEXT, f"{line}\n".encode()))

    def game(self):
        self.send("json")
        self.until(b'{"ok":')
        return json.loads(b'{"ok":' + self.until(b"\n"))["game"]


def main():
    print(
        f"A move on Expert, with {PLAYERS} players (target: at most {MOST_CPU_RATIO} times a full-screen key)"
    )
    games, inputs = [ExpertGame(seed) for seed in range(PLAYERS)], (1 + ROUNDS) * INPUTS_A_ROUND
    with ServerProcess("--port", "0=web") as web, ServerProcess() as lobby, ExitStack() as stack:
        version = bundle_page(PAGE_FOLDER).version
        pages = [stack.enter_context(PagePlayer(web.ports["web"], game, version)) for game in games]
        terminals = solo_terminals(stack, lobby.ports["lobby"], games)
        picks, keys = [page.script for page in pages], [game.keys() for game in games]
        _, *pairs = [
            (
                cpu_an_input(web.process.pid, pages, picks, steps, b"\n"),
                cpu_an_input(lobby.process.pid, terminals, keys, steps, b""),
            )
            for steps in (range(at, at + INPUTS_A_ROUND) for at in range(0, inputs, INPUTS_A_ROUND))
        ]
        for page, game in zip(pages, games, strict=True):
            game.check(page.game(), game.lines()[:inputs])
    move, key = (median(costs) * 1e6 for costs in zip(*pairs, strict=True))
    ratio = median(ours / theirs for ours, theirs in pairs)
    print(f"  {ratio:.2f} times: {move:.1f} µs against {key:.1f}{verdict(ratio, MOST_CPU_RATIO)}")
