"""`python3 -m tests.benchmarks [NAME...]` runs the named benchmarks, or all of them.

Each one's method is in its module's docstring. All load goes to servers that it starts on loopback.
They print figures beside their targets, and fail only on a wrong reply.
"""

import argparse
import importlib
import os
import platform
import sys

from server.net.limits import raise_descriptor_limit

NAMES = ("moves", "memory", "capacity", "chat", "starts", "redraws", "boards")
NAMES += (
    "coach",
    "computers",
    "crashes",
    "crowd",
    "fairness",
    "gateway",
    "page",
    "rooms",
    "scores",
    "solver",
)
NAMES += ("numbered", "matches", "drawing", "link", "projectors", "saving", "quick_races", "stopping", "tls")
PORTABLE = {"coach", "matches", "numbered", "scores", "solver"}


def main():
    parser = argparse.ArgumentParser(prog="python3 -m tests.benchmarks", description="Measure the server.")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"{', '.join(NAMES)} (default: all)")
    names = parser.parse_args().names or NAMES
    for name in names:
        if name not in NAMES:
            parser.error(f"there is no benchmark {name!r}: choose from {', '.join(NAMES)}")
        if name not in PORTABLE and sys.platform != "linux":
            parser.error(f"{name} needs Linux, for /proc and epoll")
    raise_descriptor_limit()
    sys.stdout.reconfigure(line_buffering=True)
    print(f"Python {platform.python_version()}, {platform.platform()}, {os.cpu_count()} cores")
    for name in names:
        print()
        importlib.import_module(f"{__package__}.{name}").main()


if __name__ == "__main__":
    main()
