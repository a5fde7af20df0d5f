"""Controls the player's terminal, or the pipes in its place."""

from __future__ import annotations

import os
import signal
import sys
from contextlib import suppress
from typing import Any

from .errors import ClientError, describe_error

try:
    import termios
    import tty

    HAS_RAW_MODE = True
except ImportError:  # Windows has neither, and plays in line mode only.
    HAS_RAW_MODE = False

STDIN, STDOUT = 0, 1
BROKEN_PIPE_STATUS = 141  # What a shell reports for any other program whose reader has left.

ALTERNATE_SCREEN, NORMAL_SCREEN = b"\x1b[?1049h", b"\x1b[?1049l"
# Plain attributes, no bracketed paste, no mouse reports, autowrap, a visible cursor.
RESET_TERMINAL = b"\x1b[0m\x1b[?2004l\x1b[?1006l\x1b[?1000l\x1b[?7h\x1b[?25h" + NORMAL_SCREEN


def is_interactive() -> bool:
    """Return whether both input and output are a Unix terminal."""
    return HAS_RAW_MODE and os.isatty(STDIN) and os.isatty(STDOUT)


class Terminal:
    """Standard input and output, and the terminal modes that `restore` must undo at the end."""

    def __init__(self) -> None:
        self.supports_raw_mode = HAS_RAW_MODE and os.isatty(STDIN)
        self.is_raw = False
        # Unbuffered: a prompt shows at once, and a thread still reading holds no lock when we exit.
        self.input = os.fdopen(STDIN, "rb", buffering=0, closefd=False)
        self._output = os.fdopen(STDOUT, "wb", buffering=0, closefd=False)
        self._original_settings: list[Any] | None = None
        self._editing = False
        self.on_alternate_screen = False
        self._last_shown = b"\n"

    @property
    def size(self) -> tuple[int, int]:
        """Return the columns and rows, or zeros if there is no terminal."""
        with suppress(OSError):
            columns, rows = os.get_terminal_size(STDIN)
            return columns, rows
        return 0, 0

    @property
    def in_full_screen(self) -> bool:
        return self.is_raw or self.on_alternate_screen

    def set_raw(self, raw: bool) -> None:
        """Turn raw mode on or off. In raw mode every key, even Ctrl-C, goes to the server."""
        if raw != self.is_raw:
            self.is_raw = raw
            self._apply_settings()

    def set_cbreak_mode(self, editing: bool) -> None:
        """Turn on or off the mode in which keys come at once and unechoed, but Ctrl-C is still a signal."""
        self._editing = editing
        self._apply_settings()

    def show(self, text: bytes) -> None:
        """Write bytes to the output, noting whether they switch to or from the alternate screen."""
        # `screen raw` switches screens with no negotiation, so only the output tells us.
        recent = self._last_shown + text
        self._last_shown = recent[-len(ALTERNATE_SCREEN) :]
        if ALTERNATE_SCREEN in recent or NORMAL_SCREEN in recent:
            self.on_alternate_screen = recent.rfind(ALTERNATE_SCREEN) > recent.rfind(NORMAL_SCREEN)
        try:
            while text:
                text = text[self._output.write(text) :]
        except BrokenPipeError:
            sys.exit(BROKEN_PIPE_STATUS)
        except OSError as error:
            raise ClientError(f"cannot write the output: {describe_error(error)}") from None

    def leave_full_screen(self) -> None:
        if self.in_full_screen:
            self.set_raw(False)
            with suppress(ClientError):
                self.show(RESET_TERMINAL)

    def suspend(self) -> None:
        """Stop the process for Ctrl-Z, and give the shell the terminal as it was until `fg`."""
        self.set_cbreak_mode(False)
        handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        os.kill(os.getpid(), signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, handler)
        self.set_cbreak_mode(True)

    def restore(self) -> None:
        """Put the terminal back as it was found."""
        self.leave_full_screen()
        self.set_cbreak_mode(False)
        if self._output.isatty() and not self._last_shown.endswith(b"\n"):
            with suppress(ClientError):
                self.show(b"\n")  # Otherwise the shell's prompt would follow the game's.

    def _apply_settings(self) -> None:
        if not (self._original_settings or self.is_raw or self._editing):
            return
        with suppress(termios.error):  # After a hang-up there is no terminal left.
            self._original_settings = self._original_settings or termios.tcgetattr(STDIN)
            if self.is_raw:
                tty.setraw(STDIN, termios.TCSANOW)
                return
            settings: list[Any] = [*self._original_settings[:-1], list(self._original_settings[-1])]
            if self._editing:
                settings[tty.LFLAG] &= ~(termios.ICANON | termios.ECHO | termios.IEXTEN)
                settings[tty.CC][termios.VMIN], settings[tty.CC][termios.VTIME] = 1, 0
            termios.tcsetattr(STDIN, termios.TCSANOW, settings)
