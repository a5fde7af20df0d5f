"""What the mouse's buttons, a finger and the keys do on the board."""

import pytest

from ..system.boards import KNOWN_BOARD, WON
from .chromium import ARROW_RIGHT, ENTER, PHONE, RIGHT, wait_for
from .hands import Mouse, become_phone, hold_key, touch
from .test_playing import EXPERT_SIZED

TAB = "\ue004"


def begin(tab, code=KNOWN_BOARD):
    tab.open()
    tab.play(code)
    return Mouse(tab)


def assert_nothing_opened(tab, rows):
    """Flag a7 by command, which is answered only after every earlier move, and then compare the board."""
    tab.run("flag a7")
    tab.await_sign("a7", "F")
    assert [row.replace("F", ".") for row in tab.rows()] == rows


@pytest.mark.parametrize("first_down", ["left", "right"])
def test_both_buttons_chord_in_whichever_order_they_go_down_and_up(tab, first_down):
    mouse = begin(tab)
    second_down = "right" if first_down == "left" else "left"
    tab.click(tab.cell("a2"), tab.cell("a6"), button=RIGHT)
    mouse.over("b1").down(first_down).down(second_down)
    tab.box("#board [data-name=a1][data-pressed]")
    mouse.up("left").up("right")
    tab.await_sign("a1", "1")
    mouse.over("b7").down(first_down).down(second_down).up("right").up("left")
    tab.await_text("#screen", WON)


def test_both_buttons_on_a_hidden_mine_open_nothing(tab):
    mouse = begin(tab)
    before = tab.rows()
    mouse.over("a2").down("right")
    tab.await_sign("a2", "F")  # A flag acts on the press.
    mouse.down("left").up("right").up("left")
    mouse.over("a6").down("left").down("right").up("right").up("left")
    mouse.down("forward").up("forward")
    assert_nothing_opened(tab, before)
    assert tab.rows()[0] == ".F101.F"
    Mouse(tab, "pen").over("a6").down("right").up("right")  # This is the button on a pen's barrel.
    tab.await_sign("a6", "F")


def test_the_one_and_a_half_click_flags_and_then_chords(tab):
    mouse = begin(tab)
    tab.click(tab.cell("a6"), button=RIGHT)
    mouse.over("a2").down("right").over("b1").down("left").up("left")
    tab.await_sign("a1", "1")
    assert tab.rows()[0] == "1F101F."
    mouse.over("b7").down("left").up("left").up("right")  # The right button has stayed down.
    tab.await_text("#screen", WON)


def test_the_browsers_menu_opens_only_for_a_click_that_began_off_the_board(tab):
    def opens_menu():
        menu = "new MouseEvent('contextmenu', {button: 2, bubbles: true, cancelable: true})"
        return tab.value(f"document.body.dispatchEvent({menu})")  # Windows sends this on release.

    mouse = begin(tab)
    mouse.over("a2").down("right").at(tab.centre("#title")).up("right")
    assert not opens_menu()
    mouse.down("left").up("left")
    assert opens_menu()


def test_sliding_off_a_cell_opens_nothing_and_the_tip_fits_the_device(tab):
    mouse = begin(tab)
    before = tab.rows()
    assert "right-click" in tab.text("#tip") and "hold" not in tab.text("#tip")
    mouse.over("a2").down("left").over("a1").up("left")
    assert_nothing_opened(tab, before)
    tab.become(PHONE)
    assert "click" not in tab.await_text("#tip", "hold to flag")
    tab.tap(tab.centre("#swap"))
    tab.await_text("#tip", "hold to open")


def test_flag_mode_survives_a_reload_and_its_hold_opens_only_on_release(tab):
    tab.become(PHONE)
    begin(tab)
    before = tab.rows()
    tab.tap(tab.centre("#swap"))
    tab.reload()
    tab.tap(tab.cell("a2"))
    tab.await_sign("a2", "F")

    x, y = tab.cell("a6")
    touch(tab, "Start", (x, y))
    tab.box("#board [data-name=a6][data-pressed=open]")
    touch(tab, "Move", (x - 12, y))
    touch(tab, "End")
    assert_nothing_opened(tab, before)


