import re
from random import Random

import pytest

from .screens import RESTORED, SMALL_GAME, WITHDRAW, Screen, click, full_screen, size


async def test_the_menu_starts_a_game(world):
    screen = await full_screen(world, "marks")
    assert "> Quick race" in screen.text and "1 online" in screen.line(0)
    await screen.press(b"jjj\r\0")
    assert "Mines left 99" in screen.text
    assert all(
        re.fullmatch(rf" +{row} (.\W){{30}}.?{row}", screen.line(y)) for y, row in enumerate("abcdefg", 2)
    )
    assert screen.line(17).split()[0] == "p"


async def test_the_menu_names_each_group_once_beside_its_first_entry(screen):
    margins = [(screen.line(y)[:9].strip(), screen.line(y)[12:].split("  ")[0]) for y in range(1, 23)]
    assert [pair for pair in margins if pair[0]][:5] == [
        ("Race", "Quick race"),
        ("Play", "Beginner"),
        ("Daily", "Daily board"),
        ("Learn", "Learn to play"),
        ("Friends", "Open a race"),
    ]


async def test_the_menu_can_be_clicked(screen):
    await screen.press(click(next(y for y in range(24) if "Daily board" in screen.line(y)), 20))
    assert "daily 2030-12-31" in screen.line(0)


@pytest.mark.parametrize("answer", [b"\xff\xfe\x01", b"\xff\xfd\x01\xff\xfe\x03", b"5\n", None])
async def test_a_client_that_does_not_agree_stays_where_it_was(world, answer):
    terminal = world.connect("marks")
    await terminal.send("screen")
    world.clock.advance(1.9)
    assert not terminal.pushed()
    output = await terminal.feed(answer) if answer else b""
    world.clock.advance(0.1)
    output += terminal.pushed().encode()
    assert output.count(b"needs telnet") == 1
    assert output.endswith(b"coordinates): " if answer == b"5\n" else b"on the field? ")
    assert (b"\xff\xfc\x01" in output) == bool(answer and answer.startswith(b"\xff\xfd"))


async def test_q_returns_to_lines_with_the_game_intact(screen):
    await screen.press(SMALL_GAME + b"kkhhf")
    output = await screen.press(b"q")
    assert screen.modes == RESTORED
    assert WITHDRAW in output and b"a  F . " in output and output.endswith(b"> ")
    assert "You won" in await screen.terminal.send("u a1 d a1")


@pytest.mark.parametrize("keys", [b":quit\r", b"\x03", b"\x04", b"\xff\xf4"])
async def test_quitting_restores_the_terminal_first(screen, keys):
    output = await screen.press(keys)
    assert screen.terminal.closed and screen.modes == RESTORED
    assert output.index(b"?1049l") < output.index(WITHDRAW) < output.index(b"Goodbye")


async def test_screen_raw_negotiates_nothing_and_q_quits(world):
    screen = Screen(world.connect("dig"))
    output = await screen.press(b"screen raw\r") + await screen.press(b"q")
    assert b"\xff" not in output and b"Beginner" in output
    assert screen.terminal.closed and screen.modes == RESTORED


async def test_the_cursor_stops_at_the_edges(screen):
    await screen.press(SMALL_GAME + b"\x1b[A" * 9 + b"h" * 9)
    assert screen.cursor == "a1"
    await screen.press(b"j" * 9 + b"\x1b[C" * 9)
    assert screen.cursor == "e5"


async def test_the_mouse_flags_and_opens(screen):
    await screen.press(SMALL_GAME)
    a1 = screen.find("·")[0]
    for button, flags in ((2, 1), (16, 0), (8, 1), (2, 0)):
        await screen.press(click(*a1, button))
        assert screen.terminal.game.flags == flags
    await screen.press(click(*a1))
    assert "You won" in screen.text
    await screen.press(b"  f")
    assert "You won" in screen.text


@pytest.mark.parametrize("setup", [b"", b"o", b"?", b":color off\ro"])
async def test_a_cursor_move_costs_under_100_bytes(make_world, setup):
    screen = await full_screen(make_world(seed=1))
    await screen.press(b":play expert\r " + setup)
    random = Random(6)
    costs = [len(await screen.press(random.choice("hjkl").encode())) for _ in range(400)]
    assert 0 < max(costs) < 100


async def test_an_idle_lobby_sends_nothing_and_a_game_only_its_clock(world, screen):
    screen.catch_up()
    world.clock.advance(60)
    assert not screen.catch_up() and not world.clock.pending()
    await screen.press(SMALL_GAME)
    world.clock.advance(1.1)
    assert 0 < len(screen.catch_up()) < 40 and "Time 0:01" in screen.line(0)


async def test_a_large_board_scrolls_with_the_cursor(screen):
    await screen.press(b":play 60x26/99\r")
    for keys, cell in ((b"l" * 60 + b"j" * 26, "z60"), (b"h" * 60 + b"k" * 26, "a1")):
        await screen.press(keys)
        [(y, x)] = screen.find("[")
        assert screen.cursor == cell and screen.line(y).split()[0] == cell[0]
        await screen.press(b"hk" if cell == "z60" else b"lj")
        await screen.press(click(y, x + 1, button=2))
        assert screen.cursor == cell and len(screen.find("F")) == 1


