"""The web and TLS ports: what TLS adds to a player (tls.py), and how long one waits while others are greedy.

The second is measured as in bystander.py. Each load lasts for a few seconds, against a fresh server.
"""

import select
import ssl
import time
from contextlib import suppress
from random import Random
from tempfile import TemporaryDirectory

from tests.gateway.certificates import make_credentials
from tests.gateway.web import BINARY, PING, UPGRADE, masked, request
from tests.support.process import ServerProcess

from . import tls
from .apart import Apart
from .bystander import LONGEST_PAUSE_SECONDS
from .clients import Client, Marker, Pipe, Poller
from .figures import spread

FLOODERS, STALLED, IN_A_BURST = 10, 1_000, 100
LOAD_SECONDS = 3


def until_the_end():
    deadline = time.monotonic() + LOAD_SECONDS
    while time.monotonic() < deadline:
        yield


def client_hello():
    outgoing = ssl.MemoryBIO()
    with suppress(ssl.SSLWantReadError):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.wrap_bio(ssl.MemoryBIO(), outgoing, server_hostname="localhost").do_handshake()
    return outgoing.read()


def sending(port, data, count):
    clients = [Client(port) for _ in range(count)]
    for client in clients:
        client.socket.sendall(data)
    return clients


def stalling(port, data):
    held = sending(port, data, STALLED)
    yield
    time.sleep(LOAD_SECONDS)
    yield len(held)


def bursting(port, data):
    yield
    for _ in until_the_end():
        for client in sending(port, data, IN_A_BURST):
            with client:
                client.receive()
    yield


def framing(port, frame):
    flooders = sending(port, request("/ws", UPGRADE), FLOODERS)
    pipes = {flooder: Pipe(flooder, frame) for flooder in flooders}
    poller = Poller(flooders, select.EPOLLIN | select.EPOLLOUT)
    yield
    for _ in until_the_end():
        for flooder, events in poller.ready(0.1):
            if events & select.EPOLLIN:
                flooder.receive()
            if events & select.EPOLLOUT:
                pipes[flooder].write()
    yield


def report(credentials, name, routine, port, data):
    random, times = Random(name), []
    with (
        ServerProcess("--port", f"0,0={port}", *credentials.flags) as server,
        Marker(server.ports["marks"]) as bystander,
        Apart(routine, server.ports[port], data) as greedy,
    ):
        greedy.step().result()
        load = greedy.step()
        while not load.done():
            time.sleep(random.uniform(0, LONGEST_PAUSE_SECONDS))
            bystander.move()
            times.append(bystander.await_reply())
        load.result()
    print(f"  {name:34} {spread(times)}")


def main():
    tls.main()
    print("A bystander's reply time, beside")
    hello = client_hello()
    with TemporaryDirectory() as folder:
        credentials = make_credentials(folder)
        for case in (
            (f"{STALLED:,} half-sent requests", stalling, "web", b"GET / HT"),
            (f"{STALLED:,} stalled handshakes", stalling, "lobby+tls", hello),
            (f"bursts of {IN_A_BURST} requests", bursting, "web", request("/")),
            (f"bursts of {IN_A_BURST} handshakes", bursting, "lobby+tls", hello),
            (f"{FLOODERS} that pipe empty messages", framing, "web", masked(BINARY)),
            (f"{FLOODERS} that pipe pings", framing, "web", masked(PING)),
        ):
            report(credentials, *case)
