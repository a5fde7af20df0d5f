"""The server's side of numbered inputs: each is played once, and only in the game that it names."""

import json
import re

import pytest

from server.ops.restarts import restore_and_start_journal, stop_journal_and_rooms
from server.play.persistence import allowance

from ..support.restarts import Restarts, let_time_pass
from ..system.boards import KNOWN_BOARD
from .test_private_channel import ASK, OFFER_TAKEN, facts_in, message

A1, A2 = 0, 1  # The numbers of a safe cell and a mine on the known board.


def encoded(**fields):
    return message(json.dumps(fields).encode())


class Client:
    """Numbers its inputs as the page and the bundled client do, and keeps the latest of each receipt."""

    def __init__(self):
        self.receipt, self.number, self.dials, self.secret = {}, 0, 0, None

    async def dial(self, world, **options):
        self.terminal = world.connect()
        self.dials += 1
        options = {"stream": "one", "dial": self.dials, "login": self.secret} | options
        await self.feed(ASK + encoded(**options))
        return self

    async def feed(self, data):
        output = await self.terminal.feed(data)
        self.read(output)
        return output.decode(errors="replace")

    def read(self, output):
        self.receipt.pop("refused", None)
        self.frames = [json.loads(frame) for frame in re.findall(b"\x1e(.*)\n", output)]
        self.facts = facts_in(output)
        self.secret = self.facts.get("key") or self.facts.get("ticket") or self.secret
        for each in (*self.frames, self.facts):
            self.receipt |= each.get("receipt", {})

    def make(self, text, end="\n"):
        self.number += 1
        return encoded(input=self.number, game=self.receipt["game"]) + f"{text}{end}".encode()

    async def send(self, text, end="\n"):
        return await self.feed(self.make(text, end))

    def catch_up(self):
        self.read(self.terminal.frontend.push())


async def in_game(world, *first_lines, **options):
    client = await Client().dial(world, **options)
    for line in (*first_lines, f"play {KNOWN_BOARD}"):
        await client.send(line)
    return client


async def test_the_frame_that_shows_a_move_acknowledges_it(world):
    page = await in_game(world, page="screen")
    await page.send(f"\\flag {A2}")
    [frame] = page.frames
    assert (frame["rows"], frame["receipt"]) == ({"0": ".F101.."}, {"ack": 2})


@pytest.mark.parametrize("first_lines", [(), ("name Ada",)], ids=["guest", "name"])
async def test_a_finished_game_outlasts_a_crash_and_is_counted_once(make_world, tmp_path, first_lines):
    restarts = Restarts(make_world, tmp_path)
    world = await restarts.start()
    page = await in_game(world, *first_lines, page="screen")
    await let_time_pass(world, 7)
    await page.send("a2")
    [before] = page.frames
    await let_time_pass(world)
    await page.dial(await restarts.crash(world), page="screen")
    after = page.frames[-1]
    assert after["result"] == before["result"] and after["result"]["time"] == "7.00 s"
    assert after["rows"][0] == before["rows"]["0"] and after["share"] == before["share"]
    for line in ("undo", "a1 a7", "stats"):
        await page.send(line)
    assert page.frames[-1]["sheet"]["parts"][0]["figures"][:2] == [["Played", "1"], ["Won", "0"]]


async def test_a_game_past_the_allowance_can_be_reviewed_after_a_drop(world, monkeypatch):
    monkeypatch.setattr(allowance, "MOST_GAMES_OF_A_NAME", 1)
    client = await in_game(world, "name Ada", f"play {KNOWN_BOARD}", "a1 a7")
    await client.send("a2")
    client.terminal.drop()
    await client.dial(world)
    assert "Review of your last game: Ada, 7x5/2, lost" in await client.send("review")


@pytest.mark.parametrize("first_lines", [(), ("name Ada",)], ids=["guest", "name"])
@pytest.mark.parametrize("last_line", ["a1 a7", "a2"], ids=["win", "loss"])
async def test_a_redial_repeats_a_games_end_whose_reply_may_have_been_lost(world, first_lines, last_line):
    page = await in_game(world, *first_lines, page="screen")
    await page.send(last_line)
    [lost] = page.frames
    page.terminal.drop()
    await page.dial(world, page="screen")
    assert page.frames[-1]["summary"] == lost["summary"]
    assert page.frames[-1].get("marks", {}) == lost.get("marks", {})


@pytest.mark.parametrize("first_lines", [(), ("name Ada",)], ids=["guest", "name"])
@pytest.mark.parametrize(
    ("command", "is_right", "words"),
    [("learn 1", True, "Well done"), ("puzzle", True, "Solved! Streak: 1."), ("puzzle", False, "Failed")],
)
async def test_a_finished_lesson_or_puzzle_outlasts_a_crash(
    make_world, tmp_path, first_lines, command, is_right, words
):
    restarts = Restarts(make_world, tmp_path)
    world = await restarts.start()
    page = await in_game(world, *first_lines, page="screen")
    await page.send(command)
    activity = page.terminal.frontend.session.activity
    if command == "puzzle":
        cells = activity._answers if is_right else activity.run.game.field.mines
        await page.send(f"\\open {cells.bit_length() - 1}")
    else:
        await page.send("a1 e6")
    [before] = page.frames
    await let_time_pass(world)
    await page.dial(await restarts.crash(world), page="screen")
    after = page.frames[-1]
    assert after["mood"] == before["mood"] and words in json.dumps(after["caption"])
    assert page.terminal.frontend.session.state.learning.streak == words.count("Streak")


