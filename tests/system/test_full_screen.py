"""Full screen in a real terminal, read back from what the terminal shows."""

import re
import select
import shlex
import socket
import tempfile
import threading
from contextlib import suppress
from pathlib import Path

import pytest

from ..support.sockets import TIMEOUT_SECONDS
from .boards import KNOWN_BOARD, WINNING_MOVES, WON
from .programs import bundled_client, busybox_telnet, netcat, telnet
from .tmux import CTRL_LEFT, FULL_SCREEN, NORMAL, RIGHT, SHELL_PROMPT, Tmux

MENU, KEY_LINE = "Quick race", "space open"
RULER = "1  2  3  4  5  6  7"
CELL_WIDTH = 3
TOP_ROW_AT_START, TOP_ROW_WHEN_WON = "··1 1··", "1F1 1F1"

both_clients = pytest.mark.parametrize("client", [telnet, bundled_client])


@pytest.fixture
def tmux(cleanup):
    folder = cleanup.enter_context(tempfile.TemporaryDirectory())  # tmp_path can be too long for a socket
    tmux = Tmux(Path(folder, "tmux"))
    cleanup.callback(tmux.close)
    tmux.wait_for_prompt(SHELL_PROMPT)
    return tmux


@pytest.fixture
def lobby(shared_server):
    return shared_server.ports["lobby"]


def dial(tmux, command):
    tmux.enter(shlex.join(command))
    tmux.wait_for_prompt(">")


def enter_full_screen(tmux, command="screen"):
    tmux.enter(command)
    tmux.wait_for(KEY_LINE)
    assert tmux.has_modes(FULL_SCREEN)


def show_known_board(tmux, command):
    dial(tmux, command)
    tmux.enter(f"play {KNOWN_BOARD}")
    tmux.wait_for("Mines left")
    enter_full_screen(tmux)
    wait_for_top_row(tmux, TOP_ROW_AT_START)


def place_of(tmux, cell):
    row, column = tmux.wait_for(RULER)
    return row + 1 + ord(cell[0]) - ord("a"), column + CELL_WIDTH * (int(cell[1:]) - 1)


def wait_for_top_row(tmux, cells):
    """The cursor's brackets may stand on either side of any cell."""
    tmux.wait_until(lambda: tmux.find(f" a .{'..'.join(cells)}. a$"))


def win_by_keys(tmux):
    tmux.press("Up", "k", "Up", "Left", "h", "f")  # from c4, with one step too many at the edge
    wait_for_top_row(tmux, "·F1 1··")
    tmux.press("Down", "Enter")  # a chord
    wait_for_top_row(tmux, "1F1 1··")
    tmux.press("k", "j", "k", "Right", *"llll", "Space")
    assert_won(tmux)


def assert_won(tmux):
    tmux.wait_for(WON)
    wait_for_top_row(tmux, TOP_ROW_WHEN_WON)


def assert_restored(tmux, prompt):
    """The terminal is as it was, and echoes what is typed at `prompt`, once."""
    tmux.wait_for_prompt(prompt)
    assert tmux.has_modes(NORMAL)
    tmux.type("look")
    tmux.wait_for_prompt(f"{prompt} look")


def assert_back_at_the_shell(tmux, last_words):
    assert_restored(tmux, SHELL_PROMPT)
    assert last_words in tmux.screen()


# Playing


@both_clients
def test_a_game_is_won_by_keys_alone(tmux, lobby, client):
    show_known_board(tmux, client(lobby))
    win_by_keys(tmux)


@both_clients
def test_a_game_is_won_by_mouse_alone(tmux, lobby, client):
    show_known_board(tmux, client(lobby))
    tmux.click(place_of(tmux, "a2"), RIGHT)
    tmux.click(place_of(tmux, "a6"), CTRL_LEFT)
    wait_for_top_row(tmux, "·F1 1F·")
    tmux.click(place_of(tmux, "b2"))  # a chord
    wait_for_top_row(tmux, "1F1 1F·")
    tmux.click(place_of(tmux, "a7"))
    assert_won(tmux)


@both_clients
def test_escape_a_paste_and_a_held_key_do_no_harm(tmux, lobby, client):
    show_known_board(tmux, client(lobby))
    tmux.type(":scores")
    tmux.wait_for(":scores")
    tmux.press("Escape")
    tmux.wait_for(KEY_LINE)
    tmux.paste("kkh f n q\n:quit\n")
    tmux.press("-N", "200", "Space")
    win_by_keys(tmux)


def test_the_screen_flag_goes_straight_to_a_menu_that_takes_clicks(tmux, shared_server):
    tmux.enter(shlex.join([*bundled_client(shared_server.ports["marks"]), "--screen"]))
    tmux.click(tmux.wait_for("Expert"))
    tmux.wait_for("Mines left 99")


