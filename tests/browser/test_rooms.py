"""A room on the page: arriving, chat, the host's tools, a race on a phone and the projector."""

from contextlib import ExitStack

import pytest

from ..benchmarks.clients import Bot
from ..benchmarks.notation import cell_name
from .chromium import ENTER, ESCAPE, wait_for
from .hands import become_phone, is_whole_on_screen


@pytest.fixture
def bot(server):
    """Connects a program, which first runs some commands."""
    with ExitStack() as stack:

        def connect(*commands):
            client = stack.enter_context(Bot(server.ports["lobby"]))
            for command in commands:
                client.must(command)
            return client

        yield connect


def code_of(client):
    return client.must("look")["room"]["code"]


def box_text(tab):
    return tab.value("document.querySelector('#words').value")


def test_an_invitation_asks_for_a_name_which_can_be_skipped(tab, bot):
    host = bot("race")
    tab.open(f"/j/{code_of(host)}")
    tab.press("Skip")
    tab.await_gone("#naming")
    with tab.another_tab():
        tab.open(f"/j/{code_of(host)}")  # A tab that is still open stays another guest.
        tab.click(tab.centre("#nickname"))
        tab.type(f"Invited{ENTER}")
        tab.await_text("#standings .own", "Invited")
        assert not tab.text("#naming")
    assert [each["name"] for each in host.must("look")["room"]["players"]] == ["guest1", "guest2", "Invited"]


def test_a_rounds_start_closes_the_new_key_and_the_settings(tab, bot):
    host = bot("race")
    tab.open(f"/j/{code_of(host)}")
    tab.click(tab.centre("#nickname"))
    tab.type(f"Hurried{ENTER}")
    tab.await_text("#sheet", "secret key")
    host.must("start")
    tab.await_gone("dialog[open]")
    tab.await_text("#board")
    tab.click(tab.centre("[href='/settings']"))
    tab.await_text("#dialog", "Sound")
    host.must("start")
    tab.await_gone("dialog[open]")


def test_reopening_the_link_of_a_closed_tab_offers_its_seat_back(tab, bot):
    host = bot("race rounds 2")
    link = f"/j/{code_of(host)}"
    with tab.another_tab():
        tab.open(link)
        tab.await_text("#standings .own", "guest2")
    tab.visit(tab.site + link)
    tab.press("back", within="dialog[open]")
    tab.await_text("#standings .own", "guest2")
    assert len(host.must("look")["room"]["players"]) == 2


def test_chat_keeps_the_focus_its_history_and_a_refused_message(tab, bot):
    host = bot("coop")
    code = code_of(host)
    tab.open(f"/j/{code}")
    for talker in host, bot(f"join {code}"):
        for number in range(5):
            talker.must(f"say line {number}")
    tab.type(f"tgg{ENTER}one more?")
    assert tab.await_text("#chat", "gg").count("line") == 10
    assert box_text(tab) == "one more?"

    host.must("mute guest2")
    tab.await_text("#standings .own", "muted")
    assert "gg" not in tab.text("#chat")
    tab.type(ENTER)
    tab.await_text("#refusal", "muted")
    assert box_text(tab) == "one more?"

    tab.type(ESCAPE)
    tab.run("leave")
    tab.await_gone("#room")
    tab.run("coop")
    invitation = tab.await_text("#message", "is open")
    assert "type" not in invitation and not box_text(tab) and not tab.text("#refusal")


def test_a_click_on_a_person_offers_the_hosts_tools_and_colors_stay_put(tab, bot):
    def colors():
        rows = "[...document.querySelectorAll('#standings li')]"
        return dict(
            tab.value(f"{rows}.map((row) => [row.children[0].children[1].innerText, row.dataset.color])")
        )

    tab.open()
    tab.run("race")
    code = tab.await_text("#code")
    bot(f"join {code}"), bot(f"join {code}"), bot(f"watch {code}")
    tab.await_text("#watchers", "guest4")
    assert "host" in tab.text("#standings .own") and tab.text("#standings").count("program") == 2
    before = colors()
    assert len(set(before.values())) == 3

    tab.press("guest2", within="#standings")
    tab.press("Remove", within="#person")
    del before["guest2"]
    wait_for(lambda: colors() == before)
    tab.press("guest3", within="#standings")
    tab.press("Make host", within="#person")
    wait_for(lambda: "host" not in tab.text("#standings .own"))
    tab.press("guest3", within="#standings")
    assert "Remove" not in tab.await_text("#person", "Ignore")


def test_no_control_moves_when_a_round_ends_with_more_open(tab, bot):
    def places(within):
        buttons = f"[...document.querySelectorAll('{within} button')]"
        return dict(
            tab.value(f"{buttons}.map((each) => [each.innerText, each.getBoundingClientRect().toJSON()])")
        )

    tab.open()
    tab.run("coop 7x7/8 lives 1")
    tab.await_text("#board")
    friend = bot(f"join {tab.value('location.pathname').rpartition('/')[2]}")
    toolbar = places("#toolbar")
    tab.press("more", within="#toolbar")
    tab.await_text("dialog[open]", "End the round")
    entries = places("dialog[open]")
    hidden = [(y, x) for y, row in enumerate(tab.rows()) for x, sign in enumerate(row) if sign == "."]
    friend.request(" ".join(map(cell_name, hidden)))
    wait_for(lambda: "Sweep" not in places("#toolbar"))
    assert places("dialog[open]") == entries
    assert all(places("#toolbar")[label] == toolbar[label] for label in ("Start", "More", "Flag"))


