"""Bots and ghosts."""

from itertools import pairwise
from random import Random
from statistics import median

import pytest

from server.engine.classic import GameStatus, MineLayout
from server.engine.level import BEGINNER, INTERMEDIATE
from server.engine.minefield import Minefield
from server.engine.position import Position
from server.rooms import directory
from server.rooms.bot import EASY, SKILLS, BotStrategy
from tests.benchmarks.computers import play_out

from .helpers import error, lose, players, results, room, room_of


@pytest.mark.parametrize("skill", SKILLS.values())
def test_a_bot_keeps_its_pace_and_only_an_easy_one_ever_loses(skill):
    random = Random(1)
    games = [play_out(BEGINNER, skill, random) for _ in range(60)]
    paces = [game.field.bbbv() / seconds for game, seconds, _ in games if game.state is GameStatus.WON]
    assert median(paces) == pytest.approx(skill.pace, rel=0.25)
    assert 40 < len(paces) < 60 if skill is EASY else len(paces) == 60


def test_a_bot_works_outwards_with_uneven_pauses():
    _, _, turns = play_out(INTERMEDIATE, SKILLS["medium"], Random(1))
    cells = [INTERMEDIATE.grid.row_and_column(turn.moves[-1].cell) for turn in turns]
    hops = [max(abs(a[0] - b[0]), abs(a[1] - b[1])) for a, b in pairwise(cells)]
    pauses = [turn.pause for turn in turns]
    assert median(hops) <= 2 and max(pauses) > 2.5 * median(pauses)


async def test_bots_race_on_positions_alone_and_not_in_one_order(make_world, monkeypatch):
    world, handed, plan = make_world(seed=1), set(), BotStrategy.next_turn
    monkeypatch.setattr(
        BotStrategy, "next_turn", lambda mind, seen: handed.add(type(seen)) or plan(mind, seen)
    )
    _, ann = await room_of(world, "race", "Ann")
    await ann.send("watch\nbot hard\nbot hard\nbot hard")
    orders = set()
    for _ in range(4):
        await ann.ask("start")
        world.clock.advance(100)
        orders.add(tuple(await results(ann)))
        assert all((await players(ann, "seconds")).values())
    assert len(orders) > 1 and handed == {Position}


async def test_a_computer_is_shown_as_one_and_keeps_nothing_open(make_world):
    world = make_world(seed=1)
    _, ann = await room_of(world, "race expert limit 500 public", "Ann")
    await ann.send("bot\nbot easy")
    first, second = [name for name, computer in (await players(ann, "computer")).items() if computer]
    assert await error(ann, f"name {first}") == "bad_name" and await error(ann, "bot evil") == "bad_argument"
    await ann.ask("start")
    world.clock.advance(10)
    await lose(ann)
    await ann.ask(f"kick {first.removesuffix('[bot]')}")
    assert list(await players(ann, "opened")) == [second, "Ann"] and (await room(ann))["state"] == "playing"
    await ann.ask("leave")
    assert not world.rooms and not world.clock.pending()


async def test_computers_have_a_cap_for_a_room_and_for_the_server(world, monkeypatch):
    monkeypatch.setattr(directory, "MOST_COMPUTERS", directory.MOST_COMPUTERS_IN_A_ROOM + 1)
    (_, ann), (_, bo) = await room_of(world, "race", "Ann"), await room_of(world, "race", "Bo")
    await ann.send("\n".join(["bot"] * directory.MOST_COMPUTERS_IN_A_ROOM))
    assert (
        "A room takes at most 20" in (await ann.ask("bot"))["text"] and len(await players(ann, "name")) == 21
    )
    assert [await error(bo, "bot") for _ in range(2)] == [None, "too_many_computers"]
    await ann.ask("leave")
    assert (await bo.ask("bot"))["ok"]


async def slow_win(world, level="intermediate"):
    """Returns the record's id, and the cells that were open after each second."""
    ann, opened = await world.person("Ann"), []
    await ann.send(f"play {level}\ne5")
    while cells := ann.safe_cells():
        world.clock.advance(1)
        await ann.send(f"f {ann.mines()[len(opened) % 10]} d {cells[0]}")
        opened.append(ann.game.opened.bit_count())
    return ann.run.record_id, opened


async def test_a_ghost_makes_its_moves_at_their_pace(world):
    (record, opened), bo = await slow_win(world), await world.bot("Bo")
    assert (await bo.ask(f"ghost {record.lower()}"))["room"]["state"] == "countdown"
    for _ in range(2):
        world.clock.advance(3)
        for cells in opened:
            world.clock.advance(1)
            assert (await players(bo, "opened"))["Ann[ghost]"] == cells
        await bo.clear()
        assert await results(bo) == {"Ann[ghost]": 1, "Bo": 2}
        assert await error(bo, "start expert") == "bad_level" and (await bo.ask("start"))["ok"]
    assert (await bo.ask("stats"))["stats"]["races"]["played"] == 0


async def test_a_ghost_wins_though_flags_had_held_back_its_opening(world):
    ann = await world.bot()
    await ann.ask("play 5x5/2 random")
    grid = ann.game.level.grid
    ann.game.layout = MineLayout(
        Minefield(grid, 1 << grid.cell_at(0, 1) | 1 << grid.cell_at(0, 3)), grid.cell_at(4, 4)
    )
    for line in "f a1 b1 d e5", "u b1 d b1", "u a1 d a1 a3 a5":  # a chord on b1 would trust the flag at a1
        world.clock.advance(1)
        game = (await ann.ask(line))["game"]
    await ann.ask(f"ghost {game['id']}")
    world.clock.advance(3 + game["seconds"])
    assert (await players(ann, "seconds"))["a guest[ghost]"] == game["seconds"]


async def test_a_ghost_needs_a_win_and_is_found_on_the_last_level_played(world):
    await slow_win(world)
    bo = await world.bot()
    assert await error(bo, "ghost") == "no_record"
    await bo.send("play intermediate\ne5")
    await lose(bo)
    assert await error(bo, f"ghost {bo.run.record_id}") == "no_record"
    await bo.ask("leave")
    assert (await bo.ask("ghost"))["room"]["level"] == "16x16/40"
