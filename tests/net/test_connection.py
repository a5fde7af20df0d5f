import asyncio
import gc
import json
import logging
import socket

import pytest

from server.commands import scores
from server.games.marks import MarksGame
from server.net import limits
from server.net.log import LINES_OF_A_KIND
from server.play.link import Link
from server.play.session import Session
from server.rooms.feed import CHAT_AT_ONCE
from tests.support.clock import FakeClock
from tests.support.sockets import Client, eventually


@pytest.fixture
def clock():
    return FakeClock()


def pass_time(server, seconds):
    server.server.sweep_timeouts()
    server.world.clock.advance(seconds)
    server.server.sweep_timeouts()


async def deaf_client(server, start="lobby"):
    """Its kernel takes little, and its stream nothing."""
    raw = socket.socket()
    raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    raw.connect(("127.0.0.1", server.ports[start]))
    client = Client(*await asyncio.open_connection(sock=raw))
    client.writer.transport.pause_reading()
    return client


def stalled(server):
    return next((connection for connection in server.context.sockets if connection._stalled_at), None)


async def test_a_full_server_says_so_and_serves_those_inside(serve):
    server = await serve(max_connections=2)
    first, second = await server.bot(), await server.bot()
    refused = await server.connect()
    refused.send("5\n" * 1000)
    assert (text := await refused.rest()).startswith(b"The server is full") and text.count(b"\n") == 1
    assert (await first.ask("play"))["ok"]
    second.close()
    await eventually(lambda: server.context.limiter.connected == 1)
    assert await (await server.connect()).until("? ")


def test_by_default_an_address_gets_256_connections():
    limiter = limits.ConnectionLimiter(limits.ConnectionLimits(1000))
    assert [limiter.try_add("192.0.2.1", is_loopback=False) is None for _ in range(257)] == [True] * 256 + [
        False
    ]
    assert not any(limiter.try_add("127.0.0.1", is_loopback=True) for _ in range(257))


@pytest.mark.parametrize("proxied", [False, True])
async def test_sockets_that_are_not_admitted_are_limited_too(serve, proxied):
    server = await serve(max_connections=1, proxied=proxied)
    first, *_, last = [await server.connect() for _ in range(40)]
    assert b"full" in await (first if proxied else last).rest()  # the longest wait for a header is rejected
    await eventually(lambda: len(server.context.sockets) == 1 + server.context.limits.max_unadmitted_sockets)


async def test_the_limit_for_an_address_counts_loopback_only_when_given(serve, monkeypatch):
    monkeypatch.setattr(limits, "MAX_PER_ADDRESS", 1)
    for most, second in ((None, b"How"), (1, b"Too")):
        server = await serve(max_per_address=most)
        clients = [await server.connect(), await server.connect()]
        assert [(await client.until(" "))[:3] for client in clients] == [b"How", second]


def test_ipv6_counts_by_its_first_64_bits():
    hosts = ["2001:db8::1", "2001:db8::ffff:2", "2001:db8:0:1::1", "::ffff:192.0.2.1", "192.0.2.1"]
    limiter = limits.ConnectionLimiter(limits.ConnectionLimits(100, max_per_address=1))
    clients = map(limits.normalise_client_address, hosts)
    assert [limiter.try_add(address, is_loopback=loopback) is None for address, loopback in clients] == [
        True,
        False,
        True,
        True,
        False,
    ]


async def test_only_a_complete_line_keeps_a_player_from_being_idle(serve, clock):
    server = await serve(clock=clock)
    active, dribbler = await server.bot(), await server.connect()
    await dribbler.until("? ")
    pass_time(server, 899)
    await active.ask("look")
    dribbler.send(b"5\xff\xfd\x06")
    await dribbler.until(b"\xff\xfb\x06")
    pass_time(server, 1)
    assert b"idle for 900 seconds" in await dribbler.rest() and (await active.ask("look"))["ok"]
    pass_time(server, 900)
    assert json.loads(await active.rest())["event"] == "bye"


