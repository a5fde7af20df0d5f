import pytest

from ..support.process import ServerProcess
from .chromium import DESKTOP, HOST, chromium
from .tab import Tab


@pytest.fixture(scope="package")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture(scope="package")
def server(browser):
    with ServerProcess("--port", "0=lobby,0=web") as running:
        yield running


@pytest.fixture
def tab(browser, server):
    """A new visitor on a desktop, who has not opened the page yet. Any error in the console fails."""
    browser.become(DESKTOP)
    yield Tab(browser, f"http://{HOST}:{server.ports['web']}")
    errors = browser.console_errors()
    browser.value("location.host && (localStorage.clear(), sessionStorage.clear())")
    browser.visit("about:blank")
    assert not errors
