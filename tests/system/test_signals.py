"""Stopping the server, and the worker processes that go with it."""

import os
import select
import signal
import socket

import pytest

from ..support.sockets import eventually
from .boards import open_new_board
from .processes import children, is_alive, linux_only, status, workers

QUICK_WORK, SLOW_WORK = "20x20/60", "60x26/1400"
GOODBYE = b"The server is shutting down. Goodbye!"
STUCK_SECONDS = 0.2
PROMISED_SECONDS = 3

both_signals = pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT], ids=["SIGTERM", "SIGINT"])


def get_stuck(port):
    """A client that has asked and never read, until the server has stopped listening to it."""
    stuck = socket.create_connection(("127.0.0.1", port))
    stuck.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    stuck.setblocking(False)
    for _ in range(10_000):
        if not select.select([], [stuck], [], STUCK_SECONDS)[1]:
            return stuck
        stuck.send(b"help\n" * 200)
    pytest.fail("the server never stopped reading")


async def assert_clean_exit(server, family=()):
    """`family` is the server's child processes, which share its log."""
    assert server.process.wait(PROMISED_SECONDS) == 0
    await eventually(lambda: not any(map(is_alive, family)))
    after_the_signal = server.log.partition("shutting down\n")[2].splitlines()
    assert all(" left: " in line or " arrived: " in line for line in after_the_signal), server.log
    assert "Traceback" not in server.log


async def leave_a_worker_idle(server, bot):
    await open_new_board(bot, QUICK_WORK)


async def keep_a_worker_busy(server, bot):
    """The first board starts a worker in each pool, so those that make the rest are past their start."""
    await bot.ask(f"play {SLOW_WORK}")
    await bot.ask("e5")
    started = workers(server)
    for _ in range(50):  # One board takes a fraction of a second, which a busy machine's poll can miss.
        bot.send(f"play {SLOW_WORK}")
        bot.send("e5")
    await eventually(lambda: any(status(worker)["State"].startswith("R") for worker in started))


async def catch_a_worker_starting(server, bot):
    """Its interpreter has set up signals, and is still importing."""

    def minds_sigint(pid):
        masks = (int(status(pid)[name], 16) for name in ("SigCgt", "SigIgn"))
        return any(mask >> (signal.SIGINT - 1) & 1 for mask in masks)

    await bot.ask(f"play {QUICK_WORK}")
    bot.send("e5")
    await eventually(lambda: any(map(minds_sigint, workers(server))))


@both_signals
async def test_a_signal_says_goodbye_to_everyone_and_frees_the_port(
    start_server, connect, connect_bot, cleanup, stop
):
    server = start_server()
    idle, mid_line = await connect(server.ports["marks"]), await connect(server.ports["dig"])
    await idle.until("field? ")
    await mid_line.until("coordinates:")
    mid_line.send(b"3 ")
    bot = await connect_bot(server)
    await bot.ask("race")
    cleanup.enter_context(get_stuck(server.ports["lobby"]))

    server.process.send_signal(stop)

    await assert_clean_exit(server)
    assert GOODBYE in await idle.rest()
    assert GOODBYE in await mid_line.rest()
    assert b'"event":"bye"' in await bot.rest()
    restarted = start_server("--port", f"{server.ports['lobby']}=lobby")
    await connect_bot(restarted)


@both_signals
async def test_more_signals_change_nothing(start_server, connect_bot, stop):
    server = start_server()
    await connect_bot(server)
    server.process.send_signal(stop)
    await eventually(lambda: "shutting down" in server.log)
    await eventually(lambda: server.process.send_signal(stop) or server.process.poll() is not None)
    await assert_clean_exit(server)


@linux_only
@both_signals
@pytest.mark.parametrize("prepare", [leave_a_worker_idle, keep_a_worker_busy, catch_a_worker_starting])
async def test_a_signal_to_the_whole_group_is_as_clean(start_server, connect_bot, prepare, stop):
    server = start_server(start_new_session=True)
    bot = await connect_bot(server)
    await prepare(server, bot)
    family = children(server)
    os.killpg(server.process.pid, stop)
    assert GOODBYE in await bot.rest()
    bot.close()
    await eventually(lambda: server.process.poll() is not None)
    await assert_clean_exit(server, family)


@linux_only
@pytest.mark.parametrize("prepare", [leave_a_worker_idle, keep_a_worker_busy, catch_a_worker_starting])
async def test_workers_die_with_a_killed_server(start_server, connect_bot, prepare):
    server = start_server()
    await prepare(server, await connect_bot(server))
    family = children(server)
    assert family
    server.process.kill()
    await eventually(lambda: not any(map(is_alive, family)))


@linux_only
async def test_a_killed_worker_is_replaced(start_server, connect_bot):
    server = start_server()
    bot = await connect_bot(server)
    await open_new_board(bot, QUICK_WORK)
    [killed] = workers(server)
    os.kill(killed, signal.SIGKILL)
    await open_new_board(bot, QUICK_WORK)
    [replacement] = workers(server)
    assert replacement != killed
    assert "Traceback" not in server.log
