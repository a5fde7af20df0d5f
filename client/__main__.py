"""Play Minesweeper on a server: type at a terminal, or pipe in a file of moves.

The main thread shows what the server sends. A second thread reads stdin, because Windows cannot
select on it. A third does all the sending, so that a full socket never stops us reading replies.
"""

from __future__ import annotations  # so that the file also runs on the Python 3.9 of macOS

import argparse
import codecs
import os
import queue
import re
import select
import signal
import socket
import struct
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, BinaryIO, NoReturn

try:
    import termios
    import tty

    HAS_RAW_MODE = True
except ImportError:  # Windows, which plays in line mode only.
    HAS_RAW_MODE = False

__version__ = "1.0.0"

PROGRAM = "minesweeper-client"
STDIN, STDOUT = 0, 1
CHUNK_BYTES = 16384
CONNECT_SECONDS = 10
SIGNAL_CHECK_SECONDS = 0.25
BROKEN_PIPE_STATUS = 141  # What a shell reports for any other program whose reader has left.

# Telnet (RFC 854), and the options of full screen: echo, suppress go-ahead, and window size.
IAC, DONT, DO, WONT, WILL, SB, SE = b"\xff", b"\xfe", b"\xfd", b"\xfc", b"\xfb", b"\xfa", b"\xf0"
ECHO, SGA, NAWS = b"\x01", b"\x03", b"\x1f"
# Matches only what is complete, so a command split across reads waits for its other half.
TELNET_TOKEN = re.compile(
    rb"""  (?P<text> [^\xff]+ )
         | \xff (?P<verb> [\xfb-\xfe] ) (?P<option> . )
         | \xff\xfa (?: [^\xff] | \xff[^\xf0] )* \xff\xf0    # a subnegotiation
         | \xff [^\xfa-\xfe]                                 # any other command
    """,
    re.VERBOSE | re.DOTALL,
)

ALTERNATE_SCREEN, NORMAL_SCREEN = b"\x1b[?1049h", b"\x1b[?1049l"
# Plain attributes, no bracketed paste, no mouse reports, autowrap, a visible cursor.
RESET_TERMINAL = b"\x1b[0m\x1b[?2004l\x1b[?1006l\x1b[?1000l\x1b[?7h\x1b[?25h" + NORMAL_SCREEN


def fail(reason: str) -> NoReturn:
    sys.exit(f"{PROGRAM}: {reason}")


def escape(data: bytes) -> bytes:
    """Double each 0xFF, which alone would start a telnet command."""
    return data.replace(IAC, IAC + IAC)


