import json
import tracemalloc
from pathlib import Path
from random import Random

import pytest

from server.protocols.decoder import InputDecoder
from server.protocols.events import (
    Interrupt,
    Key,
    LineFault,
    MouseButton,
    MouseClick,
    Resize,
    TelnetNegotiation,
)

CASES = json.loads((Path(__file__).parents[1] / "data/typed-input.json").read_text())
SCRAPS = [
    *(b"3 2", b"a", b" ", b"\n", b"\r", b"\r\n", b"\0", b"\x08", b"\x7f", "é".encode(), b"\xc3", b"x" * 600),
    *(b"\xff", b"\xff\xff", b"\xff\xfd\x01", b"\xff\xfa\x1f", b"\xff\xf0", b"\xff\xf1", b"\x03"),
    *(b"\xff\xf7", b"\xff\xf8", b"\x1b[A", b"\x1bOM", b"\x1b[<0;5;6m"),
    *(
        b"\x1b",
        b"[",
        b"]",
        b"O",
        b"A",
        b"M",
        b"\x07",
        b"\x1b[<0;5;6M",
        b"\x1b[200~",
        b"\x1b[201~",
        b"1;" * 20,
    ),
]


def decode(*packets, keys=False):
    decoder, events = InputDecoder(), []
    decoder.set_key_mode(on=keys)
    for packet in packets:
        decoder.unread += packet
        while decoder.unread:
            events.append((decoder.next_event(), decoder.wants_crlf))
    events.append((decoder.finish_line(), decoder.wants_crlf))
    return [(event, crlf) for event, crlf in events if event is not None]


def events_of(*packets, keys=False):
    return [event for event, _ in decode(*packets, keys=keys)]


def bytewise(data):
    return [bytes([byte]) for byte in data]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["case"])
