"""The page over a link that is slow, stalls and is cut, and across an upgrade."""

import shutil
import signal

import pytest

from ..support.chaos import KINDS, SOLO_BOARD, Trial, cell_name, outline
from ..support.process import ROOT, ServerProcess
from ..support.relay import Relay
from ..system.boards import KNOWN_BOARD
from .chromium import ARROW_DOWN, ARROW_RIGHT, ENTER, HOST, LEFT, RIGHT, wait_for


@pytest.fixture
def relay(tab, server):
    with Relay(server.ports["web"], round_trip=0.01, jitter=0.02) as relay:
        tab.site = f"http://{HOST}:{relay.port}"
        tab.open()
        yield relay
        relay.mend()
        tab.visit(f"{tab.site}/static/icon.svg")
        tab.value("localStorage.clear(), sessionStorage.clear()")
    assert_only_failed_requests(tab)


def assert_only_failed_requests(tab):
    """A browser logs each request that fails, and a script cannot stop it."""
    assert [
        error for error in tab.console_errors() if "net::ERR_" not in error and "WebSocket" not in error
    ] == []


def pending(tab):
    cells = "[...document.querySelectorAll('[data-pending]')]"
    return dict(tab.value(f"{cells}.map(({{ dataset }}) => [dataset.name, dataset.pending])"))


def settle(tab):
    wait_for(lambda: not pending(tab) and not tab.text("#status"))


def test_a_flag_a_dig_and_the_cursor_show_before_the_server_has_them(tab, relay):
    tab.play(SOLO_BOARD)
    relay.stall()
    tab.click(tab.cell("a3"), tab.cell("f1"), tab.cell("f1"), button=RIGHT)
    tab.click(tab.cell("g2"))
    tab.type(f"{ARROW_DOWN}{ARROW_RIGHT}f")
    rows = tab.rows()
    assert (rows[0][2], rows[5][0], rows[6][1], rows[7][2]) == ("F", ".", ".", "F")
    assert pending(tab) == {"a3": "flag", "f1": "unflag", "g2": "open", "h3": "flag"}
    assert tab.value("document.querySelector('#board [data-cursor]').dataset.name") == "h3"
    assert tab.text("#mines") == "8"
    tab.await_text("#status", "quiet")
    relay.mend()
    settle(tab)
    assert tab.rows()[6][1].isdigit() and tab.text("#mines") == "8"


def test_a_chords_hidden_cells_stay_pressed_until_its_answer_comes(tab, relay):
    tab.play(KNOWN_BOARD)
    relay.stall()
    tab.click(tab.cell("a2"), button=RIGHT)
    tab.click(tab.cell("b1"))
    assert pending(tab) == {"a1": "chord", "a2": "flag", "b1": "chord"}
    relay.mend()
    tab.await_sign("a1", "1")
    settle(tab)


def test_a_wrong_prediction_goes_and_a_late_move_misses_the_next_round(tab, relay, server):
    with Trial("coop", server.ports["lobby"], relay, seed=0) as trial:
        tab.run(trial.command)
        tab.await_text("#board")
        relay.lose()
        tab.click(tab.centre("#board [data-sign='.']"), button=RIGHT)
        assert "F" in "".join(tab.rows())
        trial.host.must("end")
        rows = trial.host.must("start")["game"]["rows"]
        relay.mend()
        wait_for(lambda: tab.rows() == rows)
        settle(tab)
        assert trial.host.must("look")["game"]["rows"] == rows


def test_a_move_that_waits_outlasts_a_reload(tab, relay):
    tab.play(SOLO_BOARD)
    relay.lose()
    relay.mend()
    tab.click(tab.cell("a3"), button=RIGHT)
    tab.reload()
    tab.await_sign("a3", "F")
    settle(tab)
    assert tab.rows()[0][2] == "F"


def test_a_form_that_is_sent_again_before_its_answer_acts_once(tab, relay):
    tab.click(tab.centre("#account"))
    tab.click(tab.centre("#dialog [aria-label='Your name']"))
    relay.stall()
    tab.type("Twice")
    tab.type(ENTER)
    tab.type("r")
    tab.type(ENTER)
    relay.mend()
    tab.await_text("#sheet", "Twice")
    tab.press("done", "#sheet")
    tab.await_gone("#sheet")
    assert tab.text("#player") == "Twice"


@pytest.mark.parametrize("kind", KINDS)
def test_each_input_is_played_once_whatever_the_link_does(tab, relay, server, kind):
    with Trial(kind, server.ports["lobby"], relay, seed=3) as trial:
        tab.run(trial.command)
        trial.start()
        tab.await_text("#board")
        for verb, what in trial.inputs():
            if verb == "say":
                tab.click(tab.centre("#words"))
                tab.insert(what)
                tab.type(ENTER)
            elif verb == "mended":
                settle(tab)
            else:
                tab.click(tab.cell(cell_name(what)), button=LEFT if verb == "dig" else RIGHT)
        assert trial.heard() == trial.said
        shown = tab.rows()
        tab.reload()
        tab.await_text("#board")
        assert tab.rows() == shown
        assert outline(shown) == trial.expected_rows()


def test_the_page_reloads_itself_after_an_upgrade_and_keeps_the_game(tab, tmp_path):
    shutil.copytree(ROOT / "server", tmp_path / "server")
    index = tmp_path / "server/web/index.html"
    index.write_text(index.read_text().replace("<html ", "<html data-upgraded "))
    data = tmp_path / "minesweeper.db"
    with ServerProcess("--port", "0=web", data=data) as first:
        port = first.ports["web"]
        tab.site = f"http://{HOST}:{port}"
        tab.open()
        tab.play(SOLO_BOARD)
        first.process.send_signal(signal.SIGTERM)
        tab.await_text("#status", "restarting")
        first.process.wait()
    tab.click(tab.cell("a3"), button=RIGHT)
    with ServerProcess("--port", f"{port}=web", data=data, root=tmp_path):
        wait_for(lambda: tab.value("'upgraded' in document.documentElement.dataset"))
        tab.await_sign("a3", "F")
        settle(tab)
        tab.open()  # The browser's cache has the old page for this address.
        wait_for(lambda: tab.value("'upgraded' in document.documentElement.dataset"))
        tab.await_sign("a3", "F")
        tab.visit(f"{tab.site}/static/icon.svg")
    assert_only_failed_requests(tab)
