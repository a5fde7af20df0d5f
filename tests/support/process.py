"""`python -m server` as a real process, on loopback."""

import os
import re
import subprocess
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
STARTS = ("marks", "dig", "lobby")


def clean_environment(**extra):
    return {name: value for name, value in os.environ.items() if not name.startswith("MINESWEEPER_")} | extra


class ServerProcess:
    """Serves each start on a free port, unless the flags name ports. Use it as a context manager."""

    def __init__(self, *flags, data=":memory:", root=ROOT, **popen):
        flags = [str(flag) for flag in flags]
        flags += [] if "--port" in flags else ["--port", ",".join(f"0={start}" for start in STARTS)]
        self._log = tempfile.NamedTemporaryFile()  # noqa: SIM115 (closed by __exit__)
        command = [sys.executable, "-m", "server", "--host", "127.0.0.1", "--data", str(data), *flags]
        self.process = subprocess.Popen(command, cwd=root, env=clean_environment(), stderr=self._log, **popen)
        ports = ",".join(value for flag, value in pairwise(flags) if flag == "--port").split(",")
        deadline = time.monotonic() + 20
        while len(found := re.findall(r"listening on \S+:(\d+)\n.*connect with: .*\n", self.log)) < len(
            ports
        ):
            if self.process.poll() is not None or time.monotonic() > deadline:
                log = self.log
                self.__exit__()
                raise RuntimeError(f"the server did not start: {log}")
            time.sleep(0.01)
        self.ports = {
            port.partition("=")[2] or "marks": int(number) for port, number in zip(ports, found, strict=True)
        }

    @property
    def log(self):
        return Path(self._log.name).read_text()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self._log.close()
