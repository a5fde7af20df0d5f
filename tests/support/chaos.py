"""Random play over a link that fails at random, and the board that such play should leave."""

import json
import random
import time

from server.play.language.notation import read_board_code
from server.play.players.rate_limits import MESSAGES_IN_A_BURST

from ..benchmarks.clients import Bot
from ..engine.naive import NaiveGame, as_set
from .sockets import TIMEOUT_SECONDS

KINDS = "solo", "race", "coop"
WIDTH, HEIGHT, LIVES = 9, 9, 99
SOLO_BOARD = "9x9-e5-120088100240804000004"


def cell_name(cell):
    return f"{'abcdefghi'[cell[0]]}{cell[1] + 1}"


def naive_game(code):
    level, layout = read_board_code(code)
    game = NaiveGame(WIDTH, HEIGHT, as_set(level.grid, layout.field.mines), LIVES)
    game.dig(level.grid.row_and_column(layout.first))
    return game


class Trial:
    """One player's inputs in one game, with the faults between them. In a room, a bot is the host."""

    def __init__(self, kind, lobby_port, relay, seed):
        self.kind = kind
        self.relay = relay
        self.random = random.Random(f"{kind} {seed}")
        self.host = Bot(lobby_port)
        self.moves = []
        self.said = []
        self.command = f"play {SOLO_BOARD}"
        if kind != "solo":
            self.command = "join " + self.host.must(f"{kind} 9x9/24 lives {LIVES}")["room"]["code"]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.host.socket.close()

    def start(self):
        """Start a race, once the player has run `command`. The other kinds need no starting."""
        if self.kind == "race":
            while len(self.host.must("look")["room"]["players"]) < 2:
                time.sleep(0.02)
            self.host.must("start")

    def inputs(self, faults=("stall", "cut", "lose", "deafen")):
        """Yield ("dig", cell), ("toggle", cell) and ("say", words), and break the link around some of them.

        No cell that is dug touches another or a flag, so a dig on one that has opened meanwhile is no chord.
        """
        mines = naive_game(SOLO_BOARD).mines if self.kind == "solo" else set()
        hidden = hidden_cells(self._first_rows())
        to_dig = [
            cell for cell in hidden if cell[0] % 2 == cell[1] % 2 == 0 and cell[1] > 4 and cell not in mines
        ]
        to_flag = [cell for cell in hidden if cell[1] < 5]
        to_flag = self.random.sample(to_flag, min(4, len(to_flag)))
        self.random.shuffle(to_dig)
        for fault in self.random.sample(faults, len(faults)):
            broken_at = self.random.randrange(3)
            for step in range(4):
                if step == broken_at:
                    getattr(self.relay, fault)()
                if self.kind != "solo" and step == 2 and len(self.said) < MESSAGES_IN_A_BURST:
                    self.said.append(f"note{len(self.said)}")
                    yield "say", self.said[-1]
                    continue
                is_dig = to_dig and self.random.random() < 0.3
                self.moves.append(
                    ("dig", to_dig.pop()) if is_dig else ("toggle", self.random.choice(to_flag))
                )
                yield self.moves[-1]
            self.relay.mend()
            yield "mended", fault

    def _first_rows(self):
        if self.kind == "solo":
            return self.host.must(self.command)["game"]["rows"]
        while not (game := self.host.must("look")["game"]):
            time.sleep(0.05)
        return game["rows"]

    def heard(self):
        """Return what the host hears, up to the last thing that was said."""
        words = []
        self.host.socket.settimeout(TIMEOUT_SECONDS)
        while self.said and self.said[-1] not in words:
            event = json.loads(self.host.until(b"\n"))
            if event.get("event") == "say":
                words.append(event["message"])
        return words

    def expected_rows(self):
        """End any round, and return the outline of the board that the moves should leave."""
        code = SOLO_BOARD if self.kind == "solo" else self.host.must("end")["game"]["code"]
        game = naive_game(code)
        for verb, cell in self.moves:
            if verb == "toggle":
                game.unflag(cell) if cell in game.flags else game.flag(cell)
            elif cell not in game.opened:
                game.dig(cell)
        signs = dict.fromkeys(game.flags, "F") | dict.fromkeys(game.opened | game.exploded, "o")
        return ["".join(signs.get((y, x), ".") for x in range(WIDTH)) for y in range(HEIGHT)]


def outline(rows):
    """Return a board's rows with each open or exploded cell as o."""
    return ["".join(sign if sign in ".F" else "o" for sign in row) for row in rows]


def hidden_cells(rows):
    return [(y, x) for y, row in enumerate(rows) for x, sign in enumerate(row) if sign == "."]
