"""Listening, the periodic sweep, and shutdown."""

import asyncio
from collections import deque
from dataclasses import replace
from typing import Any

from ..play.events.base import DisconnectReason, Goodbye
from .addresses import Endpoint
from .admission import Admission
from .context import ServerContext
from .http_admission import HttpAdmission, Responder
from .listening import bind

ACCEPT_BATCH = 100
LISTEN_QUEUE = 4096
SWEEP_SECONDS = 1.0
TIDY_SECONDS = 5.0
GOODBYE_SECONDS = 0.7
LAGS_KEPT = 60


class Server:
    """Owns the listening sockets and the periodic chores."""

    def __init__(self, context: ServerContext) -> None:
        self.context = context
        self.lags = deque([0.0], LAGS_KEPT)  # how late each recent sweep began
        self._listeners: list[asyncio.Server] = []
        self._chores: list[asyncio.Task[None]] = []

    async def listen(self, endpoint: Endpoint, respond: Responder | None = None) -> list[str]:
        """Returns each address that is now being served. A port that speaks HTTP needs `respond`."""
        loop, sockets = asyncio.get_running_loop(), bind(endpoint.host, endpoint.port)
        endpoint = replace(endpoint, port=sockets[0].getsockname()[1])
        self.context.addresses.endpoints.append(endpoint)

        def admit() -> Admission:
            return (
                HttpAdmission(self.context, endpoint, respond)
                if respond
                else Admission(self.context, endpoint)
            )

        for listening in sockets:
            self._listeners.append(await loop.create_server(admit, sock=listening, backlog=ACCEPT_BATCH))
            listening.listen(LISTEN_QUEUE)  # asyncio uses one number for the kernel's queue and for its batch
        return [listening.getsockname()[0] for listening in sockets]

    def start_chores(self) -> None:
        asyncio.get_running_loop().set_exception_handler(self._log_stray_error)
        self._chores = [asyncio.create_task(self._keep_sweeping()), asyncio.create_task(self._keep_tidying())]

    def sweep(self) -> None:
        now = self.context.hub.clock.now()
        for each in list(self.context.sockets):
            try:
                each.check(now)
            except Exception as error:
                self.context.log.fault(each.describe(), error)
                each.abort()

    async def shut_down(self) -> None:
        """Does not use Server.wait_closed, which from Python 3.12 waits for every idle client."""
        self.context.stopping = True
        for task in self._chores:
            task.cancel()
        for listener in self._listeners:
            listener.close()
        loop, sockets = asyncio.get_running_loop(), self.context.sockets
        deadline = loop.time() + GOODBYE_SECONDS
        while True:
            for each in list(sockets):  # before any wait, or a move could be made in a room that is saved
                each.hang_up(Goodbye(DisconnectReason.SHUTDOWN))
            await asyncio.sleep(0.01)  # a socket that was just accepted takes a moment to be listed
            if not sockets or loop.time() >= deadline:
                break
        for each in list(sockets):
            each.abort()
        await asyncio.sleep(0)
        self.context.log.summarise()

    async def _keep_sweeping(self) -> None:
        loop, pause = asyncio.get_running_loop(), self.context.limits.idle_seconds / 10 or SWEEP_SECONDS
        while True:
            due = loop.time() + min(pause, SWEEP_SECONDS)
            await asyncio.sleep(due - loop.time())
            self.lags.append(max(loop.time() - due, 0))
            self.sweep()

    async def _keep_tidying(self) -> None:
        while True:
            await asyncio.sleep(TIDY_SECONDS)
            self.context.log.summarise()
            try:
                await self.context.hub.tidy()
            except Exception as error:
                self.context.log.fault("tidying", error)

    def _log_stray_error(self, loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        """asyncio's own handler prints a traceback, hundreds a second when descriptors run out."""
        if error := context.get("exception"):
            self.context.log.fault("event loop", error)
        else:
            self.context.log.event("event loop", context["message"])
