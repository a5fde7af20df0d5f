"""JSON that is put together from pieces, so that a room's piece is encoded once for everyone in it."""

from json import JSONEncoder
from typing import Any, TypeAlias

Fields: TypeAlias = dict[str, Any]

encode = JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Encoded(str):
    """A value that is JSON already."""

    __slots__ = ()


def members(fields: Fields) -> list[str]:
    return [
        f'"{name}":{value if type(value) is Encoded else encode(value)}' for name, value in fields.items()
    ]
