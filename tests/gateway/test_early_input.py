"""Input that comes with a WebSocket's handshake, and the sign of life during a slow command."""

import asyncio
import json

import pytest

from server.net.connection import HEARTBEAT_SECONDS

from ..support.sockets import eventually
from .web import UPGRADE, open_websocket, parse_answer, request


def carrying(data):
    return {"Sec-WebSocket-Protocol": f"minesweeper, input.{data.hex()}"}


async def test_input_in_the_handshake_is_answered_and_never_echoed(server):
    client = await server.connect("web")
    client.send(request("/ws", UPGRADE | carrying(b"play\n")))
    assert parse_answer(await client.until("\r\n\r\n")).headers["Sec-WebSocket-Protocol"] == "minesweeper"
    await client.until("Mines left")


@pytest.mark.parametrize("offer", ["input.7", "input.zz", "chat"])
async def test_a_malformed_offer_is_ignored(server, offer):
    socket = await open_websocket(server, {"Sec-WebSocket-Protocol": offer})
    assert (await socket.ask("json"))["ok"]


async def test_a_client_that_numbers_its_inputs_hears_that_a_slow_command_is_running(server):
    started, released = asyncio.Event(), asyncio.Event()

    class SlowJobs:
        async def run(self, job, owner):
            started.set()
            await released.wait()
            return job()

    server.world.hub.slow_jobs = server.world.hub.quick_jobs = SlowJobs()
    opening = b"\xff\xfdM\xff\xfaM%b\xff\xf0" % json.dumps({"stream": "one"}).encode()
    socket = await open_websocket(server, carrying(opening + b"play 30x16/170\nh15\n"))
    await eventually(started.is_set)
    for _ in range(2):
        server.world.clock.advance(HEARTBEAT_SECONDS)
        await socket.until("M{}")
    released.set()
    await socket.until("Mines left")
