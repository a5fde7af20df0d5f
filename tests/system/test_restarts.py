"""What survives when the server is killed, or stopped, and started again on the same data file."""

import asyncio
import itertools
import time
from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from ..support.sockets import TIMEOUT_SECONDS
from .boards import WON, open_new_board, win_known_board

CRASHES, PLAYERS = 5, 4
LOSABLE_SECONDS = 1
QUICKEST_RANKED_SECONDS = 1
DAY_SECONDS = 24 * 60 * 60


@pytest.fixture
def restart(start_server, data):
    def kill_and_start(server):
        server.process.kill()
        server.process.wait()
        return start_server(data=data)

    return kill_and_start


@pytest.fixture
def not_near_midnight():
    if -time.time() % DAY_SECONDS < 60:
        pytest.skip("the daily board is about to change")


def hidden_cells(rows):
    return [
        f"{chr(ord('a') + y)}{x + 1}"
        for y, row in enumerate(rows)
        for x, sign in enumerate(row)
        if sign == "."
    ]


async def follow_hints(bot):
    """Win the current game, and return the cells that did it."""
    cells = []
    while (reply := await bot.ask("hint"))["ok"]:
        cells.append(reply["hint"]["cell"])
        await bot.ask(cells[-1])
    assert reply["game"]["state"] == "won"
    return cells


async def say(player, line):
    """The reply to a line in line mode, where games can rank."""
    player.send(line)
    return (await player.until("\n> ")).decode()


async def test_every_name_result_and_record_that_a_player_was_told_about_survives_a_kill(
    start_server, restart, connect_bot, data
):
    random, numbers = Random(1), itertools.count()
    wins_by_key, record_ids = Counter(), []

    async def take_names_and_win(bot, told):
        with suppress(asyncio.IncompleteReadError, ConnectionError):
            while True:
                key = (await bot.ask(f"name player{next(numbers)}"))["key"]
                wins_by_key[key] = 0
                told.release()
                for _ in range(3):
                    won = await win_known_board(bot)
                    assert "not saved" not in won["text"]
                    record_ids.append(won["game"]["id"])
                    wins_by_key[key] += 1
                    told.release()

    server = start_server(data=data)
    for _ in range(CRASHES):
        told = asyncio.Semaphore(0)
        bots = [await connect_bot(server) for _ in range(PLAYERS)]
        async with asyncio.TaskGroup() as players:
            for bot in bots:
                players.create_task(take_names_and_win(bot, told))
            for _ in range(random.randint(1, 60)):
                await told.acquire()
            await asyncio.sleep(random.uniform(0, 0.003))
            server.process.kill()
        server = restart(server)
        auditor = await connect_bot(server)
        for key, wins in wins_by_key.items():
            assert (await auditor.ask(f"login {key}"))["ok"]
            # A win may have been saved an instant before its reply was due.
            assert (await auditor.ask("stats"))["stats"]["won"] in (wins, wins + 1)
        for record_id in record_ids:
            assert (await auditor.ask(f"replay {record_id}"))["replay"]["id"] == record_id


@pytest.mark.parametrize("seed", [1, 2])
async def test_a_kill_loses_at_most_the_last_second_of_a_game(start_server, restart, connect_bot, data, seed):
    server = start_server(data=data)
    bot = await connect_bot(server)
    key = (await bot.ask("name Ada"))["key"]
    rows = await open_new_board(bot, "expert")
    history = [(time.monotonic(), rows)]
    kill_at = time.monotonic() + LOSABLE_SECONDS + Random(seed).uniform(0.1, 0.5)
    for cell in hidden_cells(rows):
        if time.monotonic() > kill_at:
            break
        await asyncio.sleep(0.02)
        rows = (await bot.ask(f"flag {cell}"))["game"]["rows"]
        history.append((time.monotonic(), rows))
    losable = sum(at > time.monotonic() - LOSABLE_SECONDS for at, _ in history)

    bot = await connect_bot(restart(server), key)

    assert (await bot.ask("look"))["game"]["rows"] in [rows for _, rows in history[-losable - 1 :]]


async def test_a_clean_shutdown_loses_no_move(start_server, connect_bot, data):
    server = start_server(data=data)
    bot = await connect_bot(server)
    key = (await bot.ask("name Ada"))["key"]
    cell = hidden_cells(await open_new_board(bot, "expert"))[0]
    before = (await bot.ask(f"flag {cell}"))["game"]
    bot.writer.write_eof()  # or waiting for it to hang up would give the server time to save anyway
    server.process.terminate()
    assert server.process.wait(TIMEOUT_SECONDS) == 0

    bot = await connect_bot(start_server(data=data), key)

    after = (await bot.ask("look"))["game"]
    assert after["rows"] == before["rows"]
    assert after["seconds"] > before["seconds"]


@pytest.mark.usefixtures("not_near_midnight")
async def test_the_daily_board_survives_a_kill_and_differs_between_data_files(
    start_server, restart, connect_bot, data, tmp_path
):
    async def solved_daily(server):
        bot = await connect_bot(server)
        await bot.ask("daily")
        return await follow_hints(bot)

    server = start_server(data=data)
    solution = await solved_daily(server)
    assert await solved_daily(restart(server)) == solution
    assert await solved_daily(start_server(data=tmp_path / "other.db")) != solution


@pytest.mark.usefixtures("not_near_midnight")
async def test_after_a_kill_a_game_with_a_hint_stays_unranked_and_one_without_still_ranks(
    start_server, restart, connect, connect_bot, data
):
    async def arrive(server):
        player = await connect(server.ports["lobby"])
        await player.until("\n> ")
        return player

    server = start_server(data=data)
    scout = await connect_bot(server)
    await scout.ask("daily")
    first_cell, *other_cells = await follow_hints(scout)
    keys = {}
    for name in ("Unaided", "Aided"):
        player = await arrive(server)
        keys[name] = (await say(player, f"name {name}")).splitlines()[1].strip()
        await say(player, "daily")
    long_enough_at = time.monotonic() + QUICKEST_RANKED_SECONDS
    await say(player, "hint")

    server = restart(server)
    await asyncio.sleep(long_enough_at - time.monotonic())
    for key in keys.values():
        player = await arrive(server)
        await say(player, f"login {key}")
        await say(player, first_cell)
        assert WON in await say(player, " ".join(other_cells))

    auditor = await connect_bot(restart(server))
    assert [score["name"] for score in (await auditor.ask("scores daily"))["scores"]] == ["Unaided"]
