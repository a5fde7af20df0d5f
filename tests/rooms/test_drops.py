"""A drop costs nothing, and results stand."""

import pytest

from server.rooms import roster

from .helpers import back, error, lose, open_one, places, players, racing, results, room, room_of, with_ticket


@pytest.mark.parametrize("name", ["Bo", None])
async def test_a_round_waits_a_minute_for_a_racer_who_dropped(world, name):
    _, ann, bo = await racing(world, "Ann", name)
    await (open_one(bo) if name else with_ticket(bo))
    rows = (await bo.ask("look"))["game"]["rows"]
    await lose(ann)
    bo.drop()
    world.clock.advance(59)
    assert sorted((await players(ann, "connected")).values()) == [False, True]
    bo = await back(world, bo)
    world.clock.advance(100)
    assert (await bo.ask("look"))["game"]["rows"] == rows and (await room(ann))["state"] == "playing"
    bo.drop()
    world.clock.advance(59.9)
    assert (await room(ann))["state"] == "playing"
    world.clock.advance(0.1)
    assert (await room(ann))["state"] == "over"


@pytest.mark.parametrize("going", ["quit", "no ticket", "finished", "limit"])
async def test_when_nothing_waits(world, going):
    names = "Ann", None if going == "no ticket" else "Bo"
    _, ann, bo = await racing(world, *names, opening="race expert limit 20")
    if going == "finished":
        await bo.clear()
    if going == "quit":
        await bo.ask("quit")
    else:
        bo.drop()
    await lose(ann)
    world.clock.advance(20 if going == "limit" else 0)
    assert (await room(ann))["state"] == "over" and len(await results(ann)) == 2


async def test_someone_absent_at_go_sits_the_round_out(world):
    _, ann, bo = await room_of(world, "race expert", "Ann", "Bo")
    await ann.ask("start")
    bo.drop()
    world.clock.advance(3)
    bo = await back(world, bo)
    assert (await bo.ask("look"))["game"] is None and await error(bo, "a1") == "not_playing"


@pytest.mark.parametrize("side", ["join", "watch"])
async def test_a_dropped_host_lends_the_role(world, side):
    _, ann, bo, _ = await room_of(world, "race", "Ann", "Bo", "Cy")
    await ann.ask(side)
    ann.drop()
    assert "Bo is now the host, until Ann is back" in bo.pushed()
    assert [await error(bo, line) for line in ("kick Ann", "mute Ann", "host Cy")] == ["not_host"] * 3
    assert (await bo.ask("lock"))["ok"]
    ann = await back(world, ann)
    assert (await room(bo))["host"] == "Ann" and (await ann.ask("kick Bo"))["ok"]


async def test_the_stand_in_keeps_the_role_when_the_hosts_ticket_ends(world):
    _, host, bo, _ = await room_of(world, "race", None, "Bo", "Cy")
    (await with_ticket(host)).drop()
    world.clock.advance(600)
    assert (await bo.ask("host Cy"))["room"]["host"] == "Cy"


async def test_a_room_waits_for_a_host_who_was_only_watching(world):
    code, ann = await room_of(world, "race", "Ann")
    await ann.ask("watch")
    ann.drop()
    world.clock.advance(599)
    ann = await back(world, ann)
    assert (await room(ann))["host"] == "Ann"
    await ann.ask("leave")
    assert code not in world.rooms


async def test_those_who_finish_and_go_stay_in_the_standings(world):
    code, ann, first, second, bo = await racing(world, "Ann", None, None, "Bo")
    for guest in first, second:
        await guest.clear()
    first.drop()
    await second.ask("watch")
    await open_one(bo)
    await bo.ask("leave")
    await lose(ann)
    assert await results(ann) == {"guest1": 1, "guest2": 2, "Bo": 3, "Ann": 4}
    assert await places(ann) == {"Ann": 4}
    await second.ask("join")
    await bo.ask(f"join {code}")
    assert await places(ann) == {"guest2": 2, "Bo": 3, "Ann": 4}
    assert await players(ann, "points") == {"guest2": 3, "Bo": 1, "Ann": 0}


@pytest.mark.parametrize("way_out", ["leave", "watch", "play"])
async def test_there_is_no_second_try_at_a_round(world, way_out):
    code, _, bo = await racing(world, "Ann", "Bo")
    await bo.ask(way_out)
    bo = await back(world, bo)
    assert (await bo.ask(f"join {code}"))["game"]["state"] == "lost"
    assert await error(bo, "a1") == "not_playing"


async def test_joining_as_a_guest_and_then_logging_in_brings_the_points_back(world):
    code, ann, bo = await racing(world, "Ann", "Bo")
    await bo.clear()
    await ann.ask("end")
    await bo.ask("leave")
    guest = await world.bot()
    await guest.ask(f"join {code}")
    await guest.ask(f"login {bo.key}")
    assert await players(ann, "points") == {"Bo": 2, "Ann": 0}


@pytest.mark.parametrize(
    "line",
    [
        "leave",
        "play",
        "play marks",
        "play dig",
        "daily",
        "race",
        "coop",
        "quick",
        "learn",
        "puzzle",
        "logout",
        "quit",
        "play 5x5-e5-1",
    ],
)
async def test_leaving_by_any_command_names_the_code(world, line):
    code, _ = await room_of(world, "race", "Ann")
    reader = world.connect()
    await reader.send(f"join {code}")
    assert f"room {code}" in await reader.send(line)


@pytest.mark.parametrize("line", ["say hello", "f a1 a2 a3 a4 a5 p30"])
async def test_talk_or_play_keeps_the_others_from_idleness(world, line):
    _, ann, bo = await room_of(world, "coop expert", "Ann", "Bo")
    assert not bo.frontend.suppresses_idle_timeout()
    await ann.ask(line)
    assert bo.frontend.suppresses_idle_timeout() and not bo.frontend.suppresses_idle_timeout()


async def test_a_room_forgets_those_with_no_points_first(world, monkeypatch):
    monkeypatch.setattr(roster, "MOST_REMEMBERED", 2)
    code, ann, bo = await racing(world, "Ann", "Bo")
    await bo.clear()
    await ann.ask("end")
    await bo.ask("leave")
    for _ in range(5):
        await (await world.bot()).send(f"join {code}\nleave")
    await bo.ask(f"join {code}")
    assert len(ann.room.roster.former) == 1 and (await players(bo, "points"))["Bo"] == 2


async def test_forgetting_a_name_names_the_room_that_it_leaves(world):
    code, ann = await room_of(world, "race", "Ann")
    assert f"room {code}" in (await ann.ask("forget Ann"))["text"]


async def test_the_others_are_told_once_why_a_round_goes_on(world):
    _, ann, bo, cy = await racing(world, "Ann", "Bo", "Cy")
    ann.drop()
    await lose(bo)
    assert "waits" not in bo.pushed()
    world.clock.advance(20)
    await lose(cy)
    await cy.ask("leave")
    assert bo.pushed().count("waits up to 40 seconds") == 1
