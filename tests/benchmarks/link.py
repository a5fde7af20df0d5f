"""What a player waits for over a link of 150 ms, in the page (under Chromium) and in the bundled client.

The link is tests/support/relay.py, on which opening a connection takes one round trip. It has no TLS, no slow
start and no lost SYN, so a real link is slower to load a page and to come back.

Loading is timed in the page, from the navigation to its first screen. It is timed again over a link of
450 ms, and the difference gives the round trips, free of the browser's own time. An echo is timed from the
input to the change on screen, while the relay holds the server's answer. In an outage, the connection is lost
in silence for 5 seconds, a flag is set at its start, and play has resumed when the server's board shows it.
The client names that flag as lost instead, and has resumed when it does so on the server's board.
"""

import gzip
import tempfile
import time
from pathlib import Path
from statistics import median

from server.website.bundle import bundle_page
from server.website.site import PAGE_FOLDER
from tests.browser.chromium import ARROW_DOWN, DESKTOP, HOST, RIGHT, chromium, wait_for
from tests.browser.tab import Tab
from tests.client.player import Player
from tests.support.chaos import SOLO_BOARD
from tests.support.process import ServerProcess
from tests.support.relay import Relay

from .figures import milliseconds, verdict

ROUND_TRIP, LONG_ROUND_TRIP, OUTAGE_SECONDS = 0.15, 0.45, 5
MOST_ROUND_TRIPS, MOST_KB = 5, 60
FRAME_SECONDS, MOST_ECHO_SECONDS, MOST_QUIET_SECONDS, MOST_RETURN_SECONDS = 1 / 60, 0.02, 2, 3

_STOPWATCH = """
window.times = {};
for (const type of ["pointerdown", "pointerup", "keydown"]) {
  addEventListener(type, () => (times.input = performance.now()), true);
}
new MutationObserver((changes) => {
  times.loaded ??= document.body?.dataset.screen && performance.now();
  if (changes.every((change) => change.attributeName === "data-screen")) return;
  times.echo = performance.now() - times.input;
}).observe(document, { subtree: true, attributeFilter: ["data-screen", "data-pending", "data-cursor"] });
"""


def report(what, seconds, most):
    print(f"  {what}: {milliseconds(seconds)} (target: under {milliseconds(most)}){verdict(seconds, most)}")


def seconds_until(wait):
    began = time.perf_counter()
    wait()
    return time.perf_counter() - began


def load_times(browser, port, round_trip):
    """Return the seconds that a first visit and a later one take, and the connections of the first."""
    times = []
    with Relay(port, round_trip) as relay:  # A new port is a new site, with nothing in the cache.
        for _ in range(2):
            browser.visit("about:blank")
            browser.visit(f"http://{HOST}:{relay.port}/")
            times.append((wait_for(lambda: browser.value("times.loaded")) / 1000, relay.connections))
        browser.visit("about:blank")
    (first, connections), (later, _) = times
    return first, later, connections


def measure_loading(browser, port):
    load_times(browser, port, 0)  # A browser's first page is slow for reasons of its own.
    *near, connections = load_times(browser, port, ROUND_TRIP)
    *far, _ = load_times(browser, port, LONG_ROUND_TRIP)
    print(f"From opening / to a page that works (target: {MOST_ROUND_TRIPS} round trips)")
    for visit, short, long in zip(("A first visit", "A later one"), near, far, strict=True):
        trips = (long - short) / (LONG_ROUND_TRIP - ROUND_TRIP)
        missed = verdict(round(trips), MOST_ROUND_TRIPS)
        print(f"  {visit}: {trips:.1f} round trips, {milliseconds(short)}{missed}")
    size = len(gzip.compress(bundle_page(PAGE_FOLDER).html.encode())) / 1000
    print(
        f"  {size:.1f} KB gzipped (target: {MOST_KB}), over {connections} connections{verdict(size, MOST_KB)}"
    )


def measure_outage(relay, set_flag, await_quiet, await_return):
    relay.lose()
    began = time.perf_counter()
    set_flag()
    report("Saying that the link is quiet", seconds_until(await_quiet), MOST_QUIET_SECONDS)
    time.sleep(began + OUTAGE_SECONDS - time.perf_counter())
    relay.mend()
    report("Playing again", seconds_until(await_return), MOST_RETURN_SECONDS)


def measure_page(browser, port):
    print("The page")
    with Relay(port, ROUND_TRIP) as relay:
        tab = Tab(browser, f"http://{HOST}:{relay.port}")
        tab.open()
        tab.play(SOLO_BOARD)

        def await_answers():
            wait_for(lambda: tab.value("!document.querySelector('[data-pending]')"))

        for what, act in {
            "A flag": lambda: tab.click(tab.cell("a3"), button=RIGHT),
            "The mark on a dug cell": lambda: tab.click(tab.cell("g2")),
            "The cursor": lambda: tab.type(ARROW_DOWN),
        }.items():
            relay.stall()
            tab.value("delete times.echo")
            act()
            report(
                what, wait_for(lambda: tab.value("'echo' in times && [times.echo]"))[0] / 1000, FRAME_SECONDS
            )
            relay.mend()
            await_answers()
        time.sleep(2 * ROUND_TRIP)
        place = tab.cell("f1")
        measure_outage(
            relay,
            lambda: tab.click(place, button=RIGHT),
            lambda: tab.await_text("#status", "quiet"),
            await_answers,
        )
        assert tab.rows()[5][0] == "F"
        print("  The flag that was set in the outage arrived.")
        browser.visit("about:blank")


def measure_client(port):
    print("The client, in full screen")
    with (
        tempfile.TemporaryDirectory() as home,
        Relay(port, ROUND_TRIP) as relay,
        Player(relay.port, Path(home), "--screen") as player,
    ):
        player.await_text("Quit")
        player.type(f":play {SOLO_BOARD}\r".encode())
        player.await_text("Mines left")

        def echo_seconds(key, shown):
            time.sleep(2 * ROUND_TRIP)
            player.read()
            size = len(player.output)
            player.type(key)
            return seconds_until(lambda: player.await_text(shown, size))

        report(
            "A cursor key",
            median(echo_seconds(key, "\x1b[?25h") for key in b"j k j".split()),
            MOST_ECHO_SECONDS,
        )
        typing = [echo_seconds(":abc"[at].encode(), ":abc"[: at + 1] + "\x1b[?25h") for at in range(4)]
        report("Typing a command", median(typing), MOST_ECHO_SECONDS)
        echo_seconds(b"\x1b", "flag")
        measure_outage(
            relay,
            lambda: player.type(b"f"),
            lambda: player.await_text("gone quiet"),
            lambda: player.await_text("Lost with the connection: f."),
        )
        print("  The flag that was set in the outage was named as lost.")


def main():
    print(f"Over a link of {milliseconds(ROUND_TRIP)}")
    with ServerProcess("--port", "0=lobby,0=web") as server:
        with chromium() as browser:
            browser.become(DESKTOP)
            browser.devtools("Page.addScriptToEvaluateOnNewDocument", source=_STOPWATCH)
            measure_loading(browser, server.ports["web"])
            measure_page(browser, server.ports["web"])
        measure_client(server.ports["lobby"])