def utf16_encoding(start: bytes) -> str | None:
    """Recognise UTF-16 by its byte-order mark, or by the zero half of most characters."""
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    for encoding, high_bytes in (("utf-16-le", start[1::2]), ("utf-16-be", start[::2])):
        if high_bytes.count(0) > max(1, len(high_bytes) // 2):
            return encoding
    return None


def read_keys(stdin: BinaryIO) -> Iterator[bytes]:
    """Yield what is typed at a Unix terminal."""
    # Wait in select, because a read begun in raw mode would ignore Ctrl-D once back in line mode.
    while select.select([stdin], [], []) and (keys := stdin.read(CHUNK_BYTES)):
        yield keys


def read_stream(stdin: BinaryIO) -> Iterator[bytes]:
    """Yield input as it arrives, unchanged unless it is UTF-16, as Windows tools often write."""
    chunk = stdin.read(CHUNK_BYTES)
    if chunk in (b"\xff", b"\xfe"):  # Perhaps half a byte-order mark.
        chunk += stdin.read(CHUNK_BYTES)
    encoding = utf16_encoding(chunk)
    decoder = codecs.getincrementaldecoder(encoding)("replace") if encoding else None
    while chunk:
        yield decoder.decode(chunk).encode() if decoder else chunk
        chunk = stdin.read(CHUNK_BYTES)
    if decoder:
        yield decoder.decode(b"", final=True).encode()


class Terminal:
    """The player's side. It remembers what was changed, so that `restore` can undo it."""

    def __init__(self, stdout: BinaryIO) -> None:
        self.can_go_raw = HAS_RAW_MODE and os.isatty(STDIN)
        self._stdout = stdout
        self._cooked_settings: list[Any] | None = None
        self._on_alternate_screen = False
        self._last_shown = b"\n"

    @property
    def is_raw(self) -> bool:
        return self._cooked_settings is not None

    def set_raw(self, raw: bool) -> None:
        if raw and self._cooked_settings is None:
            self._cooked_settings = termios.tcgetattr(STDIN)
            tty.setraw(STDIN, termios.TCSANOW)
        elif not raw and self._cooked_settings is not None:
            with suppress(termios.error):  # After a hang-up there is no terminal left.
                termios.tcsetattr(STDIN, termios.TCSANOW, self._cooked_settings)
            self._cooked_settings = None

    def show(self, text: bytes) -> None:
        # `screen raw` switches screens with no negotiation, so only the output tells us.
        recent = self._last_shown + text
        self._last_shown = recent[-len(ALTERNATE_SCREEN) :]
        if ALTERNATE_SCREEN in recent or NORMAL_SCREEN in recent:
            self._on_alternate_screen = recent.rfind(ALTERNATE_SCREEN) > recent.rfind(NORMAL_SCREEN)
        try:
            while text:
                text = text[self._stdout.write(text) :]
        except BrokenPipeError:
            sys.exit(BROKEN_PIPE_STATUS)
        except OSError as error:
            fail(f"cannot write the output: {error.strerror}")

    def restore(self) -> None:
        needs_reset = self.is_raw or self._on_alternate_screen
        self.set_raw(False)
        with suppress(OSError):
            if needs_reset:
                self._stdout.write(RESET_TERMINAL)
            if self._stdout.isatty() and not self._last_shown.endswith(b"\n"):
                self._stdout.write(b"\n")  # Or what comes next would follow the game's prompt.


class Relay:
    """Carries bytes both ways over one connection, and answers the server's telnet requests."""

    def __init__(self, server: socket.socket, terminal: Terminal) -> None:
        self._server = server
        self._terminal = terminal
        self._agreed: set[bytes] = set()
        # None ends the sending. Unlike Queue, a SimpleQueue is safe to use in a signal handler.
        self._outbox: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._sent = threading.Event()
        self._reset: ConnectionResetError | None = None

    def run(self, stdin: BinaryIO) -> None:
        """Return when the server closes the connection. Raise OSError if it is lost instead."""
        if hasattr(signal, "SIGWINCH"):
            signal.signal(signal.SIGWINCH, lambda *_: self._outbox.put(self._size_report()))
        sender = threading.Thread(target=self._send_outbox, daemon=True)
        sender.start()
        threading.Thread(target=self._forward_input, args=(stdin,), daemon=True).start()
        unfinished = b""
        while data := self._receive():
            unfinished = self._handle(unfinished + data)
        # A reset is reported only once. If the sender got it, it looked like a clean close here.
        self._outbox.put(None)
        with suppress(OSError):
            self._server.shutdown(socket.SHUT_RDWR)
        sender.join()
        if self._reset:
            raise self._reset
        if self._terminal.is_raw:  # A server that closes on purpose leaves full screen first.
            raise ConnectionError("the server stopped unexpectedly")

    def _forward_input(self, stdin: BinaryIO) -> None:
        read = read_keys if self._terminal.can_go_raw else read_stream
        with suppress(OSError):  # Input that cannot be read has ended.
            for chunk in read(stdin):
                self._sent.clear()
                self._outbox.put(escape(chunk))
                self._sent.wait()  # Endless input must not pile up in memory.
        self._outbox.put(None)

    def _send_outbox(self) -> None:
        try:
            while (data := self._outbox.get()) is not None:
                self._server.sendall(data)
                self._sent.set()
            self._server.shutdown(socket.SHUT_WR)  # Only our half: replies are still to come.
        except ConnectionResetError as error:
            self._reset = error
        except OSError:
            pass  # The game ended before the input did.

    def _receive(self) -> bytes:
        # On Windows, Ctrl-C does not interrupt a wait on a socket.
        while not select.select([self._server], [], [], SIGNAL_CHECK_SECONDS)[0]:
            pass
        return self._server.recv(CHUNK_BYTES)

    def _handle(self, data: bytes) -> bytes:
        """Show the text in `data`, answer its commands, and return any unfinished one."""
        position, answers = 0, b""
        while token := TELNET_TOKEN.match(data, position):
            position = token.end()
            if token["text"]:
                self._terminal.show(token["text"])
            elif token["verb"]:
                answers += self._negotiate(token["verb"], token["option"])
        if answers:
            self._outbox.put(answers)  # Together, so that the first frame has the right size.
        return data[position:]

    def _negotiate(self, verb: bytes, option: bytes) -> bytes:
        """Answer one request. Confirming a state that already holds could loop, so we never do."""
        yes, no, supported = (DO, DONT, {ECHO, SGA}) if verb in (WILL, WONT) else (WILL, WONT, {NAWS})
        turn_on = verb in (WILL, DO)
        if option not in supported or not self._terminal.can_go_raw:
            return IAC + no + option if turn_on else b""
        if turn_on == (option in self._agreed):
            return b""
        self._agreed ^= {option}
        self._terminal.set_raw(ECHO in self._agreed)
        answer = IAC + (yes if turn_on else no) + option
        return answer + self._size_report() if option == NAWS else answer

    def _size_report(self) -> bytes:
        if NAWS not in self._agreed:
            return b""
        return IAC + SB + NAWS + escape(struct.pack("!HH", *os.get_terminal_size(STDIN))) + IAC + SE


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog=PROGRAM, description=__doc__ and __doc__.splitlines()[0])
    parser.add_argument("host", metavar="HOST", nargs="?", default="localhost", help="default: localhost")
    parser.add_argument("port", metavar="PORT", nargs="?", default="4000", help="default: 4000")
    parser.add_argument("--screen", action="store_true", help="start in full screen, with keys and mouse")
    parser.add_argument("--version", action="version", version=f"{PROGRAM} {__version__}")
    arguments = parser.parse_intermixed_args()
    if not (re.fullmatch("[0-9]{1,5}", arguments.port) and 1 <= int(arguments.port) <= 65535):
        fail(f"the port must be a number from 1 to 65535, not {arguments.port!r}")
    if arguments.screen and not (HAS_RAW_MODE and os.isatty(STDIN) and os.isatty(STDOUT)):
        fail("--screen needs a Unix terminal for input and output; leave it out to play line by line")
    return arguments


