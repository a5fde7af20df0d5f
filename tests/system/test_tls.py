"""TLS on the real server process: with HAProxy, the bundled client and SIGHUP."""

import signal
import socket
import ssl
import subprocess

import pytest

from ..gateway.certificates import make_credentials
from ..gateway.web import WebSocketClient, pipe_through_tls
from ..support.process import ROOT
from ..support.sockets import TIMEOUT_SECONDS, eventually
from .processes import linux_only
from .programs import bundled_client, installed, refusal_to_start

RELAY = """
listen {name}
    mode tcp
    timeout connect 5s
    timeout client 30s
    timeout server 30s
    bind fd@{descriptor}
    server one 127.0.0.1:{port} send-proxy-v2
"""


@pytest.fixture
def credentials(tmp_path):
    return make_credentials(tmp_path)


def test_a_missing_or_wrong_certificate_is_one_line(credentials, tmp_path):
    assert "--tls-cert" in refusal_to_start("--port", "0+tls")
    wrong = credentials._replace(key=make_credentials(tmp_path, "other").key)
    assert "does not belong" in refusal_to_start("--port", "0+tls", *wrong.flags)


def test_the_bundled_client_plays_and_names_what_stops_it(start_server, credentials):
    port = start_server("--port", "0=lobby+tls", *credentials.flags).ports["lobby+tls"]

    def play(*flags):
        command = [*bundled_client(port), *flags]
        return subprocess.run(
            command, cwd=ROOT, input="quit\n", capture_output=True, text=True, timeout=TIMEOUT_SECONDS
        )

    trusting, plain, wary = play("--tls", "--ca", credentials.chain), play(), play("--tls")
    assert trusting.returncode == 0 and "Goodbye" in trusting.stdout
    assert plain.returncode == 1 and "--tls" in plain.stderr
    assert wary.returncode == 1 and "certificate" in wary.stderr


async def test_sighup_reloads_the_certificate_or_keeps_it(start_server, connect, credentials, tmp_path):
    server = start_server("--port", "0=lobby+tls", *credentials.flags)
    port, old = server.ports["lobby+tls"], credentials.trust()
    player = await connect(port, ssl=old)
    credentials.chain.write_text("half a renewal")
    server.process.send_signal(signal.SIGHUP)
    await eventually(lambda: "keeping the old certificate" in server.log)
    await (await connect(port, ssl=old)).until("> ")
    renewed = make_credentials(tmp_path).trust()
    server.process.send_signal(signal.SIGHUP)
    await eventually(lambda: "reloaded the certificate" in server.log)
    await (await connect(port, ssl=renewed)).until("> ")
    with pytest.raises(ssl.SSLCertVerificationError):
        await connect(port, ssl=old)
    assert (await player.ask("json"))["ok"]
    server.process.terminate()
    assert b"shutting down" in await player.rest()


@linux_only
async def test_haproxy_relays_tls_with_a_proxy_header(start_server, launch, connect, credentials, tmp_path):
    haproxy = installed("haproxy", "haproxy")
    ports = "0=lobby+tls+proxy,0=web+tls+proxy"
    server = start_server("--port", ports, "--max-per-address", 1, *credentials.flags)
    with socket.create_server(("127.0.0.1", 0)) as lobby, socket.create_server(("127.0.0.1", 0)) as web:
        relays = zip(("lobby", "web"), (lobby, web), server.ports.values(), strict=True)
        text = "".join(
            RELAY.format(name=name, descriptor=at.fileno(), port=port) for name, at, port in relays
        )
        (tmp_path / "haproxy.cfg").write_text(f"global\n    maxconn 20\n{text}")
        launch([haproxy, "-f", tmp_path / "haproxy.cfg"], pass_fds=[lobby.fileno(), web.fileno()])
        lobby_port, web_port = lobby.getsockname()[1], web.getsockname()[1]

    async def pipe_from(address):
        client = await connect(lobby_port, local_addr=(address, 0))
        return (await pipe_through_tls(client, credentials.trust(), b"race\nquit\n")).decode()

    secure = await connect(web_port, local_addr=("127.0.0.2", 0), ssl=credentials.trust())
    await (await WebSocketClient.open(secure)).until("> ")
    crowded = await connect(lobby_port, local_addr=("127.0.0.2", 0), ssl=credentials.trust())
    assert b"Too many connections" in await crowded.rest()
    text = await pipe_from("127.0.0.3")
    assert f" 127.0.0.1 {lobby_port} " in text and "Goodbye" in text
