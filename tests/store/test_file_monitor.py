"""One server to a file, and a file that is deleted, damaged or replaced under it."""

import os
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest

from server import admin
from server.play.interfaces import StoreError
from server.store import schema
from server.store.bans import StoredBan
from tests.support.sockets import eventually

from .files import VERSION_1, claim, names_in, sql, win


@pytest.fixture
async def store(make_store):
    store = make_store()
    await store.open()
    return store


async def test_a_second_server_keeps_off_the_file_until_it_is_free(store, make_store, data, caplog):
    async def take_bans():
        taken.append(await second.read_bans())

    link, taken, ban = data.with_name("link"), [], StoredBan("zed", None, None)
    link.symlink_to(data)
    second = make_store(link)
    second.call_when_file_acquired(take_bans)
    await second.open()
    for attempt in (claim(second, "Bo"), second.best_times("expert", 1, None), second.read_bans()):
        with pytest.raises(StoreError, match="in use by another server"):
            await attempt
    assert await claim(store, "Cy") and not store.save_error and not taken
    assert caplog.text.count("in use") == 1
    await store.change_bans([ban])
    await store.close()
    await eventually(lambda: not second.save_error)
    assert taken == [[ban]]
    assert await claim(second, "Bo") and names_in(data) == {"Ann", "Bo", "Cy"}


async def test_a_lock_file_that_is_deleted_is_made_again(store, make_store, data):
    lock = data.with_name("data.db-lock")
    lock.unlink()
    await store.read_bans()
    second = make_store()
    await second.open()
    assert "in use" in second.save_error


async def test_a_hook_that_meets_a_lock_runs_again_and_a_broken_one_stops_no_other(make_store, data, caplog):
    async def broken():
        raise ZeroDivisionError

    async def write():
        taken.append(await store.change_bans())

    store, taken = make_store(), []
    store.call_when_file_acquired(broken)
    store.call_when_file_acquired(write)
    with closing(sqlite3.connect(data)) as locker:
        locker.execute("BEGIN IMMEDIATE")
        await store.open()
        assert "locked" in store.save_error and not taken
    await eventually(lambda: not store.save_error)
    assert taken == [None] and caplog.text.count("Traceback") == 1


async def test_a_lock_is_noticed_with_nothing_to_save(store, data):
    with closing(sqlite3.connect(data)) as locker:
        locker.execute("BEGIN IMMEDIATE")
        await eventually(lambda: store.save_error)
    await eventually(lambda: not store.save_error)


async def test_opening_makes_no_data_file(make_store, tmp_path):
    store = make_store(tmp_path / "new/data.db")
    await store.open()
    assert (await store.read_bans(), (await store.read_rooms_and_tickets()).rooms, store.save_error) == (
        [],
        {},
        None,
    )
    assert not (tmp_path / "new/data.db").exists()


async def test_bans_outlast_a_restart(store, make_store):
    ban = StoredBan("ann", "192.0.2.1", None)
    await store.change_bans(add=[ban, StoredBan("192.0.2.0/24", None, 9.0)])
    await store.change_bans(lift=["192.0.2.0/24"])
    await store.close()
    assert await make_store().read_bans() == [ban]


async def test_an_old_sqlite_is_refused_at_the_start(make_store, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 22, 0))
    with pytest.raises(schema.UnusableFileError, match=r"3\.24 or later"):
        await make_store().open()


def delete_all(data):
    for path in data.parent.glob("data.db*"):
        path.unlink()


def overwrite(data):
    subprocess.run(["cp", __file__, data], check=True)  # closing it here would drop the store's locks
    os.utime(data, (1, 1))


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (os.unlink, "vanished"),
        (delete_all, "vanished"),
        (lambda data: os.truncate(data, 0), "vanished"),
        (lambda data: os.truncate(data, 8192), "damaged"),
        (overwrite, "damaged"),
    ],
)
async def test_results_wait_for_a_restore_after_the_file_is_lost(store, data, tmp_path, caplog, harm, cause):
    bo = await claim(store, "Bo")
    admin.main(["backup", str(tmp_path / "backup"), "--data", str(data)])
    harm(data)
    await eventually(lambda: cause in (store.save_error or ""))
    store.save_result(bo, win())
    assert not await store.flush() and store.unsaved_write_count == 1
    with pytest.raises(StoreError):
        await claim(store, "Cy")
    assert caplog.text.count("cannot save") == 1 and "by itself" not in caplog.text
    assert data.exists() == (harm not in (os.unlink, delete_all))

    admin.main(["restore", str(tmp_path / "backup"), "--data", str(data)])
    await eventually(lambda: not store.save_error)
    assert sql(data, f"SELECT seconds FROM games WHERE player = {bo.id}") == [(10.0,)]
    schema.check_integrity(str(data))
    assert not list(tmp_path.glob("*restor*-shm"))


async def test_a_file_that_is_moved_away_is_whole_still_read_and_can_be_put_back(store, data):
    bo = await claim(store, "Bo")
    away = data.rename(data.with_name("away"))
    with pytest.raises(StoreError, match="vanished"):
        await claim(store, "Cy")
    assert (await store.find_by_key(b"Bo"))[0] == bo
    subprocess.run(["cp", away, data.with_name("copy")], check=True)
    assert names_in(data.with_name("copy")) == {"Ann", "Bo"}
    away.rename(data)
    assert await claim(store, "Cy") and names_in(data) == {"Ann", "Bo", "Cy"}


async def test_a_file_that_is_moved_over_the_live_one_is_not_spoiled_by_the_old_log(store, data):
    await claim(store, "Bo")
    os.replace(shutil.copy(VERSION_1, data.with_name("other")), data)
    assert await claim(store, "Cy") and names_in(data) == {"Ann", "Cy"}


async def test_damage_that_only_a_read_meets_is_logged_and_stops_writes(store, data, caplog):
    def meet_damage(_):
        error = sqlite3.DatabaseError("database disk image is malformed")
        error.sqlite_errorcode = sqlite3.SQLITE_CORRUPT
        raise error

    with pytest.raises(StoreError):
        await store._database_thread.read(meet_damage)
    assert f"{data} is damaged" in caplog.text and "by itself" not in caplog.text
    with pytest.raises(StoreError, match="damaged"):
        await claim(store, "Bo")
