"""Players under TLS, over real sockets."""

import ssl
from random import Random

import pytest

from server.net.limits import HANDSHAKE_SECONDS
from server.net.scheduling import TimeSliceScheduler
from server.net.tls import TlsLayer

from ..support.sockets import eventually
from .web import advance, fetch, pipe_through_tls

PROXY_HEADER = b"PROXY TCP4 192.0.2.1 198.51.100.7 5000 992\r\n"


@pytest.mark.parametrize("version", [ssl.TLSVersion.TLSv1_2, ssl.TLSVersion.TLSv1_3], ids=["1.2", "1.3"])
@pytest.mark.parametrize("notify", [True, False], ids=["close_notify", "bare FIN"])
async def test_piped_input_gets_every_reply_as_it_does_without(open_gate, credentials, version, notify):
    typed = b"help\n" * 100 + b"play 20x20/60\nj10"
    plain = await (await open_gate(seed=1)).connect("lobby")
    plain.send(typed)
    plain.writer.write_eof()
    context = credentials.trust()
    context.maximum_version = version
    secure = await (await open_gate(seed=1)).connect("lobby+tls")
    assert await pipe_through_tls(secure, context, typed, notify) == await plain.rest()


async def test_the_goodbye_survives_input_that_is_never_read(server, credentials):
    client = await server.connect("lobby+tls")
    assert b"Goodbye" in await pipe_through_tls(
        client, credentials.trust(), b"quit\n" + bytes(200_000), False
    )


async def test_a_hello_may_share_a_packet_with_a_proxy_header(server, credentials):
    client = await server.connect("lobby+tls+proxy")
    text = await pipe_through_tls(client, credentials.trust(), b"race\n", prefix=PROXY_HEADER)
    assert b"minesweeper-client --tls 198.51.100.7 992 " in text


@pytest.mark.parametrize("ending", ["close", "abort", "garbage"])
async def test_no_ghost_stays_in_a_room(server, credentials, ending):
    host, guest = await server.bot(), await server.connect("lobby+tls", ssl=credentials.trust())
    code = (await host.ask("race"))["room"]["code"]
    await guest.ask("json")
    assert len((await guest.ask(f"join {code}"))["room"]["players"]) == 2
    if ending == "garbage":
        with guest.writer.get_extra_info("socket").dup() as raw:
            raw.send(b"\x17\x03\x03\x00\x20" + bytes(32))
    else:
        getattr(guest.writer.transport, ending)()
    await eventually(lambda: server.context.limiter.connected == 1)
    assert len((await host.ask("look"))["room"]["players"]) == 1


async def test_a_refusal_comes_inside_tls(open_gate, credentials):
    server = await open_gate(max_connections=1)
    await server.bot()
    refused = await server.connect("marks+tls", ssl=credentials.trust())
    assert (await refused.rest()).startswith(b"The server is full.")


async def test_a_client_without_tls_is_told_so(server):
    typing, silent = await server.connect("lobby+tls"), await server.connect("lobby+tls")
    typing.send("help")
    advice = await typing.rest()
    assert b"--tls" in advice and advice.count(b"\n") == 1
    assert b"https://" in (await fetch(server, "/", port="web+tls")).body
    advance(server, HANDSHAKE_SECONDS)
    assert await silent.rest() == advice


async def test_a_stalled_handshake_is_dropped_on_time_and_takes_no_players_place(open_gate, credentials):
    server = await open_gate(max_connections=1)
    stalled = await server.connect("lobby+tls")
    stalled.send(b"\x16\x03\x01\x02\x00\x01")
    await (await server.connect("lobby+tls", ssl=credentials.trust())).until("> ")
    advance(server, HANDSHAKE_SECONDS - 1)
    assert server.context.unadmitted.oldest()
    advance(server, 1)
    assert await stalled.rest() == b""


async def test_a_players_waiting_lines_go_ahead_of_handshakes(server, monkeypatch):
    order = []
    monkeypatch.setattr(TlsLayer, "_decode", lambda *_: order.append("handshake"))
    with monkeypatch.context() as held:
        held.setattr(TimeSliceScheduler, "_schedule", lambda _: None)
        for _ in range(3):
            (await server.connect("lobby+tls")).send(b"\x16")
        await eventually(
            lambda: sum(isinstance(each._transport, TlsLayer) for each in server.context.sockets) == 3
        )
    server.context.input_scheduler.add(lambda: order.append("player"))
    await eventually(lambda: len(order) == 4)
    assert order[0] == "player"


async def test_noise_after_the_first_byte_only_closes_the_socket(server):
    random = Random(1)
    for _ in range(20):
        client = await server.connect("lobby+tls")
        client.send(b"\x16\x03\x01\x00\x40" + random.randbytes(300))
    await eventually(lambda: not server.context.sockets)
    assert server.context.limiter.connected == 0 and not server.context.unadmitted.oldest()


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
async def test_tls_1_1_is_refused(server, credentials):
    old = credentials.trust()
    old.set_ciphers("DEFAULT:@SECLEVEL=0")
    old.minimum_version = old.maximum_version = ssl.TLSVersion.TLSv1_1
    with pytest.raises(ssl.SSLError, match="PROTOCOL_VERSION"):
        await server.connect("lobby+tls", ssl=old)
