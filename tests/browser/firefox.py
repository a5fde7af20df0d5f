"""Real headless Firefox, driven through its own Marionette protocol, as Debian has no geckodriver."""

import json
import re
import socket
from contextlib import contextmanager

from ..system.programs import installed
from .processes import running, scratch_folder
from .webdriver import COMMAND_SECONDS, Browser

_PREFERENCES = {
    "marionette.port": 0,
    "devtools.console.stdout.content": True,
    "ui.prefersReducedMotion": 1,
    # Firefox asks nothing of anyone but the test's server, which it reaches by number.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.update.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.getAddons.cache.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "telemetry.fog.test.localhost_port": -1,
    "toolkit.telemetry.server": "",
    # Spare processes would cost more than the page does.
    "browser.newtab.preload": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "fission.autostart": False,
}
# Firefox's own scripts write to the same output, but never with an HTTP address.
_PAGE_ERROR = re.compile(r'JavaScript (error|warning): (http:|,)|console\.(error|warn): "')


@contextmanager
def firefox():
    """Start Firefox, and yield it as a `Browser`."""
    binary = installed("firefox-esr", "firefox-esr")
    with scratch_folder() as folder:
        profile = folder / "profile"
        profile.mkdir()
        lines = [f'user_pref("{name}", {json.dumps(value)});\n' for name, value in _PREFERENCES.items()]
        (profile / "user.js").write_text("".join(lines))
        command = [binary, "--headless", "--marionette", "--no-remote", "--profile", profile]
        # Without the first variable, a release of Firefox ignores `services.settings.server`.
        variables = {"MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1", "MOZ_CRASHREPORTER_DISABLE": "1"}
        with running(command, folder, **variables) as program:
            address = ("127.0.0.1", program.await_port())
            with socket.create_connection(address, COMMAND_SECONDS) as link, link.makefile("rwb") as stream:
                yield Firefox(MarionetteSession(stream), program)


class Firefox(Browser):
    """A browser whose console is read from its output."""

    def __init__(self, session, program):
        super().__init__(session)
        self._program = program

    def console_errors(self):
        return [line for line in self._program.new_lines() if _PAGE_ERROR.match(line)]


class MarionetteSession:
    """A session in which each of WebDriver's commands is JSON that follows its length and a colon."""

    def __init__(self, stream):
        self._stream = stream
        self._receive()  # Firefox greets first.
        self.command("NewSession")

    def command(self, name, **parameters):
        """Run one of the standard's commands, and return its value."""
        message = json.dumps([0, 0, f"WebDriver:{name}", parameters]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._receive()
        assert not error, error["message"]
        return result.get("value", result)

    def _receive(self):
        length = b""
        while (byte := self._stream.read(1)) != b":":
            assert byte, "Firefox closed the connection"
            length += byte
        return json.loads(self._stream.read(int(length)))
