"""The parts of a message, as the page shows them."""

from ..system.boards import KNOWN_BOARD
from .chromium import ENTER

SHOW = """import('/static/message.js').then(({ showMessage }) => {
    const request = (_, line) => (document.getElementById('caption').textContent = `ran ${line}`);
    showMessage(document.getElementById('message'), arguments[0], { request });
})"""


def show(tab, *parts):
    """Show parts on a page whose commands are echoed in its caption instead of being sent."""
    tab.devtools("Page.setBypassCSP", enabled=True)  # The page's policy allows no import.
    tab.open()
    tab.devtools("Page.setBypassCSP", enabled=False)
    tab.play(KNOWN_BOARD)
    tab.value(SHOW, parts)
    tab.await_text("#message")


def field(label, kind, keyword="", default="", choices=()):
    described = {"label": label, "kind": kind, "keyword": keyword, "default": default}
    return described | {"choices": choices, "range": None, "note": ""}


def test_an_offer_is_a_button_that_runs_its_command(tab):
    tab.open()
    tab.play(KNOWN_BOARD)
    tab.click(tab.cell("a2"))
    tab.await_text("#result", "Boom!")
    assert "Type" not in tab.text("#screen")
    tab.press("retry", within="#result")
    tab.await_sign("a2", ".")


def test_an_offer_with_an_argument_has_a_box(tab):
    tab.open()
    tab.run("daily")
    tab.click(tab.centre("#message .offer input"))
    tab.type("Quinn" + ENTER)
    tab.await_text("#sheet", "Quinn")


def test_a_form_sends_the_fields_that_are_filled_in(tab):
    fields = [
        field("Level", "choice", default="expert", choices=["beginner", "expert"]),
        field("Lives", "number", "lives", "2"),
        field("Rounds", "number", "rounds"),
        field("Show", "switch", "show"),
        field("Public", "switch", "public"),
    ]
    show(tab, {"kind": "form", "label": "Open", "command": "race", "fields": fields})
    tab.click(tab.centre("#message [aria-label=Show]"))
    tab.press("Open", within="#message")
    tab.await_text("#caption", "ran")
    assert tab.text("#caption") == "ran race expert lives 2 show"


def test_a_chart_is_drawn_to_scale_and_a_name_in_a_table_stays_text(tab):
    chart = {"kind": "chart", "label": "Wins", "values": [2, 3, 9], "low": 1, "high": 5, "summary": "rising"}
    rows = [[{"type": "name", "value": name}] for name in ("Ann", "<b>Bo</b>")]
    show(tab, chart, {"kind": "table", "headings": ["Name"], "rows": rows, "own": 1})
    depths = tab.value("[...document.querySelectorAll('.chart circle')].map((dot) => dot.getAttribute('cy'))")
    assert depths == ["75%", "50%", "0%"]
    assert tab.text("#message tr.own").strip() == "<b>Bo</b>"
