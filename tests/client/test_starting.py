"""Arguments, and the ways in which connecting can fail."""

import socket
import subprocess
import sys
import zipapp

import pytest

from server import __version__

from ..support.process import ROOT
from .harness import LIKE_WINDOWS, TIMEOUT, assert_quiet_exit, complaint


def connecting_raises(error):
    """A prelude that replaces the resolver, so that no name is ever looked up."""
    return f"import socket\ndef resolve(*_): raise {error}\nsocket.getaddrinfo = resolve"


def test_the_version_is_the_servers():
    printed = subprocess.check_output([sys.executable, "-m", "client", "--version"], cwd=ROOT, text=True)
    assert printed == f"minesweeper-client {__version__}\n"


def test_help_names_every_argument(launch):
    client = launch("--help")
    assert_quiet_exit(client)
    usage = client.stdout.read().partition(b"\n\n")[0]
    assert all(word in usage for word in b"HOST PORT --screen --guest --tls --ca --version".split())


@pytest.mark.parametrize("program", ["play.pyz", ROOT / "client", ROOT / "client/__main__.py"], ids=range(3))
def test_it_works_alone_as_one_file_or_by_its_path(server, tmp_path, program):
    zipapp.create_archive(ROOT / "client", tmp_path / "play.pyz")
    command = [sys.executable, "-I", "-Werror", program, *server.address]
    with subprocess.Popen(command, cwd=tmp_path, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as client:
        server.accept()
        server.send(b"hello\n")
        server.close()
        assert client.communicate(timeout=TIMEOUT)[0] == b"hello\n"
    assert client.returncode == 0


@pytest.mark.parametrize("port", ["0", "65536", "-1", "four", "²", "9" * 5000], ids=lambda port: port[:5])
def test_a_bad_port_is_named(launch, port):
    assert "from 1 to 65535" in complaint(launch("127.0.0.1", port))


def test_no_server(launch):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        port = not_listening.getsockname()[1]
        assert f"cannot connect to 127.0.0.1 port {port}" in complaint(launch("127.0.0.1", str(port)))


@pytest.mark.parametrize("error", ["socket.gaierror(-2, 'unknown')", "UnicodeError('empty label')"])
def test_an_unknown_host_is_named(launch, error):
    client = launch("nowhere.invalid", prelude=connecting_raises(error))
    assert "cannot find the host 'nowhere.invalid'" in complaint(client)


def test_the_default_address_is_named_when_it_times_out(launch):
    client = launch(prelude=connecting_raises("TimeoutError('timed out')"))
    assert "localhost port 4000: timed out" in complaint(client)


def test_a_network_that_is_down_is_not_blamed_on_the_server(launch):
    said = complaint(launch("nowhere.invalid", prelude=connecting_raises("OSError(101, 'No network')")))
    assert "No network" in said and "your network" in said and "server" not in said


def test_a_closed_stdin_is_named(launch, server):
    assert "standard input" in complaint(launch(*server.address, prelude="import sys; sys.stdin = None"))


@pytest.mark.parametrize(
    "lack",
    [
        {"stdout": subprocess.PIPE},
        {"prelude": "import os; os.dup2(os.pipe()[0], 0)"},
        {"prelude": LIKE_WINDOWS},
    ],
    ids=["piped output", "piped input", "no raw mode"],
)
def test_the_screen_flag_needs_a_terminal(launch, server, terminal, lack):
    client = launch(*server.address, "--screen", terminal=terminal, **lack)
    assert "--screen needs" in complaint(client)
