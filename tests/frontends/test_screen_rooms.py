"""A match in full screen: for its racers, its host and a projector."""

import re
from random import Random

import pytest

from server.commands.table import COMMANDS

from .screens import SMALL_GAME, click, full_screen, place_of, size

NAMES = ["Ann", "Bo", "Cyril", "Dee"]


async def classroom(world, options, names=NAMES, window=(160, 48)):
    """A host who watches in full screen, and the racers."""
    projector = await full_screen(world)
    await projector.press(size(*window) + f":race {options}\r:watch\r".encode())
    racers = [await world.bot(name) for name in names]
    for racer in racers:
        await racer.ask(f"join {projector.terminal.room.code}")
    projector.catch_up()
    return projector, racers


async def start(world, host):
    await host.press(b"n")
    world.clock.advance(3)
    host.catch_up()


def sidebar(screen):
    return re.findall(r"(\w+) +[━─]{2,}", screen.text)


async def test_a_projector_says_how_to_join_and_counts_the_time_down(world):
    projector, _ = await classroom(world, "rounds 5 limit 90")
    join = f"join {projector.terminal.room.code}"
    assert join in projector.text and projector.find("█") and sidebar(projector) == NAMES
    await start(world, projector)
    for left in ("1:30", "1:29", "1:28"):
        assert re.search(f"round 1 of 5 +Time left {left}", projector.line(0)) and join in projector.text
        world.clock.advance(1)
        projector.catch_up()
    assert "·" not in projector.text and "▀" not in projector.text
    await projector.press(b":lock\r")
    assert join not in projector.text


async def test_under_show_the_boards_fill_in_with_the_leader_first(make_world):
    world = make_world(seed=1)
    projector, racers = await classroom(world, "intermediate show")
    await start(world, projector)
    hidden = len(projector.find("·"))
    assert hidden == 4 * (40 + len(racers[0].safe_cells()))
    await racers[2].ask(racers[2].safe_cells()[0])
    projector.catch_up()
    assert len(projector.find("·")) == sum(40 + len(racer.safe_cells()) for racer in racers) < hidden
    assert re.findall(r"(\w+) +\d+%", projector.text) == ["Cyril", "Ann", "Bo", "Dee"]


@pytest.mark.parametrize(("level", "fewest"), [("beginner", 30), ("intermediate", 20), ("expert", 12)])
async def test_boards_shrink_so_that_more_of_a_class_fits(world, level, fewest):
    projector, _ = await classroom(world, f"{level} show", [f"kid{n}" for n in range(30)])
    await start(world, projector)
    assert len(sidebar(projector)) == 30 and projector.text.count("kid") - 30 >= fewest


async def test_the_table_takes_the_place_of_the_boards_when_a_round_ends(world):
    projector, _ = await classroom(world, "show rounds 2", [f"kid{n}" for n in range(30)])
    assert "30 players, 2 rounds" in projector.text
    await start(world, projector)
    assert projector.find("·")
    await projector.press(b":end\r")
    assert not projector.find("·") and not sidebar(projector) and "for round 2" in projector.text
    assert len(re.findall(r"1st +kid\d+ +0 pts \+0", projector.text)) == 30


async def test_the_leaders_on_points_are_named_whoever_won_the_round(world):
    projector, (ann, bo, *_) = await classroom(world, "show")
    await (watcher := world.connect()).send(f"watch {projector.terminal.room.code}")
    for finishers in [ann], [bo, ann]:
        await start(world, projector)
        for racer in finishers:
            await racer.clear()
        await projector.press(b":end\r")
    assert re.search(r"1st +Ann +7 pts \+3 *\n +2nd +Bo +4 pts \+4", projector.text)
    assert "Most points: Ann 7, Bo 4\n" in watcher.pushed()


@pytest.mark.parametrize("where", [SMALL_GAME, b":race\r"])
async def test_a_guest_takes_a_name_from_a_menu_without_leaving(screen, where):
    await screen.press(where + b"c")
    activity = screen.terminal.session.activity
    await screen.press(click(*place_of(screen, "Take a name")) + b"Ann\r c")
    assert screen.terminal.session.player.name == "Ann" and screen.terminal.session.activity is activity
    assert "esc back" in screen.text and "Take a name" not in screen.text and "ticket" not in screen.text


async def test_a_solo_games_menu_crowds_out_none_of_its_keys(screen):
    await screen.press(SMALL_GAME)
    assert "o odds" in screen.line(23)
    await screen.press(b"i")
    assert re.search("c +a menu", screen.text)


