"""`backup`, `restore` and `remove-name`."""

import os
import shutil
import signal
import sqlite3
import struct
import subprocess
import sys
import time
from contextlib import closing

import pytest

from server import admin
from server.ops.admin_socket import CommandRefusedError
from server.rooms.names import reconcile_names
from server.store import maintenance, partial_files, schema

from ..support.process import ServerProcess
from .files import (
    VERSION_1,
    VERSION_1_KEY,
    all_bytes,
    assert_holds_the_version_1_data,
    leave_stray_copies,
    names_in,
    sql,
)


def run(data, *arguments):
    admin.main([*map(str, arguments), "--data", str(data)])


def others_beside(data):
    return {path.name for path in data.parent.iterdir()} - {data.name + end for end in ("", "-wal", "-shm")}


@pytest.fixture
def live(data):
    """A file in use, whose one name is Cy where the fixture's is Ann."""
    with closing(schema.connect_and_migrate(str(data), 0)) as database:
        database.execute("UPDATE players SET name = 'Cy'")
    return data


async def test_removing_a_name_while_the_server_runs(make_world, data):
    world = make_world(data=data)
    ann, bo = await world.bot(), await world.bot()
    await ann.ask(f"login {VERSION_1_KEY}")
    await bo.ask(f"join {(await ann.ask('coop'))['room']['code']}")
    admin.main(["remove-name", "ANN", "--data", str(data)])
    await reconcile_names(world.hub)
    assert "removed" in ann.last_words and not bo.closed
    reply = await bo.ask("scores expert")
    assert reply["scores"] == [] and [player["name"] for player in reply["room"]["players"]] == ["guest1"]
    assert not (await bo.ask(f"login {VERSION_1_KEY}"))["ok"] and not (await bo.ask("name Ann"))["ok"]
    assert sql(data, "SELECT count(*) FROM games") == [(0,)]


async def test_backup_and_restore_while_the_server_runs(make_world, data, tmp_path):
    world, backup = make_world(data=data), str(tmp_path / "backup.db")
    before = await world.bot("Before")
    admin.main(["backup", backup, "--data", str(data)])
    after = await world.bot("After")
    admin.main(["remove-name", "Ann", "--data", str(data)])
    admin.main(["restore", backup, "--data", str(data)])
    await reconcile_names(world.hub)
    assert after.closed and not before.closed
    await assert_holds_the_version_1_data(world)


@pytest.mark.parametrize(
    ("action", "cause"), [("backup", "already exists"), ("restore", "damaged"), ("remove-name", "nobody")]
)
def test_an_operators_mistake_harms_nothing(data, tmp_path, action, cause):
    notes = tmp_path / "notes"
    notes.write_text("somebody's notes")
    with pytest.raises(SystemExit, match=cause):
        admin.main([action, str(notes), "--data", str(data)])
    assert notes.read_text() == "somebody's notes" and sql(data, "SELECT name FROM players") == [("Ann",)]


def test_bytes_that_are_no_text_are_nobodys_name(data):
    with pytest.raises(SystemExit, match="nobody is called"):
        run(data, "remove-name", os.fsdecode(b"\xff"))


def test_an_older_server_can_still_use_the_file_afterwards(live):
    run(live, "restore", VERSION_1)
    run(live, "remove-name", "Ann")
    assert sql(live, "PRAGMA user_version") == [(1,)] and sql(live, "SELECT * FROM bests") == []


def test_a_running_server_is_given_its_own_format(live, monkeypatch):
    with ServerProcess(data=live):
        monkeypatch.setattr(maintenance, "_replace", lambda _, staged, __: sql(staged, "PRAGMA user_version"))
        assert str([(len(schema.MIGRATIONS),)]) in admin.restore(str(live), str(VERSION_1))


def test_a_running_server_of_version_1_1_is_never_given_a_newer_format(live, tmp_path, monkeypatch):
    def answer_as_version_1_1(data, words):
        if words != ["reread"]:
            raise CommandRefusedError("the running server has no such command")

    monkeypatch.setattr(admin, "send_admin_command", answer_as_version_1_1)
    run(live, "backup", tmp_path / "newer")
    run(live, "restore", VERSION_1)
    with pytest.raises(SystemExit, match="newer version"):
        run(live, "restore", tmp_path / "newer")
    assert sql(live, "PRAGMA user_version") == [(2,)] and names_in(live) == {"Ann"}


