"""A record, downloaded as EVF."""

from ..system.boards import KNOWN_BOARD
from .evf import read_evf
from .web import fetch


async def test_a_game_becomes_clicks_at_its_own_times(server):
    bot = await server.bot()
    await bot.ask(f"play {KNOWN_BOARD}")
    for line in ("f a2", "b1", "a7"):
        game = (await bot.ask(line))["game"]
        server.world.clock.advance(2)
    answer = await fetch(server, f"/r/{game['id'].lower()}.evf")
    assert f'filename="{game["id"]}.evf"' in answer.headers["Content-Disposition"]
    read = read_evf(answer.body)
    assert (read.flags, read.rows, read.columns, read.mines) == (0x80, 5, 7, {(0, 1), (0, 5)})
    assert (read.milliseconds, read.names[-1]) == (4000, game["id"])
    assert read.events == [
        *((0, kind, 4, 3) for kind in (2, 3)),
        *((0, kind, 0, 1) for kind in (4, 5)),
        *((2000, kind, 1, 0) for kind in (2, 4, 3, 5)),
        *((4000, kind, 0, 6) for kind in (2, 3)),
    ]


async def test_an_unknown_record_and_a_secret_one_are_not_found(server):
    bot = await server.bot()
    await bot.ask("name Ada")
    game = (await bot.ask("daily"))["game"]
    for cell in (f"{row}{column}" for row in "abcdefghijklmnop" for column in range(1, 17)):
        if game["state"] == "playing":
            game = (await bot.ask(cell))["game"]
    for unknown in (game["id"], "ABCD2345", "", "%00%ff'"):
        assert (await fetch(server, f"/r/{unknown}.evf")).status == 404
    server.world.clock.advance(24 * 3600)
    assert read_evf((await fetch(server, f"/r/{game['id']}.evf")).body).names[1] == "Ada"
