"""That drawing is exact, cheap and without effect on anything else."""

import re
import unicodedata
from dataclasses import astuple
from random import Random

import pytest

from server.frontends.screen.compose import compose_screen
from server.protocols.canvas import PLAIN, Canvas, styled_line
from server.protocols.columns import display_width, elide_middle, fit_to_width, wrap_text

from .screens import SMALL_GAME, full_screen, place_of, size


async def room_of(world, screen, kind, names):
    await screen.press(f":{kind}\r".encode())
    friends = [await world.bot(name) for name in names]
    for friend in friends:
        await friend.ask(f"join {screen.terminal.room.code}")
    screen.catch_up()
    return friends


@pytest.mark.parametrize("columns", [60, 80, 120])
@pytest.mark.parametrize("kind", ["race", "coop", "coop expert"])
async def test_long_names_can_be_told_apart(world, screen, kind, columns):
    await screen.press(size(columns, 30))
    await room_of(world, screen, kind, ["long_name_is_one", "long_name_is_two"])
    assert re.search(r"long\S+_one ", screen.text) and re.search(r"long\S+_two ", screen.text)
    assert columns < 120 or "long_name_is_one" in screen.text


async def test_two_columns_of_standings_never_touch(world, screen):
    friends = await room_of(world, screen, "race expert", [f"racer{n}" for n in range(9)])
    await screen.press(b"n")
    world.clock.advance(3)
    for friend in friends:
        friend.drop()
    screen.catch_up()
    await screen.press(f":{screen.terminal.mines()[0]}\r".encode())
    world.clock.advance(61)
    screen.catch_up()
    await screen.press(b"\x1b\x1b")
    assert re.search(r"away 0pt +\d+(st|nd|th)", screen.text) and not re.search(r"(away|pt)\S", screen.text)


async def test_no_message_can_start_a_line_that_passes_for_another_speaker(world, screen):
    [friend] = await room_of(world, screen, "race", ["Bo"])
    for padding in range(66, 76):
        await friend.ask(f"say {'x' * padding} <Ann> I give up")
        world.clock.advance(5)
        screen.catch_up()
        assert "give up" in screen.text and not re.search(r"^ ?<Ann>", screen.text, re.MULTILINE)


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_korean_is_two_columns_a_syllable_however_it_is_composed(form):
    assert display_width(unicodedata.normalize(form, "한국어")) == 6
    assert display_width("\u1112\u119e\u11ab") == 2  # an old syllable, which has no composed form


def test_text_is_cut_and_wrapped_to_its_width_and_loses_nothing():
    random = Random(1)
    for _ in range(300):
        text, width = "".join(random.choices(["a", "bc", " ", "語", "q̈", "🙂"], k=40)), random.randint(6, 30)
        lines = wrap_text(text, width, indent="  ")
        assert max(map(display_width, lines)) <= width
        assert "".join("".join(lines).split()) == "".join(text.split())
        assert (
            display_width(fit_to_width(text, width)) == display_width(elide_middle(text, width, "…")) == width
        )


def test_a_glyph_of_disputed_width_cannot_shift_what_follows():
    canvas = Canvas()
    canvas.draw_if_changed(lambda: {(2, 4): styled_line((PLAIN, "a🙂b"))})
    assert canvas.finish_frame() == f"\x1b[3;5H{PLAIN}    {PLAIN}\x1b[3;5Ha🙂\x1b[3;8Hb"


async def test_a_flood_of_redraws_is_left_to_a_push(world, screen):
    await screen.press(SMALL_GAME)
    screen.catch_up()
    frames = [b"[2J" in await screen.press(keys) for keys in (b"\x0c", size(90, 30)) * 20]
    assert frames[0] and sum(frames) <= 5
    assert b"[2J" in screen.catch_up() and len(screen.line(0)) == 90
    world.clock.advance(1)
    assert b"[2J" in await screen.press(b"\x0c")


async def test_keys_arm_no_timers(world, screen):
    await screen.press(SMALL_GAME)
    timers = world.clock.pending()
    for key in b"hjklff":
        await screen.press(bytes([key]))
    assert timers and world.clock.pending() == timers


async def test_drawing_changes_neither_the_state_nor_the_room(world, screen):
    await screen.press(b":coop\rk")
    host, watcher = screen.terminal, await full_screen(world)
    await watcher.press(f":join {host.room.code}\r".encode())
    await screen.press(b":start\r")
    cursors, view = host.frontend.scene().room_view.cursors, watcher.terminal.frontend.display.view
    assert watcher.catch_up() and host.frontend.scene().room_view.cursors == cursors
    view.state.recent_boards, scene = None, view.refresh_scene()
    before = astuple(view.state)[2:]
    assert compose_screen(scene, view.state, None) == compose_screen(scene, view.state, None)
    assert astuple(view.state)[2:] == before


@pytest.mark.parametrize("window", [(80, 24), (130, 40), (50, 14)])
async def test_a_crowded_board_adds_up_to_a_full_redraw(make_world, window):
    world, random = make_world(seed=2), Random(2)
    host, *others = screens = [await full_screen(world) for _ in range(6)]
    await host.press(size(*window) + b":coop expert lives 9\r")
    for _ in range(40):
        for screen in random.sample(screens, 3):
            if screen in others and (not screen.terminal.room or random.random() < 0.05):
                await screen.press(f":leave\r:join {host.terminal.room.code}\r".encode())
            await screen.press(random.choice("hhjjkkll\tf").encode())
        world.clock.advance(0.3)
        host.catch_up()
        updated = dict(host.cells)
        await host.press(b"\x0c")
        assert updated == host.cells


async def test_the_mine_that_lost_a_game_shows_through_the_coachs_marks(screen):
    await screen.press(b":play 9x9-e5-40a00000110040005\r:a1\rl")
    assert "forced guess" in screen.text and re.search(r" a +!\* ", screen.text) and "?" not in screen.line(5)


@pytest.mark.parametrize("rows", [24, 14])
async def test_a_lessons_words_go_under_its_board_or_else_beside_it(screen, rows):
    await screen.press(size(80, rows) + b":learn\r")
    (y, x), board = place_of(screen, "Lesson 1"), screen.find("·")
    assert y > board[-1][0] if rows == 24 else x > max(x for _, x in board)


@pytest.mark.parametrize("window", [(80, 24), (130, 40), (50, 14)])
async def test_the_shortcut_for_cursor_keys_adds_up_to_a_full_redraw(make_world, window):
    world, random = make_world(seed=3), Random(3)
    screen = await full_screen(world)
    await screen.press(size(*window) + b":play 30x16-a1-" + b"f0" * 40 + b"\r")
    for _ in range(30):
        for key in random.choices("hjjkllllffo", k=5):
            await screen.press(key.encode())
        updated = dict(screen.cells)
        await screen.press(b"\x0c")
        assert updated == screen.cells and screen.cursor
