"""A restart keeps every room and ticket."""

import json
from contextlib import closing
from random import Random

import pytest

from server.ops.restarts import restore_and_start_journal, stop_journal_and_rooms
from server.play.events.base import DisconnectReason, Goodbye
from server.play.players.tokens import hash_key_or_ticket, normalise_token
from server.store import maintenance, schema
from server.store.checkpoints import encode_snapshot
from tests.play.test_lessons import safe_cell
from tests.support.clock import FakeClock
from tests.support.process import ROOT

from .helpers import back, error, lose, open_one, players, racing, results, room, room_of, with_ticket
from .test_computers import slow_win

FIRST_FORMAT = ROOT / "tests/data/rooms-version-1.json"


@pytest.fixture
def restart(make_world, tmp_path):
    async def stop_and_start(old=None, terminals=(), seconds=300):
        clock = FakeClock()
        if old:
            stop_journal_and_rooms(old.hub)
            for terminal in terminals:
                terminal.hang_up(Goodbye(DisconnectReason.SHUTDOWN))
            old.clock.advance(1)
            await old.store.close()
            clock.time = old.clock.time + seconds - 1
        world = make_world(data=tmp_path / "data", clock=clock)
        await restore_and_start_journal(world.hub, world.store)
        return world

    return stop_and_start


async def seen_by(bot):
    reply = await bot.ask("look")
    return reply["game"], reply["room"]


@pytest.mark.parametrize(
    "opening", ["race expert rounds 2 limit 40 show lives 2", "coop expert", "quick expert"]
)
@pytest.mark.parametrize("seed", range(4))
async def test_everyone_sees_what_they_saw(restart, opening, seed):
    world, random = await restart(), Random(seed)
    _, ann, guest = await room_of(world, opening, "Ann", None)
    await with_ticket(guest)
    await ann.send("bot hard\nlock\nstart")
    for _ in range(4):
        for _ in range(random.randrange(4)):
            racer = random.choice([ann, guest])
            if racer.room.round.is_playing(racer.session.activity.member):
                await random.choice([open_one, open_one, lose])(racer)
            else:
                await ann.ask("start")
            world.clock.advance(random.choice([0, 1, 4, 20]))
        before = [await seen_by(each) for each in (ann, guest)]
        world = await restart(world, [ann, guest])
        guest, ann = await back(world, guest), await back(world, ann)
        after = [await seen_by(each) for each in (ann, guest)]
        if opening.startswith("quick") and before[0][1]["state"] == "over":  # the rest begins again
            for _, state in before + after:
                del state["seconds_left"]
        assert after == before


async def test_the_clocks_and_the_computers_go_on(restart):
    world = await restart()
    _, ann = await room_of(world, "race expert limit 50", "Ann")
    await ann.send("bot hard\nstart")
    world.clock.advance(13)
    before = await players(ann, "opened")
    world = await restart(world, [ann])
    world.clock.advance(39)
    ann = await back(world, ann)
    assert (await room(ann))["state"] == "playing" and await players(ann, "opened") != before
    world.clock.advance(1)
    assert (await room(ann))["state"] == "over"
    assert [game["seconds"] for game in (await ann.ask("history"))["history"]] == [50]


async def test_a_countdown_deals_a_board_to_those_who_are_still_redialling(restart):
    world = await restart()
    _, ann = await room_of(world, "race expert", "Ann")
    await ann.ask("start")
    world = await restart(world, [ann])
    world.clock.advance(10)
    assert (await seen_by(await back(world, ann)))[0]["state"] == "playing"


async def test_a_ghost_goes_on_from_where_it_was(restart):
    world = await restart()
    (record, opened), bo = await slow_win(world), await world.bot("Bo")
    await bo.ask(f"ghost {record}")
    world.clock.advance(3 + 5.5)
    world = await restart(world, [bo])
    bo = await back(world, bo)
    world.clock.advance(len(opened))
    assert [(each["name"], each["seconds"]) for each in (await room(bo))["results"]] == [
        ("Ann[ghost]", len(opened))
    ]


async def test_sanctions_secrets_and_results_hold(restart):
    world = await restart()
    code, ann, bo, muted, gone = await racing(world, "Ann", "Bo", None, None)
    await ann.ask("mute guest1")
    await with_ticket(muted)
    await bo.clear()
    record = bo.run.record_id
    await ann.ask("kick Bo")
    world = await restart(world, [ann, bo, muted, gone])
    ann, bo, muted = [await back(world, each) for each in (ann, bo, muted)]
    assert await error(bo, f"join {code}") == "kicked" and await error(muted, "say hi") == "muted"
    assert await error(ann, f"replay {record}") == "secret"
    await ann.ask("end")
    assert await results(ann) == {"Bo": 1, "Ann": 2, "guest1": 2, "guest2": 2}


