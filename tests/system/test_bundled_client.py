"""The bundled client against the real server, on pipes and files."""

import codecs
import subprocess

import pytest

from ..client.harness import assert_quiet_exit, read_until
from ..support.process import ROOT, ServerProcess
from ..support.sockets import TIMEOUT_SECONDS
from .boards import MARKS_WON, lone_mine
from .programs import bundled_client

SEED = 7
MOVES = "10\n1 1\n5 5\n9 2\n2 9\n3 7\n"
WINDOWS_MOVES = MOVES.replace("\n", "\r\n")
AS_EDITORS_SAVE_IT = {
    "cr-lf": WINDOWS_MOVES.encode(),
    "byte-order-mark": MOVES.encode("utf-8-sig"),
    "trailing-spaces": MOVES.replace("\n", "  \n").encode(),
    "no-last-line-end": MOVES.rstrip().encode(),
    "utf-16-le": codecs.BOM_UTF16_LE + WINDOWS_MOVES.encode("utf-16-le"),
    "utf-16-be": codecs.BOM_UTF16_BE + MOVES.encode("utf-16-be"),
}


def play_file(path, content):
    """What the first player of a seeded server sees, with LF for line ends."""
    path.write_bytes(content)
    with ServerProcess("--seed", SEED) as server, path.open("rb") as moves:
        command = bundled_client(server.ports["marks"])
        output = subprocess.check_output(command, cwd=ROOT, stdin=moves, timeout=TIMEOUT_SECONDS)
    return output.decode().replace("\r\n", "\n")


@pytest.fixture(scope="module")
def plain_game(tmp_path_factory):
    game = play_file(tmp_path_factory.mktemp("plain") / "moves.txt", MOVES.encode())
    assert game.count("(x and y coordinates): ") == len(MOVES.splitlines())
    assert "*" in game
    return game


@pytest.mark.parametrize("style", AS_EDITORS_SAVE_IT)
def test_a_file_of_moves_plays_the_same_game_however_it_was_saved(plain_game, tmp_path, style):
    assert play_file(tmp_path / "moves.txt", AS_EDITORS_SAVE_IT[style]) == plain_game


def test_wins_a_game_and_exits_while_its_input_is_still_open(launch, shared_server):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    client = launch(bundled_client(shared_server.ports["marks"]), bufsize=0, **pipes)
    read_until(client.stdout.fileno(), b"on the field? ")
    client.stdin.write(b"1\n")
    field = read_until(client.stdout.fileno(), b"coordinates): ").decode()
    client.stdin.write(f"{lone_mine(field)}\n".encode())
    assert_quiet_exit(client)
    assert client.stdout.read().decode().endswith(f"{MARKS_WON}\n")


def test_a_killed_server_is_reported(launch, start_server):
    server, pipes = start_server(), dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    client = launch(bundled_client(server.ports["dig"]), bufsize=0, **pipes)
    read_until(client.stdout.fileno(), b"coordinates:\n")
    server.process.kill()
    assert client.wait(TIMEOUT_SECONDS) == 1
    [complaint] = client.stderr.read().splitlines()
    assert b"lost the connection" in complaint
