"""A drop at each stage, over real sockets, through a relay that is cut."""

import asyncio

import pytest

from tests.support.clock import FakeClock
from tests.support.sockets import Client, eventually

# What is typed, and the seconds that then pass.
STAGES = {
    "new solo game": (["play expert"], 0),
    "begun solo game": (["play expert", "h15"], 5),
    "waiting": (["join {race}"], 0),
    "countdown": (["join {race}"], 1),
    "race": (["join {race}"], 5),
    "coop": (["join {coop}", "f a1-a30"], 5),
}


class CuttableRelay:
    def __init__(self, port):
        self._port, self._writers = port, []

    async def dial(self):
        listener = await asyncio.start_server(self._carry, "127.0.0.1", 0)
        client = await Client.connect(listener.sockets[0].getsockname()[1])
        await client.ask("json")
        listener.close()
        return client

    def cut(self):
        for writer in self._writers:
            writer.transport.abort()

    async def _carry(self, reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._port)
        self._writers += writer, far_writer
        await asyncio.gather(_copy(reader, far_writer), _copy(far_reader, writer), return_exceptions=True)


async def _copy(reader, writer):
    while data := await reader.read(65536):
        writer.write(data)


@pytest.mark.parametrize("way_back", ["name Bo", "ticket", None])
@pytest.mark.parametrize("stage", STAGES)
async def test_a_name_or_a_ticket_brings_everything_back(serve, stage, way_back):
    server = await serve(clock=FakeClock())
    hosts = {kind: await server.bot() for kind in ("race", "coop")}
    codes = {kind: (await host.ask(f"{kind} expert"))["room"]["code"] for kind, host in hosts.items()}
    relay, (lines, seconds) = CuttableRelay(server.ports["lobby"]), STAGES[stage]
    player = await relay.dial()
    secret = await player.ask(way_back or "look")
    for line in lines:
        assert (await player.ask(line.format(**codes)))["ok"]
    if seconds:
        await hosts["race"].ask("start")
        server.world.clock.advance(seconds)
    before = await player.ask("look")
    relay.cut()
    await eventually(lambda: server.world.hub.online == 2)
    player.close()
    if way_back:
        after = await (await server.bot()).ask(f"login {secret.get('key') or secret['ticket']}")
        assert (after["game"], after["room"]) == (before["game"], before["room"])
    else:
        assert [len((await host.ask("look"))["room"]["players"]) for host in hosts.values()] == [1, 1]
