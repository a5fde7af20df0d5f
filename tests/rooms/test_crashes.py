"""A crash is a restart: rooms and tickets are saved as they change, together with their results."""

import asyncio
import sqlite3
from contextlib import closing
from random import Random

import pytest

from server.play.events.base import DisconnectReason, Goodbye
from server.play.persistence import journal
from server.play.persistence.archive import GameArchive
from server.play.persistence.journal import RoomAndTicketJournal
from server.play.persistence.record import GameRecord
from server.play.players import registry
from server.play.session import Sessions
from server.store import checkpoints, maintenance, schema, write_queue
from tests.store.files import sql
from tests.support.restarts import Restarts, let_time_pass

from .helpers import back, error, lose, open_one, players, racing, room, room_of, with_ticket


@pytest.fixture
def restarts(make_world, tmp_path):
    return Restarts(make_world, tmp_path)


@pytest.fixture
async def world(restarts):
    return await restarts.start()


async def seen_by(bot):
    reply = await bot.ask("look")
    return reply["game"], reply["room"]


async def history(bot):
    return (await bot.ask("history"))["history"]


def rows_of(world, table):
    return sql(world.store.path, f"SELECT * FROM {table}")


async def finish_games(guest, count):
    for _ in range(count):
        await guest.send("play 7x5-e4-22\na1 a7")


# Moves and clocks


@pytest.mark.parametrize("opening", ["race expert limit 400 lives 9", "coop expert lives 9", "quick expert"])
async def test_logged_moves_and_clocks_come_back(restarts, world, opening):
    random = Random(opening)
    _, ann, guest = await room_of(world, opening, "Ann", None)
    await with_ticket(guest)
    await ann.send("bot hard\nstart")
    await let_time_pass(world, 3)
    for _ in range(35):  # This is long enough for snapshots to be renewed.
        racer = random.choice([ann, guest])
        await open_one(racer)
        await racer.send(f"f {random.choice(racer.mines())}")
        await let_time_pass(world)
    assert 0 < len(rows_of(world, "saved_moves")) <= journal.OLDEST_LINE_SECONDS + 1
    before = [(await seen_by(each), list(each.run.log), each.run.turns) for each in (ann, guest)]
    world = await restarts.crash(world, 300)
    guest, ann = await back(world, guest), await back(world, ann)
    assert [(await seen_by(each), list(each.run.log), each.run.turns) for each in (ann, guest)] == before


async def test_a_move_or_a_message_does_not_save_its_room_or_ticket_again(world):
    _, ann, bo = await racing(world, "Ann", "Bo")
    guest = await with_ticket(await world.bot())
    await guest.send("play expert\nh15")
    await let_time_pass(world)
    before = rows_of(world, "saved_rooms"), rows_of(world, "saved_guests")
    for player in ann, bo, guest:
        await open_one(player)
    await ann.ask("say xylophone")
    await let_time_pass(world)
    assert (rows_of(world, "saved_rooms"), rows_of(world, "saved_guests")) == before
    await ann.ask("lock")
    await let_time_pass(world)
    with closing(sqlite3.connect(world.store.path)) as database:
        assert "xylophone" not in "".join(database.iterdump())


async def test_a_guests_game_outlasts_two_crashes_without_a_login_between(restarts, world):
    guest = await with_ticket(await world.bot())
    await guest.send("play expert\nh15")
    for _ in range(3):
        await let_time_pass(world)
        await open_one(guest)
    await let_time_pass(world)
    before = guest.run.visible_board().rows, list(guest.run.log)
    for _ in range(2):
        world = await restarts.crash(world)
        await let_time_pass(world)
    guest = await back(world, guest)
    assert (guest.run.visible_board().rows, list(guest.run.log)) == before


async def test_old_snapshots_are_renewed_a_few_at_a_time(world, monkeypatch):
    monkeypatch.setattr(journal, "RENEWAL_CHECKPOINTS", 3)
    hosts = [(await room_of(world, "coop expert", None))[1] for _ in range(3)]
    await let_time_pass(world)
    for host in hosts:
        await open_one(host)
    for _ in range(int(journal.OLDEST_LINE_SECONDS) + 5):
        await let_time_pass(world)
    assert len(sql(world.store.path, "SELECT DISTINCT checkpoint FROM saved_rooms")) == 3
    assert not rows_of(world, "saved_moves")


