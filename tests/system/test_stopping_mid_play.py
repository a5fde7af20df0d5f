"""A real server, stopped and started while everyone is playing."""

import asyncio
from random import Random

from server.net.limits import raise_descriptor_limit

from ..benchmarks.clients import Client
from ..support.sockets import TIMEOUT_SECONDS

OPENINGS = {
    "countdown": ["race expert"],
    "race": ["race expert lives 99", "start"],
    "match": ["race expert lives 99 rounds 3", "bot easy", "start"],
    "coop": ["coop expert lives 99"],
    "quick": ["quick expert"],
}
STOPS = 2
ROOMS = 1000


def lasting(reply):
    """All that time alone does not change."""
    room, game = reply["room"], reply["game"]
    people = {
        each["name"]: (each["opened"], each["points"]) for each in room["players"] if not each["computer"]
    }
    settings = [room[field] for field in ("code", "host", "you", "level", "round", "rounds")]
    return settings, people, sorted(each["name"] for each in room["players"]), game and game["rows"]


async def test_nothing_is_lost_at_any_moment(start_server, connect_bot, data):
    random, server, bots, keys = Random(1), start_server(data=data), {}, {}
    for kind, lines in OPENINGS.items():
        bot = bots[kind] = await connect_bot(server)
        reply = await bot.ask("ticket" if len(keys) % 2 else f"name in-{kind}")
        keys[kind] = reply.get("ticket") or reply["key"]
        for line in lines:
            assert (await bot.ask(line))["ok"]
    while not (await bots["quick"].next_object())["game"]:
        pass
    for stop in range(STOPS):
        await bots["match"].ask("end" if stop else "look")
        for kind in "race", "match", "coop", "quick":
            verb = "f" if kind == "quick" else "d"  # which has only one life
            await bots[kind].ask(f"{verb} {random.choice('abcdefghijklmnop')}{random.randint(1, 30)}")
            await asyncio.sleep(random.uniform(0, 0.05))
        assert (await bots["countdown"].ask("look" if stop else "start"))["ok"]
        before = {kind: lasting(await bot.ask("look")) for kind, bot in bots.items()}
        server.process.terminate()
        assert server.process.wait(TIMEOUT_SECONDS) == 0
        server = start_server(data=data)
        assert "rooms 5, tickets 2" in server.log
        bots = {kind: await connect_bot(server, key) for kind, key in keys.items()}
        after = {kind: lasting(await bot.ask("look")) for kind, bot in bots.items()}
        assert after.pop("countdown")[:1] == before.pop("countdown")[:1]  # it may have reached Go
        assert after == before
    assert (await bots["countdown"].ask("look"))["room"]["state"] in ("countdown", "playing")


def test_a_thousand_rooms_are_all_saved(start_server, cleanup, data):
    raise_descriptor_limit()
    server = start_server(data=data)
    hosts = [cleanup.enter_context(Client(server.ports["lobby"])) for _ in range(ROOMS)]
    for host in hosts:
        host.send("json\nticket\ncoop\nlook")
    assert all([host.reply() for _ in range(4)][-1]["room"]["state"] == "playing" for host in hosts)
    server.process.terminate()
    assert server.process.wait(TIMEOUT_SECONDS) == 0
    assert f"rooms {ROOMS}, tickets {ROOMS}" in start_server(data=data).log