async def test_an_idle_timeout_of_0_is_none(serve, clock):
    server = await serve(clock=clock, idle_seconds=0)
    bot = await server.bot()
    pass_time(server, 1e6)
    assert (await bot.ask("look"))["ok"]


async def test_watching_others_play_is_not_idle(serve, clock):
    server = await serve(clock=clock)
    player, watcher = await server.bot(), await server.bot()
    await watcher.ask(f"watch {(await player.ask('coop expert'))['room']['code']}")
    for _ in range(3):
        pass_time(server, 600)
        await player.ask("look")
    assert (await watcher.ask("look"))["ok"]
    await player.ask("leave")
    pass_time(server, 900)
    assert b'"bye"' in await watcher.rest()


async def test_a_client_that_stops_reading_is_paused_then_dropped(serve, clock):
    server = await serve(clock=clock)
    deaf, other = await deaf_client(server), await server.bot()
    deaf.send("help\n" * 50_000)
    await eventually(lambda: stalled(server))
    connection = stalled(server)
    for _ in range(50):
        assert (await other.ask("look"))["ok"]
    assert (
        connection._transport.get_write_buffer_size() + len(connection._frontend.display.decoder.unread)
        < 64 * 1024
    )
    assert not connection._transport.is_reading()
    pass_time(server, limits.STALL_SECONDS)
    await eventually(lambda: server.context.limiter.connected == 1)
    deaf.close()


async def test_a_client_that_reads_late_loses_no_reply(serve):
    server = await serve()
    slow = await deaf_client(server)
    slow.send("help\nstats\n" * 300)
    slow.writer.write_eof()
    await eventually(lambda: stalled(server))
    slow.writer.transport.resume_reading()
    replies = (await slow.rest()).split(b"> ")[1:-2]
    assert replies == replies[:2] * 300 and replies[0] != replies[1]
    slow.close()


async def test_a_watcher_that_never_reads_queues_nothing(serve, clock):
    server = await serve(clock=clock)
    player, deaf = await server.bot(), await deaf_client(server)
    deaf.send(f"json\nwatch {(await player.ask('coop 60x26/300'))['room']['code']}")
    for move in ["f a1 a60 z1", "u a1 a60 z1"] * 100:
        assert (await player.ask(move))["ok"]
        clock.advance(1)
    assert stalled(server)._transport.get_write_buffer_size() < 40 * 1024
    await player.ask("say The end")
    deaf.writer.transport.resume_reading()
    assert (await deaf.until("The end")).count(b"\n") < 100
    deaf.close()


async def test_news_comes_a_few_times_a_second_at_most(serve, clock):
    server = await serve(clock=clock)
    player, reader = await server.bot(), await server.connect("lobby")
    reader.send(f"watch {(await player.ask('coop 60x26/300'))['room']['code']}")
    await reader.until("You are watching")
    for move in ["f a1 a60 z1", "u a1 a60 z1"] * 50:
        await player.ask(move)
        clock.advance(0.01)
    reader.writer.write_eof()
    assert 2 <= (await reader.rest()).count(b"\n* ") <= 4


async def test_a_burst_of_chat_waits_for_the_next_push(serve, clock):
    server = await serve(clock=clock)
    reader, *talkers = [await server.bot() for _ in range(9)]
    code = (await reader.ask("race"))["room"]["code"]
    for talker in talkers:
        for line in (f"join {code}", *["say hi"] * 5):
            await talker.ask(line)
    clock.advance(0.25)
    for _ in range(10):
        await talkers[0].ask("look")
    reader.writer.write_eof()
    assert (await reader.rest()).count(b'"event":"say"') == CHAT_AT_ONCE


