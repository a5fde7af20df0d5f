import os
import subprocess
import sys
from contextlib import ExitStack, closing

import pytest

from ..support.process import ROOT
from .harness import CONTROL_THE_TERMINAL, LIKE_WINDOWS, MockServer, PseudoTerminal


@pytest.fixture
def server():
    with closing(MockServer()) as server:
        yield server


@pytest.fixture
def terminal():
    with closing(PseudoTerminal()) as terminal:
        yield terminal


@pytest.fixture
def launch(tmp_path):
    """Start the client on pipes or on a `terminal`, after running the Python in `prelude`."""
    with ExitStack() as cleanup:

        def launch(*arguments, terminal=None, prelude="", no_color="", **streams):
            default = terminal.device if terminal else subprocess.PIPE
            if terminal:
                prelude = CONTROL_THE_TERMINAL + prelude
            script = f"{prelude}\nimport runpy; runpy.run_module('client', run_name='__main__')"
            process = subprocess.Popen(
                [sys.executable, "-c", script, *arguments],
                cwd=ROOT,
                env=os.environ | {"XDG_DATA_HOME": str(tmp_path / "home"), "NO_COLOR": no_color},
                bufsize=0,
                start_new_session=True,
                **{"stdin": default, "stdout": default, "stderr": subprocess.PIPE} | streams,
            )
            cleanup.enter_context(process)
            cleanup.callback(process.kill)
            return process

        yield launch


@pytest.fixture
def connect(launch, server):
    """Like `launch`, but return once the client is connected to `server`."""

    def connect(*arguments, **options):
        process = launch(*server.address, *arguments, **options)
        server.accept()
        if options.get("terminal") and options.get("prelude") != LIKE_WINDOWS:
            process.client_options = server.read_client_options()
        return process

    return connect
