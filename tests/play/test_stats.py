"""The means and the charts in `stats`."""

import re
from statistics import mean

import pytest


@pytest.mark.parametrize("name", ["Ann", None])
async def test_the_means_are_of_the_last_twenty_wins_on_each_level(make_world, name):
    world = make_world(seed=1)
    player = await world.person(name) if name else world.connect()
    wins = {"intermediate": [], "beginner": []}
    for number, level in enumerate(["intermediate"] + ["beginner"] * 22):
        await player.send(f"play {level}\ne5")
        world.clock.advance(100 - 3 * number)
        await player.clear()
        run = player.run
        wins[level].append((run.seconds, run.bbbv / run.seconds, run.bbbv / run.game.moves))
    if name:
        await player.send("play\ne5\nplay")  # A loss counts for nothing.
    else:
        del wins["intermediate"]  # A guest keeps only 20 games.
    rows = re.findall(r"(?m)^  (\w+) +(\d+) +([\d.]+) s +([\d.]+) +(\d+%)$", await player.send("stats"))
    expected = []
    for level, games in sorted(wins.items()):
        seconds, pace, efficiency = map(mean, zip(*games[-20:], strict=True))
        expected.append((level, str(len(games[-20:])), f"{seconds:.2f}", f"{pace:.2f}", f"{efficiency:.0%}"))
    assert rows == expected


async def test_a_chart_with_nothing_to_show_is_left_out(world):
    player = world.connect()
    for _ in range(3):
        await player.send("quick expert")
        world.clock.advance(3)
        await player.send("leave")
    text = await player.send("stats")
    assert "Races: played 3" in text and "mistakes" not in text and "latest" not in text
