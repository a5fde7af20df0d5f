import asyncio
import json
import shutil
import sqlite3
import threading
from contextlib import closing

import pytest

from server import admin
from server.store import datafile, players, schema, write_queue
from tests.support.sockets import TIMEOUT_SECONDS, eventually
from tests.support.world import World

from .files import VERSION_1, VERSION_1_KEY, assert_holds_one_name, assert_holds_the_version_1_data, sql


async def test_a_version_1_file_opens_whole(make_world, data):
    schema.check_integrity(str(data))
    await assert_holds_the_version_1_data(make_world(data=data))


async def test_a_version_2_file_opens_whole(make_world, data):
    shutil.copy(VERSION_1.with_name("version-2.db"), data)
    facts, world = json.loads(VERSION_1.with_name("version-2.json").read_text()), make_world(data=data)
    world.clock.advance(60)
    await assert_holds_one_name(world, facts)


def test_the_newest_fixture_has_the_format_that_the_migrations_build(tmp_path):
    """So a released migration cannot be edited by mistake."""
    schema.connect_and_migrate(str(tmp_path / "new"), 0).close()
    fixture = shutil.copy(VERSION_1.with_name(f"version-{len(schema.MIGRATIONS)}.db"), tmp_path)
    query = "SELECT sql FROM sqlite_master ORDER BY name"
    assert sql(tmp_path / "new", query) == sql(fixture, query)


def add_migration(monkeypatch, statements):
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, statements])
    monkeypatch.setattr(schema, "CURRENT_FORMAT", len(schema.MIGRATIONS))


async def test_a_migration_keeps_the_data(make_world, data, monkeypatch):
    add_migration(monkeypatch, ["CREATE TABLE later (x)"])
    schema.check_integrity(str(data))
    await assert_holds_the_version_1_data(make_world(data=data))
    assert sql(data, "PRAGMA user_version") == [(len(schema.MIGRATIONS),)]


def test_a_migration_that_fails_changes_nothing(data, monkeypatch):
    add_migration(monkeypatch, ["DELETE FROM players", "NONSENSE"])
    with pytest.raises(sqlite3.OperationalError):
        schema.connect_and_migrate(str(data), 0)
    assert sql(data, "PRAGMA user_version") == [(1,)] and sql(data, "SELECT name FROM players") == [("Ann",)]


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda path: sql(path, "PRAGMA user_version = 99"), "newer version"),
        (lambda path: sql(path, "PRAGMA application_id = 1"), "another program"),
        (lambda path: sql(path, "DROP TABLE bests"), "damaged"),
        (lambda path: path.write_text("not a database, but somebody's notes"), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-4096] + b"\7" * 4096), "damaged"),
    ],
)
def test_a_file_that_is_not_understood_is_named_and_left_alone(data, harm, cause):
    harm(data)
    before = data.read_bytes()
    with pytest.raises(schema.UnusableFileError, match=cause):
        schema.check_integrity(str(data))
    assert data.read_bytes() == before


async def test_the_file_is_made_on_first_need_and_never_on_the_event_loop(make_world, tmp_path, monkeypatch):
    threads, connect = set(), sqlite3.connect
    monkeypatch.setattr(
        sqlite3, "connect", lambda *a, **k: threads.add(threading.get_ident()) or connect(*a, **k)
    )
    bot = await make_world(data=tmp_path / "new/data.db").bot()
    await bot.ask("play 5x5-e5-1")
    assert not (tmp_path / "new").exists()
    await bot.ask("name Ann")
    # SQLite itself refuses a connection's use from any other thread.
    assert (tmp_path / "new/data.db").exists() and threads and threading.get_ident() not in threads


@pytest.fixture(params=["locked", "read-only", "full"])
def set_disk_failure(request, data, monkeypatch):
    """Turn a kind of disk failure on and off. Pragmas stand in for permissions, which root ignores."""
    monkeypatch.setattr(datafile, "LOCK_SECONDS", 0.01)
    monkeypatch.setattr(write_queue, "SAVE_SECONDS", 0.01)
    locker, connect, pragmas = sqlite3.connect(data, isolation_level=None), schema.connect_and_migrate, []

    def connect_to_failing_disk(*arguments):
        database = connect(*arguments)
        for pragma in pragmas:
            database.execute(pragma)
        return database

    async def switch(world, on):
        if request.param == "locked":
            locker.execute("BEGIN IMMEDIATE" if on else "ROLLBACK")
        elif request.param == "read-only":
            pragmas[:] = ["PRAGMA query_only = 1"] if on else []
            if on:  # turning it off is left to the store, which must reconnect
                await world.store._database_thread.read(lambda database: database.execute(pragmas[0]))
        else:
            grow = "INSERT INTO dailies VALUES (random(), zeroblob(99999))"
            hog = f"CREATE TRIGGER hog AFTER INSERT ON games BEGIN {grow}; END"
            locker.execute(hog if on else "DROP TRIGGER hog")
            limit = f"PRAGMA max_page_count = {1 if on else 1 << 20}"
            await world.store._database_thread.read(lambda database: database.execute(limit).fetchall())

    monkeypatch.setattr(schema, "connect_and_migrate", connect_to_failing_disk)
    yield switch
    locker.close()


