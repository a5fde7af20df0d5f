"""Which host, port and link an invitation names."""

import pytest

from server.flags import server_parser
from server.frontends.session_frontend import LOBBY
from server.frontends.words.invitation import command_to_connect
from server.net.addresses import DialledAddress, PublicAddressResolver

from .web import open_websocket

BROWSER = "http://seen:8000"


def invitation(arguments, host="here", port=None, page=None):
    """Return the command and the link that a player on the first port gives to friends."""
    flags = server_parser().parse_with_fallbacks(["--port", *arguments.split()])
    addresses = PublicAddressResolver(LOBBY, *flags.public_host, flags.public_url, flags.port)
    way = addresses.for_invitation(DialledAddress(flags.port[0], host, port or flags.port[0].port, page))
    return way.port and command_to_connect(way), way.page


@pytest.mark.parametrize(
    ("arguments", "command", "page"),
    [
        ("1", "nc here 1", None),
        ("1,2=lobby+tls,3=lobby+proxy,4=lobby,5=lobby,6=web", "nc here 4", "http://here:6"),
        ("1+tls,2=dig,443=web+tls", "minesweeper-client --tls here 1", "https://here"),
        ("1+tls,2=lobby,3=web+forwarded,80=web", "nc here 2", "http://here"),
        ("1,[2001:db8::1]:2=lobby,[2001:db8::1]:3=web", "nc 2001:db8::1 2", "http://[2001:db8::1]:3"),
        ("1,0.0.0.0:2=lobby", "nc here 2", None),
        ("1,2=lobby,3=web --public-host there", "nc there 2", "http://there:3"),
        ("1,2=lobby,3=web --public-host there:23", "nc there 23", "http://there:3"),
        ("1 --public-host [2001:db8::1]:23", "nc 2001:db8::1 23", None),
        ("1 --public-host 2001:db8::1", "nc 2001:db8::1 1", None),
        ("1,2=web --public-url https://there/", "nc here 1", "https://there"),
    ],
)
def test_from_a_terminal(arguments, command, page):
    assert invitation(arguments) == (command, page)


@pytest.mark.parametrize(
    ("dialled", "host"), [("127.0.0.1", "there"), ("::ffff:10.0.0.1", "there"), ("192.0.3.1", "192.0.3.1")]
)
def test_the_public_url_stands_in_for_an_address_that_friends_cannot_reach(dialled, host):
    assert invitation("1,2=web --public-url https://there:8443", dialled)[0] == f"nc {host} 1"


def test_behind_a_proxy_header_it_names_what_was_dialled():
    assert invitation("1+proxy,2=lobby", "::ffff:7f00:1", 23) == ("nc 127.0.0.1 23", None)


@pytest.mark.parametrize(
    ("arguments", "command", "page"),
    [
        ("1=web", None, BROWSER),
        ("1=web,2+tls,3=dig", "nc here 3", BROWSER),
        ("1=web,2,3=lobby --public-host localhost", "nc here 3", BROWSER),
        ("1=web,2=lobby --public-host there", "nc there 2", "http://there:1"),
        ("1=web+forwarded,2=lobby --public-host there", "nc there 2", BROWSER),
        ("1=web+proxy,2=lobby+proxy --public-host there:23", "nc there 23", BROWSER),
        ("1=web --public-url https://there", None, "https://there"),
        ("1=web+forwarded,2=lobby --public-url https://there:8443", "nc there 2", "https://there:8443"),
        ("1=web,2=lobby --public-url https://there --public-host localhost", "nc there 2", "https://there"),
        ("1=web,2=lobby --public-url https://there --public-host other", "nc other 2", "https://there"),
    ],
)
def test_from_a_browser(arguments, command, page):
    assert invitation(arguments, page=BROWSER) == (command, page)


async def test_a_room_is_opened_with_both_ways_in(server):
    terminal, ports = await server.bot(), server.ports
    browser = await open_websocket(server, {"Host": "games.test", "Origin": "https://games.test"})
    await browser.ask("json")
    for player, host, page in (
        (terminal, "127.0.0.1", f"http://127.0.0.1:{ports['web']}"),
        (browser, "games.test", "https://games.test"),
    ):
        reply = await player.ask("race")
        assert f"nc {host} {ports['lobby']} " in reply["text"]
        assert f"{page}/j/{reply['room']['code']}" in reply["text"]
