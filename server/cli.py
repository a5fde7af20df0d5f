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

from .flags import server_parser
from .net.addresses import METRICS, WEB, AddressBook
from .net.clock import SystemClock
from .net.context import ServerContext
from .net.limits import ConnectionCounter
from .net.log import ThrottledLog
from .net.server import Server
from .net.workers import WorkerPool
from .ops.admin_commands import serve_admin_commands
from .ops.monitor import Monitor
from .ops.snapshots import restore_snapshot, save_snapshot
from .play.hub import Hub
from .startup import StartError, open_ports, read_certificate, read_limits, reload_certificate
from .store import schema
from .store.store import SqliteStore
from .website.site import Site

log = logging.getLogger(__name__)

# At Python's 700, a crowd's frames live long enough to count as old, and bring on full collections.
_YOUNG_OBJECTS = 20_000

_STOP_SIGNALS = signal.SIGINT, signal.SIGTERM
_SLOW_WORKERS = min(max((os.cpu_count() or 1) - 1, 2), 4)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = server_parser()
    flags = parser.read(arguments)
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    try:
        asyncio.run(_serve(flags))
    except (StartError, schema.UnusableFileError) as error:
        sys.exit(f"{parser.prog}: {error}")
    except KeyboardInterrupt:  # before the handlers were in place
        pass


async def _serve(flags: Namespace) -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in _STOP_SIGNALS:
        try:
            loop.add_signal_handler(number, stop.set)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    certificate = read_certificate(flags)
    if hasattr(signal, "SIGHUP"):
        loop.add_signal_handler(signal.SIGHUP, reload_certificate, certificate)
    async with AsyncExitStack() as stack:
        store = SqliteStore(flags.data)
        stack.push_async_callback(store.close)
        events = ThrottledLog()
        pools = {"quick": WorkerPool(1, events), "slow": WorkerPool(_SLOW_WORKERS, events)}
        for pool in pools.values():
            stack.push_async_callback(pool.close)
        hub, limits = Hub(SystemClock(), store, pools["quick"], pools["slow"], flags.seed), read_limits(flags)
        addresses = AddressBook(flags.public_host[0], flags.public_host[1], flags.public_url)
        server = Server(ServerContext(hub, limits, ConnectionCounter(limits), addresses, certificate, events))
        stack.push_async_callback(server.shut_down)
        stack.callback(serve_admin_commands(server.context, store).close)
        store.on_acquired(partial(restore_snapshot, hub, store))
        stack.callback(save_snapshot, hub, store)
        await store.open()
        server.start_chores()
        await open_ports(
            server, flags, {WEB: Site(hub).respond, METRICS: Monitor(server, store, pools).respond}
        )
        gc.freeze()  # code and constants never die, and going over them lengthens every full collection
        gc.set_threshold(_YOUNG_OBJECTS)
        await stop.wait()
        for number in _STOP_SIGNALS:  # a second one must not cut the saving short
            with suppress(NotImplementedError):
                loop.remove_signal_handler(number)
            signal.signal(number, signal.SIG_IGN)
        log.info("shutting down")
        gc.freeze()  # collecting what is about to end anyway would take half of a busy server's stop
