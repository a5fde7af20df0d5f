import json
import re
from random import Random

import pytest

from server.commands.table import COMMANDS, TOPICS

MARKS_PROMPT = "Set/delete mines marks (x and y coordinates): "
DIG_ERROR = "Coordinate error, please re-enter\nPlease enter coordinates:\n"
NOT_MOVES = [
    "32",
    "3",
    "3 2 1",
    "-1 2",
    "3.5 2",
    "1_0 2",
    "0 1",
    "10 1",
    "(3 2",
    "3,,2",
    "³ ²",
    "3\x1c2",
    "c4",
]
NOT_MOVES += ["five", "hlep", "9" * 5000, "sweep", "3\0 2"]


async def full_marks(world):
    terminal = world.connect("marks")
    terminal.blank = await terminal.send("81")
    return terminal


@pytest.mark.parametrize(
    "line", ["3,2", "3, 2", "3;2", "(3, 2)", "03 02", "3\t2", "3\xa02", "３ ２", "\ufeff3 2", "  3   2  "]
)
async def test_the_ways_that_people_type_a_move(world, line):
    terminal = await full_marks(world)
    assert await terminal.send(line) == terminal.blank.replace("2│...", "2│..*")


@pytest.mark.parametrize("line", NOT_MOVES, ids=lambda line: ascii(line[:9]))
async def test_anything_else_gets_one_line_and_changes_nothing(world, line):
    marks, dig = await full_marks(world), world.connect("dig")
    assert re.fullmatch(rf".*help\.\n{re.escape(MARKS_PROMPT)}", await marks.send(line))
    assert await dig.send(line) == DIG_ERROR
    assert (await marks.send("look"), await dig.send("LOOK")) == (marks.blank, dig.greeting)


@pytest.mark.parametrize("count", ["0", "82", "five", "9" * 5000, "3 2", "-1", "1.0"], ids=lambda c: c[:9])
async def test_a_bad_mine_count_is_asked_for_again(world, count):
    terminal = world.connect("marks")
    error, prompt = (await terminal.send(count)).split("\n")
    assert error.endswith("help.") and prompt == terminal.greeting


async def test_a_blank_line_repeats_the_prompt(world):
    assert await (await full_marks(world)).send(" ") == MARKS_PROMPT
    assert await world.connect("dig").send("") == "Please enter coordinates:\n"
    assert await world.connect().send("") == "> "
    assert await (await world.bot()).send("  ") == ""


async def test_line_ends_are_lf_until_the_client_sends_cr_or_telnet(world):
    assert re.search("[^\r]\n", world.connect().greeting) is None
    for opening, crlf in ((b"\n", False), (b"\r", True), (b"\xff\xf1", True)):
        terminal = world.connect()
        await terminal.feed(opening)
        assert ("\r\n" in await terminal.send("help")) == crlf


async def test_a_game_chosen_with_play_returns_to_the_lobby(world):
    terminal = world.connect("dig")
    await terminal.send("play marks")
    await terminal.send("81")
    replies = [await terminal.send(f"{x} {y}") for x in range(1, 10) for y in range(1, 10)]
    assert replies[-1].endswith("You found all the mines!\n> ") and not terminal.closed


async def test_color_and_ascii_change_only_the_look(world):
    terminal = world.connect("marks")
    plain = await terminal.send("9")
    await terminal.send("color on")
    colored = await terminal.send("look")
    assert colored != plain == re.sub(r"\x1b\[[0-9;]*m", "", colored)
    await terminal.send("color off")
    await terminal.send("ASCII ON")
    assert await terminal.send("look") == plain.replace("│", "|").replace("—", "-")


async def test_a_mistyped_command_suggests_the_nearest(world):
    assert "Did you mean scores?" in await world.connect().send("socres")
    assert "Did you mean play expert?" in await world.connect("marks").send("expert")


async def test_help_covers_every_command_within_80_columns(world):
    terminal = world.connect()
    overview, listing = await terminal.send("help"), await terminal.send("help all")
    assert set(COMMANDS) <= set(overview.split()) and overview.count("\n") < 23
    listing += "\n" + overview
    for name in COMMANDS:
        page = await terminal.send(f"help {name}")
        assert f"\n  {name} " in "\n" + listing and page.startswith(name)
        assert max(map(len, (listing + "\n" + page).splitlines())) < 80


