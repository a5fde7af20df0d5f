"""Stored matches and leagues through their commands, and what else a host of a match needs."""

import pytest

from server.frontends.room_text import room_options_text
from server.play import room_forms
from server.play.message import FormFieldKind

from .helpers import back, error, lose, open_one, players, racing, room, room_of, with_ticket


async def play_round(world, host, *finishers, line="start"):
    """Run a round that the `finishers` clear in order, and return the match's id."""
    assert (await host.ask(line))["ok"]
    world.clock.advance(3)
    for racer in finishers:
        await racer.clear()
    await host.ask("end")
    return (await room(host))["match"]


async def table(bot, match_id="", field="table"):
    rows = (await bot.ask(f"results {match_id}"))["match"][field]
    return rows and [(row["name"], row["points"]) for row in rows]


async def listed(bot):
    return [(each["id"], each["place"]) for each in (await bot.ask("results all"))["matches"]]


async def test_a_match_is_stored_as_each_round_is_scored(world):
    code, ann, bo = await room_of(world, "race rounds 2", "Ann", "Bo")
    assert (await room(ann))["match"] is None and await error(ann, "results") == "no_record"
    match_id = await play_round(world, ann, bo)
    cy = await world.bot("Cy")
    await cy.ask(f"join {code}")
    reply = await cy.ask("results")
    assert reply["room"]["code"] == code
    assert (reply["match"]["id"], reply["match"]["rounds"], reply["match"]["over"]) == (match_id, 1, False)
    assert await play_round(world, ann, cy, ann) == match_id
    assert (await (await world.bot()).ask(f"results {match_id}"))["match"] == {
        "id": match_id,
        "rounds": 2,
        "over": True,
        "league": None,
        "table": [
            {"place": 1, "name": "Cy", "points": 3, "rounds": [None, 3]},
            {"place": 2, "name": "Bo", "points": 2, "rounds": [2, 0]},
            {"place": 2, "name": "Ann", "points": 2, "rounds": [0, 2]},
        ],
    }


async def test_a_room_without_rounds_stores_nothing(world):
    _, ann = await room_of(world, "race", "Ann")
    assert await play_round(world, ann, ann) is None and await listed(ann) == []


LINK = "http://mines.example/m/{id}"
PASTED_IDS = ["{id}.", "{lower}", "Match {id},", LINK, "/m/{id}.csv", f'"{LINK}.csv".', f"{LINK}.csv?utm_a=b"]


@pytest.mark.parametrize("pasted", PASTED_IDS)
async def test_an_id_is_read_however_it_was_pasted(world, pasted):
    _, ann = await room_of(world, "race rounds 1", "Ann")
    match_id = await play_round(world, ann, ann)
    typed = pasted.format(id=match_id, lower=match_id.lower())
    for line in f"results {typed}", f"results CSV {typed}", f"results {typed},csv", f"results {typed} as csv":
        reply = await ann.ask(line)
        assert reply["match"]["id"] == match_id and ("csv" in reply) is (line != f"results {typed}")
    for line in f"race 1 round after {typed}", f"Race, After: {typed} 1 round":
        assert (await ann.ask(line))["ok"]
        assert await table(ann, await play_round(world, ann, ann), "league") == [("Ann", 2)]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (LINK.format(id="33X46779"), "results 33X46779"),
        (LINK.format(id="33X46779.csv"), "results 33X46779"),
        ("league", "results"),
        ("matches", "results all"),
        ("ratings", "scores rating"),
    ],
)
async def test_a_link_or_a_subject_on_its_own_leads_to_its_command(world, typed, meant):
    assert f"Did you mean {meant}?" in (await (await world.bot()).ask(typed))["text"]


async def test_a_kick_takes_a_racer_out_of_the_match_unless_it_is_over(world):
    _, ann, bo, cy = await room_of(world, "race rounds 2", "Ann", "Bo", "Cy")
    match_id = await play_round(world, ann, bo, cy)
    await ann.ask("kick Bo")
    assert await table(ann) == [("Cy", 2), ("Ann", 0)] and await listed(bo) == []
    await play_round(world, ann, cy)
    await ann.ask("kick Cy")
    assert await table(ann, match_id) == [("Cy", 4), ("Ann", 0)] and (await room(ann))["winners"] == ["Cy"]


async def test_a_kick_costs_a_member_of_a_league_only_this_matchs_points(world):
    _, ann, bo = await room_of(world, "race rounds 1", "Ann", "Bo")
    first = await play_round(world, ann, bo)
    await play_round(world, ann, bo, line=f"start rounds 2 after {first}")
    assert await table(ann, field="league") == [("Bo", 4), ("Ann", 0)]
    await ann.ask("kick Bo")
    assert await table(ann) == [("Ann", 0)] and await table(ann, field="league") == [("Bo", 2), ("Ann", 0)]


