"""The command line. Each flag may also come from MINESWEEPER_<FLAG> in the environment."""

import argparse
import math
import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple, NoReturn

from . import __version__
from .frontends.console import STARTS
from .net.limits import IDLE_SECONDS, MAX_PER_ADDRESS

DEFAULT_PORT = 4000
_YES, _NO = ("1", "true", "yes", "on"), ("0", "false", "no", "off")


class Port(NamedTuple):
    number: int
    start: str


class Parser(argparse.ArgumentParser):
    """Reports a mistake in one line, and falls back on the environment."""

    def __init__(self, prog: str, description: str) -> None:
        epilog = "Each option is also read from the environment: --data from MINESWEEPER_DATA, and so on."
        super().__init__(prog, description=description, epilog=epilog, allow_abbrev=False)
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
        flags = self.parse_args(arguments)
        for name, (read, default) in self._fallbacks.items():
            variable = f"MINESWEEPER_{name.upper()}"
            if getattr(flags, name) is None:
                try:
                    setattr(flags, name, read(os.environ[variable]) if os.environ.get(variable) else default)
                except argparse.ArgumentTypeError as error:
                    self.error(f"{variable}: {error}")
        return flags


def server_parser() -> Parser:
    parser = Parser("minesweeper-server", "Multiplayer Minesweeper for terminals.")
    parser.setting("--host", "HOST", str, None, "the address to listen on (default: all, IPv4 and IPv6)")
    parser.add_argument(
        "--port",
        metavar="PORT[=START]",
        type=_ports,
        action="extend",
        help=f"opens with {', '.join(STARTS)}; may repeat (default: {DEFAULT_PORT}=marks)",
    )
    parser.fall_back("port", _ports, [Port(DEFAULT_PORT, "marks")])
    parser.setting("--seed", "N", _integer, None, "the same boards on every run; such games never rank")
    parser.setting("--max-connections", "N", _count, None, "default: what the descriptor limit allows")
    parser.setting(
        "--max-per-address", "N", _count, None, f"default: {MAX_PER_ADDRESS}, with loopback exempt"
    )
    parser.setting(
        "--idle-timeout", "SECONDS", _seconds, IDLE_SECONDS, f"default: {IDLE_SECONDS}; 0 for none"
    )
    parser.setting("--public-host", "HOST", _host, None, "the host in invitations (default: the one dialled)")
    parser.add_argument("--proxy-protocol", action="store_const", const=True, help="expect a PROXY header")
    parser.fall_back("proxy_protocol", _switch, False)
    return parser


def _default_data() -> str:
    home = os.environ.get("XDG_DATA_HOME") or os.path.expanduser("~/.local/share")
    return str(Path(home, "minesweeper-server", "minesweeper.db"))


def _expected(what: str, text: str) -> argparse.ArgumentTypeError:
    return argparse.ArgumentTypeError(f"expected {what}, not {text[:40]!r}")


def _ports(text: str) -> list[Port]:
    ports = []
    for part in text.split(","):
        match = re.fullmatch(rf"([0-9]{{1,5}})(?:=({'|'.join(STARTS)}))?", part.strip().lower())
        if not match or int(match[1]) > 0xFFFF:
            raise _expected(f"a port up to 65535, with or without ={', ='.join(STARTS)}", part)
        ports.append(Port(int(match[1]), match[2] or "marks"))
    return ports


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


def _host(text: str) -> str:
    if not re.fullmatch(r"[\w.:-]+", text):
        raise _expected("a host name or an address", text)
    return text


def _path(text: str) -> str:
    if not text:
        raise _expected("a path", text)
    return os.path.expanduser(text)
