"""Everything around the board: addresses, the result card, forms, the account, settings and text mode."""

from ..benchmarks.clients import Bot
from ..system.boards import KNOWN_BOARD, WON
from .chromium import ARROW_DOWN, ENTER, ESCAPE, PHONE, wait_for
from .hands import Mouse
from .tour import close, follow


def await_address(tab, address):
    wait_for(lambda: tab.value("location.pathname") == address)


def stored_key(tab):
    return tab.value("localStorage['minesweeper.key']")


def take_name(tab, name):
    follow(tab, "#account")
    follow(tab, "#dialog [aria-label='Your name']")
    tab.type(name + ENTER)
    tab.await_text("#sheet", name)
    tab.press("done", within="#sheet")
    tab.await_gone("dialog[open]")


def begin_game(tab):
    tab.play(KNOWN_BOARD)
    tab.click(tab.cell("a1"))
    tab.await_sign("a1", "1")


def win_game(tab):
    begin_game(tab)
    tab.click(tab.cell("a7"))
    return tab.await_text("#result", WON)


def test_back_closes_a_sheet_then_asks_before_leaving_a_game_and_never_leaves_the_site(tab):
    tab.open()
    begin_game(tab)
    tab.run("stats")
    await_address(tab, "/stats")
    tab.value("history.back()")
    tab.await_gone("#sheet")
    await_address(tab, "/play")

    tab.value("history.back()")
    tab.await_text("#sheet", "Give up")
    tab.press("no", within="#sheet")
    await_address(tab, "/play")
    tab.await_sign("a1", "1")

    tab.value("history.back()")
    tab.press("yes", within="#sheet")
    tab.await_text("#home")
    await_address(tab, "/")


def test_an_address_opens_its_screen_with_home_behind_it(tab):
    screens = {"/scores/expert": "#sheet-title", "/settings": "#dialog-title", "/learn/2": "#caption"}
    for (address, place), words in zip(screens.items(), ("expert", "Settings", "Lesson 2"), strict=True):
        tab.open(f"{address}/")
        tab.await_text(place, words)
        wait_for(lambda: tab.value("history.state?.depth") == 1)
        assert tab.value("location.pathname") == address
        tab.value("history.back()")
        tab.await_gone(place)
        assert tab.text("#home")


def test_a_guests_card_survives_a_review_and_a_reload_and_then_a_name_and_another_reload(tab):
    tab.open()
    card = win_game(tab)
    tab.press("review", within="#result")
    tab.await_text("#sheet", "Flawless")
    close(tab)
    assert tab.text("#result") == card and "3BV" in card
    await_address(tab, "/play")
    tab.reload()
    assert tab.await_text("#result") == card

    follow(tab, "#result input")
    tab.type(f"<b>{ENTER}")
    tab.await_text("#result .error", "A name is")
    tab.type("\ue003" * 3 + f"Nadia{ENTER}")  # Backspaces
    tab.await_text("#sheet", "You are now Nadia")
    close(tab)
    assert "Take a name" not in tab.text("#result")
    await_address(tab, "/play")
    tab.reload()
    assert "3BV" in tab.await_text("#result", WON)
    tab.await_sign("a1", "1")
    tab.press("new game", within="#result")
    tab.await_gone("#result")
    tab.await_text("#board")


def test_the_room_form_offers_your_matches_keeps_what_was_refused_and_a_host_need_not_play(tab, server):
    with Bot(server.ports["lobby"]) as host:
        key = host.must("name Leah")["key"]
        host.must("race rounds 1")
        host.must("start")
        wait_for(lambda: host.must("look")["room"]["state"] == "playing")
        match = host.must("end")["room"]["match"]
        host.must("leave")
    tab.open()
    tab.run(f"login {key}")
    tab.await_text("#player", "Leah")
    league = "document.querySelector('#dialog [name=after]')"
    follow(tab, "#home-race")
    follow(tab, "#dialog [aria-label='Host without playing']")
    wait_for(lambda: tab.value(f"{league}.options.length") == 2)
    tab.value(f"{league}.focus()")
    tab.type(ARROW_DOWN)
    assert tab.value(f"[{league}.value, {league}.form.rounds.value]") == [match, "1"]

    tab.value(f"{league}.form.rounds.select()")
    tab.type(f"\ue003{ENTER}")  # Backspace
    tab.await_text("#dialog-error", "rounds")
    assert tab.value(f"{league}.value") == match
    tab.type(f"3{ENTER}")
    tab.await_gone("#dialog")
    wait_for(lambda: tab.value("location.pathname").startswith("/w/"))
    tab.await_text("#screen", "3 rounds")


def test_back_or_closing_returns_from_a_row_to_its_list(tab):
    tab.open()
    win_game(tab)
    tab.open("/history")
    follow(tab, "#sheet td a", "Review")
    tab.await_text("#sheet-title", "Review")
    tab.type(ESCAPE)
    tab.await_text("#sheet-title", "Your games")
    await_address(tab, "/history")

    follow(tab, "#sheet td a", "Replay")
    tab.box("#steps input")
    wait_for(lambda: tab.value("location.pathname").startswith("/r/"))
    tab.value("history.back()")
    tab.await_text("#sheet-title", "Your games")
    assert tab.text("#home") and not tab.text("#steps")


def test_a_board_of_your_own_size_from_a_button_that_was_double_clicked(tab):
    tab.open()
    Mouse(tab).at(tab.centre("#home-boards")).down("left").up("left").down("left", 2).up("left", 2)
    follow(tab, "#dialog button", "Play")
    tab.await_text("#title", "20x12/40")


