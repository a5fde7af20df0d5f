"""Boards by number, which no release may change."""

import ast
import inspect
import json
from hashlib import sha256

import pytest

from server.engine.grid import sample_cells
from server.engine.minefield import random_minefield
from server.games.numbered import NumberedBoardRandomBits, numbered_layout
from server.play.jobs import random_layout
from server.play.language.notation import format_board_code, read_level
from server.solver import generator, playthrough
from tests.solver.positions import reasons_used
from tests.support.process import ROOT

PINNED = json.loads((ROOT / "tests/data/numbered-boards.json").read_text())


async def digest_of_boards(session, settings, count):
    level, no_guess = read_level(settings.split()[0]), "random" not in settings
    layouts = [await numbered_layout(session, level, n, no_guess=no_guess) for n in range(1, count + 1)]
    return sha256(" ".join(map(format_board_code, layouts)).encode()).hexdigest()[:16]


def shape_of_the_generators():
    """A digest of their statements, operators and numbers. Names, comments and annotations may change."""

    def shape(node):
        if isinstance(node, ast.Import | ast.ImportFrom):
            return []
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):  # This is a docstring.
            return []
        if isinstance(node, ast.Constant):
            return [repr(node.value)]
        annotations = getattr(node, "annotation", None), getattr(node, "returns", None)
        children = [child for child in ast.iter_child_nodes(node) if child not in annotations]
        return [type(node).__name__, *(word for child in children for word in shape(child)), "end"]

    sources = generator, playthrough, sample_cells, random_minefield, random_layout
    words = [word for source in sources for word in shape(ast.parse(inspect.getsource(source)))]
    return sha256(" ".join(words).encode()).hexdigest()[:16]


@pytest.mark.parametrize(("line", "code"), PINNED["codes"].items())
async def test_a_number_gives_its_pinned_board_whatever_the_seed(make_world, line, code):
    for seed in None, 5:
        bot = await make_world(seed=seed).bot()
        await bot.ask(line)
        assert bot.game.opened == bot.game.layout.opening_cells
        assert (await bot.ask(bot.mines()[0]))["game"]["code"] == code


@pytest.mark.parametrize(("settings", "count", "digest"), PINNED["digests"])
async def test_the_first_boards_of_each_level_are_as_pinned(world, settings, count, digest):
    assert await digest_of_boards(world.connect().session, settings, count) == digest


def test_the_generators_are_as_pinned():
    """A change to them could alter one board in a million, which no sample would catch.

    Leave them as they are for numbered boards, and put the new code beside them. Pin a new digest only for a
    change that provably gives the same board for all bits.
    """
    assert shape_of_the_generators() == PINNED["generators"]


def test_the_bits_are_those_of_shake_128():
    # printf '9 9 10 1 7 1' | openssl dgst -shake128
    assert (
        NumberedBoardRandomBits(read_level("beginner"), 7, no_guess=True)
        .getrandbits(32)
        .to_bytes(4, "little")
        .hex()
        == "7539d665"
    )


async def test_a_numbered_board_needs_no_guess_never_ranks_and_leads_to_the_next(world):
    ann = await world.person("Ann")
    assert "(intermediate number 999999)" in await ann.send("play intermediate number 999,999")
    assert "GUESS" not in {reason.name for reason in reasons_used(ann.game.field, ann.game.layout.first)}
    ann.drop()
    ann, key = world.connect(), ann.key
    assert "(intermediate number 999999)" in await ann.send(f"login {key}")
    world.clock.advance(30)
    assert "Unranked" in await ann.clear()
    assert "No times" in await ann.send("scores intermediate")
    assert "(intermediate number 1000000)" in await ann.send("again")
    assert "(intermediate number 1)" in await ann.send("again")


async def test_a_number_is_read_as_people_type_it(world):
    bot = await world.bot()
    await bot.ask("play expert random number 12")
    layout = bot.game.layout
    for line in (
        "number 12 random expert",
        "Expert, random, #12",
        "30 16 99 random number12",
        "hard random number 012.",
    ):
        assert (await bot.ask(f"play {line}"))["ok"], line
        assert bot.game.layout == layout
    for line in "number", "number 0", "number 1000001", "number -1", "expert number x", "number " + "9" * 400:
        assert (await bot.ask(f"play {line}"))["error"] == "bad_argument", line
    assert bot.game.layout == layout


async def test_a_numbered_board_leaves_a_seeds_boards_alone(make_world):
    layouts = []
    for lines in "play\ne5", "play number 3\nplay\ne5":
        player = make_world(seed=1).connect()
        await player.send(lines)
        layouts.append(player.game.layout)
    assert layouts[0] == layouts[1]