async def test_a_backlog_of_lines_does_not_keep_another_player_waiting(serve, monkeypatch):
    server, order, answer = await serve(), [], MarksGame.play_input_line
    monkeypatch.setattr(
        MarksGame, "play_input_line", lambda game, line: order.append(line) or answer(game, line)
    )
    for module in ("connection", "scheduling"):  # every line seems to take a millisecond
        monkeypatch.setattr(f"server.net.{module}.perf_counter", lambda: len(order) / 1000)
    hog, polite = await server.connect(), await server.connect()
    await polite.until("? ")
    hog.send(b"0\n" * 500)
    await hog.until("help.")
    polite.send("5")
    await polite.until("): ")
    assert order.index("5") < 20
    await eventually(lambda: len(order) == 501)


async def test_queued_turns_start_one_slow_command_between_reads(serve, monkeypatch):
    server, loop, passes, started = await serve(), asyncio.get_running_loop(), [], []

    def count_passes():
        passes.append(loop.call_soon(count_passes))

    async def slow(*_):
        started.append(len(passes))
        return []

    monkeypatch.setattr(scores, "_best_times", slow)
    hogs = [await server.bot() for _ in range(10)]
    count_passes()
    for hog in hogs:
        hog.send("scores\n" * 10)
    await eventually(lambda: len(started) == 100)
    passes[-1].cancel()
    assert len(set(started[10:])) == 90


async def test_a_turn_ends_when_it_has_made_enough_output(serve, monkeypatch):
    monkeypatch.setattr("server.net.connection.perf_counter", lambda: 0)
    server = await serve()
    deaf = await deaf_client(server)
    deaf.send("help\n" * 800)
    await eventually(lambda: stalled(server))
    assert stalled(server)._transport.get_write_buffer_size() < 64 * 1024
    deaf.close()


async def test_lines_wait_in_order_behind_a_slow_command_even_after_a_half_close(serve):
    client = await (await serve()).connect("lobby")
    client.send(b"json\nname Ann\nplay expert\nd4\nhint\nstats\nleave")
    client.writer.write_eof()
    replies = [json.loads(line) for line in (await client.rest()).splitlines() if line.startswith(b"{")]
    extras = [set(reply) - {"ok", "text", "game", "room"} for reply in replies]
    assert extras == [set(), {"key"}, set(), set(), {"hint"}, {"stats"}, set()]


async def test_a_slow_command_ends_with_its_connection(serve):
    server, job = await serve(), asyncio.get_running_loop().create_future()
    asked = asyncio.Event()
    server.world.hub.quick_jobs.run = lambda *_: asked.set() or job
    bot = await server.bot()
    bot.send("coop 20x20/40")
    await eventually(asked.is_set)
    [connection] = server.context.sockets
    connection.abort()
    await eventually(job.cancelled)
    assert not server.world.rooms


async def test_the_goodbye_survives_input_that_is_never_read(serve, clock):
    server = await serve(clock=clock)
    client = await server.connect()
    client.send("quit\n" + "5\n" * 200_000)
    await client.writer.drain()
    assert (await client.rest()).endswith(b"The connection has ended.\n")
    pass_time(server, limits.LINGER_SECONDS)
    await eventually(lambda: not server.context.sockets)


async def test_the_goodbye_waits_for_a_slow_reader_that_is_still_sending(serve, clock):
    server = await serve(clock=clock)
    slow = await deaf_client(server)
    slow.send("help\n" * 10 + "quit")
    await eventually(lambda: any(connection._closing_at for connection in server.context.sockets))
    [connection] = server.context.sockets
    for _ in range(3):
        slow.send("look")
        await eventually(lambda: connection._discarded_at == clock.now())
        pass_time(server, limits.LINGER_SECONDS - 0.1)
    slow.writer.transport.resume_reading()
    assert (await slow.rest()).endswith(b"The connection has ended.\n")
    slow.close()


async def test_aborting_a_connection_that_has_closed_is_harmless(serve):
    server = await serve()
    client = await server.bot()
    [connection] = server.context.sockets
    client.writer.write_eof()
    await eventually(lambda: not server.context.sockets)
    connection._transport = None  # a transport that has finished closing can raise if it is used
    connection.abort()
    assert server.context.limiter.connected == 0


