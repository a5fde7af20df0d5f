import pytest

from .support.sockets import Running
from .support.world import World


@pytest.fixture
async def make_world():
    worlds = []

    def make(**options):
        worlds.append(World(**options))
        return worlds[-1]

    yield make
    for world in worlds:
        await world.store.close()


@pytest.fixture
async def world(make_world):
    return make_world()


@pytest.fixture
async def serve():
    servers = []

    async def start(**options):
        servers.append(await Running(**options).start())
        return servers[-1]

    yield start
    for server in servers:
        await server.stop()
