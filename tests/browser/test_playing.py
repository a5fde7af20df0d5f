"""Playing in real Chromium, with a mouse, with keys and with a finger."""

import os
import re
import select
import subprocess

from ..benchmarks.clients import PROMPT, Bot, Client
from ..benchmarks.notation import board_code, cell_name
from ..support.sockets import TIMEOUT_SECONDS
from ..system.boards import KNOWN_BOARD, WON, lone_mine
from ..system.programs import netcat
from .chromium import ARROW_RIGHT, ENTER, MIDDLE, PHONE, RIGHT, wait_for

# Mines at a2 and a8, so that only those, a1 and a9 are hidden.
BEGINNER_SIZED = board_code(9, 9, (8, 4), [(0, 1), (0, 7)])
EXPERT_SIZED = board_code(30, 16, (8, 15), [(8, 14), *((0, column) for column in range(0, 30, 2))])


def test_a_win_by_mouse_gives_a_link_that_can_be_copied_and_pasted(tab):
    tab.open()
    assert tab.value("[isSecureContext, navigator.clipboard]") == [False, None]
    tab.play(KNOWN_BOARD)
    tab.value("addEventListener('contextmenu', (event) => (window.menuOpened = !event.defaultPrevented))")
    tab.click(tab.cell("a1"), button=MIDDLE)  # which never opens a hidden cell
    tab.click(tab.cell("a2"), button=RIGHT)
    tab.await_sign("a2", "F")
    assert tab.rows()[0] == ".F101.." and tab.value("window.menuOpened") is False
    tab.click(tab.cell("b1"), button=MIDDLE)
    tab.await_sign("a1", "1")
    tab.click(tab.cell("a7"))
    tab.await_text("#result", WON)

    tab.press("Share", within="#result")
    assert tab.value("document.querySelector('[aria-label=\"Copy code\"]').value") == f"play {KNOWN_BOARD}"
    tab.press("Copy link")
    tab.press("close", within="#dialog")
    tab.paste()
    pasted = wait_for(lambda: tab.value("document.querySelector('#prompt[open] input')?.value"))
    assert re.fullmatch(rf"{tab.site}/r/\w{{8}}", pasted)


def test_a_win_by_keys(tab):
    tab.open()
    tab.play(KNOWN_BOARD)
    tab.type(f"kkhhfh {ARROW_RIGHT * 9}")
    tab.await_text("#cell", "a7")
    tab.await_sign("a1", "1")  # The cursor moves at once, but the dig needs the server.
    assert tab.rows()[0] == "1F101.."
    tab.type(ENTER)
    tab.await_text("#result", WON)


def test_a_key_right_behind_a_closed_box_is_not_lost(tab):
    tab.open()
    tab.type(":")
    # No driver can be sure to get a key in before the page is next drawn.
    assert tab.value("""(box => (
        box.close(),
        box.querySelector('input').dispatchEvent(new KeyboardEvent('keydown', {key: ':', bubbles: true})),
        box.open
    ))(document.querySelector('#prompt[open]'))""")


def test_a_win_by_touch_on_a_board_that_fills_a_phone(tab):
    tab.become(PHONE)
    tab.open()
    tab.play(BEGINNER_SIZED)
    cell, board = tab.box("#board i"), tab.box("#board")
    assert cell["width"] == cell["height"] >= 32
    assert 0 <= board["left"] < 10 and 380 < board["right"] <= 390

    tab.tap(tab.cell("a2"), seconds=0.5)
    tab.await_sign("a2", "F")
    tab.tap(tab.cell("b1"))  # a chord
    tab.await_sign("a1", "1")
    tab.tap(tab.centre("#swap"), tab.cell("a8"))
    tab.await_sign("a8", "F")
    tab.tap(tab.cell("a9"), seconds=0.5)
    tab.await_text("#result", WON)


