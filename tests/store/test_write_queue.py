"""The queue of writes."""

import asyncio
import sqlite3
import threading
from contextlib import closing
from types import SimpleNamespace

import pytest

from server.ops.metrics import MetricsResponder
from server.play.persistence.player_state import PlayerState
from server.store import games, write_queue
from tests.support.sockets import TIMEOUT_SECONDS, eventually

from .files import claim, sql, win


def times_of(data, player):
    return [
        row[0] for row in sql(data, f"SELECT seconds FROM games WHERE player = {player.id} ORDER BY number")
    ]


async def test_what_happens_while_a_save_is_under_way_is_saved_by_the_next(make_store, data, monkeypatch):
    def held_commit(*arguments):
        writing.set()
        assert moved.wait(TIMEOUT_SECONDS)
        return commit(*arguments)

    store, commit, writing, moved = (
        make_store(),
        write_queue.WriteBatch.commit,
        threading.Event(),
        threading.Event(),
    )
    bo = await claim(store, "Bo")
    monkeypatch.setattr(write_queue.WriteBatch, "commit", held_commit)
    store.save_player_state(bo, PlayerState("first"))
    store.save_result(bo, win(1))
    await eventually(writing.is_set)
    store.save_player_state(bo, PlayerState("second"))
    store.save_result(bo, win(2))
    moved.set()
    assert await store.flush()
    assert sql(data, "SELECT daily_seen FROM players WHERE name = 'Bo'") == [("second",)]
    assert times_of(data, bo) == [1, 2]


async def test_a_login_that_waits_for_a_result_gets_the_state_that_was_saved_with_it(make_store):
    store = make_store()
    bo = await claim(store, "Bo")
    store.save_result(bo, win())
    store.save_player_state(bo, PlayerState("after the game"))
    _, state = await store.find_by_key(b"Bo")
    assert state.daily_seen == "after the game"


@pytest.mark.parametrize("fault", [ZeroDivisionError, sqlite3.IntegrityError])
async def test_a_faulty_write_is_dropped_whole_and_holds_up_no_other(
    make_store, data, monkeypatch, caplog, fault
):
    def add_then_fail(database, player, result, record):
        add(database, player, result, record)
        if result.seconds == 2:
            raise fault

    store, add = make_store(), games.add_result
    bo = await claim(store, "Bo")
    monkeypatch.setattr(games, "add_result", add_then_fail)
    for seconds in (1, 2, 3):
        store.save_result(bo, win(seconds))
    assert not await store.flush()
    assert times_of(data, bo) == [1, 3] and fault.__name__ in caplog.text
    assert await store.flush() and not store.save_error


async def test_the_write_queue_outlives_an_unexpected_exception(make_store, data, monkeypatch, caplog):
    store = make_store()
    bo = await claim(store, "Bo")
    with monkeypatch.context() as patch:
        patch.setattr(write_queue.WriteBatch, "commit", lambda *_: 1 / 0)
        store.save_result(bo, win())
        assert not await store.flush() and not await store.flush() and store.save_error
    await eventually(lambda: not store.save_error)
    assert times_of(data, bo) == [10] and caplog.text.count("Traceback") == 1


async def test_trying_a_full_disk_again_costs_one_write_however_many_wait(
    make_store, data, monkeypatch, caplog
):
    def no_room(batch, _):
        sizes.append(len(batch.writes))
        raise sqlite3.OperationalError("database or disk is full")

    monkeypatch.setattr(write_queue, "MOST_UNSAVED_RESULTS", 200)
    store, sizes = make_store(), []
    bo = await claim(store, "Bo")
    with monkeypatch.context() as patch:
        patch.setattr(write_queue.WriteBatch, "commit", no_room)
        for seconds in range(205):
            store.save_result(bo, win(seconds))
            if not seconds:
                assert not await store.flush()
        assert [await store.flush() for _ in range(3)] == [False] * 3
    assert sizes[:3] == [1, 1, 1] and store.unsaved_write_count == 200
    assert caplog.text.count("are being lost") == 1
    assert await store.flush() and times_of(data, bo) == list(range(200))


