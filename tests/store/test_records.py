"""How large records are, which are kept, and that a forgotten name leaves none."""

import sqlite3
from contextlib import closing
from dataclasses import replace
from random import Random

import pytest

from server.engine.classic import MineLayout, Move, MoveKind
from server.engine.grid import cells_in
from server.engine.level import EXPERT
from server.engine.minefield import random_minefield
from server.play.move_log import MoveLog
from server.play.persistence.record import GameRecord
from server.play.players.tokens import hash_key_or_ticket
from server.store import datafile, records
from tests.support.sockets import eventually

from .files import all_bytes, claim, leave_stray_copies, sql, win


def longest_plain_expert_game():
    """A move on every cell, in no order, after a pause of up to five seconds."""
    random, log, seconds = Random(1), MoveLog(), 0
    field, cells = random_minefield(EXPERT.grid, EXPERT.mines, random), list(cells_in(EXPERT.grid.all_cells))
    for cell in random.sample(cells, len(cells)):
        seconds += random.uniform(0, 5)
        log.add_line(seconds, [Move(MoveKind.FLAG if field.is_mine(cell) else MoveKind.DIG, cell)])
    return GameRecord(
        "ID", "Bo", 1, EXPERT, MineLayout(field, 40), 3, True, False, True, seconds, 9.5, "2031-01-31", log
    )


RECORD = longest_plain_expert_game()


def test_an_expert_record_is_under_two_kib_and_comes_back_whole():
    packed = RECORD.pack()
    again = GameRecord.unpack("ID", "Bo", 1, packed)
    assert len(packed) < 2048 - 200  # with its row and its indexes
    assert vars(again) | {"log": list(again.log)} == vars(RECORD) | {"log": list(RECORD.log)}


@pytest.mark.parametrize(
    ("most_games", "most_records_worth", "kept"),
    [(3, 99, "bd789"), (99, 4, "bd89"), (99, 2, "bd"), (99, 1, "b"), (99, 0, "b")],
)
async def test_the_oldest_records_go_but_not_those_of_bests(
    make_store, monkeypatch, most_games, most_records_worth, kept
):
    monkeypatch.setattr(records, "MOST_RECORDS", most_games)
    monkeypatch.setattr(records, "MOST_RECORD_BYTES", most_records_worth * len(RECORD.pack()))
    store = make_store()
    bo, cy = await claim(store, "Bo"), await claim(store, "Cy")
    store.save_result(cy, replace(win(), id="c"), replace(RECORD, id="c"))
    games = {"a": win(9), "b": win(5), "d": win(ranking="daily 2031-01-31")} | dict.fromkeys("456789", win(7))
    for record_id, result in games.items():
        store.save_result(bo, replace(result, id=record_id), replace(RECORD, id=record_id))
    assert [game.id for game in await store.history(bo, 0, 20)][::-1] == [
        i if i in kept else None for i in games
    ]
    assert [score.id for score in await store.best_times("beginner", 20, None)] == ["b", "c"]
    assert (await store.best_times("daily 2031-01-31", 20, None))[0].id == ("d" if "d" in kept else None)


async def test_a_record_can_be_opened_while_it_waits_for_the_disk(make_store, data):
    store = make_store()
    bo = await claim(store, "Bo")
    with closing(sqlite3.connect(data)) as locker:
        locker.execute("BEGIN IMMEDIATE")
        store.save_result(bo, win(), replace(RECORD, id="waiting"))
        assert not await store.flush() and (await store.load_record("waiting")).layout == RECORD.layout


@pytest.mark.parametrize("length", [5, 60, 200])
async def test_a_damaged_record_is_logged_and_is_no_record(make_store, data, caplog, length):
    store = make_store()
    store.save_result(await claim(store, "Bo"), win(), replace(RECORD))
    await store.flush()
    sql(data, f"UPDATE records SET body = substr(body, 1, {length})")
    assert await store.load_record("ID") is None and "damaged" in caplog.text


async def test_a_forgotten_name_leaves_no_byte(make_world, data):
    world = make_world(data=data)
    bot = await world.bot("Zebedee")
    traces = (
        b"Zebedee",
        b"zebedee",
        hash_key_or_ticket(bot.key),
        (await bot.ask("play 5x5-e5-1"))["game"]["id"].encode(),
    )
    leave_stray_copies(data, traces[0])
    assert all(trace in all_bytes(data) for trace in traces)
    assert (await bot.ask("forget zebedee"))["ok"]
    assert not any(trace in all_bytes(data) for trace in traces) and b"Ann" in all_bytes(data)


async def test_traces_that_a_reader_holds_on_to_are_cleared_once_it_has_gone(make_store, data):
    store = make_store()
    await store.open()
    player = await claim(store, "Zebedee")
    with closing(sqlite3.connect(data)) as reader:
        reader.executescript("BEGIN; SELECT * FROM players")
        await store.erase_player(player)
        await store.scrub_deleted_data()
        assert b"Zebedee" in all_bytes(data)
    await eventually(lambda: b"Zebedee" not in all_bytes(data))


async def test_a_name_is_not_forgotten_while_the_disk_is_locked(make_world, data, monkeypatch):
    monkeypatch.setattr(datafile, "LOCK_SECONDS", 0.01)
    bot = await make_world(data=data).bot("Bo")
    with closing(sqlite3.connect(data)) as locker:
        locker.execute("BEGIN IMMEDIATE")
        assert (await bot.ask("forget Bo"))["error"] == "storage"
    assert (await bot.ask("stats"))["text"].startswith("Bo:")
