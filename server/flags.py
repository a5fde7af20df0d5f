"""The flags of `minesweeper-server`."""

import math
from contextlib import suppress
from ipaddress import IPv6Address

from .frontends.session_frontend import STARTS
from .net.addresses import ENDPOINT_SYNTAX, METRICS, WEB, ListeningEndpoint, parse_endpoint
from .net.limits import IDLE_SECONDS, MAX_PER_ADDRESS
from .protocols.http import split_authority, split_origin
from .settings_parser import SettingsParser, bad_value_error, parse_path

DEFAULT_PORT = 4000
_STARTS = (*STARTS, WEB, METRICS)
_YES = "1", "true", "yes", "on"
_NO = "0", "false", "no", "off"


def server_parser() -> SettingsParser:
    """Return the parser of `minesweeper-server`'s command-line flags."""
    parser = SettingsParser("minesweeper-server", "Multiplayer Minesweeper for terminals and browsers.")
    parser.add_setting("--host", "HOST", str, None, "the address to listen on (default: all, IPv4 and IPv6)")
    parser.add_argument(
        "--port",
        metavar="PORT",
        type=_ports,
        action="extend",
        help=f"{ENDPOINT_SYNTAX}, where START is {', '.join(_STARTS)};"
        f" may repeat (default: {DEFAULT_PORT}=marks)",
    )
    parser.add_environment_fallback("port", _ports, [ListeningEndpoint(DEFAULT_PORT, "marks")])
    parser.add_setting("--seed", "N", _integer, None, "the same boards on every run; such games never rank")
    parser.add_setting("--max-connections", "N", _count, None, "default: what the descriptor limit allows")
    parser.add_setting(
        "--max-per-address", "N", _count, None, f"default: {MAX_PER_ADDRESS}, with loopback exempt"
    )
    parser.add_setting(
        "--idle-timeout", "SECONDS", _seconds, IDLE_SECONDS, f"default: {IDLE_SECONDS}; 0 for none"
    )
    parser.add_setting(
        "--public-host",
        "HOST[:PORT]",
        _host,
        (None, None),
        "for nc in invitations (default: what was dialled)",
    )
    parser.add_setting(
        "--public-url", "URL", _url, None, "the page's address as friends see it, with no path"
    )
    parser.add_setting(
        "--tls-cert", "FILE", parse_path, None, "the certificate chain for +tls, in PEM; SIGHUP reloads it"
    )
    parser.add_setting(
        "--tls-key", "FILE", parse_path, None, "its private key, if that is not in the same file"
    )
    parser.add_argument("--proxy-protocol", action="store_const", const=True, help="+proxy on every port")
    parser.add_environment_fallback("proxy_protocol", _switch, False)
    return parser


def _ports(text: str) -> list[ListeningEndpoint]:
    endpoints = []
    for part in text.split(","):
        try:
            endpoints.append(parse_endpoint(part, _STARTS))
        except ValueError as error:
            raise bad_value_error(str(error), part) from None
    return endpoints


def _integer(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise bad_value_error("a whole number", text) from None


def _count(text: str) -> int:
    if _integer(text) < 1:
        raise bad_value_error("1 or more", text)
    return int(text)


def _seconds(text: str) -> float:
    try:
        if 0 <= float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise bad_value_error("0 or more seconds", text)


def _switch(text: str) -> bool:
    if text.lower() not in _YES + _NO:
        raise bad_value_error("1 or 0", text)
    return text.lower() in _YES


def _host(text: str) -> tuple[str, int | None]:
    with suppress(ValueError):
        return str(IPv6Address(text)), None  # With no port, IPv6 needs no brackets.
    found = split_authority(text)
    if not found or found[1] == 0:
        raise bad_value_error("HOST or HOST:PORT, with IPv6 in brackets", text)
    return found


def _url(text: str) -> str:
    if not split_origin(text.removesuffix("/")):
        raise bad_value_error("an address such as https://example.org, with no path", text)
    return text.removesuffix("/").lower()
