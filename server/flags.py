"""The command line. Each flag may also come from MINESWEEPER_<FLAG> in the environment."""

import argparse
import math
import os
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from ipaddress import IPv6Address
from pathlib import Path
from typing import NoReturn

from . import __version__
from .frontends.console import STARTS
from .net.endpoints import GRAMMAR, METRICS, WEB, Endpoint, read_endpoint
from .net.limits import IDLE_SECONDS, MAX_PER_ADDRESS
from .protocols.http import split_authority, split_origin
from .store.schema import IN_MEMORY

DEFAULT_PORT = 4000
_STARTS = (*STARTS, WEB, METRICS)
# Kubernetes and Docker links set MINESWEEPER_PORT to this, for a service that is called minesweeper.
_INJECTED = re.compile(r"(tcp|udp|sctp)://.*")
_YES, _NO = ("1", "true", "yes", "on"), ("0", "false", "no", "off")


class Parser(argparse.ArgumentParser):
    """Reports a mistake in one line, and falls back on the environment."""

    def __init__(self, prog: str, description: str) -> None:
        epilog = "Each option is also read from the environment: --data from MINESWEEPER_DATA."
        layout = argparse.RawDescriptionHelpFormatter
        super().__init__(
            prog, description=description, epilog=epilog, formatter_class=layout, allow_abbrev=False
        )
        self.add_argument("--version", action="version", version=f"{prog} {__version__}")
        self._fallbacks: dict[str, tuple[Callable[[str], object], object]] = {}
        data = _default_data()
        self.setting("--data", "PATH", _path, data, f"the SQLite file, or :memory: (default: {data})")

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}\n")

    def setting(
        self, flag: str, metavar: str, read: Callable[[str], object], default: object, text: str
    ) -> None:
        text = text.replace("%", "%%")  # argparse would take it for a placeholder
        self.fall_back(self.add_argument(flag, metavar=metavar, type=read, help=text).dest, read, default)

    def fall_back(self, name: str, read: Callable[[str], object], default: object) -> None:
        self._fallbacks[name] = read, default

    def read(self, arguments: Sequence[str] | None) -> argparse.Namespace:
        flags = self.parse_intermixed_args(arguments)
        for name, (read, default) in self._fallbacks.items():
            variable = f"MINESWEEPER_{name.upper()}"
            text = os.environ.get(variable, "")
            if getattr(flags, name) is None:
                try:
                    setattr(flags, name, read(text) if text and not _INJECTED.fullmatch(text) else default)
                except argparse.ArgumentTypeError as error:
                    self.error(f"{variable}: {error}")
        return flags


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
        "--tls-cert", "FILE", _path, None, "the certificate chain for +tls, in PEM; SIGHUP reloads it"
    )
    parser.setting("--tls-key", "FILE", _path, None, "its private key, if that is not in the same file")
    parser.add_argument("--proxy-protocol", action="store_const", const=True, help="+proxy on every port")
    parser.fall_back("proxy_protocol", _switch, False)
    return parser


def _default_data() -> str:
    home = os.environ.get("XDG_DATA_HOME") or os.path.expanduser("~/.local/share")
    return str(Path(home, "minesweeper-server", "minesweeper.db"))


def _expected(what: str, text: str) -> argparse.ArgumentTypeError:
    return argparse.ArgumentTypeError(f"expected {what}, not {text[:40]!r}")


def _ports(text: str) -> list[Endpoint]:
    endpoints = []
    for part in text.split(","):
        try:
            endpoints.append(read_endpoint(part, _STARTS))
        except ValueError as error:
            raise _expected(str(error), part) from None
    return endpoints


def _integer(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise _expected("a whole number", text) from None


def _count(text: str) -> int:
    if _integer(text) < 1:
        raise _expected("1 or more", text)
    return int(text)


def _seconds(text: str) -> float:
    try:
        if 0 <= float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise _expected("0 or more seconds", text)


def _switch(text: str) -> bool:
    if text.lower() not in _YES + _NO:
        raise _expected("1 or 0", text)
    return text.lower() in _YES


def _host(text: str) -> tuple[str, int | None]:
    with suppress(ValueError):
        return str(IPv6Address(text)), None  # with no port, it needs no brackets
    found = split_authority(text)
    if not found or found[1] == 0:
        raise _expected("HOST or HOST:PORT, with IPv6 in brackets", text)
    return found


def _url(text: str) -> str:
    if not split_origin(text.removesuffix("/")):
        raise _expected("an address such as https://example.org, with no path", text)
    return text.removesuffix("/").lower()


def _path(text: str) -> str:
    if not text:
        raise _expected("a path", text)
    with suppress(FileNotFoundError):  # the working directory has been deleted
        return text if text == IN_MEMORY else os.path.abspath(os.path.expanduser(text))
    raise _expected("an absolute path, since there is no working directory", text)
