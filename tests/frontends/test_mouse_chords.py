"""Two mouse buttons at once, and the size of the cells that they aim at."""

from itertools import permutations

import pytest

from server.engine.level import BEGINNER, EXPERT, INTERMEDIATE, Level
from server.frontends.screen.terminal.layout import lay_out_game
from server.frontends.screen.terminal.mouse import LONGEST_HOLD_SECONDS

from .screens import click, down, up

LEFT, RIGHT = 0, 2
ORDERS = list(permutations((LEFT, RIGHT)))
GAME = b":play 9x9-e5-120088100240804000004\r"  # f1 and g3 are the mines beside the 2 at f2


@pytest.fixture
async def screen(screen):
    await screen.press(GAME)
    return screen


def place(cell):
    view = lay_out_game(80, 24, BEGINNER.grid, 0, in_room=False, has_caption=False).viewport
    return view.screen_position(BEGINNER.grid.cell_at(ord(cell[0]) - ord("a"), int(cell[1]) - 1))


def state(screen):
    game = screen.terminal.game
    return game.opened, game.flags, game.lives


async def after_typing(world, *lines):
    player = world.connect()
    await player.send("\n".join([GAME[1:-1].decode(), *lines]))
    return player.game.opened, player.game.flags, player.game.lives


def old_style(y, x, code):
    return b"\x1b[M" + bytes([32 + code, 33 + x, 33 + y])


@pytest.mark.parametrize("released", [*ORDERS, "by a terminal that does not say which"])
@pytest.mark.parametrize("pressed", ORDERS)
async def test_both_buttons_chord_at_the_first_release(world, screen, pressed, released):
    await screen.press(b":f f1 g3\r")
    before = state(screen)
    if released in ORDERS:
        first, second = (up(*place("f2"), button) for button in released)
    else:
        first = second = old_style(*place("f2"), 3)
    await screen.press(b"".join(down(*place("f2"), button) for button in pressed))
    assert state(screen) == before
    for release in first, second:
        await screen.press(release)
        assert before != state(screen) == await after_typing(world, "f f1 g3", "f2")
    await screen.press(click(*place("i9")))
    assert "Boom" in screen.text


@pytest.mark.parametrize("released", ORDERS)
@pytest.mark.parametrize("pressed", ORDERS)
async def test_both_buttons_open_no_hidden_cell(world, screen, pressed, released):
    await screen.press(b"".join(down(*place("i9"), button) for button in pressed))
    await screen.press(b"".join(up(*place("i9"), button) for button in released))
    assert state(screen) == await after_typing(world, "f i9" if pressed[0] == RIGHT else "")


@pytest.mark.parametrize("released", ORDERS)
async def test_a_click_and_a_half_flags_and_then_chords(world, screen, released):
    await screen.press(b":f g3\r" + down(*place("f1"), RIGHT))
    assert state(screen) == await after_typing(world, "f f1 g3")
    await screen.press(down(*place("f2")) + b"".join(up(*place("f2"), button) for button in released))
    assert state(screen) == await after_typing(world, "f f1 g3", "f2")


async def test_the_left_button_opens_nothing_even_when_the_right_has_just_unflagged_it(world, screen):
    await screen.press(click(*place("i9"), RIGHT))
    await screen.press(down(*place("i9"), RIGHT) + click(*place("i9")) + up(*place("i9"), RIGHT))
    assert state(screen) == await after_typing(world)


async def test_sliding_off_spares_a_chord(world, screen):
    await screen.press(b":f f1 g3\r" + down(*place("f2")) + down(*place("f2"), RIGHT))
    await screen.press(up(*place("i9"), RIGHT) + up(*place("f2")))
    assert state(screen) == await after_typing(world, "f f1 g3")


async def test_a_release_that_is_never_reported_does_not_disable_the_left_button(world, screen):
    await screen.press(down(*place("f1"), RIGHT))
    world.clock.advance(LONGEST_HOLD_SECONDS)
    await screen.press(click(*place("i9")))
    assert "Boom" in screen.text


@pytest.mark.parametrize("level", [BEGINNER, INTERMEDIATE, EXPERT, Level(50, 20, 150)])
def test_one_window_and_level_have_one_size_of_cell(level):
    for width in range(30, 181):
        for height in 12, 24, 50:
            layouts = (
                lay_out_game(width, height, level.grid, 1, in_room=in_room, has_caption=has_caption)
                for in_room, has_caption in ((False, False), (True, False), (False, True))
            )
            assert len({each.viewport.cell_width for each in layouts}) == 1, (width, height)


@pytest.mark.parametrize(
    ("level", "size", "cell_width"),
    [
        (EXPERT, (100, 30), 3),
        (INTERMEDIATE, (80, 30), 3),
        (INTERMEDIATE, (88, 24), 3),
        (INTERMEDIATE, (80, 24), 2),
    ],
)
def test_a_race_has_wide_cells_unless_they_would_cramp_its_panel(level, size, cell_width):
    viewport, panel, _ = lay_out_game(*size, level.grid, 1, in_room=True, has_caption=False)
    assert viewport.cell_width == cell_width and not viewport.is_scrollable and panel.height >= 8
