"""Counts that must fall again, and queues that nobody can fill."""

import asyncio
from itertools import count

import pytest

from server.net import workers
from server.net.log import ThrottledLog
from server.net.scheduling import URGENT_IN_A_ROW, TimeSliceScheduler, WriteBatcher
from server.play import jobs
from server.play.interfaces import WorkersBusyError
from tests.support.sockets import eventually


@pytest.mark.parametrize("ending", ["quit", "reset", "end of input"])
async def test_an_address_gets_its_connections_back(serve, ending):
    server = await serve(max_per_address=1)
    for _ in range(3):
        client = await server.connect()
        assert (await client.until(" ")).startswith(b"How")
        if ending == "quit":
            client.send("quit")
            await client.rest()
        client.writer.write_eof() if ending == "end of input" else client.close()
        await eventually(lambda: not server.context.sockets)
    assert server.context.limiter.connected == 0


@pytest.fixture
def pool(monkeypatch):
    """One worker, whose jobs are futures that the test completes."""

    async def submit(_, job):
        return await job()

    monkeypatch.setattr(workers.WorkerPool, "_submit", submit)
    return workers.WorkerPool(1, ThrottledLog())


@pytest.mark.parametrize("ending", ["result", "error", "cancelled", "timeout"])
async def test_a_job_gives_its_place_back_however_it_ends(pool, monkeypatch, ending):
    monkeypatch.setattr(workers, "MOST_JOBS", 2)
    monkeypatch.setattr(workers, "JOB_SECONDS", 0.02 if ending == "timeout" else 10)
    for _ in range(3):
        work = asyncio.get_running_loop().create_future()
        jobs = [asyncio.create_task(pool.run(lambda work=work: asyncio.shield(work), None)) for _ in range(2)]
        await asyncio.sleep(0)
        assert not any(job.done() for job in jobs)
        with pytest.raises(WorkersBusyError):
            await pool.run(None, None)
        if ending == "result":
            work.set_result(1)
        elif ending == "error":
            work.set_exception(ValueError())
        elif ending == "cancelled":
            [job.cancel() for job in jobs]
        await asyncio.gather(*jobs, return_exceptions=True)
        if not work.done():  # a worker sees its job through, or is ended as frozen
            work.set_result(1)
    assert await pool.run(lambda: asyncio.sleep(0, "done"), None) == "done"


async def test_owners_take_turns_at_the_workers(pool):
    order = []

    async def job(owner):
        await asyncio.sleep(0)
        order.append(owner)

    await asyncio.gather(*(pool.run(lambda o=owner: job(o), owner) for owner in ["crowd"] * 9 + ["other"]))
    assert order.index("other") <= 2


async def test_an_easy_dense_board_never_reaches_the_slow_queue_and_is_the_same_board(
    make_world, monkeypatch
):
    quick, slow = make_world(seed=1), make_world(seed=1)
    quick.hub.slow_jobs = None
    first = await quick.bot()
    await first.send("play 16x16/70\nh8")
    monkeypatch.setattr(jobs, "FIRST_TRY_STEPS", 1)
    second = await slow.bot()
    await second.send("play 16x16/70\nh8")
    assert first.mines() == second.mines()


async def test_a_small_room_waits_for_no_large_one_and_players_come_before_watchers():
    scheduler, order = TimeSliceScheduler(), []
    for name, times, background in (("watcher", 50, True), ("racer", 64, False), ("friend", 1, False)):
        for _ in range(times):
            scheduler.add(lambda name=name: order.append(name), name == "friend", background=background)
    await eventually(lambda: len(order) == 115)
    assert order.index("friend") == 1
    assert 0 < order[:68].count("watcher") <= 68 // URGENT_IN_A_ROW


async def test_after_a_long_turn_even_the_first_line_queues(serve, monkeypatch):
    server, ticks = await serve(), count()
    client = await server.connect()
    await client.until("? ")
    queued, add = [], server.context.input_scheduler.add
    monkeypatch.setattr(server.context.input_scheduler, "add", lambda turn: queued.append(turn) or add(turn))
    for step, total in ((0, 0), (1, 0), (0, 1), (0, 1)):
        monkeypatch.setattr("server.net.connection.perf_counter", lambda step=step: next(ticks) * step)
        client.send("")
        await client.until("? ")
        assert len(queued) == total


async def test_a_reply_that_waits_in_the_write_batcher_goes_ahead_of_a_goodbye(serve, monkeypatch):
    server, held = await serve(), []
    client = await server.connect()
    await client.until("? ")
    monkeypatch.setattr(server.context.write_batcher, "add", held.append)
    client.send("9")
    await eventually(lambda: held)
    await server.server.shut_down()
    field, goodbye = (await client.rest()).split(b"): \n")
    assert field.count(b"\n") == 13 and b"shutting down" in goodbye


async def test_a_write_that_fails_holds_up_no_other(caplog):
    write_batcher, sent = WriteBatcher(), []
    write_batcher.add(lambda: 1 / 0)
    write_batcher.add(lambda: sent.append("reply"))
    await eventually(lambda: sent)
    assert "ZeroDivisionError" in caplog.text
