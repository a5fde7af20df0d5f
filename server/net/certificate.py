"""The server's certificate and its private key."""

import ssl
from typing import NoReturn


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
