"""docs/nginx.conf and docs/Caddyfile, each run by the real proxy in front of a server."""

import re
import socket
import subprocess
from contextlib import ExitStack

import pytest

from server.net.websocket import PING_SECONDS

from ..gateway.certificates import make_credentials
from ..gateway.web import UPGRADE, WebSocketClient, parse_answer, request
from ..support.process import ROOT
from ..support.sockets import TIMEOUT_SECONDS, eventually
from .processes import linux_only
from .programs import installed

pytestmark = linux_only  # elsewhere, 127.0.0.2 may not exist

NGINX = (ROOT / "docs" / "nginx.conf").read_text()
CADDY = (ROOT / "docs" / "Caddyfile").read_text()
HOST = "mines.example.org"
BROWSER = {"Host": HOST, "Origin": f"https://{HOST}"}


def edited(text, *changes):
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return text


def unused_ports(count):
    """Neither proxy can be given port 0, or a socket that is open already."""
    with ExitStack() as stack:
        sockets = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [each.getsockname()[1] for each in sockets]


@pytest.fixture
def server(start_server):
    return start_server("--port", "0=lobby,0=web+forwarded", "--public-url", f"https://{HOST}")


@pytest.fixture
def credentials(tmp_path):
    return make_credentials(tmp_path)


@pytest.fixture
def start_nginx(server, credentials, launch, tmp_path):
    """Runs nginx as one process on loopback, and returns its port for HTTPS."""

    async def start(*changes):
        nginx = installed("nginx", "nginx")
        plain, secure = unused_ports(2)
        kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
        text = edited(
            NGINX,
            ("listen 80;", f"listen 127.0.0.1:{plain};"),
            ("listen 443 ", f"listen 127.0.0.1:{secure} "),
            (
                "proxy_pass http://127.0.0.1:4080",
                f"proxy_pass http://127.0.0.1:{server.ports['web+forwarded']}",
            ),
            (f"/etc/letsencrypt/live/{HOST}/fullchain.pem", str(credentials.chain)),
            (f"/etc/letsencrypt/live/{HOST}/privkey.pem", str(credentials.key)),
            ("/run/nginx.pid", str(tmp_path / "nginx.pid")),
            ("http {", "http {" + "".join(f"{kind}_temp_path {tmp_path / kind};" for kind in kinds)),
            *changes,
        )
        assert len(re.findall(r"(?m)^\s*listen\b", text)) == 2, "another listen might leave loopback"
        (tmp_path / "nginx.conf").write_text(text)
        launch(
            [nginx, "-c", tmp_path / "nginx.conf", "-e", "stderr", "-g", "daemon off; master_process off;"]
        )
        await eventually((tmp_path / "nginx.pid").exists)  # It is written once the ports are open.
        return secure

    return start


@pytest.fixture
def start_caddy(server, credentials, launch, tmp_path):
    """Runs Caddy with no admin port and no certificate authority, and returns its port."""

    async def start():
        caddy = installed("caddy", "caddy")
        [port] = unused_ports(1)
        text = edited(
            CADDY,
            (f"\n{HOST} {{", f"\n:{port} {{\nbind 127.0.0.1\ntls {credentials.chain} {credentials.key}"),
            ("proxy 127.0.0.1:4080", f"proxy 127.0.0.1:{server.ports['web+forwarded']}"),
        )
        (tmp_path / "Caddyfile").write_text("{\nadmin off\nauto_https off\n}\n" + text)
        log = tmp_path / "caddy.log"
        with log.open("w") as stream:
            launch([caddy, "run", "--config", tmp_path / "Caddyfile"], caddy_folders(tmp_path), stderr=stream)
        await eventually(lambda: "serving initial configuration" in log.read_text())
        return port

    return start


def caddy_folders(folder):
    return dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(folder))


@pytest.fixture
def visit(connect, credentials):
    options = {"ssl": credentials.trust(), "server_hostname": "localhost", "local_addr": ("127.0.0.2", 0)}
    return lambda port: connect(port, ssl_handshake_timeout=TIMEOUT_SECONDS, **options)


async def answer_to(client, path, headers):
    client.send(request(path, headers))
    return parse_answer(await client.until("\r\n\r\n"))


@pytest.mark.parametrize("proxy", ["nginx", "caddy"])
async def test_a_browser_plays_under_its_own_address_and_invites_to_the_public_one(
    proxy, start_nginx, start_caddy, server, visit
):
    port = await (start_nginx() if proxy == "nginx" else start_caddy())
    page = await answer_to(await visit(port), "/", {"Host": HOST})
    assert (page.status, page.headers["Content-Type"]) == (200, "text/html; charset=utf-8")
    player = await WebSocketClient.open(await visit(port), BROWSER | {"X-Forwarded-For": "192.0.2.1"})
    await player.ask("json")
    reply = await player.ask("race")
    assert f"https://{HOST}/j/{reply['room']['code']}" in reply["text"]
    assert f"nc {HOST} {server.ports['lobby']} " in reply["text"]
    await player.ask("quit")
    await eventually(lambda: "arrived: 127.0.0.2\n" in server.log)


@pytest.mark.parametrize(
    ("line", "cause"),
    [("proxy_http_version 1.1;", "HTTP/1.0"), ("proxy_set_header Upgrade $http_upgrade;", "Upgrade")],
)
async def test_the_log_says_what_an_nginx_configuration_lacks(start_nginx, server, visit, line, cause):
    client = await visit(await start_nginx((line, "")))
    assert (await answer_to(client, "/ws", UPGRADE | BROWSER)).status == 400
    assert re.search(f"refused upgrade: from 127.0.0.2: .*{cause}", server.log)


def test_nginx_outwaits_two_pings():
    [seconds] = re.findall(r"proxy_read_timeout (\d+)s;", NGINX)
    assert int(seconds) > 2 * PING_SECONDS


def test_caddy_accepts_its_configuration_as_it_stands(tmp_path):
    command = [installed("caddy", "caddy"), "validate", "--config", ROOT / "docs" / "Caddyfile"]
    subprocess.run(
        command, env=caddy_folders(tmp_path), check=True, capture_output=True, timeout=TIMEOUT_SECONDS
    )
