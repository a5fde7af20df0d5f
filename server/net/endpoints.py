"""A port to listen on and how it is served: `[HOST:]PORT[=START][+tls][+proxy][+forwarded]`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ..protocols.http import split_authority

WEB, METRICS = "web", "metrics"
GRAMMAR = "[HOST:]PORT[=START][+tls][+proxy][+forwarded]"

_OPTIONS = "tls", "proxy", "forwarded"
_PARTS = re.compile(r"(?:([^=+]+):)?([0-9]{1,5})(?:=([^+]*))?((?:\+[^+]*)*)")


@dataclass(frozen=True, slots=True)
class Endpoint:
    port: int
    start: str
    host: str | None = None  # None leaves it to --host
    tls: bool = False
    proxy: bool = False  # a PROXY header comes first
    forwarded: bool = False  # X-Forwarded-For is believed

    @property
    def scheme(self) -> str:
        return "https" if self.tls else "http"

    @property
    def is_behind_a_proxy(self) -> bool:
        return self.proxy or self.forwarded


def read_endpoint(text: str, starts: Sequence[str]) -> Endpoint:
    """The first of `starts` is the default. A ValueError says what was expected instead."""
    if not (match := _PARTS.fullmatch(text.strip().lower())):
        raise ValueError(GRAMMAR)
    host, port, start, options = match[1], int(match[2]), match[3], match[4].split("+")[1:]
    if host:
        if not (authority := split_authority(f"{host}:0")):
            raise ValueError("a host name or an address before the port, with IPv6 in brackets")
        host = authority[0]
    if port > 0xFFFF:
        raise ValueError("a port up to 65535")
    if start is not None and start not in starts:
        raise ValueError(f"one of ={', ='.join(starts)} after the port")
    if not set(options) <= set(_OPTIONS):
        raise ValueError(f"only +{', +'.join(_OPTIONS)} at the end")
    if "forwarded" in options and start != WEB:
        raise ValueError(f"+forwarded only on a {WEB} port")
    return Endpoint(port, start or starts[0], host, *(option in options for option in _OPTIONS))


def join_host_and_port(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
