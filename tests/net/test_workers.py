"""Real worker processes, and the ways in which they fail."""

import os
import signal
import sys
from functools import partial

import pytest

from server.net import workers
from server.net.log import ThrottledLog
from server.play.interfaces import WorkersBusyError


@pytest.fixture
async def pool():
    pool = workers.WorkerPool(1, ThrottledLog())
    yield pool
    await pool.close()


async def test_a_worker_needs_no_working_directory_and_outlives_a_jobs_error(pool, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tmp_path.rmdir()
    worker = await pool.run(os.getpid, None)
    with pytest.raises(ValueError):
        await pool.run(partial(int, "x"), None)
    assert await pool.run(os.getpid, None) == worker != os.getpid()


async def test_a_frozen_worker_is_logged_and_replaced(pool, monkeypatch, caplog):
    frozen = await pool.run(os.getpid, None)
    os.kill(frozen, signal.SIGSTOP)
    with monkeypatch.context() as patch, pytest.raises(WorkersBusyError):
        patch.setattr(workers, "JOB_SECONDS", 0.05)
        await pool.run(os.getpid, None)
    assert await pool.run(os.getpid, None) not in (frozen, os.getpid())
    assert "frozen" in caplog.text
    with pytest.raises(ProcessLookupError):
        os.kill(frozen, 0)


@pytest.mark.parametrize(("python", "cause"), [("/nowhere", "none can be started"), ("false", "has died")])
async def test_with_no_workers_the_log_says_so_and_the_job_is_still_done(
    pool, monkeypatch, caplog, python, cause
):
    monkeypatch.setattr(sys, "executable", python)
    assert await pool.run(os.getpid, None) == os.getpid()
    assert cause in caplog.text
