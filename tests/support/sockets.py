"""A real server in the test's own event loop, and clients for it, on loopback."""

import asyncio
import json

from server.application import GameApplication
from server.frontends.session_frontend import LOBBY, STARTS
from server.net.addresses import WEB, PublicAddressResolver, parse_endpoint
from server.net.clock import SystemClock
from server.net.context import ServerContext
from server.net.limits import ConnectionLimiter, ConnectionLimits
from server.net.server import Server
from server.website.site import Website

from .world import World

TIMEOUT_SECONDS = 10  # seconds before a test gives up; never part of what is tested


class Client:
    def __init__(self, reader, writer):
        self.reader, self.writer = reader, writer

    @classmethod
    async def connect(cls, port, host="127.0.0.1", **options):
        return cls(*await asyncio.open_connection(host, port, limit=1 << 22, **options))

    def send(self, data):
        self.writer.write(data if isinstance(data, bytes) else data.encode() + b"\n")

    async def until(self, ending):
        ending = ending if isinstance(ending, bytes) else ending.encode()
        return await asyncio.wait_for(self.reader.readuntil(ending), TIMEOUT_SECONDS)

    async def rest(self):
        """Everything up to the close."""
        return await asyncio.wait_for(self.reader.read(), TIMEOUT_SECONDS)

    async def next_object(self):
        await self.until("{")
        return json.loads(b"{" + await self.until("\n"))

    async def ask(self, line):
        """The JSON reply to a line, skipping events."""
        self.send(line)
        while "ok" not in (reply := await self.next_object()):
            pass
        return reply

    def close(self):
        self.writer.transport.abort()


class Running:
    def __init__(
        self,
        clock=None,
        seed=None,
        proxied=False,
        max_connections=5000,
        ports="",
        certificate=None,
        data=":memory:",
        **limits,
    ):
        """`ports` adds to marks, dig and lobby, as in "web,lobby+tls"."""
        self.world = World(seed=seed, data=data, clock=clock or SystemClock())
        limits = ConnectionLimits(max_connections, **limits)
        self.context = ServerContext(
            GameApplication(self.world.hub),
            self.world.hub.clock,
            limits,
            ConnectionLimiter(limits),
            PublicAddressResolver(LOBBY),
            certificate,
        )
        self._suffix = "+proxy" if proxied else ""
        self._starts = [*STARTS, *filter(None, ports.split(","))]
        self.server = Server(self.context)
        self.ports, self._clients = {}, []

    async def start(self):
        for start in self._starts:
            endpoint = parse_endpoint(f"127.0.0.1:0={start}{self._suffix}", (*STARTS, WEB))
            await self.server.listen(
                endpoint, Website(self.world.hub).respond if endpoint.start == WEB else None
            )
            self.ports[start] = self.context.addresses.endpoints[-1].port
        return self

    async def connect(self, start="marks", **options):
        self._clients.append(await Client.connect(self.ports[start], **options))
        return self._clients[-1]

    async def bot(self):
        client = await self.connect("lobby")
        await client.ask("json")
        return client

    async def stop(self):
        for client in self._clients:
            client.close()
        await self.server.shut_down()
        await self.world.store.close()


async def eventually(condition):
    async with asyncio.timeout(TIMEOUT_SECONDS):
        while not condition():
            await asyncio.sleep(0.002)
