import pytest

from server.net.tls import Certificate

from ..support.clock import FakeClock
from .certificates import make_credentials


@pytest.fixture(scope="package")
def credentials(tmp_path_factory):
    return make_credentials(tmp_path_factory.mktemp("certificate"))


@pytest.fixture
def open_gate(serve, credentials):
    """Starts a server with every kind of port, on a clock that moves only with `advance`."""
    ports = "web,web+forwarded,web+tls,marks+tls,lobby+tls,lobby+tls+proxy,web+tls+proxy"
    certificate = Certificate(*map(str, credentials))
    return lambda **limits: serve(clock=FakeClock(), ports=ports, certificate=certificate, **limits)


@pytest.fixture
async def server(open_gate):
    return await open_gate()


@pytest.fixture(autouse=True)
def no_faults(caplog):
    yield
    assert [record.message for record in caplog.get_records("call") if record.levelname == "ERROR"] == []
