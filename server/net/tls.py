"""TLS as a layer over a socket.

asyncio's own cannot half-close, which loses the replies to piped input. It also cannot start from bytes that
were read with a PROXY header, and keeps a 256 KiB buffer for each connection.
"""

import asyncio
import ssl
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

from .layer import Layer
from .scheduling import Scheduler


class CertificateError(Exception):
    """One line for the operator."""


class Certificate:
    """Each new connection takes `context`, so a reload disturbs none that is open."""

    def __init__(self, chain_file: str, key_file: str) -> None:
        self._chain_file, self._key_file = chain_file, key_file
        self.context = self._load()

    def reload(self) -> None:
        """Raises CertificateError, and then keeps what it had."""
        self.context = self._load()

    def _load(self) -> ssl.SSLContext:
        chain, key = self._chain_file, self._key_file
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
        """Otherwise OpenSSL would ask on the terminal, and stop the server until it was answered."""
        raise CertificateError(f"the private key {self._key_file} has a passphrase, which must be removed")


def _require_pem(path: str, what: str) -> None:
    """OpenSSL's own errors do not say which of the two files is at fault."""
    try:
        with open(path, "rb") as file:
            text = file.read(1 << 20)
    except OSError as error:
        raise CertificateError(f"cannot read the {what} {path}: {error.strerror}") from None
    if f"{what.upper()}-----".encode() not in text:
        raise CertificateError(f"{path} holds no {what} in PEM format")


HANDSHAKE_RECORD = b"\x16"  # the first byte that a TLS client sends
_RECORD_BYTES = 4096  # a MemoryBIO never shrinks, so it is given little at a time


class TlsLayer(Layer):
    """Calls `on_secured` after the handshake. Until then the protocol reads nothing, and cannot write."""

    __slots__ = ("_address", "_incoming", "_on_secured", "_outgoing", "_tls", "_writable")

    def __init__(
        self,
        below: asyncio.Transport,
        input_scheduler: Scheduler,
        address: str,
        context: ssl.SSLContext,
        on_secured: Callable[[], None],
    ) -> None:
        super().__init__(below, input_scheduler)
        self._address = address
        self._incoming, self._outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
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
        """A handshake costs as much as a hundred moves. Players go first, and addresses take turns."""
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
            self._flush()
            return
        except ssl.SSLError:
            self._writable = False
            self._flush()  # an alert, from which the client can name the cause
            self._below.close()
            return
        self._flush()
        if on_secured := self._on_secured:
            self._on_secured, self._writable = None, True
            on_secured()
        self._deliver(plain)
        if ended:
            self._end_input()

    def _decrypt(self) -> tuple[bytes, bool]:
        """The text of every whole record, and whether the client has said that no more will come."""
        plain = b""
        try:
            while self._incoming.pending or self._tls.pending():
                if not (part := self._tls.read(_RECORD_BYTES)):
                    return plain, True
                plain += part
        except ssl.SSLWantReadError:
            pass
        except ssl.SSLZeroReturnError:  # the same notice, once ours has been sent
            return plain, True
        return plain, False

    def _flush(self) -> None:
        if self._outgoing.pending and not self.is_closing():
            with suppress(RuntimeError):  # after write_eof
                self._below.write(self._outgoing.read())

    def _notify_close(self) -> None:
        """Without this, a client cannot tell a goodbye from a connection that was cut."""
        if self._writable:
            self._writable = False
            with suppress(ssl.SSLError):  # it wants the client's own notice, which is not waited for
                self._tls.unwrap()
            self._flush()
