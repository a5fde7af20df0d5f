"""The end of a match, its questions and its projector, as people see them."""

import re

from tests.rooms.helpers import lose

from .screens import full_screen
from .test_screen_rooms import NAMES, classroom, sidebar, start


async def play_round(world, host, *finishers):
    await start(world, host)
    for racer in finishers:
        await racer.clear()
    await host.press(b":end\r")


async def match_won_by_the_last_rounds_loser(world, *viewers):
    """Ann wins on points, though Cyril and Bo beat her in the last round."""
    host, (ann, bo, cyril, _) = await classroom(world, "rounds 2 show")
    for viewer in viewers:
        await viewer.send(f"join {host.terminal.room.code}")
    await play_round(world, host, ann)
    await play_round(world, host, cyril, bo, ann)
    return host, ann


async def test_n_at_the_podium_asks_first_and_the_old_match_is_in_results(world):
    host, ann = await match_won_by_the_last_rounds_loser(world)
    await host.press(b"n")
    assert "Start a new match" in host.text and host.terminal.room.match.over
    await host.press(b"\r")
    assert (await ann.ask("look"))["room"]["round"] == 1
    assert (await ann.ask("results"))["match"]["table"][0] == {
        "place": 1,
        "name": "Ann",
        "points": 6,
        "rounds": [4, 2],
    }


async def test_the_podium_has_no_bars_boards_or_code(world):
    host, _ = await match_won_by_the_last_rounds_loser(world)
    host.catch_up()
    room = host.terminal.room
    assert "1st, 6 points" in host.text and room.match.id in host.text
    assert not sidebar(host) and not host.find("·") and "9x9-" not in host.text


async def test_in_the_last_round_n_ends_it_and_shows_the_podium(world):
    host, _ = await classroom(world, "rounds 1")
    await start(world, host)
    await host.press(b"c")
    assert "Start" not in host.text
    await host.press(b"cn")
    assert "show the podium?" in host.text
    await host.press(b"\r")
    assert host.terminal.room.match.over and "1st, 0 points" in host.text and "9x9-" not in host.text


async def test_a_question_closes_when_it_no_longer_applies(world):
    host, racers = await classroom(world, "rounds 2")
    await start(world, host)
    await host.press(b"n")
    assert "End this round for everyone, and start the next?" in host.text
    for racer in racers:
        await racer.clear()
    await host.press(b"\r")
    assert "?" not in host.text and host.terminal.room.match.rounds_begun == 1


async def test_a_watching_host_is_asked_before_leaving_and_a_watcher_is_not(world):
    host, _ = await classroom(world, "rounds 2")
    projector = await full_screen(world)
    await projector.press(f":watch {host.terminal.room.code}\rm".encode())
    await host.press(b"m")
    assert "Give up the room?" in host.text and host.terminal.room and not projector.terminal.room


async def test_look_and_v_after_a_match_are_in_its_order_and_tell_a_racer_their_place(world):
    eve = await world.person("Eve")
    host, _ = await match_won_by_the_last_rounds_loser(world, eve)
    assert "You came 4th of 5, with 0 points." in eve.pushed()
    await host.press(b"v")
    for text in host.text, await eve.send("look"):
        rows = re.findall(r"(\d)\w\w +(\w+) +(\d+) +\+", text.partition("Final places, after 2 rounds:")[2])
        assert rows[:3] == [("1", "Ann", "8"), ("2", "Cyril", "5"), ("3", "Bo", "4")]


async def test_between_rounds_the_projector_shows_who_rose_and_fell(world):
    host, (ann, bo, cyril, dee) = await classroom(world, "rounds 3 show")
    await play_round(world, host, ann, bo, cyril)
    assert "Points after round 1 of 3" in host.text and not host.find("▲") + host.find("▼")
    await play_round(world, host, dee, cyril)
    rows = re.findall(r"(\d)\w\w +([▲▼]\d|) *(\w+) +(\d+) pts \+(\d)", host.text)
    assert rows == [
        ("1", "▲2", "Cyril", "5", "3"),
        ("2", "▼1", "Ann", "4", "0"),
        ("2", "▲2", "Dee", "4", "4"),
        ("4", "▼2", "Bo", "3", "0"),
    ]


async def test_between_rounds_a_racer_is_told_their_place_and_a_latecomer_sees_the_points(world):
    eve = await world.person("Eve")
    host, (ann, bo, *_) = await classroom(world, "rounds 3 show")
    code = host.terminal.room.code
    await eve.send(f"join {code}")
    await play_round(world, host, ann, bo)
    await play_round(world, host, bo)
    assert "You are 3rd of 5 in the match." in await eve.send("look")
    latecomer = await full_screen(world)
    await latecomer.press(f":join {code}\r".encode())
    assert "Points after round 2 of 3" in latecomer.text


async def test_a_finished_board_leaves_the_projector_but_not_json(world):
    host, (ann, bo, cyril, _) = await classroom(world, "intermediate show")
    await start(world, host)
    await ann.clear()
    await lose(bo)
    host.catch_up()
    assert re.findall(r"(\w+) +\d+%", host.text) == NAMES[2:]  # These are the boards' captions.
    assert len(host.find("·")) == 2 * (40 + len(cyril.safe_cells()))
    assert re.search(r"1st Ann +━+ +\d+\.\ds", host.text)
    assert all("rows" in player for player in (await bo.ask("look"))["room"]["players"])


async def test_the_waiting_room_calls_nobody_ready_and_invites_guests_to_take_a_name(world):
    ann, guest = await world.person("Ann"), world.connect()
    opened = await ann.send("race rounds 3")
    joined = await guest.send(f"join {ann.room.code}")
    assert "ready" not in opened + joined
    assert "name NAME" in joined and "league" in joined and "name NAME" not in opened


async def test_a_guest_at_the_podium_is_told_that_a_name_would_count(world):
    guest = world.connect()
    host, _ = await match_won_by_the_last_rounds_loser(world, guest)
    assert "name NAME to count in a league" in await guest.send("look") and "name NAME" not in host.text


async def test_results_and_csv_get_a_sheet_and_a_long_match_fits_80_columns(world):
    screen = await full_screen(world)
    await screen.press(b":name Abcdefghijklmnop\r :race rounds 12\r")
    for _ in range(12):
        await play_round(world, screen)
    await screen.press(b":results csv\r")
    assert "space close" in screen.text and "place,name,points,round 1," in screen.text
    text = await world.connect().send(f"results {screen.terminal.room.match.id}")
    assert re.findall(r"\bR(\d+)\b", text) == [str(number) for number in range(1, 13)]
    assert max(map(len, text.splitlines())) < 80
