import subprocess
import sys
from contextlib import ExitStack

import pytest

from ..support.process import ROOT, ServerProcess, clean_environment
from ..support.sockets import Client


@pytest.fixture(scope="package", autouse=True)
def cached_bytecode(tmp_path_factory):
    """Without a cache, each of the many servers takes twice as long to start."""
    with pytest.MonkeyPatch.context() as patch:
        if sys.dont_write_bytecode:
            patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
            patch.setenv("PYTHONPYCACHEPREFIX", str(tmp_path_factory.mktemp("bytecode")))
        yield


@pytest.fixture
def cleanup():
    with ExitStack() as stack:
        yield stack


@pytest.fixture(scope="module")
def shared_server():
    """For tests that neither stop the server nor read its log."""
    with ServerProcess() as server:
        yield server


@pytest.fixture
def start_server(cleanup):
    return lambda *flags, **options: cleanup.enter_context(ServerProcess(*flags, **options))


@pytest.fixture
def launch(cleanup):
    """Starts any program, and kills it after the test."""

    def start(command, variables=None, **options):
        environment = clean_environment(**variables or {})
        process = cleanup.enter_context(subprocess.Popen(command, cwd=ROOT, env=environment, **options))
        cleanup.callback(process.kill)
        return process

    return start


@pytest.fixture
def data(tmp_path):
    return tmp_path / "minesweeper.db"


@pytest.fixture
async def connect():
    clients = []

    async def dial(port, **options):
        clients.append(await Client.connect(port, **options))
        return clients[-1]

    yield dial
    for client in clients:
        client.close()


@pytest.fixture
def connect_bot(connect):
    """Connects to a server's lobby in JSON mode, and logs in if given a key."""

    async def dial(server, key=None):
        bot = await connect(server.ports["lobby"])
        await bot.ask("json")
        if key:
            reply = await bot.ask(f"login {key}")
            assert reply["ok"], reply["text"]
        return bot

    return dial
