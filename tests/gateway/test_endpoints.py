import pytest

from server.net.addresses import ListeningEndpoint, parse_endpoint

STARTS = "marks", "lobby", "web"


@pytest.mark.parametrize(
    ("text", "endpoint"),
    [
        ("4000", ListeningEndpoint(4000, "marks")),
        (" 0=Lobby ", ListeningEndpoint(0, "lobby")),
        ("4000+tls", ListeningEndpoint(4000, "marks", tls=True)),
        ("localhost:23=lobby+proxy", ListeningEndpoint(23, "lobby", "localhost", proxy=True)),
        ("[::1]:443=web+forwarded+tls", ListeningEndpoint(443, "web", "::1", tls=True, forwarded=True)),
    ],
)
def test_each_part_but_the_port_is_optional(text, endpoint):
    assert parse_endpoint(text, STARTS) == endpoint


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", "PORT"),
        ("web", "PORT"),
        (":80", "PORT"),
        ("65536", "65535"),
        ("::1:80", "brackets"),
        ("80=", "=lobby"),
        ("80=chess", "=lobby"),
        ("80+ssl", "tls"),
        ("80=lobby+forwarded", "web port"),
    ],
)
def test_a_mistake_says_what_was_expected(text, expected):
    with pytest.raises(ValueError, match=expected):
        parse_endpoint(text, STARTS)