def connect(host: str, port: int) -> socket.socket:
    try:
        server = socket.create_connection((host, port), CONNECT_SECONDS)
    except (socket.gaierror, UnicodeError):  # The second is for a malformed name, such as "a..b".
        fail(f"cannot find the host {host!r}")
    except OSError as error:
        fail(f"cannot connect to {host} port {port}: {error.strerror or error}. Is the server running?")
    server.settimeout(None)
    return server


def main() -> None:
    # Leaving by SystemExit prints no traceback, and passes through the `finally` below.
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda number, _: sys.exit(128 + number))
    arguments = parse_arguments()
    if sys.stdin is None or sys.stdout is None:  # The socket would take the free descriptor.
        fail("standard input and output must be open")
    # Unbuffered: a prompt shows at once, and a thread still reading holds no lock when we exit.
    stdin = os.fdopen(STDIN, "rb", buffering=0, closefd=False)
    terminal = Terminal(os.fdopen(STDOUT, "wb", buffering=0, closefd=False))
    with connect(arguments.host, int(arguments.port)) as server:
        try:
            server.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # Each key leaves at once.
            if arguments.screen:
                server.sendall(b"screen\n")
            Relay(server, terminal).run(stdin)
        except OSError as error:
            fail(f"lost the connection: {error.strerror or error}")
        finally:
            terminal.restore()


if __name__ == "__main__":
    main()
