"""What the client does with the private channel: remembering a key, and coming back."""

import signal

import pytest

from .harness import AGREE, DECLINE, OFFER, assert_quiet_exit, complaint

HURRY = "import client.interactive as c; c.SHORTEST_PAUSE_SECONDS = c.LONGEST_PAUSE_SECONDS = 0.01\n"


@pytest.fixture
def join(connect, server, terminal):
    def join(*arguments, prelude="", no_color="", **facts):
        client = connect(*arguments, terminal=terminal, prelude=HURRY + prelude, no_color=no_color)
        server.send(AGREE)
        server.tell(**facts)
        server.send(b"> ")
        terminal.read_until(b"> ")
        return client

    return join


def stored(tmp_path):
    return [path for path in (tmp_path / "home").rglob("*") if path.is_file()]


def say_goodbye(server, client, cause="quit"):
    server.tell(bye=cause)
    server.connection.close()
    assert_quiet_exit(client)


def redialled_with(server):
    server.accept()
    return server.read_client_options()


def test_a_key_is_kept_privately_until_logout(join, server, terminal, tmp_path, launch):
    say_goodbye(server, join(key="SECRET"))
    [file] = stored(tmp_path)
    assert (file.stat().st_mode & 0o777, file.parent.stat().st_mode & 0o777) == (0o600, 0o700)

    guest = join("--guest", key="OTHER")
    assert guest.client_options == {}
    say_goodbye(server, guest)

    client = join(logout=True)
    assert client.client_options == {"login": "SECRET"}
    assert stored(tmp_path) == []


def test_a_key_goes_only_to_its_own_server(join, server, terminal, launch):
    say_goodbye(server, join(key="SECRET"))
    other = type(server)()
    launch(*other.address, terminal=terminal)
    assert redialled_with(other) == {}
    other.close()


def test_a_key_that_cannot_be_stored_still_serves_a_redial(join, server, terminal, tmp_path):
    (tmp_path / "home").write_text("a file, where a folder should be")
    join()
    server.tell(key="SECRET")
    terminal.read_until(b"Cannot update the key")
    server.reset()
    assert redialled_with(server) == {"login": "SECRET"}


def test_a_pipe_asks_for_nothing_and_stores_nothing(connect, server, tmp_path):
    client = connect()
    server.send(b"> " + AGREE)
    server.tell(key="SECRET")
    server.expect(b"\xff\xfeM")
    server.close()
    assert_quiet_exit(client)
    assert (client.stdout.read(), stored(tmp_path)) == (b"> ", [])


def test_no_color_is_passed_on(join):
    assert join(no_color="1").client_options == {"color": False}


@pytest.mark.parametrize("ending", ["close", "reset", "restart", "silence"])
def test_a_guest_comes_back_with_the_ticket_and_the_half_typed_line(join, server, terminal, tmp_path, ending):
    impatient = "import client.connection; client.connection.SILENCE_SECONDS = 0.2"
    join(ticket="TICKET", prelude=impatient if ending == "silence" else "")
    terminal.type(b"say hel")
    terminal.read_until(b"say hel")
    if ending == "restart":
        server.tell(bye="restart")
    silent = server.connection
    if ending != "silence":
        server.reset() if ending == "reset" else server.connection.close()
    assert redialled_with(server) == {"login": "TICKET"}
    silent.close()
    server.send(b"Greeting" + AGREE + b"Welcome back.\r\n> ")
    assert b"Greeting" not in terminal.read_until(b"> say hel")
    terminal.type(b"lo\r")
    server.expect(b"say hello\n")
    assert stored(tmp_path) == []


def test_full_screen_is_left_meanwhile_and_asked_for_again(join, server, terminal):
    join(ticket="TICKET")
    server.send(OFFER + b"\x1b[?1049hboard")
    terminal.read_until(b"board")
    server.reset()
    assert b"\x1b[?1049l" in terminal.read_until(b"Redialling")
    redialled_with(server)
    server.expect(b"screen\n")


@pytest.mark.parametrize("cause", ["quit", "banned", "idle", "elsewhere", "one yet to be invented"])
def test_any_goodbye_but_a_restart_is_final(join, server, terminal, cause):
    say_goodbye(server, join(key="SECRET"), cause)
    assert terminal.has_original_settings()


def test_a_quit_is_final_even_if_the_goodbye_is_lost(join, server, terminal):
    client = join(key="SECRET")
    terminal.type(b"quit\r")
    server.expect(b"quit\n")
    server.reset()
    assert_quiet_exit(client)


@pytest.mark.parametrize(("key", "status"), [(b"\x03", 128 + signal.SIGINT), (b"\x04", 0)])
def test_ctrl_c_and_ctrl_d_are_a_quit_and_no_drop(join, server, terminal, key, status):
    client = join(ticket="TICKET")
    terminal.type(key)
    assert server.read_to_end() == b"\x04"
    server.close()
    assert_quiet_exit(client, status)


def test_a_redial_goes_on_past_a_silent_close_but_not_past_a_refusal(join, server, terminal):
    client = join(ticket="TICKET")
    for _ in range(2):
        server.connection.close()
        redialled_with(server)
    server.send(b"You are banned.\r\n")
    server.connection.close()
    assert_quiet_exit(client)
    assert b"You are banned." in terminal.read_rest()


def test_it_gives_up_in_the_end(join, server):
    client = join(prelude="c.REDIAL_SECONDS = 0.05")
    server.close()
    assert "could not reach 127.0.0.1" in complaint(client)


def test_a_server_with_no_channel_is_never_redialled(connect, server, terminal):
    client = connect(terminal=terminal)
    server.send(b"> " + DECLINE)
    terminal.read_until(b"> ")
    server.reset()
    said = complaint(client)
    assert "lost the connection" in said and "server" not in said
