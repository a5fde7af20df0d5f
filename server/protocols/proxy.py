"""Parses HAProxy's PROXY header, versions 1 and 2, in which a proxy gives its client's real address."""

import re
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import NamedTuple

_V1_SIGNATURE = b"PROXY "
_V1_LONGEST = 107
_V1 = re.compile(rb"PROXY TCP([46]) ([0-9a-fA-F.:]+) ([0-9a-fA-F.:]+) (0|[1-9][0-9]*) (0|[1-9][0-9]*)")
_V2_SIGNATURE = b"\r\n\r\n\0\r\nQUIT\n"
_V2_FIXED = 16  # The bytes before the addresses.
_V2_LOCAL, _V2_PROXY = 0x20, 0x21
_V2_ADDRESS_BYTES = {0x11: 4, 0x21: 16}  # TCP over IPv4 and over IPv6


class ProxyHeader(NamedTuple):
    """A parsed PROXY header: its length in bytes, the client's address, and the address that it dialled."""

    length: int
    source: str | None = None  # None for LOCAL and UNKNOWN, where the socket's own addresses stand.
    destination: tuple[str, int] | None = None


def read_proxy_header(data: bytes) -> ProxyHeader | None:
    """Parse the PROXY header at the start of `data`, or return None until all of it has arrived.

    Raise ValueError as soon as `data` cannot be the start of one.
    """
    if _V2_SIGNATURE.startswith(data[: len(_V2_SIGNATURE)]):
        return _read_version_2(data)
    if _V1_SIGNATURE.startswith(data[: len(_V1_SIGNATURE)]):
        return _read_version_1(data)
    raise ValueError("no signature")


def _read_version_1(data: bytes) -> ProxyHeader | None:
    line, ended, _ = data[:_V1_LONGEST].partition(b"\r\n")
    if b"\n" in line or (not ended and len(data) >= _V1_LONGEST):
        raise ValueError("no CR LF")
    if not ended:
        return None
    if line.split(b" ")[1] == b"UNKNOWN":
        return ProxyHeader(len(line) + 2)
    match = _V1.fullmatch(line)
    if not match or max(int(match[4]), int(match[5])) > 0xFFFF:
        raise ValueError("bad fields")
    family = IPv4Address if match[1] == b"4" else IPv6Address
    source, destination = (str(family(text.decode())) for text in match.group(2, 3))
    return ProxyHeader(len(line) + 2, source, (destination, int(match[5])))


def _read_version_2(data: bytes) -> ProxyHeader | None:
    if len(data) < _V2_FIXED:
        return None
    command = data[12]
    protocol = data[13]
    length = _V2_FIXED + int.from_bytes(data[14:16])
    if command not in (_V2_LOCAL, _V2_PROXY):
        raise ValueError("bad version or command")
    if command == _V2_PROXY and (protocol >> 4 > 3 or protocol & 0xF > 2):
        raise ValueError("bad family or transport")
    if len(data) < length:
        return None
    if command == _V2_LOCAL or protocol not in _V2_ADDRESS_BYTES:
        return ProxyHeader(length)
    size = _V2_ADDRESS_BYTES[protocol]
    body = data[_V2_FIXED:length]
    if len(body) < 2 * size + 4:
        raise ValueError("addresses cut short")
    source, destination = (str(ip_address(body[at : at + size])) for at in (0, size))
    return ProxyHeader(length, source, (destination, int.from_bytes(body[2 * size + 2 : 2 * size + 4])))
