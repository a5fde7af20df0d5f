"""`login` returns a player to their open lesson, puzzle or replay, and `next` goes on from one."""

import asyncio

import pytest

from server.application import GameApplication
from server.net.limits import RejectReason
from server.play.events.base import DisconnectReason, Goodbye
from server.play.persistence.snapshots import PlainSnapshot
from server.play.players.accounts import WRONG_KEY_DELAY_SECONDS
from server.play.players.tokens import new_ticket
from tests.frontends.test_private_channel import dial
from tests.rooms.helpers import back, room_of
from tests.rooms.test_saving import restart  # noqa: F401 (a fixture)
from tests.support.clock import NOON

from .test_lessons import safe_cell

A_WEEK = 7 * 86400


async def in_a_lesson(bot):
    await bot.ask("learn 2")
    await bot.ask("f a3")


async def in_a_puzzle(bot):
    await bot.ask(safe_cell(await bot.ask("puzzle")))
    await bot.ask("puzzle hard")
    await bot.ask(f"f {bot.mines()[0]}")


async def in_a_replay(bot):
    await bot.send("play 9x9-e5-120088100240804000004\nf f1 g3")
    await bot.clear()
    await bot.send("replay\nnext 3\nback")


@pytest.mark.parametrize("enter", [in_a_lesson, in_a_puzzle, in_a_replay])
@pytest.mark.parametrize("going", ["drop", "quit", "logout", "restart", "restart with a ticket"])
async def test_login_shows_the_same_scene(restart, enter, going):  # noqa: F811
    world = await restart()
    ann = await world.bot(None if "ticket" in going else "Ann")
    ann.key = ann.key or (await ann.ask("ticket"))["ticket"]
    await enter(ann)
    before = await ann.ask("look")
    if going == "drop":
        ann.drop()
    elif "restart" in going:
        world = await restart(world, [ann])
    else:
        await ann.ask(going)
    if "ticket" not in going:
        world.clock.advance(A_WEEK)
    again = await world.bot()
    assert "where you left off" in (await again.ask(f"login {ann.key}"))["text"]
    assert await again.ask("look") == before


@pytest.mark.parametrize("solves", [True, False])
async def test_a_puzzle_that_came_back_is_judged_and_counted(world, solves):
    ann = await world.bot("Ann")
    await in_a_puzzle(ann)
    await ann.ask("quit")
    ann = await back(world, ann)
    reply = await ann.ask(safe_cell(await ann.ask("look")) if solves else ann.mines()[1])
    assert reply["puzzle"]["streak"] == (2 if solves else 0) and " is safe." in reply["text"]
    await ann.ask("quit")
    ann = await back(world, ann)
    assert "puzzle" not in await ann.ask("look")
    assert (await ann.ask("puzzle"))["puzzle"]["streak"] == (2 if solves else 0)


@pytest.mark.parametrize("way", ["play", "another name", "login from a room"])
async def test_every_other_way_of_losing_a_puzzle_ends_the_streak(world, way):
    ann = await world.bot("Ann")
    await in_a_puzzle(ann)
    if way == "login from a room":
        _, guest = await room_of(world, "race", None)
        assert (await guest.ask(f"login {ann.key}"))["room"]
    else:
        await ann.ask("play" if way == "play" else "name Bo")
    ann = await back(world, ann)
    assert "puzzle" not in await ann.ask("look")
    assert (await ann.ask("puzzle"))["puzzle"]["streak"] == 0


async def test_a_replay_of_an_erased_name_does_not_come_back(world):
    ann, bo = await world.bot("Ann"), await world.bot("Bo")
    await in_a_replay(ann)
    await bo.ask(f"replay {(await ann.ask('history'))['history'][0]['id']}")
    await bo.ask("quit")
    await ann.ask("forget Ann")
    reply = await (await world.bot()).ask(f"login {bo.key}")
    assert (reply["text"], reply["game"]) == ("Welcome back, Bo.", None)


@pytest.mark.parametrize("class_name", ["Lesson", "PuzzleGame", "Replay", "Unknown"])
async def test_a_damaged_snapshot_does_not_keep_a_name_out(world, class_name, caplog):
    ann = await world.bot("Ann")
    player, state = ann.session.player, ann.session.state
    ann.drop()
    world.store.save_player_state(player, state.stored_for_name(PlainSnapshot(class_name, {})))
    assert (await back(world, ann)).session.in_lobby
    assert "a saved game is damaged" in caplog.text


async def test_next_goes_on_from_a_lesson_that_is_done(world):
    bot = await world.bot()
    await bot.ask("learn 1")
    assert "learn 2" in (await bot.ask("next"))["text"]
    assert (await bot.ask("a1 e6"))["lesson"] == {"number": 1, "of": 6, "done": True}
    assert (await bot.ask("next"))["lesson"] == {"number": 2, "of": 6, "done": False}
    reply = await bot.ask("learn 6")
    while not reply["lesson"]["done"]:
        reply = await bot.ask(safe_cell(reply))
    assert "lesson" not in await bot.ask("next") and bot.game.level.width == 9


async def test_next_follows_a_puzzle_with_another_but_never_skips_one(world):
    bot = await world.bot()
    reply = await bot.ask("puzzle medium")
    assert not (await bot.ask("next"))["ok"]
    await bot.ask(safe_cell(reply))
    assert (await bot.ask("next"))["puzzle"] == {"kind": "medium", "state": "open", "streak": 1}


@pytest.mark.parametrize(("line", "secret"), [("name Ann", "key"), ("ticket", "ticket"), ("play", None)])
async def test_a_stop_tells_those_who_can_come_back_how(world, line, secret):
    player = world.connect()
    await player.send(line)
    player.hang_up(Goodbye(DisconnectReason.SHUTDOWN))
    goodbye, *advice = player.last_words.strip().splitlines()
    assert goodbye == "The server is shutting down. Goodbye! The connection has ended."
    assert advice == ([f"When it is back, connect and type login and your {secret}."] if secret else [])


def test_every_goodbye_and_rejection_fits_80_columns(world):
    application = GameApplication(world.hub)
    goodbyes = [Goodbye(why, idle_seconds=900, login_needs="ticket") for why in DisconnectReason]
    goodbyes.append(Goodbye(DisconnectReason.BANNED, ban_ends=NOON))
    said = [application.format_goodbye(goodbye) for goodbye in goodbyes]
    said += [application.format_rejection(reason, "192.0.2.1") for reason in RejectReason]
    assert [line for text in said for line in text.decode().splitlines() if len(line) > 80] == []


async def test_a_client_whose_ticket_has_ended_hears_of_the_game_and_not_the_ticket(world):
    for _ in range(30):  # A class behind one address uses up its allowance of wrong keys.
        dialling = asyncio.create_task(dial(world, login=new_ticket()))
        await asyncio.sleep(0)
        world.clock.advance(WRONG_KEY_DELAY_SECONDS)
        words = (await dialling).opening.rpartition(bytes([255, 240]))[2].decode()
        assert "game or room you were in is gone" in words and "ticket" not in words