def test_a_file_that_root_restores_belongs_to_its_folders_owner(tmp_path, monkeypatch):
    owners, folder = [], tmp_path.stat()
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    monkeypatch.setattr(os, "chown", lambda _, *owner: owners.append(owner))
    run(tmp_path / "gone.db", "restore", VERSION_1)
    assert owners == [(folder.st_uid, folder.st_gid)]


def test_restore_keeps_what_it_replaces_each_time(live, capsys):
    kept = []
    for _ in range(2):
        run(live, "restore", VERSION_1)
        kept.append(capsys.readouterr().out.split()[-1])
    assert [names_in(path) for path in (*kept, live)] == [{"Cy"}, {"Ann"}, {"Ann"}]
    assert len(others_beside(live)) == 2


@pytest.mark.parametrize("lock", ["BEGIN IMMEDIATE", "PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE"])
@pytest.mark.parametrize("command", [("restore", VERSION_1), ("remove-name", "Ann")])
def test_a_command_gives_up_on_a_lock(live, monkeypatch, lock, command):
    monkeypatch.setattr(maintenance, "LOCK_SECONDS", 0.01)
    with closing(sqlite3.connect(live)) as locker:
        locker.executescript(lock)
        with pytest.raises(SystemExit, match="locked by another program"):
            run(live, *command)
    assert sql(live, "SELECT name FROM players JOIN bests ON id = player") == [("Cy",)]
    assert not others_beside(live)


@pytest.mark.parametrize("interrupt", [None, signal.SIGINT, signal.SIGTERM])
def test_a_restore_waits_for_a_lock_unless_it_is_interrupted(live, monkeypatch, interrupt):
    def while_waiting(_):
        locker.rollback()
        if interrupt:
            signal.raise_signal(interrupt)

    monkeypatch.setattr(time, "sleep", while_waiting)
    with closing(sqlite3.connect(live)) as locker:
        locker.execute("BEGIN IMMEDIATE")
        if interrupt:
            with pytest.raises(SystemExit, match="interrupted"):
                run(live, "restore", VERSION_1)
        else:
            run(live, "restore", VERSION_1)
    assert (names_in(live), len(others_beside(live))) == (({"Cy"}, 0) if interrupt else ({"Ann"}, 1))


def test_a_restore_that_is_interrupted_half_way_changes_nothing(live, monkeypatch):
    def copy_with_interrupt(retrier, source, target, pages=-1):
        if pages > 0:
            raise_if_interrupted, looks = retrier.raise_if_interrupted, iter(range(100))
            retrier.raise_if_interrupted = lambda: (
                next(looks) == 5 and retrier.interrupt(),
                raise_if_interrupted(),
            )
        copy(retrier, source, target, pages)

    copy = maintenance.LockedDatabaseRetrier.copy_database
    monkeypatch.setattr(maintenance, "_PAGES_A_STEP", 1)
    monkeypatch.setattr(maintenance.LockedDatabaseRetrier, "copy_database", copy_with_interrupt)
    with pytest.raises(SystemExit, match="interrupted"):
        run(live, "restore", VERSION_1)
    assert names_in(live) == {"Cy"} and not others_beside(live)


def test_restore_puts_a_damaged_file_aside(data, capsys):
    data.write_text("all that is left")
    run(data, "restore", VERSION_1)
    assert names_in(data) == {"Ann"}
    assert (data.parent / capsys.readouterr().out.split()[-1]).read_text() == "all that is left"


@pytest.mark.parametrize(
    ("pragma", "cause"), [("application_id", "another program"), ("user_version", "newer")]
)
def test_restore_leaves_a_file_that_is_not_ours_to_replace(live, pragma, cause):
    sql(live, f"PRAGMA {pragma} = 99")
    with pytest.raises(SystemExit, match=cause):
        run(live, "restore", VERSION_1)
    assert names_in(live) == {"Cy"} and not others_beside(live)


def test_restore_makes_a_private_file_in_a_new_folder_and_brings_back_no_rooms(live, tmp_path):
    with closing(schema.connect_and_migrate(str(live), 0)) as database:
        database.execute("INSERT INTO saved_rooms (code, stopped, body) VALUES ('ROOM', 1.0, '{}')")
    new = tmp_path / "new/data.db"
    run(new, "restore", live)
    assert names_in(new) == {"Cy"} and new.stat().st_mode & 0o077 == 0
    assert sql(new, "SELECT * FROM saved_rooms") == []


