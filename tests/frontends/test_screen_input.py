"""Editing a line, the keys that go further than one cell, and every button of the mouse."""

import re
from random import Random

import pytest

from .screens import SMALL_GAME, click, down, full_screen, place_of, up

UP, LEFT, HOME, END, PAGE_UP, PAGE_DOWN = b"\x1b[A", b"\x1b[D", b"\x1b[H", b"\x1b[F", b"\x1b[5~", b"\x1b[6~"
MIDDLE, RIGHT, WHEEL_UP, WHEEL_DOWN = 1, 2, 64, 65


def said(screen):
    return re.findall(r"<\w+> (.*)", screen.text)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        (b"one\x15two", "two"),
        (b"one two\x17three", "one three"),
        (b"oe" + LEFT + b"n" + END + b"!\x01> ", "> one!"),
        (b"\x1b[200~one\ntwo\n\x1b[201~", "one two"),
    ],
)
async def test_a_message_is_edited_as_in_a_shell(screen, keys, words):
    await screen.press(b":race\rt" + keys)
    assert screen.line(23).rstrip("_") == f":say {words}"
    await screen.press(b"\r")
    assert said(screen) == [words]


async def test_chat_and_commands_each_have_a_history_and_a_key_is_in_neither(screen):
    await screen.press(b":race\rthello\r:login aaaaa\r:" + UP)
    assert screen.line(23) == ":race_"
    await screen.press(b"\x15\x7ft" + UP + b"\r")
    assert said(screen) == ["hello", "hello"]


async def test_a_long_line_keeps_its_caret_in_view(screen):
    await screen.press(b":A" + b"x" * 200 + b"Z")
    assert screen.line(23).endswith("xZ_") and len(screen.line(23)) == 80
    await screen.press(HOME)
    assert screen.line(23).startswith(":Axx") and len(screen.line(23)) == 80


async def test_four_keys_go_to_the_edges(screen):
    await screen.press(b":play expert\r")
    for key, cell in ((HOME, "i1"), (PAGE_UP, "a1"), (END, "a30"), (PAGE_DOWN, "p30")):
        await screen.press(key)
        assert screen.cursor == cell


async def test_tab_goes_round_the_unflagged_hidden_cells_beside_a_number(make_world):
    screen = await full_screen(make_world(seed=3))
    await screen.press(b":play intermediate\r\t")
    assert screen.cursor == "i9"
    await screen.press(b" \tf")
    rows = screen.terminal.frontend.scene().board.rows
    frontier = [
        f"{chr(97 + y)}{x + 1}"
        for y, row in enumerate(rows)
        for x, sign in enumerate(row)
        if sign == "."
        and any(c.isdigit() for r in rows[max(y - 1, 0) : y + 2] for c in r[max(x - 1, 0) : x + 2])
    ]
    visited = [await screen.press(b"\t") and screen.cursor for _ in frontier]
    start = frontier.index(visited[0])
    assert len(frontier) > 5 and visited == frontier[start:] + frontier[:start]
    await screen.press(b"\x1b[Z")
    assert screen.cursor == visited[-2]


@pytest.mark.parametrize(("flag", "dig"), [("F", "\x1bOM"), ("а", "\r"), ("φ", " ")])
async def test_keys_work_on_the_keypad_with_caps_lock_and_in_other_scripts(screen, flag, dig):
    await screen.press(SMALL_GAME + HOME + PAGE_UP + flag.encode())
    assert screen.terminal.game.flags == 1
    await screen.press((flag + dig).encode())
    assert "You won" in screen.text


@pytest.mark.parametrize("key", [b"?", b"o"])
async def test_advice_asks_before_it_spends_the_dailys_ranked_try(screen, key):
    await screen.press(b":name Ann\r :daily\r" + key * 3)
    assert "ranked try" in screen.text and "unranked" not in screen.line(0)
    await screen.press(b"n")
    assert "ranked try" not in screen.text and "unranked" not in screen.line(0)
    await screen.press(key + b"i")
    assert "Shift-Tab" in screen.text
    await screen.press(b" " + key + b"\r")
    assert "unranked" in screen.line(0)
    await screen.press(key)
    assert "enter yes" not in screen.text


async def test_the_page_of_keys_tells_those_that_work_here(screen):
    await screen.press(b"?")
    assert "Shift-Tab" in screen.text and "a hint:" not in screen.text
    await screen.press(b" :play\r\x1bOP")
    assert "a hint:" in screen.text and "talk to" not in screen.text
    await screen.press(b" :race\ri")
    assert "a hint:" not in screen.text and "talk to" in screen.text


async def test_a_cell_opens_only_when_the_button_comes_up_on_it(screen):
    await screen.press(SMALL_GAME)
    safe, mine, _ = screen.find("·")
    for reports in (down(*mine), up(*safe), up(*mine), down(*mine) + up(0, 0), down(*safe)):
        await screen.press(reports)
        assert screen.terminal.game.moves == 0
    await screen.press(up(safe[0], safe[1] + 1))
    assert "You won" in screen.text


async def test_a_button_held_into_the_next_game_does_nothing(screen):
    await screen.press(SMALL_GAME)
    mine = screen.find("·")[1]
    await screen.press(down(*mine) + SMALL_GAME)
    await screen.press(up(*mine))
    assert screen.terminal.game.moves == 0


async def test_the_middle_button_chords_and_never_digs(screen):
    await screen.press(SMALL_GAME + b":f a2 b1\r")
    [(y, x)] = screen.find("·")
    await screen.press(click(y, x, MIDDLE))
    assert screen.terminal.game.moves == 2
    await screen.press(click(y + 1, x + 3, MIDDLE))
    assert "You won" in screen.text


async def test_the_wheel_scrolls_a_menu_a_page_and_a_board(screen):
    chosen = place_of(screen, "> ")[0]
    await screen.press(down(9, 9, WHEEL_DOWN))
    assert place_of(screen, "> ")[0] == chosen + 1
    await screen.press(b":play 60x26/99\r")
    for button, row in ((WHEEL_DOWN, "z"), (WHEEL_UP, "a")):
        await screen.press(down(9, 9, button) * 9)
        assert re.search(rf"^ +{row} ", screen.text, re.MULTILINE) and screen.find("[")
    await screen.press(b"\xff\xfa\x1f\0\x50\0\x0a\xff\xf0i")
    fourth = screen.line(4)
    await screen.press(down(5, 9, WHEEL_DOWN))
    assert screen.line(1) == fourth
    await screen.press(END)
    assert "leave full screen" in screen.line(8)


@pytest.mark.parametrize(
    ("seen", "delay", "stays"), [(False, 5, True), (True, 0.5, True), (True, 1.5, False)]
)
async def test_two_who_flag_one_cell_together_leave_it_flagged(world, screen, seen, delay, stays):
    await screen.press(b":coop expert\r")
    friend = await full_screen(world)
    await friend.press(f":join {screen.terminal.room.code}\r".encode())
    screen.catch_up()
    cell = Random(1).choice(screen.find("·"))
    await friend.press(click(*cell, RIGHT))
    if seen:
        screen.catch_up()
    world.clock.advance(delay)
    await screen.press(click(*cell, RIGHT))
    assert bool(screen.terminal.game.flags) == stays
    await screen.press(click(*cell, RIGHT))
    assert bool(screen.terminal.game.flags) != stays
