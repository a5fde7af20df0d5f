"""TLS: the server's certificate, and the layer that encrypts a socket with it.

asyncio's own TLS cannot half-close, which loses the replies to piped input. It also cannot start from bytes
that were read with a PROXY header, and keeps a 256 KiB buffer for each connection.
"""

import asyncio
import ssl
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

from .layer import Layer
from .scheduling import TimeSliceScheduler

HANDSHAKE_RECORD = b"\x16"  # This is the first byte that a TLS client sends.
_RECORD_BYTES = 4096  # A MemoryBIO never shrinks, so it is given little at a time.


class CertificateError(Exception):
    """The TLS certificate or its key cannot be loaded. The message is one line for the operator."""


class Certificate:
    """The server's TLS certificate and private key, loaded into an SSLContext that can be reloaded.

    Each new connection takes the current `context`, so a reload disturbs none that is open.
    """

    def __init__(self, chain_file: str, key_file: str) -> None:
        self._chain_file = chain_file
        self._key_file = key_file
        self.context = self._load()

    def reload(self) -> None:
        """Read the files again. Raises CertificateError, and then keeps the old certificate."""
        self.context = self._load()

    def _load(self) -> ssl.SSLContext:
        chain = self._chain_file
        key = self._key_file
        _require_pem(chain, "certificate")
        _require_pem(key, "private key")
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.minimum_version = ssl.TLSVersion.TLSv1_2
        context.options |= ssl.OP_NO_RENEGOTIATION
        try:
            context.load_cert_chain(chain, key, self._refuse_passphrase)
        except OSError as error:
            reason = getattr(error, "reason", None) or "a file is damaged"
            if "MISMATCH" in reason or reason == "NO_CERTIFICATE_ASSIGNED":
                raise CertificateError(f"the key {key} does not belong to the certificate {chain}") from None
            cause = reason.lower().replace("_", " ")
            raise CertificateError(f"cannot use the certificate {chain} and the key {key}: {cause}") from None
        return context

    def _refuse_passphrase(self) -> NoReturn:
        """Raise, because OpenSSL would otherwise block the server to ask for the passphrase."""
        raise CertificateError(f"the private key {self._key_file} has a passphrase, which must be removed")


def _require_pem(path: str, what: str) -> None:
    """Check that a file holds PEM, since OpenSSL's errors do not say which file is at fault."""
    try:
        with open(path, "rb") as file:
            text = file.read(1 << 20)
    except OSError as error:
        raise CertificateError(f"cannot read the {what} {path}: {error.strerror}") from None
    if f"{what.upper()}-----".encode() not in text:
        raise CertificateError(f"{path} holds no {what} in PEM format")


class TlsLayer(Layer):
    """The layer that does the server's side of a TLS handshake, and then encrypts and decrypts.

    It calls `on_secured` after the handshake. Until then the protocol above reads nothing, and cannot write.
    """

    __slots__ = ("_address", "_incoming", "_on_secured", "_outgoing", "_tls", "_writable")

    def __init__(
        self,
        below: asyncio.Transport,
        input_scheduler: TimeSliceScheduler,
        address: str,
        context: ssl.SSLContext,
        on_secured: Callable[[], None],
    ) -> None:
        super().__init__(below, input_scheduler)
        self._address = address
        self._incoming = ssl.MemoryBIO()
        self._outgoing = ssl.MemoryBIO()
        self._tls = context.wrap_bio(self._incoming, self._outgoing, server_side=True)
        self._on_secured: Callable[[], None] | None = on_secured
        self._writable = False

    def write(self, data: bytes | bytearray | memoryview) -> None:
        if not (data and self._writable):
            return
        records = []
        for start in range(0, len(data), _RECORD_BYTES):
            self._tls.write(data[start : start + _RECORD_BYTES])
            records.append(self._outgoing.read())
        self._below.write(b"".join(records))

    def write_eof(self) -> None:
        self._notify_close()
        self._below.write_eof()

    def close(self) -> None:
        self._notify_close()
        self._below.close()

    def _must_queue(self) -> bool:
        return bool(self._on_secured) or super()._must_queue()

    def _queue(self, turn: Callable[[], None]) -> None:
        """Queue a turn. A handshake costs as much as a hundred moves, so it goes in the background."""
        if self._on_secured:
            self._scheduler.add(turn, self._address, background=True)
        else:
            super()._queue(turn)

    def _decode(self, data: bytes) -> None:
        self._incoming.write(data)
        try:
            if self._on_secured:
                self._tls.do_handshake()
            plain, ended = self._decrypt()
        except ssl.SSLWantReadError:
            self._send_records()
            return
        except ssl.SSLError:
            self._writable = False
            self._send_records()  # This sends an alert, from which the client can name the cause.
            self._below.close()
            return
        self._send_records()
        if on_secured := self._on_secured:
            self._on_secured = None
            self._writable = True
            on_secured()
        self._deliver(plain)
        if ended:
            self._end_input()

    def _decrypt(self) -> tuple[bytes, bool]:
        """Return the plain text of every whole record, and whether the client has ended its input."""
        plain = b""
        try:
            while self._incoming.pending or self._tls.pending():
                if not (part := self._tls.read(_RECORD_BYTES)):
                    return plain, True
                plain += part
        except ssl.SSLWantReadError:
            pass
        except ssl.SSLZeroReturnError:  # The client's notice comes this way once ours has been sent.
            return plain, True
        return plain, False

    def _send_records(self) -> None:
        if self._outgoing.pending and not self.is_closing():
            with suppress(RuntimeError):  # The transport raises this after `write_eof`.
                self._below.write(self._outgoing.read())

    def _notify_close(self) -> None:
        """Send close_notify, without which a client cannot tell a goodbye from a cut connection."""
        if self._writable:
            self._writable = False
            with suppress(ssl.SSLError):  # `unwrap` wants the client's own notice, which is not waited for.
                self._tls.unwrap()
            self._send_records()
