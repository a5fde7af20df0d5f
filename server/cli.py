"""`minesweeper-server`: sockets the layers together, and runs until told to stop."""

import asyncio
import gc
import logging
import os
import signal
import socket
import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import AsyncExitStack, suppress

from .flags import server_parser
from .net.clock import SystemClock
from .net.context import ServerContext
from .net.limits import ConnectionCounter, Limits, raise_descriptor_limit
from .net.server import Server
from .net.workers import Workers
from .play.hub import Hub
from .store import schema
from .store.store import SqliteStore

log = logging.getLogger(__name__)

_STOP_SIGNALS = signal.SIGINT, signal.SIGTERM


class StartError(Exception):
    """One line for the operator."""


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
    async with AsyncExitStack() as stack:
        store = SqliteStore(flags.data)
        stack.push_async_callback(store.close)
        quick_jobs, slow_jobs = Workers(1), Workers(min(max((os.cpu_count() or 1) - 1, 2), 4))
        stack.callback(quick_jobs.close)
        stack.callback(slow_jobs.close)
        hub, limits = Hub(SystemClock(), store, quick_jobs, slow_jobs, flags.seed), _limits(flags)
        server = Server(
            ServerContext(hub, limits, ConnectionCounter(limits), flags.proxy_protocol, flags.public_host)
        )
        stack.push_async_callback(server.shut_down)
        await store.open()
        server.start_chores()
        await _listen(server, flags)
        gc.freeze()  # code and constants never die, and going over them lengthens every full collection
        await stop.wait()
        for number in _STOP_SIGNALS:  # a second one must not cut the saving short
            with suppress(NotImplementedError):
                loop.remove_signal_handler(number)
            signal.signal(number, signal.SIG_IGN)
        log.info("shutting down")


def _limits(flags: Namespace) -> Limits:
    allowed = raise_descriptor_limit()
    if (flags.max_connections or 0) > allowed:
        log.warning("the descriptor limit allows only %d connections", allowed)
    return Limits(min(flags.max_connections or allowed, allowed), flags.max_per_address, flags.idle_timeout)


async def _listen(server: Server, flags: Namespace) -> None:
    """Nothing is announced until every port is open."""
    served = []
    for port, start in flags.port:
        try:
            served.append((start, await server.listen(flags.host or None, port, start)))
        except (socket.gaierror, UnicodeError):
            raise StartError(f"cannot listen on {flags.host!r}: unknown host") from None
        except OSError as error:
            cause = os.strerror(error.errno or 0)
            raise StartError(f"cannot listen on {flags.host or '*'}:{port}: {cause}") from None
    for start, addresses in served:
        for host, port in addresses:
            log.info("listening on %s:%d", f"[{host}]" if ":" in host else host, port)
        host, port = addresses[0]
        host = flags.public_host or ("localhost" if host in ("0.0.0.0", "::") else host)
        log.info("for %s, connect with: nc %s %d", start, host, port)
