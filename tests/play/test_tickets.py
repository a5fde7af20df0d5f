"""A guest's way back."""

import gc
import json
import re
import weakref

import pytest

from server.play.players import registry, tokens
from server.play.players.accounts import WRONG_KEY_DELAY_SECONDS
from server.play.players.rate_limits import CLASSROOM_TRIES
from server.play.session import Sessions
from tests.support.clock import FakeClock


async def guest_with_ticket(world, *lines, **where):
    bot = await world.bot(**where)
    for line in lines:
        await bot.ask(line)
    return bot, (await bot.ask("ticket"))["ticket"]


async def login(world, secret):
    return await (await world.bot()).ask(f"login {secret}")


async def test_a_ticket_is_long_stays_the_same_and_is_refused_to_a_name(world):
    bot, ticket = await guest_with_ticket(world)
    assert len(tokens.ALPHABET) ** len(tokens.normalise_token(ticket)) >= 2**50
    assert (await bot.ask("ticket"))["ticket"] == ticket
    assert (await (await world.bot("Ann")).ask("ticket"))["error"] == "has_name"


@pytest.mark.parametrize("ending", ["drop", "quit", "still connected"])
async def test_it_takes_back_the_game_and_the_record(world, ending):
    bot, ticket = await guest_with_ticket(world, "play 5x5-e5-1", "play expert", "h15")
    rows = (await bot.ask("look"))["game"]["rows"]
    if ending != "still connected":
        await bot.send("quit") if ending == "quit" else bot.drop()
    world.clock.advance(599)
    again = await world.bot()
    game = (await again.ask(f"login {ticket.lower()}"))["game"]
    assert (game["rows"], game["seconds"]) == (rows, 599) and bot.closed
    assert (await again.ask("stats"))["stats"]["won"] == 1
    world.clock.advance(599)
    again.drop()
    world.clock.advance(599)
    assert (await login(world, ticket))["game"]["rows"] == rows


@pytest.mark.parametrize("ending", ["name Bo", "logout", "login {key}", "login {other}", None])
async def test_what_ends_a_ticket(world, ending):
    key, (_, other) = (await world.bot("Ann")).key, await guest_with_ticket(world)
    bot, ticket = await guest_with_ticket(world, "play")
    if ending:
        assert (await bot.ask(ending.format(key=key, other=other)))["ok"]
    else:
        bot.drop()
        world.clock.advance(600)
    assert (await login(world, ticket))["error"] == "wrong_key"


async def test_a_seat_in_line_mode_shows_one_that_brings_back_the_guests_name(world):
    host, guest = await world.bot("Ann"), world.connect()
    code = (await host.ask("coop"))["room"]["code"]
    assert "login" not in await world.connect().send(f"watch {code}")
    ticket = re.search(r"login (\S+)", await guest.send(f"join {code}"))[1]
    guest.drop()
    assert (await login(world, ticket))["room"]["code"] == code
    assert [player["name"] for player in (await host.ask("look"))["room"]["players"]] == ["Ann", "guest2"]


@pytest.mark.parametrize("ending", ["quit", "expiry"])
async def test_a_guests_seat_is_freed_by_quit_or_with_the_ticket(world, ending):
    host = await world.bot("Ann")
    guest, _ = await guest_with_ticket(world, f"join {(await host.ask('coop'))['room']['code']}")
    if ending == "quit":
        await guest.send("quit")
    else:
        guest.drop()
        world.clock.advance(600)
    assert [player["name"] for player in (await host.ask("look"))["room"]["players"]] == ["Ann"]


async def test_marks_comes_back_only_in_line_mode(world):
    terminal = world.connect("marks")
    field = await terminal.send("9")
    ticket = (await terminal.send("ticket")).splitlines()[1].strip()
    terminal.drop()
    assert (await world.connect().send(f"login {ticket}")).endswith(field)
    assert (await login(world, ticket))["game"] is None


