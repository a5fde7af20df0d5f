"""What a web port serves. No path from a request ever reaches the file system."""

import asyncio
import hashlib
import re
from functools import partial
from http import HTTPStatus
from pathlib import Path

from ..play.hub import Hub
from ..play.interfaces import BusyError, StoreError
from ..play.persistence.archive import Archive
from ..protocols.http import Request, Response, text_response
from .replay_file import encode_evf_replay

PAGE_FOLDER = Path(__file__).parent.with_name("web")

_CONTENT_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
    " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_PAGE = re.compile(r"/|/[jwr]/[^/]+/?")
_REPLAY_FILE = re.compile(r"/r/([^/]*)\.evf")
_ALIASES = {"/favicon.ico": "/static/icon.svg"}
_NOT_FOUND = text_response(HTTPStatus.NOT_FOUND, "There is nothing here. The game is at /.")


class Site:
    """Answers a web port's HTTP requests with the page's static files and with replay downloads.

    The files are read once, at the start.
    """

    def __init__(self, hub: Hub, folder: Path = PAGE_FOLDER) -> None:
        self._hub = hub
        self._download_lock = asyncio.Lock()  # Downloads must not fill the queues that players need.
        self._files = {
            f"/static/{file.name}": _static_response(file)
            for file in folder.glob("*")
            if file.suffix in _CONTENT_TYPES
        }

    async def respond(self, request: Request) -> Response:
        """Return the response to one request: a static file, a replay file, or an error."""
        if asked := _REPLAY_FILE.fullmatch(request.path):
            async with self._download_lock:
                return await self._replay_file(asked[1])
        path = "/static/index.html" if _PAGE.fullmatch(request.path) else request.path
        if not (file := self._files.get(_ALIASES.get(path, path))):
            return _NOT_FOUND
        if file.headers["ETag"] in request.headers.get("if-none-match", ""):
            return Response(HTTPStatus.NOT_MODIFIED, b"", file.headers)
        return file

    async def _replay_file(self, typed_id: str) -> Response:
        try:
            if not (record := await self._hub.shared(Archive).find_public(typed_id)):
                return text_response(
                    HTTPStatus.NOT_FOUND, "There is no such game, or its board is still secret."
                )
            body = await self._hub.quick_jobs.run(partial(encode_evf_replay, record), self)
        except (StoreError, BusyError):
            return text_response(
                HTTPStatus.SERVICE_UNAVAILABLE, "That game cannot be read now. Try again soon."
            )
        download = f'attachment; filename="{record.id}.evf"'
        return Response(
            HTTPStatus.OK, body, {"Content-Type": "application/octet-stream", "Content-Disposition": download}
        )


def _static_response(file: Path) -> Response:
    body = file.read_bytes()
    headers = {
        "Content-Type": _CONTENT_TYPES[file.suffix],
        "Content-Security-Policy": _POLICY,
        "Referrer-Policy": "no-referrer",  # An address may hold a room's code.
        "Cache-Control": "no-cache",  # Browsers check on each visit, so an upgrade shows at once.
        "ETag": f'"{hashlib.sha256(body).hexdigest()[:16]}"',
    }
    return Response(HTTPStatus.OK, body, headers)
