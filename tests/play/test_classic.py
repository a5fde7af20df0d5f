import pytest

from server.solver import generator

CORNER = "play 5x5-e5-22"  # mines at a2 and b1 hide a1
WALL = "play 5x5-e5-421084"  # mines down column 3 hide columns 1 and 2


@pytest.fixture
async def bot(world):
    return await world.bot()


async def game(bot, *lines):
    for line in lines:
        reply = await bot.ask(line)
        assert reply["ok"], reply["text"]
    return reply["game"]


@pytest.mark.parametrize("mode", ["", " random"])
@pytest.mark.parametrize(("first", "row", "column"), [("a1", 0, 0), ("i9", 8, 8), ("a9", 0, 8), ("5e", 4, 4)])
async def test_the_first_cell_opens_an_area_and_spares_only_its_neighbours(
    make_world, mode, first, row, column
):
    bot, mines = await make_world(seed=1).bot(), set()
    for _ in range(30):
        assert (await game(bot, f"play{mode}", first))["rows"][row][column] == "0"
        mines.update(bot.mines())
    assert any(mine[0] == "abcdefghi"[row] for mine in mines)
    assert any(int(mine[1:]) == column + 1 for mine in mines)


@pytest.mark.parametrize("mode", ["", " random"])
async def test_the_fullest_board_is_won_by_its_first_cell(bot, mode):
    await game(bot, f"play 60x26/1551{mode}")
    reply = await bot.ask("m30")
    assert (reply["game"]["state"], reply["game"]["seconds"], reply["game"]["bbbv"]) == ("won", 0, 1)
    assert "3BV/s -" in reply["text"]


async def test_a_code_can_be_won_with_no_moves(bot):
    assert (await game(bot, "play 5x5-e5-1"))["state"] == "won"


async def test_the_largest_board_floods_at_once(bot):
    assert "".join((await game(bot, "play 60x26-z60-2"))["rows"]).count(".") == 2


@pytest.mark.parametrize(
    ("argument", "cause"),
    [
        ("60x26/1552", "1551 mines"),
        ("9x9/0", "72 mines"),
        ("4x9/5", "width"),
        ("61x9/5", "width"),
        ("9x27/5", "height"),
        ("9x9", "number of mines"),
        ("huge", "not a level"),
        ("5x5-e5-2 random", "on its own"),
        ("expert beginner", "one level"),
        ("5x5-a2-2", "is a mine"),
        ("5x5-f1-2", "off the board"),
        ("5x5-e5-2000000", "mines off"),
        ("5x5-e5-0", "16 mines"),
        ("4x5-a1-2", "width"),
        ("5x5-e5-xyz", "board code"),
    ],
)
async def test_a_bad_size_or_code_names_the_cause_and_keeps_the_game(bot, argument, cause):
    before, reply = await game(bot, WALL), await bot.ask(f"play {argument}")
    assert not reply["ok"] and cause in reply["text"] and reply["game"] == before


async def test_a_board_too_dense_for_logic_is_refused_not_swapped(bot, monkeypatch):
    monkeypatch.setattr(generator, "REPAIR_STEPS", 0)
    before = await game(bot, "play 20x20/200")
    for line in ("f a1 d e5", "race 20x20/200"):
        reply = await bot.ask(line)
        assert not reply["ok"] and "random" in reply["text"] and reply["game"] == before


async def test_a_flag_survives_a_dig_a_flood_and_a_chord(bot):
    assert (await game(bot, "play", "f a1 d a1"))["rows"][0] == "F........"
    assert (await game(bot, "a2"))["rows"][0][:2] == "F0"
    assert (await game(bot, WALL, "f a1 d a1 e1"))["rows"][0] == "F2.20"
    assert (await game(bot, "f a3 b3 c3 u a1 d b2"))["rows"][0] == "02F20"


@pytest.mark.parametrize("flags", ["a2 b1", "a1 a2 b1"])
async def test_flags_alone_never_win(bot, flags):
    assert (await game(bot, CORNER, f"f {flags}"))["state"] == "playing"


async def test_a_chord_needs_exactly_its_number_of_flags(bot):
    for flags in ("a2", "a1 a2 b1"):
        before = await game(bot, CORNER, f"f {flags}")
        assert await game(bot, "b2") == await game(bot, "sweep") == before
    assert (await game(bot, "u a1 d b2"))["state"] == "won"


