"""How long matches are kept, and what a restart, a failing disk and an erased name do to them."""

import json
import shutil

import pytest

from server.ops.restarts import restore_and_start_journal, stop_journal_and_rooms
from server.play.interfaces import StoreError
from server.play.persistence.match_record import MatchRacer, MatchRecord
from server.store import matches
from tests.rooms.helpers import back, error, room, room_of
from tests.rooms.test_matches import listed, play_round, table

from .files import VERSION_1, all_bytes, claim, sql


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data.db"


@pytest.fixture
def start(make_world, data):
    async def start_a_server(path=data):
        world = make_world(data=path)
        await restore_and_start_journal(world.hub, world.store)
        return world

    return start_a_server


def opened_by(opener_id, number):
    racers = (MatchRacer(1, None, "Fern[bot]", 1, (1,)),)
    return MatchRecord(f"{opener_id} {number}", "ROOM", opener_id, 1, number, racers, None)


async def test_a_name_keeps_its_last_200_matches_and_guests_10_000_between_them(make_store, data):
    assert matches.MOST_MATCHES_OF_GUESTS == 10_000
    store = make_store()
    ann, bo = await claim(store, "Ann"), await claim(store, "Bo")
    store.save_match(opened_by(bo.id, 0))
    for number in range(203):
        store.save_match(opened_by(ann.id, number))
    await store.flush()
    sql(
        data,
        """WITH RECURSIVE guests(n) AS (SELECT 1 UNION SELECT n + 1 FROM guests WHERE n < 10000)
        INSERT INTO matches SELECT NULL, n, 'ROOM', -n, 1, 1, n, 0 FROM guests""",
    )
    store.save_match(opened_by(7, 10_001))
    await store.flush()
    kept = "SELECT count(*), min(ended) FROM matches WHERE"
    assert sql(data, f"{kept} opener = {ann.id}") == [(200, 3)]
    assert sql(data, f"{kept} opener = {bo.id}") == [(1, 0)]
    assert sql(data, f"{kept} by_guest") == [(10_000, 2)]
    assert sql(data, "SELECT count(*) FROM match_racers") == [(202,)]


async def test_a_league_outlives_its_earlier_matches(start, monkeypatch):
    monkeypatch.setattr(matches, "MOST_MATCHES_OF_A_NAME", 1)
    world = await start()
    _, ann, bo = await room_of(world, "race rounds 1", "Ann", "Bo")
    first = await play_round(world, ann, bo)
    await bo.ask("leave")
    await play_round(world, ann, ann, line=f"start after {first}")
    await play_round(world, ann, ann)
    assert await error(ann, f"results {first}") == "no_record"
    assert await table(ann, field="league") == [("Ann", 2), ("Bo", 2)]


@pytest.mark.parametrize("crashes", [False, True])
async def test_a_match_goes_on_after_a_restart_with_its_league_and_nothing_counted_twice(
    start, data, tmp_path, crashes
):
    world = await start()
    _, ann, bo = await room_of(world, "race rounds 1", "Ann", "Bo")
    first = await play_round(world, ann, bo)
    await ann.ask("chat off")
    second = await play_round(world, ann, ann, line=f"start rounds 2 after {first}")
    if not crashes:
        stop_journal_and_rooms(world.hub)
        await world.store.close()
    (copy := tmp_path / "copy").mkdir()
    for file in data.parent.glob("data.db*"):
        shutil.copy(file, copy)
    world = await start(copy / "data.db")
    ann, bo = await back(world, ann), await back(world, bo)
    assert {"match": second, "chat": False}.items() <= (await room(ann)).items()
    assert await play_round(world, ann, ann) == second
    assert await table(ann, field="league") == [("Ann", 4), ("Bo", 2)]
    assert await listed(bo) == [(second, 2), (first, 1)]


async def test_a_match_that_release_1_1_saved_half_way_is_stored_with_its_points(make_world, tmp_path):
    fixture = VERSION_1.with_name("version-2-rooms.db")
    world = make_world(data=shutil.copy(fixture, tmp_path))
    world.clock.time = json.loads(fixture.with_suffix(".json").read_text())["stopped"] + 5
    await restore_and_start_journal(world.hub, world.store)
    [saved] = [each for each in world.rooms.values() if each.match.rounds]
    assert saved.match.rounds_begun == 2 and saved.round.is_under_way
    saved.round.end()
    match = (await (await world.bot()).ask(f"results {saved.match.id}"))["match"]
    assert match["rounds"] == 2 and {row["rounds"][0] for row in match["table"]} == {None}
    assert {row["name"]: row["points"] for row in match["table"]} == {
        member.name: member.points for member in saved.match.racers
    }


async def test_results_are_shown_while_nothing_can_be_saved(start, monkeypatch):
    async def fail(*_):
        raise StoreError("the disk is full")

    world = await start()
    _, ann = await room_of(world, "race rounds 1", "Ann")
    with monkeypatch.context() as patch:
        patch.setattr(world.store._database_thread, "write", fail)
        match_id = await play_round(world, ann, ann)
        await ann.ask("leave")
        assert await table(ann, match_id) == [("Ann", 1)] and await listed(ann) == []
    assert await listed(ann) == [(match_id, 1)]


@pytest.mark.parametrize("room_is_open", [False, True])
async def test_an_erased_name_becomes_a_guest_leaves_the_league_and_leaves_no_byte(start, data, room_is_open):
    world = await start()
    _, ann, zed, _ = await room_of(world, "race rounds 1", "Ann", "Zebedee", None)
    first = await play_round(world, ann, zed)
    second = await play_round(world, ann, zed, ann, line=f"start after {first}")
    player_id = zed.session.player.id
    if not room_is_open:
        ann.room.close()
    assert (await zed.ask("forget Zebedee"))["ok"]
    assert await table(ann, first) == [("guest2", 3), ("Ann", 0), ("guest1", 0)]
    assert await table(ann, second) == [("guest2", 3), ("Ann", 2), ("guest1", 0)]
    assert await table(ann, second, "league") == [("Ann", 2)]
    assert b"zebedee" not in all_bytes(data).lower()
    assert not sql(data, f"SELECT 1 FROM match_racers WHERE person = {player_id}")
    assert not sql(data, f"SELECT 1 FROM league_points WHERE player = {player_id}")
    await world.bot("Zebedee")
    assert await table(ann, second, "league") == [("Ann", 2)]
