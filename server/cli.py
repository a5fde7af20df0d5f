"""`minesweeper-server`: wires the layers together, and runs until told to stop."""

import asyncio
import gc
import logging
import os
import signal
import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import AsyncExitStack, suppress
from functools import partial

from .application import GameApplication
from .flags import server_parser
from .frontends.session_frontend import LOBBY
from .net.addresses import METRICS, WEB, PublicAddressResolver
from .net.clock import SystemClock
from .net.context import ServerContext
from .net.limits import ConnectionLimiter
from .net.log import ThrottledLog
from .net.server import Server
from .net.workers import WorkerPool
from .ops.admin_commands import serve_admin_commands
from .ops.metrics import MetricsResponder
from .ops.restarts import restore_and_start_journal, stop_journal_and_rooms
from .play.hub import Hub
from .startup import StartupError, limits_from_flags, load_certificate, open_ports, reload_certificate
from .store import schema
from .store.store import SqliteStore
from .website.site import Website

log = logging.getLogger(__name__)

# At Python's 700, a crowd's frames live long enough to count as old, and bring on full collections.
_YOUNG_OBJECTS = 20_000

_STOP_SIGNALS = signal.SIGINT, signal.SIGTERM
_SLOW_WORKERS = min(max((os.cpu_count() or 1) - 1, 2), 4)


def main(arguments: Sequence[str] | None = None) -> None:
    """Run `minesweeper-server` with these command-line arguments, until it is told to stop."""
    parser = server_parser()
    flags = parser.parse_with_fallbacks(arguments)
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    try:
        asyncio.run(_serve(flags))
    except (StartupError, schema.UnusableFileError) as error:
        sys.exit(f"{parser.prog}: {error}")
    except KeyboardInterrupt:  # Ctrl-C came before the signal handlers were in place.
        pass


async def _serve(flags: Namespace) -> None:
    """Build the server, run it until a signal says to stop, and take it down in order.

    The exit stack unwinds in reverse:

    - Take the last checkpoint, and halt the rooms, so the disconnections that follow cost nobody a seat.
    - Close the admin socket.
    - Say goodbye on every connection, which cancels its command. Nothing yields to the event loop between the
      checkpoint and these goodbyes, so no move can be made in a room that is already saved.
    - Kill the workers, whose jobs nobody is waiting for.
    - Close the store, which writes whatever the steps above have queued.

    A stop signal sets an event instead of cancelling this task, so no step can be cut short.
    """
    stop = _handle_stop_signals()
    certificate = load_certificate(flags)
    if hasattr(signal, "SIGHUP"):
        asyncio.get_running_loop().add_signal_handler(signal.SIGHUP, reload_certificate, certificate)
    async with AsyncExitStack() as stack:
        store = SqliteStore(flags.data)
        stack.push_async_callback(store.close)

        throttled_log = ThrottledLog()
        pools = {"quick": WorkerPool(1, throttled_log), "slow": WorkerPool(_SLOW_WORKERS, throttled_log)}
        for pool in pools.values():
            stack.push_async_callback(pool.close)

        hub = Hub(SystemClock(), store, pools["quick"], pools["slow"], flags.seed)
        limits = limits_from_flags(flags)
        public_host, public_port = flags.public_host
        context = ServerContext(
            application=GameApplication(hub),
            clock=hub.clock,
            limits=limits,
            limiter=ConnectionLimiter(limits),
            addresses=PublicAddressResolver(LOBBY, public_host, public_port, flags.public_url),
            certificate=certificate,
            log=throttled_log,
        )
        server = Server(context)
        stack.push_async_callback(server.shut_down)
        stack.callback(serve_admin_commands(hub, context, store).close)
        store.call_when_file_acquired(partial(restore_and_start_journal, hub, store))
        stack.callback(stop_journal_and_rooms, hub)

        gc.disable()  # Collections would double the time of restoring many rooms, and find nothing.
        await store.open()
        server.start_periodic_tasks()
        responders = {WEB: Website(hub).respond, METRICS: MetricsResponder(hub, server, store, pools).respond}
        await open_ports(server, flags, responders)
        gc.freeze()  # Code and constants never die, and scanning them would lengthen every full collection.
        gc.set_threshold(_YOUNG_OBJECTS)
        gc.enable()

        await stop.wait()
        _ignore_stop_signals()
        log.info("shutting down")
        gc.freeze()  # Collecting what is about to end anyway would take half of a busy server's stop.


def _handle_stop_signals() -> asyncio.Event:
    """Return an event that SIGINT and SIGTERM will set."""
    loop = asyncio.get_running_loop()
    stop = asyncio.Event()
    for number in _STOP_SIGNALS:
        try:
            loop.add_signal_handler(number, stop.set)
        except NotImplementedError:  # The event loop on Windows has no signal handlers.
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    return stop


def _ignore_stop_signals() -> None:
    """Keep a second Ctrl-C from cutting the last save short."""
    for number in _STOP_SIGNALS:
        with suppress(NotImplementedError):
            asyncio.get_running_loop().remove_signal_handler(number)
        signal.signal(number, signal.SIG_IGN)