async def test_a_flood_of_moves_is_saved_as_one_snapshot(restarts, world):
    guest = await with_ticket(await world.bot())
    await guest.send("play expert\nh15")
    await let_time_pass(world)
    mine = guest.mines()[0]
    await guest.send(f"f {mine}\nu {mine}\n" * journal.MOST_LOGGED_LINES + f"f {mine}")
    await let_time_pass(world)
    assert not rows_of(world, "saved_moves")
    assert (await back(await restarts.crash(world), guest)).game.flags == guest.game.flags != 0


@pytest.mark.parametrize(("outage", "kept"), [(600, True), (602, False)])
async def test_the_ten_minutes_count_from_the_crash_by_the_wall_clock(restarts, world, outage, kept):
    code, _ = await room_of(world, "race", "Ann")
    await let_time_pass(world, 900)
    world.clock.suspend(3600)
    await let_time_pass(world)
    world = await restarts.crash(world, outage)
    await world.store.flush()
    assert (code in world.rooms) == bool(rows_of(world, "saved_rooms")) == kept


async def test_what_has_ended_stays_ended_and_then_nothing_is_written(restarts, world):
    _, guest = await room_of(world, "coop", None)
    await finish_games(await with_ticket(guest), 1)
    await let_time_pass(world)
    await guest.ask("logout")
    await let_time_pass(world)
    heartbeat = rows_of(world, "heartbeat")
    await let_time_pass(world, 60)
    assert rows_of(world, "heartbeat") == heartbeat and not world.clock.pending()
    world = await restarts.crash(world)
    assert not (world.rooms or rows_of(world, "saved_guest_games") or world.clock.pending())
    assert await error(await world.bot(), f"login {guest.key}") == "wrong_key"


# A round's end


async def test_a_racers_result_is_never_saved_without_their_room(restarts, world):
    _, ann, bo = await racing(world, "Ann", "Bo")
    await let_time_pass(world)
    await ann.clear()
    world = await restarts.crash(world)
    ann, bo = await back(world, ann), await back(world, bo)
    assert await error(ann, "a1") == "not_playing"
    await lose(bo)
    assert [game["place"] for game in await history(ann)] == [1]
    assert await players(ann, "points") == {"Ann": 2, "Bo": 0}


async def test_nothing_shows_a_rounds_end_until_it_is_saved(world):
    code, ann, bo = await racing(world, "Ann", None, opening="race expert public limit 20")
    stranger, other = await world.bot(), await world.bot()
    await lose(ann)
    record = ann.run.record_id
    with closing(sqlite3.connect(world.store.path)) as locker:
        locker.execute("BEGIN IMMEDIATE")
        world.clock.advance(20)
        asked = [(bo, "look"), (stranger, f"watch {code}"), (other, "rooms")]
        replies = [asyncio.create_task(player.ask(line)) for player, line in asked]
        await asyncio.sleep(0.02)
        assert not any(reply.done() for reply in replies) and ann.events() == []
        assert '"over"' not in ann.frontend.farewell(Goodbye(DisconnectReason.IDLE, 1)).decode()
        assert record in world.hub.singleton(GameArchive)._concealed
    assert (await replies[0])["room"]["state"] == (await replies[1])["room"]["state"] == "over"
    assert (await replies[2])["rooms"][0]["state"] == ann.events()[-1]["room"]["state"] == "over"


async def test_a_rating_is_announced_once_it_is_saved_and_changes_once(restarts, world):
    ann = await world.person("Ann")
    await ann.send("quick")
    await let_time_pass(world, 3)
    await open_one(ann)
    told = await ann.send("leave")
    while world.rooms:
        world.clock.advance(0.01)
    assert "rating" not in (told + ann.pushed()).lower()
    await world.store.flush()
    assert "rating" in ann.pushed().lower()
    world = await restarts.crash(world)
    await let_time_pass(world, 700)
    assert (await (await back(world, ann)).ask("stats"))["stats"]["rating"]["rounds"] == 1


