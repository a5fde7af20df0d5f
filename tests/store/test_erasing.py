"""An erased name is gone from ghosts, matches, leagues and saved rooms, and from the file's bytes."""

import asyncio
import json
import shutil
import threading

import pytest

from server import admin
from server.ops.restarts import restore_and_start_journal, stop_journal_and_rooms
from server.rooms.names import reconcile_names
from server.store import erasing
from tests.rooms.helpers import back, lose, open_one, players, racing, results, room_of
from tests.support.sockets import TIMEOUT_SECONDS, eventually

from .files import VERSION_1, all_bytes, sql

NAME = "Zebedee"


@pytest.fixture
def start(make_world, data):
    async def start_after(old=None):
        if old:
            stop_journal_and_rooms(old.hub)
            await old.store.close()
        world = make_world(data=data)
        await restore_and_start_journal(world.hub, world.store)
        return world

    return start_after


async def leave_traces(world):
    """Put the name wherever a name can be, and return its player and the others who can see it."""
    _, zebedee, bo = await racing(world, NAME, "Bo", opening="race expert rounds 1")
    await zebedee.clear()
    await lose(bo)
    haunted = await world.bot("Cy")
    await haunted.ask(f"ghost {zebedee.run.record_id}")
    league = await world.bot("Di")
    code = (await league.ask(f"race expert rounds 1 after {bo.room.match.id}"))["room"]["code"]
    await zebedee.ask(f"join {code}")
    await league.ask("start")
    world.clock.advance(3)
    await zebedee.clear()
    await lose(league)
    await lose(haunted)
    await haunted.ask("end")
    _, quick = await room_of(world, "quick expert", "Ed")
    await zebedee.ask("quick expert")
    while not quick.room.round.is_playing(zebedee.session.activity.member):
        world.clock.advance(1)
    await open_one(zebedee)
    await open_one(quick)
    await world.store.flush()
    return zebedee, [bo, haunted, league, quick]


async def seen_by(bots):
    return json.dumps([await bot.ask(line) for bot in bots for line in ("look", "results", "scores rating")])


async def test_forget_leaves_no_byte_of_the_name_by_the_time_it_answers(start, data):
    world = await start()
    zebedee, others = await leave_traces(world)
    assert all([NAME in await seen_by([bot]) for bot in others]) and NAME.encode() in all_bytes(data)
    assert (await zebedee.ask(f"forget {NAME}"))["ok"]
    assert NAME.lower().encode() not in all_bytes(data).lower() and NAME not in await seen_by(others)
    bo, haunted, league, quick = others
    assert await results(bo) == {"guest1": 1, "Bo": 2} and "a guest[ghost]" in await players(
        haunted, "points"
    )
    assert {row["name"] for row in (await league.ask("results"))["match"]["league"]} == {"Bo", "Di"}
    await lose(quick)
    await start(world)
    assert NAME.lower().encode() not in all_bytes(data).lower()


@pytest.mark.parametrize("running", [True, False])
async def test_remove_name_leaves_only_the_row_that_bars_the_name(start, data, running):
    world = await start()
    _, others = await leave_traces(world)
    if not running:
        stop_journal_and_rooms(world.hub)
        await world.store.close()
    admin.main(["remove-name", NAME, "--data", str(data)])
    if running:
        await reconcile_names(world.hub)
        assert NAME not in await seen_by(others)
    assert all_bytes(data).count(NAME.encode()) == 1
    world = await start(world if running else None)
    returned = [await back(world, bot) for bot in others]
    assert NAME not in await seen_by(returned) and all(bot.room for bot in returned)
    assert await results(returned[0]) == {"guest1": 1, "Bo": 2}


async def test_results_under_a_name_are_erased_after_the_seat_has_taken_another(start, data):
    world = await start()
    _, zebedee, bo = await racing(world, NAME, "Bo", opening="race expert rounds 2")
    await zebedee.clear()
    await lose(bo)
    await zebedee.ask("name Other")
    await (await back(world, zebedee)).ask(f"forget {NAME}")
    assert NAME.encode() not in all_bytes(data)


def test_remove_name_reaches_the_rooms_that_format_2_saved(data):
    shutil.copy(VERSION_1.with_name("version-2-rooms.db"), data)
    rooms = "SELECT count(*), total(instr(body, '\"Ann\"') > 0) FROM saved_rooms"
    [(count, with_the_name)] = sql(data, rooms)
    admin.main(["remove-name", "Ann", "--data", str(data)])
    assert with_the_name and sql(data, rooms) == [(count, 0)]


async def test_a_forget_whose_player_hangs_up_is_finished_by_housekeeping(start, data, monkeypatch):
    def held_forget(*arguments):
        writing.set()
        assert cancelled.wait(TIMEOUT_SECONDS)
        return forget(*arguments)

    world, forget, writing, cancelled = (
        await start(),
        erasing.erase_and_free_name,
        threading.Event(),
        threading.Event(),
    )
    zebedee, others = await leave_traces(world)
    monkeypatch.setattr(erasing, "erase_and_free_name", held_forget)
    attempt = asyncio.create_task(zebedee.ask(f"forget {NAME}"))
    await eventually(writing.is_set)
    attempt.cancel()
    await eventually(attempt.done)
    zebedee.drop()
    cancelled.set()
    await world.hub.run_housekeeping()
    assert NAME not in await seen_by(others) and NAME.encode() not in all_bytes(data)
