"""Admitting a new socket: finding out who is on it, and whether there is room for them.

A socket goes through the stages that its port asks for, each with its own time limit:

    PROXY header -> TLS -> HTTP request -> bans and limits -> a Connection

TLS and a WebSocket each put a layer on the transport, so a Connection is the same on every kind of port. An
HTTP request that does not open a WebSocket gets one response, and never becomes a Connection.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from enum import Enum
from http import HTTPStatus
from ipaddress import ip_address
from typing import TypeAlias

from ..protocols import websocket
from ..protocols.http import (
    HttpError,
    Request,
    RequestReader,
    Response,
    split_authority,
    split_origin,
    text_response,
)
from ..protocols.proxy import read_proxy_header
from .addresses import WEB, DialledAddress, ListeningEndpoint
from .connection import Connection
from .context import ServerContext
from .limits import HANDSHAKE_SECONDS, HEADER_SECONDS, REQUEST_SECONDS, RejectReason, normalise_client_address
from .socket_protocol import READ_BUFFER, BaseSocketProtocol
from .tls import HANDSHAKE_RECORD, TlsLayer
from .websocket import WebSocketLayer

Responder: TypeAlias = Callable[[Request], Awaitable[Response]]

WEBSOCKET_PATH = "/ws"


class AdmissionStage(Enum):
    """What a new socket must send next in order to be admitted. Each value names it in the log."""

    PROXY_HEADER = "PROXY header"
    TLS_HELLO = "TLS hello"
    TLS_HANDSHAKE = "TLS handshake"
    REQUEST = "HTTP request"
    NONE = "nothing"


class AdmissionProtocol(BaseSocketProtocol):
    """The protocol for a new socket, which takes it through PROXY, TLS and the limits to a Connection."""

    __slots__ = ("_deadline", "_dialled_address", "_endpoint", "_header", "_peer", "_stage")

    def __init__(self, context: ServerContext, endpoint: ListeningEndpoint) -> None:
        super().__init__(context)
        self._endpoint = endpoint
        self._header = b""
        self._stage = AdmissionStage.NONE
        self._deadline = 0.0

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        peer = transport.get_extra_info("peername")
        here = transport.get_extra_info("sockname")
        self._peer: str = peer[0] if peer else ""
        if not (peer and here):  # The client has gone already.
            self.abort()
            return
        self._dialled_address = DialledAddress(self._endpoint, *here[:2])
        self._reject_oldest_if_short()
        if self._endpoint.proxy:
            self._context.unadmitted.try_add(self, None)
            self._enter_stage(AdmissionStage.PROXY_HEADER, HEADER_SECONDS)
        else:
            self._on_peer_known(b"")

    def buffer_updated(self, nbytes: int) -> None:
        if not self._closing_at:  # Input after a rejection is ignored, and earns no more time.
            self._receive(bytes(READ_BUFFER[:nbytes]))

    def eof_received(self) -> bool:
        return False

    def connection_lost(self, exc: Exception | None) -> None:
        if self._stage is AdmissionStage.TLS_HANDSHAKE:
            self._log_failure()
        self._stop_waiting()
        super().connection_lost(exc)

    def check_timeouts(self, now: float) -> None:
        if self._stage is not AdmissionStage.NONE and now >= self._deadline:
            self._fail_stage()
        super().check_timeouts(now)

    def log_label(self) -> str:
        return self._peer

    def reject_as_full(self) -> None:
        """Tell the client that the server is full, and close without lingering."""
        self._reject(RejectReason.FULL)
        self._transport.close()

    # The stages

    def _enter_stage(self, stage: AdmissionStage, seconds: float) -> None:
        self._stage = stage
        self._deadline = self._context.clock.now() + seconds

    def _receive(self, data: bytes) -> None:
        if self._stage is AdmissionStage.PROXY_HEADER:
            self._read_header(data)
        elif self._stage is AdmissionStage.TLS_HELLO:
            self._start_tls(data)

    def _read_header(self, data: bytes) -> None:
        self._header += data
        try:
            header = read_proxy_header(self._header)
        except ValueError:
            self._fail_stage()
            return
        if header:
            self._peer = header.source or self._peer
            if header.destination:
                self._dialled_address = DialledAddress(self._endpoint, *header.destination)
            self._on_peer_known(self._header[header.length :])

    def _on_peer_known(self, early_input: bytes) -> None:
        """Go on to TLS or past it, once the client's real address is known."""
        if not self._endpoint.tls:
            self._begin(early_input)
        elif self._wait_by_address():
            self._enter_stage(AdmissionStage.TLS_HELLO, HANDSHAKE_SECONDS)
            if early_input:
                self._start_tls(early_input)

    def _start_tls(self, data: bytes) -> None:
        if not data.startswith(HANDSHAKE_RECORD):
            self._fail_stage()
            return
        context = self._context
        self._stage = AdmissionStage.TLS_HANDSHAKE
        assert context.certificate
        layer = TlsLayer(
            self._transport, context.input_scheduler, self._peer, context.certificate.context, self._begin
        )
        self._transport = layer
        layer.receive_data(data)

    def _begin(self, early_input: bytes = b"") -> None:
        """Start on the client's own bytes, which follow any PROXY header and TLS handshake."""
        self._admit(early_input)

    def _admit(self, early_input: bytes) -> None:
        """Hand the transport to a new Connection, unless a ban or a limit rejects the client."""
        context = self._context
        address, is_loopback = normalise_client_address(self._peer)
        if context.application.is_banned(address):
            self._reject(RejectReason.BANNED)
            return
        if reason := context.limiter.try_add(address, is_loopback=is_loopback):
            self._reject(reason)
            return
        self._stop_waiting()
        context.sockets.discard(self)
        connection = Connection(context, address, self._dialled_address)
        self._transport.set_protocol(connection)
        connection.connection_made(self._transport)
        frontend = context.application.create_frontend(connection, address, self._endpoint.start)
        connection.attach_frontend(frontend, early_input)

    # Limits on unadmitted sockets

    def _reject_oldest_if_short(self) -> None:
        """Reject the longest waiter if sockets are short, so that stalled ones cannot keep others out."""
        if self._context.has_too_many_open_sockets() and (oldest := self._context.unadmitted.oldest()):
            oldest.reject_as_full()

    def _wait_by_address(self) -> bool:
        """Count the socket as unadmitted at its address, or reject it and return False if too many are."""
        address, is_loopback = normalise_client_address(self._peer)
        limited_address = None if is_loopback or self._endpoint.forwarded else address
        if self._context.unadmitted.try_add(self, limited_address):
            return True
        self._reject(RejectReason.CROWDED)
        self._transport.close()
        return False

    def _stop_waiting(self) -> None:
        self._stage = AdmissionStage.NONE
        self._context.unadmitted.discard(self)

    # Rejections

    def _fail_stage(self) -> None:
        """Close the socket because what its stage was waiting for is late or malformed."""
        self._log_failure()
        self._close_with(self._format_tls_advice() if self._stage is AdmissionStage.TLS_HELLO else b"")

    def _log_failure(self) -> None:
        self._context.log.log_event(f"bad {self._stage.value}", f"from {self._peer}")

    def _format_tls_advice(self) -> bytes:
        return b"This port needs TLS. Connect with minesweeper-client --tls.\r\n"

    def _format_rejection(self, reason: RejectReason) -> bytes:
        address, _ = normalise_client_address(self._peer)
        return self._context.application.format_rejection(reason, address)

    def _reject(self, reason: RejectReason) -> None:
        self._context.rejections[reason] += 1
        self._context.log.log_event("refused", f"{normalise_client_address(self._peer)[0]}: {reason.value}")
        self._close_with(self._format_rejection(reason))

    def _close_with(self, final_output: bytes) -> None:
        self._stop_waiting()
        self._close_after(final_output)
        if (
            len(self._context.sockets) - self._context.limiter.connected
            > self._context.limits.max_unadmitted_sockets
        ):
            self._transport.close()  # Lingering would hold too many descriptors.