async def test_ctrl_c_in_telnet_gets_its_timing_mark_before_the_goodbye(serve):
    client = await (await serve()).connect()
    await client.until("? ")
    client.send(b"\xff\xf4\xff\xfd\x06")
    assert await client.rest() == b"\xff\xfb\x06\r\nGoodbye! The connection has ended.\r\n"


@pytest.mark.parametrize(
    ("module", "function", "line"), [(MarksGame, "_lay_mines", "5"), (scores, "_best_times", "scores")]
)
async def test_a_fault_closes_one_session_with_one_log_line(
    serve, monkeypatch, caplog, module, function, line
):
    def broken(*_):
        raise ValueError("what the player\ntyped")

    server = await serve()
    victim, other = await server.connect(), await server.bot()
    monkeypatch.setattr(module, function, broken)
    victim.send(f"help\n{line}\nhelp")
    text = await victim.rest()
    assert text.count(b"play [LEVEL]") == 1 and b"Sorry" in text and (await other.ask("play"))["ok"]
    [record] = [record for record in caplog.records if record.levelno >= logging.WARNING]
    assert "ValueError" in record.message and "typed" not in record.message and "\n" not in record.message


async def test_a_fault_in_ending_a_session_frees_its_place_and_spoils_no_goodbye(serve, monkeypatch):
    server = await serve()
    vanishing, *others = [await server.bot() for _ in range(3)]
    monkeypatch.setattr(Session, "detach", lambda _: 1 / 0)
    vanishing.close()
    await eventually(lambda: server.context.limiter.connected == 2)
    await server.server.shut_down()
    assert [b'"bye"' in await other.rest() for other in others] == [True, True]


async def test_a_fault_in_a_periodic_job_does_not_silence_the_log(serve, monkeypatch, caplog):
    server = await serve()
    monkeypatch.setattr("server.net.server.HOUSEKEEPING_SECONDS", 0)
    monkeypatch.setattr(server.world.hub, "run_housekeeping", lambda: 1 / 0)
    server.server.start_periodic_tasks()
    await eventually(lambda: len(caplog.messages) > LINES_OF_A_KIND)
    assert "ZeroDivisionError" in caplog.messages[-1]


async def test_what_a_client_can_cause_is_logged_only_so_often(serve, caplog):
    caplog.set_level(logging.INFO)
    server = await serve(max_connections=1)
    await server.bot()
    for _ in range(LINES_OF_A_KIND + 30):
        await (await server.connect()).rest()
    server.context.log.report_suppressed()
    assert len(caplog.messages) == LINES_OF_A_KIND + 1 and "30 more" in caplog.messages[-1]


async def test_nothing_of_a_session_outlives_its_connection(serve, clock):
    server = await serve(clock=clock)
    code = (await (await server.bot()).ask("coop"))["room"]["code"]
    for lines in (
        f"join {code}\nsay hi\nlogout",
        f"name Ann\njoin {code}",
        "screen",
        "screen raw\r:daily\r",
        "play\ne5",
    ):
        client = await server.connect()
        client.send(lines)
        client.writer.write_eof()
        await client.rest()
    await eventually(lambda: server.context.limiter.connected == 1)
    clock.advance(1)

    def sessions():
        gc.collect()
        return [
            thing for thing in gc.get_objects() if type(thing) is Session and thing.hub is server.world.hub
        ]

    await eventually(lambda: len(sessions()) == 2)  # a push that is queued holds one until its turn
    alive = sessions()
    [host], [waited_for] = ([each for each in alive if each.connected is state] for state in (True, False))
    links = [thing for thing in gc.get_objects() if isinstance(thing, Link) and thing.session in alive]
    assert links == [host.link] and waited_for.player.name == "Ann"
