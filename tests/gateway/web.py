"""The client's side of HTTP, WebSockets and TLS, written apart from the server's."""

import asyncio
import json
import ssl
import struct
from contextlib import suppress
from typing import NamedTuple

from ..support.sockets import TIMEOUT_SECONDS

CONTINUATION, TEXT, BINARY, CLOSE, PING, PONG = 0, 1, 2, 8, 9, 10
UPGRADE = {
    "Upgrade": "websocket",
    "Connection": "keep-alive, Upgrade",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "dGhlIHNhbXBsZSBub25jZQ==",
}


def request(path, headers=None, method="GET"):
    fields = "".join(
        f"{name}: {value}\r\n" for name, value in ({"Host": "127.0.0.1"} | (headers or {})).items()
    )
    return f"{method} {path} HTTP/1.1\r\n{fields}\r\n".encode()


def masked(opcode, payload=b"", final=True, mask=b"\x37\xfa\x21\x3d"):
    size = len(payload)
    if size < 126:
        length = bytes([0x80 | size])
    else:
        length = struct.pack(">BH", 0xFE, size) if size < 1 << 16 else struct.pack(">BQ", 0xFF, size)
    body = bytes(byte ^ mask[at % 4] for at, byte in enumerate(payload))
    return bytes([0x80 * final | opcode]) + length + mask + body


class Answer(NamedTuple):
    status: int
    headers: dict
    body: bytes


def parse_answer(data):
    head, _, body = data.partition(b"\r\n\r\n")
    first, *fields = head.decode().split("\r\n")
    return Answer(int(first.split()[1]), dict(field.split(": ", 1) for field in fields), body)


class WebSocketClient:
    """Wraps a `Client` whose connection has been upgraded."""

    def __init__(self, client):
        self.client, self._stream = client, b""

    @classmethod
    async def open(cls, client, headers=None):
        client.send(request("/ws", UPGRADE | (headers or {})))
        assert parse_answer(await client.until("\r\n\r\n")).status == 101
        return cls(client)

    def send(self, line):
        self.client.send(masked(TEXT, f"{line}\n".encode()))

    async def frame(self):
        read = self.client.reader.readexactly
        async with asyncio.timeout(TIMEOUT_SECONDS):
            first, size = await read(2)
            assert first & 0xF0 == 0x80 and size < 0x80, "a server's frames are whole and unmasked"
            if size > 125:
                size = int.from_bytes(await read(2 if size == 126 else 8))
            return first & 0xF, await read(size)

    async def until(self, ending):
        while ending.encode() not in self._stream:
            opcode, payload = await self.frame()
            assert opcode == BINARY, (opcode, payload)
            self._stream += payload
        before, found, self._stream = self._stream.partition(ending.encode())
        return before + found

    async def ask(self, line):
        self.send(line)
        while True:
            await self.until("{")
            if "ok" in (reply := json.loads(b"{" + await self.until("\n"))):
                return reply

    async def rest(self):
        """The bytes up to the Close frame, and its code."""
        while (frame := await self.frame())[0] != CLOSE:
            self._stream += frame[1]
        return self._stream, int.from_bytes(frame[1][:2])


async def pipe_through_tls(client, context, data, notify=True, prefix=b""):
    """Send `data` and half-close, which asyncio's TLS cannot. Fails unless the server closes properly."""
    incoming, outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
    tls = context.wrap_bio(incoming, outgoing, server_hostname="localhost")
    async with asyncio.timeout(TIMEOUT_SECONDS):
        while True:
            with suppress(ssl.SSLWantReadError):
                tls.do_handshake()
                break
            client.send(prefix + outgoing.read())
            prefix = b""
            incoming.write(await client.reader.read(1 << 16))
    early = incoming.read()  # unwrap would take a greeting for an error
    tls.write(data)
    if notify:
        with suppress(ssl.SSLWantReadError):
            tls.unwrap()
    client.send(outgoing.read())
    if not notify:
        client.writer.write_eof()
    incoming.write(early + await client.rest())
    received = b""
    with suppress(ssl.SSLZeroReturnError):
        while part := tls.read():
            received += part
    return received


async def fetch(server, path, headers=None, method="GET", port="web", **options):
    client = await server.connect(port, **options)
    client.send(request(path, headers, method))
    return parse_answer(await client.rest())


async def open_websocket(server, headers=None, port="web", **options):
    return await WebSocketClient.open(await server.connect(port, **options), headers)


def advance(server, seconds):
    server.world.clock.advance(seconds)
    server.server.sweep_timeouts()
