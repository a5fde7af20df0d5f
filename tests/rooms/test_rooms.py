import json
import re

import pytest

from server.frontends.words import event_as_text
from server.play.events.games import MovesExplained
from server.play.session import Sessions
from server.rooms.feed import CHAT_AT_ONCE
from server.rooms.roster import MOST_SEATS

from .helpers import places, racing, room, room_of

HOW_TO_MOVE = event_as_text(MovesExplained())


async def test_opening_a_room_shows_what_to_send_a_friend(world):
    text = await world.connect().send("race")
    assert re.search(r"nc mines\.example 4000 .*join [2-9A-HJKMNP-Z]{6}\n", text)


async def test_racers_get_one_board_after_a_countdown(world):
    _, ann, bo = await room_of(world, "race expert", "Ann", None)
    assert not (await bo.ask("start"))["ok"] and (await room(bo))["state"] == "waiting"
    await ann.ask("start")
    world.clock.advance(2.9)
    reply = await bo.ask("a1")
    assert (reply["ok"], reply["game"], reply["room"]["state"]) == (False, None, "countdown")
    assert not (await ann.ask("start"))["ok"]
    world.clock.advance(0.1)
    [first], [second] = ann.events(), bo.events()
    assert first["game"] == second["game"] and "0" in "".join(first["game"]["rows"])
    assert ann.mines() == bo.mines() and "ok" not in first and first["event"] == "room"
    assert not (await ann.ask("hint"))["ok"] and not (await ann.ask("odds"))["ok"]


async def test_nothing_gives_away_a_racers_cells_or_the_code_before_the_end(world):
    code, ann, bo, cy = await racing(world, "Ann", "Bo", "Cy")
    watcher, reader, late = await world.bot(), world.connect(), await world.bot()
    seen = [
        await watcher.send(f"watch {code}"),
        await reader.send(f"watch {code}"),
        await late.send(f"join {code}"),
    ]
    opening = (await cy.ask("look"))["game"]["rows"]
    own = [await ann.clear(), await bo.send(bo.mines()[0])]
    for terminal in (watcher, reader, late, cy):
        seen += [terminal.pushed(), await terminal.send("look")]
    assert not any("30x16-" in text for text in own + seen)
    assert not re.findall(r"\b[a-p]\d{1,2}\b", "".join(seen).replace(HOW_TO_MOVE, "").replace("\\n", " "))
    assert "".join(json.loads(own[1])["game"]["rows"]).count("*") == 1
    assert (await cy.ask("look"))["game"]["rows"] == opening
    assert (await watcher.ask("look"))["game"] is (await late.ask("look"))["game"] is None
    await cy.ask(cy.mines()[0])
    game = (await bo.ask("look"))["game"]
    assert "".join(game["rows"]).count("*") == 99 and game["code"] in reader.pushed()


async def test_finishers_are_placed_at_once_and_the_rest_by_cells_opened(world):
    _, ann, bo, cy, di, ed = await racing(world, "Ann", "Bo", "Cy", "Di", "Ed")
    await bo.clear()
    await ed.ask(ed.safe_cells()[0])
    await ann.ask(ann.mines()[0])
    assert await places(ann) == {"Bo": 1, "Ann": None, "Cy": None, "Di": None, "Ed": None}
    for racer in (cy, di, ed):
        await racer.ask(racer.mines()[0])
    assert await places(ann) == {"Bo": 1, "Ed": 2, "Ann": 3, "Cy": 3, "Di": 3}
    assert (await room(ann))["state"] == "over"


async def test_a_mine_that_leaves_a_life_shows_and_play_goes_on(world):
    _, ann = await racing(world, "Ann", opening="race lives 2 expert")
    game = (await ann.ask(ann.mines()[0]))["game"]
    assert (game["state"], game["lives"], "".join(game["rows"]).count("*")) == ("playing", 1, 1)


async def test_a_rematch_ends_the_round_and_seats_latecomers(world):
    code, ann = await racing(world, "Ann")
    first, late = ann.mines(), await world.bot("Bo")
    await late.ask(f"join {code}")
    assert "next round" in (await late.ask("a1"))["text"]
    await ann.ask("start")
    assert "Round over: 1st Ann" in late.pushed()
    world.clock.advance(3)
    assert late.mines() == ann.mines() != first and await places(ann) == {"Ann": None, "Bo": None}


async def test_dropping_in_the_countdown(world):
    _, guest, bo, cy = await room_of(world, "race expert", None, "Bo", "Cy")
    await guest.ask("start")
    guest.drop()
    cy.drop()
    world.clock.advance(3)
    assert (await room(bo))["host"] == "Bo" and await places(bo) == {"Bo": None, "Cy": None}
    await bo.clear()
    assert await places(bo) == {"Bo": 1, "Cy": None}


