"""JSON that is put together from pieces, so that a room's piece is encoded once for everyone in it."""

from typing import Any, TypeAlias

from ...protocols.compact_json import encode

Fields: TypeAlias = dict[str, Any]


class Encoded(str):
    """A value that is JSON already."""

    __slots__ = ()


def members(fields: Fields) -> list[str]:
    return [
        f'"{name}":{value if type(value) is Encoded else encode(value)}' for name, value in fields.items()
    ]
