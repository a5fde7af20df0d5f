"""The real client at a terminal whose screen a test can read."""

import os
import re
import select
import subprocess
import sys
import time
from contextlib import closing

from ..support.emulator import Emulator
from ..support.process import ROOT
from .harness import CONTROL_THE_TERMINAL, TIMEOUT, PseudoTerminal

ARROWS = {"up": b"\x1b[A", "down": b"\x1b[B", "right": b"\x1b[C", "left": b"\x1b[D"}

_WHOLE = re.compile(rb"(.*?)(\x1b(?:\[[?0-9;]*)?|[\xc0-\xff][\x80-\xbf]?)?", re.DOTALL)
_ENTER, _LEAVE = b"\x1b[?1049h", b"\x1b[?1049l"


class Player:
    """Runs the client with its data under `home`. Use it as a context manager."""

    def __init__(self, port, home, *flags, prelude="", root=ROOT):
        self.terminal = PseudoTerminal()
        self.output = b""
        self.home = home
        script = (
            f"{CONTROL_THE_TERMINAL}{prelude}\nimport runpy; runpy.run_module('client', run_name='__main__')"
        )
        self.process = subprocess.Popen(
            [sys.executable, "-c", script, "127.0.0.1", str(port), *flags],
            cwd=root,
            env=os.environ | {"XDG_DATA_HOME": str(home), "NO_COLOR": ""},
            start_new_session=True,
            **dict.fromkeys(("stdin", "stdout"), self.terminal.device),
        )
        self.type = self.terminal.type

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with closing(self.terminal), self.process:
            self.process.kill()

    def read(self, seconds=0.0):
        """Take in what the client has written, after waiting this long at most for some."""
        while select.select([self.terminal.player_end], [], [], seconds)[0]:
            self.output += os.read(self.terminal.player_end, 1 << 16)
            seconds = 0

    def wait_until(self, condition):
        deadline = time.monotonic() + TIMEOUT
        self.read()
        while not (result := condition()):
            assert time.monotonic() < deadline, (
                f"it never happened:\n{self.screen.text or self.output[-2000:]}"
            )
            self.read(0.02)
        return result

    def await_text(self, text, since=0):
        self.wait_until(lambda: text.encode() in self.output[since:])

    @property
    def screen(self):
        """The full screen as it stands, which is blank while the client is out of it."""
        _, entered, drawn = self.output.rpartition(_ENTER)
        screen = Emulator()
        if entered and _LEAVE not in drawn:
            screen.feed(entered + _WHOLE.fullmatch(drawn)[1])
        return screen

    @property
    def key(self):
        [file] = self.home.rglob("*.key")
        return file.read_text().strip()
