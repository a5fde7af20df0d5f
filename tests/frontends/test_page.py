"""The page's side of the server, with no browser."""

import json
import random
import re

import pytest

from server.frontends.page.messages import message_json
from server.play.language.notation import read_cell
from server.play.message import Message, Offer, Paragraph, PlayerName, RecordId, RoomCode, Seconds, Table
from server.play.scene import Action

from ..system.boards import KNOWN_BOARD

ONE_OFFS = ("refused", "summary", "mistakes", "about", "open", "more")


class Mirror:
    """Keeps what a browser would, from the frames alone."""

    def __init__(self, terminal):
        self.terminal, self.parts, self.last = terminal, {"rows": {}, "gallery": {}}, {}

    @classmethod
    async def open(cls, world, **options):
        page = cls(world.connect())
        opening = b"\xff\xfdM\xff\xfaM%b\xff\xf0" % json.dumps({"page": "screen"} | options).encode()
        page.read((await page.terminal.feed(opening)).decode("latin-1"))
        return page

    def read(self, output):
        self.last = {}
        for frame in map(json.loads, re.findall("\x1e(.*)\n", output)):
            self.last |= frame
            frame = {name: part for name, part in frame.items() if name not in ONE_OFFS}
            if "shape" in frame:
                self.parts |= {"rows": {}, "marks": {}, "chances": {}, "others": {}, "cursor": None}
            if isinstance(rows := frame.pop("rows", {}), list):
                rows = {str(y): row for y, row in enumerate(rows)}
            if "chat" in frame:
                kept, added = frame["chat"]
                frame["chat"] = (self.parts["chat"][-kept:] if kept else []) + added
            gallery = self.parts["gallery"] | frame.pop("gallery", {})
            self.parts |= frame | {"rows": self.parts["rows"] | rows}
            self.parts["gallery"] = {index: board for index, board in gallery.items() if board}

    async def send(self, line):
        self.read(await self.terminal.send(line))

    async def pick(self, verb, name):
        cell = read_cell(self.terminal.game.level.grid, name)
        await self.send(f"\\{verb} {cell}")

    def buttons(self):
        return {action["label"]: action["key"] for action in self.parts["actions"] if action["label"]}

    def afresh(self):
        """What a page that had been sent nothing would be told now."""
        view, other = self.terminal.frontend.display.view, Mirror(self.terminal)
        kept, view._encoder = view._encoder, type(view._encoder)("")
        other.read(view.render_push())
        view._encoder = kept
        return other.parts


def spans_with(field, message):
    spans = (span for part in message for span in part.get("spans", ()))
    return [span for span in spans if isinstance(span, dict) and field in span]


async def test_a_move_sends_only_what_it_changed(world):
    page = await Mirror.open(world)
    await page.send(f"play {KNOWN_BOARD}")
    await page.pick("flag", "a2")
    assert page.last == {"gauges": [1, None, "0:00", "Time", "a2"], "rows": {"0": ".F101.."}, "cursor": 1}


async def test_a_pick_that_was_meant_for_the_last_board_is_dropped(world):
    page = await Mirror.open(world, stream="one")
    await page.send(f"play {KNOWN_BOARD}")
    header = json.dumps({"input": 1, "game": page.parts["receipt"]["game"]}).encode()
    await page.send(f"play {KNOWN_BOARD}")
    page.read(
        (await page.terminal.feed(b"\xff\xfaM%b\xff\xf0\\open 1\n\xff\xfaM{}\xff\xf0" % header)).decode()
    )
    assert page.last["receipt"] == {"ack": 1, "refused": [1]}
    assert page.parts["mood"] == "playing"
    await page.pick("open", "a2")
    assert page.parts["mood"] == "lost"


async def test_a_win_on_the_page_ranks(world):
    page = await Mirror.open(world)
    await page.send("name Ada")
    await page.send("play beginner")
    await page.pick("open", "e5")
    world.clock.advance(5)
    while cells := page.terminal.safe_cells():
        await page.pick("open", cells[0])
    scores = await (await world.bot()).ask("scores")
    assert [score["name"] for score in scores["scores"]] == ["Ada"]
    assert page.parts["share"]["link"].endswith(f"/r/{scores['scores'][0]['id']}")
    await page.send("scores")
    [table] = [part for part in page.parts["sheet"]["parts"] if part["kind"] == "table"]
    assert {"type": "record", "value": scores["scores"][0]["id"]} in table["rows"][table["own"]]


