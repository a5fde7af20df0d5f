"""How `minesweeper-admin` reaches a running server: a Unix socket beside the data file.

A request is one line of JSON, a list of words. The answer is one JSON object, with `ok` and `text`.
"""

import asyncio
import hashlib
import json
import os
import socket
import tempfile
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

ADMIN_SECONDS = 20
_LONGEST_PATH_BYTES = 100  # that every system's bind and connect accept
_LONGEST_NAME_BYTES = 32


class AdminAnswer(NamedTuple):
    ok: bool
    text: str


class NoServerError(Exception):
    """Nothing is listening for this data file."""


def socket_path(data: str) -> Path:
    """The same however `data` is spelled."""
    file = Path(os.path.realpath(data))
    name = os.fsencode(file.name)
    stem = file.name if len(name) <= _LONGEST_NAME_BYTES else hashlib.sha256(name).hexdigest()[:16]
    return file.with_name(f"{stem}.sock")


class AdminSocket:
    """The server's end, which only its own user can open."""

    def __init__(self, data: str, obey: Callable[[list[str]], Awaitable[AdminAnswer]]) -> None:
        self._path, self._obey = socket_path(data), obey
        self._listener: asyncio.Server | None = None

    async def open(self) -> None:
        """Replaces what a killed server left behind. Raises OSError, as it does if another is listening."""
        self._path.parent.mkdir(parents=True, exist_ok=True)
        try:
            _connect(self._path).close()
        except NoServerError:
            if self._path.is_socket():
                self._path.unlink()
        listening = socket.socket(socket.AF_UNIX)
        try:
            with _shortened(self._path) as path:
                listening.bind(path)
            self._path.chmod(0o600)  # nobody can connect before it listens, so this is not too late
        except OSError:
            listening.close()
            raise
        self._listener = await asyncio.start_unix_server(self._serve, sock=listening)

    def close(self) -> None:
        if self._listener:
            with suppress(OSError):
                self._path.unlink()
            self._listener.close()
            self._listener = None

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        try:
            async with asyncio.timeout(ADMIN_SECONDS):
                words = await _read_words(reader)
                answer = await self._obey(words) if words else AdminAnswer(False, "that is not a command")
                writer.write(json.dumps(answer._asdict()).encode())
                await writer.drain()
        except (TimeoutError, ConnectionError):
            writer.transport.abort()
        finally:
            writer.close()


def ask_server(data: str, words: Sequence[str]) -> AdminAnswer:
    """The operator's end. Raises NoServerError, or OSError for another user's server or a stuck one."""
    with _connect(socket_path(data)) as server, server.makefile("rb") as answer:
        server.sendall(json.dumps(words).encode() + b"\n")
        try:
            return AdminAnswer(**json.load(answer))
        except ValueError:
            return AdminAnswer(False, "the server gave no answer; see its log")


async def _read_words(reader: asyncio.StreamReader) -> list[str]:
    with suppress(ValueError):
        words = json.loads(await reader.readline())
        if isinstance(words, list) and all(isinstance(word, str) for word in words):
            return words
    return []


def _connect(path: Path) -> socket.socket:
    server = socket.socket(socket.AF_UNIX)
    server.settimeout(ADMIN_SECONDS)
    try:
        with _shortened(path) as short:
            server.connect(short)
    except OSError as error:
        server.close()
        if isinstance(error, FileNotFoundError | ConnectionRefusedError):
            raise NoServerError from None
        raise
    return server


@contextmanager
def _shortened(path: Path) -> Iterator[str]:
    """A socket's address holds few bytes, so a long path goes through a link to its folder."""
    if len(os.fsencode(path)) <= _LONGEST_PATH_BYTES:
        yield str(path)
        return
    long_temporary = len(tempfile.gettempdir()) > _LONGEST_PATH_BYTES // 3
    with tempfile.TemporaryDirectory(dir="/tmp" if long_temporary else None) as private:
        link = Path(private, "d")
        link.symlink_to(path.parent)
        yield str(link / path.name)
