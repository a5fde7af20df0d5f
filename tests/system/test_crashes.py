"""A match on the real server outlasts `kill -9` at every stage, a failing disk, and `restore`."""

import asyncio
import sqlite3
from contextlib import closing, contextmanager

import pytest

from server import admin
from server.play.language.notation import cell_names, read_board_code

from ..store.files import sql
from ..support.sockets import eventually
from .processes import linux_only
from .test_data_file import full_disk


class Match:
    """A named host and a guest with a ticket, who come back whenever the server is killed."""

    def __init__(self, start_server, connect_bot, data):
        self._start_server, self._connect, self.data = start_server, connect_bot, data

    async def open(self, options):
        self.server = self._start_server(data=self.data)
        self.host, self.guest = await self._connect(self.server), await self._connect(self.server)
        self._secrets = (await self.host.ask("name Ann"))["key"], (await self.guest.ask("ticket"))["ticket"]
        self.code = (await self.host.ask(f"race intermediate {options}"))["room"]["code"]
        await self.guest.ask(f"join {self.code}")

    async def kill_and_return(self):
        self.server.process.kill()
        self.server.process.wait()
        self.server = self._start_server(data=self.data)
        self.host, self.guest = [await self._connect(self.server, secret) for secret in self._secrets]

    async def wait_for_a_checkpoint(self):
        """Wait for two, since the first may have been taken already."""
        query = "SELECT coalesce(max(checkpoint), 0) FROM heartbeat"
        [(number,)] = sql(self.data, query)
        await eventually(lambda: sql(self.data, query)[0][0] >= number + 2)

    async def wait_for_go(self):
        """Return the board's safe cells and its mines, which only the file can tell."""
        while (await self.room())["state"] != "playing":
            await asyncio.sleep(0.05)
        [(code,)] = sql(self.data, "SELECT json_extract(body, '$.board') FROM saved_rooms")
        level, layout = read_board_code(code)
        numbers = layout.field.safe & ~layout.opening_cells
        return cell_names(level.grid, numbers), cell_names(level.grid, layout.field.mines)

    async def room(self):
        return (await self.host.ask("look"))["room"]

    async def points(self):
        return {player["name"]: player["points"] for player in (await self.room())["players"]}

    async def outcomes(self):
        histories = [(await player.ask("history"))["history"] for player in (self.host, self.guest)]
        return [[game["state"] == "won" for game in history] for history in histories]


@pytest.fixture
def match(start_server, connect_bot, data):
    return Match(start_server, connect_bot, data)


async def test_a_match_is_killed_at_every_stage(match):
    await match.open("rounds 2")
    await match.wait_for_a_checkpoint()
    await match.kill_and_return()  # Before the first round.
    assert (await match.host.ask("start"))["ok"]
    await eventually(lambda: 'countdown",' in sql(match.data, "SELECT body FROM saved_rooms")[0][0])
    await match.kill_and_return()  # In the countdown.
    safe, mines = await match.wait_for_go()
    rows = (await match.guest.ask(f"{safe[0]} f {mines[0]}"))["game"]["rows"]
    await match.wait_for_a_checkpoint()
    await match.kill_and_return()  # In play.
    assert (await match.guest.ask("look"))["game"]["rows"] == rows
    assert (await match.host.ask(" ".join(safe)))["game"]["state"] == "won"
    await match.kill_and_return()  # Just after one racer has finished.
    assert (await match.guest.ask(mines[1]))["room"]["state"] == "over"
    await match.kill_and_return()  # Just after the round's end, in a guest's reply.
    assert (await match.room())["state"] == "over" and await match.points() == {"Ann": 2, "guest1": 0}
    await match.host.ask("start")
    safe, _ = await match.wait_for_go()
    await match.guest.ask(" ".join(safe))
    match.host.send("end")
    while (await match.guest.next_object())["room"]["state"] != "over":
        pass
    await match.kill_and_return()  # Just after the match's end, in an event.
    assert sorted((await match.room())["winners"]) == ["Ann", "guest1"]
    table = (await match.host.ask("results"))["match"]["table"]
    assert {row["name"]: row["rounds"] for row in table} == {"Ann": [2, 0], "guest1": [0, 2]}
    assert await match.outcomes() == [[False, True], [True, False]]


@contextmanager
def locked(match):
    with closing(sqlite3.connect(match.data)) as locker:
        locker.execute("BEGIN IMMEDIATE")
        yield


def full(match):
    return full_disk(match.server)


@pytest.mark.parametrize("trouble", [locked, pytest.param(full, marks=linux_only)])
async def test_a_match_goes_on_while_the_disk_fails_and_is_saved_when_it_recovers(match, trouble):
    await match.open("rounds 2")
    await match.host.ask("start")
    safe, mines = await match.wait_for_go()
    with trouble(match):
        assert (await match.host.ask(" ".join(safe)))["game"]["saved"] is False
        assert (await match.guest.ask(mines[0]))["room"]["state"] == "over"
    await eventually(lambda: "saving has resumed" in match.server.log)
    await match.kill_and_return()
    assert await match.points() == {"Ann": 2, "guest1": 0} and await match.outcomes() == [[True], [False]]


async def test_a_crash_straight_after_a_restore_keeps_the_running_servers_room(match, tmp_path):
    await match.open("")
    await match.wait_for_a_checkpoint()
    admin.main(["backup", str(tmp_path / "backup"), "--data", str(match.data)])
    await match.guest.ask("leave")
    code = (await match.host.ask("coop"))["room"]["code"]
    admin.main(["restore", str(tmp_path / "backup"), "--data", str(match.data)])
    await match.kill_and_return()
    assert (await match.room())["code"] == code
    assert (await match.guest.ask(f"join {match.code}"))["error"] == "no_room"
