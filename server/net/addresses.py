"""The server's addresses: the ports that it listens on, and how they are reached from outside."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from ipaddress import IPv6Address, ip_address
from typing import NamedTuple

from ..play.events.rooms import PublicAddress
from ..protocols.http import split_authority, split_origin

WEB, METRICS = "web", "metrics"
ENDPOINT_SYNTAX = "[HOST:]PORT[=START][+tls][+proxy][+forwarded]"

_EVERY_INTERFACE = "0.0.0.0", "::"
_USUAL_PORTS = {"http": 80, "https": 443}
_OPTIONS = "tls", "proxy", "forwarded"
_PARTS = re.compile(r"(?:([^=+]+):)?([0-9]{1,5})(?:=([^+]*))?((?:\+[^+]*)*)")


@dataclass(frozen=True, slots=True)
class ListeningEndpoint:
    """One port to listen on, with what it serves and whether it uses TLS or is behind a proxy."""

    port: int
    start: str  # This is WEB, METRICS, or the application's name for where a terminal begins.
    host: str | None = None  # None means the value of --host.
    tls: bool = False
    proxy: bool = False  # A PROXY header comes first.
    forwarded: bool = False  # X-Forwarded-For is trusted.

    @property
    def scheme(self) -> str:
        return "https" if self.tls else "http"

    @property
    def serves_terminals(self) -> bool:
        """Whether the port takes clients such as nc and telnet, rather than HTTP."""
        return self.start not in (WEB, METRICS)

    @property
    def is_behind_a_proxy(self) -> bool:
        return self.proxy or self.forwarded


def parse_endpoint(text: str, starts: Sequence[str]) -> ListeningEndpoint:
    """Parse one value of --port, such as `4443=lobby+tls`, into a `ListeningEndpoint`.

    The first of `starts` is the default. A ValueError says what was expected instead.
    """
    if not (match := _PARTS.fullmatch(text.strip().lower())):
        raise ValueError(ENDPOINT_SYNTAX)
    host = match[1]
    port = int(match[2])
    start = match[3]
    options = match[4].split("+")[1:]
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
    return ListeningEndpoint(
        port,
        start or starts[0],
        host,
        tls="tls" in options,
        proxy="proxy" in options,
        forwarded="forwarded" in options,
    )


def join_host_and_port(host: str, port: int) -> str:
    """Return `host:port`, with an IPv6 address in brackets."""
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


class DialledAddress(NamedTuple):
    """The server's host and port that one client connected to, as that client saw them."""

    endpoint: ListeningEndpoint
    host: str
    port: int
    page: str | None = None  # This is the page's URL, if the player came by a browser.


@dataclass(slots=True)
class PublicAddressResolver:
    """Works out the host, port and link by which others can reach the server, for invitations and logs."""

    preferred_start: str  # Invitations name a port with this start, if there is one.
    public_host: str | None = None
    public_port: int | None = None
    public_url: str | None = None
    endpoints: list[ListeningEndpoint] = field(default_factory=list)  # These are the open ports.

    def for_invitation(self, local: DialledAddress) -> PublicAddress:
        """Return the address to give to the friends of a player who connected to `local`."""
        terminal = self._terminal_endpoint(local)
        page = self._page_url(local)
        if not terminal:
            return PublicAddress(self._host(local.endpoint, local), self.public_port, page=page)
        port = local.port if terminal is local.endpoint else terminal.port
        return PublicAddress(self._host(terminal, local), self.public_port or port, terminal.tls, page)

    def for_endpoint(self, endpoint: ListeningEndpoint, bound_to: str) -> PublicAddress:
        """Return the address of a listening port, as the log announces it at startup."""
        local_host = "localhost" if bound_to in _EVERY_INTERFACE else bound_to
        if endpoint.start == METRICS:
            return PublicAddress(local_host, None, page=f"{_url(endpoint, local_host)}/metrics")
        host = self.public_host or local_host
        if endpoint.serves_terminals:
            return PublicAddress(host, endpoint.port, endpoint.tls)
        return PublicAddress(host, None, page=self.public_url or _url(endpoint, host))

    def _terminal_endpoint(self, local: DialledAddress) -> ListeningEndpoint | None:
        """Choose the port for friends with a terminal, which need not be the one that the player used."""
        own = local.endpoint if local.endpoint.serves_terminals else None
        if own and own.proxy:  # Only the player's own PROXY header reveals a port on the proxy's far side.
            return own
        direct = [each for each in self.endpoints if each.serves_terminals and not each.proxy]
        best = min(direct, key=lambda each: (each.tls, each.start != self.preferred_start), default=None)
        if best and best.start == self.preferred_start and not best.tls:
            return best
        return own or best

    def _page_url(self, local: DialledAddress) -> str | None:
        """Choose the link for friends with a browser."""
        if self.public_url:
            return self.public_url
        if local.page and not self._configured_host(local):
            return local.page
        web_endpoints = (each for each in self.endpoints if each.start == WEB)
        web = min(web_endpoints, key=lambda each: each.is_behind_a_proxy, default=None)
        if not web:
            return None
        if web.is_behind_a_proxy and local.page:
            return local.page
        return _url(web, self._host(web, local))

    def _configured_host(self, local: DialledAddress) -> str | None:
        """Return --public-host, unless it is a container's `localhost` and a URL has a better name."""
        return (
            None if (local.page or self.public_url) and self.public_host == "localhost" else self.public_host
        )

    def _host(self, endpoint: ListeningEndpoint, local: DialledAddress) -> str:
        if configured := self._configured_host(local):
            return configured
        bound_elsewhere = endpoint.host not in (local.endpoint.host, *_EVERY_INTERFACE)
        host = _unmapped(
            endpoint.host if endpoint.host and bound_elsewhere and not local.page else local.host
        )
        public = split_origin(self.public_url or "")
        # A browser's Host header may be a proxy's doing, and a private address is no use from outside.
        return public[0] if public and (local.page or _is_private(host)) else host


def _url(endpoint: ListeningEndpoint, host: str) -> str:
    authority = join_host_and_port(host, endpoint.port)
    return f"{endpoint.scheme}://{authority.removesuffix(f':{_USUAL_PORTS[endpoint.scheme]}')}"


def _is_private(host: str) -> bool:
    """Return whether a host is an IP address that the internet cannot reach, such as 127.0.0.1."""
    with suppress(ValueError):
        return not ip_address(host).is_global
    return False


def _unmapped(host: str) -> str:
    """Return an IPv4-mapped address, such as a dual-stack proxy's ::ffff:7f00:1, as plain IPv4."""
    with suppress(ValueError):
        return str(IPv6Address(host).ipv4_mapped or host)
    return host
