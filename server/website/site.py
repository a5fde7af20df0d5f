"""What a web port serves. No path from a request ever reaches the file system."""

import asyncio
import gzip
import hashlib
import re
from http import HTTPStatus
from pathlib import Path

from ..play.hub import Hub
from ..protocols.http import Request, Response, text_response
from . import downloads
from .bundle import BundledPage, bundle_page

PAGE_FOLDER = Path(__file__).parent.with_name("web")

_CONTENT_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
}
# A later visit needs no request. A page that is out of date learns so from its WebSocket, and reloads.
_PAGE_CACHING = f"max-age={30 * 24 * 60 * 60}"
_FILE_POLICY = "default-src 'none'; frame-ancestors 'none'"
_SCREENS = "account|help|lessons|matches|play|rooms|settings|stats"
_SCREENS_WITH_OPTIONS = "history|learn|puzzle|review|scores"
_PAGE = re.compile(rf"/|/(?:[jmrw]/[^/]+|{_SCREENS}|(?:{_SCREENS_WITH_OPTIONS})(?:/[^/]+){{0,2}})/?")
_REPLAY_FILE = re.compile(r"/r/([^/]*)\.evf")
_MATCH_FILE = re.compile(r"/m/([^/]*)\.csv")
_ALIASES = {"/favicon.ico": "/static/icon.svg"}
_NOT_FOUND = text_response(HTTPStatus.NOT_FOUND, "There is nothing here. The game is at /.")


class Website:
    """Answers a web port's HTTP requests with the page, its source files and downloads.

    The files are read once, at the start.
    """

    def __init__(self, hub: Hub, folder: Path = PAGE_FOLDER) -> None:
        self._hub = hub
        self._download_lock = asyncio.Lock()  # Downloads must not fill the queues that players need.
        page = bundle_page(folder)
        hub.page_version = page.version
        self._plain_page, self._compressed_page = _page_responses(page)
        self._files = {
            f"/static/{file.name}": _static_response(file)
            for file in folder.glob("*")
            if file.suffix in _CONTENT_TYPES
        }

    async def respond(self, request: Request) -> Response:
        """Return the response to one request: the page, a static file, a download, or an error."""
        if asked := _REPLAY_FILE.fullmatch(request.path):
            async with self._download_lock:
                return await downloads.replay_response(self._hub, asked[1])
        if asked := _MATCH_FILE.fullmatch(request.path):
            async with self._download_lock:
                return await downloads.match_csv_response(self._hub, asked[1])
        file = self._files.get(_ALIASES.get(request.path, request.path))
        if _PAGE.fullmatch(request.path):
            takes_gzip = "gzip" in request.header_values("accept-encoding")
            file = self._compressed_page if takes_gzip else self._plain_page
        if not file:
            return _NOT_FOUND
        if file.headers["ETag"] in request.headers.get("if-none-match", ""):
            return Response(HTTPStatus.NOT_MODIFIED, b"", file.headers)
        return file


def _page_responses(page: BundledPage) -> tuple[Response, Response]:
    """Return the page as it is, and compressed with gzip."""
    body = page.html.encode()
    headers = {
        "Content-Type": "text/html; charset=utf-8",
        "Content-Security-Policy": page.policy,
        "Referrer-Policy": "no-referrer",  # An address may hold a room's code.
        "Cache-Control": _PAGE_CACHING,
        "Vary": "Accept-Encoding",
        "ETag": f'W/"{page.version}"',
    }
    compressed = Response(HTTPStatus.OK, gzip.compress(body), headers | {"Content-Encoding": "gzip"})
    return Response(HTTPStatus.OK, body, headers), compressed


def _static_response(file: Path) -> Response:
    body = file.read_bytes()
    headers = {
        "Content-Type": _CONTENT_TYPES[file.suffix],
        "Content-Security-Policy": _FILE_POLICY,
        "Cache-Control": "no-cache",
        "ETag": f'"{hashlib.sha256(body).hexdigest()[:16]}"',
    }
    return Response(HTTPStatus.OK, body, headers)
