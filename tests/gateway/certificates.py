"""Certificates for loopback, made by the openssl command."""

import shutil
import ssl
import subprocess
from pathlib import Path
from typing import NamedTuple

import pytest


class Credentials(NamedTuple):
    chain: Path
    key: Path

    @property
    def flags(self):
        return "--tls-cert", str(self.chain), "--tls-key", str(self.key)

    def trust(self):
        """A client's context that accepts this certificate alone."""
        return ssl.create_default_context(cafile=self.chain)


def make_credentials(folder, name="server", protection=("-nodes",)):
    openssl = shutil.which("openssl") or pytest.skip("openssl is not installed")
    made = Credentials(Path(folder, f"{name}.pem"), Path(folder, f"{name}.key"))
    command = [openssl, "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", *protection]
    command += ["-subj", f"/CN={name}", "-addext", "subjectAltName=DNS:localhost,IP:127.0.0.1"]
    subprocess.run([*command, "-out", made.chain, "-keyout", made.key], check=True, capture_output=True)
    return made