async def test_the_pause_between_tries_grows_to_a_limit(make_store, data, monkeypatch):
    store, pauses, timeout = make_store(), [], asyncio.timeout
    bo = await claim(store, "Bo")
    monkeypatch.setattr(write_queue, "LONGEST_RETRY_SECONDS", 0.05)
    spy = SimpleNamespace(**vars(asyncio) | {"timeout": lambda pause: pauses.append(pause) or timeout(0)})
    monkeypatch.setattr(write_queue, "asyncio", spy)
    with closing(sqlite3.connect(data)) as locker:
        locker.execute("BEGIN IMMEDIATE")
        store.save_result(bo, win())
        await eventually(lambda: len(pauses) >= 5)
    assert pauses[:5] == [0.01, 0.02, 0.04, 0.05, 0.05]


@pytest.fixture
def failing_disk(monkeypatch):
    """A switch that makes every commit fail while its `on` is true."""

    def commit_unless_failing(batch, database):
        if switch.on:
            raise sqlite3.OperationalError("database or disk is full")
        return commit(batch, database)

    commit, switch = write_queue.WriteBatch.commit, SimpleNamespace(on=False)
    monkeypatch.setattr(write_queue.WriteBatch, "commit", commit_unless_failing)
    return switch


async def test_no_result_is_dropped_while_the_disk_works(make_store, data, monkeypatch):
    monkeypatch.setattr(write_queue, "MOST_UNSAVED_RESULTS", 20)
    store = make_store()
    bo = await claim(store, "Bo")
    for seconds in range(50):
        store.save_result(bo, win(seconds))
    assert store.is_queue_full and not store.is_latest_result_saved(bo)
    assert await store.flush(bo) and times_of(data, bo) == list(range(50))
    assert not store.is_queue_full and store.is_latest_result_saved(bo)


async def test_a_full_queue_costs_the_player_who_filled_it_their_unranked_games(
    make_store, data, monkeypatch, failing_disk
):
    monkeypatch.setattr(write_queue, "MOST_UNSAVED_RESULTS", 10)
    store = make_store()
    bo, cy = await claim(store, "Bo"), await claim(store, "Cy")
    failing_disk.on = True
    store.save_result(bo, win(0, ranking=None))
    assert not await store.flush()
    for seconds in range(1, 15):
        store.save_result(bo, win(seconds, ranking="beginner" if seconds == 12 else None))
    for seconds in (1, 2):
        store.save_result(cy, win(seconds, ranking=None))
    assert not store.has_result_awaiting_disk(bo)
    failing_disk.on = False
    assert await store.flush(cy) and not await store.flush(bo)
    assert times_of(data, cy) == [1, 2] and times_of(data, bo) == [0, 1, 2, 3, 4, 5, 6, 12]
    assert store.is_latest_result_saved(cy) and not store.is_latest_result_saved(bo)


async def test_a_result_does_not_wait_behind_another_players_backlog(make_store, data):
    store = make_store()
    bo, cy = await claim(store, "Bo"), await claim(store, "Cy")
    for seconds in range(200):
        store.save_result(bo, win(seconds))
    store.save_result(cy, win(1))
    assert await store.flush(cy) and store.unsaved_write_count > 150 and times_of(data, cy) == [1]
    assert await store.flush() and times_of(data, bo) == list(range(200))


async def test_health_fails_while_the_queue_is_full(serve, monkeypatch):
    monkeypatch.setattr(write_queue, "MOST_UNSAVED_RESULTS", 3)
    running = await serve()
    store = running.world.store
    responder = MetricsResponder(running.world.hub, running.server, store, {})
    bo, statuses = await claim(store, "Bo"), []
    for _ in range(3):
        store.save_result(bo, win())
        statuses.append((await responder.respond(SimpleNamespace(path="/health"))).status)
    assert statuses == [200, 200, 503] and await store.flush()
    assert (await responder.respond(SimpleNamespace(path="/health"))).status == 200
