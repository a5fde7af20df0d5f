"""A slow and unreliable link to a server on loopback, which runs on a thread of its own."""

import asyncio
import random
import threading
from contextlib import suppress


class Relay:
    """Forwards `port` to the server's. Opening a connection takes a round trip, as TCP's handshake does.

    Each piece of data takes half a round trip, and up to `jitter` seconds more. Use it as a context manager.
    """

    def __init__(self, server_port, round_trip=0.0, jitter=0.0, seed=0):
        self.round_trip = round_trip
        self.connections = 0
        self._server_port = server_port
        self._jitter = jitter
        self._random = random.Random(seed)
        self._links = set()
        self._is_up = asyncio.Event()
        self._is_up.set()
        self._closed = asyncio.Event()
        started = threading.Event()
        self._thread = threading.Thread(target=asyncio.run, args=(self._serve(started),), daemon=True)
        self._thread.start()
        started.wait()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._loop.call_soon_threadsafe(self._closed.set)
        self._thread.join()

    # Each fault lasts until `mend`, and new connections wait until then too.

    def stall(self):
        """Hold all data, and lose none."""
        self._break(lambda link: None)

    def cut(self):
        """Close every connection, so that both ends know."""
        self._break(_Link.abort)

    def lose(self):
        """Discard all that the present connections carry, for good and in silence."""
        self._break(lambda link: link.silenced.update(link.writers))

    def deafen(self):
        """Discard the server's answers on the present connections, while the player's input still arrives."""
        self._break(lambda link: link.silenced.add(link.writers[0]), holds_data=False)

    def mend(self):
        self._call(self._is_up.set)

    def _break(self, harm, holds_data=True):
        def apply():
            self._is_up.clear()
            for link in self._links:
                if (
                    not link.is_used
                ):  # A browser opens spare connections, and would wait minutes on a dead one.
                    continue
                link.can_stall = link.can_stall and holds_data
                harm(link)

        self._call(apply)

    def _call(self, function):
        async def call():
            function()

        asyncio.run_coroutine_threadsafe(call(), self._loop).result()

    async def _serve(self, started):
        self._loop = asyncio.get_running_loop()
        listener = await asyncio.start_server(self._accept, "127.0.0.1", 0)
        self.port = listener.sockets[0].getsockname()[1]
        started.set()
        await self._closed.wait()
        listener.close()

    async def _accept(self, from_player, to_player):
        self.connections += 1
        link = _Link(to_player)
        try:
            with suppress(OSError, asyncio.CancelledError):
                await self._is_up.wait()
                await asyncio.sleep(self.round_trip)
                from_server, to_server = await asyncio.open_connection("127.0.0.1", self._server_port)
                link.writers.append(to_server)
                self._links.add(link)
                await asyncio.gather(
                    self._forward(link, from_player, to_server), self._forward(link, from_server, to_player)
                )
        finally:
            self._links.discard(link)
            for writer in link.writers:
                writer.close()

    async def _forward(self, link, reader, writer):
        """Carry one direction to its end. Each piece is delivered by a task that waits for the one before."""
        last = None
        data = True
        while data:
            try:
                data = await reader.read(1 << 16)
            except OSError:
                data = b""
            link.is_used = True
            last = asyncio.create_task(self._deliver(link, data, writer, last))
        await last

    async def _deliver(self, link, data, writer, earlier):
        await asyncio.sleep(self.round_trip / 2 + self._random.uniform(0, self._jitter))
        if earlier:
            await earlier
        if link.can_stall:
            await self._is_up.wait()
        if writer not in link.silenced and not writer.is_closing():
            with suppress(OSError):
                writer.write(data) if data else writer.write_eof()


class _Link:
    """One connection through the relay. The writer to the player comes first."""

    def __init__(self, to_player):
        self.writers = [to_player]
        self.silenced = set()
        self.can_stall = True
        self.is_used = False

    def abort(self):
        for writer in self.writers:
            writer.transport.abort()
