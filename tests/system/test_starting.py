"""Flags and environment variables, as an operator gives them."""

import re
import socket
import subprocess

import pytest

from server.flags import server_parser
from server.net.addresses import ListeningEndpoint

from ..client.harness import read_until
from .boards import open_new_board, win_known_board
from .programs import SERVER, refusal_to_start

LOOPBACK = {"MINESWEEPER_HOST": "127.0.0.1", "MINESWEEPER_PORT": "0=lobby"}


@pytest.fixture
def start_from_environment(launch):
    """Returns the ports by what they open with. The last of them must be the lobby."""

    def start(*flags, **variables):
        log = launch([*SERVER, *flags], LOOPBACK | variables, stderr=subprocess.PIPE).stderr.fileno()
        text = (read_until(log, b"for lobby") + read_until(log, b"\n")).decode()
        found = re.findall(r"listening on 127\.0\.0\.1:(\d+)\n.* for (\w+), connect with: nc \S+ \1\n", text)
        return {start: int(port) for port, start in found}

    return start


@pytest.mark.parametrize(
    "flags",
    [
        "--colour",
        "--port 65536",
        "--port 0=chess",
        "--port 0=lobby+forwarded",
        "--public-host host:port",
        "--public-url https://example.org/mines",
        "--seed",
        "--max-connections 0",
        "--idle-timeout nan",
    ],
)
def test_a_bad_flag_is_named_in_one_line(flags):
    assert flags.split()[0] in refusal_to_start(*flags.split())


@pytest.mark.parametrize(
    ("variable", "value"),
    [("MINESWEEPER_PORT", "0,,0"), ("MINESWEEPER_SEED", "one\ntwo"), ("MINESWEEPER_PROXY_PROTOCOL", "maybe")],
)
def test_a_bad_variable_is_named_in_one_line(variable, value):
    assert variable in refusal_to_start(**{variable: value})


def test_a_port_in_use_is_named_in_one_line_and_no_other_port_is_announced():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"{port}: Address already in use" in refusal_to_start("--port", "0", "--port", str(port))


async def test_variables_set_the_ports_the_limits_and_the_data_file(start_from_environment, connect, data):
    ports = start_from_environment(
        MINESWEEPER_PORT="0,0=dig,0=lobby", MINESWEEPER_MAX_CONNECTIONS="3", MINESWEEPER_DATA=str(data)
    )
    for start, greeting in (("marks", "How many mines"), ("dig", "enter coordinates"), ("lobby", "> ")):
        player = await connect(ports[start])
        await player.until(greeting)
    assert b"full" in await (await connect(ports["lobby"])).rest()
    player.send("name Ada")
    await player.until("You are now Ada")
    assert data.exists()


async def test_a_variable_turns_on_the_proxy_protocol(start_from_environment, connect):
    ports = start_from_environment(MINESWEEPER_PROXY_PROTOCOL="1", MINESWEEPER_DATA=":memory:")
    player = await connect(ports["lobby"])
    player.send("help")
    assert await player.rest() == b""


async def test_a_flag_outranks_its_variable(start_from_environment, connect):
    ports = start_from_environment(
        "--idle-timeout", "0.1", MINESWEEPER_IDLE_TIMEOUT="900", MINESWEEPER_DATA=":memory:"
    )
    assert b"idle" in await (await connect(ports["lobby"])).rest()


async def test_the_default_data_file_is_not_created_until_needed(start_from_environment, connect, tmp_path):
    bot = await connect(start_from_environment(XDG_DATA_HOME=str(tmp_path))["lobby"])
    await bot.ask("json")
    await win_known_board(bot)
    await bot.ask("stats")
    await bot.ask("coop")
    assert not list(tmp_path.rglob("*.db"))
    await bot.ask("name Ada")
    assert list(tmp_path.glob("minesweeper-server/*.db"))


async def test_a_seed_gives_each_connection_the_same_boards_on_every_run(start_server, connect, connect_bot):
    async def boards(*flags):
        server = start_server(*flags)
        bot = await connect_bot(server)
        seen = [await open_new_board(bot, level) for level in ("expert", "20x20/60")]
        for _ in range(2):
            player = await connect(server.ports["marks"])
            player.send("10")
            seen.append(await player.until("coordinates): "))
        return seen

    def all_differ(some, others):
        return all(one != other for one, other in zip(some, others, strict=True))

    seeded = await boards("--seed", 1)
    assert seeded[-1] != seeded[-2]
    assert await boards("--seed", 1) == seeded
    assert all_differ(await boards("--seed", 2), seeded)
    assert all_differ(await boards(), await boards())


def test_a_port_may_have_its_own_host_and_the_log_says_how_to_add_the_page(start_server):
    server = start_server("--host", "127.0.0.2", "--port", "127.0.0.1:0")
    assert f"listening on 127.0.0.1:{server.ports['marks']}" in server.log
    assert "4080=web" in server.log


def test_the_port_variable_that_kubernetes_injects_is_passed_over(monkeypatch):
    monkeypatch.setenv("MINESWEEPER_PORT", "tcp://192.0.2.1:4000")
    assert server_parser().parse_with_fallbacks([]).port == [ListeningEndpoint(4000, "marks")]
