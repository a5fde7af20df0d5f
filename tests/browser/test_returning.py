"""Coming back after a reload, a drop or a restart, and staying away after any other goodbye."""

import signal

from ..benchmarks.clients import Bot
from ..support.process import ServerProcess
from ..system.boards import KNOWN_BOARD, WON
from .chromium import ENTER, HOST, RIGHT, wait_for


def begin_game(tab):
    tab.play(KNOWN_BOARD)
    tab.click(tab.cell("a1"))
    tab.click(tab.cell("a2"), button=RIGHT)
    tab.await_sign("a2", "F")


def finish_game(tab):
    tab.await_sign("a2", "F")
    assert tab.rows()[0] == "1F101.."
    tab.click(tab.cell("a7"))
    tab.await_text("#result", WON)


def take_name(tab, name):
    tab.run(f"name {name}")
    tab.await_text("#sheet", name)
    tab.press("close")
    tab.await_gone("#sheet")


def test_a_guest_who_reloads_mid_game_plays_on(tab):
    tab.open()
    begin_game(tab)
    tab.reload()
    finish_game(tab)


def test_a_link_asks_before_leaving_a_begun_game_and_is_followed_once(tab, server):
    tab.open()
    begin_game(tab)
    with Bot(server.ports["lobby"]) as host:
        code = host.must("race")["room"]["code"]
        tab.open(f"/j/{code}")
        tab.await_text("#sheet", code)
        assert len(host.must("look")["room"]["players"]) == 1
        tab.type(ENTER)
        tab.await_text("#code", code)
        assert tab.value("location.pathname") == f"/j/{code}"


def test_a_name_is_remembered_until_logout_and_two_tabs_do_not_fight(tab):
    tab.open()
    take_name(tab, "Tabitha")
    begin_game(tab)
    with tab.another_tab():
        tab.open()
        tab.await_text("#player", "Tabitha")
        tab.await_sign("a2", "F")
    tab.await_text("#status", "another tab")
    tab.press("Play here")
    tab.await_gone("#status")
    finish_game(tab)

    tab.run("logout")
    tab.await_gone("#player")
    assert tab.value("localStorage.length") == 0


def test_the_page_says_that_it_waits_for_a_restart_and_then_plays_on(tab, tmp_path):
    data = tmp_path / "minesweeper.db"
    with ServerProcess("--port", "0=web", data=data) as first:
        port = first.ports["web"]
        tab.site = f"http://{HOST}:{port}"
        tab.open()
        take_name(tab, "Rene")
        begin_game(tab)
        first.process.send_signal(signal.SIGTERM)
        tab.await_text("#status", "restarting")
        first.process.wait()
        wait_for(tab.console_errors)  # a probe has failed
        assert "restarting" in tab.text("#status")
    with ServerProcess("--port", f"{port}=web", data=data):
        tab.await_gone("#status")
        finish_game(tab)
        card, rows = tab.text("#result"), tab.rows()
    tab.await_text("#status")
    with ServerProcess("--port", f"{port}=web", data=data):
        tab.await_gone("#status")
        tab.reload()
        assert tab.await_text("#result") == card and tab.rows() == rows
        tab.run("quit")
        tab.await_text("#status", "Goodbye")
    # A browser logs each probe that fails, and a script cannot stop it.
    assert all("net::ERR_CONNECTION_" in error for error in tab.console_errors())


def test_a_guest_whose_ticket_has_ended_is_told_that_the_game_is_gone(tab):
    with ServerProcess("--port", "0=web") as first:
        port = first.ports["web"]
        tab.site = f"http://{HOST}:{port}"
        tab.open()
        begin_game(tab)
    with ServerProcess("--port", f"{port}=web"):
        tab.await_text("body", "any game or room you were in is gone")
        assert "That ticket" not in tab.text("body")
    assert all("net::ERR_CONNECTION_" in error for error in tab.console_errors())


def test_a_locked_room_says_to_ask_its_host_and_offers_to_log_in(tab, server):
    with Bot(server.ports["lobby"]) as host:
        code = host.must("race")["room"]["code"]
        host.must("lock")
        tab.open(f"/j/{code}")
        tab.await_text("body", "ask its host to unlock it")
        assert "Been in it? Log in" in tab.text("body")