async def test_a_chord_around_a_wrong_flag_loses_and_names_it(bot):
    await game(bot, CORNER, "f a1 a2")
    reply = await bot.ask("b2")
    assert reply["game"]["state"] == "lost" and reply["game"]["rows"][:2] == ["F*100", "*2100"]
    assert "flag on a1 was wrong" in reply["text"] and "a1 was provably safe" in reply["text"]


async def test_a_mine_with_one_safe_cell_left_is_a_loss_and_stops_the_line(bot):
    lost = await game(bot, CORNER, "a2 a1")
    assert (lost["state"], lost["lives"], lost["rows"][0], lost["code"]) == ("lost", 0, ".*100", "5x5-e5-22")
    assert not (await bot.ask("a1"))["ok"] and not bot.closed


async def test_a_forced_guess_is_called_one(bot):
    await game(bot, "play 5x5-e5-421085")
    assert "no cell was provably safe" in (await bot.ask("a1"))["text"]


@pytest.mark.parametrize(
    "line", ["a1 f9", "a1 a0", "a1 x", "a1 a2 f", "f d a1", "a1-b2", "a1 a2-", "a1 " + "a1-a5 " * 500]
)
async def test_a_line_with_one_bad_part_plays_nothing(bot, line):
    before, reply = await game(bot, WALL), await bot.ask(line)
    assert not reply["ok"] and reply["game"] == before


async def test_verbs_hold_and_runs_go_both_ways(bot):
    rows = (await game(bot, "play", "F a1-A3, 5c"))["rows"]
    assert rows[0].startswith("FFF.") and rows[2][4] == "F"
    rows = (await game(bot, "flag e1 - c1 unflag d1 a2"))["rows"]
    assert [row[0] for row in rows[:5]] == list("F.F.F") and rows[0][1] == "."


async def test_the_clock_runs_from_the_first_cell_to_the_end(make_world):
    world = make_world(seed=1)
    bot = await world.bot()
    for line, seconds in (("play expert", 0), ("f a1", 0), ("h15", 0), ("u a1", 5)):
        playing = await game(bot, line)
        assert playing["seconds"] == seconds and "code" not in playing
        world.clock.advance(5)
    await bot.clear()
    world.clock.advance(5)
    assert (await game(bot, "look"))["seconds"] == 10


async def test_the_end_shows_the_figures_and_a_code_that_replays_the_board(world, bot):
    await game(bot, WALL, "f a3")
    world.clock.advance(4)
    reply = await bot.ask("a1")
    assert "Time 4.00 s, 2 moves, 3BV 2, 3BV/s 0.50, efficiency 100%" in reply["text"]
    opening = await game(bot, "play expert", "d4")
    code = (await game(bot, bot.mines()[0]))["code"]
    assert (await game(bot, f"play {code.upper()}"))["rows"] == opening["rows"]


async def test_following_hints_wins_and_each_names_its_proof(make_world):
    bot = await make_world(seed=2).bot()
    for level in ("beginner", "expert", "12x12/50"):
        state = (await game(bot, f"play {level}"))["state"]
        while state == "playing":
            hint = (await bot.ask("hint"))["hint"]
            assert (hint["chance"], hint["exact"]) == (0, True)
            assert any(proof in hint["reason"] for proof in (" at ", "first cell", "The board has"))
            state = (await game(bot, hint["cell"]))["state"]
        assert state == "won"


async def test_advice_trusts_no_flag(bot):
    await game(bot, CORNER, "f a1")
    assert "Unflag it first" in (await bot.ask("hint"))["hint"]["reason"]
    reply = await bot.ask("odds")
    assert reply["odds"] == {"a1": 0, "a2": 1, "b1": 1} and reply["exact"] is True
    await game(bot, "play")
    assert list((await bot.ask("odds"))["odds"].values()) == [0] * 81


async def test_a_seed_gives_the_same_boards_to_the_same_connection(make_world):
    async def boards(seed):
        world = make_world(seed=seed)
        bots = [await world.bot() for _ in range(2)]
        return [tuple((await game(bot, "play expert", "d4"))["rows"]) for bot in bots * 2]

    assert await boards(1) == await boards(1)
    assert len({*await boards(1), *await boards(2), *await boards(None), *await boards(None)}) == 16