async def test_a_removed_name_leaves_no_byte_of_its_games(make_world, data):
    sql(data, "UPDATE games SET seconds = 123.456")
    traces = struct.pack(">d", 123.456), b'"opened"', *sql(data, "SELECT key_hash FROM players")[0]
    await make_world(data=data).bot("Bo")
    leave_stray_copies(data, traces[0])
    assert all(trace in all_bytes(data) for trace in traces)
    run(data, "remove-name", "Ann")
    assert not any(trace in all_bytes(data) for trace in traces)


# This runs an admin command, and kills itself after the first page of its Nth copy.
KILLED_WHILE_COPYING = """
import os, signal, sys
from server import admin
from server.store.maintenance import LockedDatabaseRetrier

def copy_database(self, source, target, pages=-1):
    is_last = next(copies) == 1
    source.backup(target, pages=1, progress=lambda *_: is_last and os.kill(os.getpid(), signal.SIGKILL))

copies = iter(range(int(sys.argv[1]), 0, -1))
LockedDatabaseRetrier.copy_database = copy_database
admin.main(sys.argv[2:])
"""


def kill_during_copy(number, data, *arguments):
    command = [sys.executable, "-c", KILLED_WHILE_COPYING, number, *arguments, "--data", data]
    assert subprocess.run(list(map(str, command)), cwd=VERSION_1.parents[2]).returncode == -signal.SIGKILL


def test_a_killed_backup_leaves_nothing_under_its_name_and_the_next_clears_up(live):
    kill_during_copy(1, live, "backup", live.with_name("monday.db"))
    assert not live.with_name("monday.db").exists() and others_beside(live)
    run(live, "backup", live.with_name("tuesday.db"))
    assert others_beside(live) == {"tuesday.db"} and names_in(live.with_name("tuesday.db")) == {"Cy"}


@pytest.mark.parametrize("copy", [1, 2, 3], ids=["staging", "keeping", "overwriting"])
async def test_a_killed_restore_changes_nothing_and_the_next_start_clears_up(live, make_store, copy):
    kill_during_copy(copy, live, "restore", VERSION_1)
    await make_store().open()
    kept = others_beside(live) - {"data.db-lock"}
    assert [names_in(live.with_name(name)) for name in kept] == ([{"Cy"}] if copy == 3 else [])
    assert names_in(live) == {"Cy"}


async def test_a_start_clears_the_copy_that_a_killed_restore_of_version_1_1_left(live, make_store):
    for ending in "restoring", "restoring-journal", "restoring-2", "restoring-notes":
        live.with_name(f"data.db.{ending}").touch()
        os.utime(live.with_name(f"data.db.{ending}"), (0, 0))
    live.with_name("data.db.restoring-3").touch()  # This one may still be in use.
    await make_store().open()
    assert others_beside(live) - {"data.db-lock"} == {"data.db.restoring-notes", "data.db.restoring-3"}


def test_a_copy_that_is_being_made_is_not_taken_for_a_leftover(live):
    with partial_files.partial_file_beside(str(live)) as partial:
        run(live, "backup", live.with_name("backup.db"))
        assert os.path.exists(partial)


@pytest.mark.parametrize("version", [1, 2, 3])
async def test_every_command_works_on_every_format_and_leaves_it_as_it_is(tmp_path, make_world, version):
    fixture = shutil.copy(VERSION_1.with_name(f"version-{version}.db"), tmp_path)
    data, backup = tmp_path / "data.db", tmp_path / "backup.db"
    run(fixture, "backup", backup)
    run(data, "restore", backup)
    for table in "players", "games", "bests":
        assert sql(data, f"SELECT * FROM {table}") == sql(fixture, f"SELECT * FROM {table}") != []
    run(data, "remove-name", "Ann")
    assert sql(data, "PRAGMA user_version") == sql(backup, "PRAGMA user_version") == [(version,)]
    bot = await make_world(data=data).bot()
    assert (await bot.ask("scores expert"))["scores"] == [] and not (await bot.ask("name Ann"))["ok"]
