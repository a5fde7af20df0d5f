"""Everything that `tests/data/make_version_3.py` stored is there when its file is opened."""

import json
import shutil

import pytest

from server.ops.restarts import restore_and_start_journal
from server.store import schema

from ..data import make_version_3
from .files import VERSION_1, assert_holds_one_name, sql

FIXTURE = VERSION_1.with_name("version-3.db")
FACTS = json.loads(FIXTURE.with_suffix(".json").read_text())


@pytest.fixture
async def world(make_world, data):
    """A server that starts on the fixture a minute after it was made."""
    shutil.copy(FIXTURE, data)
    schema.check_integrity(str(data))
    world = make_world(data=data)
    world.clock.advance(FACTS["stopped"] + 60 - world.clock.now())
    return world


async def test_the_script_that_makes_the_fixture_still_runs(tmp_path):
    facts = await make_version_3.make(tmp_path / "fresh.db", make_version_3.play_samples)
    assert facts.keys() == FACTS.keys()


async def test_a_name_keeps_everything(world):
    await assert_holds_one_name(world, FACTS["one_name"])


async def test_a_name_keeps_its_rating_paces_places_and_numbered_board(world):
    facts, player = FACTS["rated_name"], world.connect()
    assert "(intermediate number 7)" in await player.send(f"login {facts['key']}")
    assert f"Your rating is {facts['rating']}," in await player.send("stats")
    assert "1st of 4" in await player.send("history")
    assert list(player.session.state.paces) == facts["paces"] != []


async def test_matches_and_their_league_are_kept(world):
    facts, bot = FACTS["league"], await world.bot()
    await bot.ask(f"login {facts['key']}")
    matches = (await bot.ask("results all"))["matches"]
    assert [(each["id"], each["place"]) for each in matches] == [(facts["second"], 1), (facts["first"], 2)]
    assert (await bot.ask("results csv"))["csv"].splitlines() == [
        "place,name,points,round 1,league",
        "1,Teacher,2,2,2",
        "2,guest1,0,0,",
        ",Absent,,,3",
    ]


async def test_a_name_keeps_what_it_has_used_of_the_daily_allowance(world):
    bot = await world.bot()
    await bot.ask(f"login {FACTS['one_name']['key']}")
    unranked = [game for game in (await bot.ask("history"))["history"] if not game["ranked"]]
    assert bot.session.state.unranked_games == (world.clock.today(), len(unranked)) and unranked


async def test_an_open_lesson_puzzle_and_replay_are_kept(world):
    lesson, puzzle, replay = replies = [
        await (await world.bot()).ask(f"login {each['key']}") for each in FACTS["learners"]
    ]
    assert [reply["game"]["rows"] for reply in replies] == [each["rows"] for each in FACTS["learners"]]
    assert (lesson["lesson"]["number"], puzzle["puzzle"]["streak"], replay["replay"]["step"]) == (2, 1, 2)


async def test_a_room_and_a_ticket_come_back_with_their_logged_moves(world, data):
    assert sql(data, "SELECT * FROM saved_moves")
    await restore_and_start_journal(world.hub, world.store)
    for left in FACTS["rooms_and_tickets"]:
        player = await world.bot()
        assert (await player.ask(f"login {left['key']}"))["game"]["rows"] == left["rows"]
    [game] = (await player.ask("history"))["history"]
    assert (await player.ask(f"replay {game['id']}"))["ok"]