def test_what_real_clients_send_however_it_is_split(case):
    data = bytes.fromhex(case["hex"])
    for packets in [bytewise(data), *((data[:at], data[at:]) for at in range(len(data)))]:
        events = [event for event in events_of(*packets) if not isinstance(event, TelnetNegotiation | Resize)]
        assert ["quit" if isinstance(event, Interrupt) else event for event in events] == case["means"]


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"3 2", ["3 2"]),
        (b"x" * 1024 + b"\n", ["x" * 1024]),
        (b" " * 1022 + b"3 2\n4 4\n", [LineFault.TOO_LONG, "4 4"]),
        (b"x" * 2000 + b"\x08" * 2000 + b"3 2\n", [LineFault.TOO_LONG]),
        (b"3 12\xb0\x08\n", ["3 12"]),
        (b"3\xc3 2\n", [LineFault.NOT_UTF8]),
        (b"3 \xff2\n", [LineFault.NOT_UTF8]),
        (b"3 2\xff\xff\n", [LineFault.NOT_UTF8]),
        ("3 ２\x7f2\n".encode(), ["3 2"]),
        (b"\x1b13 2\n", ["13 2"]),
        (b"\x1b]0;title\x07\x1bOP\x1b[[A\x1bPx\x1b\\3 2\n", ["3 2"]),
        (b"\x1b[" + b"1" * 500 + b"\n3 2\n", [LineFault.LONG_SEQUENCE, "3 2"]),
        (b"\xff\xfa" + b"1" * 500 + b"\n3 2\n", [LineFault.LONG_SEQUENCE, "3 2"]),
        (b"\xff\xfa\x1f\x00\xff\xff\x00\x0a\xff\xf0", [Resize(255, 10)]),
        (b"f a1\xff\xf72\n", ["f a2"]),
        ("f é".encode() + b"\xff\xf7" * 9 + b"a2\n", ["a2"]),
        (b"quit\xff\xf8a2\n", ["a2"]),
        (b"x" * 2000 + b"\xff\xf8a2\n", ["a2"]),
        (b"a\xff\xf2\xff\xf1\xff\xf3\xff\xf5\xff\xf92\n", ["a2"]),
    ],
)
def test_lines(data, expected):
    assert events_of(data) == events_of(*bytewise(data)) == expected


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"\x1b[A\x1bOB\x1b[1;5C", [Key("up"), Key("down"), Key("right")]),
        (b"\r\0\r\n\r\n", [Key("enter")] * 3),
        (
            b"\x1bj\x1b\x1b[D\x1b\r",
            [Key(name) for name in ("escape", "j", "escape", "left", "escape", "enter")],
        ),
        (b"\x1bPq", [Key("escape"), Key("P"), Key("q")]),
        ("é".encode(), [Key("é")]),
        (b"\xc3f\xa9", [Key("f")]),
        (b"\x1b[H\x1bOH\x1b[1~\x1b[7~\x1b[1;2H", [Key("home")] * 5),
        (b"\x1b[F\x1bOF\x1b[4~\x1b[8~", [Key("end")] * 4),
        (b"\x1b[5~\x1b[6;5~\x1b[3~\x1b[15~", [Key("pageup"), Key("pagedown"), Key("delete")]),
        (b"\t\x1b[Z\x1bOM\x1bOq\x15", [Key(name) for name in ("tab", "backtab", "enter", "1", "ctrl-u")]),
        (b"\xff\xf7\xff\xf8", [Key("backspace"), Key("ctrl-u")]),
        (
            b"\x1b[<0;5;6M\x1b[<0;7;6m",
            [MouseClick(4, 5, MouseButton.LEFT), MouseClick(6, 5, MouseButton.LEFT, released=True)],
        ),
        (b"\x1b[<2;1;1M\x1b[<16;1;1M", [MouseClick(0, 0, MouseButton.RIGHT)] * 2),
        (
            b"\x1b[<8;1;1M\x1b[<0;1;1m",
            [MouseClick(0, 0, MouseButton.RIGHT), MouseClick(0, 0, MouseButton.RIGHT, released=True)],
        ),
        (b"\x1b[<0;1;1m\x1b[<32;1;1M\x1b[<128;1;1M", []),
        (
            b"\x1b[<64;1;1M\x1b[<65;1;1M",
            [MouseClick(0, 0, MouseButton.WHEEL_UP), MouseClick(0, 0, MouseButton.WHEEL_DOWN)],
        ),
        (
            b"\x1b[M!%&\x1b[M#%&",
            [MouseClick(4, 5, MouseButton.MIDDLE), MouseClick(4, 5, MouseButton.MIDDLE, released=True)],
        ),
        (b"\x1b[200~f\x1b[A\x1b[201~f", [Key("f", pasted=True), Key("f")]),
    ],
)
def test_keys_and_clicks(data, expected):
    assert events_of(data, keys=True) == events_of(*bytewise(data), keys=True) == expected


@pytest.mark.parametrize("keys", [False, True])
def test_rubbish_means_the_same_however_it_is_split(keys):
    random = Random(5)
    for _ in range(400):
        data = b"".join(random.choice([*SCRAPS, random.randbytes(3)]) for _ in range(25))
        cuts = sorted(random.choices(range(len(data)), k=6))
        packets = [data[start:end] for start, end in zip([0, *cuts], [*cuts, None], strict=True)]
        assert decode(data, keys=keys) == decode(*packets, keys=keys) == decode(*bytewise(data), keys=keys)


@pytest.mark.parametrize(
    ("opening", "packets"), [(b"", 25_000), (b"\xff\xfa", 25), (b"\x1b[", 25), (b"\x1b]", 25)]
)
def test_input_that_never_ends_takes_no_memory(opening, packets):
    decoder = InputDecoder()
    decoder.unread = opening
    tracemalloc.start()
    for _ in range(packets):
        decoder.unread += b"1" * 4000
        while decoder.unread:
            decoder.next_event()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 30_000
