"""A visit to every screen of the page, as a player would reach it."""

from ..benchmarks.clients import Bot
from ..system.boards import KNOWN_BOARD, WON
from .chromium import ENTER, ESCAPE, wait_for

_CENTRE_IN_SIGHT = """[...document.querySelectorAll(arguments[0])]
    .filter((each) => each.checkVisibility() && each.textContent.includes(arguments[1])).slice(0, 1)
    .map((each) => (each.scrollIntoView({block: 'center'}), each.getBoundingClientRect()))
    .map(({ x, y, width, height }) => [Math.round(x + width / 2), Math.round(y + height / 2)])[0]"""


def follow(tab, selector, label=""):
    """Scroll a link or a button into sight, and click it."""
    tab.click(wait_for(lambda: tab.value(_CENTRE_IN_SIGHT, selector, label)))


def close(tab):
    tab.type(ESCAPE)
    tab.await_gone("dialog[open]")


def go_home(tab):
    follow(tab, "#go-home")
    tab.await_text("#home")


def tour(tab, server, name):
    """Yield the name of each screen while the tab shows it. The player takes `name` on the way."""
    with Bot(server.ports["lobby"]) as friend:
        code = friend.must("race 9x9/15 rounds 1 public")["room"]["code"]
        tab.open()
        tab.await_text("#public-rooms", "Join")
        yield "home"
        yield from _dialogs(tab)
        yield from _solo(tab, name)
        yield from _lists(tab)
        yield from _learning(tab)
        yield from _match(tab, friend, code)


def _dialogs(tab):
    for screen, opener in {
        "help": "[href='/help']",
        "settings": "[href='/settings']",
        "guest": "#account",
        "lessons": "[href='/lessons']",
        "boards": "#home-boards",
        "earlier daily": "#home-days",
        "race form": "#home-race",
    }.items():
        follow(tab, opener)
        tab.await_text("#dialog")
        yield screen
        close(tab)


def _solo(tab, name):
    follow(tab, "#home-daily")
    tab.await_text("#message", "Today's board")
    yield "daily"
    tab.play(KNOWN_BOARD)
    tab.await_sign("a3", "1")
    tab.click(tab.cell("a1"))
    tab.await_sign("a1", "1")
    tab.type("?")
    tab.box("#board [data-mark=safe]")
    yield "hint"
    follow(tab, "#go-home")
    tab.await_text("#sheet", "Give up")
    yield "question"
    close(tab)
    tab.click(tab.cell("a2"))
    tab.await_text("#result", "Boom!")
    yield "loss"
    follow(tab, "#result button", "review")
    tab.box("#sheet .picture")
    yield "review"
    close(tab)
    follow(tab, "#result button", "replay")
    tab.box("#steps .marks button")
    yield "replay"
    tab.play(KNOWN_BOARD)
    tab.await_gone("#steps")
    tab.click(tab.cell("a1"), tab.cell("a7"))
    tab.await_text("#result", WON)
    yield "win"
    follow(tab, "#result button", "Share")
    yield "share"
    close(tab)
    follow(tab, "#result input")
    tab.type(name + ENTER)
    tab.await_text("#sheet", name)
    yield "key"
    close(tab)
    follow(tab, "#account")
    yield "account"


def _lists(tab):
    for address, title in {"/stats": "stats", "/history": "games", "/matches": "matches"}.items():
        follow(tab, f"dialog[open] [href='{address}']")
        tab.await_text("#sheet-title", title)
        yield title
    close(tab)
    go_home(tab)
    for address, title in {
        "/scores/beginner": "beginner",
        "/scores/daily": "daily",
        "/scores/rating": "ratings",
    }.items():
        follow(tab, f"{'#home' if title == 'beginner' else '#tabs'} [href='{address}']")
        tab.await_text("#sheet-title", title)
        yield f"scores {title}"
    close(tab)


def _learning(tab):
    follow(tab, "[href='/lessons']")
    follow(tab, "#dialog a", "What a number means")
    tab.await_text("#caption", "Lesson 1")
    yield "lesson"
    tab.click(tab.cell("a1"), tab.cell("e6"))
    tab.await_text("#caption", "Well done")
    yield "lesson done"
    go_home(tab)
    follow(tab, "[href='/puzzle/easy']")
    tab.await_text("#caption", "provably safe")
    yield "puzzle"
    tab.click(tab.centre("#board [data-sign='.']"))
    tab.await_text("#caption", "Another puzzle")
    yield "puzzle done"


def _match(tab, friend, code):
    tab.run("rooms")
    tab.await_text("#sheet-title", "Public rooms")
    yield "rooms"
    follow(tab, f"#sheet [href='/j/{code}']")
    tab.await_text("#title", code)
    yield "room"
    tab.type("c")
    tab.await_text("#dialog", "Ignore")
    yield "more"
    close(tab)
    friend.must("start")
    tab.await_text("#board")
    yield "race"
    match = friend.must("end")["room"]["match"]
    tab.await_text("#podium")
    yield "podium"
    tab.open(f"/m/{match}")
    tab.box("#sheet tr.own")
    yield "match"