async def test_games_go_on_while_the_disk_fails_and_saving_resumes(make_world, data, set_disk_failure):
    world = make_world(data=data)
    bot = await world.bot("Bo")
    await set_disk_failure(world, True)
    assert "not saved" in (await bot.ask("play 5x5-e5-1"))["text"]
    await bot.ask("play expert")
    rows = (await bot.ask("d4"))["game"]["rows"]
    bot.drop()
    assert (await (await world.bot()).ask(f"login {bot.key}"))["game"]["rows"] == rows
    assert sql(data, "SELECT count(*) FROM games") == [(2,)]
    await set_disk_failure(world, False)
    await eventually(lambda: sql(data, "SELECT count(*) FROM games") == [(3,)])


async def test_a_name_that_cannot_be_saved_is_not_given(make_world, tmp_path):
    (tmp_path / "blocked").touch()
    bot = await make_world(data=tmp_path / "blocked/data.db").bot()
    reply = await bot.ask("name Ann")
    assert not reply["ok"] and "not saved" in reply["text"] and (await bot.ask("play"))["ok"]
    (tmp_path / "blocked").unlink()
    assert (await bot.ask("name Ann"))["ok"]


async def test_a_name_whose_key_was_never_shown_stays_free(make_world, data, monkeypatch):
    world, claim = make_world(data=data), players.claim_name
    writing, cancelled = threading.Event(), threading.Event()

    def held_claim(*arguments):
        writing.set()
        assert cancelled.wait(TIMEOUT_SECONDS)
        return claim(*arguments)

    monkeypatch.setattr(players, "claim_name", held_claim)
    attempt = asyncio.create_task(world.bot("Bo"))
    await eventually(writing.is_set)
    attempt.cancel()
    await eventually(attempt.done)
    cancelled.set()
    assert (await (await world.bot()).ask("name Bo"))["ok"]


async def test_the_daily_board_is_refused_while_the_disk_may_hold_another(make_world, data, monkeypatch):
    rows = (await (await make_world(data=data).bot()).ask("daily"))["game"]["rows"]
    bot = await make_world(data=data).bot()
    with monkeypatch.context() as patch:
        patch.setattr(schema, "connect_and_migrate", lambda *_: sqlite3.connect(data / "missing"))
        assert "cannot read" in (await bot.ask("daily"))["text"]
    assert (await bot.ask("daily"))["game"]["rows"] == rows


async def test_the_daily_board_outlasts_a_lock_and_a_restore(make_world, data, tmp_path, monkeypatch):
    async def rows(world):
        return (await (await world.bot()).ask("daily"))["game"]["rows"]

    monkeypatch.setattr(datafile, "LOCK_SECONDS", 0.01)
    world = make_world(data=data)
    world.clock.advance(24 * 3600)
    await world.bot("Bo")
    with closing(sqlite3.connect(data, isolation_level=None)) as locker:
        locker.execute("BEGIN IMMEDIATE")
        first = await rows(world)
        assert await rows(world) == first
    await world.store.flush()
    admin.main(["restore", str(shutil.copy(VERSION_1, tmp_path)), "--data", str(data)])
    assert await rows(world) == first == await rows(make_world(data=data, clock=world.clock))


async def test_closing_waits_out_a_brief_lock(data, monkeypatch):
    monkeypatch.setattr(datafile, "LOCK_SECONDS", 0.01)
    world = World(data=data)
    bot = await world.bot("Bo")
    with closing(sqlite3.connect(data, isolation_level=None)) as locker:
        locker.execute("BEGIN IMMEDIATE")
        assert "not saved" in (await bot.ask("play 5x5-e5-1"))["text"]
        closed = asyncio.create_task(world.store.close())
        assert not await world.store.flush()
    await closed
    assert sql(data, "SELECT count(*) FROM games") == [(3,)]


async def test_a_damaged_saved_game_does_not_cost_the_name(make_world, data):
    sql(data, "UPDATE players SET saved_game = '{}'")
    reply = await (await make_world(data=data).bot()).ask(f"login {VERSION_1_KEY}")
    assert reply["ok"] and reply["game"] is None
