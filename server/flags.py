"""The flags of `minesweeper-server`."""

import math
from contextlib import suppress
from ipaddress import IPv6Address

from .frontends.console import STARTS
from .net.addresses import GRAMMAR, METRICS, WEB, Endpoint, read_endpoint
from .net.limits import IDLE_SECONDS, MAX_PER_ADDRESS
from .options import Parser, expected, read_path
from .protocols.http import split_authority, split_origin

DEFAULT_PORT = 4000
_STARTS = (*STARTS, WEB, METRICS)
_YES, _NO = ("1", "true", "yes", "on"), ("0", "false", "no", "off")


def server_parser() -> Parser:
    parser = Parser("minesweeper-server", "Multiplayer Minesweeper for terminals and browsers.")
    parser.setting("--host", "HOST", str, None, "the address to listen on (default: all, IPv4 and IPv6)")
    parser.add_argument(
        "--port",
        metavar="PORT",
        type=_ports,
        action="extend",
        help=f"{GRAMMAR}, where START is {', '.join(_STARTS)}; may repeat (default: {DEFAULT_PORT}=marks)",
    )
    parser.fall_back("port", _ports, [Endpoint(DEFAULT_PORT, "marks")])
    parser.setting("--seed", "N", _integer, None, "the same boards on every run; such games never rank")
    parser.setting("--max-connections", "N", _count, None, "default: what the descriptor limit allows")
    parser.setting(
        "--max-per-address", "N", _count, None, f"default: {MAX_PER_ADDRESS}, with loopback exempt"
    )
    parser.setting(
        "--idle-timeout", "SECONDS", _seconds, IDLE_SECONDS, f"default: {IDLE_SECONDS}; 0 for none"
    )
    parser.setting(
        "--public-host",
        "HOST[:PORT]",
        _host,
        (None, None),
        "for nc in invitations (default: what was dialled)",
    )
    parser.setting("--public-url", "URL", _url, None, "the page's address as friends see it, with no path")
    parser.setting(
        "--tls-cert", "FILE", read_path, None, "the certificate chain for +tls, in PEM; SIGHUP reloads it"
    )
    parser.setting("--tls-key", "FILE", read_path, None, "its private key, if that is not in the same file")
    parser.add_argument("--proxy-protocol", action="store_const", const=True, help="+proxy on every port")
    parser.fall_back("proxy_protocol", _switch, False)
    return parser


def _ports(text: str) -> list[Endpoint]:
    endpoints = []
    for part in text.split(","):
        try:
            endpoints.append(read_endpoint(part, _STARTS))
        except ValueError as error:
            raise expected(str(error), part) from None
    return endpoints


def _integer(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise expected("a whole number", text) from None


def _count(text: str) -> int:
    if _integer(text) < 1:
        raise expected("1 or more", text)
    return int(text)


def _seconds(text: str) -> float:
    try:
        if 0 <= float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise expected("0 or more seconds", text)


def _switch(text: str) -> bool:
    if text.lower() not in _YES + _NO:
        raise expected("1 or 0", text)
    return text.lower() in _YES


def _host(text: str) -> tuple[str, int | None]:
    with suppress(ValueError):
        return str(IPv6Address(text)), None  # with no port, it needs no brackets
    found = split_authority(text)
    if not found or found[1] == 0:
        raise expected("HOST or HOST:PORT, with IPv6 in brackets", text)
    return found


def _url(text: str) -> str:
    if not split_origin(text.removesuffix("/")):
        raise expected("an address such as https://example.org, with no path", text)
    return text.removesuffix("/").lower()
