"""Negotiating full screen, and leaving the terminal as it was found."""

import signal

import pytest

from .harness import LIKE_WINDOWS, OFFER, REFUSAL, assert_quiet_exit, complaint

AGREEMENT = b"\xff\xfd\x01\xff\xfd\x03"  # DO ECHO, DO SGA
WILL_NAWS = b"\xff\xfb\x1f"
WITHDRAWAL = b"\xff\xfc\x01\xff\xfc\x03"  # WONT ECHO, WONT SGA
ACKNOWLEDGEMENT = b"\xff\xfe\x01\xff\xfe\x03"  # DONT ECHO, DONT SGA
SET_MODES = b"\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1006h\x1b[?2004h"
UNDO_MODES = [b"\x1b[" + code for code in b"0m ?2004l ?1006l ?1000l ?7h ?25h ?1049l".split()]


def size_report(size):
    return b"\xff\xfa\x1f" + size + b"\xff\xf0"


def draw(server, terminal):
    server.send(SET_MODES + b"board")
    assert terminal.read_until(b"board") == SET_MODES + b"board"


def leave_full_screen(server, terminal):
    server.send(b"".join(UNDO_MODES) + WITHDRAWAL + b"> ")
    server.expect(ACKNOWLEDGEMENT)
    terminal.read_until(b"> ")


def assert_the_client_restored(terminal):
    shown = terminal.read_rest()
    assert [sequence for sequence in UNDO_MODES if sequence not in shown] == []
    assert terminal.has_original_settings()


@pytest.fixture
def client(connect, server, terminal):
    """A client that has gone into full screen."""
    client = connect("--screen", terminal=terminal)
    server.expect(b"screen\n")
    assert not terminal.is_raw(), "raw before the server asked"
    server.send(OFFER)
    server.expect(AGREEMENT + WILL_NAWS + size_report(bytes([0, 80, 0, 24])))
    draw(server, terminal)
    return client


def test_keys_go_to_the_server_at_once_and_unechoed(client, server, terminal):
    keys = b"f\r\x1b[A\x1b[<0;5;7M\x03\x04\x1a\x13"
    terminal.type(keys)
    server.expect(keys)
    assert terminal.read_rest() == b""


def test_a_resize_is_reported_with_255_doubled(client, server, terminal):
    terminal.resize(255, 300)
    server.expect(size_report(bytes([0, 255, 255, 1, 44])))


def test_a_resize_is_not_reported_unasked(connect, server, terminal):
    connect(terminal=terminal)
    server.send(b"> ")
    terminal.read_until(b"> ")
    terminal.resize(100, 30)
    server.send(b"\xff\xfd\x18")  # DO TERMINAL-TYPE, whose refusal must be the next thing sent.
    server.expect(b"\xff\xfc\x18")


def test_a_repeated_offer_is_not_answered(client, server, terminal):
    server.send(OFFER + b"".join(UNDO_MODES) + WITHDRAWAL + WITHDRAWAL + b"> ")
    terminal.read_until(b"> ")
    server.expect(ACKNOWLEDGEMENT)
    terminal.type(b"\x04")
    assert server.read_to_end() == b""


def test_full_screen_can_be_left_and_entered_again(client, server, terminal):
    for rows in (30, 31, 32):
        leave_full_screen(server, terminal)
        assert not terminal.is_raw()
        terminal.resize(80, rows)  # The server asks for sizes only once, so it needs this one too.
        server.expect(size_report(bytes([0, 80, 0, rows])))
        terminal.type(b"screen\r")
        server.expect(b"screen\n")
        terminal.read_until(b"screen\r\n")
        server.send(OFFER)
        server.expect(AGREEMENT)
        draw(server, terminal)
        terminal.type(b"q")
        server.expect(b"q")


def test_ctrl_d_works_straight_after_full_screen(client, server, terminal):
    terminal.type(b"q")
    server.expect(b"q")
    leave_full_screen(server, terminal)
    terminal.type(b"\x04")
    assert server.read_to_end() == b""


def test_nothing_is_undone_twice_after_an_orderly_close(client, server, terminal):
    leave_full_screen(server, terminal)
    server.close()
    assert_quiet_exit(client)
    assert b"\x1b" not in terminal.read_rest()
    assert terminal.has_original_settings()


@pytest.mark.parametrize("ending", ["close", "reset"])
def test_a_killed_server_is_reported_on_a_restored_terminal(client, server, terminal, ending):
    getattr(server, ending)()
    assert "lost the connection" in complaint(client)
    assert_the_client_restored(terminal)


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGINT", "SIGQUIT"])
def test_a_signal_restores_the_terminal(client, terminal, name):
    client.send_signal(signal.Signals[name])
    assert_quiet_exit(client, 128 + signal.Signals[name])
    assert_the_client_restored(terminal)


def test_closing_the_window_gives_no_traceback(client, terminal):
    terminal.hang_up()
    assert_quiet_exit(client, 128 + signal.SIGHUP)


def test_a_screen_drawn_without_negotiation_is_undone_too(connect, server, terminal):
    client = connect(terminal=terminal)
    for piece in (SET_MODES[:4], SET_MODES[4:]):
        server.send(piece)
        terminal.read_until(piece)
    terminal.type(b"\x03")
    assert_quiet_exit(client, 128 + signal.SIGINT)
    assert_the_client_restored(terminal)


def test_a_terminal_with_no_raw_mode_refuses_and_plays_on(connect, server, terminal):
    connect(terminal=terminal, prelude=LIKE_WINDOWS)
    server.send(OFFER)
    server.expect(REFUSAL)
    terminal.type(b"look\r")
    server.expect(b"look\n")
