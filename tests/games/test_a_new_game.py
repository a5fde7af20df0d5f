"""A game is one file and one row of the table. This file is such a game."""

import pytest

from server.games.table import GAMES
from server.games.text_game import TextGame
from server.play.events.base import VerbatimText
from server.play.language.grammar import read_one_or_two_numbers
from server.play.replies import MOVED, Reply
from server.play.scene import Scene, VerbatimScene
from tests.frontends.screens import full_screen


class Sonar(TextGame):
    """One mine in a row of nine. Each probe says how far off it is."""

    about = "Find the mine with a number from 1 to 9."

    def __init__(self, session):
        super().__init__(session)
        self._mine, self._probes = session.board_random().randint(2, 9), 0

    def play_input_line(self, line):
        if not (numbers := read_one_or_two_numbers(line)):
            return None
        self._probes += 1
        if numbers[0] == self._mine:
            return self._session.finish_text_game(VerbatimText(f"Found it in {self._probes}."))
        return Reply(VerbatimText(f"{abs(numbers[0] - self._mine)} away."))

    def scene(self):
        return Scene(self, "sonar", (), caption=VerbatimText("Probe a cell from 1 to 9."))


class Counter(TextGame):
    """A game with a prompt of its own."""

    needs_line_mode = True
    count = 0

    def play_input_line(self, line):
        if line != "+":
            return None
        self.count += 1
        return MOVED

    def scene(self):
        return VerbatimScene(f"{self.count}\n", "more? ")


@pytest.fixture(autouse=True)
def rows_in_the_table(monkeypatch):
    monkeypatch.setitem(GAMES, "sonar", Sonar)
    monkeypatch.setitem(GAMES, "counter", Counter)


async def test_it_is_played_over_a_socket(serve):
    client = await (await serve()).connect("lobby")
    await client.until("> ")
    client.send("play sonar\nhelp sonar\n1")
    assert await client.until("> ") == b"Probe a cell from 1 to 9.\n> "
    assert await client.until("> ") == Sonar.about.encode() + b"\n> "
    client.send(str(1 + int((await client.until("> ")).split()[0])))
    assert await client.until("> ") == b"Found it in 2.\n> "


async def test_it_has_json_and_full_screen_too(world):
    bot, screen = await world.bot(), await full_screen(world)
    await bot.ask("play sonar")
    away = int((await bot.ask("1"))["text"].split()[0])
    assert (await bot.ask(str(1 + away)))["text"] == "Found it in 2."
    await screen.press(b":play sonar\r:1\r")
    assert "sonar" in screen.line(0) and "away." in screen.text and "Probe a cell" in screen.text


async def test_one_with_exact_text_keeps_to_line_mode(world):
    terminal = world.connect()
    assert await terminal.send("play counter\n+") == "0\nmore? 1\nmore? "
    assert (await (await world.bot()).ask("play counter"))["error"] == "wrong_mode"
