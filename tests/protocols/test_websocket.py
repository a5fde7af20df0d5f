from random import Random

import pytest

from server.protocols.http import HttpError, RequestReader
from server.protocols.websocket import (
    MAX_MESSAGE_BYTES,
    Opcode,
    WebSocketError,
    WebSocketReader,
    accept_handshake,
    encode_websocket_frame,
)

from ..gateway.web import (
    BINARY,
    CLOSE,
    CONTINUATION,
    PING,
    PONG,
    TEXT,
    UPGRADE,
    masked,
    parse_answer,
    request,
)
from .mutations import mutated

EURO = "€".encode()
CONVERSATION = [
    masked(TEXT, b"a" + EURO[:1], final=False),
    masked(PING, b"between"),
    masked(CONTINUATION, b"", final=False),
    masked(CONTINUATION, EURO[1:]),
    masked(BINARY, b"\xff" * 126),
    masked(PONG),
    masked(CLOSE, (1001).to_bytes(2) + EURO),
]


def read(*pieces):
    """Each message, and last the code of a fault."""
    reader, found = WebSocketReader(), []
    try:
        for piece in pieces:
            for message in reader.receive_data(piece):
                found.append(message)
    except WebSocketError as error:
        found.append(error.code)
    return found


def bytewise(data):
    return read(*(bytes([byte]) for byte in data))


def handshake(headers, method="GET"):
    try:
        response = accept_handshake(RequestReader().receive_data(request("/ws", headers, method)))
    except HttpError as error:
        response = error.response
    return parse_answer(response.encode())


def test_the_examples_in_the_rfc():
    answer = handshake(UPGRADE)
    assert (answer.status, answer.headers["Connection"]) == (101, "Upgrade")
    assert answer.headers["Sec-WebSocket-Accept"] == "s3pPLMBiTxaQ9kYGzzhZRbK+xOo="
    assert read(bytes.fromhex("818537fa213d7f9f4d5158")) == [(TEXT, b"Hello")]
    assert encode_websocket_frame(Opcode.TEXT, b"Hello") == b"\x81\x05Hello"
    assert encode_websocket_frame(Opcode.BINARY, bytes(256)) == bytes.fromhex("827e0100") + bytes(256)
    large = bytes(65536)
    assert encode_websocket_frame(Opcode.BINARY, large) == bytes.fromhex("827f0000000000010000") + large


def test_a_bad_handshake_is_refused():
    for name in ("Upgrade", "Connection", "Sec-WebSocket-Key"):
        assert handshake(UPGRADE | {name: "other"}).status == 400
    assert handshake(UPGRADE, "HEAD").status == 400
    old = handshake(UPGRADE | {"Sec-WebSocket-Version": "8"})
    assert (old.status, old.headers["Sec-WebSocket-Version"]) == (426, "13")


def test_fragments_are_joined_around_a_ping_and_inside_a_character():
    data = b"".join(CONVERSATION)
    expected = [(PING, b"between"), (TEXT, b"a" + EURO), (BINARY, b"\xff" * 126), (PONG, b"")]
    assert read(data) == bytewise(data) == [*expected, (CLOSE, (1001).to_bytes(2))]


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"\x81\x02", 1002),  # unmasked
        (masked(TEXT | 0x40), 1002),
        (masked(3), 1002),
        (masked(11), 1002),
        (masked(CONTINUATION), 1002),
        (masked(TEXT, final=False) + masked(TEXT), 1002),
        (masked(PING, final=False), 1002),
        (masked(PING, bytes(126)), 1002),
        (masked(CLOSE, b"\x03"), 1002),
        *((masked(CLOSE, code.to_bytes(2)), 1002) for code in (0, 999, 1004, 1005, 1006, 1015, 2999, 5000)),
        (masked(CLOSE, b"\x03\xe8\xff"), 1007),
        (masked(TEXT, EURO[:2]), 1007),
        (masked(TEXT, b"\xed\xa0", final=False) + masked(CONTINUATION, b"\x80"), 1007),
        (b"\x82\xff" + (MAX_MESSAGE_BYTES + 1).to_bytes(8), 1009),
    ],
)
def test_a_fault_gets_its_code_after_what_came_before(data, code):
    data = masked(BINARY, b"ok") + data
    assert read(data) == bytewise(data) == [(BINARY, b"ok"), code]


def test_the_limit_on_a_message_is_exact_and_counts_every_fragment():
    most = masked(BINARY, bytes(MAX_MESSAGE_BYTES - 1), final=False) + masked(PING, b"not counted")
    assert read(most, masked(CONTINUATION, b"\0"))[1] == (BINARY, bytes(MAX_MESSAGE_BYTES))
    assert read(most, masked(CONTINUATION, b"\0\0"))[1] == 1009


def test_mutated_frames_are_read_or_refused_alike_however_they_are_split():
    random, faults = Random(1), set()
    for _ in range(600):
        data = mutated(b"".join(CONVERSATION), random)
        found = read(data)
        assert found == bytewise(data), data
        faults.update(item for item in found if isinstance(item, int))
    assert faults >= {1002, 1007}
