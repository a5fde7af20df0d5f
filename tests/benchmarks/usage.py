"""What a process uses, from Linux's /proc."""

import re
import time
from pathlib import Path

from .figures import KIB

_ESTABLISHED = "01"


def cpu_seconds(pid):
    """User and system time of every thread, to the nanosecond. Child processes are not counted."""
    threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


class CpuMeter:
    """Covers a `with` block. Then it has the CPU `seconds`, the time `elapsed`, and their ratio, `busy`."""

    def __init__(self, pid):
        self._pid = pid

    def __enter__(self):
        self._cpu_before, self._began = cpu_seconds(self._pid), time.perf_counter()
        return self

    def __exit__(self, *_):
        self.seconds = cpu_seconds(self._pid) - self._cpu_before
        self.elapsed = time.perf_counter() - self._began
        self.busy = self.seconds / self.elapsed


class MemoryMeter:
    """How far a process's resident memory has risen, at its highest, since the meter was made."""

    def __init__(self, pid):
        self._status = Path(f"/proc/{pid}/status")
        Path(f"/proc/{pid}/clear_refs").write_text("5")  # forgets the peak so far
        self._before = self._read("VmRSS")

    def growth(self):
        return self._read("VmHWM") - self._before

    def _read(self, field):
        return int(re.search(rf"{field}:\s*(\d+) kB", self._status.read_text())[1]) * KIB


def queued_bytes(clients):
    """The data that the kernel holds at the server's end of these connections, in both directions."""
    ends = {(client.socket.getpeername()[1], client.socket.getsockname()[1]) for client in clients}
    queued = {}
    for row in Path("/proc/net/tcp").read_text().splitlines()[1:]:
        _, local, remote, state, queues, *_ = row.split()
        ports = tuple(int(address.partition(":")[2], 16) for address in (local, remote))
        if ports in ends and state == _ESTABLISHED:
            queued[ports] = sum(int(queue, 16) for queue in queues.split(":"))
    assert len(queued) == len(ends), "the server dropped a client before it was measured"
    return sum(queued.values())
