import asyncio
from itertools import count

import pytest

from server.ops.admin_commands import serve_admin_commands
from server.ops.admin_socket import send_admin_command

from ..support.clock import FakeClock
from ..support.sockets import Running

_ADDRESSES = (f"198.51.100.{number % 250 + 1}" for number in count())


class Operated(Running):
    """A server on a data file, whose players say in a PROXY header where they come from."""

    def __init__(self, data, clock):
        super().__init__(clock, proxied=True, data=data)
        self._admin_socket = serve_admin_commands(self.world.hub, self.context, self.world.store)

    async def admin(self, *words):
        return await asyncio.to_thread(send_admin_command, self.world.store.path, words)

    async def connect_from(self, address=None, start="lobby"):
        client, address = await self.connect(start), address or next(_ADDRESSES)
        family = "TCP6 {} ::1" if ":" in address else "TCP4 {} 127.0.0.1"
        client.send(f"PROXY {family.format(address)} 1 23\r\n".encode())
        return client

    async def player(self, address=None, name=None):
        client = await self.connect_from(address)
        await client.ask("json")
        client.key = name and (await client.ask(f"name {name}"))["key"]
        return client

    async def admits(self, address):
        client = await self.connect_from(address)
        greeting = await client.until("\n")
        client.close()
        return b"banned" not in greeting

    async def stop(self):
        self._admin_socket.close()
        await super().stop()


@pytest.fixture
def clock():
    return FakeClock()


@pytest.fixture
async def restart(tmp_path, clock):
    running = []

    async def start():
        if running:
            await running.pop().stop()
        running.append(Operated(tmp_path / "m.db", clock))
        await running[0].world.store.open()
        return await running[0].start()

    yield start
    await running[0].stop()


@pytest.fixture
async def server(restart):
    return await restart()
