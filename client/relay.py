"""Relays bytes for pipes, files and Windows. It adds nothing to the input, and stores nothing.

The main thread shows what the server sends. A second thread reads stdin, because Windows cannot
select on it. A third does all the sending, so that a full socket never stops us reading replies.
"""

from __future__ import annotations

import codecs
import queue
import select
import signal
import socket
import threading
from collections.abc import Iterator
from contextlib import suppress
from typing import BinaryIO

from .link import CHUNK_BYTES, SocketToServer
from .telnet import TelnetParser, escape_iac
from .terminal import Terminal

SIGNAL_CHECK_SECONDS = 0.25


class PipeRelay:
    """Copies standard input to the server and its replies to standard output, answering telnet requests."""

    def __init__(self, link: SocketToServer, terminal: Terminal) -> None:
        self._link = link
        self._terminal = terminal
        self._telnet = TelnetParser(terminal)
        # None ends the sending. Unlike Queue, a SimpleQueue is safe to use in a signal handler.
        self._outbox: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._sent = threading.Event()
        self._reset: ConnectionResetError | None = None

    def run(self) -> None:
        """Relay until the server closes the connection. Raise NetworkError if it is lost instead."""
        if hasattr(signal, "SIGWINCH"):
            signal.signal(signal.SIGWINCH, lambda *_: self._outbox.put(self._telnet.size_report()))
        with self._link.socket:
            try:
                self._relay()
            except OSError as error:
                raise self._link.connection_lost_error(self._reset or error) from None

    def _relay(self) -> None:
        sender = threading.Thread(target=self._send_outbox, daemon=True)
        sender.start()
        threading.Thread(target=self._forward_input, daemon=True).start()
        try:
            self._show_replies()
        finally:
            # A reset is reported only once. If the sender got it, it looked like a clean close here.
            self._outbox.put(None)
            with suppress(OSError):
                self._link.socket.shutdown(socket.SHUT_RDWR)
            sender.join()
        if self._reset:
            raise self._reset
        if self._terminal.is_raw:  # A server that closes on purpose leaves full screen first.
            raise ConnectionError("it closed without a goodbye")

    def _show_replies(self) -> None:
        while True:
            # On Windows, Ctrl-C does not interrupt a wait on a socket.
            if not select.select([self._link.socket], [], [], SIGNAL_CHECK_SECONDS)[0]:
                continue
            if (data := self._link.receive()) is None:
                return
            for text in self._telnet.feed(data):
                if isinstance(text, bytes):
                    self._terminal.show(text)
            if answers := self._telnet.take_negotiation_replies():
                self._outbox.put(answers)

    def _forward_input(self) -> None:
        read = read_keys if self._terminal.supports_raw_mode else read_piped_input
        with suppress(OSError):  # Input that cannot be read has ended.
            for chunk in read(self._terminal.input):
                self._sent.clear()
                self._outbox.put(escape_iac(chunk))
                self._sent.wait()  # Endless input must not pile up in memory.
        self._outbox.put(None)

    def _send_outbox(self) -> None:
        try:
            while (data := self._outbox.get()) is not None:
                self._link.send(data)
                self._sent.set()
            self._link.shut_down_sending()
        except ConnectionResetError as error:
            self._reset = error
        except OSError:
            pass  # The game ended before the input did.


def detect_utf16(start: bytes) -> str | None:
    """Return the kind of UTF-16 that input starts with, by its byte-order mark or its zeros, or None."""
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


def read_piped_input(stdin: BinaryIO) -> Iterator[bytes]:
    """Yield input as it arrives, unchanged unless it is UTF-16, as Windows tools often write."""
    chunk = stdin.read(CHUNK_BYTES)
    if chunk in (b"\xff", b"\xfe"):  # Perhaps half a byte-order mark.
        chunk += stdin.read(CHUNK_BYTES)
    encoding = detect_utf16(chunk)
    decoder = codecs.getincrementaldecoder(encoding)("replace") if encoding else None
    while chunk:
        yield decoder.decode(chunk).encode() if decoder else chunk
        chunk = stdin.read(CHUNK_BYTES)
    if decoder:
        yield decoder.decode(b"", final=True).encode()
