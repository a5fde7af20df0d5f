"""Runs a browser, its driver or its display, and leaves no process or file behind."""

import os
import re
import signal
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

from ..support.sockets import TIMEOUT_SECONDS
from .webdriver import COMMAND_SECONDS, wait_for

# A program inherits only these, so the user's proxy, desktop and profile are out of its reach.
_INHERITED = ("PATH", "LANG")


@contextmanager
def scratch_folder():
    """Yield a temporary folder's path."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        yield Path(folder)


@contextmanager
def running(command, folder, **variables):
    """Yield a `Program` whose home is `folder`, and afterwards end it and all that it started."""
    log = folder / f"{Path(command[0]).name}.log"
    environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    environment |= {"HOME": str(folder), "TMPDIR": str(folder)}
    environment |= {"DBUS_SESSION_BUS_ADDRESS": "disabled:", "DBUS_SYSTEM_BUS_ADDRESS": "disabled:"}
    with log.open("w") as output:
        process = subprocess.Popen(
            command, stdout=output, stderr=output, env=environment | variables, start_new_session=True
        )
    try:
        yield Program(process, log)
    finally:
        process.terminate()  # Xvfb removes its socket only if it is asked to stop.
        with suppress(subprocess.TimeoutExpired):
            process.wait(TIMEOUT_SECONDS)
        process.kill()
        process.wait()
        wait_for(lambda: not _kill_session(process.pid))


class Program:
    """A running program and its output."""

    def __init__(self, process, log):
        self._process = process
        self._log = log
        self._lines_read = 0

    def await_output(self, pattern):
        """Wait until the output matches a pattern, and return the pattern's first group."""
        return self._await(lambda: re.search(pattern, self._output()))[1]

    def await_port(self):
        """Wait until the program listens on a TCP port, and return that port."""
        return self._await(lambda: _listening_port(self._process.pid))

    def new_lines(self):
        """Return the whole lines of output since the last call."""
        lines = self._output().split("\n")[self._lines_read : -1]
        self._lines_read += len(lines)
        return lines

    def _output(self):
        return self._log.read_text(errors="replace")

    def _await(self, condition):
        def check():
            assert self._process.poll() is None, self._output()
            return condition()

        return wait_for(check, COMMAND_SECONDS)


def _kill_session(session):
    """Kill each living process of a session, and return whether there were any."""
    found = False
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):  # A process can end at any moment.
            state, _, _, its_session, *_ = (folder / "stat").read_bytes().rpartition(b")")[2].split()
            if int(its_session) == session and state != b"Z":
                os.kill(int(folder.name), signal.SIGKILL)
                found = True
    return found


def _listening_port(pid):
    descriptors = set()
    for link in Path(f"/proc/{pid}/fd").iterdir():
        with suppress(OSError):
            descriptors.add(os.readlink(link))
    for line in Path("/proc/net/tcp").read_text().splitlines()[1:]:
        _, address, _, state, _, _, _, _, _, inode, *_ = line.split()
        if state == "0A" and f"socket:[{inode}]" in descriptors:  # 0A is TCP_LISTEN.
            return int(address.partition(":")[2], 16)
    return None