@pytest.mark.parametrize("stream", ["two", None], ids=["another page", "a terminal"])
async def test_a_name_does_not_come_back_to_a_game_that_was_finished_elsewhere(world, stream):
    page = await in_game(world, "name Ada", page="screen")
    await page.send("a2")
    await page.dial(world, stream=stream)
    session = page.terminal.frontend.session
    assert session.player.name == "Ada" and session.in_lobby


@pytest.mark.parametrize("first_lines", [(), ("name Ada",)], ids=["guest", "name"])
@pytest.mark.parametrize("restarts", [False, True], ids=["drop", "restart"])
async def test_an_input_that_is_sent_again_is_played_once(make_world, tmp_path, first_lines, restarts):
    world = make_world(data=tmp_path / "data.db")
    await restore_and_start_journal(world.hub, world.store)
    client = await in_game(world, *first_lines)
    await client.send("f a2")
    await client.send("f a6")
    unanswered = client.make("a6") + client.make("u a6")  # A second time, the first would hit the mine.
    dig = client.make("a1")
    await client.terminal.feed(unanswered)
    client.terminal.drop()
    if restarts:
        stop_journal_and_rooms(world.hub)
        await world.store.close()
        world = make_world(data=tmp_path / "data.db")
        await restore_and_start_journal(world.hub, world.store)
    await client.dial(world)
    assert client.receipt["ack"] == client.number - 1
    assert "1 F 1   1 . ." in await client.feed(unanswered + dig)
    assert not client.terminal.run.is_over


@pytest.mark.parametrize("first_lines", [(), ("name Ada",)], ids=["guest", "name"])
@pytest.mark.parametrize("opening", [f"play {KNOWN_BOARD}", "coop 9x9/35"], ids=["solo", "room"])
async def test_crashes_repeat_no_move_whose_receipt_was_lost(make_world, tmp_path, first_lines, opening):
    restarts = Restarts(make_world, tmp_path)
    world = await restarts.start()
    earlier = await Client().dial(world, stream="earlier")
    for line in (*first_lines, opening):
        await earlier.send(line)
    mine = earlier.terminal.mines()[0]
    await earlier.send(f"f {mine}")
    client = await Client().dial(world, login=earlier.secret)
    client.secret = earlier.secret
    unanswered = client.make(mine), client.make(f"u {mine}")  # A second time, the first would hit the mine.
    for each in unanswered:
        await let_time_pass(world)
        await client.terminal.feed(each)
    for _ in range(2):
        await let_time_pass(world)
        world = await restarts.crash(world)
    await client.dial(world)
    assert client.receipt["ack"] == 2
    await client.feed(b"".join(unanswered))
    assert not (client.terminal.game.exploded or client.terminal.game.flags)


@pytest.mark.parametrize("first_lines", [(), ("name Ada", "\\key escape")], ids=["guest", "name"])
@pytest.mark.parametrize("server_knows", [True, False], ids=["cut", "silent"])
async def test_a_win_whose_answer_was_lost_is_on_show_after_the_redial(world, first_lines, server_knows):
    page = await in_game(world, *first_lines, page="screen")
    await page.terminal.feed(page.make("a1 a7"))
    if server_knows:
        page.terminal.drop()
    await page.dial(world, page="screen")
    assert page.frames[-1]["mood"] == "won" and page.receipt["ack"] == page.number


async def test_a_new_client_starts_its_numbers_again(world):
    first = await in_game(world)
    second = Client()
    await second.dial(world, stream="two", login=first.secret)
    assert second.receipt == {"ack": 0, "game": first.receipt["game"]}
    assert ". F 1" in await second.send("f a2")


async def test_a_first_dig_that_a_drop_cancels_is_played_when_it_comes_again(world):
    client = await Client().dial(world)
    await client.send("play")
    dig = client.make("e5")
    frontend = client.terminal.frontend
    frontend.receive_data(dig)
    while isinstance(waiting := frontend.process_next_input(), bytes):
        pass
    waiting.close()
    client.terminal.drop()
    await client.dial(world)
    await client.feed(dig)
    assert client.terminal.game.opened


async def test_a_dial_that_arrives_late_does_not_replace_a_newer_one(world):
    client = await in_game(world)
    await client.dial(world, dial=9)
    late = await Client().dial(world, dial=8, login=client.secret)
    assert late.terminal.closed and not client.terminal.closed


