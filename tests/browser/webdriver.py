"""What every browser can be told to do, in the commands of the WebDriver standard."""

import base64
import http.client
import json
import time
from contextlib import contextmanager

from ..support.sockets import TIMEOUT_SECONDS

DESKTOP, PHONE = (1280, 800), (390, 844)
LEFT, MIDDLE, RIGHT = 0, 1, 2
ENTER, ESCAPE, ARROW_RIGHT, ARROW_DOWN = "\ue007", "\ue00c", "\ue014", "\ue015"

# A busy machine can take this long to start a browser.
COMMAND_SECONDS = 6 * TIMEOUT_SECONDS

_THREE_FRAMES = """(async () => {
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
})()"""

_ROUTES = {
    "CloseWindow": ("DELETE", "/window"),
    "ExecuteScript": ("POST", "/execute/sync"),
    "GetWindowHandle": ("GET", "/window"),
    "Navigate": ("POST", "/url"),
    "NewWindow": ("POST", "/window/new"),
    "PerformActions": ("POST", "/actions"),
    "Refresh": ("POST", "/refresh"),
    "SetWindowRect": ("POST", "/window/rect"),
    "SwitchToWindow": ("POST", "/window"),
    "TakeScreenshot": ("GET", "/screenshot"),
}


def wait_for(condition, seconds=2 * TIMEOUT_SECONDS):
    """Return the first true result of `condition`, or fail when the time is up."""
    deadline = time.monotonic() + seconds
    pause = 0.01
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(pause)
        pause = min(1.25 * pause, 0.1)  # A long wait leaves the processor to other tests.
    return result


class HttpSession:
    """A session with a driver that takes WebDriver's commands over HTTP."""

    def __init__(self, port, capabilities):
        self._http = http.client.HTTPConnection("127.0.0.1", port, timeout=COMMAND_SECONDS)
        self._path = "/session"
        self._path += "/" + self.request("POST", "", capabilities={"alwaysMatch": capabilities})["sessionId"]

    def command(self, name, **parameters):
        """Run one of the standard's commands, and return its value."""
        return self.request(*_ROUTES[name], **parameters)

    def request(self, method, path, **body):
        """Send a request to a path within the session, and return its value."""
        self._http.request(method, self._path + path, json.dumps(body) if method == "POST" else None)
        response = self._http.getresponse()
        value = json.load(response)["value"]
        assert response.status == 200, value
        return value


class Browser:
    """A browser in which input goes in as a person's would, and scripts only look."""

    def __init__(self, session):
        self._session = session

    def console_errors(self):
        """Return the console's errors and warnings since the last call."""
        raise NotImplementedError

    # The window

    def become(self, size):
        """Resize the window, whose toolbars take some of that size from the page."""
        self._session.command("SetWindowRect", width=size[0], height=size[1])

    def visit(self, url):
        self._session.command("Navigate", url=url)

    def reload(self):
        self._session.command("Refresh")

    @contextmanager
    def another_tab(self):
        command = self._session.command
        first = command("GetWindowHandle")
        command("SwitchToWindow", handle=command("NewWindow", type="window")["handle"])
        try:
            yield first
        finally:
            command("CloseWindow")
            command("SwitchToWindow", handle=first)

    def screenshot(self):
        return base64.b64decode(self._session.command("TakeScreenshot"))

    # Looking

    def value(self, expression, *arguments):
        return self._session.command("ExecuteScript", script=f"return {expression}", args=arguments)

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

    def await_layout(self):
        """Wait until the page has fitted itself to any change of size, which takes it two frames."""
        self.value(_THREE_FRAMES)

    def centre(self, selector, label=""):
        """Return the middle of the first match, once the page has had time to lay itself out."""
        self.box(selector, label)
        self.await_layout()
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
        self._session.command("PerformActions", actions=[{"type": "key", "id": "keyboard", "actions": steps}])

    def insert(self, text):
        """Put text into the box that has the focus."""
        self.type(text)

    def _pointer(self, kind, steps):
        source = {"type": "pointer", "id": kind, "parameters": {"pointerType": kind}, "actions": steps}
        self._session.command("PerformActions", actions=[source])


def _move(point):
    return {"type": "pointerMove", "x": point[0], "y": point[1], "duration": 0}


def _press(point, button, meanwhile=()):
    down, up = ({"type": kind, "button": button} for kind in ("pointerDown", "pointerUp"))
    return [_move(point), down, *meanwhile, up]