@both_clients
def test_a_resize_redraws(tmux, lobby, client):
    show_known_board(tmux, client(lobby))
    _, column = place_of(tmux, "a1")
    tmux.resize(12, 4)
    tmux.wait_for("small")
    tmux.resize(120, 40)
    tmux.wait_until(lambda: (tmux.find(KEY_LINE) or [None])[0] == 39)
    assert place_of(tmux, "a1")[1] == column + (120 - 80) // 2
    assert "small" not in tmux.screen()


# Every way out


@both_clients
def test_q_returns_to_line_mode_with_the_game_intact(tmux, lobby, client):
    show_known_board(tmux, client(lobby))
    tmux.press(*"kkhhfq")
    tmux.wait_for("a  . F 1")
    assert_restored(tmux, ">")
    tmux.press("C-u")  # the terminal edits lines again
    tmux.enter(WINNING_MOVES)
    tmux.wait_for(WON)


@both_clients
@pytest.mark.parametrize("keys", [":quit\r", "\x03"], ids=["quit", "ctrl-c"])
def test_quitting_restores_the_terminal(tmux, lobby, client, keys):
    show_known_board(tmux, client(lobby))
    tmux.type(keys)
    assert_back_at_the_shell(tmux, "Goodbye")


@both_clients
def test_the_idle_timeout_restores_the_terminal(tmux, start_server, client):
    show_known_board(tmux, client(start_server("--idle-timeout", 2).ports["lobby"]))
    assert_back_at_the_shell(tmux, "you were idle")


def test_a_shutdown_restores_the_terminal(tmux, start_server):
    server = start_server()
    show_known_board(tmux, telnet(server.ports["lobby"]))
    server.process.terminate()
    assert_back_at_the_shell(tmux, "shutting down")


@pytest.mark.parametrize(("ending", "words"), [("terminate", "shutting down"), ("kill", "Connection lost")])
def test_the_bundled_client_restores_the_terminal_when_the_server_goes(tmux, start_server, ending, words):
    server = start_server()
    show_known_board(tmux, bundled_client(server.ports["lobby"]))
    getattr(server.process, ending)()
    tmux.wait_for("Ctrl-C gives up")
    tmux.type("\x03")
    assert_back_at_the_shell(tmux, words)


# Other clients


@pytest.mark.parametrize("waits", [True, False], ids=["waiting", "typing-on"])
def test_plain_netcat_is_told_what_to_use_and_plays_on(tmux, lobby, waits):
    dial(tmux, netcat(lobby))
    tmux.enter("screen")
    if waits:
        tmux.wait_for("telnet or the bundled client")
    tmux.enter(f"play {KNOWN_BOARD}")
    tmux.wait_for("Mines left")
    tmux.wait_for("telnet or the bundled client")
    tmux.enter(WINNING_MOVES)
    tmux.wait_for(WON)
    assert_restored(tmux, ">")


def test_screen_raw_gives_netcat_the_full_game(tmux, lobby):
    tmux.enter(f"stty raw -echo; {shlex.join(netcat(lobby))}; stty sane")
    tmux.wait_for_prompt(">")
    tmux.enter("screen raw")
    tmux.wait_for(MENU)
    enter_full_screen(tmux, f":play {KNOWN_BOARD}")
    win_by_keys(tmux)
    tmux.press("q")
    tmux.wait_for("Goodbye")
    assert tmux.has_modes(NORMAL)


class Wiretap:
    """Relays one connection to `port`, and keeps what the client sends."""

    def __init__(self, port):
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._listener.settimeout(TIMEOUT_SECONDS)
        self.port, self.sent = self._listener.getsockname()[1], bytearray()
        threading.Thread(target=self._relay, args=(port,), daemon=True).start()

    def _relay(self, port):
        with (
            suppress(OSError),
            self._listener,
            self._listener.accept()[0] as client,
            socket.create_connection(("127.0.0.1", port)) as server,
        ):
            while data := (source := select.select([client, server], [], [])[0][0]).recv(4096):
                if source is client:
                    self.sent += data
                (server if source is client else client).sendall(data)


def test_busybox_telnet_plays_and_never_loops_in_negotiation(tmux, lobby):
    wiretap = Wiretap(lobby)
    show_known_board(tmux, busybox_telnet(wiretap.port))
    win_by_keys(tmux)
    tmux.press("q")
    tmux.wait_for_prompt(">")
    tmux.enter("quit")
    assert_back_at_the_shell(tmux, "Goodbye")
    answers = re.findall(rb"\xff[\xfb-\xfe]", wiretap.sent)
    assert 3 <= len(answers) <= 10, wiretap.sent
