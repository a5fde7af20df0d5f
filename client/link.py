"""Opens a socket to a server, plain or under TLS, and explains each way that it can fail."""

from __future__ import annotations

import random
import re
import select
import socket
import ssl
import threading
from contextlib import suppress
from dataclasses import dataclass

from .errors import ClientError, NetworkError, describe_error

CHUNK_BYTES = 16384
CONNECT_SECONDS = 10
RETRY_SECONDS = 1, 1, 3  # Redials give up early, since the system retries a lost one ever more slowly.

# How a TLS port answers plain text: a proxy with an alert, and the server with a line that names our flag.
_WANTS_TLS = re.compile(rb"\x15\x03|.*--tls")


def make_tls_context(ca_file: str | None) -> ssl.SSLContext:
    """Return a context that verifies the server against `ca_file`, or else the system's certificates."""
    if ca_file == "":  # `ssl` would take an empty name to mean the system's certificates.
        raise ClientError("--ca needs the name of a file")
    try:
        context = ssl.create_default_context(cafile=ca_file)
    except ssl.SSLError:
        raise ClientError(f"{ca_file} holds no PEM certificate") from None
    except OSError as error:
        raise ClientError(f"cannot read {ca_file}: {describe_error(error)}") from None
    context.minimum_version = ssl.TLSVersion.TLSv1_2
    return context


@dataclass(frozen=True)
class ServerAddress:
    """The host and port of a server, and the TLS settings to reach it with."""

    host: str
    port: int
    tls: ssl.SSLContext | None

    def __str__(self) -> str:
        return f"{self.host} port {self.port}"

    @property
    def key_file_name(self) -> str:
        """Return the name of this server's key file. A key learnt under TLS is never sent without TLS."""
        return f"{self.host.lower()}_{self.port}{'_tls' if self.tls else ''}"

    def connect(self, seconds: float = CONNECT_SECONDS) -> SocketToServer:
        """Open a connection. Raise NetworkError if trying again may help, and ClientError if not."""
        try:
            connection = socket.create_connection((self.host, self.port), seconds)
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # Each key leaves at once.
            link = TlsSocket(connection, self.tls, self.host) if self.tls else SocketToServer(connection)
        except (OSError, ValueError) as error:  # ValueError is for a malformed name, such as "a..b".
            raise self._connect_error(error) from None
        connection.settimeout(None)
        return link

    def _connect_error(self, error: OSError | ValueError) -> ClientError:
        if isinstance(error, ssl.SSLCertVerificationError):
            advice = "" if "mismatch" in error.verify_message else " For a private one, give --ca FILE."
            cause = error.verify_message.rstrip(".")
            return ClientError(f"cannot trust the certificate of {self}: {cause}.{advice}")
        if isinstance(error, ssl.SSLError):
            cause = (error.reason or "no cause given").lower().replace("_", " ")
            return ClientError(f"TLS with {self} failed: {cause}. If that port is plain, leave out --tls.")
        if isinstance(error, (socket.gaierror, ValueError)):
            return NetworkError(f"cannot find the host {self.host!r}. Check its spelling, and your network.")
        refused = isinstance(error, ConnectionRefusedError)
        advice = "Is the server running?" if refused else "Check the address, and your network."
        return NetworkError(f"cannot connect to {self}: {describe_error(error)}. {advice}")


class BackgroundDialler:
    """Dials in the background until the server greets a connection, which it leaves in `link`."""

    def __init__(self, address: ServerAddress) -> None:
        self.link: SocketToServer | None = None
        self.cancelled = threading.Event()
        threading.Thread(target=self._dial, args=(address,), daemon=True).start()

    def _dial(self, address: ServerAddress) -> None:
        while not self.link and not self.cancelled.wait(0.1):
            with suppress(ClientError):
                link = address.connect(random.choice(RETRY_SECONDS))
                if select.select([link.socket], [], [], max(RETRY_SECONDS))[0]:
                    self.link = link


class SocketToServer:
    """A plain TCP connection to the server. One thread may send while another receives."""

    def __init__(self, connection: socket.socket) -> None:
        self.socket = connection
        self._has_received = False

    def send(self, data: bytes) -> None:
        self.socket.sendall(data)

    def shut_down_sending(self) -> None:
        """Close the sending half only, since replies are still to come."""
        self.socket.shutdown(socket.SHUT_WR)

    def receive(self) -> bytes | None:
        """Return the bytes that have arrived, which under TLS may be none yet, or None at the end."""
        data = self.socket.recv(CHUNK_BYTES)
        if not self._has_received and _WANTS_TLS.match(data):
            raise ClientError("that port needs TLS: add --tls")
        if not self._has_received and not data:  # The server always speaks first.
            raise ConnectionError("it closed before a word was said")
        self._has_received = True
        return data or None

    def connection_lost_error(self, error: OSError) -> NetworkError:
        """Return the error for a lost connection, blaming neither the network nor the server."""
        advice = "" if self._has_received else ". If that port uses TLS, add --tls."
        return NetworkError(f"lost the connection: {describe_error(error)}{advice}")


class TlsSocket(SocketToServer):
    """A TLS connection to the server.

    It runs over memory buffers, because an SSLSocket can neither half-close nor serve two threads.
    """

    def __init__(self, connection: socket.socket, context: ssl.SSLContext, host: str) -> None:
        super().__init__(connection)
        self._has_received = True
        self._incoming, self._outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
        self._lock = threading.Lock()
        self._tls = context.wrap_bio(self._incoming, self._outgoing, server_hostname=host)
        self._shake_hands()

    def send(self, data: bytes) -> None:
        with self._lock:
            self._tls.write(data)
            records = self._outgoing.read()
        super().send(records)

    def shut_down_sending(self) -> None:
        with self._lock:
            with suppress(ssl.SSLWantReadError):  # `unwrap` would wait for the server to close as well.
                self._tls.unwrap()
            records = self._outgoing.read()
        super().send(records)
        super().shut_down_sending()

    def receive(self) -> bytes | None:
        records = super().receive()
        if records is None:
            return None
        data = b""
        with self._lock, suppress(ssl.SSLWantReadError, ssl.SSLZeroReturnError):
            self._incoming.write(records)
            while chunk := self._tls.read(CHUNK_BYTES):
                data += chunk
        return data

    def _shake_hands(self) -> None:
        while True:
            try:
                self._tls.do_handshake()
            except ssl.SSLWantReadError:
                super().send(self._outgoing.read())
                # A byte at a time, so that a greeting stays in the socket, where `select` can see it.
                if not (byte := self.socket.recv(1)):
                    raise ConnectionError("it closed during the TLS handshake") from None
                self._incoming.write(byte)
            else:
                return super().send(self._outgoing.read())