def test_a_race_on_a_phone_interrupts_chat_and_shows_the_board_with_the_place(tab, bot):
    host = bot("race")
    become_phone(tab, 320, 568)
    tab.open(f"/j/{code_of(host)}")
    tab.box("#standings .own")
    tab.value("Object.defineProperty(document, 'hidden', {value: true, configurable: true}), 0")
    host.must("say ready?")
    tab.await_text("#unread", "1")
    assert "New message" in tab.value("document.title")
    tab.tap(tab.centre("#drawer"))
    tab.tap(tab.centre("#words"))
    tab.type("one ")
    tab.await_gone("#unread")

    tab.value("(performance.now = () => 1e9), 0")  # The next letter counts as prompt, even on a busy machine.
    host.must("start")
    wait_for(lambda: is_whole_on_screen(tab, "#countdown"))
    tab.type("more")  # These letters must not be played as keys.
    assert box_text(tab) == "one more"
    assert "race" in tab.value("document.title").partition("·")[0]
    tab.await_text("#rank", "1st of 2")
    assert all(is_whole_on_screen(tab, part) for part in ("#board", "#rank", "#swap"))
    become_phone(tab, 568, 320)
    wait_for(lambda: all(is_whole_on_screen(tab, part) for part in ("#board", "#rank", "#clock", "#swap")))


def test_the_projector_is_a_separate_watcher_with_nothing_to_press(tab, bot):
    tab.open()
    tab.run("name Teacher")
    tab.await_text("#sheet", "Teacher")
    tab.type(" ")
    tab.await_gone("#sheet")
    tab.run("race rounds 2")
    code = tab.await_text("#code")
    tab.value("(window.open = (...given) => (window.opened = given)), 0")
    tab.press("Projector")
    address, _, features = tab.value("opened")
    assert "noopener" in features

    with tab.another_tab():
        tab.open(address)
        assert "you" not in tab.await_text("#standings", "Teacher")
        assert code in tab.text("#link")
        shown = "[...document.querySelectorAll('button, input, a')].filter((each) => each.checkVisibility())"
        assert tab.value(f"{shown}.length") == 0
        room = bot(f"watch {code}").must("look")["room"]
        assert room["host"] == "Teacher" and room["players"][0]["connected"]
    tab.run("say still here")
    tab.await_text("#chat", "still here")


def test_a_locked_room_lets_its_hosts_projector_in_and_stays_locked(tab, bot):
    tab.open()
    tab.run("race")
    code = tab.await_text("#code")
    pupil = bot(f"join {code}")
    tab.run("watch")
    tab.box("#naming")  # A host is asked for a name even without a seat.
    tab.run("lock")
    tab.await_gone("#code")
    assert not tab.text("#swap")
    tab.value("(window.open = (address) => (window.opened = address)), 0")
    tab.press("Projector")
    address = tab.value("opened")
    with tab.another_tab():
        tab.open(address)
        tab.await_text("#standings", "guest2")
        assert tab.value("location.href") == f"{tab.site}/w/{code}?projector"
    assert pupil.must("look")["room"]["locked"] and "unlocked" not in tab.text("body")


def test_the_projector_shows_all_of_a_class_beside_its_boards_and_ties_on_one_step(tab, bot):
    host = bot("race show, 1 round")
    code = code_of(host)
    for _ in range(29):
        bot(f"join {code}")
    host.must("start")
    tab.open(f"/w/{code}?projector")
    tab.box("#gallery figure")
    assert tab.text("#people").count("guest") == 30
    wait_for(lambda: is_whole_on_screen(tab, "#standings li:last-child"))
    assert tab.value("parseFloat(getComputedStyle(people).fontSize) / innerHeight") > 0.02
    host.must("end")
    assert "and 28 more" in tab.await_text("#podium .place-1")


def test_a_muted_watcher_is_marked_and_can_be_unmuted(tab, bot):
    tab.open()
    tab.run("race")
    watcher = bot(f"watch {tab.await_text('#code')}")
    tab.press("more", within="#toolbar")
    tab.press("Mute someone", within="#dialog")
    tab.type(f"guest{ENTER}")
    tab.await_text("#prompt", "Nobody here")
    tab.type(f"2{ENTER}")  # The refused name is still in the box.
    tab.await_gone("#prompt")
    tab.await_text("#watchers", "guest2 (muted)")
    tab.press("guest2", within="#watchers")
    tab.press("Unmute", within="#person")
    wait_for(lambda: "muted" not in tab.text("#watchers"))
    watcher.must("say thanks")
    tab.press("guest2", within="#watchers")
    tab.press("Mute", within="#person")
    tab.await_text("#watchers", "guest2 (muted)")