async def test_window_sizes_are_clamped(screen):
    await screen.press(SMALL_GAME + size(12, 4) + b"kkhh ")
    assert b"[2J" in await screen.press(size(12, 4))
    assert "small" in screen.text and screen.terminal.game.moves == 0
    await screen.press(size(0, 0))
    assert max(screen.cells)[0] == 23 and len(screen.line(0)) == 80
    assert len(await screen.press(size(65535, 65535))) < 5000 and "Mines left 2" in screen.text


async def test_a_lone_escape_closes_the_command_line_and_eats_no_key(world, screen):
    await screen.press(SMALL_GAME + b":sco\x1b")
    world.clock.advance(0.2)
    screen.catch_up()
    assert ":sco" not in screen.text
    await screen.press(b"k")
    assert screen.cursor == "b3"


async def test_pasted_text_plays_nothing_but_can_fill_the_command_line(screen):
    await screen.press(SMALL_GAME + b"\x1b[200~kkh f n q\r:quit\r\x1b[201~")
    assert screen.cursor == "c3" and screen.terminal.game.moves == 0
    await screen.press(b":\x1b[200~a1\n\x1b[201~")
    assert screen.terminal.game.moves == 0
    await screen.press(b"\r")
    assert "You won" in screen.text


async def test_advice_shows_without_color(screen):
    await screen.press(SMALL_GAME + b":color off\r:ascii on\r?")
    assert "[+]" in screen.text and screen.cursor == "a1"
    output = await screen.press(b"ol\x0c")
    assert "[!]" in screen.text and re.search("a2 +100%", screen.line(0))
    assert output.isascii() and not re.search(rb"[34]8;5", output)


async def test_a_hint_marks_the_numbers_that_prove_it(screen):
    await screen.press(b":play 5x5-e5-2\r?")
    assert "The 1 at b1" in screen.text and "The 1 at a3" in screen.text
    [(y, x)] = screen.find("+")
    assert screen.find("!") == [(y, x + 3)]
    assert {(y + 1, x - 1), (y, x + 5)} == {place for place in screen.find(":") if 0 < place[0] < 20}
    await screen.press(b":play 5x5-e5-421085\r?")
    assert "[?]" in screen.text


async def test_advice_goes_when_a_move_outdates_it(screen):
    await screen.press(b":play 7x6-d4-54004008d1\ro")
    assert screen.find("▃")
    await screen.press(b":c2\r")
    assert not screen.find("▃")


async def test_a_repeated_enter_does_not_dismiss_the_key(screen):
    await screen.press(b":name Ann\r\r\r")
    assert re.search(r"(\w{5}-){3}\w{5}", screen.text)
    await screen.press(b" ")
    assert "Beginner" in screen.text


async def test_a_race_shows_countdown_bars_places_and_chat(world, screen):
    await screen.press(b":race intermediate\r")
    code = re.search(r"join (\w{6})", screen.text)[1]
    rival, watcher = await world.bot("Bo"), await full_screen(world)
    await rival.ask(f"join {code}")
    await watcher.press(f":watch {code}\r".encode())
    await watcher.press(b":help\r")
    await screen.press(b"n")
    digits = []
    for _ in range(3):
        watcher.catch_up()
        digits.append(watcher.find("█"))
        world.clock.advance(1)
    assert all(digits) and digits[0] != digits[1] != digits[2]
    await rival.clear()
    await rival.ask("say Too easy")
    for viewer in (screen, watcher):
        viewer.catch_up()
        assert re.search(r"1st Bo +━+ +0\.0s", viewer.text) and "<Bo> Too easy" in viewer.text
    assert "·" in screen.text and "·" not in watcher.text


async def test_coop_shows_the_others_cursors(world, screen):
    await screen.press(b":coop expert\r")
    friend = await full_screen(world)
    await friend.press(f":join {screen.terminal.room.code}\rkkk".encode())
    screen.catch_up()
    assert friend.find("[")[0] in screen.find("#") and "Lives 3" in screen.line(0)


@pytest.mark.parametrize("seed", range(6))
async def test_updates_add_up_to_a_full_redraw(make_world, seed):
    world, random = make_world(seed=seed), Random(seed)
    screen, friend = await full_screen(world), await world.bot("日本語ë")
    commands = ["play expert", "play 60x26/200", "coop", "coop expert", "race", "help", "stats", "leave", "x"]
    commands += ["color off", "color on", "ascii on", "ascii off", "日本語" * 20]
    for _ in range(150):
        roll = random.random()
        if roll < 0.15:
            await screen.press(
                size(random.choice((0, 1, 30, 31, 50, 120)), random.choice((0, 1, 8, 9, 16, 40)))
            )
        elif roll < 0.3:
            await screen.press(f"\x1b:{random.choice(commands)}\r".encode())
        elif roll < 0.4 and (room := screen.terminal.room):
            await friend.ask(f"join {room.code}")
            await friend.ask("say " + "語 q̈x" * random.randint(1, 30))
        elif roll < 0.5:
            await screen.press(click(random.randrange(24), random.randrange(80), random.choice((0, 2))))
        else:
            await screen.press("".join(random.choices("hhjjkkll f?osn", k=3)).encode())
        if screen.terminal.closed:  # it chose Quit from the menu
            screen = await full_screen(world)
        world.clock.advance(0.7)
        screen.catch_up()
        updated = dict(screen.cells)
        screen.terminal.frontend.display.view._window.invalidate()
        screen.feed(screen.terminal.frontend.push())
        assert updated == screen.cells
