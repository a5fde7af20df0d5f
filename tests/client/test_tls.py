"""The client under TLS, and what it says when TLS is the trouble."""

import ssl
import subprocess
from contextlib import suppress

import pytest

from ..gateway.certificates import make_credentials
from .harness import assert_quiet_exit, complaint


@pytest.fixture(scope="module")
def credentials(tmp_path_factory):
    return make_credentials(tmp_path_factory.mktemp("tls"))


def secure(server, credentials):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(credentials.chain, credentials.key)
    server.connection = context.wrap_socket(server.connection, server_side=True, suppress_ragged_eofs=False)


def test_replies_still_come_after_piped_input_has_ended(connect, server, credentials):
    client = connect("--ca", credentials.chain)
    secure(server, credentials)
    moves = b"look\n" * 10_000
    client.stdin.write(moves)
    client.stdin.close()
    assert server.read_to_end() == moves
    server.send(moves)
    server.connection.unwrap().close()
    assert_quiet_exit(client)
    assert client.stdout.read() == moves


def test_a_certificate_that_is_not_trusted_is_named(connect, server, credentials):
    client = connect("--tls")
    with suppress(OSError):
        secure(server, credentials)
    said = complaint(client)
    assert "cannot trust the certificate" in said and "--ca" in said


def test_a_certificate_for_another_host_is_refused(launch, server, credentials):
    alias = "import socket; f = socket.getaddrinfo; socket.getaddrinfo = lambda _, *a: f('127.0.0.1', *a)"
    client = launch("other.invalid", server.address[1], "--ca", credentials.chain, prelude=alias)
    server.accept()
    with suppress(OSError):
        secure(server, credentials)
    assert "mismatch" in complaint(client)


def test_tls_to_a_plain_port(connect, server):
    client = connect("--tls")
    server.send(b"How many mines do you want on the field? ")
    assert "leave out --tls" in complaint(client)


@pytest.mark.parametrize("answer", [b"", b"\x15\x03\x01\x00\x02\x02\x46", b"Use --tls.\r\n"], ids=range(3))
def test_a_tls_port_without_the_flag(connect, server, answer):
    client = connect(stdin=subprocess.DEVNULL)
    server.send(answer)
    server.close()
    assert "add --tls" in complaint(client)


@pytest.mark.parametrize(("file", "cause"), [("missing.pem", "cannot read"), ("README.md", "no PEM")])
def test_a_bad_ca_file(launch, server, file, cause):
    assert cause in complaint(launch(*server.address, "--ca", file))
