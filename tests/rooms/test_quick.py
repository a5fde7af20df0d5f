"""The races that run by themselves."""

import pytest

from server.engine.level import EXPERT
from server.rooms.quick import LIMITS
from server.rooms.roster import MOST_SEATS

from .helpers import back, error, lose, open_one, players, results, room


async def strangers(world, *names, line="quick expert"):
    bots = [await world.bot(name) for name in names]
    for bot in bots:
        assert (await bot.ask(line))["ok"]
    return bots


async def computers(bot):
    return sum((await players(bot, "computer")).values())


async def test_a_stranger_has_a_board_and_three_rivals_in_three_seconds(world):
    [ann] = await strangers(world, None, line="quick")
    world.clock.advance(3)
    reply = await ann.ask("look")
    assert (reply["game"]["mines"], reply["room"]["host"], await computers(ann)) == (10, None, 3)
    assert await error(ann, "quick 9x9/11") == "bad_level"


async def test_a_latecomer_plays_at_once_and_a_computer_gives_way_between_rounds(world):
    [ann] = await strangers(world, "Ann")
    world.clock.advance(20)
    [bo] = await strangers(world, "Bo")
    assert bo.mines() == ann.mines() and bo.run.seconds == 0 and await computers(bo) == 3
    first = ann.mines()
    await lose(ann)
    await lose(bo)
    assert (await room(bo))["state"] == "over" and len(await results(bo)) == 5
    world.clock.advance(9)
    assert await computers(bo) == 2 and bo.mines() == ann.mines() != first


async def test_nobody_gets_a_board_twice(world):
    _, bo = await strangers(world, "Ann", "Bo")
    world.clock.advance(3)
    await bo.ask("logout")
    assert (await bo.ask("quick expert"))["game"] is None
    guest = (await strangers(world, None))[0]
    await guest.ask(f"login {bo.key}")
    assert await error(guest, "a1") == "not_playing"


async def test_a_room_fills_overflows_and_closes_with_no_timer_left(world):
    [first] = await strangers(world, None)
    world.clock.advance(5)
    crowd = [first, *await strangers(world, *[None] * MOST_SEATS)]
    assert [len(each.roster.seated_people) for each in world.rooms.values()] == [MOST_SEATS, 1]
    assert len((await room(first))["players"]) == MOST_SEATS
    world.clock.advance(5)
    for stranger in crowd:
        stranger.drop()
    world.clock.advance(0)  # The computers are played out.
    assert not world.rooms and not world.clock.pending()


async def test_whoever_makes_no_move_in_two_rounds_returns_to_the_lobby(world):
    ann, idler = await strangers(world, "Ann", "Bo")
    world.clock.advance(3)
    for seated in True, False:
        await open_one(ann)
        world.clock.advance(LIMITS[EXPERT] + 9)
        assert (idler.room is ann.room) == seated
    assert "no move in two rounds" in idler.pushed()
    world.clock.advance(2 * LIMITS[EXPERT] + 9)
    assert not world.rooms and not world.clock.pending()


async def test_a_drop_is_waited_for_only_ten_seconds_if_that_delays_somebody(world):
    [ann] = await strangers(world, "Ann")
    world.clock.advance(3)
    ann.drop()
    world.clock.advance(30)
    ann = await back(world, ann)
    assert (await ann.ask("look"))["game"]["state"] == "playing"
    [bo] = await strangers(world, "Bo")
    ann.drop()
    await lose(bo)
    world.clock.advance(9.5)
    assert (await room(bo))["state"] == "playing"
    world.clock.advance(0.5)
    assert (await room(bo))["state"] == "over"
    bo.drop()
    world.clock.advance(599)
    assert [each.match.rounds_begun for each in world.rooms.values()] == [1]
    world.clock.advance(1)
    assert not world.rooms and not world.clock.pending()


async def test_a_racer_who_reconnects_at_once_plays_on(world):
    ann, bo = await strangers(world, "Ann", "Bo")
    world.clock.advance(3)
    await bo.clear()
    ann.drop()
    ann = await back(world, ann)
    world.clock.advance(20)
    ann = await back(world, ann)  # The new connection can also arrive before the old one is missed.
    world.clock.advance(20)
    assert (await ann.ask("look"))["game"]["state"] == "playing"


async def test_a_racer_who_was_away_at_go_is_dealt_in_on_return(world):
    ann, _ = await strangers(world, "Ann", "Bo")
    ann.drop()
    world.clock.advance(5)
    ann = await back(world, ann)
    assert (await ann.ask("look"))["game"]["state"] == "playing"


async def test_a_fast_player_gets_fast_rivals(world):
    ann = await world.person("Ann")
    await ann.send("quick expert")
    world.clock.advance(60)
    await ann.clear()
    pace = ann.run.bbbv / 57
    world.clock.advance(9)
    paces = sorted(seat.computer.skill.pace for seat in ann.room.roster.computers)
    assert paces == pytest.approx([pace / 1.1, pace, pace * 1.1], rel=0.001)


async def test_a_newcomer_joins_the_round_of_someone_who_has_dropped(world):
    [ann] = await strangers(world, "Ann")
    world.clock.advance(3)
    ann.drop()
    [bo] = await strangers(world, "Bo")
    assert (await bo.ask("look"))["game"]["state"] == "playing"


async def test_no_next_round_follows_the_last_persons_leaving(world):
    [ann] = await strangers(world, "Ann")
    world.clock.advance(3)
    await lose(ann)
    await ann.ask("leave")
    assert not world.rooms and not world.clock.pending()
