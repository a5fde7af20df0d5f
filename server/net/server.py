"""The server's life: listening, periodic work, and shutdown."""

import asyncio
from collections import deque
from dataclasses import replace
from typing import Any

from ..play.events.base import DisconnectReason, Goodbye
from .addresses import ListeningEndpoint
from .admission import AdmissionProtocol, HttpAdmissionProtocol, Responder
from .context import ServerContext
from .listening import bind_listening_sockets

ACCEPT_BATCH = 100
LISTEN_QUEUE = 4096
SWEEP_SECONDS = 1.0
HOUSEKEEPING_SECONDS = 5.0
GOODBYE_SECONDS = 0.7
LOOP_LAGS_KEPT = 60


class Server:
    """Listens on the ports, runs the periodic tasks, and shuts every connection down."""

    def __init__(self, context: ServerContext) -> None:
        self.context = context
        self.loop_lags = deque([0.0], LOOP_LAGS_KEPT)  # Each is how late a recent sweep began.
        self._listeners: list[asyncio.Server] = []
        self._periodic_tasks: list[asyncio.Task[None]] = []

    async def listen(self, endpoint: ListeningEndpoint, respond: Responder | None = None) -> list[str]:
        """Start accepting clients on an endpoint, and return the addresses that it is bound to.

        A port that speaks HTTP needs `respond`.
        """
        loop = asyncio.get_running_loop()
        sockets = bind_listening_sockets(endpoint.host, endpoint.port)
        endpoint = replace(endpoint, port=sockets[0].getsockname()[1])
        self.context.addresses.endpoints.append(endpoint)

        def admit() -> AdmissionProtocol:
            if respond:
                return HttpAdmissionProtocol(self.context, endpoint, respond)
            return AdmissionProtocol(self.context, endpoint)

        for listening in sockets:
            self._listeners.append(await loop.create_server(admit, sock=listening, backlog=ACCEPT_BATCH))
            # asyncio uses one number for the kernel's queue and for its own batch, so the queue is set again.
            listening.listen(LISTEN_QUEUE)
        return [listening.getsockname()[0] for listening in sockets]

    def start_periodic_tasks(self) -> None:
        """Start the timeout sweep and the application's housekeeping, and log the loop's stray errors."""
        asyncio.get_running_loop().set_exception_handler(self._log_stray_error)
        self._periodic_tasks = [
            asyncio.create_task(self._sweep_forever()),
            asyncio.create_task(self._run_housekeeping_forever()),
        ]

    def sweep_timeouts(self) -> None:
        """Check every socket's time limits. One sweep is far cheaper than a timer for each socket."""
        now = self.context.clock.now()
        for each in list(self.context.sockets):
            try:
                each.check_timeouts(now)
            except Exception as error:
                self.context.log.log_exception(each.log_label(), error)
                each.abort()

    async def shut_down(self) -> None:
        """Stop listening, say goodbye to every client, and abort those that do not close in time.

        Two races shape this:

        - The caller may just have saved the application's state. So every connection gets its goodbye, which
          cancels its command, before the first `await`, and none can change that state afterwards.
        - A socket that was just accepted, or was in its TLS handshake, can become a connection after that. So
          the goodbyes repeat until no socket is left.

        `asyncio.Server.wait_closed` is not used, because from Python 3.12 it waits for every client without
        limit.
        """
        self.context.stopping = True
        for task in self._periodic_tasks:
            task.cancel()
        for listener in self._listeners:
            listener.close()
        loop = asyncio.get_running_loop()
        sockets = self.context.sockets
        deadline = loop.time() + GOODBYE_SECONDS
        while True:
            for each in list(sockets):
                each.hang_up(Goodbye(DisconnectReason.SHUTDOWN))
            await asyncio.sleep(0.01)  # A socket that was just accepted takes a moment to be listed.
            if not sockets or loop.time() >= deadline:
                break
        for each in list(sockets):
            each.abort()
        await asyncio.sleep(0)  # An aborted transport calls `connection_lost` on the next pass.
        self.context.log.report_suppressed()

    async def _sweep_forever(self) -> None:
        loop = asyncio.get_running_loop()
        pause = self.context.limits.idle_seconds / 10 or SWEEP_SECONDS
        while True:
            due = loop.time() + min(pause, SWEEP_SECONDS)
            await asyncio.sleep(due - loop.time())
            self.loop_lags.append(max(loop.time() - due, 0))
            self.sweep_timeouts()

    async def _run_housekeeping_forever(self) -> None:
        while True:
            await asyncio.sleep(HOUSEKEEPING_SECONDS)
            self.context.log.report_suppressed()
            try:
                await self.context.application.run_housekeeping()
            except Exception as error:
                self.context.log.log_exception("periodic jobs", error)

    def _log_stray_error(self, loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        """Log an error that reached the event loop, on one throttled line.

        asyncio's own handler prints a traceback, hundreds of times a second when descriptors run out.
        """
        if error := context.get("exception"):
            self.context.log.log_exception("event loop", error)
        else:
            self.context.log.log_event("event loop", context["message"])
