"""What the others are told of a player's progress."""

import pytest

from server.play.scene import FEW_RACERS

from .test_rooms import racing, room_of


async def test_each_cell_that_a_racer_opens_is_pushed_to_the_others(world):
    _, ann, bo = await racing(world, "Ann", "Bo")
    for _ in range(5):
        bo.events()
        await ann.ask(ann.safe_cells()[0])
        [event] = bo.events()
        opened = {player["name"]: player["opened"] for player in event["room"]["players"]}
        assert opened == {"Ann": ann.game.opened.bit_count(), "Bo": bo.game.opened.bit_count()}


async def test_a_lost_life_is_pushed_even_in_a_crowd_where_it_is_not_news(world):
    names = [f"Racer{number}" for number in range(FEW_RACERS)]
    _, ann, bo, *_ = await racing(world, "Ann", *names, opening="race expert lives 3")
    bo.events()
    await ann.ask(ann.mines()[0])
    [event] = bo.events()
    assert {player["name"]: player["lives"] for player in event["room"]["players"]}["Ann"] == 2
    assert event["text"] == ""


@pytest.mark.parametrize(("kind", "bos_lives"), [("race", 3), ("coop", 1)])
async def test_each_player_is_listed_with_their_own_lives(world, kind, bos_lives):
    _, ann, bo = await (racing if kind == "race" else coop)(
        world, "Ann", "Bo", opening=f"{kind} expert lives 3"
    )
    for _ in range(2):
        await ann.ask(ann.mines()[0])
    reply = await bo.ask("look")
    assert {player["name"]: player["lives"] for player in reply["room"]["players"]} == {
        "Ann": 1,
        "Bo": bos_lives,
    }
    assert reply["game"]["lives"] == bos_lives


def coop(world, *names, opening):
    return room_of(world, opening, *names)
