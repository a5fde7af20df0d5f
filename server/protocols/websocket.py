"""The server's side of a WebSocket (RFC 6455): the handshake, and frames in and out."""

import base64
import hashlib
import re
import struct
from collections.abc import Iterator
from enum import IntEnum
from http import HTTPStatus
from typing import NamedTuple

from .http import HttpError, Request, Response

MAX_MESSAGE_BYTES = 64 * 1024

_VERSION = "13"
_KEY = re.compile(r"[A-Za-z0-9+/]{22}==")  # 16 bytes in base 64
_KEY_SUFFIX = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
_SUBPROTOCOL = "minesweeper"
_EARLY_INPUT = re.compile(r"input\.((?:[0-9a-f]{2})*)")
_FINAL, _RESERVED, _OPCODE = 0x80, 0x70, 0x0F  # The bits of a frame's first byte.
_CONTROL = 0x08  # This bit is set in the opcodes of CLOSE, PING and PONG.
_MASKED, _LENGTH = 0x80, 0x7F  # The bits of its second byte.
_LONGEST_SHORT = 125
_LONGER_LENGTH_BYTES = {126: 2, 127: 8}
_MASK_BYTES = 4
_SENDABLE_CODES = range(1000, 1004), range(1007, 1015), range(3000, 5000)


class Opcode(IntEnum):
    """The type of a WebSocket frame."""

    CONTINUATION = 0
    TEXT = 1
    BINARY = 2
    CLOSE = 8
    PING = 9
    PONG = 10


_OPCODES = {opcode.value: opcode for opcode in Opcode}


class CloseCode(IntEnum):
    """The status code that says why a WebSocket is being closed."""

    NORMAL = 1000
    PROTOCOL_ERROR = 1002
    NOT_UTF8 = 1007
    TOO_BIG = 1009
    RESTARTING = 1012


class WebSocketMessage(NamedTuple):
    """A whole WebSocket message, or a control frame. A CLOSE's payload is only its code, if any."""

    opcode: Opcode
    payload: bytes


class WebSocketError(Exception):
    """Raised when a client breaks the WebSocket protocol, after which nothing that it sends can be read."""

    def __init__(self, code: CloseCode, reason: str) -> None:
        super().__init__(reason)
        self.code = code


def accept_handshake(request: Request) -> Response:
    """Return the response that upgrades a request to a WebSocket. Raise HttpError if it is not valid."""
    upgrade = {"Upgrade": "websocket", "Connection": "Upgrade"}
    names_protocol = "websocket" in request.header_values("upgrade")
    asks_to_upgrade = "upgrade" in request.header_values("connection")
    if request.is_http_1_0:
        raise HttpError(HTTPStatus.BAD_REQUEST, "A WebSocket needs HTTP/1.1, and the request is HTTP/1.0.")
    if request.method != "GET" or not (names_protocol and asks_to_upgrade):
        text = "A WebSocket needs a GET with Upgrade and Connection headers. The page is at /."
        raise HttpError(HTTPStatus.BAD_REQUEST, text)
    if request.headers.get("sec-websocket-version") != _VERSION:
        offer = {**upgrade, "Connection": "Upgrade, close", "Sec-WebSocket-Version": _VERSION}
        raise HttpError(HTTPStatus.UPGRADE_REQUIRED, f"The WebSocket version must be {_VERSION}.", offer)
    key = request.headers.get("sec-websocket-key", "")
    if not _KEY.fullmatch(key):
        raise HttpError(HTTPStatus.BAD_REQUEST, "The WebSocket key is malformed.")
    proof = base64.b64encode(hashlib.sha1((key + _KEY_SUFFIX).encode(), usedforsecurity=False).digest())
    if _SUBPROTOCOL in request.header_values("sec-websocket-protocol"):
        upgrade["Sec-WebSocket-Protocol"] = _SUBPROTOCOL
    return Response(HTTPStatus.SWITCHING_PROTOCOLS, b"", {**upgrade, "Sec-WebSocket-Accept": proof.decode()})


def input_from_handshake(request: Request) -> bytes:
    """Return the input that a handshake carries, in hexadecimal, as a subprotocol named `input.HEX`.

    This saves the page a round trip. A browser can set no other header, and a URL would be logged.
    """
    offers = map(_EARLY_INPUT.fullmatch, request.header_values("sec-websocket-protocol"))
    return next((bytes.fromhex(offer[1]) for offer in offers if offer), b"")


