"""The real client and the real server, over a link that is slow, stalls and is cut."""

import re
from contextlib import ExitStack

import pytest

from ..benchmarks.clients import Bot
from ..support.chaos import KINDS, SOLO_BOARD, Trial, cell_name, outline
from ..support.process import ServerProcess
from ..support.relay import Relay
from .player import ARROWS, Player

HURRY = """
import client.connection as c, client.interactive as i
c.QUIET_SECONDS, c.IDLE_SECONDS, c.NOTICE_SECONDS = 0.4, 0.4, 0
i.SHORTEST_PAUSE_SECONDS = i.LONGEST_PAUSE_SECONDS = 0.02
"""
TO_CORNER = "k" * 8 + "h" * 8
VISIBLE_CURSOR = "?25"


@pytest.fixture(scope="module")
def port():
    with ServerProcess("--port", "0=lobby") as server:
        yield server.ports["lobby"]


@pytest.fixture
def relay(port):
    with Relay(port, round_trip=0.01, jitter=0.01) as relay:
        yield relay


@pytest.fixture
def start(relay, tmp_path):
    with ExitStack() as stack:

        def start(*flags, prelude=HURRY):
            player = stack.enter_context(Player(relay.port, tmp_path, *flags, prelude=prelude))
            player.await_text("Minesweeper")
            return player

        yield start


@pytest.fixture
def at_board(start):
    """A player in full screen, whose client takes a minute to notice a silence."""
    player = start("--screen", prelude="import client.connection as c; c.QUIET_SECONDS = 60")
    player.wait_until(lambda: "quit" in player.screen.text.lower())
    player.type(f":play {SOLO_BOARD}\r".encode())
    player.wait_until(lambda: is_settled(player))
    return player


def cursor_label(screen):
    return screen.line(0).split()[-1] if screen.cells else ""


def redraw(player):
    """Have the server draw everything again, and return whether it did so on the same connection."""
    size = len(player.output)
    player.type(b"\f")
    player.await_text("\x1b[2J", size)
    player.wait_until(lambda: is_settled(player))
    return b"Redialling" not in player.output[size:]


def is_settled(player):
    return player.output.endswith(b"\x1b[?25l") and "Mines left" in player.screen.line(0)


def assert_screen_is_the_servers(player):
    """The screen must not change when the server draws all of it again, but for the clock."""

    def cells():
        return {
            place: cell for place, cell in player.screen.cells.items() if place[0] or not cell[0].isdigit()
        }

    player.wait_until(lambda: is_settled(player))
    before = cells()
    redraw(player)
    assert cells() == before


def test_cursor_keys_show_before_the_server_has_them(at_board, relay):
    [(y, x)] = at_board.screen.find("[")
    relay.stall()
    at_board.type(ARROWS["down"] + b"j" + b"h" * 20 + ARROWS["right"])
    at_board.wait_until(lambda: at_board.screen.modes[VISIBLE_CURSOR])
    predicted = at_board.screen
    assert predicted.find("[") == [(y, x)] and predicted.y == y + 2
    relay.mend()
    at_board.wait_until(lambda: cursor_label(at_board.screen) == "g2")
    assert at_board.screen.find("[") == [(predicted.y, predicted.x - 1)]
    assert_screen_is_the_servers(at_board)


def test_typing_shows_before_the_server_has_it_and_leaves_nothing_behind(at_board, relay):
    key_bar = at_board.screen.line(23)
    relay.stall()
    at_board.type(":f é9\x7f\x7fa1".encode())
    at_board.wait_until(lambda: at_board.screen.line(23) == ":f a1")
    at_board.type(b"\r")
    relay.mend()
    at_board.wait_until(lambda: at_board.screen.line(23) == key_bar)
    assert_screen_is_the_servers(at_board)


# A stall can come between the first frame and the receipt that says where things are.
HOLD_FIRST_HINTS = """
from client.inputs import UnacknowledgedInputs
acknowledge, held = UnacknowledgedInputs.acknowledge, {}
def hold_hints_until_a_key(log, message):
    held.update(message.get("receipt", {}))
    if log._last or "row" not in held:
        acknowledge(log, {"receipt": held})
UnacknowledgedInputs.acknowledge = hold_hints_until_a_key
"""


