"""Listening sockets. Each accepted socket inherits their options, at no cost."""

import errno
import socket

from .limits import SOCKET_BUFFER_BYTES
from .socket_protocol import RESET_ON_CLOSE

# A peer is dead after this long without an answer, to probes or to data. Data that is sent just before the
# probes give up starts the count again, so the longest wait is twice this.
UNANSWERED_SECONDS = 40
_PROBES = 4

_TCP_OPTIONS = {
    "TCP_NODELAY": 1,
    "TCP_KEEPIDLE": UNANSWERED_SECONDS // 2,
    "TCP_KEEPALIVE": UNANSWERED_SECONDS // 2,  # This is TCP_KEEPIDLE on macOS.
    "TCP_KEEPINTVL": UNANSWERED_SECONDS // 2 // _PROBES,
    "TCP_KEEPCNT": _PROBES,
    "TCP_USER_TIMEOUT": UNANSWERED_SECONDS * 1000,
}


def bind_listening_sockets(host: str | None, port: int) -> list[socket.socket]:
    """Return a listening socket for each of the host's addresses, all on the same port.

    With port 0, the system picks one for the first socket, and the rest use that.
    """
    found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE)
    sockets: list[socket.socket] = []
    missing: OSError | None = None
    for family, address in dict.fromkeys((family, address) for family, *_, address in found):
        try:
            listening = socket.create_server((address[0], port, *address[2:]), family=family)
        except OSError as error:
            if error.errno in (errno.EAFNOSUPPORT, errno.EADDRNOTAVAIL):  # The machine may lack IPv6.
                missing = error
                continue
            for bound in sockets:
                bound.close()
            raise
        _set_options(listening)
        port = listening.getsockname()[1]
        sockets.append(listening)
    if missing and not sockets:
        raise missing
    return sockets


def _set_options(listening: socket.socket) -> None:
    listening.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SOCKET_BUFFER_BYTES)
    listening.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, SOCKET_BUFFER_BYTES)
    listening.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, True)
    listening.setsockopt(*RESET_ON_CLOSE)
    # Telnet's Synch is two bytes, one sent as urgent data. Without that one, the other spoils a line.
    listening.setsockopt(socket.SOL_SOCKET, socket.SO_OOBINLINE, True)
    for name, value in _TCP_OPTIONS.items():
        if hasattr(socket, name):
            listening.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)