async def test_the_longest_seated_takes_over_and_a_kept_seat_is_not_the_hosting(world):
    _, ann, bo, cy = await room_of(world, "coop", "Ann", "Bo", "Cy")
    await ann.ask("quit")
    back = await world.bot()
    assert (await back.ask(f"login {ann.key}"))["room"]["host"] == "Bo"
    await bo.ask("leave")
    assert (await room(cy))["host"] == "Ann" and list(await places(cy)) == ["Ann", "Cy"]


async def test_logging_in_elsewhere_does_not_end_the_race(world):
    _, ann = await racing(world, "Ann")
    before = await ann.ask(ann.safe_cells()[0])
    after = await (await world.bot()).ask(f"login {ann.key}")
    assert (after["game"], after["room"]) == (before["game"], before["room"]) and ann.closed


async def test_a_deserted_room_is_freed(world):
    _, guest = await room_of(world, "race", None)
    await guest.ask("start")
    guest.drop()
    assert not world.rooms and not world.clock.pending()
    code, ann = await room_of(world, "coop", "Ann")
    ann.drop()
    world.clock.advance(599)
    visitor = await world.bot()
    assert (await visitor.ask(f"join {code}"))["room"]["host"] == "guest1"
    world.clock.advance(599)
    await visitor.ask("leave")
    world.clock.advance(599)
    assert code in world.rooms
    world.clock.advance(1)
    assert not world.rooms and not world.hub.singleton(Sessions).by_player
    assert (await visitor.ask(f"login {ann.key}"))["room"] is None


async def test_a_full_room_or_a_wrong_code_leaves_the_player_in_their_game(world):
    code, *_ = await room_of(world, "coop", *[None] * MOST_SEATS)
    bot = await world.bot()
    await bot.ask("play expert")
    for line, cause in ((f"join {code}", "full"), ("join AAAAA2", "no room")):
        reply = await bot.ask(line)
        assert not reply["ok"] and cause in reply["text"] and reply["game"]["mines"] == 99
    assert (await bot.ask(f"watch {code}"))["game"]["mines"] == 10
    assert not (await bot.ask("a1"))["ok"]


async def test_a_kick_bars_the_name_and_the_connection(world):
    code, ann, bo, cy = await room_of(world, "coop", "Ann", "Bo", "Cy")
    watcher = await world.bot()
    await watcher.ask(f"watch {code}")
    cy.drop()
    assert not (await bo.ask("kick Ann"))["ok"] and not (await ann.ask("kick Ann"))["ok"]
    for name in ("BO", "cy", "guest1"):
        assert (await ann.ask(f"kick {name}"))["ok"]
    [event] = bo.events()
    assert event["room"] is None and "removed you" in event["text"]
    await watcher.ask("name Dee")
    again = await world.bot()
    assert (await again.ask(f"login {cy.key}"))["room"] is None
    for barred in (bo, watcher, again):
        assert not (await barred.ask(f"join {code}"))["ok"] and not (await barred.ask(f"watch {code}"))["ok"]


async def test_two_who_hit_one_mine_lose_one_life(world):
    _, ann, bo, cy = await room_of(world, "coop expert", "Ann", "Bo", "Cy")
    mine = ann.mines()[0]
    assert [(await bot.ask(mine))["game"]["lives"] for bot in (ann, bo)] == [2, 2]
    for bot in (bo, cy):
        assert [event["text"] for event in bot.events()] == [f"Ann hit a mine at {mine}: 2 lives left."]


async def test_coop_credits_each_player_and_can_be_played_again(world):
    _, ann, bo = await room_of(world, "coop expert", "Ann", "Bo")
    hidden = len(ann.safe_cells())
    await bo.ask(bo.safe_cells()[0])
    by_bo = hidden - len(ann.safe_cells())
    end = json.loads(await ann.clear())
    assert {p["name"]: p["opened"] for p in end["room"]["players"]} == {"Ann": hidden - by_bo, "Bo": by_bo}
    assert (end["room"]["state"], end["game"]["state"], end["game"]["ranked"]) == ("over", "won", False)
    assert (await ann.ask("start"))["game"]["state"] == "playing"


async def test_in_lines_news_is_short_and_the_board_waits_for_a_lull(world):
    code, ann = await room_of(world, "coop expert", "Ann")
    reader = world.connect()
    await reader.send(f"join {code}")
    for mine in ann.mines()[:3]:
        await ann.ask(f"f {mine}")
        assert reader.pushed() == f"\n* Ann flagged {mine}.\n> "
        world.clock.advance(1.5)
    for mine in ann.mines()[3:40]:
        await ann.ask(f"f {mine}")
    assert len(reader.pushed()) < 80
    world.clock.advance(2)
    assert reader.pushed().count("F ") == 40


