"""A shell in a private tmux, which stands in for the player's terminal."""

import re
import subprocess
import time

from ..support.process import ROOT, clean_environment
from ..support.sockets import TIMEOUT_SECONDS
from .programs import installed

SHELL_PROMPT = "shell$"
LEFT, RIGHT, CTRL_LEFT = 0, 2, 16  # mouse buttons, as mode 1006 reports them

NORMAL = {"alternate_on": 0, "cursor_flag": 1, "mouse_any_flag": 0, "mouse_sgr_flag": 0, "wrap_flag": 1}
FULL_SCREEN = {"alternate_on": 1, "cursor_flag": 0, "mouse_standard_flag": 1, "mouse_sgr_flag": 1}


class Tmux:
    def __init__(self, socket_path):
        self._command = [installed("tmux", "tmux"), "-u", "-f", "/dev/null", "-S", str(socket_path)]
        shell = ["env", "ENV=", f"PS1={SHELL_PROMPT} ", "sh"]
        self._ask("new-session", "-d", "-x", "80", "-y", "24", *shell)

    def close(self):
        self._ask("kill-server")

    # Acting

    def type(self, text):
        self.press("-H", *(f"{byte:x}" for byte in text.encode()))

    def enter(self, line):
        self.type(f"{line}\r")

    def press(self, *keys):
        self._ask("send-keys", *keys)

    def paste(self, text):
        self._ask("set-buffer", text, ";", "paste-buffer", "-p")

    def click(self, place, button=LEFT):
        assert self.has_modes(FULL_SCREEN), "a terminal reports clicks only when asked to"
        report = f"\x1b[<{button};{place[1] + 1};{place[0] + 1}"
        self.type(f"{report}M{report}m")

    def resize(self, columns, rows):
        self._ask("resize-window", "-x", str(columns), "-y", str(rows))

    # Looking

    def screen(self):
        return self._ask("capture-pane", "-p")

    def last_line(self):
        return self.screen().rstrip().rpartition("\n")[2]

    def find(self, pattern):
        """The row and column at which `pattern` first matches, or None."""
        for row, line in enumerate(self.screen().splitlines()):
            if match := re.search(pattern, line):
                return row, match.start()
        return None

    def has_modes(self, modes):
        flags = self._ask("display-message", "-p", " ".join(f"#{{{name}}}" for name in modes))
        return [int(flag) for flag in flags.split()] == list(modes.values())

    def wait_until(self, condition):
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not (outcome := condition()):
            assert time.monotonic() < deadline, f"gave up, with this on the screen:\n{self.screen()}"
            time.sleep(0.01)
        return outcome

    def wait_for(self, text):
        """Returns where the text is."""
        return self.wait_until(lambda: self.find(re.escape(text)))

    def wait_for_prompt(self, prompt):
        self.wait_until(lambda: self.last_line().endswith(prompt))

    def _ask(self, *arguments):
        return subprocess.check_output(
            [*self._command, *arguments],
            cwd=ROOT,
            env=clean_environment(),
            encoding="utf-8",
            timeout=TIMEOUT_SECONDS,
        )
