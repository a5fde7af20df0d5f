"""Which host, port and link to give a player's friends."""

from contextlib import suppress
from dataclasses import dataclass, field
from ipaddress import IPv6Address
from typing import NamedTuple

from ..frontends.console import LOBBY, STARTS
from ..play.events.rooms import Directions
from .endpoints import METRICS, WEB, Endpoint, join_host_and_port

_EVERY_INTERFACE = "0.0.0.0", "::"
_USUAL_PORTS = {"http": 80, "https": 443}


class Dialled(NamedTuple):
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

    def directions(self, dialled: Dialled) -> Directions:
        """For an invitation from the player who dialled this."""
        terminal, page = self._terminal_endpoint(dialled), self._page(dialled)
        if not terminal:
            return Directions(self._host(dialled.endpoint, dialled), self.public_port, page=page)
        port = dialled.port if terminal is dialled.endpoint else terminal.port
        return Directions(self._host(terminal, dialled), self.public_port or port, terminal.tls, page)

    def way_to(self, endpoint: Endpoint, bound_to: str) -> Directions:
        """For the log, before anybody has dialled."""
        local = "localhost" if bound_to in _EVERY_INTERFACE else bound_to
        if endpoint.start == METRICS:
            return Directions(local, None, page=f"{_url(endpoint, local)}/metrics")
        host = self.public_host or local
        if endpoint.start in STARTS:
            return Directions(host, endpoint.port, endpoint.tls)
        return Directions(host, None, page=self.public_url or _url(endpoint, host))

    def _terminal_endpoint(self, dialled: Dialled) -> Endpoint | None:
        """A browser's own port is no use to nc, so its friends get any other that can be dialled."""
        own = dialled.endpoint if dialled.endpoint.start in STARTS else None
        if own and own.proxy:
            return own
        direct = [each for each in self.endpoints if each.start in STARTS and not each.proxy]
        best = min(direct, key=lambda each: (each.tls, each.start != LOBBY), default=None)
        return best if best and best.start == LOBBY and not best.tls else own or best

    def _page(self, dialled: Dialled) -> str | None:
        if self.public_url or (dialled.page and not self._public_host(dialled)):
            return self.public_url or dialled.page
        pages = (each for each in self.endpoints if each.start == WEB)
        web = min(pages, key=lambda each: each.is_behind_a_proxy, default=None)
        if not web:
            return None
        return dialled.page if web.is_behind_a_proxy and dialled.page else _url(web, self._host(web, dialled))

    def _public_host(self, dialled: Dialled) -> str | None:
        """A browser knows a better name than `localhost`, which is only a container's stand-in for one."""
        return None if dialled.page and self.public_host == "localhost" else self.public_host

    def _host(self, endpoint: Endpoint, dialled: Dialled) -> str:
        apart = endpoint.host not in (None, dialled.endpoint.host, *_EVERY_INTERFACE) and not dialled.page
        return self._public_host(dialled) or _unmapped((apart and endpoint.host) or dialled.host)


def _url(endpoint: Endpoint, host: str) -> str:
    authority = join_host_and_port(host, endpoint.port)
    return f"{endpoint.scheme}://{authority.removesuffix(f':{_USUAL_PORTS[endpoint.scheme]}')}"


def _unmapped(host: str) -> str:
    """A proxy that listens for both families reports 127.0.0.1 as ::ffff:7f00:1."""
    with suppress(ValueError):
        return str(IPv6Address(host).ipv4_mapped or host)
    return host