async def test_one_room_that_cannot_be_saved_costs_the_others_nothing(restarts, world, caplog):
    codes = [(await room_of(world, "coop", None))[0] for _ in range(3)]
    await let_time_pass(world)
    world.rooms[codes[0]].moderation.muted = None  # Its snapshot cannot be taken.
    world.rooms[codes[1]].moderation.locked = object()  # Its snapshot cannot be packed.
    for each in world.rooms.values():
        each.feed.mark_changed()
    await let_time_pass(world)
    assert all(f"room {code} cannot be saved" in caplog.text for code in codes[:2])
    assert not world.store.save_error and list((await restarts.crash(world)).rooms) == codes[2:]


async def test_a_stop_during_a_save_that_fails_loses_nothing(restarts, world):
    _, ann = await room_of(world, "coop expert", "Ann")
    await let_time_pass(world)
    await open_one(ann)
    before = ann.game.opened
    source = world.hub.singleton(RoomAndTicketJournal)
    world.clock.advance(1)
    failing = source.take_checkpoint()
    source.stop()
    source.finish_checkpoint(failing, saved=False)
    assert (await back(await restarts.stop(world, [ann]), ann)).game.opened == before


# A ticket's finished games


async def test_a_tickets_games_are_packed_once_and_unpacked_when_they_are_needed(
    restarts, world, monkeypatch
):
    calls = []
    pack, unpack = GameRecord.pack, GameRecord.unpack
    monkeypatch.setattr(GameRecord, "pack", lambda record: calls.append("pack") or pack(record))
    monkeypatch.setattr(GameRecord, "unpack", lambda *fields: calls.append("unpack") or unpack(*fields))
    guest = await with_ticket(await world.bot())
    for _ in range(23):
        await finish_games(guest, 1)
        await let_time_pass(world)
    before = await history(guest), (await guest.ask("stats"))["stats"]
    world = await restarts.stop(world, [guest])
    await let_time_pass(world)
    assert calls == ["pack"] * 23 and len(rows_of(world, "saved_guest_games")) == 20
    assert (await (await world.bot()).ask(f"replay {before[0][5]['id']}"))["ok"]
    guest = await back(world, guest)
    await let_time_pass(world)
    assert (await history(guest), (await guest.ask("stats"))["stats"]) == before
    assert calls.count("pack") == 23


async def test_a_race_that_ends_before_its_guest_is_back_follows_their_earlier_games(restarts, world):
    guest = await with_ticket(await world.bot())
    await finish_games(guest, 2)
    await guest.send("race expert limit 10\nstart")
    await let_time_pass(world, 3)
    for _ in range(2):
        world = await restarts.crash(world)
        await let_time_pass(world, 20)
    assert [game["state"] for game in await history(await back(world, guest))] == ["lost", "won", "won"]


async def test_a_tickets_oldest_records_go_when_they_take_too_much_room(restarts, world, monkeypatch):
    guest = await with_ticket(await world.bot())
    await finish_games(guest, 5)
    size = len(guest.session.state.history.entries[0].record.pack())
    monkeypatch.setattr(checkpoints, "MOST_RECORD_BYTES_A_TICKET", 3 * size)
    ids = [game["id"] for game in await history(guest)]
    guest = await back(await restarts.stop(world, [guest]), guest)
    assert [game["id"] for game in await history(guest)] == [*ids[:3], None, None]


@pytest.mark.parametrize("games", [0, 3])
async def test_a_name_ends_the_ticket_and_has_its_games_and_seat_at_once(restarts, world, games):
    guest = await with_ticket(await world.bot())
    await finish_games(guest, games)
    await guest.ask("coop")
    await let_time_pass(world)
    ticket, guest.key = guest.key, (await guest.ask("name Ann"))["key"]
    world = await restarts.crash(world)
    assert await error(await world.bot(), f"login {ticket}") == "wrong_key"
    ann = await back(world, guest)
    assert len(await history(ann)) == games and (await room(ann))["host"] == "Ann"


