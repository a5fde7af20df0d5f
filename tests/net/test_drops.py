"""A connection is cut at each stage of play, for a name, a ticket and neither."""

import asyncio
from contextlib import suppress

import pytest

from server.play.language.notation import cell_names
from server.rooms.directory import RoomDirectory
from tests.support.clock import FakeClock
from tests.support.sockets import Client, eventually


class Cable:
    """A relay for one connection, which a test can cut with no goodbye to either end."""

    async def plug_into(self, port):
        self._port, self._ends, self._pumps = port, [], []
        listener = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        client = await Client.connect(listener.sockets[0].getsockname()[1])
        await client.ask("json")
        listener.close()
        self._ends.append(client.writer)
        return client

    def cut(self):
        for end in self._ends:
            end.transport.abort()

    async def _relay(self, reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._port)
        self._ends += [writer, far_writer]
        self._pumps = [
            asyncio.create_task(pump(*ends)) for ends in ((reader, far_writer), (far_reader, writer))
        ]


async def pump(reader, writer):
    with suppress(ConnectionError):
        while data := await reader.read(4096):
            writer.write(data)


class DropScenario:
    """A player behind a cable, and a friend who is not."""

    def __init__(self, server, identity):
        self.server, self.identity, self.clock, self.cable = server, identity, server.world.clock, Cable()

    async def begin(self):
        self.friend = await self.server.bot()
        await self.friend.ask("name Bo")
        self.player = await self.cable.plug_into(self.server.ports["lobby"])
        line, field = {"name": ("name Ann", "key"), "ticket": ("ticket", "ticket")}.get(
            self.identity, ("look", "")
        )
        self.secret = (await self.player.ask(line)).get(field)
        return self

    async def share(self, opening):
        self.code = (await self.player.ask(opening))["room"]["code"]
        await self.friend.ask(f"join {self.code}")

    async def cut(self):
        self.cable.cut()
        await eventually(lambda: self.server.context.limiter.connected == 1)

    async def come_back(self):
        self.player = await self.server.bot()
        return await self.player.ask(f"login {self.secret}" if self.secret else "look")

    async def room(self):
        return (await self.friend.ask("look"))["room"]

    def cells(self, mines):
        layout = self.server.world.hub.singleton(RoomDirectory).by_code[self.code].round.layout
        field = layout.field
        return cell_names(field.grid, field.mines if mines else field.safe & ~layout.opening_cells)


@pytest.fixture(params=["name", "ticket", "neither"])
async def scenario(request, serve):
    return await DropScenario(await serve(clock=FakeClock()), request.param).begin()


@pytest.mark.parametrize("lines", [["play expert", "f a1"], ["play expert", "h15", "f a1"], ["daily"]])
async def test_a_solo_game(scenario, lines):
    before = [await scenario.player.ask(line) for line in lines][-1]["game"]
    await scenario.cut()
    scenario.clock.advance(300)
    after = (await scenario.come_back())["game"]
    seconds = 300 if len(lines) != 2 else 0
    assert after == (before | {"seconds": seconds} if scenario.secret else None)


async def test_a_solo_game_that_is_over_stays_counted(scenario):
    await scenario.player.ask("play 5x5-e5-1")
    await scenario.cut()
    await scenario.come_back()
    assert (await scenario.player.ask("stats"))["stats"]["won"] == bool(scenario.secret)


async def test_waiting_for_a_race(scenario):
    await scenario.share("race expert")
    host = (await scenario.room())["host"]
    await scenario.cut()
    room = await scenario.room()
    assert room["host"] == "Bo"
    assert [each["connected"] for each in room["players"]] == [False] * bool(scenario.secret) + [True]
    await scenario.come_back()
    assert (await scenario.room())["host"] == (host if scenario.secret else "Bo")


@pytest.mark.parametrize("back_before_go", [True, False])
async def test_a_countdown(scenario, back_before_go):
    await scenario.share("race expert")
    await scenario.player.ask("start")
    await scenario.cut()
    scenario.clock.advance(2 if back_before_go else 3)
    await scenario.come_back()
    scenario.clock.advance(1)
    reply = await scenario.player.ask("look")
    assert (bool(reply["room"]), bool(reply["game"])) == (
        bool(scenario.secret),
        bool(scenario.secret) and back_before_go,
    )
    assert (await scenario.room())["state"] == "playing"


@pytest.mark.parametrize("away", [59, 60])
async def test_a_race_in_which_the_other_racer_is_out(scenario, away):
    await scenario.share("race expert")
    await scenario.player.ask("start")
    scenario.clock.advance(3)
    before = await scenario.player.ask(scenario.cells(mines=False)[0])
    await scenario.friend.ask(scenario.cells(mines=True)[0])
    await scenario.cut()
    scenario.clock.advance(away)
    after = await scenario.come_back()
    if scenario.secret and away < 60:
        assert after["game"] == before["game"] | {"seconds": away} and after["room"]["state"] == "playing"
    else:
        room = await scenario.room()
        assert room["state"] == "over" and [each["name"] for each in room["results"]] == [
            before["room"]["you"],
            "Bo",
        ]


async def test_a_race_that_the_player_has_won(scenario):
    await scenario.share("race beginner")
    await scenario.player.ask("start")
    scenario.clock.advance(3)
    name = (await scenario.player.ask(" ".join(scenario.cells(mines=False)) or "look"))["room"]["you"]
    await scenario.cut()
    after = await scenario.come_back()
    assert (await scenario.room())["results"][0] == {"name": name, "place": 1, "seconds": 0}
    assert (after["game"] and after["game"]["state"]) == ("won" if scenario.secret else None)


@pytest.mark.parametrize("seconds", [None, 1, 5], ids=["waiting", "countdown", "race"])
async def test_someone_who_is_not_the_host_finds_the_room_as_it_was(scenario, seconds):
    await scenario.player.ask(f"join {(await scenario.friend.ask('race expert'))['room']['code']}")
    if seconds:
        await scenario.friend.ask("start")
        scenario.clock.advance(seconds)
    before = await scenario.player.ask("look")
    await scenario.cut()
    after = await scenario.come_back()
    assert (after["game"], after["room"]) == (
        (before["game"], before["room"]) if scenario.secret else (None, None)
    )
    assert len((await scenario.room())["players"]) == 1 + bool(scenario.secret)


async def test_a_coop_game(scenario):
    await scenario.share("coop expert")
    before = await scenario.player.ask(scenario.cells(mines=False)[0])
    await scenario.cut()
    board = (await scenario.friend.ask(f"f {scenario.cells(mines=True)[0]}"))["game"]
    after = await scenario.come_back()
    assert after["game"] == (board if scenario.secret else None)
    assert (await scenario.room())["players"] == before["room"]["players"][not scenario.secret :]
