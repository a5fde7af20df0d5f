"""Which host, port and link to give a player's friends."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from ipaddress import IPv6Address
from typing import NamedTuple

from ..frontends.console import LOBBY, STARTS
from ..play.events.rooms import PublicAddress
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


_EVERY_INTERFACE = "0.0.0.0", "::"
_USUAL_PORTS = {"http": 80, "https": 443}


class LocalAddress(NamedTuple):
    """Where one player reached the server, as they saw it."""

    endpoint: Endpoint
    host: str
    port: int
    page: str | None = None  # if they came by a browser


@dataclass(slots=True)
class AddressBook:
    """The ports that are open, and what the operator has said about how they look from outside."""

    public_host: str | None = None
    public_port: int | None = None
    public_url: str | None = None
    endpoints: list[Endpoint] = field(default_factory=list)

    def directions(self, public_address: LocalAddress) -> PublicAddress:
        """For an invitation from the player who dialled this."""
        terminal, page = self._terminal_endpoint(public_address), self._page(public_address)
        if not terminal:
            return PublicAddress(
                self._host(public_address.endpoint, public_address), self.public_port, page=page
            )
        port = public_address.port if terminal is public_address.endpoint else terminal.port
        return PublicAddress(
            self._host(terminal, public_address), self.public_port or port, terminal.tls, page
        )

    def way_to(self, endpoint: Endpoint, bound_to: str) -> PublicAddress:
        """For the log, before anybody has dialled."""
        local = "localhost" if bound_to in _EVERY_INTERFACE else bound_to
        if endpoint.start == METRICS:
            return PublicAddress(local, None, page=f"{_url(endpoint, local)}/metrics")
        host = self.public_host or local
        if endpoint.start in STARTS:
            return PublicAddress(host, endpoint.port, endpoint.tls)
        return PublicAddress(host, None, page=self.public_url or _url(endpoint, host))

    def _terminal_endpoint(self, public_address: LocalAddress) -> Endpoint | None:
        """A browser's own port is no use to nc, so its friends get any other that can be dialled."""
        own = public_address.endpoint if public_address.endpoint.start in STARTS else None
        if own and own.proxy:
            return own
        direct = [each for each in self.endpoints if each.start in STARTS and not each.proxy]
        best = min(direct, key=lambda each: (each.tls, each.start != LOBBY), default=None)
        return best if best and best.start == LOBBY and not best.tls else own or best

    def _page(self, public_address: LocalAddress) -> str | None:
        if self.public_url or (public_address.page and not self._public_host(public_address)):
            return self.public_url or public_address.page
        pages = (each for each in self.endpoints if each.start == WEB)
        web = min(pages, key=lambda each: each.is_behind_a_proxy, default=None)
        if not web:
            return None
        return (
            public_address.page
            if web.is_behind_a_proxy and public_address.page
            else _url(web, self._host(web, public_address))
        )

    def _public_host(self, public_address: LocalAddress) -> str | None:
        """A browser knows a better name than `localhost`, which is only a container's stand-in for one."""
        return None if public_address.page and self.public_host == "localhost" else self.public_host

    def _host(self, endpoint: Endpoint, public_address: LocalAddress) -> str:
        apart = (
            endpoint.host not in (None, public_address.endpoint.host, *_EVERY_INTERFACE)
            and not public_address.page
        )
        return self._public_host(public_address) or _unmapped(
            (apart and endpoint.host) or public_address.host
        )


def _url(endpoint: Endpoint, host: str) -> str:
    authority = join_host_and_port(host, endpoint.port)
    return f"{endpoint.scheme}://{authority.removesuffix(f':{_USUAL_PORTS[endpoint.scheme]}')}"


def _unmapped(host: str) -> str:
    """A proxy that listens for both families reports 127.0.0.1 as ::ffff:7f00:1."""
    with suppress(ValueError):
        return str(IPv6Address(host).ipv4_mapped or host)
    return host
