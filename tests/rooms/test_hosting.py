"""The host's commands, chat, and finding a room."""

import pytest

from server.rooms.feed import CHAT_KEPT
from tests.frontends.screens import full_screen

from .helpers import back, error, racing, room, room_of, with_ticket

HOST_COMMANDS = "start", "end", "bot", "kick Cy", "mute Cy", "unmute Cy", "lock", "unlock", "host Cy"


async def test_every_host_command_is_refused_to_others(world):
    code, _, bo, _ = await racing(world, "Ann", "Bo", "Cy")
    watcher, stranger, outsider = await world.bot(), await world.bot(), await world.bot()
    await watcher.ask(f"watch {code}")
    await stranger.ask("quick")
    before = await room(bo)
    for line in HOST_COMMANDS:
        assert [await error(bot, line) for bot in (bo, watcher, stranger)] == ["not_host"] * 3
        assert await error(outsider, line) == "not_in_room"
    assert await room(bo) == before


async def test_a_host_can_watch_and_hand_over(world):
    _, ann, bo = await room_of(world, "race", "Ann", "Bo")
    assert (await ann.ask("watch"))["room"]["host"] == "Ann"
    await ann.ask("bot")
    assert await error(ann, f"host {(await room(ann))['players'][1]['name']}") == "bad_argument"
    assert (await ann.ask("host bo"))["room"]["host"] == "Bo" and await error(ann, "start") == "not_host"
    await bo.ask("leave")
    assert (await room(ann))["host"] is None


@pytest.mark.parametrize("name", ["Bo", None])
async def test_lock_mute_and_kick_hold_against_a_reconnect(world, name):
    code, ann, bo = await room_of(world, "race", "Ann", name)
    await ann.ask(f"mute {name or 'guest1'}")
    await ann.ask("lock")
    if not name:
        await with_ticket(bo)
    stranger = await world.bot("Cy")
    for leaving in "look", "leave":
        await bo.ask(leaving)
        bo.drop()
        bo, stranger = await back(world, bo), await back(world, stranger)
        assert (await bo.ask(f"join {code}"))["ok"] and await error(bo, "say hi") == "muted"
        assert [await error(stranger, f"{verb} {code}") for verb in ("join", "watch")] == ["locked"] * 2
    await ann.ask(f"unmute {name or 'guest1'}")
    await ann.ask("unlock")
    assert (await bo.ask("say hi"))["ok"] and (await stranger.ask(f"join {code}"))["ok"]
    assert "type lock" in (await ann.ask(f"kick {name or 'guest1'}"))["text"]
    assert await error(await back(world, bo), f"join {code}") == "kicked"


async def test_a_mute_follows_a_guest_who_takes_a_name(world):
    code, ann, troll = await room_of(world, "race", "Ann", None)
    await ann.ask("mute guest1")
    await troll.ask("leave")
    troll.key = (await troll.ask("name Nice"))["key"]
    troll.drop()
    troll = await back(world, troll)
    await troll.ask(f"join {code}")
    assert await error(troll, "say hi") == "muted"


@pytest.mark.parametrize("line", ["mute Bo", "kick Bo"])
async def test_their_words_leave_every_full_screen(world, line):
    code, ann, bo = await room_of(world, "race", "Ann", "Bo")
    screen = await full_screen(world)
    await screen.press(f":watch {code}\r".encode())
    await ann.ask("say welcome")
    await bo.ask("say rubbish")
    screen.catch_up()
    assert "rubbish" in screen.text
    await ann.ask(line)
    screen.catch_up()
    assert "rubbish" not in screen.text and "welcome" in screen.text


