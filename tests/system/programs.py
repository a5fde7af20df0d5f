"""Command lines for the programs that the tests run. A test skips if its program is not installed."""

import os
import shutil
import subprocess
import sys

import pytest

from ..support.process import ROOT, clean_environment
from ..support.sockets import TIMEOUT_SECONDS

SERVER = [sys.executable, "-m", "server"]


def installed(program, package):
    found = shutil.which(program) or shutil.which(program, path="/usr/sbin")
    return found or pytest.skip(f"{program} is not installed (Debian's {package} has it)")


def netcat(port):
    return [installed("nc.openbsd", "netcat-openbsd"), *_address(port)]


def telnet(port):
    return [installed("inetutils-telnet", "inetutils-telnet"), *_address(port)]


def busybox_telnet(port):
    return [installed("busybox", "busybox"), "telnet", *_address(port)]


def bundled_client(port):
    return [sys.executable, "-m", "client", *_address(port)]


def refusal_to_start(*flags, **variables):
    """Run a server that must fail with a single line, and return that line."""
    # As variables, so that a test can override them, and a server that does start stays on loopback.
    defaults = {"MINESWEEPER_HOST": "127.0.0.1", "MINESWEEPER_PORT": "0", "MINESWEEPER_DATA": ":memory:"}
    finished = subprocess.run(
        [*SERVER, *map(os.fspath, flags)],
        cwd=ROOT,
        env=clean_environment(**defaults | variables),
        capture_output=True,
        text=True,
        timeout=TIMEOUT_SECONDS,
    )
    assert finished.returncode > 0
    assert finished.stdout == ""
    assert len(finished.stderr.splitlines()) == 1, finished.stderr
    return finished.stderr


def _address(port):
    return ["127.0.0.1", str(port)]
