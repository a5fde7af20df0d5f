"""The game screen on a phone, either way up, and on a tablet."""

import time

import pytest

from ..benchmarks.notation import board_code
from ..system.boards import WON
from .chromium import wait_for
from .hands import become_phone, is_whole_on_screen, touch
from .test_playing import BEGINNER_SIZED, EXPERT_SIZED


@pytest.mark.parametrize(("width", "height"), [(320, 568), (568, 320)])
def test_beginner_its_result_and_a_lessons_words_fit_a_small_phone(tab, width, height):
    become_phone(tab, width, height)
    tab.open()
    tab.play(BEGINNER_SIZED)
    assert is_whole_on_screen(tab, "#board") and tab.box("#board i")["width"] >= 30
    flag = tab.box("#swap")
    assert flag["right"] > width - 16 and height >= flag["bottom"] > height - 16

    tab.tap(tab.cell("a1"), tab.cell("a9"))
    tab.await_text("#result", WON)
    wait_for(lambda: is_whole_on_screen(tab, "#board") and is_whole_on_screen(tab, "#result button.primary"))

    tab.run("replay")
    tab.box("#steps")
    wait_for(lambda: is_whole_on_screen(tab, "#board"))
    assert not tab.text("#swap")

    tab.run("learn 2")
    tab.await_text("#caption", "hold")
    wait_for(lambda: is_whole_on_screen(tab, "#board") and is_whole_on_screen(tab, "#caption"))
    tab.run("learn 1")
    tab.await_text("#caption", "Lesson 1")
    tab.tap(tab.cell("a2"))
    tab.await_text("#message", "mine")
    wait_for(lambda: is_whole_on_screen(tab, "#message p"))
    tab.run("learn 4")  # This one has the most words.
    tab.await_text("#caption", "Lesson 4")
    wait_for(lambda: is_whole_on_screen(tab, "#board") and is_whole_on_screen(tab, "#caption"))


def test_an_upright_tablet_gives_the_board_its_width_and_the_result_moves_no_cell(tab):
    become_phone(tab, 768, 1024)
    tab.open()
    tab.play(board_code(16, 16, (8, 8), [(0, 1), (0, 14)]))
    board = wait_for(lambda: (box := tab.box("#board"))["width"] > 600 and box)
    assert is_whole_on_screen(tab, "#board") and tab.box("#swap")["bottom"] > 1000
    tab.tap(tab.cell("a1"), tab.cell("a16"))
    tab.await_text("#result", WON)
    assert is_whole_on_screen(tab, "#result") and tab.box("#board") == board


def test_a_large_board_keeps_its_place_through_a_rotation_and_pinches_out_whole(tab):
    def middle_column():
        pan = tab.box("#pan")
        return (pan["x"] + pan["width"] / 2 - tab.box("#board i")["x"]) / tab.box("#board i")["width"]

    become_phone(tab, 390, 844)
    tab.open()
    tab.play(EXPERT_SIZED)
    before = tab.rows()
    tab.value("document.querySelector('#pan').scrollBy(150, 0)")
    column = middle_column()
    assert column > 18
    tab.value("new Promise(requestAnimationFrame)")
    become_phone(tab, 844, 390)
    wait_for(lambda: tab.box("#pan")["width"] > 400 and abs(middle_column() - column) < 0.5)

    touch(tab, "Start", (60, 200), (440, 200))
    touch(tab, "Move", (150, 200), (350, 200))
    touch(tab, "Move", (220, 200), (280, 200))
    touch(tab, "End")
    wait_for(lambda: is_whole_on_screen(tab, "#board"))

    time.sleep(0.2)  # A touch any sooner would only be stopping the board.
    tab.tap(tab.cell("a3"))  # This mine is too small to aim at, so the tap zooms in on it.
    wait_for(lambda: tab.box("#board i")["width"] > 30)
    assert is_whole_on_screen(tab, "#board [data-name=a3]") and tab.rows() == before

    tab.run("flag a3")  # Only a game that has begun can be paused.
    tab.value("document.querySelector('#pan').scrollTo(400, 200)")
    column = middle_column()
    tab.type("p")
    tab.await_text("#toolbar", "Resume")
    assert middle_column() == column


def test_the_mine_that_lost_a_large_board_stays_in_view_above_the_result(tab):
    become_phone(tab, 360, 640)
    tab.open()
    tab.play(board_code(30, 16, (8, 15), [(8, 14), (12, 15)]))
    tab.click(tab.cell("m16"))  # A touch this soon after the board has moved would only stop it.
    tab.await_text("#result", "Game over")
    tab.value("new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)))")
    wait_for(lambda: is_whole_on_screen(tab, "#board [data-name=m16]"))