async def test_a_racer_gets_the_others_boards_only_once_their_round_is_over(world, screen):
    projector, _ = await classroom(world, "show limit 60")
    await screen.press(f":join {projector.terminal.room.code}\r".encode())
    await start(world, projector)
    await screen.press(b"b")
    own = len(screen.find("·"))
    assert "b boards" not in screen.text and "Time left 1:00" in screen.line(0) and own < 81
    await screen.press(f":{screen.terminal.mines()[0]}\rb".encode())
    assert len(screen.find("·")) > 2 * own and not screen.find("[")
    await screen.press(b"b")
    assert screen.find("[")


async def test_points_follow_each_round_and_a_podium_the_last(world, screen):
    projector, racers = await classroom(world, "rounds 2", NAMES[:2])
    await screen.press(f":join {projector.terminal.room.code}\r".encode())
    for in_table, for_racer in (("Bo +3 pts \\+3", "Bo .* 3pt \\+3"), ("Bo +6 pts \\+3",) * 2):
        assert "1st, " not in projector.text
        await start(world, projector)
        for racer in reversed(racers):
            await racer.clear()
        await projector.press(b":end\r")
        screen.catch_up()
        assert re.search(in_table, projector.text) and re.search(for_racer, screen.text)
    for viewer in (projector, screen):
        steps = [place_of(viewer, words) for words in ("2nd, 4 points", "1st, 6 points", "3rd, 0 points")]
        assert steps[0][1] < steps[1][1] < steps[2][1] and steps[1][0] < steps[0][0] <= steps[2][0]
        assert "Bo" in viewer.line(steps[1][0] - 1)


async def test_a_host_reaches_every_command_through_a_menu(world, screen):
    await screen.press(b":race\r")
    room = screen.terminal.room
    await screen.press(click(*place_of(screen, "c more")))
    await screen.press(click(*place_of(screen, "Add a computer: hard")))
    assert len(room.roster.seats) == 2 and "Add a computer" not in screen.text
    await screen.press(b"c" + b"\x1b[B" * 6 + b"\r")
    assert "locked" in screen.line(0)
    await screen.press(b"c")
    await screen.press(
        click(*place_of(screen, "Remove someone")) + room.roster.seats[1].name.encode() + b"\r"
    )
    assert len(room.roster.seats) == 1
    await screen.press(b"cc")
    assert "Remove someone" not in screen.text


async def test_every_command_has_a_key_or_an_entry_of_a_menu(world, screen):
    offered = set()
    game = SMALL_GAME, b":pause\r", b":resume\r:a2\r", b":replay\r"
    for keys in (b"", *game, b":race\r", b":lock\r", b"n"):
        await screen.press(keys)
        world.clock.advance(3)
        scene = screen.terminal.frontend.scene()
        offered |= {action.command.split()[0] for action in scene.actions + scene.menu + scene.more}
    # These choose how things are shown, or are another word for what `n` does.
    assert set(COMMANDS) - offered == {"screen", "json", "color", "ascii", "again"}


async def test_a_muted_players_words_leave_every_screen(world, screen):
    projector, racers = await classroom(world, "")
    await screen.press(f":join {projector.terminal.room.code}\r".encode())
    await racers[0].ask("say rude words")
    screen.catch_up()
    assert "rude" in screen.text
    await projector.press(b":mute Ann\r")
    screen.catch_up()
    assert "rude" not in screen.text + projector.text


@pytest.mark.parametrize("level", ["5x5/3", "intermediate", "60x26/99"])
async def test_a_projectors_updates_add_up_to_a_full_redraw_at_any_size(make_world, level):
    world, random = make_world(seed=4), Random(level)
    names = ["日本語の名前", "long_name_is_one", *(f"kid{n}" for n in range(9))]
    projector, racers = await classroom(world, f"{level} show rounds 2 limit 9", names)
    for step in range(30):
        columns, rows = random.randint(30, 180), random.randint(8, 50)
        await projector.press(size(columns, rows) + (b":start\r" if step % 14 == 0 else b""))
        await projector.press(
            random.choice([b"", b"", b":color off\r", b":color on\r", b":ascii on\r", b":ascii off\r"])
        )
        for racer in random.sample(racers, 3):
            playing = racer.frontend.scene().takes_moves
            await racer.send(random.choice(racer.safe_cells()) if playing else "say " + "語 x" * step)
        world.clock.advance(1)
        projector.catch_up()
        updated = dict(projector.cells)
        await projector.press(b"\x0c")
        assert updated == projector.cells and all(y < rows and x < columns for y, x in updated)
