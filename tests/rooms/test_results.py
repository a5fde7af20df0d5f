"""Each round ends in one result, which agrees with what players are told and outlives a restart."""

import json

import pytest

from server.engine.level import EXPERT
from server.play.persistence.round_result import RoundResult

from .helpers import back, lose, open_one, players, racing, results, room_of
from .test_saving import restart, resumed_from  # noqa: F401 (a fixture)


async def test_a_result_agrees_with_the_standings_and_each_racers_history(world):
    code, ann, bo, guest = await racing(world, "Ann", "Bo", None, opening="race expert rounds 2")
    await open_one(bo)
    world.clock.advance(2)
    await lose(bo)
    world.clock.advance(3)
    await ann.clear()
    world.clock.advance(4)
    assert world.rooms[code].match.results == []
    await ann.ask("end")

    [result] = world.rooms[code].match.results
    assert (result.room_code, result.level, result.ended) == (code, EXPERT, world.clock.now())
    assert [(each.name, each.place, each.points, each.cleared, each.seconds) for each in result.racers] == [
        ("Ann", 1, 3, True, 5),
        ("Bo", 2, 1, False, 2),
        ("guest1", 3, 0, False, 9),
    ]
    assert {each.name: each.place for each in result.racers} == await results(ann)
    assert {each.name: each.points for each in result.racers} == await players(ann, "points")
    assert {each.name: each.opened for each in result.racers} == await players(ann, "opened")
    assert [each.player_id for each in result.racers] == [ann.session.player.id, bo.session.player.id, None]
    assert [each.moves for each in result.racers[1:]] == [2, 0]
    assert [(each.progress, each.bbbv, each.seconds) for each in result.racers[::2]] == [
        (1, ann.run.bbbv, 5),
        (0, ann.run.bbbv, 9),
    ]
    for racer, bot in zip(result.racers, (ann, bo, guest), strict=True):
        [game] = (await bot.ask("history"))["history"]
        assert racer.record_id and (game["id"], game["seconds"]) == (racer.record_id, racer.seconds)


async def test_a_match_keeps_every_result_and_an_endless_room_only_its_latest(world):
    for opening, kept in ("race expert rounds 5", 3), ("race expert", 1):
        code, host = await room_of(world, opening, None)
        await host.ask("bot easy")
        ids = []
        for _ in range(3):
            await host.ask("start")
            world.clock.advance(3)
            ids.append(world.rooms[code].round.id)
            await host.ask("end")
        match = world.rooms[code].match
        assert len(set(ids)) == 3 and [result.round_id for result in match.results] == ids[-kept:]
        assert sorted(racer.computer for racer in match.results[-1].racers) == [False, True]


async def test_a_guest_who_takes_a_name_is_the_same_racer_in_every_round(world):
    code, guest = await racing(world, None, opening="race expert rounds 2")
    await guest.ask("end")
    await guest.send("name Ann\nstart")
    world.clock.advance(3)
    await guest.ask("end")
    [first], [second] = (result.racers for result in world.rooms[code].match.results)
    assert (first.name, second.name) == ("guest1", "Ann") and first.member_id == second.member_id


async def test_a_forgotten_name_leaves_no_trace_in_the_results(world):
    code, bo, ann = await racing(world, "Bo", "Ann", opening="race expert rounds 2")
    await ann.clear()
    await bo.ask("end")
    await ann.ask("forget Ann")
    winner, other = world.rooms[code].match.results[0].racers
    assert (winner.name, winner.player_id, winner.record_id, winner.points) == ("guest1", None, None, 2)
    assert other.name == "Bo" and other.player_id and other.record_id


async def test_results_and_the_running_rounds_id_survive_a_restart(restart):  # noqa: F811
    world = await restart()
    code, ann = await racing(world, "Ann", opening="race expert rounds 3")
    await open_one(ann)
    await ann.ask("start")
    world.clock.advance(3)
    [first], running = world.rooms[code].match.results, world.rooms[code].round.id
    assert RoundResult.restore(json.loads(json.dumps(first.snapshot()))) == first

    world = await restart(world, [ann])
    await (await back(world, ann)).ask("end")
    restored, second = world.rooms[code].match.results
    assert restored == first and second.round_id == running
    assert second.racers[0].member_id == first.racers[0].member_id


async def test_a_match_saved_without_results_goes_on_from_its_points(restart):  # noqa: F811
    world = await restart()
    await resumed_from(world, lambda saved: {"AAAAAA": json.dumps(saved)})
    room = world.rooms["AAAAAA"]
    before = {each.name: each.points for each in room.shared_view().standings}
    world.clock.advance(57)
    [result] = room.match.results
    assert sorted(before.values()) == [0, 1, 3] and len({racer.member_id for racer in result.racers}) == 3
    assert {each.name: each.points for each in room.shared_view().standings} == {
        racer.name: before[racer.name] + racer.points for racer in result.racers
    }


@pytest.mark.parametrize(("name", "then"), [("Ann", "look"), (None, "look"), (None, "leave\nname Ann")])
async def test_a_race_with_no_record_has_its_place_in_history(world, name, then):
    _, bo, ann = await racing(world, "Bo", name, opening="race")
    mine = ann.mines()[0]
    while ann.run.log is not None:
        await ann.send(f"f {mine} u {mine} " * 20)
    await ann.clear()
    await ann.send(then)
    await bo.ask("end")
    [game] = (await ann.ask("history"))["history"]
    assert (game["id"], game["place"], game["racers"]) == (None, 1, 2)
