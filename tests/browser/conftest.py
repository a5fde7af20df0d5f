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
    site = f"http://{HOST}:{server.ports['web']}"
    yield Tab(browser, site)
    errors = browser.console_errors()
    browser.visit(f"{site}/static/icon.svg")  # another site would take a new process each way
    browser.value("localStorage.clear(), sessionStorage.clear()")
    assert not errors
