"""The server's side of the page's result card, offers and addresses, with no browser."""

import json

import pytest

from server.commands.table import COMMANDS
from server.frontends.page.addresses import command_for_page_address

from ..rooms.helpers import room_of
from ..rooms.test_matches import play_round
from ..system.boards import KNOWN_BOARD
from .test_page import Mirror


async def win_beginner(page, world, seconds):
    await page.send("play beginner")
    await page.pick("open", "e5")
    world.clock.advance(seconds)
    while cells := page.terminal.safe_cells():
        await page.pick("open", cells[0])
    return page.last["summary"]


async def test_the_card_asks_a_guest_for_a_name_and_then_gives_the_place_and_the_best(world):
    page = await Mirror.open(world)
    assert "Take a name" in json.dumps((await win_beginner(page, world, 9))["standing"])
    await page.send("name Ada")
    summary = page.last["summary"]
    assert summary["isBest"] and summary["scores"] == "/scores/beginner"
    assert summary["standing"][0]["spans"] == ["1st in beginner."]
    assert page.parts["result"]["time"] == "9.00 s"
    await page.send("\\key escape")
    summary = await win_beginner(page, world, 12)
    assert not summary["isBest"] and "best is still 9.00 s" in json.dumps(summary["standing"])


async def test_no_sheet_hides_the_countdown_of_a_ghost_race_begun_from_another_room(world):
    page = await Mirror.open(world)
    await page.send("name Ada")
    await win_beginner(page, world, 9)
    for line in ("coop", "ghost"):
        await page.send(line)
    assert page.parts["notice"]["countdown"] == 3 and page.parts["sheet"] is None


@pytest.mark.parametrize("name", sorted(COMMANDS.keys() - {"quit", "json", "screen"}))
async def test_no_offer_ends_a_begun_game_unasked(world, name):
    page = await Mirror.open(world)
    for line in (f"play {KNOWN_BOARD}", "a1 a7", f"play {KNOWN_BOARD}", "a1"):
        await page.send(line)
    game = page.terminal.frontend.session.activity
    await page.send(f"\\offer {name}")
    assert page.terminal.frontend.session.activity is game


@pytest.mark.parametrize(
    "address",
    [
        "/scores/expert",
        "/scores/beginner/random",
        "/scores/rating",
        "/stats",
        "/history",
        "/matches",
        "/rooms",
    ],
)
async def test_a_lists_address_opens_a_sheet_with_that_address(world, address):
    page = await Mirror.open(world)
    await page.send(f"\\go {address}")
    assert page.parts["sheet"]["address"] == address


@pytest.mark.parametrize("address", ["/play/expert", "/daily", "/forget/Ada", "/logout", "stats", "/j/a/b/c"])
def test_an_address_cannot_stand_for_any_other_command(address):
    assert command_for_page_address(address) is None


async def test_a_form_that_would_end_a_round_asks_first(world):
    page = await Mirror.open(world)
    for line in ("race intermediate", "start"):
        await page.send(line)
    world.clock.advance(4)
    await page.send("\\offer start expert")
    assert "End this round" in json.dumps(page.parts["sheet"])


async def test_stats_lead_with_figures_and_charts(world):
    page = await Mirror.open(world)
    for seconds in (12, 9):
        await win_beginner(page, world, seconds)
    await page.send("\\go /stats")
    figures, _, chart, *_ = page.parts["sheet"]["parts"]
    assert figures["figures"] == [["Played", "2"], ["Won", "2"], ["Win rate", "100%"]]
    assert chart["values"] == [12, 9]


async def test_a_long_match_is_one_table_and_only_a_finished_one_is_offered_for_a_league(world):
    _, host = await room_of(world, "race rounds 11", "Ann")
    for _ in range(10):
        match_id = await play_round(world, host, host)
    page = await Mirror.open(world)
    await page.send(f"login {host.key}")
    await page.send(f"\\go /m/{match_id}")
    [table] = [part for part in page.parts["sheet"]["parts"] if part["kind"] == "table"]
    assert table["headings"][3:] == [f"R{number}" for number in range(1, 11)] and table["own"] == 0
    await page.send("\\matches")
    assert page.last["matches"] == []
    await page.send("leave")
    await page.send("\\matches")
    assert [(each[0], each[2]) for each in page.last["matches"]] == [(match_id, 10)]


@pytest.mark.parametrize(("is_right", "mood"), [(True, "won"), (False, "lost")])
async def test_a_puzzles_end_has_the_mood_of_a_win_or_a_loss(world, is_right, mood):
    page = await Mirror.open(world)
    await page.send("puzzle easy")
    puzzle = page.terminal.frontend.session.activity
    cells = puzzle._answers if is_right else puzzle.run.game.field.mines
    await page.send(f"\\open {cells.bit_length() - 1}")
    assert page.parts["mood"] == mood and page.parts["result"] is None


@pytest.mark.parametrize("key", ["I", "\N{ARABIC QUESTION MARK}"])
async def test_a_help_key_opens_the_pages_help_in_any_case_or_layout(world, key):
    page = await Mirror.open(world)
    await page.send(f"\\key {key}")
    assert page.last["open"] == "/help"
