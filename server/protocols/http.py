"""As much HTTP/1.1 as serving a few fixed files takes: one request's head in, one response out."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from email.utils import formatdate
from http import HTTPStatus
from urllib.parse import unquote

MAX_HEAD_BYTES = 16 * 1024
METHODS = "GET", "HEAD"

_TOKEN = r"[-!#$%&'*+.^_`|~0-9A-Za-z]+"
_REQUEST_LINE = re.compile(rf"({_TOKEN}) ([!-~\x80-\xff]+) HTTP/([0-9])\.([0-9])")
_FIELD = re.compile(rf"({_TOKEN}):([\t -~\x80-\xff]*)")
_TARGET = re.compile(r"(?:https?://[^/?#]+|(?=/))([^?#]*).*", re.IGNORECASE)
_AUTHORITY = re.compile(r"(?:\[([0-9A-Fa-f:.]+)\]|([\w.-]+))(?::([0-9]{1,5}))?")
_LENGTH = re.compile(r"[0-9]+")
_END_OF_HEAD = re.compile(rb"\n\r?\n")
_BODILESS = HTTPStatus.SWITCHING_PROTOCOLS, HTTPStatus.NOT_MODIFIED


@dataclass(frozen=True, slots=True)
class Request:
    """The head of an HTTP request: its method, path and headers."""

    method: str
    path: str  # Decoded, and without its query.
    headers: Mapping[str, str]  # Names are in lower case, and a repeated header's values are comma-joined.
    is_http_1_0: bool = False

    def header_values(self, header: str) -> list[str]:
        """Return the comma-separated items of a header, in lower case."""
        return [item.strip() for item in self.headers.get(header, "").lower().split(",")]


@dataclass(frozen=True, slots=True)
class Response:
    """An HTTP response: its status, body and headers."""

    status: HTTPStatus
    body: bytes = b""
    headers: Mapping[str, str] = field(default_factory=dict)

    def with_date_header(self, unix_time: float) -> "Response":
        """Return this response with a Date header, from which caches work out its age."""
        return replace(self, headers={"Date": formatdate(unix_time, usegmt=True), **self.headers})

    def encode(self, method: str = "GET") -> bytes:
        """Return the response as bytes to send, without its body if `method` is HEAD.

        Every response is its connection's last, so no request's body ever needs to be read.
        """
        headers = {"Connection": "close", "X-Content-Type-Options": "nosniff", **self.headers}
        if self.status not in _BODILESS:
            headers["Content-Length"] = str(len(self.body))
        lines = [f"HTTP/1.1 {self.status.value} {self.status.phrase}", *map(": ".join, headers.items())]
        return "\r\n".join([*lines, "", ""]).encode("latin-1") + (b"" if method == "HEAD" else self.body)


def text_response(status: HTTPStatus, line: str, headers: Mapping[str, str] | None = None) -> Response:
    """Return an HTTP response whose body is one line of plain text."""
    return Response(
        status, f"{line}\n".encode(), {"Content-Type": "text/plain; charset=utf-8", **(headers or {})}
    )


class HttpError(Exception):
    """Raised for a request that is not served, with a `response` that says why but never quotes it."""

    def __init__(self, status: HTTPStatus, reason: str, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(reason)
        self.response = text_response(status, reason, headers)


class RequestReader:
    """An incremental parser for the head of one HTTP request."""

    __slots__ = ("_head", "rest")

    def __init__(self) -> None:
        self._head = bytearray()
        self.rest = b""  # The bytes that came after the head.

    @property
    def has_received_input(self) -> bool:
        """Return whether any bytes of the request have arrived."""
        return bool(self._head)

    @property
    def method_for_error_response(self) -> str:
        """Return HEAD or GET, as far as can be told, for answering a request that is refused."""
        return "HEAD" if self._head.startswith(b"HEAD ") else "GET"

    def receive_data(self, data: bytes) -> Request | None:
        """Add received bytes, and return the request once its head is whole. Raise HttpError if it is bad."""
        # Only new bytes are searched, or a head sent a byte at a time would take quadratic time.
        searched = max(len(self._head) - 2, 0)
        self._head += data
        if end := _END_OF_HEAD.search(self._head, searched, MAX_HEAD_BYTES):
            self.rest = bytes(self._head[end.end() :])
            return _parse(self._head[: end.start()].decode("latin-1"))
        if len(self._head) >= MAX_HEAD_BYTES:
            raise HttpError(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, "The request is too large.")
        if self._head.startswith(b"\x16"):
            raise HttpError(HTTPStatus.BAD_REQUEST, "This port has no TLS. Use http://, not https://.")
        return None


def split_authority(text: str) -> tuple[str, int | None] | None:
    """Split `HOST[:PORT]` into a host and a port, or return None if it is malformed.

    The host is in lower case, and an IPv6 address loses its brackets.
    """
    match = _AUTHORITY.fullmatch(text)
    if not match or int(match[3] or 0) > 0xFFFF:
        return None
    return (match[1] or match[2]).lower(), int(match[3]) if match[3] else None


def split_origin(text: str) -> tuple[str, int | None] | None:
    """Split an http or https URL with no path into a host and a port, or return None."""
    scheme, _, authority = text.partition("://")
    return split_authority(authority) if scheme.lower() in ("http", "https") else None


def _parse(head: str) -> Request:
    first, *fields = (line.removesuffix("\r") for line in head.lstrip("\r\n").split("\n"))
    if not (start := _REQUEST_LINE.fullmatch(first)):
        raise HttpError(HTTPStatus.BAD_REQUEST, "This port speaks HTTP. Open it in a browser.")
    method, target, major, minor = start.groups()
    if major != "1":
        raise HttpError(HTTPStatus.HTTP_VERSION_NOT_SUPPORTED, "This port speaks HTTP/1.1.")
    if method not in METHODS:
        allowed = {"Allow": ", ".join(METHODS)}
        raise HttpError(HTTPStatus.METHOD_NOT_ALLOWED, "Only GET and HEAD are served.", allowed)
    if not (path := _TARGET.fullmatch(target)):
        raise HttpError(HTTPStatus.BAD_REQUEST, "The request's path must start with /.")
    headers = _headers(fields)
    is_http_1_0 = minor == "0"
    if not (_is_host(headers["host"]) if "host" in headers else is_http_1_0):
        raise HttpError(HTTPStatus.BAD_REQUEST, "The request needs one Host header, with a host name in it.")
    if not _LENGTH.fullmatch(headers.get("content-length", "0")):
        raise HttpError(HTTPStatus.BAD_REQUEST, "The Content-Length header is malformed.")
    return Request(method, unquote(path[1]) or "/", headers, is_http_1_0)


def _is_host(value: str) -> bool:
    """Return whether a Host header is well formed. RFC 9110 lets it, or its port, be empty."""
    return not value or (value.isascii() and split_authority(value.removesuffix(":")) is not None)


def _headers(lines: list[str]) -> dict[str, str]:
    values: dict[str, list[str]] = {}
    for line in lines:
        if not (match := _FIELD.fullmatch(line)):
            raise HttpError(HTTPStatus.BAD_REQUEST, "A header is malformed.")
        values.setdefault(match[1].lower(), []).append(match[2].strip(" \t"))
    return {name: ", ".join(parts) for name, parts in values.items()}