@pytest.mark.parametrize("prelude", ["", HOLD_FIRST_HINTS], ids=["after a receipt", "before a receipt"])
def test_a_quiet_link_is_reported_and_a_stall_loses_nothing(start, relay, prelude):
    player = start("--screen", prelude=f"{HURRY}c.IDLE_SECONDS = 60\n{prelude}")
    player.wait_until(lambda: "quit" in player.screen.text.lower())
    relay.stall()
    player.type(f":play {SOLO_BOARD}\r".encode())
    player.wait_until(lambda: "gone quiet" in player.screen.line(0))
    relay.mend()
    player.wait_until(lambda: "Mines left" in player.screen.line(0))
    assert_screen_is_the_servers(player)


def test_lost_keys_are_named_and_the_cursor_and_a_half_typed_command_come_back(at_board, relay):
    at_board.type(b"kk")
    at_board.wait_until(lambda: cursor_label(at_board.screen) == "c5")
    relay.lose()
    at_board.type(ARROWS["left"] + b"f:hin")
    at_board.wait_until(lambda: at_board.screen.line(23) == ":hin")
    relay.cut()
    relay.mend()
    at_board.wait_until(lambda: "Lost with the connection: <left>f:hin." in at_board.screen.line(0))
    at_board.wait_until(lambda: at_board.screen.line(23) == ":hin_")
    [(y, _)] = at_board.screen.find("[")
    assert at_board.screen.line(y).split()[0] == "c"


def join(player, trial, colon=""):
    player.type(f"{colon}name P{trial.random.randrange(10**6)}\r".encode())
    player.wait_until(lambda: any(player.home.rglob("*.key")))
    player.type(b" " if colon else b"")  # This closes the sheet that shows the key.
    player.type(f"{colon}{trial.command}\r".encode())
    trial.start()
    player.await_text("Mines left")


def assert_board_is_as_the_inputs_say(player, trial, port):
    with Bot(port) as owner:
        owner.must(f"login {player.key}")
        rows = owner.must("look")["game"]["rows"]
        assert trial.heard() == trial.said
        assert outline(rows) == trial.expected_rows()


def catch_up(player):
    """Wait until the server has answered everything that was typed in line mode."""
    answered = False
    while not answered:
        size = len(player.output)
        player.type(b"help flag\r")
        player.wait_until(lambda size=size: re.search(b"unflag|Welcome back", player.output[size:]))
        answered = b"unflag" in player.output[size:]


@pytest.mark.parametrize("kind", KINDS)
def test_each_line_is_played_once_whatever_the_link_does(start, relay, port, kind):
    player = start()
    with Trial(kind, port, relay, seed=1) as trial:
        join(player, trial)
        flags = set()
        for verb, what in trial.inputs():
            if verb == "toggle":
                flags ^= {what}
                player.type(f"{'f' if what in flags else 'u'} {cell_name(what)}\r".encode())
            elif verb == "mended":
                catch_up(player)
            else:
                player.type(f"{cell_name(what) if verb == 'dig' else f'say {what}'}\r".encode())
        assert_board_is_as_the_inputs_say(player, trial, port)


@pytest.mark.parametrize("kind", KINDS)
def test_each_key_is_played_once_or_else_reported_as_lost(start, relay, port, kind):
    player = start("--screen")
    player.wait_until(lambda: player.screen.cells)
    with Trial(kind, port, relay, seed=2) as trial:
        join(player, trial, colon=":")
        typed = []
        size = len(player.output)
        for verb, what in trial.inputs():
            if verb != "mended":
                to_cell = "" if verb == "say" else f"{TO_CORNER}{'j' * what[0]}{'l' * what[1]}"
                typed.append(to_cell + {"dig": " ", "toggle": "f", "say": f":say {what}\r"}[verb])
                player.type(typed[-1].encode())
                continue
            while not redraw(player):
                pass
            # The player does again just what the client says was lost, which is always the latest keys.
            lost = "".join(
                set(
                    re.findall(
                        "Lost with the connection: (\\S*)", player.output[size:].decode(errors="replace")
                    )
                )
            )
            player.type("".join(typed[len(typed) - lost.count(TO_CORNER) - lost.count(":") :]).encode())
            redraw(player)
            size = len(player.output)
        assert_screen_is_the_servers(player)
        assert_board_is_as_the_inputs_say(player, trial, port)
