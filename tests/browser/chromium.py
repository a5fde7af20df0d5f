"""Real headless Chromium, driven through ChromeDriver's HTTP interface."""

import json
import os
from contextlib import contextmanager

from ..system.programs import installed
from .processes import running, scratch_folder
from .webdriver import (
    ARROW_DOWN,
    ARROW_RIGHT,
    DESKTOP,
    ENTER,
    ESCAPE,
    LEFT,
    MIDDLE,
    PHONE,
    RIGHT,
    Browser,
    HttpSession,
    wait_for,
)

__all__ = [
    "ARROW_DOWN",
    "ARROW_RIGHT",
    "DESKTOP",
    "ENTER",
    "ESCAPE",
    "HOST",
    "LEFT",
    "MIDDLE",
    "PHONE",
    "RIGHT",
    "chromium",
    "wait_for",
]

# Not localhost, which browsers trust with features that a classroom's plain HTTP does not get.
HOST = "mines.test"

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
    """Start Chromium, and yield it as a `Browser`."""
    binary, driver = installed("chromium", "chromium"), installed("chromedriver", "chromium-driver")
    flags = [*_FLAGS, "--no-sandbox"] if os.geteuid() == 0 else _FLAGS
    capabilities = {
        "goog:chromeOptions": {"binary": binary, "args": flags},
        "goog:loggingPrefs": {"browser": "ALL"},
    }
    with scratch_folder() as folder, running([driver, "--port=0"], folder) as program:
        port = program.await_output(r"successfully on port (\d+)")
        yield Chromium(HttpSession(int(port), capabilities))


class Chromium(Browser):
    """A browser that can also act as a phone, through the DevTools protocol."""

    def devtools(self, command, **parameters):
        return self._session.request("POST", "/goog/cdp/execute", cmd=command, params=parameters)

    def value(self, expression, *arguments):
        """Evaluate through DevTools, which takes half the CPU time of WebDriver's own command."""
        script = f"(function () {{ return {expression} }})(...{json.dumps(arguments)})"
        answer = self.devtools("Runtime.evaluate", expression=script, returnByValue=True, awaitPromise=True)
        assert "exceptionDetails" not in answer, answer["exceptionDetails"]
        value = answer["result"].get("value")
        # DevTools gives an element as {}, which a condition would take for false.
        assert value != {}, f"{expression} is not plain data"
        return value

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
        self.await_layout()

    def console_errors(self):
        entries = self._session.request("POST", "/se/log", type="browser")
        return [entry["message"] for entry in entries if entry["level"] in ("SEVERE", "WARNING")]

    def insert(self, text):
        """Into the box that has the focus, all at once, as a phone's keyboard does."""
        self.devtools("Input.insertText", text=text)

    def paste(self):
        for kind in ("keyDown", "keyUp"):
            self.devtools("Input.dispatchKeyEvent", type=kind, key="v", modifiers=2, commands=["paste"])
