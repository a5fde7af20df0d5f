"""How `minesweeper-admin` reaches a running server: a Unix socket beside the data file.

A request is one line of JSON, a list of words. The answer is one JSON object, with `ok` and `text`.
"""

import asyncio
import hashlib
import json
import logging
import os
import socket
import tempfile
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

log = logging.getLogger(__name__)

ADMIN_SECONDS = 20
_LONGEST_PATH_BYTES = 100  # Every system's bind and connect accept a path of this length.
_LONGEST_NAME_BYTES = 32


class AdminError(Exception):
    """An admin command failed. The message is one line for the operator."""


class NoServerError(AdminError):
    """No running server is listening on this data file's admin socket."""


class CommandRefusedError(AdminError):
    """The server answered, and would not run the command."""


def admin_socket_path(data: str) -> Path:
    """Return the path of a data file's admin socket, which is the same however `data` is spelled."""
    file = Path(os.path.realpath(data))
    name = os.fsencode(file.name)
    stem = file.name if len(name) <= _LONGEST_NAME_BYTES else hashlib.sha256(name).hexdigest()[:16]
    return file.with_name(f"{stem}.sock")


class AdminSocket:
    """The Unix socket on which a server takes admin commands. Only the server's own user can open it."""

    def __init__(self, data: str, execute: Callable[[list[str]], Awaitable[str]]) -> None:
        self._path = admin_socket_path(data)
        self._execute = execute
        self._listener: asyncio.Server | None = None

    async def open(self) -> None:
        """Start listening, in place of any socket left there. The server must hold the data file."""
        try:
            listening = _bind(self._path)  # This comes first, since Windows lacks `start_unix_server` too.
            self._listener = await asyncio.start_unix_server(self._serve, sock=listening)
        except OSError as error:
            log.warning("minesweeper-admin cannot reach this server: %s: %s", self._path, error.strerror)

    async def reopen_if_deleted(self) -> None:
        """Listen again if something, such as a cleaner of old files, has deleted the socket."""
        if self._listener and self._path.parent.is_dir() and not self._path.exists():
            self.close()
            await self.open()

    def close(self) -> None:
        """Stop listening, and delete the socket."""
        if self._listener:
            with suppress(OSError):
                self._path.unlink()
            self._listener.close()
            self._listener = None

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        try:
            async with asyncio.timeout(ADMIN_SECONDS):
                writer.write(json.dumps(await self._answer(await _read_words(reader))).encode())
                await writer.drain()
        except (TimeoutError, ConnectionError):
            writer.transport.abort()
        finally:
            writer.close()

    async def _answer(self, words: list[str]) -> dict[str, object]:
        try:
            return {"ok": True, "text": await self._execute(words)}
        except AdminError as error:
            return {"ok": False, "text": str(error)}


def send_admin_command(data: str, words: Sequence[str]) -> str:
    """Send an admin command to the server on a data file, and return its answer. Raises AdminError."""
    if not hasattr(socket, "AF_UNIX"):
        raise NoServerError("this system has no Unix sockets, which that command needs")
    try:
        with socket.socket(socket.AF_UNIX) as server, server.makefile("rb") as stream:
            server.settimeout(ADMIN_SECONDS)
            with _shortened(admin_socket_path(data)) as path:
                server.connect(path)
            server.sendall(json.dumps(words).encode() + b"\n")
            answer = json.load(stream)
    except (FileNotFoundError, ConnectionRefusedError):
        raise NoServerError(f"no server is running on {data}") from None
    except PermissionError:
        raise AdminError(f"permission denied: only the user of the server on {data} can do that") from None
    except (OSError, ValueError):
        raise AdminError(f"the server on {data} did not answer; see its log") from None
    if not answer["ok"]:
        raise CommandRefusedError(answer["text"])
    return str(answer["text"])


async def _read_words(reader: asyncio.StreamReader) -> list[str]:
    with suppress(ValueError):
        words = json.loads(await reader.readline())
        if isinstance(words, list) and all(isinstance(word, str) for word in words):
            return words
    return []


def _bind(path: Path) -> socket.socket:
    if not hasattr(socket, "AF_UNIX"):
        raise OSError(0, "this system has no Unix sockets")
    if path.is_socket():
        path.unlink()
    listening = socket.socket(socket.AF_UNIX)
    try:
        with _shortened(path) as short:
            listening.bind(short)
        path.chmod(0o600)  # Nobody can connect before the socket listens, so this is not too late.
    except OSError:
        listening.close()
        raise
    return listening


@contextmanager
def _shortened(path: Path) -> Iterator[str]:
    """Yield a path short enough for a socket's address, through a link to the folder if need be."""
    if len(os.fsencode(path)) <= _LONGEST_PATH_BYTES:
        yield str(path)
        return
    long_temporary = len(tempfile.gettempdir()) > _LONGEST_PATH_BYTES // 3
    with tempfile.TemporaryDirectory(dir="/tmp" if long_temporary else None) as private:
        link = Path(private, "d")
        link.symlink_to(path.parent)
        yield str(link / path.name)
