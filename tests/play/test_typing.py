"""An ordinary way to type a thing reads as the clean one, and what could mean two things is refused."""

from random import Random

import pytest

from server.engine.classic import Move, MoveKind
from server.engine.level import EXPERT
from server.play.language.grammar import read_moves
from server.play.refusals import RefusedError

GRID = EXPERT.grid
SPELLINGS = {
    "a3": "a 3|a,3|A, 3|a-3|a.3|3 a|(a, 3)|a3.|'a3'|[a3]|a3!|open a3|reveal a 3|da3|d a 3|dig: a3|a3 d|ａ ３",
    "b4": "b4:|b4/|b 4\\",
    "f a2": "fa2|f2a|fa 2|f a 2|f,a,2|flaga2|a2 f|a2f|a 2 f|A2 flag.|mark a2|f-a2|f: a2|f (a2)|f 2 a",
    "f d3": "fd3|f d 3|fd 3|flag d,3|d3 flag|d3flag",
    "u f3": "uf3|u f 3|f3 u|unmark f3",
    "f c3-c7": "f c3–c7|f c3 -c7|fc3-c7|f c3..c7|f c3 to c7|c3-c7 f",
    "a1 b2 f c3 c4 d e5": "a 1 b 2 f c 3 c 4 d e 5|a1. b2. fc3, c4; open e5.",
}


@pytest.mark.parametrize("clean", SPELLINGS)
def test_ordinary_ways_to_type_a_move(clean):
    for typed in SPELLINGS[clean].split("|"):
        assert list(read_moves(GRID, typed) or ()) == list(read_moves(GRID, clean)), typed


@pytest.mark.parametrize(
    ("typed", "meanings"),
    [
        ("d 3", ("cell d3", "dig")),
        ("f,3", ("cell f3", "flag")),
        ("a1 3 f", ("cell f3", "flag")),
        ("d2f", ("flag d2", "dig f2")),
    ],
)
def test_what_could_mean_two_things_is_refused_with_both(typed, meanings):
    with pytest.raises(RefusedError) as refusal:
        read_moves(GRID, typed)
    assert all(meaning in refusal.value.text for meaning in meanings)


@pytest.mark.parametrize(
    "typed", ["a1 2", "a 1 2", "a1 a2 f", "f a1 u", "a3.5", "a1b2", "c3:c7", "c3: c7", "c3-", "a3?", "f a"]
)
def test_a_guess_is_never_played(typed):
    try:
        assert read_moves(GRID, typed) is None
    except RefusedError as refusal:
        assert refusal.text


def test_every_clean_line_keeps_its_meaning():
    random, verbs = Random(3), {"d": MoveKind.DIG, "f": MoveKind.FLAG, "u": MoveKind.UNFLAG}
    for _ in range(2000):
        words, moves, verb = [], [], MoveKind.DIG
        for _ in range(random.randint(1, 4)):
            if random.random() < 0.4:
                verb = verbs[letter := random.choice("dfu")]
                words.append(random.choice([letter, verb.name]))
            row, column = random.choice("adf"), random.randint(1, 30)
            cell = random.choice([f"{row}{column}", f"{column}{row}"])
            words.append(random.choice([cell, f"{cell}-{cell}", f"{cell} - {cell}"]))
            moves.append(Move(verb, GRID.cell_at(ord(row) - ord("a"), column - 1)))
        line = random.choice([" ", ",", "; "]).join(words)
        assert list(read_moves(GRID, line)) == moves, line


@pytest.mark.parametrize(
    ("spellings", "level"),
    [
        ("easy|Beginner.|(easy)", (9, 9, 10)),
        ("medium|random, medium", (16, 16, 40)),
        ("random 10 8 12|10x8-12 random", (10, 8, 12)),
        ("hard", (30, 16, 99)),
        (
            "10x8 12|10×8/12|10 x 8 / 12|10*8, 12 mines|10x8x12|10x8-12|10 8 12|10 by 8 with 12 mines.",
            (10, 8, 12),
        ),
        ("5x5-e5-2a.|5x5 - e5 - 2a|5×5–e5–2 a|'5x5-e5-2.a'", (5, 5, 3)),
    ],
)
async def test_ordinary_ways_to_type_a_level_or_a_code(world, spellings, level):
    bot = await world.bot()
    for typed in spellings.split("|"):
        reply = await bot.ask(f"play {typed}")
        assert reply["ok"] and tuple(reply["game"][side] for side in ("width", "height", "mines")) == level


async def test_a_rooms_options_are_not_taken_for_its_mines(world):
    bot = await world.bot()
    game = (await bot.ask("coop lives 2 10 x 8 12"))["game"]
    assert (game["mines"], game["lives"]) == (12, 2)
    assert not (await bot.ask("coop 10x8 lives 12"))["ok"]


async def test_a_code_or_a_key_pasted_with_more_than_itself(world):
    host, friend = await world.bot("ann"), await world.bot()
    code = (await host.ask("race"))["room"]["code"]
    for typed in (
        f"{code}.",
        f"{code[:3]} {code[3:]}",
        f"“{'.'.join(code)}”",
        f"http://mines.example/j/{code}",
    ):
        assert (await friend.ask(f"join {typed}"))["room"]["code"] == code
        await friend.send("leave")
    await friend.send("play 5x5-a1-421084")
    record = (await friend.ask("a3"))["game"]["id"]
    assert (await friend.ask(f"play {record[:4]} {record[4:]}."))["game"]["state"] == "playing"
    assert (await friend.ask(f"login {host.key.replace('-', ' – ')}."))["ok"]


async def test_ordinary_ways_to_type_a_command(world):
    player = world.connect()
    assert (
        len({await player.send(typed) for typed in ("help", "?", "??", "help?", "/help", "Help.", "help .")})
        == 1
    )
    assert await player.send("? play") == await player.send("help 'play'")
    assert "Mines are hidden" in await player.send("rules")
    assert "Did you mean play marks" in await player.send("marks")


async def test_what_is_pasted_alone_is_told_which_command_takes_it(world):
    player = world.connect()
    for pasted, command in {
        "K7M-4QX": "join K7M4QX",
        "k7m4qx93": "replay K7M4QX93",
        "K7M4Q-X93AC-DEFGH": "login",
        "K7M4Q-X93AC-DEFGH-JKMNP": "login",
        "5x5-e5-2": "play",
    }.items():
        assert f"Did you mean {command}" in await player.send(pasted)


async def test_again_starts_another_like_this_one_but_gives_up_nothing_dear(world):
    bot = await world.bot()
    await bot.send("play 12x10/15")
    await bot.send("e5")
    game = (await bot.ask("again"))["game"]
    assert (game["mines"], set("".join(game["rows"]))) == (15, {"."})
    await bot.send("coop")
    refusal = await bot.ask("again")
    assert not refusal["ok"] and "type start" in refusal["text"]
    marks = world.connect("marks")
    await marks.send("5")
    assert await marks.send("again") == marks.greeting


@pytest.mark.parametrize("typed", ["?", "again", "rules", "quiet on", "ticket", "help.", "/quit", "a 3"])
async def test_dig_gains_no_commands(world, typed):
    reply = await world.connect("dig").send(typed)
    assert reply == "Coordinate error, please re-enter\nPlease enter coordinates:\n"


async def test_tutorial_opens_the_lessons(world):
    assert (await (await world.bot()).ask("tutorial"))["lesson"]["number"] == 1