@pytest.mark.parametrize(
    ("where", "first"), [("look", "quick"), ("play", "hint"), ("race", "start"), ("play marks", "quick")]
)
async def test_help_opens_with_what_fits_and_has_a_page_for_each_topic(world, where, first):
    terminal = world.connect()
    await terminal.send(where)
    assert (await terminal.send("help")).split()[0] == first
    for topic, commands in TOPICS.items():
        rows = (await terminal.send(f"help {topic}")).splitlines()[:-1]
        assert [row.split()[0] for row in rows] == [each.name for each in commands] and topic not in COMMANDS


async def test_help_in_a_room_opens_with_what_that_member_may_do(world):
    host, watcher = world.connect(), world.connect()
    await host.send("race")
    await watcher.send(f"watch {host.room.code}")
    for terminal, fitting in (host, {"bot", "watch", "lock", "kick"}), (watcher, {"join"}):
        opening = {row.split()[0] for row in (await terminal.send("help")).split("\n\n")[0].splitlines()}
        assert opening & {"bot", "watch", "lock", "kick", "join"} == fitting


async def test_expert_fits_80_columns_with_letters_on_both_sides(world):
    terminal = world.connect()
    first, second = await terminal.send("play expert"), await terminal.send("play")
    assert max(map(len, first.splitlines())) < 80
    assert len(re.findall(r"^([a-p]) [ .]+ \1$", first, re.MULTILINE)) == 16
    assert "to open it" in first and "to open it" not in second


async def test_a_wide_board_numbers_its_columns_downwards_and_colors_its_numbers(world):
    terminal = world.connect()
    tens, ones, first_row, *_ = (
        (await terminal.send("play 30x5-e30-40008002")).partition("\n\n")[2].splitlines()
    )
    mine = first_row.rindex(".")
    assert tens[mine] + ones[mine] == "16" and ones.split()[0] == "1"
    await terminal.send("color on")
    assert "\x1b[38;5;33m1\x1b[39m" in await terminal.send("look")


async def test_a_loss_keeps_the_right_flags_and_crosses_out_the_wrong(world):
    terminal = world.connect()
    await terminal.send("play 5x5-e5-22\nf a1 a2")
    ending = await terminal.send("b2")
    assert "a +x F 1" in ending and "b !* 2 1" in ending and "Mines left 0" in ending
    assert "type play 5x5/2." in await terminal.send("a1")


@pytest.mark.parametrize("start", ["marks", "dig"])
async def test_advice_is_refused_in_the_original_games_and_json_leaves_them(world, start):
    terminal = world.connect(start)
    assert "needs a classic game" in await terminal.send("hint")
    assert "needs a classic game" in await terminal.send("odds")
    ended, line, after = (await terminal.send("json")).split("\n")
    assert (ended, after) == ("", "") and json.loads(line)["game"] is None
    for command in ("play marks", "play dig", "screen", "screen raw", "3 2"):
        assert (await terminal.ask(command))["ok"] is False


@pytest.mark.parametrize("mode", ["lobby", "marks", "dig", "json"])
async def test_random_lines_get_one_answer_and_no_exception(world, mode):
    random = Random(7)
    others = "expert random lives on f u d sweep a1 c3-c7 e5 z99 - 3 2 0 , 5x5/16 5x5-e5-2 0x0/0 é"
    words = sorted([*set(COMMANDS) - {"quit", "screen", "json"}, *others.split(), "\x1c", "\u2028"])
    terminal = await world.bot() if mode == "json" else world.connect(mode)
    for _ in range(1500):
        if terminal.closed:
            terminal = world.connect(mode)
        answer = await terminal.send(" ".join(random.choices(words, k=random.choice((1, 1, 2, 2, 3)))))
        if mode == "json":
            assert answer.count("\n") == 1 and {"ok", "text", "game", "room"} <= json.loads(answer).keys()
        else:
            assert terminal.closed or answer.endswith(("> ", "? ", ": ", "coordinates:\n"))
        world.clock.advance(0.5)
