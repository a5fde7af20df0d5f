"""Plain blocking clients, which cost the machine less than asyncio's would."""

import json
import re
import select
import socket
import struct
import time
from contextlib import suppress

TIMEOUT_SECONDS = 30
READ_BYTES, PIPED_BYTES = 65536, 16384
PROMPT = b"\n> "
MINES_PROMPT = b"How many mines do you want on the field? "
MARKS_PROMPT = b"Set/delete mines marks (x and y coordinates): "

_MARKS_ROW = re.compile(r"([1-9])│(.{9})│")


class Client:
    def __init__(self, port, receive_buffer=None, source=None):
        self.socket = socket.socket()
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        # Closing resets the connection, so that thousands do not linger in TIME_WAIT.
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        # The kernel's timeout, because Python's own adds a poll to every read and write.
        for timeout in (socket.SO_RCVTIMEO, socket.SO_SNDTIMEO):
            self.socket.setsockopt(socket.SOL_SOCKET, timeout, struct.pack("ll", TIMEOUT_SECONDS, 0))
        if receive_buffer:
            self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_buffer)
        if source:
            self.socket.bind((source, 0))
        self.socket.connect(("127.0.0.1", port))
        self._unread = b""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.socket.close()

    def send(self, line):
        self.socket.sendall(line.encode() + b"\n")

    def receive(self):
        data = self.socket.recv(READ_BYTES)
        assert data, "the server closed a connection"
        return data

    def until(self, ending):
        while ending not in self._unread:
            self._unread += self.receive()
        text, _, self._unread = self._unread.partition(ending)
        return text + ending

    def ask(self, line, ending=PROMPT):
        self.send(line)
        return self.until(ending)

    def reply(self):
        """The next JSON reply. Whatever comes before it is skipped."""
        while b'"ok":' not in (line := self.until(b"\n")):
            pass
        return json.loads(line)

    def game(self):
        """The game as JSON has it. The client stays in that mode."""
        self.send("json")
        return self.reply()["game"]


class Bot(Client):
    """A client of the lobby port, in JSON mode."""

    def __init__(self, port, **options):
        super().__init__(port, **options)
        self.until(PROMPT)
        self.must("json")

    def request(self, line):
        self.send(line)
        return self.reply()

    def must(self, line):
        reply = self.request(line)
        assert reply["ok"], reply["text"]
        return reply


class Marker(Client):
    """Plays `marks` with 10 mines for ever, by marking and unmarking one cell. Checks every byte."""

    def __init__(self, port):
        super().__init__(port)
        self.until(MINES_PROMPT)
        unmarked = self.ask("10", ending=MARKS_PROMPT)
        y, row = next((y, row) for y, row in _MARKS_ROW.findall(unmarked.decode()) if "." in row)
        self._move = f"{row.index('.') + 1} {y}\n".encode()
        self._expected, self._expected_next = unmarked, unmarked.replace(b".", b"*", 1)

    def move(self):
        self._expected, self._expected_next = self._expected_next, self._expected
        self._moved_at = time.perf_counter()
        self.socket.send(self._move)

    def await_reply(self):
        """Returns the seconds since the move."""
        reply = self.receive()
        while reply != self._expected:
            assert self._expected.startswith(reply), f"a wrong reply: {reply.decode()}"
            reply += self.receive()
        return time.perf_counter() - self._moved_at


class Pipe:
    """Sends the same bytes over and over, without waiting for answers."""

    def __init__(self, client, repeated):
        self._socket, self._batch, self._unsent = (
            client.socket,
            repeated * (PIPED_BYTES // len(repeated)),
            b"",
        )

    def write(self):
        """As much as fits at once."""
        self._unsent = self._unsent or self._batch
        with suppress(BlockingIOError):
            self._unsent = self._unsent[self._socket.send(self._unsent, socket.MSG_DONTWAIT) :]


class Poller:
    """Waits on many clients at once."""

    def __init__(self, clients, events=select.EPOLLIN):
        self._clients = {client.socket.fileno(): client for client in clients}
        self._epoll = select.epoll()
        for descriptor in self._clients:
            self._epoll.register(descriptor, events)

    def ready(self, seconds):
        """Each ready client, with its epoll events."""
        clients = self._clients
        return [(clients[descriptor], events) for descriptor, events in self._epoll.poll(max(seconds, 0))]

    def discard(self, seconds=0):
        """Reads and forgets, until nothing has come for so long."""
        while ready := self.ready(seconds):
            for client, _ in ready:
                client.receive()
