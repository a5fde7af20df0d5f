"""HTTP on a web port."""

import pytest

from server.net import limits
from server.net.limits import REQUEST_SECONDS
from server.protocols.http import MAX_HEAD_BYTES
from server.website.site import Website

from ..support.sockets import eventually
from .web import advance, fetch, open_websocket, parse_answer, request

PAGE, SCRIPT = b"<!doctype html>", b"// long\n" * 20_000


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    folder = tmp_path / "web"
    folder.mkdir()
    for name, body in {
        "index.html": PAGE,
        "main.js": SCRIPT,
        "notes.txt": b"no",
        "../secret.js": b"no",
    }.items():
        (folder / name).write_bytes(body)
    monkeypatch.setattr("tests.support.sockets.Website", lambda hub: Website(hub, folder))
    return folder


async def test_every_link_gets_the_same_page_under_a_strict_policy(server):
    for path in ("/", "/?from=chat", "/j/ABCD", "/w/abcd/", "/r/NOSUCHID", "/j/%3Cscript%3Ealert(1)"):
        answer = await fetch(server, path)
        assert (answer.status, answer.body) == (200, PAGE)
    policy = answer.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy and "*" not in policy


async def test_an_address_that_names_no_screen_is_not_found(server):
    for path in ("/settings/sound", "/stats/x", "/play/expert", "/settings//", "/j/"):
        assert (await fetch(server, path)).status == 404


async def test_no_path_reaches_outside_the_list(server, files):
    (files / "late.js").write_text("no")
    for name in (
        "notes.txt",
        "late.js",
        "../secret.js",
        "%2e%2e%2fsecret.js",
        f"{files}/main.js",
        "%00",
        "<b>",
    ):
        answer = await fetch(server, f"/static/{name}")
        assert answer.status == 404 and name.encode() not in answer.body


async def test_head_and_a_cached_copy_get_no_body(server):
    whole = await fetch(server, "/static/main.js")
    assert (whole.body, whole.headers["Content-Type"]) == (SCRIPT, "text/javascript; charset=utf-8")
    assert await fetch(server, "/static/main.js", method="HEAD") == whole._replace(body=b"")
    assert (await fetch(server, "/ws", method="HEAD"))[::2] == (400, b"")
    cached = {"If-None-Match": whole.headers["ETag"]}
    assert (await fetch(server, "/static/main.js", cached))[::2] == (304, b"")
    assert (await fetch(server, "/", cached)).status == 200


async def test_a_response_arrives_whole_after_a_half_close_and_over_tls(server, credentials):
    client = await server.connect("web")
    client.send(request("/static/main.js"))
    client.writer.write_eof()
    assert parse_answer(await client.rest()).body == SCRIPT
    assert (await fetch(server, "/static/main.js", port="web+tls", ssl=credentials.trust())).body == SCRIPT


async def test_other_methods_and_large_heads_are_refused(server):
    refused = await fetch(server, "/", method="POST")
    assert (refused.status, refused.headers["Allow"]) == (405, "GET, HEAD")
    assert (await fetch(server, "/", {"Cookie": "c" * 4 * MAX_HEAD_BYTES})).status == 431


async def test_a_slow_request_is_dropped_on_time_and_takes_no_players_place(open_gate):
    server = await open_gate(max_connections=1)
    slow, silent = await server.connect("web"), await server.connect("web")
    slow.send(b"GET / HT")
    await (await open_websocket(server)).until("> ")
    advance(server, REQUEST_SECONDS - 1)
    slow.send(b"TP/1.1\r\n")
    assert (await fetch(server, "/")).status == 200
    assert server.context.unadmitted.oldest()
    advance(server, 1)
    assert parse_answer(await slow.rest()).status == 408
    assert await silent.rest() == b""


async def test_when_sockets_run_short_the_longest_wait_gives_way(open_gate):
    server = await open_gate(max_connections=1)
    stalled = [await server.connect("web") for _ in range(1 + server.context.limits.max_unadmitted_sockets)]
    await eventually(lambda: len(server.context.sockets) == len(stalled))
    assert (await fetch(server, "/")).status == 200
    assert parse_answer(await stalled[0].rest()).status == 503


async def test_one_address_can_keep_only_so_many_waiting(open_gate, monkeypatch):
    monkeypatch.setattr(limits, "MOST_WAITING", 1)
    server = await open_gate(proxied=True)

    async def connect_from(address, data):
        client = await server.connect("web")
        client.send(f"PROXY TCP4 {address} 192.0.2.9 1 80\r\n".encode() + data)
        return client

    first = await connect_from("192.0.2.1", b"")
    assert parse_answer(await (await connect_from("192.0.2.2", request("/"))).rest()).status == 200
    assert parse_answer(await (await connect_from("192.0.2.1", b"")).rest()).status == 503
    first.send(request("/"))
    await first.rest()
    assert parse_answer(await (await connect_from("192.0.2.1", request("/"))).rest()).status == 200
