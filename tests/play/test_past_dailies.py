"""Playing an earlier day's daily board."""

import pytest

DAY = 24 * 60 * 60


async def played_yesterday(world):
    """A name, and the layout of the board of 2030-12-31, which somebody else opened."""
    other = world.connect()
    await other.send("daily")
    world.clock.advance(DAY)
    return await world.person("Ann"), other.game.layout


@pytest.mark.parametrize("day", ["yesterday", "2030-12-31", "2030/12/31.", "Yesterday"])
async def test_an_earlier_board_is_played_unranked(world, day):
    ann, layout = await played_yesterday(world)
    assert "(daily 2030-12-31)" in await ann.send(f"daily {day}")
    assert ann.game.layout == layout and ann.game.opened == layout.opening_cells
    world.clock.advance(60)
    assert "Unranked" in await ann.clear()
    assert "No times" in await ann.send("scores daily yesterday")
    assert "Only your first try ranks" in await ann.send("daily 2031-01-01")


async def test_a_day_with_no_board_is_refused_and_is_not_given_one(world):
    bot = await world.bot()
    for line in "daily yesterday", "daily yesterday", "daily 1999-01-01":
        assert (await bot.ask(line))["error"] == "no_record"
    for line in "daily 2031-01-01", "daily 2030-02-30", "daily soon":
        assert (await bot.ask(line))["error"] == "bad_argument"


async def test_an_earlier_board_leaves_todays_try_as_it_was(world):
    ann, _ = await played_yesterday(world)
    await ann.send("daily")
    await ann.send(ann.safe_cells()[0])
    opened = ann.game.opened
    await ann.send("daily yesterday\nleave\ndaily today")
    assert ann.game.opened == opened
    world.clock.advance(60)
    assert "It ranks" in await ann.clear()


@pytest.mark.parametrize("meanwhile", ["look", "leave"])
async def test_an_unfinished_try_at_that_day_goes_on_unranked(world, meanwhile):
    ann = await world.person("Ann")
    await ann.send("daily")
    await ann.send(ann.safe_cells()[0])
    opened = ann.game.opened
    world.clock.advance(DAY)
    await ann.send(f"{meanwhile}\ndaily yesterday")
    assert ann.game.opened == opened
    assert "Unranked" in await ann.clear()
