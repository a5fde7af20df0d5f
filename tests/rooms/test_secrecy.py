"""Who sees whose board."""

import pytest

from server.play.language.notation import cell_names
from tests.frontends.screens import full_screen

from .helpers import error, lose, racing, room, room_of

TYPED = b"%s\n", b"%s\n", b":%s\r"  # in JSON, lines and full screen


async def boards_seen(bot):
    return {player["name"] for player in (await room(bot))["players"] if "rows" in player}


async def all_that_is_shown(world, opening, side, which):
    """To a viewer in each mode, while Bo opens one of several cells and flags another."""
    code, ann, bo = await room_of(world, opening, "Ann", "Bo")
    viewers = [await world.bot(), world.connect(), (await full_screen(world)).terminal]

    async def each_types(line):
        return [await viewer.feed(keys % line.encode()) for viewer, keys in zip(viewers, TYPED, strict=True)]

    await each_types(f"{side} {code}")
    await ann.ask("start")
    world.clock.advance(3)
    field = bo.game.field
    numbers = cell_names(field.grid, field.safe & ~field.zeros & ~bo.game.opened)
    await bo.ask(f"{numbers[which]} f {bo.mines()[which]}")
    shown = (
        [viewer.pushed().encode() for viewer in viewers]
        + await each_types("look")
        + await each_types("look Bo")
    )
    return [text.replace(code.encode(), b"") for text in shown]


@pytest.mark.parametrize(
    ("opening", "side", "may_see"),
    [
        ("race", "watch", False),
        ("race", "join", False),
        ("race show", "join", False),
        ("race show", "watch", True),
    ],
)
async def test_which_cells_another_has_played_changes_not_a_byte(make_world, opening, side, may_see):
    one, other = [await all_that_is_shown(make_world(seed=1), opening, side, which) for which in (0, 1)]
    assert all(one)
    assert [a != b for a, b in zip(one[-3:], other[-3:], strict=True)] == [may_see] * 3
    assert may_see or one == other


async def test_under_show_a_racer_sees_the_boards_once_their_own_round_is_over(world):
    _, ann, bo = await room_of(world, "race expert show", "Ann", "Bo")
    await ann.ask("start")
    assert "on show" in bo.pushed()
    world.clock.advance(3)
    assert await boards_seen(bo) == {"Bo"} and await error(bo, "look Ann") == "secret"
    await lose(bo)
    assert await boards_seen(bo) == {"Ann", "Bo"} and await boards_seen(ann) == {"Ann"}
    assert "".join(row for player in (await room(bo))["players"] for row in player["rows"]).count("*") == 1
    bo.pushed()
    await ann.ask(f"f {ann.mines()[0]}")
    assert "F" in "".join(row for player in bo.events()[0]["room"]["players"] for row in player["rows"])


async def test_every_board_is_open_once_the_round_is_over(world):
    code, ann, bo = await racing(world, "Ann", "z99")
    await lose(bo)
    assert await boards_seen(bo) == {"z99"} and await error(ann, "look z99") == "secret"
    await ann.ask("end")
    reader = world.connect()
    await reader.send(f"watch {code}")
    assert await boards_seen(bo) == {"Ann", "z99"} and (await reader.send("look z99")).count("*") == 99
    assert await error(ann, "look Nobody") == "no_player"


async def test_a_racers_record_is_their_own_until_the_round_is_over(world):
    _, ann, bo = await racing(world, "Ann", "Bo")
    await bo.clear()
    record, other = (await bo.ask("look"))["game"]["id"], await world.bot()
    assert (await bo.ask(f"review {record}"))["ok"]
    for line in "replay", "review", "play", "ghost":
        assert await error(other, f"{line} {record}") == "secret"
    await ann.ask("end")
    assert (await other.ask(f"replay {record}"))["ok"]
    assert [game["state"] for game in (await ann.ask("history"))["history"]] == ["lost"]
