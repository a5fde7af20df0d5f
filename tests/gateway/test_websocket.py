"""A player on a WebSocket, over a real socket."""

import asyncio
import gc
import socket
import weakref

import pytest

from server.net.limits import IDLE_SECONDS, LINGER_SECONDS, STALL_SECONDS, WRITE_BUFFER_BYTES
from server.net.websocket import PING_SECONDS
from server.protocols.websocket import MAX_MESSAGE_BYTES

from ..support.sockets import Client, eventually
from .web import (
    BINARY,
    CLOSE,
    CONTINUATION,
    PING,
    PONG,
    TEXT,
    UPGRADE,
    WebSocketClient,
    advance,
    fetch,
    masked,
    open_websocket,
    parse_answer,
    request,
)


@pytest.fixture
async def browser(server):
    browser = await open_websocket(server)
    await browser.until("> ")
    return browser


async def test_it_carries_the_bytes_of_a_lobby_port_wherever_messages_end(open_gate):
    typed = "help\nplay\ne5\nsay é\n".encode() * 20 + b"quit\n"
    terminal = await (await open_gate(seed=1)).connect("lobby")
    terminal.send(typed)
    client = await (await open_gate(seed=1)).connect("web")
    early = masked(TEXT, typed[:2], final=False) + masked(CONTINUATION, typed[2:7])
    client.send(request("/ws", UPGRADE) + early)
    await client.until("\r\n\r\n")
    client.send(b"".join(masked(BINARY, typed[at : at + 3]) for at in range(7, len(typed), 3)))
    assert await WebSocketClient(client).rest() == (await terminal.rest(), 1000)


async def test_a_ping_is_answered_even_inside_a_message(browser):
    browser.client.send(masked(TEXT, b"qu", final=False) + masked(PING, b"1") + masked(PING, b"2"))
    assert [await browser.frame(), await browser.frame()] == [(PONG, b"1"), (PONG, b"2")]
    browser.client.send(masked(CONTINUATION, b"it\n"))
    await browser.until("Goodbye")


async def test_a_close_is_echoed_after_the_replies_and_leaves_no_ghost(server, browser):
    host = await server.bot()
    code = (await host.ask("race"))["room"]["code"]
    browser.client.send(masked(TEXT, f"join {code}\n".encode()) + masked(CLOSE, (1001).to_bytes(2)))
    text, close_code = await browser.rest()
    assert code.encode() in text and close_code == 1001
    assert await browser.client.rest() == b""
    assert [player["connected"] for player in (await host.ask("look"))["room"]["players"]] == [True, False]


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"\x81\x05quit\n", 1002),
        (masked(TEXT, b"quit\n\xff"), 1007),
        (masked(BINARY, b"\n" * (MAX_MESSAGE_BYTES + 1)), 1009),
    ],
    ids=["unmasked", "not UTF-8", "too big"],
)
async def test_a_bad_frame_is_not_played_and_its_code_survives_more_input(server, browser, data, code):
    browser.client.send(data + bytes(100_000))
    await browser.client.writer.drain()
    assert await browser.rest() == (b"", code)
    assert await browser.client.rest() == b""
    assert server.context.sockets, "to close now would reset a client that is still sending"
    advance(server, LINGER_SECONDS)
    await eventually(lambda: not server.context.sockets)


async def test_a_stop_is_1012(server, browser):
    stopping = asyncio.create_task(server.server.shut_down())
    text, code = await browser.rest()
    assert b"shutting down" in text and code == 1012
    browser.client.send(masked(CLOSE, code.to_bytes(2)))
    assert await browser.client.rest() == b""
    await stopping