async def test_a_ticket_keeps_its_game_and_history_and_is_stored_only_as_a_hash(restart, tmp_path):
    world = await restart()
    guest = await with_ticket(await world.bot())
    await guest.send("play 5x5-e5-22\na2\nplay expert\nh15")
    rows = (await seen_by(guest))[0]["rows"]
    world = await restart(world, [guest])
    stored = b"".join(path.read_bytes() for path in tmp_path.iterdir())
    assert guest.key.encode() not in stored and normalise_token(guest.key).encode() not in stored
    guest = await back(world, guest)
    assert (await seen_by(guest))[0]["rows"] == rows and len((await guest.ask("history"))["history"]) == 1


@pytest.mark.parametrize("name", ["Ann", None])
async def test_the_next_lesson_and_the_puzzle_streak_are_kept(restart, name):
    world = await restart()
    learner = await world.bot(name) if name else await with_ticket(await world.bot())
    await learner.send("learn\na1 e6")
    await learner.ask(safe_cell(await learner.ask("puzzle")))
    learner = await back(await restart(world, [learner]), learner)
    assert (await learner.ask("learn"))["lesson"]["number"] == 2
    assert (await learner.ask("puzzle"))["puzzle"]["streak"] == 1


@pytest.mark.parametrize(("seconds", "kept"), [(600, True), (601, False)])
async def test_a_room_outlasts_ten_minutes_of_outage_and_is_deleted_as_it_ends(restart, seconds, kept):
    world = await restart()
    code, ann = await room_of(world, "coop", "Ann")
    world = await restart(world, [ann], seconds)
    await world.store.flush()
    assert (code in world.rooms) == kept and list((await world.store.read_rooms_and_tickets()).rooms) == list(
        world.rooms
    )
    world.clock.advance(601)
    await world.store.flush()
    assert not (world.rooms or world.clock.pending() or (await world.store.read_rooms_and_tickets()).rooms)


async def resumed_from(world, rooms):
    saved = json.loads(FIRST_FORMAT.read_text())
    guests = {hash_key_or_ticket(saved["ticket"]): json.dumps(saved["guest"]), b"damaged": "{}"}
    with closing(schema.connect_and_migrate(world.store.path, 1)) as database:
        for table, texts in ("saved_rooms", rooms(saved["room"])), ("saved_guests", guests):
            rows = [(key, world.clock.now(), text) for key, text in texts.items()]
            database.executemany(f"INSERT INTO {table} VALUES (?, ?, ?, 0)", rows)
    await restore_and_start_journal(world.hub, world.store)
    return await (await world.bot()).ask(f"login {saved['ticket']}")


async def test_the_first_format_is_still_read(restart):
    reply = await resumed_from(await restart(), lambda saved: {"AAAAAA": json.dumps(saved)})
    assert (reply["room"]["round"], reply["room"]["host"], reply["game"]["state"]) == (2, "guest1", "playing")


async def test_a_room_that_cannot_be_read_is_logged_and_skipped(restart, caplog):
    def rooms(saved):
        spoilt = {key: json.dumps({each: saved[each] for each in saved if each != key}) for key in saved}
        spoilt |= {"text": "{", "list": "[]", "wrong": json.dumps(saved | {"round": {"runs": [[99, {}]]}})}
        return spoilt | {"ZZZZZZ": json.dumps(saved)}

    world = await restart()
    assert (await resumed_from(world, rooms))["room"]["code"] == "ZZZZZZ" and list(world.rooms) == ["ZZZZZZ"]
    assert "skipped a saved room wrong" in caplog.text and "skipped a saved ticket" in caplog.text


async def test_nothing_more_happens_in_a_room_that_has_been_saved(restart):
    world = await restart()
    _, ann, bo = await room_of(world, "quick expert", "Ann", "Bo")
    world.clock.advance(3)
    await lose(bo)
    stopped, world = world, await restart(world, [ann, bo])
    assert not stopped.clock.pending()
    assert (await (await back(world, ann)).ask("history"))["history"] == []


async def test_a_forgotten_name_is_not_saved_again_with_its_room(restart):
    world = await restart()
    code, bo, zeb = await racing(world, "Bo", "Zebulon", opening="race rounds 1")
    await zeb.clear()
    await bo.ask("end")
    await zeb.ask("forget Zebulon")
    assert await results(bo) == {"guest1": 1, "Bo": 2}
    assert "zebulon" not in encode_snapshot(world.rooms[code].snapshot()).lower()


async def test_a_name_that_is_removed_during_a_stop_does_not_come_back(restart, tmp_path):
    world = await restart()
    _, bo, rude = await racing(world, "Bo", "Rude")
    maintenance.remove_name(str(tmp_path / "data"), "rude")
    bo = await back(await restart(world, [bo, rude]), bo)
    assert "Rude" not in json.dumps(await room(bo))
