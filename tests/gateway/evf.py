"""A reader of EVF version 4, written from the format's description."""

import struct
from types import SimpleNamespace

_HEADER = struct.Struct(">BBBBBHBHHI2sQQ")
_FIELDS = "version flags settings rows columns mine_count pixels mode bbbv milliseconds country start end"


def read_evf(data):
    """The header's fields, `names`, `mines`, and `events` as (milliseconds, type, row, column)."""
    game = SimpleNamespace(**dict(zip(_FIELDS.split(), _HEADER.unpack_from(data), strict=True)))
    *names, rest = data[_HEADER.size :].split(b"\0", 4)
    game.names = [name.decode() for name in names]
    size = -(-game.rows * game.columns // 8)
    assert rest[:2] == rest[2 + size : 4 + size] == b"\0\0"
    bits = "".join(f"{byte:08b}" for byte in rest[2 : 2 + size])
    game.mines = {divmod(at, game.columns) for at, bit in enumerate(bits) if bit == "1"}
    rest, game.events, time, x, y = rest[4 + size :], [], 0, 0, 0
    while rest != b"\0\0\0":
        if rest[0] == 0xFF:
            assert game.events, "a long gap cannot come first"
            time, rest = time + int.from_bytes(rest[1:3]), rest[3:]
        else:
            kind, gap, right, down = struct.unpack_from(">BBhh", rest)
            time, x, y, rest = time + gap, x + right, y + down, rest[6:]
            game.events.append((time, kind, y // game.pixels, x // game.pixels))
    return game
