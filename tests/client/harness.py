"""The three things around a client under test: its process, its server and its terminal."""

import fcntl
import json
import os
import pty
import select
import socket
import struct
import termios

TIMEOUT = 10  # Reached only by a failing test.

# Spelled out rather than imported from the client, so that a wrong constant there fails a test.
OFFER = b"\xff\xfb\x01\xff\xfb\x03\xff\xfd\x1f"  # WILL ECHO, WILL SGA, DO NAWS
REFUSAL = b"\xff\xfe\x01\xff\xfe\x03\xff\xfc\x1f"  # DONT ECHO, DONT SGA, WONT NAWS

ASK, AGREE, DECLINE = b"\xff\xfdM", b"\xff\xfbM", b"\xff\xfcM"  # DO, WILL and WONT the private channel

# Only a process's controlling terminal turns Ctrl-C, a resize and a hang-up into signals.
CONTROL_THE_TERMINAL = "import fcntl, termios; fcntl.ioctl(0, termios.TIOCSCTTY, 0)\n"

# Python to run before the client starts, which takes away what Windows does not have.
LIKE_WINDOWS = """
import signal, sys
sys.modules["termios"] = sys.modules["tty"] = sys.modules["fcntl"] = None
del signal.SIGWINCH, signal.SIGHUP, signal.SIGQUIT
"""


def read_until(descriptor, ending):
    """Return what arrives up to and including `ending`, and leave the rest unread."""
    received = b""
    while not received.endswith(ending):
        assert select.select([descriptor], [], [], TIMEOUT)[0], f"no {ending!r} after {received!r}"
        byte = os.read(descriptor, 1)
        assert byte, f"closed with no {ending!r} after {received!r}"
        received += byte
    return received


def complaint(process):
    """Wait for the client to fail with a single line on stderr, and return that line."""
    assert process.wait(TIMEOUT) != 0
    (line,) = process.stderr.read().decode().splitlines()
    return line


def assert_quiet_exit(process, status=0):
    assert (process.wait(TIMEOUT), process.stderr.read()) == (status, b"")


class MockServer:
    """A loopback listener and its one connection. The test says what it sends, step by step."""

    def __init__(self):
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.listener.settimeout(TIMEOUT)
        self.address = ["127.0.0.1", str(self.listener.getsockname()[1])]
        self.connection = None

    def accept(self):
        self.connection, _ = self.listener.accept()
        self.connection.settimeout(TIMEOUT)

    def send(self, data):
        self.connection.sendall(data)

    def expect(self, data):
        assert read_until(self.connection.fileno(), data) == data

    def read_client_options(self):
        self.expect(ASK + b"\xff\xfaM")
        options = json.loads(read_until(self.connection.fileno(), b"\xff\xf0")[:-2])
        assert options.pop("stream") and options.pop("dial") > 0  # Every dial has these two.
        return options

    def tell(self, **facts):
        self.send(b"\xff\xfaM" + json.dumps(facts).encode() + b"\xff\xf0")

    def read_to_end(self):
        with self.connection.makefile("rb") as stream:
            return stream.read()

    def close(self):
        self.listener.close()
        if self.connection:
            self.connection.close()

    def reset(self):
        self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        self.connection.close()


class PseudoTerminal:
    """The client gets `device`. The test types and watches at the other end."""

    def __init__(self):
        self.player_end, self.device = pty.openpty()
        self.resize(80, 24)
        self._original_settings = termios.tcgetattr(self.device)

    def type(self, keys):
        os.write(self.player_end, keys)

    def read_until(self, ending):
        return read_until(self.player_end, ending)

    def read_rest(self):
        os.write(self.device, b"<end>")
        return self.read_until(b"<end>").removesuffix(b"<end>")

    def resize(self, columns, rows):
        fcntl.ioctl(self.device, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    def has_original_settings(self):
        return termios.tcgetattr(self.device) == self._original_settings

    def is_raw(self):
        return not termios.tcgetattr(self.device)[3] & termios.ISIG

    def hang_up(self):
        """Close the window."""
        os.close(self.player_end)
        self.player_end = None

    def close(self):
        os.close(self.device)
        if self.player_end is not None:
            self.hang_up()