async def test_an_id_that_looks_like_a_size_continues_a_league(world, monkeypatch):
    monkeypatch.setattr("server.rooms.match.new_record_id", lambda: "33X46779")
    _, ann = await room_of(world, "race rounds 1", "Ann")
    await play_round(world, ann, ann)
    assert (await ann.ask("race after 33x46779, 2 rounds"))["room"]["level"] == "9x9/10"
    assert "in a league" in room_options_text(ann.room.shared_view())


async def test_what_is_no_match_is_refused(world):
    ann = await world.bot("Ann")
    for line in ("results", "results csv", "results 33X46779", "results '; --x\x7f", "race rounds 2 after é"):
        assert await error(ann, line) in ("no_record", "bad_argument", "bad_line") and not world.rooms
    assert await error(ann, "results 33X46779") == await error(ann, "race rounds 2 after é") == "no_record"
    assert await error(ann, "results all csv") == "bad_argument"


async def test_an_abandoned_match_keeps_its_rounds_and_can_be_continued(world):
    _, ann, bo = await room_of(world, "race rounds 5", "Ann", "Bo")
    match_id = await play_round(world, ann, bo)
    assert await error(await world.bot(), f"race rounds 1 after {match_id}") == "wrong_phase"
    for racer in ann, bo:
        await racer.ask("leave")
    match = (await bo.ask("results"))["match"]
    assert (match["id"], match["rounds"], match["over"]) == (match_id, 1, True)
    await ann.ask(f"race rounds 1 after {match_id}")
    await play_round(world, ann, ann)
    assert await table(ann, field="league") == [("Bo", 2), ("Ann", 1)]


async def test_a_league_has_only_names_and_goes_on_in_its_room(world):
    _, ann, guest = await room_of(world, "race rounds 1", "Ann", None)
    await ann.ask("bot easy")
    first = await play_round(world, ann, guest, ann)
    second = await play_round(world, ann, ann, line=f"start rounds 1 after {first}")
    third = await play_round(world, ann, ann, line="again")
    leagues = [await table(ann, each, "league") for each in (first, second, third)]
    assert leagues == [None, [("Ann", 5)], [("Ann", 8)]]


async def test_a_guest_who_takes_a_name_at_the_podium_is_in_the_league(world):
    _, ann, guest = await room_of(world, "race rounds 1", "Ann", None)
    first = await play_round(world, ann, guest, ann)
    await guest.ask("name Bo")
    await ann.ask("name Other")  # This is a separate player, who did not race.
    assert await table(ann) == [("Bo", 2), ("Ann", 1)] and (await room(ann))["winners"] == ["Bo"]
    await play_round(world, ann, line=f"start after {first}")
    assert await table(ann, field="league") == [("Bo", 2), ("Ann", 1), ("Other", 0)]


async def test_results_all_has_what_you_opened_or_raced_in_newest_first(world):
    _, teacher, guest = await room_of(world, "race rounds 1", "Teacher", None)
    await teacher.ask("watch")
    ids = [await play_round(world, teacher, guest) for _ in range(21)]
    assert await listed(teacher) == [(each, None) for each in ids[:0:-1]]
    assert (await teacher.ask("results all"))["matches"][0]["ended"] == pytest.approx(world.clock.wall_time())
    await guest.ask("leave")
    assert await listed(guest) == [(each, 1) for each in ids[:0:-1]]
    await guest.ask("name Bo")
    assert await listed(guest) == [(each, 1) for each in ids[:0:-1]]
    await guest.ask("logout")
    assert await listed(guest) == []


async def test_a_guest_who_leaves_and_takes_a_name_keeps_a_match_that_goes_on(world):
    _, guest, ann = await room_of(world, "race rounds 2", None, "Ann")
    match_id = await play_round(world, guest, guest)
    await guest.ask("leave")
    await guest.ask("name Bo")
    await play_round(world, ann)
    assert await listed(guest) == [(match_id, 1)] and await table(guest) == [("guest1", 2), ("Ann", 0)]


async def test_a_stored_ghost_follows_its_owners_name_and_is_not_their_match(world):
    _, ann = await room_of(world, "race", "Ann")
    await play_round(world, ann, ann)
    bo = await world.bot("Bo")
    await bo.ask(f"ghost {ann.run.record_id}")
    world.clock.advance(3)
    match_id = await play_round(world, bo, bo, line="start rounds 1")
    await bo.ask("leave")
    await ann.ask("rename Anna")
    assert dict(await table(bo, match_id)).keys() == {"Bo", "Anna[ghost]"} and await listed(ann) == []
    await ann.ask("forget Anna")
    assert dict(await table(bo, match_id)).keys() == {"Bo", "a guest[ghost]"}


