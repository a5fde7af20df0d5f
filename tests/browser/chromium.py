"""Real headless Chromium, driven through ChromeDriver's HTTP interface."""

import base64
import http.client
import json
import os
import re
import signal
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from ..support.sockets import TIMEOUT_SECONDS
from ..system.programs import installed

# Not localhost, which browsers trust with features that a classroom's plain HTTP does not get.
HOST = "mines.test"
DESKTOP, PHONE = (1280, 800), (390, 844)
LEFT, MIDDLE, RIGHT = 0, 1, 2
ENTER, ESCAPE, ARROW_RIGHT, ARROW_DOWN = "\ue007", "\ue00c", "\ue014", "\ue015"

_FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-dev-shm-usage",
    "--no-proxy-server",
    # The browser's own toolbar, spare processes and animations would cost more than the page does.
    "--kiosk",
    "--force-prefers-reduced-motion",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,"
    "WebUIReloadButton,SpareRendererForSitePerProcess,BackForwardCache,RenderDocument",
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND",
]


@contextmanager
def chromium():
    binary, driver = installed("chromium", "chromium"), installed("chromedriver", "chromium-driver")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        log = Path(folder, "log")
        with log.open("w") as output:
            process = subprocess.Popen(
                [driver, "--port=0"],
                stdout=output,
                stderr=output,
                env=os.environ | {"TMPDIR": folder},
                start_new_session=True,
            )
        try:
            port = wait_for(lambda: re.search(r"successfully on port (\d+)", log.read_text()))[1]
            yield Browser(int(port), binary)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()


def wait_for(condition):
    deadline = time.monotonic() + 2 * TIMEOUT_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


class Browser:
    """Input goes in as a person's would, and scripts only look."""

    def __init__(self, port, binary):
        self._http = http.client.HTTPConnection("127.0.0.1", port, timeout=6 * TIMEOUT_SECONDS)
        self._session = "/session"
        options = {"binary": binary, "args": _FLAGS + ["--no-sandbox"] * (os.geteuid() == 0)}
        wanted = {"goog:chromeOptions": options, "goog:loggingPrefs": {"browser": "ALL"}}
        self._session += "/" + self._call("", capabilities={"alwaysMatch": wanted})["sessionId"]

    def _call(self, path, method="POST", **body):
        self._http.request(method, self._session + path, json.dumps(body) if method == "POST" else None)
        response = self._http.getresponse()
        value = json.load(response)["value"]
        assert response.status == 200, value["message"]
        return value

    def devtools(self, command, **parameters):
        return self._call("/goog/cdp/execute", cmd=command, params=parameters)

    # The window

    def become(self, size):
        (width, height), mobile = size, size == PHONE
        self.devtools(
            "Emulation.setDeviceMetricsOverride",
            width=width,
            height=height,
            deviceScaleFactor=1,
            mobile=mobile,
        )
        self.devtools("Emulation.setTouchEmulationEnabled", enabled=mobile)

    def visit(self, url):
        self._call("/url", url=url)

    def reload(self):
        self._call("/refresh")

    @contextmanager
    def another_tab(self):
        first = self._call("/window", "GET")
        self._call("/window", handle=self._call("/window/new", type="window")["handle"])
        try:
            yield first
        finally:
            self._call("/window", "DELETE")
            self._call("/window", handle=first)

    def screenshot(self):
        return base64.b64decode(self._call("/screenshot", "GET"))

    def console_errors(self):
        """Those since the last call."""
        entries = self._call("/se/log", type="browser")
        return [entry["message"] for entry in entries if entry["level"] in ("SEVERE", "WARNING")]

    # Looking

    def value(self, expression, *arguments):
        return self._call("/execute/sync", script=f"return {expression}", args=arguments)

    def text(self, selector):
        """What can be seen of the first match."""
        found = "document.querySelector(arguments[0])"
        return self.value(f"{found}?.checkVisibility() ? {found}.innerText : ''", selector)

    def await_text(self, selector, wanted=""):
        def found():
            return wanted in (text := self.text(selector)) and text

        try:
            return wait_for(found)
        except AssertionError:
            raise AssertionError(f"no {wanted!r} in {selector}: {self.text('body')!r}") from None

    def box(self, selector, label=""):
        """Of the first match that is on show and has this text, once there is one."""
        script = """[...document.querySelectorAll(arguments[0])]
            .find((each) => each.checkVisibility() && each.textContent.includes(arguments[1]))
            ?.getBoundingClientRect().toJSON()"""
        return wait_for(lambda: self.value(script, selector, label))

    def centre(self, selector, label=""):
        box = self.box(selector, label)
        return round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)

    # Acting

    def click(self, *points, button=LEFT):
        self._pointer("mouse", [step for point in points for step in _press(point, button)])

    def tap(self, *points, seconds=0):
        pause = [{"type": "pause", "duration": int(seconds * 1000)}]
        self._pointer("touch", [step for point in points for step in _press(point, LEFT, pause)])

    def drag(self, start, end):
        self._pointer("touch", _press(start, LEFT, [_move(end) | {"duration": 100}]))

    def type(self, keys):
        steps = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self._call("/actions", actions=[{"type": "key", "id": "keyboard", "actions": steps}])

    def insert(self, text):
        """Into the box that has the focus, all at once, as a phone's keyboard does."""
        self.devtools("Input.insertText", text=text)

    def paste(self):
        for kind in ("keyDown", "keyUp"):
            self.devtools("Input.dispatchKeyEvent", type=kind, key="v", modifiers=2, commands=["paste"])

    def _pointer(self, kind, steps):
        source = {"type": "pointer", "id": kind, "parameters": {"pointerType": kind}, "actions": steps}
        self._call("/actions", actions=[source])


def _move(point):
    return {"type": "pointerMove", "x": point[0], "y": point[1], "duration": 0}


def _press(point, button, meanwhile=()):
    down, up = ({"type": kind, "button": button} for kind in ("pointerDown", "pointerUp"))
    return [_move(point), down, *meanwhile, up]