def test_a_touch_that_stops_a_glide_opens_nothing_and_only_the_board_scrolls(tab):
    become_phone(tab, 667, 331)
    begin(tab, EXPERT_SIZED)
    assert tab.value("document.documentElement.scrollHeight") == 331
    tab.value("document.querySelector('#pan').scrollTo(0, 0)")
    x, y = tab.cell("a2")
    # The touch is dated just after a scroll, since a real glide might end before it on a busy machine.
    scrolled_at = tab.value("""new Promise((resolve) => {
        const pan = document.querySelector('#pan');
        pan.addEventListener('scroll', ({timeStamp}) => resolve((performance.timeOrigin + timeStamp) / 1000));
        pan.scrollLeft = 2;
    })""")
    touch(tab, "Start", (x, y), timestamp=scrolled_at + 0.03)
    touch(tab, "End", timestamp=scrolled_at + 0.06)
    tab.run("flag a3")
    tab.await_sign("a3", "F")
    assert tab.rows()[0][1] == "."


def test_a_cell_is_painted_as_it_is_spoken_and_follows_the_theme(tab):
    def color_of_a2():
        return tab.value("""(canvas => {
            const pen = new OffscreenCanvas(1, 1).getContext('2d');
            if (canvas.width) pen.drawImage(canvas, -canvas.width / 7 * 1.85, -canvas.height / 5 * 0.6);
            return [...pen.getImageData(0, 0, 1, 1).data];
        })(document.querySelector('#board canvas'))""")

    begin(tab)
    tab.box("#board [role=gridcell][aria-label='a2 hidden']")
    wait_for(lambda: color_of_a2() == [0x86, 0xA5, 0xF0, 255])
    tab.value("document.documentElement.dataset.theme = 'dark'")
    assert color_of_a2() == [0x6A, 0x86, 0xD4, 255]
    tab.click(tab.cell("a2"), button=RIGHT)
    tab.box("#board [aria-label='a2 flag']")
    assert color_of_a2() == [0xFF, 0xDF, 0x94, 255]


def test_a_held_key_acts_once_unless_it_moves_the_cursor(tab):
    begin(tab)
    hold_key(tab, "K", repeats=3)  # Caps Lock is on.
    hold_key(tab, "\N{CYRILLIC SMALL LETTER ER}", repeats=1, code="KeyH")
    hold_key(tab, "f", repeats=3)
    tab.type("h ")
    tab.await_sign("a1", "1")
    assert tab.rows()[0] == "1F101.."
    hold_key(tab, "p", repeats=3)
    tab.await_text("#toolbar", "Resume")


def test_a_game_by_keys_alone_shows_the_cursor_and_reaches_the_buttons(tab):
    begin(tab)
    outline = "getComputedStyle(document.querySelector('#board [data-cursor]')).outlineStyle"
    assert tab.value(outline) == "solid"
    tab.type(TAB)
    tab.await_text("#cell", "a1")
    tab.type(f" {ARROW_RIGHT * 6}{ENTER}")
    tab.await_text("#screen", WON)

    for _ in range(30):
        if tab.value("document.activeElement.matches('#result button.primary:not(form *)')"):
            break
        tab.type(TAB)
    tab.type(ENTER)
    wait_for(lambda: tab.value("document.body.dataset.mood") == "playing")
    assert tab.value("document.activeElement.id") == "board"  # Space would otherwise press the button again.


def test_a_double_click_on_new_presses_nothing_else(tab):
    mouse = begin(tab)
    place = tab.box("#restart")
    tab.click(tab.cell("a1"), tab.cell("a7"))
    tab.await_text("#screen", WON)
    assert tab.box("#restart") == place

    # The first click puts Pause under the pointer, which the second must not press.
    tab.play(KNOWN_BOARD)
    tab.click(tab.cell("a1"))
    mouse.at(tab.centre("#actions button", "pause")).down("left").up("left")
    assert tab.centre("#actions button", "resume")
    mouse.down("left", clicks=2).up("left", clicks=2)
    tab.run("look a1")
    tab.await_text("#message")
    assert "Resume" in tab.text("#toolbar")
