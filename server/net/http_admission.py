"""A socket on a port that speaks HTTP: it gets one response, or becomes a player's WebSocket."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from http import HTTPStatus
from ipaddress import ip_address
from typing import TypeAlias

from ..frontends.console import LOBBY
from ..protocols import websocket
from ..protocols.http import (
    HttpError,
    Request,
    RequestReader,
    Response,
    plain_text,
    split_authority,
    split_origin,
)
from .addresses import WEB, Endpoint
from .admission import Admission, Awaiting
from .context import ServerContext
from .limits import REQUEST_SECONDS, RejectReason
from .websocket import WebSocketLayer

Responder: TypeAlias = Callable[[Request], Awaitable[Response]]

WEBSOCKET_PATH = "/ws"


class HttpAdmission(Admission):
    """Adds the stage that reads a request. What the paths mean is up to `respond`."""

    __slots__ = ("_answering", "_reader", "_respond")

    def __init__(self, context: ServerContext, endpoint: Endpoint, respond: Responder) -> None:
        super().__init__(context, endpoint)
        self._respond = respond
        self._reader = RequestReader()
        self._answering: asyncio.Task[None] | None = None

    def eof_received(self) -> bool:
        self._input_ended = True
        return bool(self._answering and not self._closing_at)

    def connection_lost(self, exc: Exception | None) -> None:
        if self._answering:
            self._answering.cancel()
        super().connection_lost(exc)

    def _begin(self, early_input: bytes = b"") -> None:
        if self._wait_by_address():
            self._await(Awaiting.REQUEST, REQUEST_SECONDS)
            self._receive(early_input)

    def _receive(self, data: bytes) -> None:
        if self._awaiting is not Awaiting.REQUEST:
            super()._receive(data)
            return
        try:
            if not (request := self._reader.receive_data(data)):
                return
            self._awaiting = Awaiting.NOTHING
            if request.path == WEBSOCKET_PATH and self._endpoint.start == WEB:
                self._upgrade(request)
            else:
                self._answering = asyncio.create_task(self._answer(request))
        except HttpError as error:
            self._send_off(error.response.encode(self._reader.method))

    async def _answer(self, request: Request) -> None:
        try:
            response = await self._respond(request)
        except Exception as error:
            self._context.log.fault(self._peer, error)
            response = plain_text(HTTPStatus.INTERNAL_SERVER_ERROR, "Something went wrong on the server.")
        if not self._closing_at:
            self._send_off(response.encode(request.method))

    def _upgrade(self, request: Request) -> None:
        context, response = self._context, websocket.accept(request)
        self._learn_the_way(request)
        if self._endpoint.forwarded:
            self._peer = _forwarded_for(request) or self._peer
        self._transport.write(response.encode())
        layer = WebSocketLayer(self._transport, context.backlogs, context.hub.clock, lambda: context.stopping)
        self._transport = layer
        self._admit(LOBBY, b"")
        layer.receive_data(self._reader.rest)

    def _learn_the_way(self, request: Request) -> None:
        """Note where the browser found the page. Another site's script must not play from its address."""
        authority = request.headers.get("host", "")
        host, _ = split_authority(authority) or (None, None)
        page = f"{self._endpoint.scheme}://{authority}" if host else None
        if "origin" in request.headers:
            page = request.headers["origin"]
            origin, public = split_origin(page), split_origin(self._context.addresses.public_url or "")
            if not origin or origin[0] not in (host, public and public[0]):
                self._context.log.event("foreign Origin", f"from {self._peer}")
                raise HttpError(HTTPStatus.FORBIDDEN, "That page belongs to another site.")
        self._local_address = self._local_address._replace(host=host or self._local_address.host, page=page)

    def _give_up(self) -> None:
        if self._awaiting is not Awaiting.REQUEST:
            super()._give_up()
        elif self._reader.begun:
            self._log_failure()
            self._send_off(plain_text(HTTPStatus.REQUEST_TIMEOUT, "The request took too long.").encode())
        else:  # browsers open sockets ahead of need
            self._send_off(b"")

    def _advice_on_tls(self) -> bytes:
        return plain_text(HTTPStatus.BAD_REQUEST, "This port needs TLS. Use https://, not http://.").encode()

    def _refusal(self, barrier: RejectReason) -> bytes:
        if isinstance(self._transport, WebSocketLayer):
            return super()._refusal(barrier)
        return plain_text(HTTPStatus.SERVICE_UNAVAILABLE, barrier.value).encode()


def _forwarded_for(request: Request) -> str | None:
    """The last entry is the one that our own proxy added. Some proxies add a port to it."""
    entry = request.listed_in("x-forwarded-for")[-1]
    host, _ = split_authority(entry) or (entry, None)
    with suppress(ValueError):
        return str(ip_address(host.partition("%")[0]))
    return None
