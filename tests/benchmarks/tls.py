"""The memory that TLS adds to a player.

The same crowd connects to a fresh server's plain port, and to another's TLS port. Each reads the help and
opens an Expert board, so that the buffers have held a long reply. The figure is the difference between the
rises of the two servers' resident sizes, to their peaks. It is TLS 1.3, with a P-256 key.
"""

from contextlib import ExitStack
from tempfile import TemporaryDirectory

from tests.gateway.certificates import make_credentials
from tests.support.process import ServerProcess

from .clients import PROMPT, Client
from .figures import KIB, verdict
from .usage import MemoryMeter

PLAYERS = 1_000

MOST_KIB_ADDED = 40


def kib_a_player(credentials, port):
    trust = credentials.trust()
    with ServerProcess("--port", f"0={port}", *credentials.flags) as server, ExitStack() as stack:
        memory = MemoryMeter(server.process.pid)
        for _ in range(PLAYERS):
            player = stack.enter_context(Client(server.ports[port]))
            if port.endswith("+tls"):
                player.socket = trust.wrap_socket(player.socket, server_hostname="localhost")
            player.until(PROMPT)
            player.ask("help")
            player.ask("play expert random")
            assert b"Mines left" in player.ask("h15")
        return memory.growth() / PLAYERS / KIB


def main():
    print(
        f"Memory with {PLAYERS:,} playing Expert in lines (target: TLS adds under {MOST_KIB_ADDED} KiB each)"
    )
    with TemporaryDirectory() as folder:
        credentials = make_credentials(folder)
        plain, secure = (kib_a_player(credentials, port) for port in ("lobby", "lobby+tls"))
    added = secure - plain
    print(f"  {plain:.1f} KiB plain, and {added:.1f} more under TLS{verdict(added, MOST_KIB_ADDED)}")
