"""Lessons and puzzles, played from what is on show by a naive solver."""

import pytest

from server.engine.grid import cells_in, grid_of, to_cell_set
from server.engine.position import Position
from server.play.language.notation import cell_name
from tests.frontends.screens import full_screen
from tests.solver.naive import provably_safe, settled_by


def position_in(reply):
    game = reply["game"]
    grid = grid_of(game["width"], game["height"])
    rows = enumerate(game["rows"])
    numbers = {
        grid.cell_at(y, x): int(sign) for y, row in rows for x, sign in enumerate(row) if sign.isdigit()
    }
    digits = tuple(to_cell_set(cell for cell in numbers if numbers[cell] >> digit & 1) for digit in range(4))
    return Position(grid, game["mines"], to_cell_set(numbers), digits)


def safe_cell(reply):
    position = position_in(reply)
    return cell_name(position.grid, min(provably_safe(position)))


async def test_every_lesson_can_be_finished_by_logic_and_leads_to_the_next(world):
    bot, needs = await world.bot(), []
    for number in range(1, 7):
        reply = await bot.ask("learn")
        assert reply["lesson"] == {"number": number, "of": 6, "done": False}
        assert f"Lesson {number}" in reply["text"]
        position = position_in(reply)
        needs.append(next((count for count in (1, 2) if settled_by(position, count)[1]), "the total"))
        while not reply["lesson"]["done"]:
            before, reply = reply, await bot.ask(safe_cell(reply))
            assert reply["game"]["rows"] != before["game"]["rows"]
    assert needs == [1, 1, 2, 2, 2, "the total"]
    assert (await bot.ask("stats"))["stats"]["played"] == 0
    assert (await bot.ask("history"))["history"] == []


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("a2", "Not that one: a2 is a mine.\n  The 1 at a3 touches only 1 hidden cell, so a2 is a mine."),
        ("f a1", "No flag there: a1 is safe."),
        ("a2 a1", "Not that one"),
    ],
)
async def test_a_wrong_answer_is_explained_and_can_be_tried_again(world, line, why):
    bot = await world.bot()
    start, wrong = await bot.ask("learn 1"), await bot.ask(line)
    assert why in wrong["text"] and wrong["game"]["rows"] == start["game"]["rows"]
    assert (await bot.ask("a1 e6"))["lesson"]["done"]


async def test_a_proof_names_the_mines_that_it_counts(world):
    bot = await world.bot()
    await bot.ask("learn 6")
    text = (await bot.ask("b2"))["text"]
    assert "The 3 at c2 has only 3 cells left, so all are mines, including b1." in text
    assert "5 mines (a2, a3, b1, c1 and c3)" in text


async def test_the_chord_lesson_works_as_it_says(world):
    bot = await world.bot()
    await bot.ask("learn 2")
    await bot.ask("f a3 b1")
    assert (await bot.ask("b2"))["game"]["rows"][0].startswith("12F")
    assert (await bot.ask("hint"))["hint"]["cell"] == "e6"


@pytest.mark.parametrize("line", ["learn 0", "learn 7", "learn two", "puzzle expert"])
async def test_a_lesson_or_a_kind_that_does_not_exist_is_refused(world, line):
    assert (await (await world.bot()).ask(line))["error"] == "bad_argument"


async def test_a_streak_spans_kinds_and_ends_with_a_skip(world):
    bot = await world.bot()
    for streak, kind in enumerate(["easy", "medium", "hard"]):
        reply = await bot.ask(f"puzzle {kind}")
        assert reply["puzzle"] == {"kind": kind, "state": "open", "streak": streak}
        assert not (await bot.ask("hint"))["ok"] and not (await bot.ask("odds"))["ok"]
        solved = await bot.ask(safe_cell(reply))
        assert solved["puzzle"] == {"kind": kind, "state": "solved", "streak": streak + 1}
    assert [(await bot.ask("puzzle"))["puzzle"]["streak"] for _ in range(2)] == [3, 0]
    assert (await bot.ask("stats"))["stats"]["played"] == 0


async def test_a_streak_outlasts_a_long_drop_in_the_middle_of_a_puzzle(world):
    ann = await world.bot("Ann")
    await ann.ask(safe_cell(await ann.ask("puzzle")))
    await ann.ask("puzzle")
    ann.drop()
    world.clock.advance(3600)
    again = await world.bot()
    assert (await again.ask(f"login {ann.key}"))["puzzle"] == {"kind": "easy", "state": "open", "streak": 1}


async def test_a_lucky_dig_fails_and_is_shown_the_proof(world):
    bot = await world.bot()
    await bot.ask(safe_cell(await bot.ask("puzzle")))
    lucky = set()
    while not lucky:
        position = position_in(start := await bot.ask("puzzle"))
        lucky = set(cells_in(bot.game.field.safe & position.hidden)) - provably_safe(position)
    assert (await bot.ask(f"f {bot.mines()[0]}"))["puzzle"]["state"] == "open"
    reply = await bot.ask(f"{cell_name(position.grid, min(lucky))} {safe_cell(start)}")
    assert (reply["puzzle"]["state"], reply["puzzle"]["streak"]) == ("failed", 0)
    assert "already has its" in reply["text"] and position_in(reply) == position
    assert (await bot.ask(safe_cell(start)))["error"] == "game_over"


async def test_a_lesson_is_played_with_keys_in_full_screen(world):
    screen = await full_screen(world)
    await screen.press(b":learn 5\r")
    assert "1-2-1" in screen.text
    await screen.press(b"k ll hhhh ")
    assert "Well done!" in screen.text
    await screen.press(b"n")
    assert "lesson 6 of 6" in screen.text
