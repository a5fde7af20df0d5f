from ipaddress import ip_address

import pytest

from server.net.limits import HEADER_SECONDS
from server.protocols.proxy import read_proxy_header
from tests.support.clock import FakeClock
from tests.support.sockets import eventually

V1 = b"PROXY TCP4 192.0.2.1 198.51.100.7 5000 23\r\n"


def v2(command, protocol, body=b""):
    return b"\r\n\r\n\0\r\nQUIT\n" + bytes([command, protocol]) + len(body).to_bytes(2) + body


def addresses(source, destination):
    return ip_address(source).packed + ip_address(destination).packed + b"\x13\x88\0\x17"


@pytest.mark.parametrize(
    ("header", "source"),
    [
        (V1, "192.0.2.1"),
        (b"PROXY TCP6 2001:DB8::1 ::1 0 23\r\n", "2001:db8::1"),
        (b"PROXY UNKNOWN\r\n", None),
        (b"PROXY UNKNOWN " + b"f" * 91 + b"\r\n", None),
        (v2(0x21, 0x11, addresses("192.0.2.1", "198.51.100.7") + b"\4\0\1x"), "192.0.2.1"),
        (v2(0x21, 0x21, addresses("2001:db8::1", "::1")), "2001:db8::1"),
        (v2(0x20, 0x11, addresses("192.0.2.1", "198.51.100.7")), None),
        (v2(0x20, 0xFF), None),
        (v2(0x21, 0x00), None),
        (v2(0x21, 0x31, bytes(216)), None),
    ],
)
def test_a_header_is_read_whole_and_no_further(header, source):
    assert [read_proxy_header(header[:length]) for length in range(len(header))] == [None] * len(header)
    found = read_proxy_header(header + b"5\r\n")
    assert (found.length, found.source) == (len(header), source)
    assert found.destination is None if source is None else found.destination[1] == 23


@pytest.mark.parametrize(
    "header",
    [
        b"5",
        V1.replace(b"\r\n", b"\n"),
        V1.replace(b"TCP4", b"TCP6"),
        V1.replace(b"192.0.2.1", b"192.0.02.1"),
        V1.replace(b"5000", b"65536"),
        V1.replace(b" 23", b" 023"),
        V1.replace(b" 23", b""),
        b"PROXY UNKNOWN " + b"f" * 92 + b"\r\n",
        v2(0x11, 0x11, bytes(12)),
        v2(0x22, 0x11, bytes(12)),
        v2(0x21, 0x41, bytes(12)),
        v2(0x21, 0x11, bytes(11)),
    ],
)
def test_what_is_no_header(header):
    with pytest.raises(ValueError):
        read_proxy_header(header)


async def test_limits_and_invitations_use_the_relayed_addresses(serve):
    server = await serve(proxied=True, max_per_address=1)
    for header, answer in (
        (V1, "nc 198.51.100.7 23"),
        (V1, "Too many"),
        (V1.replace(b".2.1", b".2.2"), "is open"),
    ):
        client = await server.connect()
        client.send(header + b"race\n")
        assert await client.until(answer)


async def test_a_wrong_or_missing_header_closes_the_connection(serve):
    server = await serve(proxied=True, clock=FakeClock())
    wrong, silent = await server.connect(), await server.connect()
    wrong.send("5")
    assert await wrong.rest() == b""
    await eventually(lambda: len(server.context.sockets) == 2)
    server.world.clock.advance(HEADER_SECONDS)
    server.server.sweep_timeouts()
    assert await silent.rest() == b"" and server.context.limiter.connected == 0
