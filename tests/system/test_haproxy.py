"""docs/haproxy.cfg, run by the real HAProxy in front of two servers."""

import re
import socket
import subprocess
from typing import NamedTuple

import pytest

from server.net.limits import IDLE_SECONDS

from ..support.process import ROOT, ServerProcess
from ..support.sockets import eventually
from .processes import linux_only
from .programs import installed

pytestmark = linux_only  # elsewhere, 127.0.0.2 and up may not exist

CONFIGURATION = (ROOT / "docs" / "haproxy.cfg").read_text()
ADDRESSES = [f"127.0.0.{number}" for number in range(2, 18)]

both_versions = pytest.mark.parametrize("header", ["send-proxy", "send-proxy-v2"])


class Site(NamedTuple):
    port: int
    servers: list[ServerProcess]

    def events(self):
        """What each server has logged since it started."""
        return [re.split(r"connect with: .*\n", server.log)[-1] for server in self.servers]


@pytest.fixture
def header():
    return "send-proxy-v2"


@pytest.fixture
def haproxy_log(tmp_path):
    return tmp_path / "haproxy.log"


@pytest.fixture
def site(start_server, launch, tmp_path, haproxy_log, header):
    haproxy = installed("haproxy", "haproxy")
    servers = [
        start_server("--port", "0=lobby", "--proxy-protocol", "--max-per-address", 2) for _ in range(2)
    ]
    with socket.create_server(("127.0.0.1", 0)) as public, haproxy_log.open("w") as log:
        text = CONFIGURATION
        for old, new in (
            ("bind :4000", f"bind fd@{public.fileno()}"),
            ("127.0.0.1:4101 ", f"127.0.0.1:{servers[0].ports['lobby']} "),
            ("127.0.0.1:4102 ", f"127.0.0.1:{servers[1].ports['lobby']} "),
            ("send-proxy-v2", header),
        ):
            assert old in text
            text = text.replace(old, new)
        assert len(re.findall(r"(?m)^\s*bind\b", text)) == 1, "another bind might leave loopback"
        path = tmp_path / "haproxy.cfg"
        path.write_text(text)
        launch([haproxy, "-f", path], pass_fds=[public.fileno()], stdout=log, stderr=subprocess.STDOUT)
        return Site(public.getsockname()[1], servers)


@pytest.fixture
def visit(site, connect):
    return lambda address: connect(site.port, local_addr=(address, 0))


async def quit_from(visit, address):
    player = await visit(address)
    player.send("quit")
    assert b"Goodbye" in await player.rest()
    player.close()


@both_versions
async def test_the_limit_on_an_address_counts_the_player_and_not_the_proxy(site, visit):
    crowded, *others = ADDRESSES
    for address in (crowded, crowded, *others):
        await (await visit(address)).until("> ")
    assert b"Too many connections" in await (await visit(crowded)).rest()
    assert f"refused: {crowded}:" in "".join(site.events())


@both_versions
async def test_the_logs_show_each_player_on_one_server_and_no_health_check(site, visit, haproxy_log):
    await eventually(
        lambda: all(f"minesweeper/{name} succeeded" in haproxy_log.read_text() for name in ("one", "two"))
    )
    addresses = ADDRESSES[:5]  # few enough that no log line is rationed
    for address in addresses * 2:
        await quit_from(visit, address)
    await eventually(lambda: "".join(site.events()).count("left: ") >= 2 * len(addresses))
    one, two = (re.sub(r".* (?:arrived|left): (\S+).*", r"\1", each).splitlines() for each in site.events())
    assert sorted(one + two) == sorted(addresses * 4)
    assert not set(one) & set(two)


async def test_replies_arrive_after_a_half_close_and_invitations_name_the_public_port(site, visit):
    player = await visit(ADDRESSES[0])
    player.send("coop 20x20/60")  # waits for a worker to start
    player.writer.write_eof()
    assert f"127.0.0.1 {site.port}" in (await player.rest()).decode()


async def test_players_are_spread_over_both_servers_and_either_can_serve_them_all(site, visit):
    for address in ADDRESSES:
        await quit_from(visit, address)
    await eventually(lambda: all(site.events()))
    site.servers[0].process.kill()
    site.servers[0].process.wait()
    for address in ADDRESSES:
        await quit_from(visit, address)


@pytest.mark.parametrize("side", ["client", "server"])
def test_the_proxy_outwaits_the_idle_timeout(side):
    [seconds] = re.findall(rf"(?m)^\s*timeout {side} (\d+)s$", CONFIGURATION)
    assert int(seconds) > IDLE_SECONDS
