from http import HTTPStatus
from random import Random

import pytest

from server.protocols.http import (
    MAX_HEAD_BYTES,
    HttpError,
    Request,
    RequestReader,
    split_authority,
    text_response,
)

from ..gateway.web import UPGRADE, parse_answer, request
from .mutations import mutated


def outcome(*pieces):
    """The request and what followed it, the status of a refusal, or None."""
    reader = RequestReader()
    try:
        for number, piece in enumerate(pieces):
            if found := reader.receive_data(piece):
                return found, reader.rest + b"".join(pieces[number + 1 :])
    except HttpError as error:
        return error.response.status
    return None


def bytewise(data):
    return outcome(*(bytes([byte]) for byte in data))


@pytest.mark.parametrize("line_end", [b"\r\n", b"\n"])
def test_a_head_is_read_however_it_is_split(line_end):
    data = line_end.join([b"", b"GET /j/A%42?x=1 HTTP/1.1", b"HOST: h ", b"A:1", b"a:\t2", b"", b"after"])
    assert outcome(data) == bytewise(data) == (Request("GET", "/j/AB", {"host": "h", "a": "1, 2"}), b"after")


@pytest.mark.parametrize(
    ("target", "path"), [("http://h:1/ws?a", "/ws"), ("https://h", "/"), ("//h/x", "//h/x")]
)
def test_a_target_may_be_a_whole_url(target, path):
    assert outcome(request(target))[0].path == path


@pytest.mark.parametrize("host", ["", "h:", "a_b.example.:80", "[::1]:80"])
def test_an_unusual_host_and_a_length_are_accepted(host):
    assert outcome(request("/", {"Host": host, "Content-Length": "0"}))[0].headers["host"] == host


def test_only_http_1_0_may_leave_out_the_host():
    assert outcome(b"GET / HTTP/1.0\r\n\r\n")[0].headers == {}
    assert outcome(b"GET / HTTP/1.1\r\n\r\n") == 400


@pytest.mark.parametrize(
    ("data", "status"),
    [
        (b"help\n\n", 400),
        (b"\r\n\r\n", 400),
        (b"\x16\x03\x01", 400),
        (request("index.html"), 400),
        (request("/a b"), 400),
        (request("/", {"host": "another"}), 400),
        *(
            (request("/", {"Host": host}), 400)
            for host in ("a b", "u@h", "h/x", "h:x", "h:65536", "[::1", "é")
        ),
        *(
            (request("/", {"Content-Length": size}), 400)
            for size in ("", "x", "-1", "+1", "1, 2", "1 1", "²")
        ),
        (b"GET / HTTP/1.0\r\nHost: a b\r\n\r\n", 400),
        (request("/", {"Name ": "value"}), 400),
        (request("/", {"Name": "folded\r\n value"}), 400),
        (request("/", {"Name": "a\rb"}), 400),
        (request("/", {"Name": "a\0b"}), 400),
        (request("/", method="POST"), 405),
        (request("/", method="get"), 405),
        (b"PRI * HTTP/2.0\r\n\r\n", 505),
    ],
)
def test_a_bad_request_gets_its_status(data, status):
    assert outcome(data) == bytewise(data) == status


def test_the_limit_on_a_head_is_exact():
    room = MAX_HEAD_BYTES - len(request("/", {"Cookie": ""}))
    for read in (outcome, bytewise):
        assert read(request("/", {"Cookie": "c" * room}) + b"more")[1] == b"more"
        assert read(request("/", {"Cookie": "c" * (room + 1)})) == 431


def test_a_mutated_request_is_read_or_refused_alike_however_it_is_split():
    random, kinds = Random(1), set()
    for _ in range(600):
        data = mutated(request("/ws?a=%ff", UPGRADE), random)
        assert outcome(data) == bytewise(data), data
        kinds.add(type(outcome(data)))
    assert kinds == {tuple, HTTPStatus, type(None)}


def test_head_gets_the_headers_of_get_and_no_body():
    response = text_response(HTTPStatus.NOT_FOUND, "né")
    whole, head = parse_answer(response.encode()), parse_answer(response.encode("HEAD"))
    assert (whole.status, whole.body, whole.headers["Content-Length"]) == (404, "né\n".encode(), "4")
    assert head == whole._replace(body=b"")


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("Example.org", ("example.org", None)),
        ("10.0.0.1:23", ("10.0.0.1", 23)),
        ("[::1]:80", ("::1", 80)),
        *((bad, None) for bad in ("", "::1", "h:65536", "h:", "a b", "u@h", "h/", "\x1b[2J", "h\n")),
    ],
)
def test_an_authority_is_a_host_and_perhaps_a_port(text, parts):
    assert split_authority(text) == parts
