"""The admin command and the metrics port, on the real server process."""

import json
import re
import socket
import subprocess
import sys
import time
from contextlib import suppress
from http.client import HTTPConnection

import pytest

from server import admin
from server.ops.admin_socket import AdminError, send_admin_command

from ..support.process import ROOT
from ..support.sockets import TIMEOUT_SECONDS, eventually
from .boards import win_known_board
from .programs import installed

PORTS = "--port", "0=lobby,0=metrics"


def get(port, path):
    connection = HTTPConnection("127.0.0.1", port, timeout=TIMEOUT_SECONDS)
    try:
        connection.request("GET", path)
        response = connection.getresponse()
        return response.status, response.read().decode()
    finally:
        connection.close()


def is_answering(data):
    with suppress(AdminError):
        return send_admin_command(str(data), ["who"])
    return False


@pytest.fixture
def order(data, capsys):
    def run(*words):
        admin.main([*words, "--data", str(data)])
        return capsys.readouterr().out

    return run


async def test_orders_reach_whichever_server_has_the_file(start_server, connect_bot, data, order):
    with pytest.raises(SystemExit, match="no server is running"):
        order("who")
    first, second = start_server(data=data), start_server(data=data)
    ada, guest = await connect_bot(first), await connect_bot(second)
    await ada.ask("name Ada")
    key = order("reset-key", "Ada")
    assert re.fullmatch(r"[A-Z0-9-]+\n", key)
    ada = await connect_bot(first, key.strip())
    order("remove-name", "Ada")
    assert b"removed" in await ada.rest()
    assert "until" in order("ban", "192.0.2.1", "--for", "7d")
    first.process.kill()
    await eventually(lambda: is_answering(data))
    assert order("bans").startswith("192.0.2.1 until")
    order("announce", "Back", "soon")
    assert "Back soon" in (await guest.next_object())["text"]


@pytest.mark.parametrize("arguments", ["ban --data {} --for 1h Ada", "--for 1h ban --data {} -- -Ada"])
def test_options_may_come_anywhere(data, arguments):
    with pytest.raises(SystemExit, match=f"no server is running on {data}"):
        admin.main(arguments.format(data).split())


async def test_metrics_count_and_health_names_its_cause(start_server, connect, connect_bot, data):
    server = start_server(*PORTS, "--max-connections", 2, data=data)
    port, bot = server.ports["metrics"], await connect_bot(server)
    await win_known_board(bot)
    for line in ("name Zebra", "zebra", "race"):
        await bot.ask(line)
    assert get(port, "/health") == (200, "ok\n")
    await connect_bot(server)
    await (await connect(server.ports["lobby"])).rest()
    assert get(port, "/health") == (503, "The server is full.\n")
    text = get(port, "/metrics")[1]
    assert "zebra" not in text.lower()
    assert set(text.replace("minesweeper_", "").splitlines()) >= {
        "connections 2",
        "rooms 1",
        "games_finished_total 1",
        'players{activity="race"} 1',
        'connections_refused_total{cause="full"} 1',
        'refusals_total{cause="unknown_command"} 1',
    }
    checked = subprocess.run([installed("promtool", "prometheus"), "check", "metrics"], input=text, text=True)
    assert checked.returncode == 0


async def test_the_images_health_check_fails_while_nothing_can_be_saved(start_server, connect_bot, data):
    [command] = re.findall(r'CMD (\["python".*)', (ROOT / "server" / "Dockerfile").read_text())
    server = start_server(*PORTS, data=data)
    port = server.ports["metrics"]
    check = [sys.executable, *(word.replace("4090", str(port)) for word in json.loads(command)[1:])]
    await (await connect_bot(server)).ask("name Ada")
    assert subprocess.run(check, capture_output=True).returncode == 0
    data.unlink()
    await eventually(lambda: get(port, "/health")[0] == 503)
    failed = subprocess.run(check, capture_output=True, text=True)
    assert failed.returncode == 1 and "Nothing can be saved" in failed.stderr


def test_prometheus_scrapes_it_whatever_the_other_ports_require(start_server, launch, tmp_path):
    prometheus = installed("prometheus", "prometheus")
    server = start_server("--host", "127.0.0.2", "--proxy-protocol", *PORTS)
    targets = {"targets": [f"127.0.0.1:{server.ports['metrics']}"]}
    job = {"job_name": "minesweeper", "scrape_interval": "100ms", "static_configs": [targets]}
    (tmp_path / "prometheus.yml").write_text(json.dumps({"scrape_configs": [job]}))
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    flags = f"--config.file={tmp_path}/prometheus.yml", f"--storage.tsdb.path={tmp_path}/tsdb"
    launch([prometheus, *flags, f"--web.listen-address=127.0.0.1:{port}"], stderr=subprocess.DEVNULL)
    found, deadline = [], time.monotonic() + 3 * TIMEOUT_SECONDS
    while not found and time.monotonic() < deadline:
        time.sleep(0.1)
        with suppress(OSError, ValueError):  # it is still starting
            found = json.loads(get(port, "/api/v1/query?query=minesweeper_saving")[1])["data"]["result"]
    assert [sample["value"][1] for sample in found] == ["1"]
