"""Playing without seeing a board."""

import re

import pytest

from .screens import full_screen
from .test_private_channel import dial

WALLED = "play 5x5-a1-421084"  # mines down column 3, with columns 1 and 2 open


def said(text):
    return " ".join(text.removesuffix("> ").split())


@pytest.fixture
async def player(world):
    player = world.connect()
    await player.send(WALLED)
    return player


async def test_look_describes_a_cell_or_a_row(player):
    await player.send("f b3")
    described = "a2 is 2. Around it: a1 is 0, a3 is hidden, b1 is 0, b2 is 3, b3 is flagged."
    assert {said(await player.send(f"look {cell}")) for cell in ("a2", "A 2", "2a.")} == {described}
    assert said(await player.send("look c")) == "Row c: c1 is 0, c2 is 3, c3 to c5 are hidden."
    assert "off the board" in await player.send("look f1")
    assert "a row from a to e" in await player.send("look f")


async def test_quiet_answers_a_move_with_what_changed(player):
    await player.send("quiet on")
    assert (
        said(await player.send("f a3-c3 e3")) == "a3 is flagged, b3 is flagged, c3 is flagged, e3 is flagged."
    )
    assert said(await player.send("u a3 d a4")) == "Opened 1 cell: a3 is hidden, a4 is 2."
    assert "Mines left" in await player.send("look")
    assert said(await player.send("a3")).startswith("a3 is exploded")
    await player.send("quiet off")
    await player.send(WALLED)
    assert "Mines left" in await player.send("a4")


async def test_a_quiet_room_tells_only_chat_and_rounds(world):
    host, friend, other = world.connect(), world.connect(), world.connect()
    await host.send("race")
    await friend.send("quiet on")
    for each in (friend, other):
        await each.send(f"join {host.room.code}")
    assert friend.pushed() == ""
    await host.send("say hello")
    await host.send("start")
    world.clock.advance(3)
    news = friend.pushed()
    assert "hello" in news and "Go!" in news
    assert (await friend.send(friend.safe_cells()[0])).startswith("Opened ")
    await other.send(other.mines()[0])
    await host.clear()
    assert friend.pushed() == ""
    assert "Round over" in await friend.send(friend.mines()[0]) + friend.pushed()


async def test_quiet_leaves_marks_as_it_is(make_world):
    quiet, plain = (make_world(seed=1).connect("marks") for _ in range(2))
    await quiet.send("quiet on")
    assert await quiet.send("10\n1 1") == await plain.send("10\n1 1")


def assert_only_words(text):
    assert text and not re.search(r"\. \.|[━─▁-█]|1 2 3 4", text), text


@pytest.mark.parametrize("line", ["play expert", "daily", "learn", "puzzle hard", "quick", "coop", "replay"])
async def test_quiet_gives_only_words_until_look(world, line):
    player = world.connect()
    await player.send("quiet on\nplay 5x5-e5-1")
    heard = await player.send(line)
    world.clock.advance(3)
    heard += player.pushed()
    assert "The board has rows a to " in heard
    if line == "quick":
        heard += await player.send(player.mines()[0])
        world.clock.advance(10)
        heard += player.pushed()
        assert "Round over" in heard
    assert_only_words(heard)
    assert "1 2 3 4" in " ".join((await player.send("look")).split())


async def test_quiet_introduces_a_small_board_by_its_open_cells(world):
    player = world.connect()
    await player.send("quiet on")
    assert "a1 is 0, a2 is 2, b1 is 0, b2 is 3, c1 is 0" in said(await player.send(WALLED))
    assert said(await player.send("f a3")) == "a3 is flagged."


@pytest.mark.parametrize("secret", ["ticket", "name Ann"])
async def test_quiet_holds_after_a_redial_and_spares_a_long_list(world, secret):
    first = world.connect()
    await first.send(f"quiet on\n{secret}\nplay expert\nh15")
    while first.game.opened.bit_count() < 150:
        await first.send(first.safe_cells()[-1])
    login, opened = first.session.secret, first.game.opened.bit_count()
    first.drop()
    heard = (await dial(world, login=login)).opening.decode(errors="replace")
    assert f"It has {opened} open cells. Type look ROW" in heard
    assert_only_words(heard)


async def test_quiet_gives_a_chart_as_its_summary(world):
    player = await world.person("Ann")
    for _ in range(6):
        await player.send("play\ne5")
        world.clock.advance(5)
        await player.clear()
    assert re.search("[▁-█]", await player.send("stats"))
    heard = await player.send("quiet on\nstats")
    assert "beginner: from 5.0 s to 5.0 s a win" in heard
    assert_only_words(heard)


async def test_quiet_leaves_full_screen_in_words(world):
    screen = await full_screen(world)
    await screen.press(b":quiet on\r:play expert\r")
    heard = (await screen.terminal.feed(b"q")).decode(errors="replace")
    assert "Every cell is hidden" in heard
    assert_only_words(heard)


async def test_quiet_that_was_turned_on_before_login_holds_after_a_redial(world):
    key = (await world.person("Ann")).key
    first = world.connect()
    await first.send(f"quiet on\nlogin {key}\nplay expert\nh15")
    first.drop()
    heard = (await dial(world, login=key)).opening.decode(errors="replace")
    assert "The board has rows a to p" in heard