class HttpAdmissionProtocol(AdmissionProtocol):
    """The protocol for a new socket on an HTTP port: it answers one request, or opens a WebSocket.

    What the other paths mean is up to `respond`.
    """

    __slots__ = ("_answering", "_reader", "_respond")

    def __init__(self, context: ServerContext, endpoint: ListeningEndpoint, respond: Responder) -> None:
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
            self._enter_stage(AdmissionStage.REQUEST, REQUEST_SECONDS)
            self._receive(early_input)

    def _receive(self, data: bytes) -> None:
        if self._stage is not AdmissionStage.REQUEST:
            super()._receive(data)
            return
        try:
            if not (request := self._reader.receive_data(data)):
                return
            self._stage = AdmissionStage.NONE
            if request.path == WEBSOCKET_PATH and self._endpoint.start == WEB:
                self._upgrade(request)
            else:
                self._answering = asyncio.create_task(self._answer(request))
        except HttpError as error:
            self._close_with(self._encode(error.response))

    async def _answer(self, request: Request) -> None:
        try:
            response = await self._respond(request)
        except Exception as error:
            self._context.log.log_exception(self._peer, error)
            response = text_response(HTTPStatus.INTERNAL_SERVER_ERROR, "Something went wrong on the server.")
        # The socket may have been rejected to make room while the response was being made.
        if not self._closing_at:
            self._close_with(self._encode(response))

    def _encode(self, response: Response) -> bytes:
        dated = response.with_date_header(self._context.clock.wall_time())
        return dated.encode(self._reader.method_for_error_response)

    def _upgrade(self, request: Request) -> None:
        context = self._context
        if self._endpoint.forwarded:
            self._peer = _forwarded_for(request) or self._peer
        try:
            response = websocket.accept_handshake(request)
            self._check_origin(request)
        except HttpError as error:  # A browser never shows the cause, and it is often the operator's proxy.
            context.log.log_event("refused upgrade", f"from {self._peer}: {error}")
            raise
        self._transport.write(self._encode(response))
        layer = WebSocketLayer(
            self._transport, context.input_scheduler, context.clock, lambda: context.stopping
        )
        self._transport = layer
        self._admit(websocket.input_from_handshake(request))
        layer.receive_data(self._reader.rest)

    def _check_origin(self, request: Request) -> None:
        """Refuse a WebSocket from another site's page, and note the URL at which the browser found ours."""
        authority = request.headers.get("host", "")
        host, _ = split_authority(authority) or (None, None)
        page = f"{self._endpoint.scheme}://{authority}" if host else None
        if "origin" in request.headers:
            page = request.headers["origin"]
            origin = split_origin(page)
            public = split_origin(self._context.addresses.public_url or "")
            if not origin or origin[0] not in (host, public and public[0]):
                text = "That page belongs to another site: its Origin is neither Host nor --public-url."
                raise HttpError(HTTPStatus.FORBIDDEN, text)
        self._dialled_address = self._dialled_address._replace(
            host=host or self._dialled_address.host, page=page
        )

    def _fail_stage(self) -> None:
        if self._stage is not AdmissionStage.REQUEST:
            super()._fail_stage()
        elif self._reader.has_received_input:
            self._log_failure()
            late = text_response(HTTPStatus.REQUEST_TIMEOUT, "The request took too long.")
            self._close_with(self._encode(late))
        else:  # Browsers open sockets ahead of need, so an unused one is no failure.
            self._close_with(b"")

    def _format_tls_advice(self) -> bytes:
        advice = "This port needs TLS. Use https://, not http://."
        return self._encode(text_response(HTTPStatus.BAD_REQUEST, advice))

    def _format_rejection(self, reason: RejectReason) -> bytes:
        if isinstance(self._transport, WebSocketLayer):
            return super()._format_rejection(reason)
        return self._encode(text_response(HTTPStatus.SERVICE_UNAVAILABLE, reason.value))


def _forwarded_for(request: Request) -> str | None:
    """Return the client's address from X-Forwarded-For, or None if it is malformed.

    The last entry is the one that our own proxy added. Some proxies add a port to it.
    """
    entry = request.header_values("x-forwarded-for")[-1]
    host, _ = split_authority(entry) or (entry, None)
    with suppress(ValueError):
        return str(ip_address(host.partition("%")[0]))
    return None
