"""Play Minesweeper on a server: type at a terminal, or pipe in a file of moves."""

from __future__ import annotations

import argparse
import os
import re
import signal
import sys

if not __package__:  # Run as a file, a folder or a zip: stand in for the package, so that imports work.
    globals().update(__package__="__main__", __spec__=None, __path__=[os.path.dirname(__file__)])

from .errors import PROGRAM, ClientError
from .interactive import InteractiveClient
from .key_store import KeyStore
from .link import ServerAddress, make_tls_context
from .relay import PipeRelay
from .terminal import Terminal, is_interactive

__version__ = "1.2.0"


def parse_arguments() -> argparse.Namespace:
    """Read and check the command line."""
    parser = argparse.ArgumentParser(prog=PROGRAM, description=__doc__)
    parser.add_argument("host", metavar="HOST", nargs="?", default="localhost", help="default: localhost")
    parser.add_argument("port", metavar="PORT", nargs="?", default="4000", help="default: 4000")
    parser.add_argument("--screen", action="store_true", help="start in full screen, with keys and mouse")
    parser.add_argument("--guest", action="store_true", help="neither use nor store a remembered key")
    parser.add_argument("--tls", action="store_true", help="encrypt, and verify the server's certificate")
    parser.add_argument("--ca", metavar="FILE", help="trust this private certificate; implies --tls")
    parser.add_argument("--version", action="version", version=f"{PROGRAM} {__version__}")
    arguments = parser.parse_intermixed_args()
    if not (re.fullmatch("[0-9]{1,5}", arguments.port) and 1 <= int(arguments.port) <= 65535):
        raise ClientError(f"the port must be a number from 1 to 65535, not {arguments.port!r}")
    if arguments.screen and not is_interactive():
        raise ClientError(
            "--screen needs a Unix terminal for input and output; leave it out to play line by line"
        )
    return arguments


def play(arguments: argparse.Namespace) -> None:
    """Connect and play: interactively at a terminal, or as a plain relay when piped."""
    if sys.stdin is None or sys.stdout is None:  # The socket would take the free descriptor.
        raise ClientError("standard input and output must be open")
    tls = make_tls_context(arguments.ca) if arguments.tls or arguments.ca is not None else None
    address = ServerAddress(arguments.host, int(arguments.port), tls)
    terminal = Terminal()
    try:
        if is_interactive():
            key_store = KeyStore(None if arguments.guest else address.key_file_name)
            InteractiveClient(address, terminal, key_store).run(arguments.screen)
        else:
            PipeRelay(address.connect(), terminal).run()
    finally:
        terminal.restore()


def main() -> None:
    """Run the client, and exit with one line on stderr if it fails."""
    # Leaving by SystemExit prints no traceback, and passes through each `finally`.
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda number, _: sys.exit(128 + number))
    try:
        play(parse_arguments())
    except ClientError as error:
        sys.exit(f"{PROGRAM}: {error}")


if __name__ == "__main__":
    main()
