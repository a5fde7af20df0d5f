"""The steps of starting a server that turn its flags into limits, a certificate and open ports."""

import logging
import os
import platform
import socket
from argparse import Namespace
from collections.abc import Mapping
from dataclasses import replace

from . import __version__
from .frontends.words.invitation import command_to_connect
from .net.addresses import METRICS, WEB, ListeningEndpoint, join_host_and_port
from .net.admission import Responder
from .net.limits import ConnectionLimits, raise_descriptor_limit
from .net.server import Server
from .net.tls import Certificate, CertificateError

log = logging.getLogger(__name__)


class StartupError(Exception):
    """The server cannot start. The message is one line for the operator."""


def limits_from_flags(flags: Namespace) -> ConnectionLimits:
    """Return the connection limits that the flags ask for, capped by the limit on open files."""
    allowed = raise_descriptor_limit()
    if (flags.max_connections or 0) > allowed:
        log.warning("the descriptor limit allows only %d connections", allowed)
    most = min(flags.max_connections or allowed, allowed)
    return ConnectionLimits(
        most, flags.max_per_address, flags.idle_timeout, unused_descriptors=allowed - most
    )


def load_certificate(flags: Namespace) -> Certificate | None:
    """Load the TLS certificate that the flags name, or return None if there is none."""
    needed = any(endpoint.tls for endpoint in flags.port)
    if not flags.tls_cert:
        if needed or flags.tls_key:
            raise StartupError("TLS needs a certificate: give --tls-cert FILE and --tls-key FILE")
        return None
    try:
        certificate = Certificate(flags.tls_cert, flags.tls_key or flags.tls_cert)
    except CertificateError as error:
        raise StartupError(f"{error} (see --tls-cert and --tls-key)") from None
    if not needed:
        log.warning("the certificate is not used: add +tls to a port, as in --port 4443=lobby+tls")
    return certificate


def reload_certificate(certificate: Certificate | None) -> None:
    """Read the TLS certificate again, as on SIGHUP, and log whether that worked."""
    if not certificate:
        log.info("there is no certificate to reload")
        return
    try:
        certificate.reload()
    except CertificateError as error:
        log.error("keeping the old certificate: %s", error)
    else:
        log.info("reloaded the certificate")


async def open_ports(server: Server, flags: Namespace, responders: Mapping[str, Responder]) -> None:
    """Listen on every port in the flags, and then log how to connect to each. Raises StartupError."""
    endpoints = [_with_defaults(endpoint, flags) for endpoint in flags.port]
    bound = [await _listen(server, endpoint, responders.get(endpoint.start)) for endpoint in endpoints]
    addresses = server.context.addresses
    pages = [each for each in endpoints if each.start == WEB]
    log.info(
        "minesweeper-server %s on Python %s, with its data in %s",
        __version__,
        platform.python_version(),
        flags.data,
    )
    if not pages:
        log.info(
            "to add the page for browsers, add --port 4080=web after --port %d", addresses.endpoints[0].port
        )
    elif not addresses.public_url and all(page.is_behind_a_proxy for page in pages):
        log.warning("the page is behind a proxy: give --public-url, or terminals will share a wrong link")
    for endpoint, hosts in zip(addresses.endpoints, bound, strict=True):
        for host in hosts:
            log.info("listening on %s", join_host_and_port(host, endpoint.port))
        public = addresses.for_endpoint(endpoint, hosts[0])
        log.info("for %s, connect with: %s", endpoint.start, public.page or command_to_connect(public))


def _with_defaults(endpoint: ListeningEndpoint, flags: Namespace) -> ListeningEndpoint:
    if endpoint.start == METRICS:
        return replace(endpoint, host=endpoint.host or "127.0.0.1")
    return replace(
        endpoint, host=endpoint.host or flags.host or None, proxy=endpoint.proxy or flags.proxy_protocol
    )


async def _listen(server: Server, endpoint: ListeningEndpoint, respond: Responder | None) -> list[str]:
    try:
        return await server.listen(endpoint, respond)
    except (socket.gaierror, UnicodeError):
        raise StartupError(f"cannot listen on {endpoint.host!r}: unknown host") from None
    except OSError as error:
        where = join_host_and_port(endpoint.host or "*", endpoint.port)
        raise StartupError(f"cannot listen on {where}: {os.strerror(error.errno or 0)}") from None
