"""Relaying from a pipe, a file or a terminal, and every way that it can end."""

import codecs
import os
import select
import signal
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from .harness import LIKE_WINDOWS, OFFER, REFUSAL, TIMEOUT, assert_quiet_exit, complaint, read_until

MOVES = "3 2\r\nsay héllo 💣\r\n"
ONE_BYTE_A_RECEIVE = "import socket; socket.socket.recv = lambda self, _: socket.SocketType.recv(self, 1)"


@pytest.fixture
def connect_with_file(connect, tmp_path):
    def connect_with_file(content, **options):
        path = tmp_path / "moves"
        path.write_bytes(content)
        with path.open("rb") as moves:
            return connect(stdin=moves, **options)

    return connect_with_file


def fill_every_buffer(client):
    """Write to a client whose server is not reading, until it stops taking input."""
    os.set_blocking(client.stdin.fileno(), False)
    written = 0
    while select.select([], [client.stdin], [], 0.2)[1]:
        written += client.stdin.write(b"look\n" * 10_000) or 0
        assert written < 64_000_000, "the client is holding unsent input in memory"


@pytest.mark.parametrize("prelude", ["", LIKE_WINDOWS], ids=["unix", "like windows"])
def test_a_conversation_over_pipes_ends_when_the_server_closes(connect, server, prelude):
    client = connect(prelude=prelude)
    server.send(b"How many? ")
    assert read_until(client.stdout.fileno(), b"? ") == b"How many? "
    client.stdin.write(b"\n")
    server.expect(b"\n")
    server.send(b"Bye")
    server.close()
    assert_quiet_exit(client)  # With stdin still open.
    assert client.stdout.read() == b"Bye"


def test_a_conversation_at_a_terminal_ends_with_ctrl_d(connect, server, terminal):
    client = connect(terminal=terminal)
    server.send(b"How many? ")
    terminal.read_until(b"How many? ")
    terminal.type(b"5\n\x04")
    assert server.read_to_end() == b"5\n"
    server.send(b"Bye\n")
    server.close()
    assert_quiet_exit(client)
    assert terminal.read_rest().endswith(b"Bye\r\n")


def test_replies_that_come_after_the_input_has_ended_are_printed(connect_with_file, server):
    client = connect_with_file(b"look\n")
    assert server.read_to_end() == b"look\n"
    server.send("│—late\n".encode())
    server.close()
    assert_quiet_exit(client)
    assert client.stdout.read().decode() == "│—late\n"


@pytest.mark.parametrize(
    ("saved", "sent"),
    [
        pytest.param(b"", b"", id="empty"),
        pytest.param(b"\xef\xbb\xbf5 \r\n3 2", b"\xef\xbb\xbf5 \r\n3 2", id="BOM, CR LF, no last line end"),
        pytest.param(b"\r\x005\r\x003 2\r\x00", b"\r\x005\r\x003 2\r\x00", id="CR NUL is not UTF-16"),
        pytest.param(b"a\xff\xf4\xe9\n", b"a\xff\xff\xf4\xe9\n", id="0xFF is doubled"),
        pytest.param(b"\xff", b"\xff\xff", id="0xFF alone"),
        pytest.param(MOVES.encode("utf-16-le"), MOVES.encode(), id="UTF-16 LE"),
        pytest.param(MOVES.encode("utf-16-be"), MOVES.encode(), id="UTF-16 BE"),
        pytest.param(codecs.BOM_UTF16_BE + MOVES.encode("utf-16-be"), MOVES.encode(), id="UTF-16 BE, BOM"),
        pytest.param(("💣" * 9000).encode("utf-16"), ("💣" * 9000).encode(), id="UTF-16 split by reads"),
        pytest.param("3 2".encode("utf-16") + b"1", "3 2\ufffd".encode(), id="UTF-16 cut short"),
    ],
)
def test_what_is_sent_for_a_file(connect_with_file, server, saved, sent):
    connect_with_file(saved)
    assert server.read_to_end() == sent


def test_a_big_file_does_not_deadlock_even_if_the_server_negotiates(connect_with_file, server):
    moves = b"look\n" * 4_000_000  # More than the sockets can buffer.
    client = connect_with_file(moves)
    with ThreadPoolExecutor() as pool:
        output = pool.submit(client.stdout.read)
        try:
            server.send(moves + OFFER + moves)
            assert server.read_to_end().replace(REFUSAL, b"") == moves
        finally:
            server.close()
        assert output.result(TIMEOUT) == moves + moves
    assert_quiet_exit(client)


def test_a_game_that_ends_before_its_input_does_is_a_success(connect, server):
    client = connect()
    fill_every_buffer(client)
    server.send(b"You won\n")
    server.connection.shutdown(socket.SHUT_WR)
    assert_quiet_exit(client)
    assert client.stdout.read() == b"You won\n"


@pytest.mark.parametrize("prelude", ["", ONE_BYTE_A_RECEIVE], ids=["whole", "split at every byte"])
def test_a_pipe_refuses_full_screen_and_prints_no_telnet(connect, server, prelude):
    client = connect(prelude=prelude)
    no_operation, subnegotiation, wont_echo = (
        b"\xff\xf1",
        b"\xff\xfa\x18\xff\xff\xf0\n\xff\xf0",
        b"\xff\xfc\x01",
    )
    server.send(b"a" + no_operation + b"b" + subnegotiation + b"c" + wont_echo + b"d" + OFFER + b"e\xff")
    server.expect(REFUSAL)
    server.close()
    assert_quiet_exit(client)
    assert client.stdout.read() == b"abcde"


def test_a_reset_is_reported_after_the_last_reply(connect, server):
    client = connect()
    server.send(b"> ")
    read_until(client.stdout.fileno(), b"> ")
    server.reset()
    assert "lost the connection" in complaint(client)


def test_a_reset_is_reported_when_only_the_sending_thread_sees_it(connect, server):
    sending_is_reset = """
import socket
def sendall(self, data):
    self.send(data)
    raise ConnectionResetError(104, "reset")
socket.socket.sendall = sendall
"""
    client = connect(prelude=sending_is_reset)
    client.stdin.write(b"look\n")
    server.expect(b"look\n")
    server.close()
    assert "lost the connection: reset" in complaint(client)


def test_ctrl_c_leaves_quietly_on_a_fresh_line(connect, server, terminal):
    client = connect(terminal=terminal)
    server.send(b"> ")
    terminal.read_until(b"> ")
    terminal.type(b"\x03")
    assert_quiet_exit(client, 128 + signal.SIGINT)
    assert b"\r\n" in terminal.read_rest()


def test_a_reader_that_leaves_early_ends_it_quietly(connect, server):
    client = connect()
    client.stdout.close()
    server.send(b"more than `head` wanted\n")
    assert_quiet_exit(client, 128 + signal.SIGPIPE)


def test_output_that_cannot_be_written_is_not_blamed_on_the_server(connect, server):
    with open(os.devnull, "rb") as read_only:
        client = connect(stdin=subprocess.DEVNULL, stdout=read_only)
    server.send(b"> ")
    assert "cannot write the output" in complaint(client)
