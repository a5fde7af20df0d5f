"""Listening, the periodic sweep, and shutdown."""

import asyncio
import errno
import socket
from functools import partial
from typing import Any

from .connection import Connection
from .doorway import Doorway
from .limits import SOCKET_BUFFER_BYTES
from .wire import RESET_ON_CLOSE, Venue

ACCEPT_BATCH = 100
LISTEN_QUEUE = 4096
SWEEP_SECONDS = 1.0
TIDY_SECONDS = 5.0
GOODBYE_SECONDS = 0.7


class Server:
    def __init__(self, venue: Venue) -> None:
        self.venue = venue
        self._listeners: list[asyncio.Server] = []
        self._chores: list[asyncio.Task[None]] = []

    async def listen(self, host: str | None, port: int, start: str) -> list[tuple[str, int]]:
        """Returns each address that is now being served. No `host` means every interface."""
        loop, sockets = asyncio.get_running_loop(), _bind(host, port)
        for listening in sockets:
            factory = partial(Doorway, self.venue, start)
            self._listeners.append(await loop.create_server(factory, sock=listening, backlog=ACCEPT_BATCH))
            listening.listen(LISTEN_QUEUE)  # asyncio uses one number for the kernel's queue and for its batch
        return [listening.getsockname()[:2] for listening in sockets]

    def start_chores(self) -> None:
        asyncio.get_running_loop().set_exception_handler(self._log_stray_error)
        self._chores = [asyncio.create_task(self._keep_sweeping()), asyncio.create_task(self._keep_tidying())]

    def sweep(self) -> None:
        now = self.venue.hub.clock.now()
        for wire in list(self.venue.wires):
            try:
                wire.check(now)
            except Exception as error:
                self.venue.log.fault(wire.describe(), error)
                wire.abort()

    async def shut_down(self) -> None:
        """Does not use Server.wait_closed, which from Python 3.12 waits for every idle client."""
        for task in self._chores:
            task.cancel()
        for listener in self._listeners:
            listener.close()
        loop, wires = asyncio.get_running_loop(), self.venue.wires
        deadline = loop.time() + GOODBYE_SECONDS
        while True:
            await asyncio.sleep(0.01)  # a socket that was just accepted takes a moment to become a wire
            for wire in list(wires):
                if isinstance(wire, Connection):
                    wire.hang_up("The server is shutting down. Goodbye!")
            if not wires or loop.time() >= deadline:
                break
        for wire in list(wires):
            wire.abort()
        await asyncio.sleep(0)
        self.venue.log.summarise()

    async def _keep_sweeping(self) -> None:
        while True:
            await asyncio.sleep(min(SWEEP_SECONDS, self.venue.limits.idle_seconds / 10 or SWEEP_SECONDS))
            self.sweep()

    async def _keep_tidying(self) -> None:
        while True:
            await asyncio.sleep(TIDY_SECONDS)
            self.venue.log.summarise()
            try:
                await self.venue.hub.tidy()
            except Exception as error:
                self.venue.log.fault("tidying", error)

    def _log_stray_error(self, loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        """asyncio's own handler prints a traceback, hundreds a second when descriptors run out."""
        if error := context.get("exception"):
            self.venue.log.fault("event loop", error)
        else:
            self.venue.log.event("event loop", context["message"])


def _bind(host: str | None, port: int) -> list[socket.socket]:
    """A socket for each of the host's addresses, all on one port even when the system picks it."""
    found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE)
    sockets: list[socket.socket] = []
    missing: OSError | None = None
    for family, address in dict.fromkeys((family, address) for family, *_, address in found):
        try:
            listening = socket.create_server((address[0], port, *address[2:]), family=family)
        except OSError as error:
            if error.errno in (errno.EAFNOSUPPORT, errno.EADDRNOTAVAIL):  # as on a machine with no IPv6
                missing = error
                continue
            for bound in sockets:
                bound.close()
            raise
        # Accepted sockets inherit these.
        listening.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SOCKET_BUFFER_BYTES)
        listening.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, SOCKET_BUFFER_BYTES)
        listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        listening.setsockopt(*RESET_ON_CLOSE)
        port = listening.getsockname()[1]
        sockets.append(listening)
    if missing and not sockets:
        raise missing
    return sockets