async def test_ignore_hides_one_voice_from_one_reader(world):
    code, ann, bo, cy = await room_of(world, "race", "Ann", "Bo", "Cy")
    screen = await full_screen(world)
    await screen.press(f":join {code}\r:ignore bo\r".encode())
    await ann.ask("ignore Bo")
    await bo.ask("name Bob")
    await bo.ask("say Rubbish")
    screen.catch_up()
    assert "Rubbish" not in ann.pushed() + screen.text
    assert [(each["from"], each["message"]) for each in cy.events() if "from" in each] == [("Bob", "Rubbish")]
    await ann.ask("ignore Bob")
    await bo.ask("say sorry")
    assert "sorry" in ann.pushed()


async def test_a_reader_who_falls_behind_is_told_how_much_they_missed(world):
    code, ann = await room_of(world, "race", "Ann")
    reader = world.connect()
    await reader.send(f"join {code}")
    for number in range(CHAT_KEPT + 7):
        await ann.ask(f"say {number}")
        world.clock.advance(1)
    text = "".join(iter(reader.pushed, ""))
    assert "you missed 7 messages" in text and text.count("<Ann>") == CHAT_KEPT


async def test_only_public_rooms_are_listed(world):
    await room_of(world, "race", None)
    await room_of(world, "coop", None)
    code, host, _ = await room_of(world, "coop public expert", None, None)
    asker = await world.bot()
    reply = await asker.ask("rooms")
    assert reply["rooms"] == [
        {"code": code, "kind": "coop", "level": "30x16/99", "state": "playing", "players": 2}
    ]
    assert reply["online"] == 5 and "6 online" in world.connect().greeting
    await host.ask("lock")
    host.drop()
    await back(world, await with_ticket(await world.bot()))
    reply = await asker.ask("rooms")
    assert (reply["rooms"], reply["online"]) == ([], 6)


@pytest.mark.parametrize(("opening", "hosts"), [("race public", ["Ann", "Bo", "Cy"]), ("race", ["Ann"] * 3)])
async def test_a_silent_host_of_a_public_room_hands_over(world, opening, hosts):
    _, ann, *_ = await room_of(world, opening, "Ann", "Bo", "Cy")
    world.clock.advance(100)
    await ann.ask("look")
    seen = []
    for seconds in 119, 1, 120:
        world.clock.advance(seconds)
        seen.append(ann.room.shared_view().host)
    assert seen == hosts


async def test_but_not_during_a_round(world):
    _, _, bo = await racing(world, "Ann", "Bo", opening="race public expert limit 300")
    world.clock.advance(300 + 119)
    assert (await room(bo))["host"] == "Ann"
    world.clock.advance(1)
    assert (await room(bo))["host"] == "Bo"


async def test_end_gives_up_a_shared_board(world):
    _, ann = await room_of(world, "coop expert", "Ann")
    assert (await ann.ask("end"))["game"]["state"] == "lost" and await error(ann, "end") == "wrong_phase"
    assert await error(ann, "bot") == "not_a_race" and await error(ann, "start show") == "bad_argument"


async def test_a_name_goes_on_ignoring_after_a_reconnect(world):
    code, ann, bo = await room_of(world, "race", "Ann", "Bo")
    await bo.ask("ignore Ann")
    await bo.ask("leave")
    bo.drop()
    bo = await back(world, bo)
    await bo.ask(f"join {code}")
    await ann.ask("say psst")
    assert "psst" not in bo.pushed()


async def test_a_kick_follows_a_guest_who_takes_a_name_and_reconnects(world):
    code, ann, guest = await room_of(world, "race", "Ann", None)
    await ann.ask("kick guest1")
    guest.key = (await guest.ask("name Bo"))["key"]
    guest.drop()
    assert await error(await back(world, guest), f"join {code}") == "kicked"


async def test_someone_who_speaks_and_runs_can_still_be_muted(world):
    code, ann, bo = await room_of(world, "race", "Ann", "Bo")
    await bo.send("say rubbish\nleave")
    assert (await ann.ask("mute Bo"))["ok"] and "rubbish" not in ann.pushed()
    await bo.ask(f"join {code}")
    assert await error(bo, "say more") == "muted"
