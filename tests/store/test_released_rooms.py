"""Rooms and tickets that release 1.1 saved come back as that release itself brought them back."""

import json
import shutil

import pytest

from server.ops.restarts import restore_and_start_journal
from server.rooms.names import reconcile_names
from server.store import maintenance

from .files import VERSION_1, sql

FIXTURE = VERSION_1.with_name("version-2-rooms.db")  # tests/data/make_version_2.py makes it.


def limited_to(released, current):
    """Return `current` without the fields that were added after the release."""
    if isinstance(released, dict) and isinstance(current, dict):
        return {name: limited_to(released[name], current[name]) for name in released if name in current}
    if isinstance(released, list) and isinstance(current, list) and len(released) == len(current):
        return list(map(limited_to, released, current))
    return current


async def test_every_kind_of_room_and_a_guests_games_come_back(make_world, tmp_path):
    facts = json.loads(FIXTURE.with_suffix(".json").read_text())
    world = make_world(data=shutil.copy(FIXTURE, tmp_path))
    world.clock.time = facts["stopped"] + 5
    await restore_and_start_journal(world.hub, world.store)
    assert len(world.rooms) == 4
    for exchanges in facts["replies"].values():
        player = await world.bot()
        for line, released in exchanges:
            assert limited_to(released, await player.ask(line)) == released, line


async def test_a_match_that_goes_on_is_listed_for_its_host_and_its_guests(make_world, tmp_path):
    facts = json.loads(FIXTURE.with_suffix(".json").read_text())
    world = make_world(data=shutil.copy(FIXTURE, tmp_path))
    world.clock.time = facts["stopped"] + 5
    await restore_and_start_journal(world.hub, world.store)
    players = {}
    for (login, released), *_ in facts["replies"].values():
        if released["room"] and released["room"]["rounds"]:
            players[released["room"]["you"]] = player = await world.bot()
            await player.ask(login)
    match_id = (await players["Ann"].ask("end"))["room"]["match"]
    assert [each["id"] for each in (await players["guest1"].ask("results all"))["matches"]] == [match_id]
    assert sql(world.store.path, "SELECT opener FROM matches") == [(players["Ann"].session.player.id,)]


@pytest.mark.parametrize(("name", "at_first"), [("Ann", "Ann[ghost]"), ("Forgotten", "a guest[ghost]")])
async def test_a_ghost_loses_a_name_that_is_erased(make_world, tmp_path, name, at_first):
    path = shutil.copy(FIXTURE, tmp_path)
    sql(path, f"UPDATE saved_rooms SET body = replace(body, 'a guest[ghost]', '{name}[ghost]')")
    world = make_world(data=path)
    world.clock.time = json.loads(FIXTURE.with_suffix(".json").read_text())["stopped"] + 5
    await restore_and_start_journal(world.hub, world.store)
    [ghost] = [
        each
        for room in world.rooms.values()
        for each in room.present_and_former_members
        if "[ghost]" in each.name
    ]
    assert ghost.name == at_first
    await world.store.flush()
    maintenance.remove_name(path, "ann")
    await reconcile_names(world.hub)
    assert ghost.name == "a guest[ghost]"
