"""A short game and a race in Firefox and in WebKit. The other tests here use Chromium."""

import pytest

from ..benchmarks.clients import Bot
from ..support.process import ServerProcess
from ..system.boards import KNOWN_BOARD, WON
from .firefox import firefox
from .tab import Tab
from .webdriver import DESKTOP, RIGHT, wait_for
from .webkit import WebKit, webkit


@pytest.fixture(scope="module", params=[firefox, webkit])
def browser(request):
    with request.param() as running:
        running.become(DESKTOP)
        yield running


@pytest.fixture
def server(browser):
    with ServerProcess("--port", "0=lobby,0=web") as running:
        yield running


@pytest.fixture
def tab(browser, server):
    """A visitor who is new, because each test's server has its own port. Any error in the console fails."""
    yield Tab(browser, f"http://127.0.0.1:{server.ports['web']}")
    errors = browser.console_errors()
    browser.visit("about:blank")
    browser.console_errors()  # A browser may complain of the socket that leaving the page closed.
    assert not errors


def cell(tab, spoken_name):
    """Return the centre of the cell that a screen reader calls this, once there is one."""
    return tab.centre(f"[role=gridcell][aria-label^='{spoken_name}']")


def test_a_game_is_won_by_mouse(tab):
    tab.open()
    tab.await_text("#home", "Beginner")
    tab.play(KNOWN_BOARD)
    if isinstance(tab.browser, WebKit):  # Its driver presses the right button, but never releases it.
        tab.click(tab.centre("#swap"), cell(tab, "a2 hidden"), tab.centre("#swap"))
    else:
        tab.click(cell(tab, "a2 hidden"), button=RIGHT)
    tab.await_sign("a2", "F")
    tab.click(cell(tab, "b1 1"))  # a chord
    tab.await_sign("a1", "1")
    tab.click(cell(tab, "a7 hidden"))
    tab.await_text("#result", WON)


def test_a_race_is_won_from_its_invitation(tab, server):
    with Bot(server.ports["lobby"]) as rival:
        rival.must("name Rival")
        code = rival.must("race 7x7/8 lives 9")["room"]["code"]  # There are more lives than mines.
        tab.open(f"/j/{code}")
        tab.press("Skip")
        tab.await_text("#standings .own")
        rival.must("start")
        tab.await_text("#board")
        hidden = "[...document.querySelectorAll('[role=gridcell][aria-label*=hidden]')]"
        names = wait_for(lambda: tab.value(f"{hidden}.map((cell) => cell.dataset.name)"))
        tab.click(*map(tab.cell, names))
        tab.await_text("#standings .own", "1st")
        assert "Rival" in tab.text("#standings")


@pytest.mark.parametrize(
    "fault", ["setTimeout(() => { throw Error('planted') })", "Promise.reject(Error('planted'))"]
)
def test_a_script_error_is_noticed(tab, fault):
    tab.open()
    tab.value(f"void setTimeout(() => {fault})")
    wait_for(lambda: any("planted" in error for error in tab.console_errors()))