async def test_pongs_keep_a_connection_but_do_not_end_idleness(server, browser):
    for _ in range(IDLE_SECONDS // PING_SECONDS - 1):
        advance(server, PING_SECONDS)
        while (frame := await browser.frame())[0] == BINARY:  # the warning
            pass
        assert frame == (PING, b"")
        browser.client.send(masked(PONG) + masked(PING))
        while (await browser.frame())[0] != PONG:
            pass
    advance(server, PING_SECONDS)
    text, code = await browser.rest()
    assert b"you were idle" in text and code == 1000


async def test_a_browser_that_answers_no_ping_is_dropped_within_90_seconds(server, browser):
    advance(server, 2 * PING_SECONDS)
    assert [await browser.frame(), await browser.frame()] == [(PING, b"")] * 2
    assert server.context.limiter.connected == 1
    advance(server, PING_SECONDS - 1)
    await eventually(lambda: server.context.limiter.connected == 0)


@pytest.mark.parametrize("flood", [masked(PING, bytes(125)), masked(TEXT, b"help\n")], ids=["pings", "lines"])
async def test_a_reader_that_never_reads_holds_little_and_is_dropped(server, flood):
    with socket.socket() as deaf:
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        deaf.connect(("127.0.0.1", server.ports["web"]))
        browser = await WebSocketClient.open(Client(*await asyncio.open_connection(sock=deaf)))
        browser.client.writer.transport.pause_reading()
        browser.client.send(flood * 3000)
        [connection] = server.context.sockets
        await eventually(lambda: connection._stalled_at)
        assert (await (await server.bot()).ask("play"))["ok"]
        assert connection._transport.get_write_buffer_size() < 2 * WRITE_BUFFER_BYTES
        advance(server, STALL_SECONDS)
        await eventually(lambda: connection not in server.context.sockets)
        browser.client.close()


@pytest.mark.parametrize(
    ("origin", "allowed"),
    [
        ("http://games.test:4080", True),
        ("https://GAMES.test", True),
        ("https://public.test:8443", True),
        ("http://other.test:4080", False),
        ("http://games.test.other.test", False),
        ("http://games.test@other.test", False),
        ("null", False),
        ("", False),
    ],
)
async def test_only_our_own_page_may_open_it(server, origin, allowed):
    server.context.addresses.public_url = "https://public.test"
    headers = {"Host": "games.test:4080", "Origin": origin}
    if allowed:
        await (await open_websocket(server, headers)).until("> ")
    else:
        assert (await fetch(server, "/ws", UPGRADE | headers)).status == 403


async def test_limits_count_every_port_together_and_refuse_inside_the_websocket(open_gate):
    server = await open_gate(max_connections=1)
    await server.bot()
    text, code = await (await open_websocket(server)).rest()
    assert text.startswith(b"The server is full.") and (text.count(b"\n"), code) == (1, 1000)


@pytest.mark.parametrize(
    ("port", "header", "address"),
    [
        ("web", "192.0.2.1", "127.0.0.1"),
        ("web+forwarded", "203.0.113.5, 192.0.2.1", "192.0.2.1"),
        ("web+forwarded", "192.0.2.1:5000", "192.0.2.1"),
        ("web+forwarded", "2001:db8::1", "2001:db8::/64"),
        ("web+forwarded", "192.0.2.1, unknown", "127.0.0.1"),
    ],
)
async def test_the_last_forwarded_address_counts_only_where_it_is_trusted(server, port, header, address):
    await (await open_websocket(server, {"X-Forwarded-For": header}, port)).until("> ")
    assert [each.log_label() for each in server.context.sockets] == [address]


async def test_its_layers_and_timers_go_with_it(server, credentials):
    browser = await open_websocket(server, port="web+tls", ssl=credentials.trust())
    await browser.until("> ")
    [tls] = [weakref.ref(each._transport._below._tls) for each in server.context.sockets]
    browser.client.close()
    await eventually(lambda: not server.context.sockets)
    gc.collect()
    assert tls() is None and server.world.clock.pending() == []


@pytest.mark.parametrize(
    ("sent", "status", "cause"),
    [
        (request("/ws", UPGRADE).replace(b"HTTP/1.1", b"HTTP/1.0"), 400, "HTTP/1.0"),
        (request("/ws"), 400, "Upgrade and Connection"),
        (request("/ws", UPGRADE | {"Sec-WebSocket-Version": "8"}), 426, "version"),
        (request("/ws", UPGRADE | {"Origin": "https://secret.test"}), 403, "Origin"),
    ],
)
async def test_a_refused_upgrade_is_logged_with_its_cause(server, caplog, sent, status, cause):
    caplog.set_level("INFO")
    client = await server.connect("web")
    client.send(sent)
    assert parse_answer(await client.rest()).status == status
    [line] = caplog.messages
    assert line.startswith("refused upgrade: from 127.0.0.1: ") and cause in line and "secret" not in line


@pytest.mark.parametrize("path", ["/", "/nothing", "/ws", "no slash"])
async def test_every_answer_is_dated(server, path):
    assert (await fetch(server, path)).headers["Date"] == "Tue, 31 Dec 2030 12:00:00 GMT"
