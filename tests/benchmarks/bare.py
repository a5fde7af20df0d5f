"""The yardstick for `crowd` and `moves`: what asyncio costs by itself.

It answers each read with one of two ready-made `marks` fields, in turn. It parses nothing and plays no game.
"""

import asyncio
import socket
import subprocess
import sys
from contextlib import contextmanager

from tests.support.process import ROOT

from .clients import MARKS_PROMPT, MINES_PROMPT

_RULE = "—│—————————│\n"
_ROWS = "".join(f"{y}│.........│\n" for y in range(1, 10))
_UNMARKED = f"\n │123456789│\n{_RULE}{_ROWS}{_RULE}".encode() + MARKS_PROMPT
_FIELDS = (_UNMARKED, _UNMARKED.replace(b".", b"*", 1))
_INBOX = memoryview(bytearray(4096))


class Bare(asyncio.BufferedProtocol):
    __slots__ = ("_marked", "_transport")

    def connection_made(self, transport):
        self._transport, self._marked = transport, True
        transport.write(MINES_PROMPT)

    def get_buffer(self, sizehint):
        return _INBOX

    def buffer_updated(self, nbytes):
        self._marked = not self._marked
        self._transport.write(_FIELDS[self._marked])


@contextmanager
def bare_server():
    """Yields its process id and its port."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        with subprocess.Popen([sys.executable, "-m", __name__], cwd=ROOT, stdin=listener) as process:
            try:
                yield process.pid, listener.getsockname()[1]
            finally:
                process.kill()


async def _serve():
    listener = socket.socket(fileno=sys.stdin.fileno())
    server = await asyncio.get_running_loop().create_server(Bare, sock=listener)
    await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(_serve())
