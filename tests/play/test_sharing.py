"""The line that shares a finished board: a short id where a record will last, and else the board's code."""

import re

import pytest

from tests.frontends.screens import full_screen
from tests.frontends.test_page import Mirror
from tests.store.conftest import data  # noqa: F401 (a fixture)
from tests.store.test_store import set_disk_failure  # noqa: F401 (a fixture)


def shared(text):
    return re.findall(r"Share this board: play (\S+)", text)


async def finish(player, ending="loss"):
    await player.send("play expert\nh15")
    return await (player.send(player.mines()[0]) if ending == "loss" else player.clear())


@pytest.mark.parametrize("ending", ["loss", "win"])
async def test_a_name_is_offered_an_id_that_plays_the_same_board_for_anyone(world, ending):
    ann, friend = await world.person("Ann"), world.connect()
    assert shared(await finish(ann, ending)) == shared(await ann.send("look")) == [ann.run.record_id]
    await friend.send(f"play {ann.run.record_id}")
    assert friend.game.layout.field.mines == ann.game.layout.field.mines


async def test_full_screen_shows_the_id_once(world):
    screen = await full_screen(world)
    await screen.press(b":name Ann\r :play expert\r ")
    await screen.press(f":{screen.terminal.mines()[0]}\r:look\r".encode())
    assert shared(screen.text) == [screen.terminal.run.record_id]


async def test_a_guest_is_offered_the_code_and_json_keeps_it(world):
    assert shared(await finish(world.connect()))[0].startswith("30x16-h15-")
    bot = await world.bot("Ann")
    await finish(bot)
    assert (await bot.ask("look"))["game"]["code"].startswith("30x16-h15-")


async def test_a_secret_board_is_not_offered(world):
    ann = await world.person("Ann")
    await ann.send("daily")
    assert shared(await ann.send(ann.mines()[0]) + await ann.send("look")) == []


async def test_a_racer_is_offered_their_own_record_once_the_round_is_over(world):
    ann, guest = await world.person("Ann"), world.connect()
    await ann.send("race expert")
    await guest.send(f"join {ann.room.code}")
    await ann.send("start")
    world.clock.advance(3)
    assert shared(await ann.send(ann.mines()[0]) + await ann.send("look")) == []
    last = await guest.send(guest.mines()[0])
    await world.store.flush()
    assert shared(last + guest.pushed())[0].startswith("30x16-")
    assert shared(ann.pushed()) == [ann.run.record_id]


async def test_a_record_that_is_not_on_the_disk_is_not_offered(make_world, data, set_disk_failure):  # noqa: F811
    world = make_world(data=data)
    ann = await world.person("Ann")
    await set_disk_failure(world, True)
    assert shared(await ann.send("play 5x5-e5-1")) == ["5x5-e5-1"]


async def test_the_page_keeps_the_line_out_of_a_rounds_news(world):
    page = await Mirror.open(world, login=(await world.person("Ann")).key)
    await page.send("race expert\nstart")
    world.clock.advance(3)
    await page.send("end")
    page.read(page.terminal.pushed())
    assert "Round over" in str(page.parts) and "Share this board" not in str(page.parts)
