"""A room, as read over nc."""

import re

from .helpers import lose, open_one, racing, room_of


async def crowd(world):
    code, host, *others = await room_of(world, "race expert", *[None] * 29)
    reader = world.connect()
    joined = await reader.send(f"join {code}")
    await host.ask("start")
    world.clock.advance(3)
    return reader, joined, host, others


def racers_in(text):
    return len(set(re.findall(r"guest\d+", text)))


async def test_the_board_is_last_and_only_look_and_the_end_list_a_crowd(world):
    reader, joined, host, _ = await crowd(world)
    shown = [joined, reader.pushed(), await open_one(reader), await reader.send("look")]
    await host.ask("end")
    shown.append(reader.pushed())
    assert [racers_in(text) for text in shown] == [5, 5, 3, 30, 30]
    for text in shown[1:]:
        *screen, status, prompt = text.splitlines()[-24:]
        assert len([line for line in screen if re.match(r"([a-p]) .* \1$", line)]) == 16
        assert status.startswith("Mines left") and prompt == "> "
    assert shown[-1].endswith("1st, 29 pts (+29)\n> ")


async def test_in_a_crowd_only_the_leaders_make_news(world):
    reader, _, _, others = await crowd(world)
    reader.pushed()
    news = []
    for racer in others[:5]:
        while cells := racer.safe_cells():
            await racer.send(" ".join(cells[:20]))
            news.append(reader.pushed())
    for racer in others[5:]:
        await lose(racer)
        news.append(reader.pushed())
    assert len(list(filter(None, news))) == 6  # three quarters, and three places


async def test_an_onlooker_gets_the_standings_every_few_seconds(world):
    code, ann = await racing(world, "Ann")
    reader = world.connect()
    await reader.send(f"watch {code}")
    lines = []
    for _ in range(4):
        await ann.send(" ".join(ann.safe_cells()[:5]))
        lines.append("%" in reader.pushed())
    world.clock.advance(3)
    assert [*lines, "%" in reader.pushed()] == [True, False, False, False, True]


async def test_joining_mid_race_does_not_ask_for_a_cell(world):
    code, _ = await racing(world, "Ann")
    text = await world.connect().send(f"join {code}")
    assert "Type a cell" not in text and "You play from the next" in text


async def test_a_crowds_comings_and_goings_do_not_scroll_a_racers_board_away(world):
    reader, _, _, others = await crowd(world)
    reader.pushed()
    others[0].drop()
    assert reader.pushed() == ""
    await lose(reader)
    await others[1].send("leave")
    assert "left." in reader.pushed()


async def test_look_shows_the_podium_again(world):
    code, ann = await racing(world, "Ann", opening="race rounds 1")
    reader = world.connect()
    await reader.send(f"watch {code}")
    await ann.clear()
    assert "\n* The match is over: Ann wins!" in reader.pushed()
    assert "1st  Ann, 1 point" in await reader.send("look")
