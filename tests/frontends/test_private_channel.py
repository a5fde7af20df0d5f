"""What a client is told so that it can bring its player back, and the rest of telnet that needs a session."""

import json
import re
import socket

import pytest

from server.play.events.base import DisconnectReason, Goodbye

from ..system.boards import KNOWN_BOARD

ASK, AGREE = b"\xff\xfdM", b"\xff\xfbM"
OFFER_TAKEN = b"screen\n\xff\xfd\x01\xff\xfd\x03"


def message(body):
    return b"\xff\xfaM" + body + b"\xff\xf0"


def facts_in(output):
    bodies = re.findall(rb"\xff\xfaM(.*?)\xff\xf0", output)
    return {name: value for body in bodies for name, value in json.loads(body).items()}


async def dial(world, start="lobby", **client_options):
    client = world.connect(start)
    client.opening = await client.feed(ASK + message(json.dumps(client_options).encode()))
    assert client.opening.startswith(AGREE)
    return client


async def test_a_guest_is_given_a_ticket_that_brings_back_even_dig(world):
    first = await dial(world, "dig")
    ticket = facts_in(first.opening)["ticket"]
    assert first.opening == AGREE + message(json.dumps({"ticket": ticket}).encode())
    board = await first.feed(b"look\n")
    game = first.session.activity
    first.drop()
    second = await dial(world, login=ticket)
    assert second.session.activity is game
    assert board.partition(b"Please")[0] in second.opening
    assert facts_in(second.opening) == {"ticket": ticket}


@pytest.mark.parametrize(("mode", "before"), [(b"", b""), (b"json\n", b""), (OFFER_TAKEN, b":")])
async def test_a_key_is_told_once_and_a_logout_too(world, mode, before):
    client = await dial(world)
    await client.feed(mode)
    [(kind, key)] = facts_in(await client.feed(before + b"name ann\r")).items()
    assert kind == "key"
    assert facts_in(await client.feed(before + b"look\r")) == {}
    assert facts_in(await client.feed(before + b"logout\r")).keys() == {"logout", "ticket"}
    assert facts_in(await client.feed(before + f"login {key.lower()}\r".encode())) == {"key": key}


async def test_a_login_that_fails_says_so_and_does_not_erase_the_key(world):
    client = await dial(world, login="WRONG")
    assert b"Minesweeper" in client.opening and b"No name has that key" in client.opening
    assert facts_in(client.opening).keys() == {"ticket"}
    assert facts_in(await client.feed(b"logout\n"))["logout"]


@pytest.mark.parametrize("why", DisconnectReason)
async def test_the_cause_of_a_goodbye_comes_before_full_screen_ends(world, why):
    client = await dial(world)
    await client.feed(OFFER_TAKEN)
    before, left, _ = client.frontend.farewell(Goodbye(why)).partition(b"\x1b[?1049l")
    assert left and facts_in(before) == {"bye": "restart" if why is DisconnectReason.SHUTDOWN else why}


@pytest.mark.parametrize(
    "typed",
    [b"quit\n", b"\x04", b"81\n" + b"".join(b"%d %d\n" % (1 + n // 9, 1 + n % 9) for n in range(81))],
    ids=range(3),
)
async def test_a_quit_and_the_end_of_marks_are_goodbyes(world, typed):
    client = await dial(world, "marks")
    assert facts_in(await client.feed(typed)) == {"bye": "quit"}


async def test_no_color_holds_until_the_player_says_otherwise(world):
    client = await dial(world, color=False)
    assert b"38;5" not in await client.feed(b"play 5x5-a1-421084\n" + OFFER_TAKEN)
    assert b"38;5" in await client.feed(b":color on\r")


@pytest.mark.parametrize("body", [b"", b"[]", b"\xc3", b"[" * 250, b'{"login": 7}', b'{"login": "\\ud800"}'])
async def test_client_options_that_make_no_sense_are_ignored(world, body):
    assert facts_in(await world.connect().feed(ASK + message(body))).keys() == {"ticket"}


async def test_nothing_is_told_to_a_client_that_did_not_ask(world):
    assert b"\xff" not in await world.connect().feed(message(b"{}") + b"name ann\nquit\n")


async def test_are_you_there_is_answered_and_spares_a_half_typed_line(world):
    player = world.connect()
    assert b"server is here" in await player.feed(b"pl\xff\xf6")
    assert "Mines left" in await player.send("ay")
    await player.feed(OFFER_TAKEN)
    assert "server is here" in (await player.feed(b"\xff\xf6")).decode() + player.pushed()


async def test_leaving_full_screen_and_asking_again_within_one_round_trip(world):
    player = world.connect()
    await player.feed(OFFER_TAKEN + b"\xff\xfb\x1f")
    assert b"\xff\xfd\x1f" not in await player.feed(b"qscreen\n")
    assert await player.feed(b"\xff\xfe\x01\xff\xfe\x03") == b"\xff\xfb\x01\xff\xfb\x03"
    assert b"\x1b[?1049h" in await player.feed(b"\xff\xfd\x01\xff\xfd\x03")


@pytest.mark.parametrize(("urgent", "rest"), [(b"\xff", b"\xf2"), (b"\xff\xf2", b"")])
async def test_a_synch_spoils_no_line(serve, urgent, rest):
    server = await serve()
    client = await server.connect("lobby")
    await client.until("> ")
    with client.writer.get_extra_info("socket").dup() as same:
        same.send(urgent, socket.MSG_OOB)
    client.send(rest + b"play\n")
    assert b"Mines left" in await client.until("> ")


async def test_the_client_of_release_1_1_plays_and_redials_and_is_sent_no_receipts(world):
    """These are the bytes that client sends: options with no stream, and inputs with no headers."""
    first = world.connect()
    output = await first.feed(b"\xff\xfdM\xff\xfaM{}\xff\xf0play " + KNOWN_BOARD.encode() + b"\nf a2\n")
    ticket = facts_in(output)["ticket"]
    assert b". F 1" in output
    first.drop()
    second = world.connect()
    output += await second.feed(b'\xff\xfdM\xff\xfaM{"login": "%b"}\xff\xf0screen\n' % ticket.encode())
    frame = await second.feed(b"\xff\xfd\x01\xff\xfd\x03\xff\xfb\x1f\xff\xfa\x1f\x00P\x00\x18\xff\xf0")
    assert b"\x1b[?1049h" in frame and b"Mines left" in frame
    output += frame + await second.feed(b"kkkkhhhhhhf")
    assert second.game.flags == 0b11  # The cells are a1 and a2.
    assert await second.feed(b"\xff\xfd\x06") == b"\xff\xfb\x06"
    second.hang_up(Goodbye(DisconnectReason.SHUTDOWN))
    assert facts_in(output) == {"ticket": ticket} and '{"bye": "restart"}' in second.last_words
