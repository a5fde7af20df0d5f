"""Mistaken key presses, the mouse away from the board, and what a small window has no room for."""

import re

import pytest

from .screens import SMALL_GAME, click, full_screen, place_of, size


@pytest.mark.parametrize(
    ("start", "seconds", "key"), [("daily", 0, b"n"), ("play expert", 30, b"n"), ("play expert", 0, b"m")]
)
async def test_giving_up_a_game_takes_a_second_key(world, screen, start, seconds, key):
    await screen.press(f":{start}\r ".encode())
    game = screen.terminal.session.activity
    world.clock.advance(seconds)
    await screen.press(key)
    assert "enter yes" in screen.text
    await screen.press(b"\x1bj")
    assert screen.terminal.session.activity is game and "enter yes" not in screen.text
    await screen.press(key + b"\r")
    assert screen.terminal.session.activity is not game


@pytest.mark.parametrize("key", [b"p", b"u"])
@pytest.mark.parametrize(
    ("lines", "asks"),
    [
        (["name Ann", "play expert", "h15"], True),
        (["daily"], True),
        (["play expert", "h15"], False),
        (["name Ann", "play expert", "h15", "pause", "resume"], False),
    ],
)
async def test_a_key_that_unranks_asks_first_only_if_a_ranking_is_at_stake(screen, lines, asks, key):
    for line in lines:
        await screen.press(f":{line}\r".encode() + b" " * line.startswith("name"))
    await screen.press(key)
    assert ("That unranks this game" in screen.text) is asks


async def test_a_lone_escape_acts_once(world, screen):
    await screen.press(b":name Ann\r:\x1b")
    world.clock.advance(1)
    await screen.press(b"j")
    assert "secret key" in screen.text and "_" not in screen.line(23)


async def test_n_starts_the_same_kind_of_game(screen):
    await screen.press(b":play expert random\r n")
    assert "expert random" in screen.line(0) and not screen.terminal.game.opened


@pytest.mark.parametrize("key", [b" ", b"\r", b"ff", b"n", b"m", b"?", b"\x1b"])
async def test_a_held_key_harms_no_game(screen, key):
    await screen.press(b":daily\r")
    game, opened = screen.terminal.game, screen.terminal.game.opened
    await screen.press(key * 200)
    assert screen.terminal.game is game and (game.opened, game.flags, game.lives) == (opened, 0, 1)


async def test_a_report_that_is_split_for_a_long_time_is_still_one_click(world, screen):
    await screen.press(SMALL_GAME)
    for byte in click(*screen.find("·")[0], button=2):
        await screen.press(bytes([byte]))
        world.clock.advance(1)
    assert (screen.terminal.game.flags, screen.terminal.game.moves) == (1, 1)


async def test_a_double_click_on_the_menu_digs_nothing(screen):
    await screen.press(click(place_of(screen, "Daily board")[0], 30) * 2)
    assert "daily" in screen.line(0) and screen.cursor == "i9" and not screen.terminal.game.moves


async def test_the_mouse_picks_a_level_and_presses_the_keys_on_the_last_line(screen):
    y, x = place_of(screen, "Open a race")
    await screen.press(click(y, x + 25) + click(y, x))
    assert "intermediate" in screen.line(0)
    await screen.press(click(*place_of(screen, "m leave")))
    await screen.press(click(*place_of(screen, "esc no")))
    await screen.press(click(*place_of(screen, "m leave")))
    assert screen.terminal.room
    await screen.press(click(*place_of(screen, "enter yes")))
    await screen.press(b"j" * 6 + b"\x1b[C\r")
    assert "No times yet for expert" in screen.text


async def test_a_click_lands_on_what_is_shown(screen):
    await screen.press(b":play 60x26/99\r")
    cursor, [bracket] = screen.cursor, screen.find("]")
    await screen.press(click(*bracket, button=2) * 2)
    assert screen.cursor == cursor
    await screen.press(click(*screen.find("·")[-1], button=2) * 2)
    assert screen.cursor != cursor and (screen.terminal.game.flags, screen.terminal.game.moves) == (0, 4)


@pytest.mark.parametrize("way_out", [b"q", b":play\rq", b":quit\r", b"\x03"])
async def test_a_key_that_is_still_showing_outlives_the_screen(screen, way_out):
    await screen.press(b":name Ann\r")
    key = re.search(r"(\w{5}-){3}\w{5}", screen.text)[0]
    assert key.encode() in (await screen.press(way_out)).partition(b"?1049l")[2]


async def test_a_message_that_is_cut_after_a_sentence_has_no_stop_before_its_ellipsis(screen):
    await screen.press(b":play 9x9-e5-120088100240804000004\r:g1 g2\r:i9\r")
    assert re.search(r"[^.]… v for all", screen.text)


async def test_v_shows_what_the_frame_cut_short(world, screen):
    await screen.press(b":coop expert lives 1\r")
    code = screen.terminal.room.code
    await (await world.bot("Bo")).ask(f"watch {code}")
    await screen.press(f":{screen.terminal.mines()[0]}\r".encode())
    assert "v for all" in screen.text
    await screen.press(b"v")
    assert screen.terminal.frontend.scene().board.code in "".join(screen.text.split())
    assert "Watching: Bo" in screen.text and f"join {code}" in screen.text


async def test_a_long_page_scrolls(screen):
    await screen.press(b":help all\r")
    assert "disconnect" not in screen.text and "arrows more" in screen.line(23)
    await screen.press(b"j" * 60)
    assert "disconnect" in screen.text


async def test_a_narrow_window_keeps_the_way_out_and_the_rooms_code(screen):
    await screen.press(b":coop\r" + size(34, 12))
    assert screen.line(11).endswith("q lines") and screen.terminal.room.code in screen.line(0)


async def test_a_friend_beside_the_cursor_stays_visible(world, screen):
    await screen.press(b":color off\r:coop expert\r")
    await (await full_screen(world)).press(f":join {screen.terminal.room.code}\rl".encode())
    screen.catch_up()
    [(y, x)] = screen.find("[")
    assert (y, x + 2) in screen.find("#")


async def test_each_number_has_its_own_color(screen):
    await screen.press(b":play 7x6-d4-204004030a5\r:b2 c2 c7 d7 d1 c1 a4\r")
    looks = [{dict(screen.cells[at][1:])["ink"] for at in screen.find(n) if at[0] > 7} for n in "123"]
    assert [len(inks) for inks in looks] == [1, 1, 1] and len(set.union(*looks)) == 3