@pytest.mark.parametrize(("line", "name"), [("look", "guest1"), ("name Bo", "Bo")])
async def test_a_guest_gets_their_own_points_back_on_a_connection_that_another_guest_used(world, line, name):
    code, ann, winner, other = await room_of(world, "race rounds 2", "Ann", None, None)
    await play_round(world, ann, winner)
    ticket = (await winner.ask("ticket"))["ticket"]
    for guest in winner, other:
        await guest.ask("leave")
    await other.ask(f"login {ticket}")
    await other.ask(line)
    assert (await other.ask(f"join {code}"))["room"]["you"] == name
    assert (await players(other, "points"))[name] == 3


async def test_a_guests_matches_come_back_with_their_ticket(world):
    _, guest = await room_of(world, "race rounds 1", None)
    match_id = await play_round(world, await with_ticket(guest), guest)
    guest.drop()
    assert await listed(await back(world, guest)) == [(match_id, 1)]


async def test_start_rounds_begins_a_match_with_no_points_but_not_during_one(world):
    _, ann, bo = await room_of(world, "race", "Ann", "Bo")
    await play_round(world, ann, ann)
    started = (await ann.ask("start 2 rounds"))["room"]
    assert (started["round"], started["rounds"], started["match"]) == (1, 2, None)
    assert await players(ann, "points") == {"Ann": 0, "Bo": 0}
    for line in ("end", "start", "end"):
        world.clock.advance(3)
        before = await room(ann)
        assert await error(ann, "start rounds 3") == "wrong_phase" and await room(ann) == before
        await ann.ask(line)
    assert await error(bo, "start rounds 3") == "not_host"
    assert (await ann.ask("start rounds 3"))["room"]["rounds"] == 3


async def test_typed_start_in_the_last_round_stores_the_match_and_begins_another(world):
    _, ann, bo = await racing(world, "Ann", "Bo", opening="race rounds 1")
    await bo.clear()
    assert await error(ann, "again") == "game_in_play"
    assert (await ann.ask("start"))["room"]["match"] is None
    assert await table(ann) == [("Bo", 2), ("Ann", 0)]


async def test_the_forms_way_to_host_without_playing_is_two_commands(world):
    [follow_up] = [field for field in room_forms.OPEN_RACE.fields if field.kind is FormFieldKind.FOLLOW_UP]
    _, ann = await room_of(world, "race rounds 3", "Ann")
    state = (await ann.ask(follow_up.keyword))["room"]
    assert (state["host"], state["players"]) == ("Ann", [])


async def test_while_chat_is_off_only_the_host_may_talk(world):
    code, ann, bo = await room_of(world, "coop", "Ann", "Bo")
    assert await error(bo, "chat off") == "not_host" and await error(ann, "chat hello") == "bad_argument"
    assert (await room(bo))["chat"] is True
    await ann.ask("chat OFF.")
    assert [(event["room"]["chat"], "Chat is off" in event["text"]) for event in bo.events()] == [
        (False, True)
    ]
    await (watcher := await world.bot()).ask(f"watch {code}")
    assert [await error(bot, "say hi") for bot in (ann, bo, watcher)] == [None, "muted", "muted"]
    await ann.ask("mute Bo")
    await ann.ask("chat on")
    assert [await error(bot, "say hi") for bot in (bo, watcher)] == ["muted", None]


async def test_the_host_is_told_once_when_only_racers_who_have_made_no_move_are_left(world):
    _, ann, bo, cy, _ = await racing(world, "Ann", "Bo", "Cy", "Dee")
    await open_one(bo)
    await lose(ann)
    assert "no move" not in ann.pushed()
    await lose(bo)
    assert "Cy and Dee" in ann.pushed() and "no move" not in bo.pushed()
    await bo.ask("say hurry")
    assert "no move" not in ann.pushed()
    await open_one(cy)
    assert "no move" not in ann.pushed()
    await lose(cy)
    assert "Only Dee is left, and has made no move" in ann.pushed()


async def test_only_a_host_is_warned_to_keep_their_ticket_off_the_projector(world):
    host, pupil = world.connect(), world.connect()
    assert "projector" in await host.send("race rounds 3") and "projector" in await host.send("ticket")
    assert "projector" not in await pupil.send(f"join {host.room.code}") + await pupil.send("ticket")