async def test_a_guest_who_leaves_a_race_and_then_takes_a_ticket_gets_their_place(restarts, world):
    _, ann, guest = await racing(world, "Ann", None)
    await guest.send("leave")
    await let_time_pass(world)
    await with_ticket(guest)
    await let_time_pass(world)
    world = await restarts.crash(world)
    await (await back(world, ann)).clear()
    assert [game["place"] for game in await history(await back(world, guest))] == [2]


async def test_a_guest_who_leaves_a_quick_round_and_then_takes_a_ticket_is_rated(restarts, world):
    ann, guest = await world.person("Ann"), world.connect()
    for each in ann, guest:
        await each.send("quick expert")
    await let_time_pass(world, 13)
    await open_one(guest)
    await guest.send("leave\njson")
    await let_time_pass(world)
    guest.key = guest.session.ticket()
    await let_time_pass(world)
    world = await restarts.crash(world)
    await let_time_pass(world, 60)
    assert (await (await back(world, guest)).ask("stats"))["stats"]["rating"]["rounds"] == 1


async def test_tickets_that_came_back_together_end_a_few_at_a_time(restarts, world, monkeypatch):
    for _ in range(8):
        await with_ticket(await world.bot())
    await let_time_pass(world)
    monkeypatch.setattr(registry, "MOST_ENDING_A_SECOND", 2)
    world = await restarts.crash(world)
    await let_time_pass(world, registry.TICKET_SECONDS - 1)
    left = []
    for _ in range(5):
        left.append(len(world.hub.singleton(Sessions).by_ticket))
        await let_time_pass(world)
    assert left == [8, 6, 4, 2, 0]


async def test_a_checkpoint_is_committed_with_all_its_results(world, monkeypatch):
    await racing(world, "Ann", "Bo", opening="race expert limit 20")
    monkeypatch.setattr(write_queue, "LARGEST_BATCH", 1)
    await let_time_pass(world)
    batches, commit = [], write_queue.WriteBatch.commit
    monkeypatch.setattr(
        write_queue.WriteBatch, "commit", lambda batch, file: batches.append(batch) or commit(batch, file)
    )
    await let_time_pass(world, 20)
    assert len(batches[0].writes) > 1 and all(batch.checkpoint for batch in batches if batch.writes)


# A replaced file


async def test_a_restore_keeps_the_games_of_a_guest_who_is_not_back_yet(restarts, world, tmp_path):
    guest, leaver = [await with_ticket(await world.bot()) for _ in range(2)]
    await let_time_pass(world)
    maintenance.back_up(world.store.path, str(tmp_path / "backup"))
    for each in guest, leaver:
        await finish_games(each, 2)
    world = await restarts.stop(world, [guest, leaver])
    leaver = await back(world, leaver)
    await let_time_pass(world)
    maintenance.restore(world.store.path, str(tmp_path / "backup"), server_format=schema.CURRENT_FORMAT)
    leaver.session.end()
    await world.hub.singleton(RoomAndTicketJournal).resave_if_file_replaced()
    assert len(rows_of(world, "saved_guest_games")) == 2
    assert len(await history(await back(world, guest))) == 2


async def test_a_restored_backup_gets_the_running_servers_rooms_and_not_its_own(restarts, world, tmp_path):
    _, ann = await room_of(world, "coop", "Ann")
    await let_time_pass(world)
    maintenance.back_up(world.store.path, str(tmp_path / "backup"))
    code = (await ann.ask("race"))["room"]["code"]
    guest = await with_ticket(await world.bot())
    await finish_games(guest, 2)
    await let_time_pass(world)
    maintenance.restore(world.store.path, str(tmp_path / "backup"), server_format=schema.CURRENT_FORMAT)
    assert not rows_of(world, "saved_rooms")
    await world.hub.singleton(RoomAndTicketJournal).resave_if_file_replaced()
    world = await restarts.crash(world)
    assert list(world.rooms) == [code] and len(await history(await back(world, guest))) == 2