@pytest.mark.parametrize("move", [f"\\open {A1}", f"\\chord {A1}", f"\\flag {A2}", f"\\unflag {A2}"])
async def test_a_move_from_the_page_does_no_more_when_it_is_repeated(world, move):
    page = await in_game(world, page="screen")
    await page.send("f a2" if "flag" not in move or "un" in move else "look")
    await page.send("\\key escape")
    await page.send(move)
    moves = page.terminal.game.moves
    await page.send(move)
    assert page.terminal.game.moves == moves and "rows" not in page.frames[0]


async def test_opening_a_cell_that_has_opened_meanwhile_is_no_chord(world):
    page = await in_game(world, page="screen")
    b1 = 8
    await page.send(f"\\flag {A1}")
    await page.send(f"\\open {b1}")
    assert not page.terminal.run.is_over
    await page.send(f"\\chord {b1}")
    assert page.terminal.run.is_over


@pytest.mark.parametrize(
    ("options", "keys", "move"),
    [({"page": "screen"}, b"", "\\flag 0\n"), ({}, b"", "f a1\n"), ({}, OFFER_TAKEN, "kkkkhhhhf")],
    ids=["page", "lines", "keys"],
)
async def test_a_move_misses_the_next_round_but_chat_does_not(world, options, keys, move):
    host = await world.bot()
    code = (await host.ask("coop 9x9/35"))["room"]["code"]
    client = await Client().dial(world, **options)
    await client.send(f"join {code}")
    await client.feed(keys)
    late_move, chat = client.make(move, end=""), client.make(":say gg\r" if keys else "say gg")
    await host.ask("end")
    await host.ask("start")
    client.catch_up()
    await client.feed(late_move)
    assert client.receipt["refused"] == [2] and not host.game.flags
    await client.feed(chat)
    assert [event["message"] for event in host.events() if event["event"] == "say"] == ["gg"]


async def test_chat_stays_out_of_another_room(world):
    client = await Client().dial(world)
    await client.send("race")
    chat = client.make("say secret")
    other = await Client().dial(world, stream="two", login=client.secret)
    await other.send("coop")
    await client.dial(world)
    assert "not played" in await client.feed(chat)


async def test_lines_may_be_typed_ahead_of_a_new_game_but_clicks_may_not(world):
    client = await Client().dial(world)
    assert ". F 1" in await client.feed(client.make(f"play {KNOWN_BOARD}") + client.make("f a2"))
    page = await in_game(world, page="screen", stream="two")
    await page.feed(page.make(f"play {KNOWN_BOARD}") + page.make(f"\\open {A2}") + page.make("a2"))
    assert page.receipt["refused"] == [3, 4] and not page.terminal.run.is_over


async def test_an_answer_whose_question_a_redial_closed_is_not_a_key(world):
    page = await in_game(world, page="screen")
    game = page.terminal.run
    await page.send("\\answer n")
    assert page.terminal.run is game
    await page.send("\\key n")
    assert page.terminal.run is not game


async def test_the_escape_key_is_acknowledged_although_it_might_begin_a_sequence(world):
    client = await in_game(world)
    await client.feed(OFFER_TAKEN)
    await client.send("\x1b", end="")
    assert client.receipt["ack"] == 2


async def test_a_line_that_is_too_long_is_refused_and_acknowledged(world):
    page = await in_game(world, page="screen")
    await page.send("say " + "x" * 2000)
    assert (page.receipt["ack"], page.receipt["refused"]) == (2, [2])


@pytest.mark.parametrize("odd", [-1, 10**30, 1.5, "x", None, [], True])
async def test_a_header_that_makes_no_sense_does_no_harm(world, odd):
    page = await in_game(world, page="screen")
    await page.feed(encoded(input=odd, game=odd, cell=odd) + encoded(game=page.receipt["game"], cell=odd))
    await page.send(f"\\flag {A2}")
    assert page.terminal.game.flags and page.receipt["ack"] == 2


async def test_numbering_adds_nothing_outside_the_private_channel(make_world):
    outputs = []
    for options in ({}, {"stream": "one"}):
        terminal = make_world(seed=1).connect()
        output = await terminal.feed(ASK + encoded(**options))
        for number, typed in enumerate((b"play\n", b"e5\n", OFFER_TAKEN, b"j", b"f", b":he", b"lp\r"), 1):
            output += await terminal.feed((encoded(input=number) if options else b"") + typed)
        outputs.append(re.sub(rb"\xff\xfaM.*?\xff\xf0", b"", output))
    assert b"Mines left" in outputs[0] and outputs[0] == outputs[1]


@pytest.mark.parametrize("version", [{}, {"version": "old"}], ids=["release 1.1", "a later page"])
async def test_a_page_that_is_out_of_date_is_told_to_reload_and_its_game_is_kept(world, version):
    world.hub.page_version = "new"
    page = await in_game(world, page="screen", version="new")
    old = world.connect()
    output = await old.feed(ASK + encoded(page="screen", login=page.secret, **version) + b"resign\n")
    assert facts_in(output) == {"bye": "outdated"} and b"Reload" in output.splitlines()[-1]
    assert old.closed and not page.terminal.closed