def encode_websocket_frame(opcode: Opcode, payload: bytes = b"") -> bytes:
    """Return the bytes of one whole, unmasked WebSocket frame, as a server sends it."""
    length = len(payload)
    if length <= _LONGEST_SHORT:
        return bytes((_FINAL | opcode, length)) + payload
    if length <= 0xFFFF:
        return struct.pack(">BBH", _FINAL | opcode, 126, length) + payload
    return struct.pack(">BBQ", _FINAL | opcode, 127, length) + payload


class WebSocketReader:
    """An incremental parser that turns a client's WebSocket frames into whole messages.

    A frame's header is checked before its payload is waited for, so an oversized one is never stored.
    """

    __slots__ = ("_fragments", "_kind", "_unread")

    def __init__(self) -> None:
        self._unread = bytearray()
        self._fragments = bytearray()
        self._kind: Opcode | None = None  # The opcode of the message that is still in fragments.

    def receive_data(self, data: bytes) -> Iterator[WebSocketMessage]:
        """Add received bytes, and yield each message that they complete.

        Raise WebSocketError at a fault, after yielding all that came before it.
        """
        self._unread += data
        while self._unread and (found := self._take_frame()):
            final, opcode, payload = found
            if opcode & _CONTROL:
                yield WebSocketMessage(opcode, _close_code(payload) if opcode is Opcode.CLOSE else payload)
            elif not final:
                self._kind = self._kind or opcode
                self._fragments += payload
            else:
                yield self._finish_message(opcode, payload)

    def _take_frame(self) -> tuple[bool, Opcode, bytes] | None:
        """Remove one whole frame from the buffer, and return its final bit, opcode and payload."""
        unread = self._unread
        if len(unread) < 2:
            return None
        opcode = self._check_header(unread[0], unread[1])
        length = unread[1] & _LENGTH
        mask_at = 2 + _LONGER_LENGTH_BYTES.get(length, 0)
        if len(unread) < mask_at:
            return None
        if length > _LONGEST_SHORT:
            length = int.from_bytes(unread[2:mask_at])
        if len(self._fragments) + length > MAX_MESSAGE_BYTES and not opcode & _CONTROL:
            raise WebSocketError(CloseCode.TOO_BIG, "the message is too big")
        start = mask_at + _MASK_BYTES
        if len(unread) < start + length:
            return None
        final = unread[0] >= _FINAL
        payload = _unmask(unread[mask_at:start], unread[start : start + length])
        del unread[: start + length]
        return final, opcode, payload

    def _check_header(self, first: int, second: int) -> Opcode:
        opcode = _OPCODES.get(first & _OPCODE)
        is_control = first & _CONTROL
        if opcode is None or first & _RESERVED:
            fault = "a reserved opcode or bit"
        elif not second & _MASKED:
            fault = "an unmasked frame"
        elif is_control and (not first & _FINAL or second & _LENGTH > _LONGEST_SHORT):
            fault = "a long or fragmented control frame"
        elif not is_control and (opcode is Opcode.CONTINUATION) != (self._kind is not None):
            fault = "fragments out of order"
        else:
            return opcode
        raise WebSocketError(CloseCode.PROTOCOL_ERROR, fault)

    def _finish_message(self, opcode: Opcode, payload: bytes) -> WebSocketMessage:
        if self._kind:
            opcode = self._kind
            payload = bytes(self._fragments) + payload
            self._kind = None
            self._fragments = bytearray()
        if opcode is Opcode.TEXT:
            _require_utf8(payload)
        return WebSocketMessage(opcode, payload)


def _unmask(mask: bytearray, payload: bytearray) -> bytes:
    """Unmask a payload with one XOR of two long integers, which is far faster than one for each byte."""
    length = len(payload)
    repeated = (mask * (length // _MASK_BYTES + 1))[:length]
    return (int.from_bytes(payload) ^ int.from_bytes(repeated)).to_bytes(length)


def _close_code(payload: bytes) -> bytes:
    code, reason = payload[:2], payload[2:]
    if code and not any(int.from_bytes(code) in codes for codes in _SENDABLE_CODES):
        raise WebSocketError(CloseCode.PROTOCOL_ERROR, "an unknown close code")
    _require_utf8(reason)
    return code


def _require_utf8(text: bytes) -> None:
    try:
        text.decode()
    except UnicodeDecodeError:
        raise WebSocketError(CloseCode.NOT_UTF8, "text that is not UTF-8") from None
