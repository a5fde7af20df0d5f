"""Real WebKit, as WebKitGTK's MiniBrowser on a virtual display, driven through WebKitWebDriver."""

from contextlib import contextmanager

from ..system.programs import installed
from .processes import running, scratch_folder
from .webdriver import Browser, HttpSession

_VARIABLES = {
    "GIO_USE_PROXY_RESOLVER": "dummy",
    "GSETTINGS_BACKEND": "memory",
    "NO_AT_BRIDGE": "1",
    # A virtual display has no graphics card, and imitating one is slow.
    "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
}
_COLLECT_ERRORS = """(() => {
    const errors = (window.collectedErrors = []);
    addEventListener('error', (event) => errors.push(event.message));
    addEventListener('unhandledrejection', (event) => errors.push(String(event.reason)));
    addEventListener('securitypolicyviolation', (event) => errors.push(event.violatedDirective));
})()"""


@contextmanager
def webkit():
    """Start WebKit, and yield it as a `Browser`."""
    driver, xvfb = installed("WebKitWebDriver", "webkit2gtk-driver"), installed("Xvfb", "xvfb")
    display_command = [xvfb, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1000x24"]
    with scratch_folder() as folder, running(display_command, folder) as display:
        number = display.await_output(r"(?m)^(\d+)\n")
        driver_command = [driver, "--host=127.0.0.1", "--port=0"]
        with running(driver_command, folder, DISPLAY=f":{number}", **_VARIABLES) as program:
            # MiniBrowser makes no requests of its own, and has no sandbox to switch off.
            yield WebKit(HttpSession(program.await_port(), capabilities={}))


class WebKit(Browser):
    """A browser whose driver hides the console, so errors are collected from when a page has loaded."""

    def visit(self, url):
        super().visit(url)
        self.value(_COLLECT_ERRORS)

    def reload(self):
        super().reload()
        self.value(_COLLECT_ERRORS)

    def console_errors(self):
        return self.value("collectedErrors.splice(0)")
