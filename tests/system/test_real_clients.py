"""netcat and two telnets, each at a pseudo-terminal."""

import fcntl
import termios

import pytest

from ..client.harness import PseudoTerminal
from ..support.sockets import TIMEOUT_SECONDS
from .boards import KNOWN_BOARD, MARKS_WON, WINNING_MOVES, WON, lone_mine
from .programs import busybox_telnet, netcat, telnet

QUESTION, PROMPT = b"on the field? ", b"(x and y coordinates): "
CTRL_C, CTRL_D = b"\x03", b"\x04"

every_client = pytest.mark.parametrize("client", [netcat, telnet, busybox_telnet])


@pytest.fixture
def terminal(cleanup):
    terminal = PseudoTerminal()
    cleanup.callback(terminal.close)
    return terminal


@pytest.fixture
def dial(launch, terminal, shared_server):
    def start(client, game):
        return launch(
            client(shared_server.ports[game]),
            stdin=terminal.device,
            stdout=terminal.device,
            stderr=terminal.device,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),  # or Ctrl-C would raise no signal
        )

    return start


def answer(terminal, prompt, line):
    terminal.read_until(prompt)
    terminal.type(line.encode() + b"\r")


@every_client
def test_wins_marks(dial, terminal, client):
    dial(client, "marks")
    answer(terminal, QUESTION, "1")
    field = terminal.read_until(PROMPT)
    terminal.type(lone_mine(field.decode()).encode() + b"\r")
    assert PROMPT not in terminal.read_until(MARKS_WON.encode()), "one Enter was taken for two"


@every_client
def test_wins_a_classic_game_and_is_told_that_the_connection_has_ended(dial, terminal, client):
    dial(client, "lobby")
    answer(terminal, b"\n> ", f"play {KNOWN_BOARD}")
    answer(terminal, b"\n> ", WINNING_MOVES)
    terminal.read_until(WON.encode())
    answer(terminal, b"\n> ", "quit")
    terminal.read_until(b"The connection has ended.")


@pytest.mark.parametrize("key", [CTRL_C, CTRL_D], ids=["ctrl-c", "ctrl-d"])
def test_a_control_key_in_telnet_ends_the_game_with_the_goodbye_visible(dial, terminal, key):
    process = dial(telnet, "marks")
    answer(terminal, QUESTION, "5")
    terminal.read_until(PROMPT)
    terminal.type(key)
    terminal.read_until(b"Goodbye")
    process.wait(TIMEOUT_SECONDS)
    assert terminal.has_original_settings()
