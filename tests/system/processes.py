"""Looking at a server's processes from outside, through Linux's /proc."""

import sys
from pathlib import Path

import pytest

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc or prlimit")


def status(pid):
    """Empty once the process has gone."""
    return dict(line.split(":\t", 1) for line in _read(pid, "status").splitlines() if ":\t" in line)


def is_alive(pid):
    return not status(pid).get("State", "Z").startswith("Z")


def children(server):
    pids = (int(path.name) for path in Path("/proc").glob("[0-9]*"))
    return [pid for pid in pids if status(pid).get("PPid") == str(server.process.pid)]


def workers(server):
    return [pid for pid in children(server) if "net.worker" in _read(pid, "cmdline")]


def _read(pid, name):
    try:
        return Path(f"/proc/{pid}/{name}").read_text(errors="replace")
    except (FileNotFoundError, ProcessLookupError):
        return ""
