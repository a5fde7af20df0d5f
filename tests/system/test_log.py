"""What the log holds, and what it must not."""

import socket
import struct

from server import __version__

from ..support.sockets import TIMEOUT_SECONDS, eventually

CLOSE_WITH_A_RESET = (socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))


async def test_health_checks_log_nothing(start_server, connect):
    server = start_server()
    at_the_start = server.log
    for port in server.ports.values():
        socket.create_connection(("127.0.0.1", port)).close()
        with socket.create_connection(("127.0.0.1", port)) as check:
            check.setsockopt(*CLOSE_WITH_A_RESET)
        with socket.create_connection(("127.0.0.1", port), TIMEOUT_SECONDS) as check:
            assert check.recv(1)
        patient_check = await connect(port)
        patient_check.writer.write_eof()
        assert await patient_check.rest()
    server.process.terminate()
    server.process.wait(TIMEOUT_SECONDS)
    [line] = server.log.removeprefix(at_the_start).splitlines()
    assert line.endswith("shutting down")


async def test_keys_and_what_players_type_never_reach_the_log(start_server, connect_bot, data):
    server = start_server(data=data)
    first = await connect_bot(server)
    key = (await first.ask("name Ada"))["key"]
    second = await connect_bot(server, key)
    await second.ask("coop")
    for line in ("say zebra", "zebra", "login zebra", "join zebra", "name \x1b[31mzebra!", "zebra" * 300):
        await second.ask(line)
    second.send(b"zebra\xc3\x28\nzebra")
    first.close()
    second.close()
    await eventually(lambda: server.log.count("left: 127.0.0.1") == 2)
    assert server.log.count("arrived: 127.0.0.1") == server.log.count("named: 127.0.0.1 is Ada") == 2
    assert f"minesweeper-server {__version__}" in server.log and f"data in {data}" in server.log
    log = server.log.lower()
    assert "zebra" not in log
    assert key.replace("-", "").lower() not in log.replace("-", "")
