"""A room's options, as people write them."""

import pytest


@pytest.mark.parametrize(
    ("typed", "level", "rounds", "lives"),
    [
        ("3 rounds", "9x9/10", 3, 1),
        ("1 round 1 life", "9x9/10", 1, 1),
        ("3 rounds 2 lives", "9x9/10", 3, 2),
        ("Expert, 3 Rounds, 2 lives.", "30x16/99", 3, 2),
        ("expert,3 rounds,2 lives", "30x16/99", 3, 2),
        ("rounds 3,lives 2", "9x9/10", 3, 2),
        ("lives 2, 3 rounds", "9x9/10", 3, 2),
        ("3 rounds lives 2", "9x9/10", 3, 2),
        ("2 lives, 10 10 12", "10x10/12", None, 2),
        ("3 rounds, 10 x 10, 12 mines, limit 90 seconds", "10x10/12", 3, 1),
        ("9x9 12 3 rounds", "9x9/12", 3, 1),
        ("9x9 12, 2 lives", "9x9/12", None, 2),
        ("10, 10, 12, 2 lives", "10x10/12", None, 2),
        ("3 rounds and 2 lives", "9x9/10", 3, 2),
        ("3 rounds; 2 lives", "9x9/10", 3, 2),
        ("expert with 2 lives", "30x16/99", None, 2),
        ("9x9 with 12 mines and 3 rounds", "9x9/12", 3, 1),
        ("9x9 with 12, with 3 rounds", "9x9/12", 3, 1),
        ("rounds: 3, lives=2", "9x9/10", 3, 2),
        ("3rounds 2lives", "9x9/10", 3, 2),
        ("9x9 12 lives 2", "9x9/12", None, 2),
        ("9x9, 12 rounds 3 lives 2", "9x9/12", 3, 2),
    ],
)
async def test_options_are_read_as_people_write_them(world, typed, level, rounds, lives):
    room = (await (await world.bot()).ask(f"race {typed}"))["room"]
    assert (room["level"], room["rounds"], room["players"][0]["lives"]) == (level, rounds, lives)


@pytest.mark.parametrize("limit", ["120 seconds", ", 120 seconds", "limit 120 seconds", "and limit: 120"])
async def test_a_limit_is_read_as_people_write_it(world, limit):
    room = (await (await world.bot()).ask(f"race 3 rounds {limit}"))["room"]
    assert (room["rounds"], room["limit"]) == (3, 120)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("race 51 rounds", "from 1 to 50"),
        ("race 3 rounds, rounds 4", "only once"),
        ("race rounds", "needs a number"),
        ("coop 3 rounds", "but not rounds"),
        ("coop after 33X46779", "but not after"),
        ("quick 2 lives", "but not lives"),
        ("race after 33X46779", "after needs rounds"),
        ("race rounds 3 after", "one match's id"),
        ("race rounds 3 after 33X46779 after 33X46779", "one match's id"),
    ],
)
async def test_a_wrong_option_is_named(world, line, words):
    reply = await (await world.bot()).ask(line)
    assert reply["error"] == "bad_argument" and words in reply["text"] and not world.rooms