@pytest.mark.parametrize("cap", ["MOST_WAITING_SESSIONS", "MOST_WAITING_FROM_AN_ADDRESS"])
async def test_waiting_sessions_are_capped_and_their_memory_comes_back(world, monkeypatch, cap):
    monkeypatch.setattr(registry, cap, 2)
    tickets, boards = [], []
    for address in ("192.0.2.9", "192.0.2.1", "192.0.2.1", "192.0.2.1"):
        bot, ticket = await guest_with_ticket(world, "play expert", "h15", address=address)
        bot.run.on_change = witness = lambda: None
        tickets.append(ticket)
        boards.append(weakref.ref(witness))
        bot.drop()
    del bot, witness
    kept = [
        tokens.hash_key_or_ticket(ticket) in world.hub.singleton(Sessions).by_ticket for ticket in tickets
    ]
    assert kept == [cap != "MOST_WAITING_SESSIONS", False, True, True]
    world.clock.advance(600)
    gc.collect()
    assert not any(board() for board in boards) and not world.clock.pending()


async def test_wrong_keys_delay_a_right_one_and_never_refuse_it(world):
    ann, (_, ticket), guesser = await world.bot("Ann"), await guest_with_ticket(world), await world.bot()
    for _ in range(CLASSROOM_TRIES + 2):
        wrong = await guesser.ask(f"login {tokens.new_ticket()}")
    assert wrong["error"] == "too_fast"
    before = world.clock.now()
    assert (await login(world, ann.key))["ok"]
    assert world.clock.now() - before == WRONG_KEY_DELAY_SECONDS <= 5 and (await login(world, ticket))["ok"]


async def test_logout_leaves_the_room_and_keeps_the_names_game(world):
    ann, bo = await world.bot("Ann"), await world.bot("Bo")
    code = (await bo.ask("coop"))["room"]["code"]
    await ann.ask(f"join {code}")
    reply = await ann.ask("logout")
    assert reply["room"] is None and code in reply["text"] and (await ann.ask("ticket"))["ok"]
    assert len((await bo.ask("look"))["room"]["players"]) == 1
    await bo.send("play expert\nh15\nlogout")
    assert (await bo.ask("stats"))["stats"]["played"] == 0
    assert (await bo.ask(f"login {bo.key}"))["game"]["state"] == "playing"


async def test_rejoining_and_then_logging_in_does_not_claim_to_leave(world):
    ann, again = await world.bot("Ann"), await world.bot()
    code = (await ann.ask("coop"))["room"]["code"]
    ann.drop()
    await again.ask(f"join {code}")
    reply = await again.ask(f"login {ann.key}")
    assert "You left" not in reply["text"] and [p["name"] for p in reply["room"]["players"]] == ["Ann"]


@pytest.mark.parametrize("name", ["Ann", None])
async def test_reconnecting_does_not_reset_the_chat_limit(world, name):
    bot = await world.bot(name)
    secret = bot.key or (await bot.ask("ticket"))["ticket"]
    await bot.send("coop" + "\nsay hi" * 5)
    bot.drop()
    again = await world.bot()
    await again.ask(f"login {secret}")
    assert (await again.ask("say hi"))["error"] == "too_fast"
    world.clock.advance(5)
    assert (await again.ask("say hi"))["ok"]


async def test_a_warning_comes_before_an_idle_goodbye_except_to_programs(serve):
    server = await serve(clock=FakeClock())
    person, script, bot = await server.connect("lobby"), await server.connect("marks"), await server.bot()
    await person.until("> ")
    await script.until("? ")
    server.server.sweep_timeouts()
    server.world.clock.advance(840)
    server.server.sweep_timeouts()
    assert b"closes in 60 seconds" in await person.until("> ")
    person.send("")
    await person.until("> ")
    server.world.clock.advance(60)
    server.server.sweep_timeouts()
    assert (await script.rest()).startswith(b"\nGoodbye") and json.loads(await bot.rest())["event"] == "bye"
    person.send("look")
    assert b"Minesweeper" in await person.until("> ")


@pytest.mark.parametrize("away", [599, 86400])
@pytest.mark.parametrize(
    ("line", "field"), [("learn 2", "lesson"), ("puzzle", "puzzle"), ("replay", "replay")]
)
async def test_a_name_keeps_what_a_ticket_would(world, line, field, away):
    ann = await world.bot("Ann")
    await ann.ask("play 5x5-e5-1")
    before = await ann.ask(line)
    ann.drop()
    world.clock.advance(away)
    assert not world.hub.singleton(Sessions).by_player
    again = await world.bot()
    assert (await again.ask(f"login {ann.key}"))[field] == before[field]
    world.clock.advance(600)
    assert not again.closed
