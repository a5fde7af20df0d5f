"""A script cannot fill the queue or the disk, and a name is told whether its result is saved."""

import json
import sqlite3
from contextlib import closing

import pytest

from server.play.persistence import allowance
from server.store import datafile
from tests.rooms.helpers import back, error, lose, racing

from .test_players import scores, win

WIN, ABANDON = "play 5x5-a1-1000000", "play 5x5-e5-2a0"
DAY = 24 * 3600


@pytest.fixture
def small_allowance(monkeypatch):
    monkeypatch.setattr(allowance, "MOST_GAMES_OF_A_NAME", 3)
    monkeypatch.setattr(allowance, "MOST_GAMES_OF_AN_ADDRESS", 5)


async def have_ids(bot, games):
    return [(await bot.ask(WIN))["game"]["id"] is not None for _ in range(games)]


async def rows_and_total(bot):
    return len((await bot.ask("history"))["history"]), (await bot.ask("stats"))["stats"]["played"]


async def test_a_script_that_abandons_games_is_slowed_and_loses_none(world, monkeypatch):
    script, waiting, save = await world.bot("Script"), [], world.store.save_result
    monkeypatch.setattr(
        world.store,
        "save_result",
        lambda *game: (save(*game), waiting.append(world.store.unsaved_write_count)),
    )
    replies = (await script.send("\n".join([ABANDON] * 41))).splitlines()
    assert [json.loads(reply)["ok"] for reply in replies] == [True] * 41 and max(waiting) == 1
    assert (await script.ask("stats"))["stats"]["played"] == 40


async def test_while_the_disk_fails_nobody_is_slowed_and_json_says_so(make_world, tmp_path, monkeypatch):
    monkeypatch.setattr(datafile, "LOCK_SECONDS", 0.01)
    world = make_world(data=tmp_path / "data")
    bot, person = await world.bot("Bo"), await world.person("Ann")
    assert (await bot.ask(WIN))["game"]["saved"] is True
    with closing(sqlite3.connect(tmp_path / "data", isolation_level=None)) as locker:
        locker.execute("BEGIN IMMEDIATE")
        assert "It ranks" not in (text := await win(world, person)) and "not saved" in text
        for _ in range(5):
            bot.frontend.receive_data(f"{ABANDON}\n".encode())
            assert json.loads(bot.frontend.process_next_input())["ok"]  # A wait would be a coroutine.
        assert (await bot.ask(WIN))["game"]["saved"] is False
    assert await world.store.flush() and (await bot.ask("look"))["game"]["saved"] is True
    assert await scores(world) == [("Ann", 30)]


async def test_only_a_names_own_finished_game_says_whether_it_is_saved(world):
    _, ann, guest, _ = await racing(world, "Ann", None, None)
    assert "saved" not in (await ann.ask("look"))["game"]
    assert json.loads(await lose(ann))["game"]["saved"] is True
    assert "saved" not in json.loads(await lose(guest))["game"]


async def test_the_id_of_a_forfeited_race_is_not_shown_before_it_is_saved(world):
    _, ann, _ = await racing(world, "Ann", None)
    game = json.loads((await ann.send("watch\njoin")).splitlines()[-1])["game"]
    assert game["id"] and game["saved"] is True


async def test_games_past_the_allowance_count_but_have_no_row_until_the_next_day(world, small_allowance):
    bot = await world.bot("Ann")
    assert await have_ids(bot, 5) == [True] * 3 + [False] * 2
    reply = await bot.ask(WIN)
    assert "allowance" in reply["text"] and reply["game"]["saved"] is True
    assert (
        "allowance" not in (await bot.ask(ABANDON))["text"]
        and "allowance" in (await bot.ask("leave"))["text"]
    )
    assert await rows_and_total(bot) == (3, 7)
    world.clock.advance(DAY)
    assert await have_ids(bot, 4) == [True] * 3 + [False]


async def test_a_ranked_win_is_kept_past_the_allowance(world, small_allowance):
    ann = await world.person("Ann")
    await ann.send("\n".join([WIN] * 4))
    assert "It ranks 1st" in await win(world, ann) and "Ann, expert, won" in await ann.send("review")


async def test_a_names_allowance_outlasts_a_restart(make_world, tmp_path, small_allowance):
    first = make_world(data=tmp_path / "data")
    bot = await first.bot("Ann")
    await have_ids(bot, 2)
    await first.store.close()
    assert await have_ids(await back(make_world(data=tmp_path / "data"), bot), 2) == [True, False]


async def test_an_address_shares_an_allowance_among_its_names(world, small_allowance):
    bot, guest, elsewhere = (
        await world.bot("Ann"),
        await world.bot(),
        await world.bot("Cy", address="192.0.2.2"),
    )
    assert await have_ids(guest, 6) == [True] * 6 and await have_ids(bot, 3) == [True] * 3
    await bot.ask("name Bo")
    assert await have_ids(bot, 3) == [True, True, False] and await have_ids(elsewhere, 1) == [True]


async def test_review_replay_and_retry_mean_a_game_that_has_no_id(world, small_allowance):
    bot = await world.bot("Ann")
    await have_ids(bot, 3)
    start = (await bot.ask(ABANDON))["game"]["rows"]
    mine = bot.mines()[0]
    await bot.send(f"{mine}\nleave")
    review = (await bot.ask("review"))["review"]
    assert review["id"] is None and [move["cell"] for move in review["moves"]] == [mine]
    assert (await bot.ask("replay"))["replay"] == {"id": None, "name": "Ann", "step": 0, "steps": 1}
    assert (await bot.ask("retry"))["game"]["rows"] == start
    await bot.ask("leave")
    assert (await bot.ask("retry"))["game"]["rows"] == start


async def test_a_race_with_no_id_is_secret_until_its_round_ends(world, small_allowance):
    _, ann, bo = await racing(world, "Ann", "Bo")
    ann.session.state = ann.session.state._replace(
        unranked_games=allowance.GamesOnDay(world.clock.today(), 3)
    )
    lost = json.loads(await lose(ann))
    assert lost["game"]["id"] is None and "allowance" in lost["text"]
    await ann.ask("replay")
    assert "".join((await ann.ask("next all"))["game"]["rows"]).count("*") == 1
    assert await error(ann, "retry") == "secret"
    await lose(bo)
    assert (await ann.ask("retry"))["ok"]
