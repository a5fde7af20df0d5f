"""`marks` and `dig`, over real sockets."""

import asyncio
import json
from pathlib import Path
from random import Random

import pytest

from server.engine.grid import cells_in, to_cell_set
from server.engine.minefield import Minefield, random_minefield
from server.games import dig, marks
from server.games.marks import GRID
from tests.support.sockets import eventually

TRANSCRIPTS = sorted((Path(__file__).parents[1] / "data/transcripts").glob("*.json"))


@pytest.fixture
def lay(monkeypatch):
    """Fixes the mines of every game, given as (row, column) from 1."""

    def lay(mines):
        field = Minefield(GRID, to_cell_set(GRID.cell_at(row - 1, column - 1) for row, column in mines))
        for game in (marks, dig):
            monkeypatch.setattr(game, "random_minefield", lambda *_: field)

    return lay


@pytest.fixture(params=TRANSCRIPTS, ids=lambda path: path.stem)
def transcript(request, lay):
    transcript = json.loads(request.param.read_text(encoding="utf-8"))
    lay((mine["row"], mine["column"]) for mine in transcript["mines"])
    steps = next(value for key, value in transcript.items() if key not in ("mines", "greeting"))
    return request.param.stem.split("-")[0], transcript["greeting"], steps


async def test_transcripts_replay_byte_for_byte(serve, transcript):
    start, greeting, steps = transcript
    client = await (await serve()).connect(start)
    assert await client.until(greeting) == greeting.encode()
    for step in steps:
        client.send(step["send"])
        assert await client.until(step["expect"]) == step["expect"].encode()
    if steps[-1]["expect"].endswith("coordinates:\n"):  # the game is unfinished
        client.writer.write_eof()
    assert await client.rest() == b""


@pytest.mark.parametrize("packet_size", [1, 10_000])
@pytest.mark.parametrize("end", ["\n", "\r\n"])
async def test_packets_make_no_difference(serve, transcript, packet_size, end):
    start, greeting, steps = transcript
    client = await (await serve()).connect(start)
    data = end.join(step["send"] for step in steps).encode()  # the last line has no end
    for at in range(0, len(data), packet_size):
        client.send(data[at : at + packet_size])
        await asyncio.sleep(0)
        await asyncio.sleep(0)
    client.writer.write_eof()
    assert await client.rest() == (greeting + "".join(s["expect"] for s in steps).replace("\n", end)).encode()


async def play(server, start, *lines):
    client = await server.connect(start)
    client.send("\n".join(lines))
    client.writer.write_eof()
    return (await client.rest()).decode()


async def test_marks_is_x_then_y_and_dig_is_row_then_column(serve, lay):
    lay([(2, 7)])
    server = await serve()
    assert "Congratulations" in await play(server, "marks", "1", "7 2")
    assert "Congratulations" not in await play(server, "marks", "1", "2 7")
    assert "killed" in await play(server, "dig", "2 7")
    assert "killed" not in await play(server, "dig", "7 2")


async def test_digging_a_cell_again_does_not_count_towards_the_win(serve, lay):
    lay([(9, 9)])
    assert (await play(await serve(), "dig", *["1 1"] * 100)).count("Please enter") == 101


async def test_500_players_each_finish_their_own_game_among_vandals(serve):
    server, random = await serve(seed=1), Random(8)
    players = []
    for number in range(1, 601):
        client = await server.connect()
        await client.until("? ")
        players.append((number, client))

    async def win(number, client):
        count = number % 9 + 1
        mines = cells_in(random_minefield(GRID, count, server.world.hub.board_random(number, 1)).mines)
        client.send(str(count))
        for marked, (row, column) in enumerate(map(GRID.row_and_column, mines)):
            assert (await client.until("): ")).count(b"*") == marked
            client.send(f"{column + 1} {row + 1}")
        return await client.rest()

    async def vandalise(client):
        client.send(b"5\n" + random.randbytes(random.randrange(3000)) + b"\n3 ")
        await asyncio.sleep(random.random() / 20)
        client.close()

    vandals = asyncio.gather(*(vandalise(client) for number, client in players if not number % 6))
    endings = await asyncio.gather(*(win(number, client) for number, client in players if number % 6))
    await vandals
    assert len(endings) == 500 and all(ending.endswith(b"You found all the mines!\n") for ending in endings)
    for _, client in players:
        client.close()
    await eventually(lambda: not server.context.sockets and not server.context.limiter.connected)