def test_a_second_name_offers_rename_and_the_key_is_kept_and_can_be_seen_again(tab):
    tab.open()
    take_name(tab, "Odile")
    key = stored_key(tab)
    tab.run("name Odette")
    tab.press("Rename, and keep", within="#dialog")
    tab.await_text("#player", "Odette")
    tab.await_gone("#dialog")
    follow(tab, "#account")
    tab.press("Show", within="#dialog")
    shown = tab.value("(({type, value}) => [type, value])(document.querySelector('#dialog [name=password]'))")
    assert shown == ["text", key] and stored_key(tab) == key


def test_a_second_name_in_text_mode_asks_too(tab):
    tab.open()
    take_name(tab, "Tex")
    key = stored_key(tab)
    tab.open("/settings")
    tab.press("Text mode")
    tab.await_text("#transcript")
    tab.type(f"name Rex{ENTER}")
    tab.await_text("#dialog", "Rename")
    assert stored_key(tab) == key


def test_hint_asks_before_it_unranks_a_named_players_game(tab):
    tab.open()
    take_name(tab, "Hilda")
    follow(tab, "#levels button", "expert")
    tab.click(tab.cell("h15"))
    tab.box("#board [data-name=h15]:not([data-sign='.'])")
    follow(tab, "#screen [data-key='?']")
    tab.await_text("#sheet", "unranks")
    tab.press("no", within="#sheet")
    tab.await_gone("#sheet")
    assert tab.text("#badge") == ""


def test_an_offer_asks_before_it_ends_a_game(tab):
    tab.open()
    begin_game(tab)
    tab.run("results all")
    tab.press("Open a match", within="#sheet")
    tab.await_text("#sheet", "Give up")
    tab.press("no", within="#sheet")
    tab.await_text("#sheet-title", "Your matches")
    assert tab.rows()[0] == "1.101.."


def test_logging_in_asks_before_it_ends_a_guests_game(tab, server):
    with Bot(server.ports["lobby"]) as owner:
        key = owner.must("name Logan")["key"]
    tab.open()
    begin_game(tab)
    follow(tab, "#account")
    follow(tab, "#dialog [aria-label='Your key']")
    tab.insert(key)
    tab.type(ENTER)
    assert key not in tab.await_text("#sheet", "Give up")
    tab.press("yes", within="#sheet")
    tab.await_text("#player", "Logan")
    assert stored_key(tab) == key


def test_a_replays_slider_seeks_and_its_mark_explains_the_mistake(tab):
    tab.open()
    begin_game(tab)
    tab.click(tab.cell("a2"))
    tab.press("replay", within="#result")
    mark = tab.centre("#steps [aria-label='Mistake at move 2']")
    slider = tab.box("#steps input")
    tab.click((round(slider["right"]) - 4, round(slider["y"] + slider["height"] / 2)))
    tab.await_sign("a2", "!")
    tab.click(mark)
    tab.await_text("#caption", "blunder")
    assert tab.rows()[0] == "1.101.."


def test_the_theme_is_remembered(tab):
    tab.open("/settings")
    tab.box("#dialog select")
    tab.value("document.querySelector('#dialog select').focus()")
    tab.type("D")
    tab.reload()
    tab.await_text("#dialog", "Settings")
    assert tab.value("document.documentElement.dataset.theme") == "dark"


def test_a_closed_tabs_seat_is_offered_back_but_an_open_tabs_is_not(tab, server):
    with Bot(server.ports["lobby"]) as host:
        code = host.must("race")["room"]["code"]

        def seats():
            return [player["name"] for player in host.must("look")["room"]["players"]]

        with tab.another_tab():
            tab.open(f"/j/{code}")
            tab.await_text("#title", code)
            tab.reload()  # The browser keeps a copy of the ticket as a page is left.
            tab.await_text("#title", code)
            with tab.another_tab():
                tab.open(f"/j/{code}")
                tab.await_text("#title", code)
                assert len(seats()) == 3
        before = seats()
        tab.visit(f"{tab.site}/j/{code}")
        tab.press("Take it back")
        tab.await_text("#title", code)
        assert seats() == before


def test_text_mode_on_a_phone_keeps_its_end_and_its_focus_and_never_wraps_a_board(tab):
    tab.become(PHONE)
    tab.open("/settings")
    tab.tap(tab.centre("#dialog button", "Text mode"))
    tab.await_text("#transcript")
    tab.type("play expert")
    tab.tap(tab.centre("#entry button"))
    tab.await_text("#transcript", ". . . . .")
    tab.devtools(
        "Emulation.setDeviceMetricsOverride", width=390, height=400, deviceScaleFactor=1, mobile=True
    )
    log = "document.querySelector('#transcript')"
    wait_for(lambda: tab.value(f"{log}.clientHeight") < 400)
    wait_for(lambda: tab.value(f"{log}.scrollHeight - {log}.scrollTop - {log}.clientHeight") < 2)
    assert tab.value(f"[document.activeElement.id, {log}.scrollWidth > {log}.clientWidth]") == ["line", True]
    prose = f"[...{log}.querySelectorAll('.prose')]"
    assert tab.value(f"{prose}.some((line) => line.getClientRects().length > 1)")
    assert not tab.value(f"{prose}.some((line) => line.textContent.includes('. . .'))")