async def test_actions_that_a_terminal_leaves_unlisted_have_buttons(world):
    page = await Mirror.open(world)
    await page.send(f"play {KNOWN_BOARD}")
    assert {"sweep", "undo", "pause", "hint"} <= page.buttons().keys() and "talk" not in page.buttons()
    await page.send("a1 a7")
    await page.send("replay")
    assert {"mistake", "retry", "review"} <= page.buttons().keys()
    await page.send("\\seek 2")
    await page.send("\\seek 1")
    assert page.parts["replay"] == {"step": 1, "steps": 2, "playing": False}


async def test_the_end_of_a_game_names_buttons_and_has_its_code_apart(world):
    page = await Mirror.open(world)
    await page.send(f"play {KNOWN_BOARD}")
    assert not page.parts["share"]
    await page.pick("open", "a2")
    message, _ = page.parts["message"]
    assert page.parts["share"]["code"] == KNOWN_BOARD and KNOWN_BOARD not in json.dumps(message)
    keys = {command: page.buttons()[command] for command in ("retry", "undo", "review")}
    assert keys.items() <= {each["label"]: each["key"] for each in page.parts["result"]["buttons"]}.items()


async def test_a_watcher_gets_the_rounds_code_apart_too(world):
    page = await Mirror.open(world)
    for line in ("race", "bot easy", "watch", "start"):
        await page.send(line)
    world.clock.advance(4)
    await page.send("end")
    code, (message, _) = page.parts["share"]["code"], page.parts["message"]
    assert code.startswith("9x9-") and "Round over" in json.dumps(message) and code not in json.dumps(message)


async def test_a_lesson_asks_for_gestures_and_buttons_and_never_for_typing(world):
    page = await Mirror.open(world)
    await page.send("learn")
    assert spans_with("touch", page.parts["caption"]) == [{"mouse": "click it", "touch": "tap it"}]
    await page.send("a1 e6")
    [offer] = spans_with("command", page.parts["caption"])
    assert (offer["label"], offer["key"]) == ("Next lesson", page.buttons()["next lesson"])
    await page.send(f"\\key {offer['key']}")
    assert spans_with("touch", page.parts["caption"]) == [{"mouse": "right-click", "touch": "hold"}]


async def test_a_backslash_means_nothing_special_to_anyone_else(world):
    assert "Expected" in await world.connect().send("\\key n")


@pytest.mark.parametrize("seed", range(4))
async def test_the_changes_add_up_to_the_whole_whatever_is_sent(make_world, seed):
    world, chance = make_world(seed=seed), random.Random(seed)
    page, friend = await Mirror.open(world), await Mirror.open(world)
    commands = (
        "play,odds,hint,race show rounds 1,coop,start,end,bot hard,watch,join,replay,review,say <b>,learn"
    )
    for _ in range(250):
        line = chance.choice(
            [
                chance.choice(commands.split(",")),
                f"\\{chance.choice(['open', 'flag', 'unflag', 'chord', 'point'])} {chance.randrange(110)}",
                f"\\key {chance.choice(['escape', 'enter', 'right', *'cbnt:i '])}",
                f"\\go {chance.choice(['/', '/stats', '/learn/2', '/r/x', '//', '/scores/%0a'])}",
                f"\\{chance.choice(['offer play', 'offer start', 'seek 3', 'seek ²', 'mistakes', 'rooms'])}",
                "\\"
                + "".join(chance.choices(["open ", "key ", "go ", "seek ", "-1 ", "9" * 12, "é", " "], k=3)),
            ]
        )
        await page.send(line)
        if (room := page.terminal.room) and room is not friend.terminal.room:
            await friend.send(f"join {room.code}")
        await friend.send(f"\\key {chance.choice('hjkl')}")
        world.clock.advance(chance.choice([0, 0, 1]))
        page.read(page.terminal.frontend.push().decode())
        assert page.parts == page.afresh(), line


def test_a_table_keeps_its_types_and_a_players_text_stays_text():
    row = (1, Seconds(9.5), PlayerName("名前  <b>"), RecordId("k7"), RoomCode("ABCD"), None)
    assert message_json(Message(Table(("Place",), (row,), own_row=0))) == [
        {
            "kind": "table",
            "headings": ("Place",),
            "own": 0,
            "rows": [
                [
                    1,
                    {"type": "seconds", "value": 9.5},
                    {"type": "name", "value": "名前  <b>"},
                    {"type": "record", "value": "k7"},
                    {"type": "room", "value": "ABCD"},
                    None,
                ]
            ],
        }
    ]


def test_an_offer_names_the_key_that_runs_its_command():
    actions = Action("r", "retry", "retry"), Action("t", "talk", "say "), Action("", "Rules", "rules")
    offers = Offer("Retry", "retry"), Offer("Talk", "say", argument="WORDS"), Offer("Rules", "rules")
    [paragraph] = message_json(Message(Paragraph(*offers)), actions)
    assert [span["key"] for span in paragraph["spans"]] == ["r", "t", ""]