async def test_nothing_crosses_between_rooms_or_into_the_original_games(world):
    code, ann = await room_of(world, "coop", "Ann")
    _, stranger = await room_of(world, "coop", "Bo")
    leavers = [world.connect(), world.connect()]
    for leaver, game in zip(leavers, ("marks", "dig"), strict=True):
        await leaver.send(f"join {code}")
        await ann.ask("say before")
        await leaver.send(f"play {game}")
    await ann.ask("say after")
    world.clock.advance(10)
    assert [terminal.pushed() for terminal in (stranger, *leavers)] == ["", "", ""]


@pytest.mark.parametrize(
    "sneaky", ["\x1b[2J", "\x07", "\x9b", "\u202e", "\u2066", "\u2028", "\x85", "\x0b", "\0"]
)
async def test_chat_stays_text(world, sneaky):
    _, ann, bo = await room_of(world, "race", "Ann", "Bo")
    await ann.ask(f"SAY Good{sneaky} Luck 👩‍🚀")
    assert [(event["event"], event["text"]) for event in bo.events()] == [("say", "<Ann> Good Luck 👩‍🚀")]


async def test_chat_is_limited_in_length_and_rate(world):
    _, ann, bo = await room_of(world, "race", "Ann", "Bo")
    lines = ["x" * 201, *["é" * 200] * 6]
    assert [(await ann.ask(f"say {line}"))["ok"] for line in lines] == [False, *[True] * 5, False]
    assert len(bo.events()) == 5
    world.clock.advance(5)
    assert (await ann.ask("say again"))["ok"]


async def test_a_burst_of_chat_arrives_in_parts_and_crowds_out_no_event(world):
    _, ann, reader, *talkers = await room_of(world, "coop expert", *[None] * 42)
    await ann.ask(ann.mines()[0])
    for number, talker in enumerate(talkers * 5):
        await talker.ask(f"say {number}")
    pushes = list(iter(reader.events, []))
    said = [event["text"].split()[1] for events in pushes for event in events if event["event"] == "say"]
    assert said == list(map(str, range(200))) and max(map(len, pushes)) == CHAT_AT_ONCE + 1
    assert "hit a mine" in pushes[0][-1]["text"]


async def test_in_lines_only_a_changed_board_is_shown_again_and_never_too_late(world):
    code, ann = await room_of(world, "coop expert", "Ann")
    reader = world.connect()
    await reader.send(f"join {code}")
    await ann.ask("say hello")
    assert reader.pushed() == "\n<Ann> hello\n> "
    world.clock.advance(10)
    assert not reader.pushed()
    boards = []
    for mine in ann.mines()[:8]:
        await ann.ask(f"f {mine}")
        boards.append("Mines left" in reader.pushed())
        world.clock.advance(1)
    assert boards == [False] * 6 + [True, False]
    assert f"join {code}" in await reader.send("look")


async def test_a_guest_who_takes_a_name_or_logs_in_keeps_their_seat(world):
    ann = await world.bot("Ann")
    await ann.ask("play")
    _, host, guest = await room_of(world, "race", None, None)
    assert (await host.ask(f"login {ann.key}"))["room"]["host"] == "Ann"
    await guest.ask("name Bo")
    assert list(await places(host)) == ["Ann", "Bo"]


async def test_logging_in_is_no_way_past_a_kick(world):
    code, ann, bo, cy, guest = await room_of(world, "coop", "Ann", "Bo", "Cy", None)
    bo.drop()
    await ann.ask("kick Cy")
    assert not (await cy.ask(f"login {bo.key}"))["ok"]
    reply = await guest.ask(f"login {cy.key}")
    assert reply["room"] is None and f"You left room {code}" in reply["text"]


async def test_a_round_that_is_cut_short_names_every_place(world):
    _, host, *others = await racing(world, *[None] * 6)
    await host.ask("start")
    assert "and 1st guest6 (a program)." in others[0].pushed()


async def test_progress_counts_from_the_opening(world):
    racer = world.connect()
    await racer.send("race expert\nstart")
    world.clock.advance(3)
    assert re.search(r"guest1 ─+ +0%", await racer.send("look"))


async def test_a_board_that_its_opening_wins_says_so(world):
    assert "Cleared" in await world.connect().send("coop 5x5/16")


async def test_watchers_are_limited(world, monkeypatch):
    monkeypatch.setattr("server.rooms.roster.MOST_WATCHERS", 1)
    code, _ = await room_of(world, "race", None)
    assert [(await (await world.bot()).ask(f"watch {code}"))["ok"] for _ in range(2)] == [True, False]