def test_a_drag_pans_and_opens_nothing_and_nothing_is_wider_than_a_phone(tab):
    tab.become(PHONE)
    tab.open()
    assert tab.value("document.documentElement.scrollWidth") == 390
    tab.play(EXPERT_SIZED)
    before, (x, y) = tab.rows(), tab.cell("i18")
    tab.drag((x + 6, y), (x - 6, y))  # too short for the browser to pan, so only the page can tell
    tab.drag((x, y), (x - 150, y))
    wait_for(lambda: tab.cell("i18")[0] < x - 100)
    assert tab.box("#board [role=rowheader]")["left"] == 0

    tab.run("help")
    tab.await_text("#sheet", "join")
    assert tab.rows() == before
    assert tab.value("document.documentElement.scrollWidth") == 390
    assert (
        tab.value("(each => each.scrollWidth - each.clientWidth)(document.querySelector('#sheet-text'))") == 0
    )


def test_a_race_against_nc_from_its_invitation(tab, server):
    with subprocess.Popen(netcat(server.ports["lobby"]), stdin=subprocess.PIPE, stdout=subprocess.PIPE) as nc:

        def ask(line, pattern):
            os.write(nc.stdin.fileno(), f"{line}\n".encode())
            heard = b""
            while not (found := re.search(pattern, heard.decode(errors="replace"))):
                assert select.select([nc.stdout], [], [], TIMEOUT_SECONDS)[0], heard
                heard += os.read(nc.stdout.fileno(), 4096)
            return found[0]

        try:
            ask("name Netcat", "key")
            tab.open(ask("race 7x7/8 lives 9 show", r"/j/\w{6}"))
            tab.await_text("#standings", "Netcat")
            tab.type(f"tready{ENTER}")
            ask("", "ready")
            ask("start", "3")
            tab.await_text("#board")
            hidden = [(y, x) for y, row in enumerate(tab.rows()) for x, sign in enumerate(row) if sign == "."]
            tab.click(*(tab.cell(cell_name(cell)) for cell in hidden))  # it has more lives than mines
            tab.await_text("#standings .own", "1st")
            tab.press("boards")
            assert "guest" not in tab.await_text("#gallery", "Netcat")  # A finished board is not on show.
            ask("", r"guest\d+.*(1st|first)|1st.*guest\d+")
        finally:
            nc.kill()


def test_a_name_a_chat_line_and_a_path_full_of_markup_stay_text(tab, server):
    markup = "<img src=x onerror=alert(1)><b>&amp;</b>"
    with Bot(server.ports["lobby"]) as friend:
        code = friend.must("coop")["room"]["code"]
        tab.open(f"/w/{code}")
        tab.await_text("#board")
        friend.must(f"say {markup}")
        tab.await_text("#chat", markup)
        tab.run(f"name {markup[:14]}")
        tab.await_text("#message.warning")
        assert tab.value("document.querySelectorAll('main img, #chat b').length") == 0

    tab.open("/j/%3Cimg%20src=x%3E%22'")
    tab.await_text("#message.warning")
    assert tab.value("document.querySelectorAll('main img').length") == 0


def test_marks_is_played_in_the_transcript(tab):
    tab.open()
    tab.run("play marks")
    tab.await_text("#transcript", "How many mines")
    tab.type(f"1{ENTER}")
    tab.type(lone_mine(tab.await_text("#transcript", "Set/delete")) + ENTER)
    tab.await_text("#transcript", "Congratulations")
    tab.press("Board view")
    tab.await_text("#home", "Beginner")


def test_a_friends_cursor_a_hint_and_the_odds_are_drawn_on_the_board(tab, server):
    with Client(server.ports["lobby"]) as friend:
        friend.until(PROMPT)
        tab.open(re.search(r"/j/\w{6}", friend.ask("coop").decode())[0])
        friend.socket.sendall(b"screen raw\nkkkkh")
        tab.box("#board [data-name=a4][data-color]")
    tab.play(KNOWN_BOARD)
    tab.press("hint")
    tab.box("#board [data-mark=safe]")
    tab.press("odds")
    tab.box("#board [data-name=a2][data-mark='4']")


def test_a_game_is_reviewed_and_replayed_from_the_history_without_typing_its_id(tab):
    tab.open()
    tab.play(KNOWN_BOARD)
    tab.click(tab.cell("a1"), tab.cell("a2"))
    tab.press("review")
    tab.box("#sheet [data-name=a2][data-mark]")
    tab.run("history")
    tab.click(tab.centre("#sheet .link"))
    tab.await_text("#title", "eplay")
    assert tab.rows()[0] == "..101.."
    tab.press("next", within="#steps")
    tab.await_sign("a1", "1")
