"""What a seat is given when its player comes back, and what a new round must not inherit."""

import pytest

from server.rooms.feed import CHAT_ON_RETURN

from .helpers import back, room_of, with_ticket


async def chatter(world, speaker, *messages):
    for message in messages:
        assert (await speaker.ask(f"say {message}"))["ok"]
        world.clock.advance(3)


def heard(listener):
    return [event["text"] for event in listener.events() if event["event"] == "say"]


@pytest.mark.parametrize(
    ("name", "side", "going"),
    [("Bo", "join", "drop"), ("Bo", "join", "quit"), ("Bo", "watch", "drop"), (None, "join", "drop")],
)
async def test_login_delivers_the_missed_chat_once(world, name, side, going):
    _, ann, bo = await room_of(world, "race", "Ann", name)
    await bo.ask(side)
    if not name:
        await with_ticket(bo)
    await chatter(world, ann, "read")
    assert heard(bo) == ["<Ann> read"]
    await chatter(world, ann, "not yet sent")
    if going == "quit":
        await bo.ask("quit")
    else:
        bo.drop()
    await chatter(world, ann, "while away")
    bo = await back(world, bo)
    assert heard(bo) == ["<Ann> not yet sent", "<Ann> while away"]
    assert heard(await back(world, bo)) == []


async def test_only_the_last_twenty_that_may_be_shown_are_delivered(world):
    _, ann, bo, cy = await room_of(world, "race", "Ann", "Bo", "Cy")
    await bo.ask("ignore Cy")
    bo.drop()
    await chatter(world, ann, *range(25))
    await chatter(world, cy, "ignored")
    assert heard(await back(world, bo)) == [f"<Ann> {number}" for number in range(25 - CHAT_ON_RETURN, 25)]


async def test_missed_chat_is_in_the_reply_to_login_in_line_mode(world):
    _, ann, bo = await room_of(world, "race", "Ann", "Bo")
    bo.drop()
    await chatter(world, ann, "where did you go?")
    assert "<Ann> where did you go?" in await world.connect().send(f"login {bo.key}")


async def test_someone_who_left_is_given_no_chat_on_joining_again(world):
    code, ann, bo = await room_of(world, "race", "Ann", "Bo")
    await bo.ask("leave")
    await chatter(world, ann, "behind your back")
    await bo.ask(f"join {code}")
    bo.drop()
    assert heard(await back(world, bo)) == []


async def test_a_locked_room_tells_a_stranger_both_ways_in(world):
    code, ann = await room_of(world, "race", "Ann")
    await ann.ask("lock")
    ann.drop()
    refusal = await world.connect().send(f"join {code}")
    assert "ask its host to unlock it" in refusal and "login KEY" in refusal


@pytest.mark.parametrize("kind", ["coop", "race"])
@pytest.mark.parametrize("last", ["f p30", ":f p30\r", "\x1b[F\x1b[6~", "i"])
async def test_nothing_of_a_large_board_reaches_the_next_small_one(world, kind, last):
    code, ann = await room_of(world, f"{kind} expert", "Ann")
    friends = [world.connect(), world.connect()]
    for friend in friends:
        await friend.send(f"join {code}\nscreen raw")
    await ann.ask("start")
    world.clock.advance(3)
    await (ann.ask(last) if last.startswith("f") else friends[0].feed(last.encode()))
    assert (await ann.ask("start beginner"))["ok"]
    assert not any(ann.room.round.cursors())
    for _ in range(4):
        for friend in friends:
            friend.pushed()
            await friend.feed(b"\x1b[Cf")
        world.clock.advance(1)
    assert [friend.game.level.width for friend in friends] == [9, 9]


async def test_a_cursor_key_that_was_meant_for_the_last_board_harms_nobody(world):
    code, ann = await room_of(world, "coop expert", "Ann")
    late, other = world.connect(), world.connect()
    for friend in late, other:
        await friend.send(f"join {code}\nscreen raw")
    await late.feed(b"\x1b[F\x1b[6~")
    await ann.ask("start beginner")
    await late.feed(b"\x1b[A")
    assert other.pushed() and not any(ann.room.round.cursors())
